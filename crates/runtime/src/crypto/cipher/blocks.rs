//! AES in CBC and ECB modes. The library's streaming keys always pad, whereas a program may turn
//! padding off at any time, so whole blocks are gathered and padded (RFC 5652, section 6.3) here.

use std::mem;

use aws_lc_rs::cipher::{DecryptingKey, DecryptionContext, EncryptingKey, EncryptionContext};
use aws_lc_rs::constant_time::verify_slices_are_equal;

use super::{BLOCK, Cipher, Direction, aes_key};
use crate::crypto::failure::{Failure, Result};

enum Key {
    Encrypting(EncryptingKey),
    Decrypting(DecryptingKey),
}

pub struct Blocks {
    key: Key,
    /// The IV, and then the latest block of ciphertext. ECB has none.
    chain: Option<[u8; BLOCK]>,
    /// Input short of a block, or a block of ciphertext that may turn out to be the padded one.
    held: Vec<u8>,
    padded: bool,
}

impl Blocks {
    pub fn new(direction: Direction, key: &[u8], iv: Option<[u8; BLOCK]>) -> Result<Self> {
        let key = aes_key(key)?;
        let key = match (direction, iv) {
            (Direction::Encrypt, Some(_)) => Key::Encrypting(EncryptingKey::cbc(key)?),
            (Direction::Encrypt, None) => Key::Encrypting(EncryptingKey::ecb(key)?),
            (Direction::Decrypt, Some(_)) => Key::Decrypting(DecryptingKey::cbc(key)?),
            (Direction::Decrypt, None) => Key::Decrypting(DecryptingKey::ecb(key)?),
        };
        Ok(Self { key, chain: iv, held: Vec::new(), padded: true })
    }

    fn transform(&mut self, blocks: &mut [u8]) -> Result<()> {
        let Some(&last_input) = blocks.last_chunk() else { return Ok(()) };
        let iv = self.chain.map(Into::into);
        let last_ciphertext = match &self.key {
            Key::Encrypting(key) => {
                key.less_safe_encrypt(blocks, iv.map_or(EncryptionContext::None, EncryptionContext::Iv128))?;
                blocks.last_chunk().copied()
            }
            Key::Decrypting(key) => {
                key.decrypt(blocks, iv.map_or(DecryptionContext::None, DecryptionContext::Iv128))?;
                Some(last_input)
            }
        };
        self.chain = self.chain.and(last_ciphertext);
        Ok(())
    }

    fn strips_padding(&self) -> bool {
        self.padded && matches!(self.key, Key::Decrypting(_))
    }
}

impl Cipher for Blocks {
    fn update(&mut self, input: &[u8]) -> Result<Vec<u8>> {
        let mut blocks = mem::take(&mut self.held);
        blocks.try_reserve_exact(input.len())?;
        blocks.extend_from_slice(input);
        let usable = blocks.len().saturating_sub(usize::from(self.strips_padding()));
        self.held = blocks[usable - usable % BLOCK..].to_vec();
        blocks.truncate(usable - usable % BLOCK);
        self.transform(&mut blocks)?;
        Ok(blocks)
    }

    fn finish(mut self: Box<Self>, _: &[u8]) -> Result<Vec<u8>> {
        let mut block = mem::take(&mut self.held);
        if self.padded && !self.strips_padding() {
            block.resize(BLOCK, (BLOCK - block.len()) as u8);
        }
        if block.len() != BLOCK && (self.padded || !block.is_empty()) {
            return Err(Failure::WrongFinalBlockLength);
        }
        self.transform(&mut block)?;
        if self.strips_padding() {
            let count = block[BLOCK - 1];
            let padding = block.split_off(BLOCK - usize::from(count).clamp(1, BLOCK));
            let expected = [padding.len() as u8; BLOCK];
            verify_slices_are_equal(&padding, &expected[..padding.len()]).map_err(|_| Failure::BadDecrypt)?;
        }
        Ok(block)
    }

    fn set_padding(&mut self, padded: bool) {
        self.padded = padded;
    }
}
