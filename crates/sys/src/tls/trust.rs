//! The certificates that are believed without proof.

use std::sync::Arc;

use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use x509_parser::prelude::{FromDer, X509Certificate};

use super::revocation::Revocations;

pub(super) fn parse(der: &[u8]) -> Option<X509Certificate<'_>> {
    X509Certificate::from_der(der).ok().map(|(_, certificate)| certificate)
}

pub(super) fn without_bom(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

/// The well-formed certificates in PEM text.
pub fn certificates_in(pem: &[u8]) -> Vec<CertificateDer<'static>> {
    CertificateDer::pem_slice_iter(without_bom(pem)).flatten().filter(|der| parse(der).is_some()).collect()
}

/// The system's roots, or those that `SSL_CERT_FILE` and `SSL_CERT_DIR` name.
pub fn system_certificates() -> Vec<CertificateDer<'static>> {
    // Where there is a bundle, the usual directory holds the same roots again in hundreds of files.
    let bundle = openssl_probe::probe().cert_file.filter(|_| std::env::var_os("SSL_CERT_DIR").is_none());
    match bundle {
        Some(bundle) => rustls_native_certs::load_certs_from_paths(Some(&bundle), None).certs,
        None => rustls_native_certs::load_native_certs().certs,
    }
}

#[derive(Clone)]
struct Entry {
    subject: Vec<u8>,
    der: CertificateDer<'static>,
}

#[derive(Clone, Default)]
pub struct Trust {
    entries: Arc<[Entry]>,
    /// Whether a chain may end at any of the certificates, and not only at a self-signed one.
    pub allows_partial_chain: bool,
    pub revocations: Revocations,
}

impl Trust {
    pub fn with(self, certificates: Vec<CertificateDer<'static>>) -> Self {
        let added = certificates.into_iter().filter_map(|der| {
            let subject = parse(&der)?.subject().as_raw().to_vec();
            Some(Entry { subject, der })
        });
        Self { entries: self.entries.iter().cloned().chain(added).collect(), ..self }
    }

    pub fn certificates(&self) -> impl Iterator<Item = &CertificateDer<'static>> {
        self.entries.iter().map(|entry| &entry.der)
    }

    pub(super) fn subjects(&self) -> impl Iterator<Item = &[u8]> {
        self.entries.iter().map(|entry| entry.subject.as_slice())
    }

    pub(super) fn named(&self, subject: &[u8]) -> Vec<&CertificateDer<'static>> {
        self.entries.iter().filter(|entry| entry.subject == subject).map(|entry| &entry.der).collect()
    }
}
