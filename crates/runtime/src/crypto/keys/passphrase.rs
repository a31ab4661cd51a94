//! PKCS #8 under a passphrase: PBES2 (RFC 8018) with PBKDF2 and AES-CBC. Triple DES is only read.

use std::num::NonZeroU32;

use crate::crypto::random;
use gyre_pbkdf2::{Cost, Hash, Level, Request};
use yasna::construct_der;

use super::der::{Algorithm, read_pkcs8, read_sequence, write_pkcs8};
use super::{Key, pkcs12};
use crate::crypto::cipher::{self, Direction};
use crate::crypto::failure::{Failure, Result};

const PBES2: &[u64] = &[1, 2, 840, 113549, 1, 5, 13];
const PBKDF2: &[u64] = &[1, 2, 840, 113549, 1, 5, 12];
const HMAC_SHA256: &[u64] = &[1, 2, 840, 113549, 2, 9];

/// Each with its key length in bytes.
const AES_CBC: [(&[u64], usize); 3] = [
    (&[2, 16, 840, 1, 101, 3, 4, 1, 2], 16),
    (&[2, 16, 840, 1, 101, 3, 4, 1, 22], 24),
    (&[2, 16, 840, 1, 101, 3, 4, 1, 42], 32),
];

/// What Node writes.
const COST: Cost = Cost { hash: Hash::Sha256, iterations: NonZeroU32::new(2048).unwrap() };

fn split(der: &[u8]) -> Result<(Algorithm, Vec<u8>)> {
    read_sequence(der, |fields| Ok((Algorithm::read(fields.next())?, fields.next().read_bytes()?)))
}

pub fn is_encrypted(der: &[u8]) -> bool {
    split(der).is_ok()
}

fn unknown(algorithm: &Algorithm) -> Failure {
    Failure::NotImplemented(format!("Key encryption with {}", algorithm.oid))
}

fn parameters_of<'a>(algorithm: &'a Algorithm, expected: &[u64]) -> Result<&'a [u8]> {
    if algorithm.oid.components() == expected { Ok(&algorithm.parameters) } else { Err(unknown(algorithm)) }
}

fn hash_of(mac: &Algorithm) -> Result<Hash> {
    match mac.oid.components().strip_prefix(&HMAC_SHA256[..5]) {
        Some([7]) => Ok(Hash::Sha1),
        Some([8]) => Ok(Hash::Sha224),
        Some([9]) => Ok(Hash::Sha256),
        Some([10]) => Ok(Hash::Sha384),
        Some([11]) => Ok(Hash::Sha512),
        _ => Err(unknown(mac)),
    }
}

fn stretch(passphrase: &[u8], salt: &[u8], cost: Cost, length: usize) -> Vec<u8> {
    let mut requests = [Request { password: passphrase.to_vec(), salt: salt.to_vec(), key: vec![0; length] }];
    gyre_pbkdf2::derive(Level::best(), cost, &mut requests);
    let [request] = requests;
    request.key
}

pub fn decrypt(der: &[u8], passphrase: &[u8]) -> Result<Key> {
    let (scheme, ciphertext) = split(der)?;
    read_pkcs8(&decrypt_with(&scheme, passphrase, &ciphertext)?)
}

pub(super) fn decrypt_with(scheme: &Algorithm, passphrase: &[u8], ciphertext: &[u8]) -> Result<Vec<u8>> {
    if scheme.oid.components() == pkcs12::TRIPLE_DES {
        return pkcs12::decrypt_triple_des(&scheme.parameters, passphrase, ciphertext);
    }
    let (derivation, encryption) = read_sequence(parameters_of(scheme, PBES2)?, |fields| {
        Ok((Algorithm::read(fields.next())?, Algorithm::read(fields.next())?))
    })?;
    let (salt, iterations, mac) = read_sequence(parameters_of(&derivation, PBKDF2)?, |fields| {
        let (salt, iterations) = (fields.next().read_bytes()?, fields.next().read_u32()?);
        let _key_length = fields.read_optional(|field| field.read_u32())?;
        Ok((salt, iterations, fields.read_optional(Algorithm::read)?))
    })?;
    let cost = Cost {
        hash: mac.as_ref().map_or(Ok(Hash::Sha1), hash_of)?,
        iterations: NonZeroU32::new(iterations).ok_or(Failure::InvalidKey)?,
    };
    let aes = AES_CBC.into_iter().find(|(oid, _)| oid == encryption.oid.components());
    let (_, key_length) = aes.ok_or_else(|| unknown(&encryption))?;
    let iv = yasna::parse_der(&encryption.parameters, |reader| reader.read_bytes())?;
    let key = stretch(passphrase, &salt, cost, key_length);
    cipher::run("cbc", Direction::Decrypt, &key, &iv, ciphertext)
}

/// `key_length`, in bytes, chooses the size of AES.
pub fn encrypt(key: &Key, passphrase: &[u8], key_length: usize) -> Result<Vec<u8>> {
    let (aes, _) = AES_CBC.into_iter().find(|&(_, length)| length == key_length).ok_or(Failure::Other)?;
    let (salt, iv) = (random::array::<16>()?, random::array::<16>()?);
    let stretched = stretch(passphrase, &salt, COST, key_length);
    let ciphertext = cipher::run("cbc", Direction::Encrypt, &stretched, &iv, &write_pkcs8(key)?)?;

    let derivation = construct_der(|writer| {
        writer.write_sequence(|fields| {
            fields.next().write_bytes(&salt);
            fields.next().write_u32(COST.iterations.get());
            Algorithm::new(HMAC_SHA256, construct_der(|writer| writer.write_null())).write(fields.next());
        });
    });
    let scheme = construct_der(|writer| {
        writer.write_sequence(|fields| {
            Algorithm::new(PBKDF2, derivation).write(fields.next());
            Algorithm::new(aes, construct_der(|writer| writer.write_bytes(&iv))).write(fields.next());
        });
    });
    Ok(construct_der(|writer| {
        writer.write_sequence(|fields| {
            Algorithm::new(PBES2, scheme).write(fields.next());
            fields.next().write_bytes(&ciphertext);
        });
    }))
}
