//! AES-GCM and ChaCha20-Poly1305, piece by piece and with an IV of any length that the cipher allows.

use std::ptr::{null, null_mut};

use aws_lc_sys as lc;

use super::{Owned, Result, check, refusal};

const TAG_BYTES: usize = 16;
/// The library counts in an `int`.
const LONGEST_PIECE: usize = 1 << 30;

#[derive(Clone, Copy)]
pub enum Construction {
    AesGcm,
    ChaCha20Poly1305,
}

pub struct Aead {
    context: Owned<lc::EVP_CIPHER_CTX>,
    is_sealing: bool,
    has_text: bool,
}

impl Aead {
    pub fn new(construction: Construction, is_sealing: bool, key: &[u8], iv: &[u8]) -> Result<Self> {
        let iv_length = i32::try_from(iv.len()).map_err(|_| refusal())?;
        // SAFETY: the cipher is chosen for the key's length, and reads the IV only once it has accepted its length.
        unsafe {
            let cipher = match (construction, key.len()) {
                (Construction::AesGcm, 16) => lc::EVP_aes_128_gcm(),
                (Construction::AesGcm, 24) => lc::EVP_aes_192_gcm(),
                (Construction::AesGcm, 32) => lc::EVP_aes_256_gcm(),
                (Construction::ChaCha20Poly1305, 32) => lc::EVP_chacha20_poly1305(),
                _ => return Err(refusal()),
            };
            let context = Owned::new(lc::EVP_CIPHER_CTX_new(), lc::EVP_CIPHER_CTX_free)?;
            check(lc::EVP_CipherInit_ex(context.0, cipher, null_mut(), null(), null(), is_sealing.into()))?;
            check(lc::EVP_CIPHER_CTX_ctrl(context.0, lc::EVP_CTRL_AEAD_SET_IVLEN, iv_length, null_mut()))?;
            check(lc::EVP_CipherInit_ex(context.0, null(), null_mut(), key.as_ptr(), iv.as_ptr(), is_sealing.into()))?;
            Ok(Self { context, is_sealing, has_text: false })
        }
    }

    /// Refused once the text has begun.
    pub fn associate(&mut self, data: &[u8]) -> Result<()> {
        check((!self.has_text).into())?;
        data.chunks(LONGEST_PIECE).try_for_each(|piece| {
            // SAFETY: with no output, the library only reads the piece.
            check(unsafe {
                lc::EVP_CipherUpdate(self.context.0, null_mut(), &mut 0, piece.as_ptr(), piece.len() as i32)
            })
        })
    }

    pub fn update(&mut self, input: &[u8]) -> Result<Vec<u8>> {
        self.has_text = true;
        let mut output = Vec::<u8>::new();
        output.try_reserve_exact(input.len()).map_err(|_| refusal())?;
        for piece in input.chunks(LONGEST_PIECE) {
            // SAFETY: these ciphers write a byte for each byte, and there is room for all of the input.
            unsafe {
                let end = output.as_mut_ptr().add(output.len());
                check(lc::EVP_CipherUpdate(self.context.0, end, &mut 0, piece.as_ptr(), piece.len() as i32))?;
                output.set_len(output.len() + piece.len());
            }
        }
        Ok(output)
    }

    /// Sealing gives the whole tag. Opening gives nothing, and fails unless the tag starts with `expected`.
    pub fn finish(self, expected: &[u8]) -> Result<Vec<u8>> {
        let (context, mut tag) = (self.context.0, [0; TAG_BYTES]);
        let expected_length = i32::try_from(expected.len()).map_err(|_| refusal())?;
        // SAFETY: each call gets a length with that many bytes, the first only reads them, and the last step of these
        // ciphers writes no output. The library refuses an expected tag that is empty or too long.
        unsafe {
            if !self.is_sealing {
                let expected = expected.as_ptr().cast_mut().cast();
                check(lc::EVP_CIPHER_CTX_ctrl(context, lc::EVP_CTRL_AEAD_SET_TAG, expected_length, expected))?;
            }
            check(lc::EVP_CipherFinal_ex(context, tag.as_mut_ptr(), &mut 0))?;
            if !self.is_sealing {
                return Ok(Vec::new());
            }
            check(lc::EVP_CIPHER_CTX_ctrl(
                context,
                lc::EVP_CTRL_AEAD_GET_TAG,
                TAG_BYTES as i32,
                tag.as_mut_ptr().cast(),
            ))?;
        }
        Ok(tag.to_vec())
    }
}

#[cfg(test)]
mod tests {
    use aws_lc_rs::aead::{AES_256_GCM, Aad, CHACHA20_POLY1305, LessSafeKey, Nonce, UnboundKey};

    use super::*;

    #[test]
    fn pieces_of_any_size_agree_with_a_whole_message_and_open_only_with_its_tag() {
        let (key, nonce) = ([7; 32], [9; 12]);
        let kinds = [(Construction::AesGcm, &AES_256_GCM), (Construction::ChaCha20Poly1305, &CHACHA20_POLY1305)];
        for (construction, algorithm) in kinds {
            let whole = LessSafeKey::new(UnboundKey::new(algorithm, &key).unwrap());
            for length in 0..150u8 {
                let (text, associated) = (Vec::from_iter(0..length), Vec::from_iter(0..length % 41));
                let (mut sealed, unique) = (text.clone(), Nonce::assume_unique_for_key(nonce));
                let tag = whole.seal_in_place_separate_tag(unique, Aad::from(&associated), &mut sealed).unwrap();
                let run = |is_sealing, input: &[u8], expected: &[u8]| {
                    let piece = usize::from(length % 37) + 1;
                    let mut cipher = Aead::new(construction, is_sealing, &key, &nonce).unwrap();
                    associated.chunks(piece).for_each(|data| cipher.associate(data).unwrap());
                    let output: Vec<u8> = input.chunks(piece).flat_map(|data| cipher.update(data).unwrap()).collect();
                    cipher.finish(expected).ok().map(|last| [output, last].concat())
                };
                assert_eq!(run(true, &text, &[]), Some([&sealed, tag.as_ref()].concat()));
                assert_eq!(run(false, &sealed, &tag.as_ref()[..12]), Some(text));
                assert_eq!([run(false, &sealed, &[]), run(false, &sealed, &[0; 16])], [None, None]);
            }
        }
    }
}
