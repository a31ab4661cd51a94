//! Asymmetric keys: RSA, DSA, five elliptic curves, Ed25519 and X25519.

pub mod binding;
mod certificate;
mod der;
mod encryption;
mod passphrase;
mod pkcs12;
mod pss;
mod signature;

use std::sync::OnceLock;

use gyre_sys::crypto::{Family, LoadedKey};

use super::failure::{Failure, Result};
use super::random;

#[derive(PartialEq, Eq)]
pub struct Curve {
    pub name: &'static str,
    oid: &'static [u64],
    /// Of a scalar and of a coordinate, in bytes.
    size: usize,
}

static CURVES: [Curve; 5] = [
    Curve { name: "prime256v1", oid: &[1, 2, 840, 10045, 3, 1, 7], size: 32 },
    Curve { name: "secp384r1", oid: &[1, 3, 132, 0, 34], size: 48 },
    Curve { name: "secp521r1", oid: &[1, 3, 132, 0, 35], size: 66 },
    Curve { name: "secp256k1", oid: &[1, 3, 132, 0, 10], size: 32 },
    Curve { name: "secp224r1", oid: &[1, 3, 132, 0, 33], size: 28 },
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Rsa,
    /// An RSA key that may only make PSS signatures.
    RsaPss,
    Dsa,
    Ec(&'static Curve),
    Ed25519,
    X25519,
}

impl Kind {
    /// An elliptic-curve key goes by the name of its curve.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rsa => "rsa",
            Self::RsaPss => "rsa-pss",
            Self::Dsa => "dsa",
            Self::Ec(curve) => curve.name,
            Self::Ed25519 => "ed25519",
            Self::X25519 => "x25519",
        }
    }

    pub fn named(name: &str) -> Result<Self> {
        let others = [Self::Rsa, Self::RsaPss, Self::Dsa, Self::Ed25519, Self::X25519];
        CURVES.iter().map(Self::Ec).chain(others).find(|kind| kind.name() == name).ok_or(Failure::InvalidKey)
    }
}

pub struct Key {
    pub kind: Kind,
    /// In DER, the group of a DSA key or the limits of an RSA-PSS key. Otherwise empty.
    parameters: Vec<u8>,
    /// A PKCS #1 `RSAPublicKey`, a DER integer for DSA, an uncompressed point, or 32 bytes.
    pub public: Vec<u8>,
    /// A PKCS #1 `RSAPrivateKey`, a DER integer for DSA, a scalar of the curve's size, or 32 bytes.
    pub private: Option<Vec<u8>>,
    /// Loading an RSA key checks it at about the cost of a signature, so that waits for its first use.
    loaded: OnceLock<LoadedKey>,
}

const CURVE_25519_SIZE: usize = 32;
const MODULUS_BITS: std::ops::RangeInclusive<u32> = 512..=16384;

impl Key {
    fn new(kind: Kind, parameters: Vec<u8>, public: Vec<u8>, private: Option<Vec<u8>>) -> Self {
        Self { kind, parameters, public, private, loaded: OnceLock::new() }
    }

    /// Has the library check the key, and work out its public part in the usual form.
    fn completed(self) -> Result<Self> {
        let public = der::split_spki(&self.loaded()?.to_der(false)?)?.1;
        Ok(Self { public, ..self })
    }

    /// A point may be compressed.
    pub fn from_public(kind: Kind, parameters: Vec<u8>, public: &[u8]) -> Result<Self> {
        let key = Self::new(kind, parameters, public.to_vec(), None);
        match kind {
            Kind::Rsa | Kind::RsaPss if der::read_integers(public)?.len() == 2 => Ok(key),
            Kind::Ec(_) if matches!(public.first(), Some(2..=7)) => key.completed(),
            Kind::Dsa => key.completed(),
            Kind::Ed25519 | Kind::X25519 if public.len() == CURVE_25519_SIZE => Ok(key),
            _ => Err(Failure::InvalidKey),
        }
    }

    /// Derives the public part. A scalar may have any number of leading zeros.
    pub fn from_private(kind: Kind, parameters: Vec<u8>, private: &[u8]) -> Result<Self> {
        let private = if let Kind::Ec(curve) = kind { with_size(private, curve.size)? } else { private.to_vec() };
        if !matches!(kind, Kind::Rsa | Kind::RsaPss) {
            return Self::new(kind, parameters, Vec::new(), Some(private)).completed();
        }
        match der::read_integers(&private)?.as_slice() {
            [_version, modulus_and_exponent @ .., _, _, _, _, _, _] if modulus_and_exponent.len() == 2 => {
                Ok(Self::new(kind, parameters, der::write_integers(modulus_and_exponent), Some(private)))
            }
            _ => Err(Failure::InvalidKey),
        }
    }

    /// `bits` is the size of an RSA or DSA modulus; `detail` is the public exponent, or the size of the divisor.
    pub fn generate(kind: Kind, bits: u32, detail: u32) -> Result<Self> {
        let (family, settings) = match kind {
            Kind::Ed25519 | Kind::X25519 => {
                return Self::from_private(kind, Vec::new(), &random::array::<CURVE_25519_SIZE>()?);
            }
            Kind::Ec(curve) => (Family::Ec, vec![(c"ec_paramgen_curve", curve.name.into())]),
            // The library would round any other size.
            _ if !MODULUS_BITS.contains(&bits) || !bits.is_multiple_of(128) => {
                return Err(Failure::NotImplemented(format!("Generating a {bits}-bit {} key", kind.name())));
            }
            Kind::Dsa => (
                Family::Dsa,
                vec![(c"dsa_paramgen_bits", bits.to_string()), (c"dsa_paramgen_q_bits", detail.to_string())],
            ),
            _ if detail < 3 || detail.is_multiple_of(2) => return Err(Failure::InvalidExponent),
            _ => {
                (Family::Rsa, vec![(c"rsa_keygen_bits", bits.to_string()), (c"rsa_keygen_pubexp", detail.to_string())])
            }
        };
        Ok(Self { kind, ..der::read_pkcs8(&LoadedKey::generate(family, &settings)?.to_der(true)?)? })
    }

    pub fn public_part(&self) -> Self {
        Self::new(self.kind, self.parameters.clone(), self.public.clone(), None)
    }

    fn private(&self) -> Result<&[u8]> {
        self.private.as_deref().ok_or(Failure::WrongKeyType)
    }

    fn loaded(&self) -> Result<&LoadedKey> {
        if let Some(loaded) = self.loaded.get() {
            return Ok(loaded);
        }
        // signature.rs keeps an RSA-PSS key within its limits.
        let plain = (self.kind == Kind::RsaPss)
            .then(|| Self::new(Kind::Rsa, Vec::new(), self.public.clone(), self.private.clone()));
        let (key, is_private) = (plain.as_ref().unwrap_or(self), self.private.is_some());
        let der = if is_private { der::write_pkcs8(key)? } else { der::write_spki(key) };
        let loaded = LoadedKey::parse(&der, is_private).map_err(|_| Failure::InvalidKey)?;
        Ok(self.loaded.get_or_init(|| loaded))
    }

    /// In bits: an RSA key's modulus and exponent, or a DSA key's modulus, divisor and generator.
    pub fn sizes(&self) -> Result<Vec<usize>> {
        let integers = der::read_integers(if self.kind == Kind::Dsa { &self.parameters } else { &self.public })?;
        let bits = |bytes: &Vec<u8>| bytes.first().map_or(0, |top| 8 * bytes.len() - top.leading_zeros() as usize);
        Ok(integers.iter().map(bits).collect())
    }

    pub fn shared_secret(&self, theirs: &Self) -> Result<Vec<u8>> {
        if self.kind != theirs.kind {
            return Err(Failure::MismatchingCurves);
        }
        self.private()?;
        Ok(self.loaded()?.agree(theirs.loaded()?)?)
    }
}

/// A big-endian number in exactly `size` bytes.
fn with_size(number: &[u8], size: usize) -> Result<Vec<u8>> {
    let (excess, digits) = number.split_at(number.len().saturating_sub(size));
    if excess.iter().any(|&byte| byte != 0) {
        return Err(Failure::InvalidKey);
    }
    Ok([&vec![0; size - digits.len()], digits].concat())
}

/// The values of `crypto.constants.RSA_*_PADDING`.
mod padding {
    pub const PKCS1: i32 = 1;
    pub const NONE: i32 = 3;
    pub const OAEP: i32 = 4;
    pub const X931: i32 = 5;
    pub const PSS: i32 = 6;
}
