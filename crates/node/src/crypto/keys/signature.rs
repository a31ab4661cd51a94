//! Signing and verifying: RSA with PKCS #1 v1.5 or PSS padding, ECDSA and Ed25519.

use aws_lc_rs::digest::{self, Digest};
use aws_lc_rs::rsa::{KeySize, RsaParameters, RsaPssSaltLength, RsaSignaturePadding};
use aws_lc_rs::signature::{
    self as library, EcdsaCurve, EcdsaSignatureFormat, EcdsaSigningAlgorithm, EcdsaVerificationAlgorithm,
    ParsedPublicKey, RsaSignatureEncoding, VerificationAlgorithm,
};

use super::{Curve, Key, Kind, Signer, padding};
use crate::crypto::failure::{Failure, Result};

/// `crypto.constants.RSA_PSS_SALTLEN_DIGEST`. Other negative lengths mean the longest when signing,
/// and any when verifying.
const SALT_AS_DIGEST: i32 = -1;

/// The options of a signature. Each kind of key heeds its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Scheme {
    /// Its usual name. SHA-256 if the kind of key needs one and none is given.
    pub hash: Option<&'static str>,
    pub rsa_padding: i32,
    pub salt_length: i32,
    pub ecdsa_format: EcdsaSignatureFormat,
}

#[derive(Clone, Copy)]
pub enum Signed<'a> {
    Message(&'a [u8]),
    Digest(&'a [u8]),
}

impl Scheme {
    fn hash_name(&self) -> &'static str {
        self.hash.unwrap_or("sha256")
    }

    fn missing(&self, action: &str, kind: Kind) -> Failure {
        Failure::NotImplemented(format!("{action} a {} digest with this {} key", self.hash_name(), kind.name()))
    }

    fn digest(&self, signed: Signed) -> Result<Digest> {
        let algorithm = match self.hash_name() {
            "sha1" => &digest::SHA1_FOR_LEGACY_USE_ONLY,
            "sha224" => &digest::SHA224,
            "sha256" => &digest::SHA256,
            "sha384" => &digest::SHA384,
            "sha512" => &digest::SHA512,
            "sha512-256" => &digest::SHA512_256,
            "sha3-256" => &digest::SHA3_256,
            "sha3-384" => &digest::SHA3_384,
            "sha3-512" => &digest::SHA3_512,
            other => return Err(Failure::NotImplemented(format!("A signature with {other}"))),
        };
        Ok(match signed {
            Signed::Message(message) => digest::digest(algorithm, message),
            Signed::Digest(bytes) => Digest::import_less_safe(bytes, algorithm)?,
        })
    }

    /// Ed25519 hashes by itself.
    fn whole_message<'a>(&self, signed: Signed<'a>) -> Result<&'a [u8]> {
        match (self.hash, signed) {
            (None, Signed::Message(message)) => Ok(message),
            _ => Err(Failure::InvalidDigest),
        }
    }

    fn padding(&self) -> Result<RsaSignaturePadding> {
        match self.rsa_padding {
            padding::PKCS1 => Ok(RsaSignaturePadding::PKCS1),
            padding::PSS => Ok(RsaSignaturePadding::PSS),
            padding::NONE | padding::X931 => Err(Failure::NotImplemented("This padding for a signature".into())),
            _ => Err(Failure::IllegalPadding),
        }
    }

    fn salt(&self) -> RsaPssSaltLength {
        match self.salt_length {
            SALT_AS_DIGEST => RsaPssSaltLength::Digest,
            ..0 => RsaPssSaltLength::Max,
            length => RsaPssSaltLength::Custom(u16::try_from(length).unwrap_or(u16::MAX)),
        }
    }

    fn rsa_verification(&self, digest: &Digest) -> Result<&'static RsaParameters> {
        // Old signatures may be checked with keys and hashes that the library no longer signs with.
        let parameters = match (self.padding()?, self.hash_name()) {
            (RsaSignaturePadding::PKCS1, "sha1") => Some(&library::RSA_PKCS1_1024_8192_SHA1_FOR_LEGACY_USE_ONLY),
            (RsaSignaturePadding::PKCS1, "sha256") => Some(&library::RSA_PKCS1_1024_8192_SHA256_FOR_LEGACY_USE_ONLY),
            (RsaSignaturePadding::PKCS1, "sha512") => Some(&library::RSA_PKCS1_1024_8192_SHA512_FOR_LEGACY_USE_ONLY),
            (padding, _) => RsaParameters::get(padding, digest.algorithm(), KeySize::Rsa2048),
        };
        parameters.ok_or_else(|| self.missing("Verifying", Kind::Rsa))
    }

    fn ecdsa_verification(
        &self,
        curve: &'static Curve,
        digest: &Digest,
    ) -> Result<&'static EcdsaVerificationAlgorithm> {
        let algorithm = match (self.hash_name(), self.ecdsa_format, curve.id) {
            ("sha1", EcdsaSignatureFormat::ASN1, EcdsaCurve::P256) => Some(&library::ECDSA_P256_SHA1_ASN1),
            ("sha1", EcdsaSignatureFormat::ASN1, EcdsaCurve::P521) => Some(&library::ECDSA_P521_SHA1_ASN1),
            _ => EcdsaVerificationAlgorithm::get(curve.id, digest.algorithm(), self.ecdsa_format),
        };
        algorithm.ok_or_else(|| self.missing("Verifying", Kind::Ec(curve)))
    }
}

pub fn sign(key: &Key, scheme: Scheme, signed: Signed) -> Result<Vec<u8>> {
    let missing = || scheme.missing("Signing", key.kind);
    match key.signer()? {
        Signer::Ed25519(pair) => Ok(pair.try_sign(scheme.whole_message(signed)?)?.as_ref().to_vec()),
        Signer::Ec(pair) => {
            let digest = scheme.digest(signed)?;
            let algorithm =
                EcdsaSigningAlgorithm::get(pair.algorithm().curve(), digest.algorithm(), scheme.ecdsa_format);
            Ok(pair.with_algorithm(algorithm.ok_or_else(missing)?)?.sign_digest(&digest)?.as_ref().to_vec())
        }
        Signer::Rsa(pair) => {
            let digest = scheme.digest(signed)?;
            let encoding = RsaSignatureEncoding::get(scheme.padding()?, digest.algorithm()).ok_or_else(missing)?;
            let mut signature = vec![0; pair.public_modulus_len()];
            let outcome = pair.sign_digest(&encoding.copy_with_pss_salt_length(scheme.salt()), &digest, &mut signature);
            outcome.map(|()| signature).map_err(|_| Failure::DataTooLarge)
        }
    }
}

pub fn verify(key: &Key, scheme: Scheme, signed: Signed, signature: &[u8]) -> Result<bool> {
    match key.kind {
        Kind::X25519 => Err(Failure::WrongKeyType),
        Kind::Ed25519 => {
            let message = scheme.whole_message(signed)?;
            key.check(scheme, &library::ED25519, |public| public.verify_sig(message, signature).is_ok())
        }
        Kind::Ec(curve) => {
            let digest = scheme.digest(signed)?;
            let algorithm = scheme.ecdsa_verification(curve, &digest)?;
            key.check(scheme, algorithm, |public| public.verify_digest_sig(&digest, signature).is_ok())
        }
        Kind::Rsa => {
            let digest = scheme.digest(signed)?;
            let parameters = scheme.rsa_verification(&digest)?;
            let bits = key.usable_modulus_bits(parameters.min_modulus_len() as usize)?;
            if parameters.padding() == RsaSignaturePadding::PKCS1 || scheme.salt_length == SALT_AS_DIGEST {
                return key.check(scheme, parameters, |public| public.verify_digest_sig(&digest, signature).is_ok());
            }
            let matches = |salt| {
                parameters.copy_with_pss_salt_length(salt).verify_digest_sig(&key.public, &digest, signature).is_ok()
            };
            if scheme.salt_length >= 0 {
                return Ok(matches(scheme.salt()));
            }
            // The library cannot read the length from the signature, so each is tried, the usual ones first.
            let unusual = (0..(bits / 8 - digest.as_ref().len()) as u16).map(RsaPssSaltLength::Custom);
            Ok([RsaPssSaltLength::Max, RsaPssSaltLength::Digest].into_iter().chain(unusual).any(matches))
        }
    }
}

impl Key {
    fn check(
        &self,
        scheme: Scheme,
        algorithm: &'static dyn VerificationAlgorithm,
        is_valid: impl FnOnce(&ParsedPublicKey) -> bool,
    ) -> Result<bool> {
        if let Some((_, public)) = self.verifier.get().filter(|(loaded_for, _)| *loaded_for == scheme) {
            return Ok(is_valid(public));
        }
        let public = ParsedPublicKey::new(algorithm, &self.public)?;
        let verdict = is_valid(&public);
        self.verifier.get_or_init(|| (scheme, public));
        Ok(verdict)
    }
}
