//! RSA encryption with a public key, and decryption with the private one.

use aws_lc_rs::rsa::{
    OAEP_SHA1_MGF1SHA1, OAEP_SHA256_MGF1SHA256, OAEP_SHA384_MGF1SHA384, OAEP_SHA512_MGF1SHA512, OaepAlgorithm,
    OaepPrivateDecryptingKey, OaepPublicEncryptingKey, Pkcs1PublicEncryptingKey, PrivateDecryptingKey,
    PublicEncryptingKey,
};
use gyre_runtime::crypto::hash::Algorithm;

use super::{Key, SMALLEST_MODULUS, der, padding};
use crate::crypto::failure::{Failure, Result};

pub struct Padding<'a> {
    pub mode: i32,
    pub oaep_hash: &'static Algorithm,
    pub oaep_label: &'a [u8],
}

impl Padding<'_> {
    fn oaep(&self) -> Result<(&'static OaepAlgorithm, Option<&[u8]>)> {
        let algorithm = match (self.mode, self.oaep_hash.name()) {
            (padding::OAEP, "sha1") => &OAEP_SHA1_MGF1SHA1,
            (padding::OAEP, "sha256") => &OAEP_SHA256_MGF1SHA256,
            (padding::OAEP, "sha384") => &OAEP_SHA384_MGF1SHA384,
            (padding::OAEP, "sha512") => &OAEP_SHA512_MGF1SHA512,
            (padding::OAEP, hash) => return Err(Failure::NotImplemented(format!("OAEP with {hash}"))),
            (padding::NONE, _) => return Err(Failure::NotImplemented("RSA without padding".into())),
            // Safe only if bad padding is answered with a made-up message. The library reports it,
            // which would give whoever sends ciphertexts Bleichenbacher's oracle.
            (padding::PKCS1, _) => return Err(Failure::NotImplemented("Decryption with RSA_PKCS1_PADDING".into())),
            _ => return Err(Failure::IllegalPadding),
        };
        Ok((algorithm, Some(self.oaep_label).filter(|label| !label.is_empty())))
    }
}

fn block_for(key: &Key) -> Result<Vec<u8>> {
    Ok(vec![0; key.usable_modulus_bits(SMALLEST_MODULUS)?.div_ceil(8)])
}

pub fn encrypt(key: &Key, padding: &Padding, message: &[u8]) -> Result<Vec<u8>> {
    let mut output = block_for(key)?;
    let public = PublicEncryptingKey::from_der(&der::write_spki(key))?;
    let written = if padding.mode == padding::PKCS1 {
        Pkcs1PublicEncryptingKey::new(public)?.encrypt(message, &mut output)
    } else {
        let (algorithm, label) = padding.oaep()?;
        OaepPublicEncryptingKey::new(public)?.encrypt(algorithm, message, &mut output, label)
    };
    Ok(written.map_err(|_| Failure::DataTooLarge)?.to_vec())
}

pub fn decrypt(key: &Key, padding: &Padding, ciphertext: &[u8]) -> Result<Vec<u8>> {
    let mut output = block_for(key)?;
    let (algorithm, label) = padding.oaep()?;
    let private = OaepPrivateDecryptingKey::new(PrivateDecryptingKey::from_pkcs8(&der::write_pkcs8(key)?)?)?;
    let written = private.decrypt(algorithm, ciphertext, &mut output, label);
    Ok(written.map_err(|_| Failure::OaepDecoding)?.to_vec())
}
