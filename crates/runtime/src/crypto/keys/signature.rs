//! Signing and verifying: RSA with PKCS #1 v1.5 or PSS padding, DSA, ECDSA and Ed25519.

use gyre_sys::crypto::{Operation, Setting};

use super::pss::Limits;
use super::{Key, Kind, der, padding, with_size};
use crate::crypto::failure::{Failure, Result};
use crate::crypto::hash::Algorithm;

/// `crypto.constants.RSA_PSS_SALTLEN_DIGEST`. Other negative lengths mean the longest when signing,
/// and any when verifying.
const SALT_AS_DIGEST: i32 = -1;

/// The options of a signature. Each kind of key heeds its own.
#[derive(Clone, Copy)]
pub struct Scheme {
    /// Its usual name. SHA-256 if the kind of key needs one and none is given.
    pub hash: Option<&'static str>,
    pub rsa_padding: Option<i32>,
    pub salt_length: Option<i32>,
    /// The two numbers of DSA or ECDSA stand side by side (IEEE P1363), not in DER.
    pub is_fixed_length: bool,
}

#[derive(Clone, Copy)]
pub enum Signed<'a> {
    Message(&'a [u8]),
    Digest(&'a [u8]),
}

impl Scheme {
    /// Ed25519 hashes by itself.
    fn whole_message<'a>(&self, signed: Signed<'a>) -> Result<&'a [u8]> {
        match (self.hash, signed) {
            (None, Signed::Message(message)) => Ok(message),
            _ => Err(Failure::InvalidDigest),
        }
    }

    fn pss_settings(&self, hash: &Algorithm, limits: Option<Limits>) -> Result<Vec<Setting>> {
        let shortest = limits.as_ref().map(|limits| i32::try_from(limits.shortest_salt).unwrap_or(i32::MAX));
        let salt =
            self.salt_length.or(shortest).map(|salt| if salt == SALT_AS_DIGEST { hash.size as i32 } else { salt });
        let salt = salt.filter(|salt| *salt >= 0);
        if limits.as_ref().is_some_and(|limits| limits.hash != hash.name()) {
            return Err(Failure::DigestNotAllowed);
        }
        if salt.is_some() && salt < shortest {
            return Err(Failure::SaltTooSmall);
        }
        let mut settings = vec![(c"rsa_padding_mode", "pss".into())];
        settings.extend(salt.map(|salt| (c"rsa_pss_saltlen", salt.to_string())));
        settings.extend(limits.map(|limits| (c"rsa_mgf1_md", limits.mask_hash.into())));
        Ok(settings)
    }

    /// The library's settings, and the digest.
    fn prepare(&self, key: &Key, signed: Signed) -> Result<(Vec<Setting>, Vec<u8>)> {
        let limits = if key.kind == Kind::RsaPss { Limits::read(&key.parameters)? } else { None };
        let name = self.hash.or(limits.as_ref().map(|limits| limits.hash)).unwrap_or("sha256");
        let hash = Algorithm::named(name).ok_or(Failure::InvalidDigest)?;
        let mut settings = match (key.kind, self.rsa_padding) {
            (Kind::X25519, _) => return Err(Failure::WrongKeyType),
            (Kind::RsaPss, None) | (Kind::Rsa | Kind::RsaPss, Some(padding::PSS)) => self.pss_settings(hash, limits)?,
            (Kind::Rsa, Some(padding::NONE | padding::X931)) => {
                return Err(Failure::NotImplemented("This padding for a signature".into()));
            }
            (Kind::Rsa, None | Some(padding::PKCS1)) => Vec::new(),
            (Kind::Rsa | Kind::RsaPss, _) => return Err(Failure::IllegalPadding),
            _ => Vec::new(),
        };
        // Only an RSA signature says which hash made it.
        if matches!(key.kind, Kind::Rsa | Kind::RsaPss) {
            settings.push((c"digest", name.into()));
        }
        match signed {
            Signed::Message(message) => Ok((settings, hash.digest(message))),
            Signed::Digest(digest) => Ok((settings, digest.to_vec())),
        }
    }

    /// The size in bytes of each of a signature's two numbers, if it is fixed.
    fn number_size(&self, key: &Key) -> Result<Option<usize>> {
        Ok(match key.kind {
            Kind::Ec(curve) if self.is_fixed_length => Some(curve.size),
            Kind::Dsa if self.is_fixed_length => key.sizes()?.get(1).map(|bits| bits.div_ceil(8)),
            _ => None,
        })
    }
}

pub fn sign(key: &Key, scheme: Scheme, signed: Signed) -> Result<Vec<u8>> {
    key.private()?;
    if key.kind == Kind::Ed25519 {
        return Ok(key.loaded()?.sign_message(scheme.whole_message(signed)?)?);
    }
    let (settings, digest) = scheme.prepare(key, signed)?;
    let signature = key.loaded()?.apply(Operation::Sign, &settings, &digest)?;
    let Some(size) = scheme.number_size(key)? else { return Ok(signature) };
    let numbers: Result<Vec<_>> =
        der::read_integers(&signature)?.iter().map(|number| with_size(number, size)).collect();
    Ok(numbers?.concat())
}

pub fn verify(key: &Key, scheme: Scheme, signed: Signed, signature: &[u8]) -> Result<bool> {
    if key.kind == Kind::Ed25519 {
        return Ok(key.loaded()?.verify_message(scheme.whole_message(signed)?, signature)?);
    }
    let (settings, digest) = scheme.prepare(key, signed)?;
    let check = |signature: &[u8]| Ok(key.loaded()?.verify_digest(&settings, &digest, signature)?);
    match scheme.number_size(key)? {
        None => check(signature),
        Some(size) if size == 0 || signature.len() != 2 * size => Ok(false),
        Some(size) => check(&der::write_integers(&signature.chunks(size).map(Vec::from).collect::<Vec<_>>())),
    }
}
