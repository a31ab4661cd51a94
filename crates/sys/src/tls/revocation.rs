//! Certificate revocation lists. As in Node, once there is one, every certificate of a path needs its issuer's.

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, CertificateRevocationListDer, UnixTime};
use x509_parser::prelude::{CertificateRevocationList, FromDer, X509Certificate};

use super::chain::{ChainFault, fault};
use super::proof::{ALGORITHMS, is_signed_by};
use super::trust::{parse, without_bom};

const NO_LIST: ChainFault = fault("UNABLE_TO_GET_CRL", "unable to get certificate CRL");
const BAD_SIGNATURE: ChainFault = fault("CRL_SIGNATURE_FAILURE", "CRL signature failure");
const NOT_YET_VALID: ChainFault = fault("CRL_NOT_YET_VALID", "CRL is not yet valid");
const EXPIRED: ChainFault = fault("CRL_HAS_EXPIRED", "CRL has expired");
const REVOKED: ChainFault = fault("CERT_REVOKED", "certificate revoked");

#[derive(Clone, Default)]
pub struct Revocations(Vec<CertificateRevocationListDer<'static>>);

fn parse_list(der: &[u8]) -> Option<CertificateRevocationList<'_>> {
    CertificateRevocationList::from_der(der).ok().map(|(_, list)| list)
}

impl Revocations {
    /// Whether the PEM text held a list.
    pub fn add(&mut self, pem: &[u8]) -> bool {
        let before = self.0.len();
        let lists = CertificateRevocationListDer::pem_slice_iter(without_bom(pem)).flatten();
        self.0.extend(lists.filter(|der| parse_list(der).is_some()));
        self.0.len() > before
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `path` leads from the peer's certificate to the anchor, which answers to no list.
    pub(super) fn check(&self, path: &[CertificateDer<'_>], now: UnixTime) -> Result<(), ChainFault> {
        let path: Vec<_> = path.iter().filter_map(|der| parse(der)).collect();
        path.windows(2).try_for_each(|pair| self.check_one(&pair[0], &pair[1], now.as_secs() as i64))
    }

    fn check_one(&self, certificate: &X509Certificate, issuer: &X509Certificate, now: i64) -> Result<(), ChainFault> {
        let lists = self.0.iter().filter_map(|der| parse_list(der));
        let mut lists: Vec<_> = lists.filter(|list| list.issuer().as_raw() == issuer.subject().as_raw()).collect();
        lists.sort_by_key(|list| list.last_update().timestamp());
        let latest = lists.last().ok_or(NO_LIST)?;
        let (body, signature) = (latest.tbs_cert_list.as_ref(), &latest.signature_value.data);
        // Being listed needs no proof, since a false list that the program itself supplies can only refuse too much.
        if lists
            .iter()
            .flat_map(|list| list.iter_revoked_certificates())
            .any(|entry| *entry.serial() == certificate.serial)
        {
            Err(REVOKED)
        } else if !is_signed_by(issuer.public_key().raw, ALGORITHMS.all, body, signature) {
            Err(BAD_SIGNATURE)
        } else if now < latest.last_update().timestamp() {
            Err(NOT_YET_VALID)
        } else if latest.next_update().is_some_and(|next| now > next.timestamp()) {
            Err(EXPIRED)
        } else {
            Ok(())
        }
    }
}
