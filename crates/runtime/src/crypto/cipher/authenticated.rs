//! AES-GCM (NIST SP 800-38D) and ChaCha20-Poly1305 (RFC 8439).
//!
//! Node gives output with every `update`, and GCM there takes an IV of any length. The libraries'
//! ready-made AEADs do neither, so each is joined here from its library cipher and authenticator.

use crate::crypto::zeroed;
use aws_lc_rs::cipher::OperatingMode;
use chacha20::ChaCha20;
use chacha20::cipher::{KeyIvInit, StreamCipher};
use ghash::GHash;
use ghash::universal_hash::consts::U16;
use ghash::universal_hash::{KeyInit, UniversalHash};
use poly1305::Poly1305;

use super::stream::Stream;
use super::{BLOCK, Cipher, Direction, to_block};
use crate::crypto::failure::{Failure, Result};

/// The part of an authenticated cipher that is not its authenticator.
pub trait Keystream {
    /// The last block that the authenticator takes, from the lengths in bytes of what it took before.
    fn lengths_block(associated: u64, text: u64) -> [u8; BLOCK];
    /// Fails once the message is longer than the keystream.
    fn apply(&mut self, input: &[u8]) -> Result<Vec<u8>>;
}

pub struct Authenticated<K, A> {
    direction: Direction,
    keystream: K,
    authenticator: Padded<A>,
    /// Laid over the authenticator's result. Poly1305 does the like by itself.
    tag_mask: [u8; BLOCK],
    associated_length: u64,
    /// `None` until the text begins.
    text_length: Option<u64>,
}

impl<K, A> Authenticated<K, A> {
    fn new(direction: Direction, keystream: K, hash: A, tag_mask: [u8; BLOCK]) -> Self {
        let authenticator = Padded { hash, partial: Vec::new() };
        Self { direction, keystream, authenticator, tag_mask, associated_length: 0, text_length: None }
    }
}

impl<K: Keystream, A: UniversalHash<BlockSize = U16>> Cipher for Authenticated<K, A> {
    fn associate(&mut self, data: &[u8]) -> bool {
        if self.text_length.is_some() {
            return false;
        }
        self.authenticator.absorb(data);
        self.associated_length += data.len() as u64;
        true
    }

    fn update(&mut self, input: &[u8]) -> Result<Vec<u8>> {
        let output = self.keystream.apply(input)?;
        if self.text_length.is_none() {
            self.authenticator.pad();
        }
        *self.text_length.get_or_insert(0) += input.len() as u64;
        self.authenticator.absorb(if self.direction == Direction::Encrypt { &output } else { input });
        Ok(output)
    }

    fn finish(mut self: Box<Self>) -> Result<Vec<u8>> {
        self.authenticator.pad();
        self.authenticator.absorb(&K::lengths_block(self.associated_length, self.text_length.unwrap_or(0)));
        let hash = self.authenticator.hash.finalize();
        Ok(hash.iter().zip(self.tag_mask).map(|(byte, mask)| byte ^ mask).collect())
    }
}

/// Feeds an authenticator whole blocks, padding with zeros only when told to.
struct Padded<A> {
    hash: A,
    partial: Vec<u8>,
}

impl<A: UniversalHash<BlockSize = U16>> Padded<A> {
    fn absorb(&mut self, data: &[u8]) {
        let (completion, rest) = data.split_at(data.len().min((BLOCK - self.partial.len()) % BLOCK));
        self.partial.extend_from_slice(completion);
        if self.partial.len() == BLOCK {
            self.pad();
        }
        let (blocks, tail) = rest.split_at(rest.len() - rest.len() % BLOCK);
        self.hash.update_padded(blocks);
        self.partial.extend_from_slice(tail);
    }

    fn pad(&mut self) {
        self.hash.update_padded(&self.partial);
        self.partial.clear();
    }
}

/// GCM counts in the last 32 bits only. The library's CTR mode carries into the rest, so it is
/// started afresh where those bits wrap.
pub struct GcmCounter {
    key: Vec<u8>,
    first_block: [u8; BLOCK],
    stream: Stream,
    bytes_before_wrap: u64,
    bytes_left: u64,
}

impl GcmCounter {
    /// A message has at most 2^32 - 2 blocks, and one more masks the tag.
    const BYTES: u64 = ((1 << 32) - 1) * BLOCK as u64;

    fn new(key: &[u8], first_block: [u8; BLOCK]) -> Result<Self> {
        let count = u128::from_be_bytes(first_block) as u32;
        Ok(Self {
            key: key.to_vec(),
            first_block,
            stream: counter_mode(key, first_block)?,
            bytes_before_wrap: ((1 << 32) - u64::from(count)) * BLOCK as u64,
            bytes_left: Self::BYTES,
        })
    }
}

fn counter_mode(key: &[u8], first_block: [u8; BLOCK]) -> Result<Stream> {
    Stream::new(OperatingMode::CTR, Direction::Encrypt, key, first_block)
}

impl Keystream for GcmCounter {
    fn lengths_block(associated: u64, text: u64) -> [u8; BLOCK] {
        (u128::from(associated * 8) << 64 | u128::from(text * 8)).to_be_bytes()
    }

    fn apply(&mut self, input: &[u8]) -> Result<Vec<u8>> {
        self.bytes_left = self.bytes_left.checked_sub(input.len() as u64).ok_or(Failure::Other)?;
        let (before, after) = input.split_at(self.bytes_before_wrap.min(input.len() as u64) as usize);
        let mut output = self.stream.update(before)?;
        self.bytes_before_wrap -= before.len() as u64;
        if !after.is_empty() {
            self.first_block[BLOCK - 4..].fill(0);
            self.stream = counter_mode(&self.key, self.first_block)?;
            self.bytes_before_wrap = u64::MAX;
            output.extend(self.stream.update(after)?);
        }
        Ok(output)
    }
}

/// Section 7.1, steps 1 and 2.
pub fn aes_gcm(direction: Direction, key: &[u8], iv: &[u8]) -> Result<Authenticated<GcmCounter, GHash>> {
    let hash_key = to_block(&counter_mode(key, [0; BLOCK])?.update(&[0; BLOCK])?)?;
    let hash = GHash::new(&hash_key.into());
    let first_block = if iv.len() == 12 {
        to_block(&[iv, &1u32.to_be_bytes()].concat())?
    } else {
        let mut iv_hash = hash.clone();
        iv_hash.update_padded(iv);
        iv_hash.update_padded(&GcmCounter::lengths_block(0, iv.len() as u64));
        iv_hash.finalize().into()
    };
    let mut counter = GcmCounter::new(key, first_block)?;
    let tag_mask = to_block(&counter.apply(&[0; BLOCK])?)?;
    Ok(Authenticated::new(direction, counter, hash, tag_mask))
}

impl Keystream for ChaCha20 {
    fn lengths_block(associated: u64, text: u64) -> [u8; BLOCK] {
        (u128::from(text) << 64 | u128::from(associated)).to_le_bytes()
    }

    fn apply(&mut self, input: &[u8]) -> Result<Vec<u8>> {
        let mut output = zeroed(input.len())?;
        self.try_apply_keystream_b2b(input, &mut output).map_err(|_| Failure::Other)?;
        Ok(output)
    }
}

/// Sections 2.6 and 2.8: half of the first block keys Poly1305, and the message starts at the second.
pub fn chacha20_poly1305(direction: Direction, key: &[u8], nonce: &[u8]) -> Result<Authenticated<ChaCha20, Poly1305>> {
    let mut keystream = ChaCha20::new_from_slices(key, nonce).map_err(|_| Failure::Other)?;
    let first_block = keystream.apply(&[0; 64])?;
    let hash = Poly1305::new_from_slice(&first_block[..poly1305::KEY_SIZE]).map_err(|_| Failure::Other)?;
    Ok(Authenticated::new(direction, keystream, hash, [0; BLOCK]))
}

#[cfg(test)]
mod tests {
    use aws_lc_rs::aead::{AES_256_GCM, Aad, CHACHA20_POLY1305, LessSafeKey, Nonce, UnboundKey};

    use super::super::{run, start};
    use super::*;

    #[test]
    fn pieces_of_any_size_agree_with_the_whole_message_library() {
        let (key, nonce) = ([7; 32], [9; 12]);
        for (mode, algorithm) in [("gcm", &AES_256_GCM), ("chacha20-poly1305", &CHACHA20_POLY1305)] {
            let whole = LessSafeKey::new(UnboundKey::new(algorithm, &key).unwrap());
            for length in 0..150u8 {
                let (text, associated) = (Vec::from_iter(0..length), Vec::from_iter(0..length % 41));
                let mut expected = text.clone();
                let unique = Nonce::assume_unique_for_key(nonce);
                whole.seal_in_place_append_tag(unique, Aad::from(&associated), &mut expected).unwrap();

                let piece = usize::from(length % 37) + 1;
                let mut cipher = start(mode, Direction::Encrypt, &key, &nonce).unwrap();
                assert!(associated.chunks(piece).all(|data| cipher.associate(data)));
                let mut sealed: Vec<u8> = text.chunks(piece).flat_map(|data| cipher.update(data).unwrap()).collect();
                sealed.extend(cipher.finish().unwrap());
                assert_eq!(sealed, expected, "{mode}, {length} bytes");
            }
        }
    }

    #[test]
    fn the_gcm_counter_wraps_without_a_carry() {
        let key = [7; 16];
        let block = |count: u32| (0xab << 32 | u128::from(count)).to_be_bytes();
        let counters = [u32::MAX - 1, u32::MAX, 0, 1].map(block);
        let expected = run("ecb", Direction::Encrypt, &key, &[], counters.as_flattened()).unwrap();
        for piece in [5, 32, 64] {
            let mut counter = GcmCounter::new(&key, counters[0]).unwrap();
            let keystream: Vec<u8> = [0; 64].chunks(piece).flat_map(|zeros| counter.apply(zeros).unwrap()).collect();
            assert_eq!(keystream, expected[..64]);
        }
    }
}
