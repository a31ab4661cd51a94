//! Keys to and from DER: PKCS #1 (RFC 8017), SEC 1 (RFC 5915), PKCS #8 (RFC 5958) and
//! `SubjectPublicKeyInfo` (RFC 5280), with RFC 8410 for the 25519 keys.

use yasna::models::ObjectIdentifier;
use yasna::{ASN1Result, BERReader, BERReaderSeq, DERWriter, Tag, construct_der};

use super::{CURVES, Curve, Key, Kind, certificate, passphrase};
use crate::crypto::failure::{Failure, Result};

const RSA: &[u64] = &[1, 2, 840, 113549, 1, 1, 1];
const RSA_PSS: &[u64] = &[1, 2, 840, 113549, 1, 1, 10];
const DSA: &[u64] = &[1, 2, 840, 10040, 4, 1];
const EC: &[u64] = &[1, 2, 840, 10045, 2, 1];
const X25519: &[u64] = &[1, 3, 101, 110];
const ED25519: &[u64] = &[1, 3, 101, 112];
const HASHES: [(&str, &[u64]); 7] = [
    ("sha1", &[1, 3, 14, 3, 2, 26]),
    ("sha256", &[2, 16, 840, 1, 101, 3, 4, 2, 1]),
    ("sha384", &[2, 16, 840, 1, 101, 3, 4, 2, 2]),
    ("sha512", &[2, 16, 840, 1, 101, 3, 4, 2, 3]),
    ("sha224", &[2, 16, 840, 1, 101, 3, 4, 2, 4]),
    ("sha512-224", &[2, 16, 840, 1, 101, 3, 4, 2, 5]),
    ("sha512-256", &[2, 16, 840, 1, 101, 3, 4, 2, 6]),
];

/// `structure` is one of Node's names for a key's type of encoding, "dsa" or "certificate". Public
/// PKCS #1 and private PKCS #1 are told apart by their contents.
pub fn read(structure: &str, der: &[u8], passphrase: Option<&[u8]>) -> Result<Key> {
    match structure {
        "pkcs1" => {
            Key::from_public(Kind::Rsa, Vec::new(), der).or_else(|_| Key::from_private(Kind::Rsa, Vec::new(), der))
        }
        "dsa" => read_dsa(der),
        "pkcs8" if passphrase::is_encrypted(der) => {
            passphrase::decrypt(der, passphrase.ok_or(Failure::MissingPassphrase)?)
        }
        "pkcs8" => read_pkcs8(der),
        "sec1" => read_sec1(der, None),
        "spki" => read_spki(der),
        "certificate" => certificate::public_key(der),
        _ => Err(Failure::Other),
    }
}

pub fn write(structure: &str, key: &Key) -> Result<Vec<u8>> {
    match (structure, key.kind) {
        ("pkcs1", Kind::Rsa) => Ok(key.private.as_ref().unwrap_or(&key.public).clone()),
        ("pkcs8", _) => write_pkcs8(key),
        ("sec1", Kind::Ec(curve)) => Ok(write_sec1(key.private()?, Some(curve), Some(&key.public))),
        ("spki", _) => Ok(write_spki(key)),
        _ => Err(Failure::WrongKeyType),
    }
}

/// Reads the leading fields of a sequence and ignores the rest, which are attributes and extensions.
pub(super) fn read_sequence<'a, T>(
    der: &'a [u8],
    fields: impl for<'b> FnOnce(&mut BERReaderSeq<'a, 'b>) -> ASN1Result<T>,
) -> Result<T> {
    let all_fields = |sequence: &mut BERReaderSeq<'a, '_>| {
        let value = fields(sequence)?;
        while sequence.read_optional(|field| field.read_der())?.is_some() {}
        Ok(value)
    };
    Ok(yasna::parse_der(der, |reader| reader.read_sequence(all_fields))?)
}

/// A sequence of integers, each big-endian with no leading zero.
pub fn read_integers(der: &[u8]) -> Result<Vec<Vec<u8>>> {
    let integers = yasna::parse_der(der, |reader| reader.collect_sequence_of(|integer| integer.read_bigint_bytes()))?;
    let magnitude = |(bytes, is_positive): (Vec<u8>, bool)| {
        is_positive.then(|| bytes.into_iter().skip_while(|&byte| byte == 0).collect()).ok_or(Failure::InvalidKey)
    };
    integers.into_iter().map(magnitude).collect()
}

pub fn write_integers(integers: &[Vec<u8>]) -> Vec<u8> {
    construct_der(|writer| {
        writer.write_sequence(|fields| integers.iter().for_each(|bytes| fields.next().write_bigint_bytes(bytes, true)));
    })
}

/// An `AlgorithmIdentifier`: the identifier, and the DER of its parameters or nothing.
pub(super) struct Algorithm {
    pub oid: ObjectIdentifier,
    pub parameters: Vec<u8>,
}

impl Algorithm {
    pub fn new(oid: &[u64], parameters: Vec<u8>) -> Self {
        Self { oid: ObjectIdentifier::from_slice(oid), parameters }
    }

    pub fn read(reader: BERReader) -> ASN1Result<Self> {
        reader.read_sequence(|fields| {
            let oid = fields.next().read_oid()?;
            Ok(Self { oid, parameters: fields.read_optional(|field| field.read_der())?.unwrap_or_default() })
        })
    }

    pub fn write(&self, writer: DERWriter) {
        writer.write_sequence(|fields| {
            fields.next().write_oid(&self.oid);
            fields.next().write_der(&self.parameters);
        });
    }

    pub fn of_hash(name: &str) -> Result<Self> {
        let (_, oid) = HASHES.iter().find(|(known, _)| *known == name).ok_or(Failure::InvalidDigest)?;
        Ok(Self::new(oid, construct_der(|writer| writer.write_null())))
    }

    pub fn hash_name(&self) -> Result<&'static str> {
        let found = HASHES.iter().find(|(_, oid)| oid == self.oid.components());
        found.map(|(name, _)| *name).ok_or_else(|| Failure::NotImplemented(format!("The hash {}", self.oid)))
    }

    fn of(key: &Key) -> Self {
        match key.kind {
            Kind::Rsa => Self::new(RSA, construct_der(|writer| writer.write_null())),
            Kind::RsaPss => Self::new(RSA_PSS, key.parameters.clone()),
            Kind::Dsa => Self::new(DSA, key.parameters.clone()),
            Kind::Ec(curve) => Self::new(EC, curve_parameters(curve)),
            Kind::Ed25519 => Self::new(ED25519, Vec::new()),
            Kind::X25519 => Self::new(X25519, Vec::new()),
        }
    }

    /// Those that the kind of key does not already tell.
    fn key_parameters(self) -> Vec<u8> {
        if matches!(self.oid.components().as_slice(), RSA_PSS | DSA) { self.parameters } else { Vec::new() }
    }

    fn kind(&self) -> Result<Kind> {
        match self.oid.components().as_slice() {
            RSA => Ok(Kind::Rsa),
            RSA_PSS => Ok(Kind::RsaPss),
            DSA => Ok(Kind::Dsa),
            EC => read_curve(&self.parameters).map(Kind::Ec),
            ED25519 => Ok(Kind::Ed25519),
            X25519 => Ok(Kind::X25519),
            _ => Err(Failure::NotImplemented(format!("The key type {}", self.oid))),
        }
    }
}

fn curve_parameters(curve: &Curve) -> Vec<u8> {
    construct_der(|writer| writer.write_oid(&ObjectIdentifier::from_slice(curve.oid)))
}

fn read_curve(parameters: &[u8]) -> Result<&'static Curve> {
    let Ok(oid) = yasna::parse_der(parameters, |reader| reader.read_oid()) else {
        return Err(Failure::NotImplemented("A curve without a name".into()));
    };
    let curve = CURVES.iter().find(|curve| curve.oid == oid.components());
    curve.ok_or_else(|| Failure::NotImplemented(format!("The curve {oid}")))
}

pub(super) fn split_spki(der: &[u8]) -> Result<(Algorithm, Vec<u8>)> {
    let (algorithm, (public, _bits)) =
        read_sequence(der, |fields| Ok((Algorithm::read(fields.next())?, fields.next().read_bitvec_bytes()?)))?;
    Ok((algorithm, public))
}

fn read_spki(der: &[u8]) -> Result<Key> {
    let (algorithm, public) = split_spki(der)?;
    Key::from_public(algorithm.kind()?, algorithm.key_parameters(), &public)
}

/// OpenSSL's own form of a private DSA key.
fn read_dsa(der: &[u8]) -> Result<Key> {
    let integers = read_integers(der)?;
    let [_version, group @ .., _public, private] = integers.as_slice() else { return Err(Failure::InvalidKey) };
    Key::from_private(
        Kind::Dsa,
        write_integers(group),
        &construct_der(|writer| writer.write_bigint_bytes(private, true)),
    )
}

pub(super) fn write_spki(key: &Key) -> Vec<u8> {
    construct_der(|writer| {
        writer.write_sequence(|fields| {
            Algorithm::of(key).write(fields.next());
            fields.next().write_bitvec_bytes(&key.public, 8 * key.public.len());
        });
    })
}

pub(super) fn read_pkcs8(der: &[u8]) -> Result<Key> {
    let (algorithm, private) = read_sequence(der, |fields| {
        let _version = fields.next().read_u8()?;
        Ok((Algorithm::read(fields.next())?, fields.next().read_bytes()?))
    })?;
    match algorithm.kind()? {
        kind @ (Kind::Rsa | Kind::RsaPss | Kind::Dsa) => Key::from_private(kind, algorithm.key_parameters(), &private),
        Kind::Ec(curve) => read_sec1(&private, Some(curve)),
        kind => Key::from_private(kind, Vec::new(), &yasna::parse_der(&private, |reader| reader.read_bytes())?),
    }
}

pub(super) fn write_pkcs8(key: &Key) -> Result<Vec<u8>> {
    let private = key.private()?;
    let inner = match key.kind {
        Kind::Rsa | Kind::RsaPss | Kind::Dsa => private.to_vec(),
        Kind::Ec(_) => write_sec1(private, None, Some(key.public.as_slice()).filter(|point| !point.is_empty())),
        Kind::Ed25519 | Kind::X25519 => construct_der(|writer| writer.write_bytes(private)),
    };
    Ok(construct_der(|writer| {
        writer.write_sequence(|fields| {
            fields.next().write_u8(0);
            Algorithm::of(key).write(fields.next());
            fields.next().write_bytes(&inner);
        });
    }))
}

/// `curve` is given when a PKCS #8 wrapper has named it.
fn read_sec1(der: &[u8], curve: Option<&'static Curve>) -> Result<Key> {
    let (scalar, parameters) = read_sequence(der, |fields| {
        let _version = fields.next().read_u8()?;
        let scalar = fields.next().read_bytes()?;
        Ok((scalar, fields.read_optional(|field| field.read_tagged(Tag::context(0), |inner| inner.read_der()))?))
    })?;
    let curve = curve.map_or_else(|| read_curve(&parameters.ok_or(Failure::InvalidKey)?), Ok)?;
    Key::from_private(Kind::Ec(curve), Vec::new(), &scalar)
}

fn write_sec1(scalar: &[u8], curve: Option<&Curve>, point: Option<&[u8]>) -> Vec<u8> {
    construct_der(|writer| {
        writer.write_sequence(|fields| {
            fields.next().write_u8(1);
            fields.next().write_bytes(scalar);
            if let Some(curve) = curve {
                fields.next().write_tagged(Tag::context(0), |inner| inner.write_der(&curve_parameters(curve)));
            }
            if let Some(point) = point {
                fields.next().write_tagged(Tag::context(1), |inner| inner.write_bitvec_bytes(point, 8 * point.len()));
            }
        });
    })
}
