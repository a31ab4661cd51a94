//! Decides whether a peer's certificate leads to a trusted root.
//!
//! webpki is the judge. It refuses on form alone two things that Node programs commonly use: version 1
//! certificates, and an authority's certificate as a peer's own. So a refused chain is walked again here, which
//! names its fault as OpenSSL would, and accepts it only if such a form is all that is wrong.

use rustls::pki_types::{CertificateDer, UnixTime};
use webpki::{EndEntityCert, KeyUsage};
use x509_parser::extensions::{GeneralName, ParsedExtension};
use x509_parser::prelude::{X509Certificate, X509Version};

use super::proof::{ALGORITHMS, is_signed_by};
use super::trust::{Trust, parse};

/// The most certificates in a path, and the most of a peer's that are looked at. It bounds the work for a peer.
const MAX_CERTIFICATES: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Server,
    Client,
}

/// Node's code for a fault, and OpenSSL's description of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChainFault {
    pub code: &'static str,
    pub message: &'static str,
}

pub(super) const fn fault(code: &'static str, message: &'static str) -> ChainFault {
    ChainFault { code, message }
}

const NO_ISSUER: ChainFault = fault("UNABLE_TO_GET_ISSUER_CERT", "unable to get issuer certificate");
const NO_LOCAL_ISSUER: ChainFault =
    fault("UNABLE_TO_GET_ISSUER_CERT_LOCALLY", "unable to get local issuer certificate");
const LONE_LEAF: ChainFault = fault("UNABLE_TO_VERIFY_LEAF_SIGNATURE", "unable to verify the first certificate");
const SELF_SIGNED_LEAF: ChainFault = fault("DEPTH_ZERO_SELF_SIGNED_CERT", "self-signed certificate");
const UNKNOWN_ROOT: ChainFault = fault("SELF_SIGNED_CERT_IN_CHAIN", "self-signed certificate in certificate chain");
const BAD_SIGNATURE: ChainFault = fault("CERT_SIGNATURE_FAILURE", "certificate signature failure");
const EXPIRED: ChainFault = fault("CERT_HAS_EXPIRED", "certificate has expired");
const NOT_YET_VALID: ChainFault = fault("CERT_NOT_YET_VALID", "certificate is not yet valid");
const WRONG_PURPOSE: ChainFault = fault("INVALID_PURPOSE", "unsuitable certificate purpose");
const PATH_TOO_LONG: ChainFault = fault("PATH_LENGTH_EXCEEDED", "path length constraint exceeded");
const NAME_CONSTRAINED: ChainFault = fault("UNSPECIFIED", "permitted subtree violation");
const UNKNOWN_EXTENSION: ChainFault = fault("UNSPECIFIED", "unhandled critical extension");
const REJECTED: ChainFault = fault("CERT_REJECTED", "certificate rejected");

struct Link<'a> {
    der: &'a CertificateDer<'static>,
    certificate: X509Certificate<'a>,
    is_trusted: bool,
}

impl<'a> Link<'a> {
    fn new(der: &'a CertificateDer<'static>, trust: &Trust) -> Option<Self> {
        let certificate = parse(der)?;
        let is_trusted = trust.named(certificate.subject().as_raw()).contains(&der);
        Some(Self { der, certificate, is_trusted })
    }

    fn extensions(&self) -> impl Iterator<Item = &ParsedExtension<'_>> {
        self.certificate.iter_extensions().map(|extension| extension.parsed_extension())
    }

    /// By names and key identifiers. The signature is another matter.
    fn claims_issuer(&self, issuer: &Link<'_>) -> bool {
        let wanted = self.extensions().find_map(|extension| match extension {
            ParsedExtension::AuthorityKeyIdentifier(authority) => authority.key_identifier.as_ref(),
            _ => None,
        });
        let offered = issuer.extensions().find_map(|extension| match extension {
            ParsedExtension::SubjectKeyIdentifier(key) => Some(key),
            _ => None,
        });
        self.certificate.issuer().as_raw() == issuer.certificate.subject().as_raw()
            && wanted.zip(offered).is_none_or(|(wanted, offered)| wanted.0 == offered.0)
    }

    fn is_signed_by(&self, issuer: &Link<'_>) -> bool {
        let (body, signature) = (self.certificate.tbs_certificate.as_ref(), &self.certificate.signature_value.data);
        is_signed_by(issuer.certificate.public_key().raw, ALGORITHMS.all, body, signature)
    }

    fn is_self_issued(&self) -> bool {
        self.claims_issuer(self)
    }

    fn is_anchor(&self, trust: &Trust) -> bool {
        self.is_trusted && (trust.allows_partial_chain || self.is_self_issued())
    }

    fn is_version_1(&self) -> bool {
        self.certificate.version() == X509Version::V1
    }

    fn has_dns_name(&self) -> bool {
        self.extensions().any(|extension| {
            matches!(extension, ParsedExtension::SubjectAlternativeName(names)
                if names.general_names.iter().any(|name| matches!(name, GeneralName::DNSName(_))))
        })
    }

    fn check_dates(&self, now: UnixTime) -> Result<(), ChainFault> {
        let (validity, now) = (self.certificate.validity(), now.as_secs() as i64);
        if now < validity.not_before.timestamp() {
            return Err(NOT_YET_VALID);
        }
        if now > validity.not_after.timestamp() { Err(EXPIRED) } else { Ok(()) }
    }

    /// `depth` is 0 for the peer's own certificate, 1 for its issuer, and so on.
    fn check_role(&self, depth: usize, purpose: Purpose) -> Result<(), ChainFault> {
        let is_old_root = self.is_version_1() && self.is_self_issued();
        if depth > 0 && !self.certificate.is_ca() && !is_old_root {
            return Err(WRONG_PURPOSE);
        }
        for extension in self.certificate.iter_extensions() {
            let (is_met, fault) = match extension.parsed_extension() {
                ParsedExtension::BasicConstraints(limits) => {
                    (limits.path_len_constraint.is_none_or(|limit| depth <= limit as usize + 1), PATH_TOO_LONG)
                }
                ParsedExtension::KeyUsage(usage) if depth > 0 => (usage.key_cert_sign(), WRONG_PURPOSE),
                ParsedExtension::KeyUsage(usage) => {
                    (usage.digital_signature() || usage.key_encipherment() || usage.key_agreement(), WRONG_PURPOSE)
                }
                ParsedExtension::ExtendedKeyUsage(usage) => {
                    (if purpose == Purpose::Server { usage.server_auth } else { usage.client_auth }, WRONG_PURPOSE)
                }
                // Only webpki can show that names keep to their constraints.
                ParsedExtension::NameConstraints(_) => (depth == 0, NAME_CONSTRAINED),
                ParsedExtension::SubjectAlternativeName(_) | ParsedExtension::CertificatePolicies(_) => continue,
                ParsedExtension::ParseError { .. } => (false, REJECTED),
                _ => (!extension.critical, UNKNOWN_EXTENSION),
            };
            if !is_met {
                return Err(fault);
            }
        }
        Ok(())
    }
}

/// From the first of `presented` towards a root, as far as issuers can be found. Trusted ones are preferred.
fn find_path<'a>(presented: &'a [CertificateDer<'static>], trust: &'a Trust, now: UnixTime) -> Vec<Link<'a>> {
    let mut path: Vec<_> = presented.first().and_then(|leaf| Link::new(leaf, trust)).into_iter().collect();
    while let Some(last) = path.last().filter(|last| !last.is_anchor(trust) && !last.is_self_issued()) {
        let mut candidates: Vec<_> = (trust.named(last.certificate.issuer().as_raw()).into_iter())
            .chain(presented.iter().take(MAX_CERTIFICATES))
            .filter(|der| path.iter().all(|link| link.der != *der))
            .filter_map(|der| Link::new(der, trust))
            .filter(|candidate| last.claims_issuer(candidate))
            .collect();
        if candidates.len() > 1 {
            candidates.sort_by_cached_key(|link| (!last.is_signed_by(link), link.check_dates(now).is_err()));
        }
        match candidates.into_iter().next() {
            Some(issuer) if path.len() < MAX_CERTIFICATES => path.push(issuer),
            _ => break,
        }
    }
    path
}

pub(super) fn issuer_path(presented: &[CertificateDer<'static>], trust: &Trust) -> Vec<CertificateDer<'static>> {
    find_path(presented, trust, UnixTime::now()).into_iter().map(|link| link.der.clone()).collect()
}

pub(super) fn verify(
    presented: &[CertificateDer<'static>],
    trust: &Trust,
    purpose: Purpose,
    now: UnixTime,
) -> Result<(), ChainFault> {
    verify_path(presented, trust, purpose, now)?;
    if trust.revocations.is_empty() {
        return Ok(());
    }
    // webpki may have found another path, and the lists must be held against one that is sound.
    walk(&find_path(presented, trust, now), trust, purpose, now)?;
    trust.revocations.check(&issuer_path(presented, trust), now)
}

fn verify_path(
    presented: &[CertificateDer<'static>],
    trust: &Trust,
    purpose: Purpose,
    now: UnixTime,
) -> Result<(), ChainFault> {
    let path = find_path(presented, trust, now);
    let Some(leaf) = path.first() else { return Err(if presented.is_empty() { NO_ISSUER } else { REJECTED }) };
    // Such a server is matched by its common name, to which webpki applies no name constraint.
    let goes_by_common_name = purpose == Purpose::Server
        && !leaf.has_dns_name()
        && leaf.certificate.subject().iter_common_name().next().is_some();
    if !goes_by_common_name && webpki_accepts(presented, &path, trust, purpose, now) {
        return Ok(());
    }
    walk(&path, trust, purpose, now)?;
    let has_old_form = leaf.certificate.is_ca() || path.iter().any(Link::is_version_1);
    if has_old_form || goes_by_common_name || leaf.is_trusted { Ok(()) } else { Err(REJECTED) }
}

fn webpki_accepts(
    presented: &[CertificateDer<'static>],
    path: &[Link<'_>],
    trust: &Trust,
    purpose: Purpose,
    now: UnixTime,
) -> bool {
    let Some(leaf) = presented.first().and_then(|leaf| EndEntityCert::try_from(leaf).ok()) else { return false };
    let known = presented.iter().take(MAX_CERTIFICATES).chain(path.iter().map(|link| link.der));
    let intermediates: Vec<_> = known.map(|der| CertificateDer::from(der.as_ref())).collect();
    let anchors: Vec<_> = (intermediates.iter().filter_map(|der| parse(der)))
        .flat_map(|certificate| trust.named(certificate.issuer().as_raw()))
        .filter_map(|der| Link::new(der, trust))
        .filter(|link| link.is_anchor(trust) && link.check_dates(now).is_ok())
        .filter(|link| link.certificate.is_ca() || link.is_version_1())
        .filter_map(|link| webpki::anchor_from_trusted_cert(link.der).ok())
        .collect();
    let usage = if purpose == Purpose::Server { KeyUsage::server_auth() } else { KeyUsage::client_auth() };
    leaf.verify_for_usage(ALGORITHMS.all, &anchors, &intermediates, now, usage, None, None).is_ok()
}

/// Where there are several faults Node reports the last that OpenSSL finds, so the checks run in reverse order.
fn walk(path: &[Link<'_>], trust: &Trust, purpose: Purpose, now: UnixTime) -> Result<(), ChainFault> {
    let [.., last] = path else { return Err(REJECTED) };
    if path.len() == 1 && !last.is_self_issued() && !last.is_anchor(trust) {
        return Err(LONE_LEAF);
    }
    for (depth, link) in path.iter().enumerate() {
        link.check_dates(now)?;
        if path.get(depth + 1).is_some_and(|issuer| !link.is_signed_by(issuer)) {
            return Err(BAD_SIGNATURE);
        }
    }
    path.iter().enumerate().try_for_each(|(depth, link)| link.check_role(depth, purpose))?;
    match (last.is_anchor(trust), last.is_self_issued()) {
        (true, _) => Ok(()),
        (false, true) => Err(if path.len() == 1 { SELF_SIGNED_LEAF } else { UNKNOWN_ROOT }),
        (false, false) => Err(if last.is_trusted { NO_ISSUER } else { NO_LOCAL_ISSUER }),
    }
}
