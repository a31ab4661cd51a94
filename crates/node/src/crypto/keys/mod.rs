//! Asymmetric keys: RSA, four elliptic curves, Ed25519 and X25519.

mod agreement;
pub mod binding;
mod certificate;
mod der;
mod encryption;
mod passphrase;
mod signature;

use std::sync::OnceLock;

use aws_lc_rs::digest::SHA256;
use aws_lc_rs::encoding::{AsBigEndian, AsDer, Curve25519SeedBin, EcPrivateKeyBin};
use aws_lc_rs::rsa::{self, KeySize};
use aws_lc_rs::signature::{
    EcdsaCurve, EcdsaKeyPair, EcdsaSignatureFormat, EcdsaSigningAlgorithm, Ed25519KeyPair, KeyPair, ParsedPublicKey,
};
use gyre_runtime::crypto::random;

use super::failure::{Failure, Result};

#[derive(PartialEq, Eq)]
pub struct Curve {
    pub name: &'static str,
    id: EcdsaCurve,
    oid: &'static [u64],
    /// Of a scalar and of a coordinate, in bytes.
    size: usize,
}

static CURVES: [Curve; 4] = [
    Curve { name: "prime256v1", id: EcdsaCurve::P256, oid: &[1, 2, 840, 10045, 3, 1, 7], size: 32 },
    Curve { name: "secp384r1", id: EcdsaCurve::P384, oid: &[1, 3, 132, 0, 34], size: 48 },
    Curve { name: "secp521r1", id: EcdsaCurve::P521, oid: &[1, 3, 132, 0, 35], size: 66 },
    Curve { name: "secp256k1", id: EcdsaCurve::P256K1, oid: &[1, 3, 132, 0, 10], size: 32 },
];

impl Curve {
    /// The library reads and makes keys only for a stated algorithm. Any will do.
    fn any_algorithm(&self) -> Result<&'static EcdsaSigningAlgorithm> {
        EcdsaSigningAlgorithm::get(self.id, &SHA256, EcdsaSignatureFormat::ASN1).ok_or(Failure::Other)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Rsa,
    Ec(&'static Curve),
    Ed25519,
    X25519,
}

impl Kind {
    /// An elliptic-curve key goes by the name of its curve.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rsa => "rsa",
            Self::Ec(curve) => curve.name,
            Self::Ed25519 => "ed25519",
            Self::X25519 => "x25519",
        }
    }

    pub fn named(name: &str) -> Result<Self> {
        let mut kinds = CURVES.iter().map(Self::Ec).chain([Self::Rsa, Self::Ed25519, Self::X25519]);
        kinds.find(|kind| kind.name() == name).ok_or(Failure::InvalidKey)
    }
}

enum Signer {
    Rsa(rsa::KeyPair),
    Ec(EcdsaKeyPair),
    Ed25519(Box<Ed25519KeyPair>),
}

pub struct Key {
    pub kind: Kind,
    /// A PKCS #1 `RSAPublicKey`, an uncompressed point, or 32 bytes.
    pub public: Vec<u8>,
    /// A PKCS #1 `RSAPrivateKey`, a scalar of the curve's size, or 32 bytes.
    pub private: Option<Vec<u8>>,
    /// Loading an RSA key checks it at about the cost of a signature, so that waits for its first use.
    signer: OnceLock<Signer>,
    /// The public key as loaded for the first scheme that verified with it, which is usually the only one.
    verifier: OnceLock<(signature::Scheme, ParsedPublicKey)>,
}

const CURVE_25519_SIZE: usize = 32;

impl Key {
    fn new(kind: Kind, public: Vec<u8>, private: Option<Vec<u8>>) -> Self {
        Self { kind, public, private, signer: OnceLock::new(), verifier: OnceLock::new() }
    }

    /// A point may be compressed.
    pub fn from_public(kind: Kind, public: &[u8]) -> Result<Self> {
        let public = match kind {
            Kind::Rsa if der::read_integers(public)?.len() == 2 => public.to_vec(),
            Kind::Ec(curve) if matches!(public.first(), Some(2..=7)) => {
                let parsed = ParsedPublicKey::new(curve.any_algorithm()?.verification_algorithm(), public)?;
                der::split_spki(parsed.as_der()?.as_ref())?.1
            }
            Kind::Ed25519 | Kind::X25519 if public.len() == CURVE_25519_SIZE => public.to_vec(),
            _ => return Err(Failure::InvalidKey),
        };
        Ok(Self::new(kind, public, None))
    }

    /// Derives the public part. A scalar may lack its leading zeros.
    pub fn from_private(kind: Kind, private: &[u8]) -> Result<Self> {
        match kind {
            Kind::Rsa => match der::read_integers(private)?.as_slice() {
                [_version, modulus_and_exponent @ .., _, _, _, _, _, _] if modulus_and_exponent.len() == 2 => {
                    Ok(Self::new(kind, der::write_integers(modulus_and_exponent), Some(private.to_vec())))
                }
                _ => Err(Failure::InvalidKey),
            },
            Kind::Ec(curve) => {
                let sec1 = der::write_sec1(private, Some(curve), None);
                Self::from_ec_pair(curve, EcdsaKeyPair::from_private_key_der(curve.any_algorithm()?, &sec1)?)
            }
            _ if private.len() != CURVE_25519_SIZE => Err(Failure::InvalidKey),
            Kind::Ed25519 => {
                let pair = Ed25519KeyPair::from_seed_unchecked(private)?;
                let seed: Curve25519SeedBin = pair.seed()?.as_be_bytes()?;
                let key = Self::new(kind, pair.public_key().as_ref().to_vec(), Some(seed.as_ref().to_vec()));
                Ok(Self { signer: Signer::Ed25519(Box::new(pair)).into(), ..key })
            }
            Kind::X25519 => {
                let public = agreement::load(kind, private)?.compute_public_key()?;
                Ok(Self::new(kind, public.as_ref().to_vec(), Some(private.to_vec())))
            }
        }
    }

    fn from_ec_pair(curve: &'static Curve, pair: EcdsaKeyPair) -> Result<Self> {
        let scalar: EcPrivateKeyBin = pair.private_key().as_be_bytes()?;
        let key = Self::new(Kind::Ec(curve), pair.public_key().as_ref().to_vec(), Some(scalar.as_ref().to_vec()));
        Ok(Self { signer: Signer::Ec(pair).into(), ..key })
    }

    /// Only RSA heeds `bits`. Its public exponent is 65537.
    pub fn generate(kind: Kind, bits: u32) -> Result<Self> {
        match kind {
            Kind::Rsa => {
                let size = match bits {
                    2048 => KeySize::Rsa2048,
                    3072 => KeySize::Rsa3072,
                    4096 => KeySize::Rsa4096,
                    8192 => KeySize::Rsa8192,
                    _ => return Err(Failure::NotImplemented(format!("Generating a {bits}-bit RSA key"))),
                };
                der::read_pkcs8(rsa::KeyPair::generate(size)?.as_der()?.as_ref())
            }
            Kind::Ec(curve) => Self::from_ec_pair(curve, EcdsaKeyPair::generate(curve.any_algorithm()?)?),
            Kind::Ed25519 | Kind::X25519 => Self::from_private(kind, &random::array::<CURVE_25519_SIZE>()?),
        }
    }

    pub fn public_part(&self) -> Self {
        Self::new(self.kind, self.public.clone(), None)
    }

    fn private(&self) -> Result<&[u8]> {
        self.private.as_deref().ok_or(Failure::WrongKeyType)
    }

    fn signer(&self) -> Result<&Signer> {
        match self.signer.get() {
            Some(signer) => Ok(signer),
            None => {
                self.usable_modulus_bits(SMALLEST_MODULUS)?;
                let pair = rsa::KeyPair::from_der(self.private()?)?;
                Ok(self.signer.get_or_init(|| Signer::Rsa(pair)))
            }
        }
    }

    pub fn modulus_bits(&self) -> Result<usize> {
        if self.kind != Kind::Rsa {
            return Err(Failure::WrongKeyType);
        }
        let modulus = der::read_integers(&self.public)?.into_iter().next().unwrap_or_default();
        Ok(modulus.first().map_or(0, |top| 8 * modulus.len() - top.leading_zeros() as usize))
    }

    /// The library reports a size that it will not use as if the key or the signature were bad.
    fn usable_modulus_bits(&self, smallest: usize) -> Result<usize> {
        let bits = self.modulus_bits()?;
        if !(smallest..=LARGEST_MODULUS).contains(&bits) {
            return Err(Failure::NotImplemented(format!("This use of a {bits}-bit RSA key")));
        }
        Ok(bits)
    }
}

const SMALLEST_MODULUS: usize = 2048;
const LARGEST_MODULUS: usize = 8192;

/// The values of `crypto.constants.RSA_*_PADDING`.
mod padding {
    pub const PKCS1: i32 = 1;
    pub const NONE: i32 = 3;
    pub const OAEP: i32 = 4;
    pub const X931: i32 = 5;
    pub const PSS: i32 = 6;
}
