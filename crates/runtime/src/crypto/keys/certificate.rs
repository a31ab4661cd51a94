//! What ties an X.509 certificate to its issuer.

use x509_parser::extensions::ParsedExtension;
use x509_parser::prelude::{FromDer, X509Certificate};

use super::signature::{self, Scheme, Signed};
use super::{Key, Kind};
use crate::crypto::failure::{Failure, Result};

/// The identifier, OpenSSL's name, the kind of key as [`family`] gives it, and the hash.
const SIGNATURE_ALGORITHMS: [(&str, &str, &str, Option<&str>); 11] = [
    ("1.2.840.113549.1.1.5", "sha1WithRSAEncryption", "rsa", Some("sha1")),
    ("1.2.840.113549.1.1.14", "sha224WithRSAEncryption", "rsa", Some("sha224")),
    ("1.2.840.113549.1.1.11", "sha256WithRSAEncryption", "rsa", Some("sha256")),
    ("1.2.840.113549.1.1.12", "sha384WithRSAEncryption", "rsa", Some("sha384")),
    ("1.2.840.113549.1.1.13", "sha512WithRSAEncryption", "rsa", Some("sha512")),
    ("1.2.840.10045.4.1", "ecdsa-with-SHA1", "ec", Some("sha1")),
    ("1.2.840.10045.4.3.1", "ecdsa-with-SHA224", "ec", Some("sha224")),
    ("1.2.840.10045.4.3.2", "ecdsa-with-SHA256", "ec", Some("sha256")),
    ("1.2.840.10045.4.3.3", "ecdsa-with-SHA384", "ec", Some("sha384")),
    ("1.2.840.10045.4.3.4", "ecdsa-with-SHA512", "ec", Some("sha512")),
    ("1.3.101.112", "ED25519", "ed25519", None),
];

fn family(kind: Kind) -> &'static str {
    if matches!(kind, Kind::Ec(_)) { "ec" } else { kind.name() }
}

fn parse(der: &[u8]) -> Result<X509Certificate<'_>> {
    X509Certificate::from_der(der).map(|(_, certificate)| certificate).map_err(|_| Failure::InvalidKey)
}

pub fn public_key(der: &[u8]) -> Result<Key> {
    super::der::read("spki", parse(der)?.public_key().raw, None)
}

/// Its identifier, and its name if known.
pub fn signature_algorithm(der: &[u8]) -> Result<(String, Option<&'static str>)> {
    let oid = parse(der)?.signature_algorithm.algorithm.to_id_string();
    let name = SIGNATURE_ALGORITHMS.into_iter().find(|row| row.0 == oid).map(|row| row.1);
    Ok((oid, name))
}

pub fn is_signed_by(der: &[u8], key: &Key) -> Result<bool> {
    let certificate = parse(der)?;
    let oid = certificate.signature_algorithm.algorithm.to_id_string();
    let Some((_, _, signer, hash)) = SIGNATURE_ALGORITHMS.into_iter().find(|row| row.0 == oid) else {
        return Err(Failure::NotImplemented(format!("The signature algorithm {oid}")));
    };
    if signer != family(key.kind) || certificate.signature_algorithm != certificate.tbs_certificate.signature {
        return Ok(false);
    }
    let scheme = Scheme { hash, rsa_padding: None, salt_length: None, is_fixed_length: false };
    let signed = Signed::Message(certificate.tbs_certificate.as_ref());
    signature::verify(key, scheme, signed, &certificate.signature_value.data)
}

/// Whether the names, the key identifiers and the issuer's key usage agree. The signature is not checked.
pub fn may_be_issued_by(der: &[u8], issuer_der: &[u8]) -> Result<bool> {
    let (certificate, issuer) = (parse(der)?, parse(issuer_der)?);
    let wanted_key = certificate.iter_extensions().find_map(|extension| match extension.parsed_extension() {
        ParsedExtension::AuthorityKeyIdentifier(authority) => authority.key_identifier.as_ref(),
        _ => None,
    });
    let is_fit = issuer.iter_extensions().all(|extension| match extension.parsed_extension() {
        ParsedExtension::SubjectKeyIdentifier(key) => wanted_key.is_none_or(|wanted| wanted == key),
        ParsedExtension::KeyUsage(usage) => usage.key_cert_sign(),
        _ => true,
    });
    Ok(is_fit && certificate.issuer().as_raw() == issuer.subject().as_raw())
}
