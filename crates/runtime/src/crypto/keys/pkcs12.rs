//! Reads a PFX file (RFC 7292) that is protected by a passphrase.

use aws_lc_rs::constant_time::verify_slices_are_equal;
use yasna::models::ObjectIdentifier;
use yasna::{ASN1Result, BERReader, Tag, parse_ber};

use super::der::{Algorithm, read_pkcs8, read_sequence};
use super::{Key, passphrase};
use crate::crypto::failure::{Failure, Result};
use crate::crypto::hash;

const DATA: &[u64] = &[1, 2, 840, 113549, 1, 7, 1];
const ENCRYPTED_DATA: &[u64] = &[1, 2, 840, 113549, 1, 7, 6];
const KEY_BAG: &[u64] = &[1, 2, 840, 113549, 1, 12, 10, 1, 1];
const SHROUDED_KEY_BAG: &[u64] = &[1, 2, 840, 113549, 1, 12, 10, 1, 2];
const CERTIFICATE_BAG: &[u64] = &[1, 2, 840, 113549, 1, 12, 10, 1, 3];
pub(super) const TRIPLE_DES: &[u64] = &[1, 2, 840, 113549, 1, 12, 1, 3];

#[derive(Clone, Copy)]
enum Purpose {
    Key = 1,
    Iv,
    Mac,
}

/// The derivation of appendix B.2.
struct Stretch {
    hash: &'static hash::Algorithm,
    /// In UTF-16, with a terminator.
    password: Vec<u8>,
    salt: Vec<u8>,
    iterations: u32,
}

impl Stretch {
    fn new(hash_name: &str, passphrase: &[u8], salt: Vec<u8>, iterations: u32) -> Result<Self> {
        let password =
            String::from_utf8_lossy(passphrase).encode_utf16().chain([0]).flat_map(u16::to_be_bytes).collect();
        Ok(Self { hash: hash::Algorithm::named(hash_name).ok_or(Failure::Other)?, password, salt, iterations })
    }

    fn derive(&self, purpose: Purpose, length: usize) -> Vec<u8> {
        let block = if matches!(self.hash.name(), "sha1" | "sha224" | "sha256") { 64 } else { 128 };
        let whole_blocks = |bytes: &[u8]| -> Vec<u8> {
            bytes.iter().copied().cycle().take(bytes.len().next_multiple_of(block)).collect()
        };
        let mut input = [whole_blocks(&self.salt), whole_blocks(&self.password)].concat();
        let mut output = Vec::new();
        while output.len() < length {
            let first = self.hash.digest(&[&vec![purpose as u8; block], input.as_slice()].concat());
            let digest = (1..self.iterations).fold(first, |digest, _| self.hash.digest(&digest));
            // Each block of the input, as a number, grows by one more than the repeated digest.
            for chunk in input.chunks_mut(block) {
                let mut carry = 1;
                for (at, byte) in chunk.iter_mut().enumerate().rev() {
                    let sum = u16::from(*byte) + u16::from(digest[at % digest.len()]) + carry;
                    (*byte, carry) = (sum as u8, sum >> 8);
                }
            }
            output.extend(digest);
        }
        output.truncate(length);
        output
    }
}

pub(super) fn decrypt_triple_des(parameters: &[u8], passphrase: &[u8], ciphertext: &[u8]) -> Result<Vec<u8>> {
    let (salt, iterations) =
        read_sequence(parameters, |fields| Ok((fields.next().read_bytes()?, fields.next().read_u32()?)))?;
    let stretch = Stretch::new("sha1", passphrase, salt, iterations)?;
    let key = stretch.derive(Purpose::Key, 24).try_into().map_err(|_| Failure::Other)?;
    let iv = stretch.derive(Purpose::Iv, 8).try_into().map_err(|_| Failure::Other)?;
    gyre_sys::crypto::decrypt_triple_des(&key, &iv, ciphertext).map_err(|_| Failure::BadDecrypt)
}

/// A `ContentInfo` or a `SafeBag`: the type, and the encoded value. A bag's attributes are dropped.
fn read_typed(reader: BERReader) -> ASN1Result<(ObjectIdentifier, Vec<u8>)> {
    reader.read_sequence(|fields| {
        let typed = (fields.next().read_oid()?, fields.next().read_tagged(Tag::context(0), |value| value.read_der())?);
        fields.read_optional(|attributes| attributes.read_der())?;
        Ok(typed)
    })
}

fn read_typed_list(bytes: &[u8]) -> Result<Vec<(ObjectIdentifier, Vec<u8>)>> {
    Ok(parse_ber(bytes, |reader| reader.collect_sequence_of(read_typed))?)
}

fn read_octets(encoded: &[u8]) -> Result<Vec<u8>> {
    Ok(parse_ber(encoded, |reader| reader.read_bytes())?)
}

fn check_mac(mac_data: &[u8], passphrase: &[u8], content: &[u8]) -> Result<()> {
    let ((hash, expected), salt, iterations) = read_sequence(mac_data, |fields| {
        let digest =
            fields.next().read_sequence(|info| Ok((Algorithm::read(info.next())?, info.next().read_bytes()?)))?;
        Ok((digest, fields.next().read_bytes()?, fields.read_optional(|field| field.read_u32())?))
    })?;
    let stretch = Stretch::new(hash.hash_name()?, passphrase, salt, iterations.unwrap_or(1))?;
    let actual = stretch.hash.mac(&stretch.derive(Purpose::Mac, stretch.hash.size), content).ok_or(Failure::Other)?;
    verify_slices_are_equal(&actual, &expected).map_err(|_| Failure::MacMismatch)
}

fn decrypt_section(encoded: &[u8], passphrase: &[u8]) -> Result<Vec<u8>> {
    let (scheme, ciphertext) = parse_ber(encoded, |reader| {
        reader.read_sequence(|fields| {
            let _version = fields.next().read_u8()?;
            fields.next().read_sequence(|info| {
                let (_type, scheme) = (info.next().read_oid()?, Algorithm::read(info.next())?);
                Ok((scheme, info.next().read_tagged_implicit(Tag::context(0), |bytes| bytes.read_bytes())?))
            })
        })
    })?;
    passphrase::decrypt_with(&scheme, passphrase, &ciphertext)
}

/// The first private key, and every certificate in DER.
pub fn read(file: &[u8], passphrase: &[u8]) -> Result<(Option<Key>, Vec<Vec<u8>>)> {
    let ((_, content), mac_data) = parse_ber(file, |reader| {
        reader.read_sequence(|fields| {
            let _version = fields.next().read_u8()?;
            Ok((read_typed(fields.next())?, fields.read_optional(|field| field.read_der())?))
        })
    })?;
    let content = read_octets(&content)?;
    if let Some(mac_data) = mac_data {
        check_mac(&mac_data, passphrase, &content)?;
    }
    let (mut key, mut certificates) = (None, Vec::new());
    for (section_type, section) in read_typed_list(&content)? {
        let bags = match section_type.components().as_slice() {
            DATA => read_octets(&section)?,
            ENCRYPTED_DATA => decrypt_section(&section, passphrase)?,
            _ => continue,
        };
        for (bag_type, bag) in read_typed_list(&bags)? {
            match bag_type.components().as_slice() {
                KEY_BAG if key.is_none() => key = Some(read_pkcs8(&bag)?),
                SHROUDED_KEY_BAG if key.is_none() => key = Some(passphrase::decrypt(&bag, passphrase)?),
                CERTIFICATE_BAG => certificates.push(read_octets(&parse_ber(&bag, read_typed)?.1)?),
                _ => {}
            }
        }
    }
    Ok((key, certificates))
}
