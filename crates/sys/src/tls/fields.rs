//! A certificate's contents as text, for JS to shape into the object that Node shows.

use std::net::{Ipv4Addr, Ipv6Addr};

use aws_lc_rs::digest;
use x509_parser::asn1_rs::{BmpString, Oid};
use x509_parser::extensions::{GeneralName, ParsedExtension};
use x509_parser::prelude::{FromDer, SubjectPublicKeyInfo, X509Name};
use x509_parser::public_key::PublicKey;

use super::trust::parse;

/// A section, a key within it and a value. Bytes are in hexadecimal, and object identifiers are dotted.
type Field = [String; 3];

fn field(section: &str, key: impl ToString, value: impl ToString) -> Field {
    [section.to_owned(), key.to_string(), value.to_string()]
}

fn hex(bytes: &[u8]) -> String {
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect::<String>().to_ascii_uppercase()
}

/// `None` if `der` is not a certificate.
pub fn certificate_fields(der: &[u8]) -> Option<Vec<Field>> {
    let certificate = parse(der)?;
    let validity = certificate.validity();
    let mut fields = vec![
        field("plain", "ca", certificate.is_ca()),
        field("plain", "notBefore", validity.not_before.timestamp()),
        field("plain", "notAfter", validity.not_after.timestamp()),
        field("plain", "serial", hex(&certificate.serial.to_bytes_be())),
        field("plain", "sha1", hex(digest::digest(&digest::SHA1_FOR_LEGACY_USE_ONLY, der).as_ref())),
        field("plain", "sha256", hex(digest::digest(&digest::SHA256, der).as_ref())),
        field("plain", "sha512", hex(digest::digest(&digest::SHA512, der).as_ref())),
    ];
    fields.extend(name_fields("subject", certificate.subject()));
    fields.extend(name_fields("issuer", certificate.issuer()));
    fields.extend(key_fields(certificate.public_key()));
    for extension in certificate.iter_extensions() {
        match extension.parsed_extension() {
            ParsedExtension::SubjectAlternativeName(names) => {
                fields.extend(names.general_names.iter().map(|name| {
                    let (kind, value) = general_name(name);
                    field("altName", kind, value)
                }));
            }
            ParsedExtension::AuthorityInfoAccess(access) => fields.extend(access.accessdescs.iter().map(|entry| {
                let (kind, value) = general_name(&entry.access_location);
                field("access", format!("{} {kind}", entry.access_method), value)
            })),
            // The parsed form does not keep their order.
            ParsedExtension::ExtendedKeyUsage(_) => {
                let purposes = Vec::<Oid<'_>>::from_der(extension.value).into_iter().flat_map(|(_, list)| list);
                fields.extend(purposes.map(|purpose| field("purpose", "", purpose)));
            }
            _ => {}
        }
    }
    Some(fields)
}

fn name_fields(section: &str, name: &X509Name<'_>) -> Vec<Field> {
    let attributes = name.iter_attributes().map(|attribute| {
        let text = attribute.as_str().map(str::to_owned).ok();
        let text = text.or_else(|| BmpString::try_from(attribute.attr_value().clone()).ok().map(|text| text.string()));
        let text = text.unwrap_or_else(|| attribute.as_slice().iter().copied().map(char::from).collect());
        field(section, attribute.attr_type(), text)
    });
    attributes.collect()
}

fn key_fields(key: &SubjectPublicKeyInfo<'_>) -> Vec<Field> {
    match key.parsed() {
        Ok(PublicKey::RSA(rsa)) => vec![
            field("plain", "modulus", hex(rsa.modulus)),
            field("plain", "exponent", hex(rsa.exponent)),
            field("plain", "key", hex(key.raw)),
        ],
        Ok(PublicKey::EC(point)) => {
            let curve = key.algorithm.parameters.as_ref().and_then(|parameters| parameters.as_oid().ok());
            let curve = curve.map(|curve| field("plain", "curve", curve));
            curve.into_iter().chain([field("plain", "key", hex(point.data()))]).collect()
        }
        _ => Vec::new(),
    }
}

fn general_name(name: &GeneralName<'_>) -> (&'static str, String) {
    match name {
        GeneralName::DNSName(name) => ("DNS", (*name).to_owned()),
        GeneralName::RFC822Name(address) => ("email", (*address).to_owned()),
        GeneralName::URI(uri) => ("URI", (*uri).to_owned()),
        GeneralName::IPAddress(bytes) => ("IP Address", ip_address(bytes)),
        GeneralName::DirectoryName(name) => ("DirName", name.to_string()),
        GeneralName::RegisteredID(identifier) => ("Registered ID", identifier.to_string()),
        _ => ("othername", "<unsupported>".to_owned()),
    }
}

fn ip_address(bytes: &[u8]) -> String {
    match (<[u8; 4]>::try_from(bytes), <[u8; 16]>::try_from(bytes)) {
        (Ok(octets), _) => Ipv4Addr::from(octets).to_string(),
        (_, Ok(octets)) => Ipv6Addr::from(octets).segments().map(|segment| format!("{segment:X}")).join(":"),
        _ => format!("<invalid length={}>", bytes.len()),
    }
}
