//! Symmetric ciphers that take their input piece by piece.

pub mod binding;
mod blocks;
mod stream;

use aws_lc_rs::cipher::{AES_128, AES_192, AES_256, OperatingMode, UnboundCipherKey};
use aws_lc_rs::key_wrap::{self, AesKek, KeyWrap};

use gyre_sys::crypto::{Aead, Construction};

use super::failure::{Failure, Result};

/// In bytes, for AES.
const BLOCK: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Encrypt,
    Decrypt,
}

pub trait Cipher {
    fn update(&mut self, input: &[u8]) -> Result<Vec<u8>>;

    /// The rest of the output. An authenticated cipher has none: it gives its whole tag, or checks the expected one.
    fn finish(self: Box<Self>, expected_tag: &[u8]) -> Result<Vec<u8>>;

    /// Only block modes pad.
    fn set_padding(&mut self, _padded: bool) {}

    /// Adds associated data. False if the cipher takes none, or takes no more.
    fn associate(&mut self, _data: &[u8]) -> bool {
        false
    }
}

impl Cipher for Aead {
    fn update(&mut self, input: &[u8]) -> Result<Vec<u8>> {
        Aead::update(self, input).map_err(|_| Failure::Other)
    }

    fn finish(self: Box<Self>, expected_tag: &[u8]) -> Result<Vec<u8>> {
        Aead::finish(*self, expected_tag).map_err(|_| Failure::Other)
    }

    fn associate(&mut self, data: &[u8]) -> bool {
        Aead::associate(self, data).is_ok()
    }
}

/// `mode` is "chacha20-poly1305" or a mode of AES, whose size the key decides.
pub fn start(mode: &str, direction: Direction, key: &[u8], iv: &[u8]) -> Result<Box<dyn Cipher>> {
    let aead =
        |construction| Aead::new(construction, direction == Direction::Encrypt, key, iv).map_err(|_| Failure::Other);
    Ok(match mode {
        "gcm" => Box::new(aead(Construction::AesGcm)?),
        "chacha20-poly1305" => Box::new(aead(Construction::ChaCha20Poly1305)?),
        "cbc" => Box::new(blocks::Blocks::new(direction, key, Some(to_block(iv)?))?),
        "ecb" => Box::new(blocks::Blocks::new(direction, key, None)?),
        _ => {
            let mode = match mode {
                "ctr" => OperatingMode::CTR,
                "ofb" => OperatingMode::OFB,
                "cfb" => OperatingMode::CFB128,
                "cfb8" => OperatingMode::CFB8,
                "cfb1" => OperatingMode::CFB1,
                _ => return Err(Failure::Other),
            };
            Box::new(stream::Stream::new(mode, direction, key, to_block(iv)?)?)
        }
    })
}

/// A whole message through a cipher that has no tag.
pub fn run(mode: &str, direction: Direction, key: &[u8], iv: &[u8], input: &[u8]) -> Result<Vec<u8>> {
    let mut cipher = start(mode, direction, key, iv)?;
    let mut output = cipher.update(input)?;
    output.extend(cipher.finish(&[])?);
    Ok(output)
}

/// AES key wrap (RFC 3394).
fn wrap_key(direction: Direction, key: &[u8], input: &[u8]) -> Result<Vec<u8>> {
    const CHECK_VALUE: usize = 8;
    let key = match key.len() {
        16 => AesKek::new(&key_wrap::AES_128, key)?,
        32 => AesKek::new(&key_wrap::AES_256, key)?,
        _ => return Err(Failure::NotImplemented("AES-KW with a 192-bit key".into())),
    };
    if input.len() < 2 * CHECK_VALUE {
        return Err(Failure::Other);
    }
    let mut output = vec![0; input.len() + CHECK_VALUE];
    let written =
        if direction == Direction::Encrypt { key.wrap(input, &mut output) } else { key.unwrap(input, &mut output) };
    Ok(written?.to_vec())
}

fn to_block(bytes: &[u8]) -> Result<[u8; BLOCK]> {
    bytes.try_into().map_err(|_| Failure::Other)
}

fn aes_key(key: &[u8]) -> Result<UnboundCipherKey> {
    let algorithm = match key.len() {
        16 => &AES_128,
        24 => &AES_192,
        32 => &AES_256,
        _ => return Err(Failure::Other),
    };
    Ok(UnboundCipherKey::new(algorithm, key)?)
}
