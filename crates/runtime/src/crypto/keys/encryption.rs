//! RSA on a block of bytes: encryption with either half of a key, and decryption with the other.

use gyre_sys::crypto::Operation;

use super::{Key, Kind, padding};
use crate::crypto::failure::{Failure, Result};

pub struct Padding {
    pub mode: i32,
    pub oaep_hash: &'static str,
    pub oaep_label: Vec<u8>,
}

pub fn transform(key: &Key, operation: Operation, padding: &Padding, input: &[u8]) -> Result<Vec<u8>> {
    if key.kind != Kind::Rsa {
        return Err(Failure::WrongKeyType);
    }
    let mode = match (padding.mode, operation) {
        // Safe only if bad padding is answered with a made-up message. The library reports it,
        // which would give whoever sends ciphertexts Bleichenbacher's oracle.
        (padding::PKCS1, Operation::Decrypt) => {
            return Err(Failure::NotImplemented("Decryption with RSA_PKCS1_PADDING".into()));
        }
        (padding::PKCS1, _) => "pkcs1",
        (padding::NONE, _) => "none",
        (padding::OAEP, Operation::Encrypt | Operation::Decrypt) => "oaep",
        _ => return Err(Failure::IllegalPadding),
    };
    let mut settings = vec![(c"rsa_padding_mode", mode.to_string())];
    if padding.mode == padding::OAEP {
        settings.push((c"rsa_oaep_md", padding.oaep_hash.into()));
        if !padding.oaep_label.is_empty() {
            settings
                .push((c"rsa_oaep_label", hex_simd::encode_to_string(&padding.oaep_label, hex_simd::AsciiCase::Lower)));
        }
    }
    key.loaded()?.apply(operation, &settings, input).map_err(|refusal| match (padding.mode, operation) {
        // One answer for every fault, so that it tells nothing of the plaintext.
        (padding::OAEP, Operation::Decrypt) => Failure::OaepDecoding,
        _ => refusal.into(),
    })
}
