//! The handshake's part in authentication: the peer must hold the key of the certificate that it shows.

use std::sync::LazyLock;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{WebPkiSupportedAlgorithms, aws_lc_rs, verify_tls13_signature_with_raw_key};
use rustls::pki_types::{
    CertificateDer, ServerName, SignatureVerificationAlgorithm, SubjectPublicKeyInfoDer, UnixTime,
};
use rustls::server::danger::{ClientCertVerified, ClientCertVerifier};
use rustls::{CertificateError, DigitallySignedStruct, DistinguishedName, Error, SignatureScheme};

use super::trust::parse;

pub(super) static ALGORITHMS: LazyLock<WebPkiSupportedAlgorithms> =
    LazyLock::new(|| aws_lc_rs::default_provider().signature_verification_algorithms);

/// `key` is a DER SubjectPublicKeyInfo.
pub(super) fn is_signed_by(
    key: &[u8],
    algorithms: &[&dyn SignatureVerificationAlgorithm],
    message: &[u8],
    signature: &[u8],
) -> bool {
    webpki::RawPublicKeyEntity::try_from(&SubjectPublicKeyInfoDer::from(key)).is_ok_and(|key| {
        algorithms.iter().any(|algorithm| key.verify_signature(*algorithm, message, signature).is_ok())
    })
}

type Proof = Result<HandshakeSignatureValid, Error>;

/// rustls's own checks parse the whole certificate with webpki, which refuses version 1.
fn public_key(certificate: &[u8]) -> Result<&[u8], Error> {
    Ok(parse(certificate).ok_or(CertificateError::BadEncoding)?.tbs_certificate.subject_pki.raw)
}

fn check_tls12(message: &[u8], certificate: &[u8], signed: &DigitallySignedStruct) -> Proof {
    let key = public_key(certificate)?;
    let is_valid = (ALGORITHMS.mapping.iter().filter(|(scheme, _)| *scheme == signed.scheme))
        .any(|(_, algorithms)| is_signed_by(key, algorithms, message, signed.signature()));
    if is_valid { Ok(HandshakeSignatureValid::assertion()) } else { Err(CertificateError::BadSignature.into()) }
}

fn check_tls13(message: &[u8], certificate: &[u8], signed: &DigitallySignedStruct) -> Proof {
    verify_tls13_signature_with_raw_key(message, &public_key(certificate)?.into(), signed, &ALGORITHMS)
}

/// Lets any chain through, for `chain` to judge before the session carries data.
#[derive(Debug, Default)]
pub(super) struct KeyHolder {
    /// For a server: the authorities to name to clients, and whether a client must show a certificate.
    pub authorities: Vec<DistinguishedName>,
    pub is_mandatory: bool,
}

impl ServerCertVerifier for KeyHolder {
    fn verify_server_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(&self, message: &[u8], der: &CertificateDer<'_>, by: &DigitallySignedStruct) -> Proof {
        check_tls12(message, der, by)
    }

    fn verify_tls13_signature(&self, message: &[u8], der: &CertificateDer<'_>, by: &DigitallySignedStruct) -> Proof {
        check_tls13(message, der, by)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        ALGORITHMS.supported_schemes()
    }
}

impl ClientCertVerifier for KeyHolder {
    fn client_auth_mandatory(&self) -> bool {
        self.is_mandatory
    }

    fn root_hint_subjects(&self) -> &[DistinguishedName] {
        &self.authorities
    }

    fn verify_client_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: UnixTime,
    ) -> Result<ClientCertVerified, Error> {
        Ok(ClientCertVerified::assertion())
    }

    fn verify_tls12_signature(&self, message: &[u8], der: &CertificateDer<'_>, by: &DigitallySignedStruct) -> Proof {
        check_tls12(message, der, by)
    }

    fn verify_tls13_signature(&self, message: &[u8], der: &CertificateDer<'_>, by: &DigitallySignedStruct) -> Proof {
        check_tls13(message, der, by)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        ALGORITHMS.supported_schemes()
    }
}
