//! Our own certificates and keys.

use std::sync::Arc;

use rustls::SignatureScheme;
use rustls::crypto::aws_lc_rs::{ALL_CIPHER_SUITES, sign::any_supported_type};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::ClientHello;
use rustls::sign::{CertifiedKey, SigningKey};

use super::Failure;
use super::chain::issuer_path;
use super::trust::{Trust, certificates_in, parse, without_bom};

/// Chains and keys as they are given, in any order. A chain becomes usable when its key is here too.
#[derive(Default)]
pub struct Identities {
    chains: Vec<Vec<CertificateDer<'static>>>,
    keys: Vec<Arc<dyn SigningKey>>,
}

fn belong_together(chain: &[CertificateDer<'_>], key: &dyn SigningKey) -> bool {
    let leaf = chain.first().and_then(|leaf| parse(leaf));
    leaf.zip(key.public_key()).is_some_and(|(leaf, key)| leaf.public_key().raw == key.as_ref())
}

impl Identities {
    pub fn add_chain(&mut self, pem: &[u8]) -> Result<(), Failure> {
        let chain = certificates_in(pem);
        if chain.is_empty() {
            return Err(Failure::new("no start line"));
        }
        self.chains.push(chain);
        Ok(())
    }

    /// The key must not be encrypted, and must belong to one of the chains if there are any yet.
    pub fn add_key(&mut self, pem: &[u8]) -> Result<(), Failure> {
        let unsupported = |detail: String| Failure { reason: "unsupported", detail };
        let der = PrivateKeyDer::from_pem_slice(without_bom(pem)).map_err(|error| unsupported(error.to_string()))?;
        let key = any_supported_type(&der).map_err(|error| unsupported(error.to_string()))?;
        if !self.chains.is_empty() && !self.chains.iter().any(|chain| belong_together(chain, key.as_ref())) {
            return Err(Failure::new("key values mismatch"));
        }
        self.keys.push(key);
        Ok(())
    }

    /// A certificate given without its issuers gets those that `authorities` holds, as in OpenSSL.
    pub(super) fn pair_up(&self, authorities: Option<&Trust>) -> Vec<Arc<CertifiedKey>> {
        let pairs = self.chains.iter().filter_map(|chain| {
            let key = self.keys.iter().find(|key| belong_together(chain, key.as_ref()))?;
            let chain = match authorities {
                Some(trust) if chain.len() == 1 => issuer_path(chain, trust),
                _ => chain.clone(),
            };
            Some(Arc::new(CertifiedKey::new(chain, key.clone())))
        });
        pairs.collect()
    }
}

pub(super) fn can_sign(identity: &CertifiedKey, schemes: &[SignatureScheme]) -> bool {
    identity.key.choose_scheme(schemes).is_some()
}

/// A TLS 1.2 suite fixes the kind of key. A client that offers such suites is held to them.
pub(super) fn suits_client(identity: &CertifiedKey, hello: &ClientHello<'_>) -> bool {
    let mut bound_suites = (ALL_CIPHER_SUITES.iter())
        .filter(|suite| suite.tls13().is_none() && hello.cipher_suites().contains(&suite.suite()))
        .peekable();
    let algorithm = identity.key.algorithm();
    can_sign(identity, hello.signature_schemes())
        && (bound_suites.peek().is_none() || bound_suites.any(|suite| suite.usable_for_signature_algorithm(algorithm)))
}
