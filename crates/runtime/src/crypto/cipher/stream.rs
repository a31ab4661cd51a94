//! The modes of AES that give a byte for each byte: CTR, OFB and CFB.

use crate::crypto::zeroed;
use aws_lc_rs::cipher::{
    DecryptionContext, EncryptionContext, OperatingMode, StreamingDecryptingKey, StreamingEncryptingKey,
};

use super::{BLOCK, Cipher, Direction, aes_key};
use crate::crypto::failure::{Failure, Result};

pub enum Stream {
    Encrypting(StreamingEncryptingKey),
    Decrypting(StreamingDecryptingKey),
}

impl Stream {
    pub fn new(mode: OperatingMode, direction: Direction, key: &[u8], iv: [u8; BLOCK]) -> Result<Self> {
        type Encrypting = StreamingEncryptingKey;
        type Decrypting = StreamingDecryptingKey;
        let (encrypting, decrypting): (fn(_, _) -> _, fn(_, _) -> _) = match mode {
            OperatingMode::CTR => (Encrypting::less_safe_ctr, Decrypting::ctr),
            OperatingMode::OFB => (Encrypting::less_safe_ofb, Decrypting::ofb),
            OperatingMode::CFB128 => (Encrypting::less_safe_cfb128, Decrypting::cfb128),
            OperatingMode::CFB8 => (Encrypting::less_safe_cfb8, Decrypting::cfb8),
            OperatingMode::CFB1 => (Encrypting::less_safe_cfb1, Decrypting::cfb1),
            _ => return Err(Failure::Other),
        };
        let key = aes_key(key)?;
        Ok(match direction {
            Direction::Encrypt => Self::Encrypting(encrypting(key, EncryptionContext::Iv128(iv.into()))?),
            Direction::Decrypt => Self::Decrypting(decrypting(key, DecryptionContext::Iv128(iv.into()))?),
        })
    }
}

impl Cipher for Stream {
    fn update(&mut self, input: &[u8]) -> Result<Vec<u8>> {
        // The library asks for a spare block whatever the mode.
        let mut output = zeroed(input.len() + BLOCK)?;
        let written = match self {
            Self::Encrypting(key) => key.update(input, &mut output)?.written().len(),
            Self::Decrypting(key) => key.update(input, &mut output)?.written().len(),
        };
        output.truncate(written);
        Ok(output)
    }

    fn finish(self: Box<Self>, _: &[u8]) -> Result<Vec<u8>> {
        Ok(Vec::new())
    }
}
