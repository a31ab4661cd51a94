//! What many sessions share: identities, authorities and the algorithms on offer.

use std::cell::OnceCell;
use std::sync::{Arc, LazyLock};

use rustls::client::{ResolvesClientCert, Resumption};
use rustls::crypto::{CryptoProvider, SupportedKxGroup, aws_lc_rs};
use rustls::server::{ClientHello, NoServerSessionStorage, ProducesTickets, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use rustls::{ClientConfig, ProtocolVersion, ServerConfig, SignatureScheme};

use super::identity::{Identities, can_sign, suits_client};
use super::proof::KeyHolder;
use super::secrets::SharedTicketer;
use super::{ClientAuth, Failure, Tickets, Trust};

// rustls resumes a session only under the very verifier and certificates that made it, so contexts share these.
static SERVER_CHECK: LazyLock<Arc<KeyHolder>> = LazyLock::new(Arc::default);
static NO_OFFER: LazyLock<Arc<Offer>> = LazyLock::new(Arc::default);

pub struct Settings {
    /// IANA numbers, best first. A version of TLS is on offer if any of its suites is.
    pub cipher_suites: Vec<u16>,
    /// In tiers. A server asks for a second hello rather than take a key share from a lower tier.
    pub groups: Vec<Vec<u16>>,
    pub prefers_own_order: bool,
    /// `None` stands for the default roots, which the caller supplies when a peer is to be verified.
    pub authorities: Option<Trust>,
    /// Without these, tickets are sealed with keys that are random and rotate.
    pub ticket_keys: Option<Vec<u8>>,
}

pub struct Context {
    provider: Arc<CryptoProvider>,
    identities: Arc<Offer>,
    settings: Settings,
    ticketer: OnceCell<Arc<dyn ProducesTickets>>,
}

/// The one identity that a server has chosen for a client, or all that a client has to choose from.
#[derive(Debug, Default)]
struct Offer(Vec<Arc<CertifiedKey>>);

impl ResolvesServerCert for Offer {
    fn resolve(&self, _: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        self.0.first().cloned()
    }
}

impl ResolvesClientCert for Offer {
    fn resolve(&self, _: &[&[u8]], schemes: &[SignatureScheme]) -> Option<Arc<CertifiedKey>> {
        self.0.iter().find(|identity| can_sign(identity, schemes)).cloned()
    }

    fn has_certs(&self) -> bool {
        !self.0.is_empty()
    }
}

/// Those of `available` that `wanted` numbers, in its order.
fn select<T: Copy>(wanted: &[u16], available: &[T], number_of: impl Fn(&T) -> u16) -> Vec<T> {
    wanted.iter().filter_map(|number| available.iter().find(|item| number_of(item) == *number).copied()).collect()
}

impl Context {
    pub fn new(identities: &Identities, settings: Settings) -> Self {
        let provider = CryptoProvider {
            cipher_suites: select(&settings.cipher_suites, aws_lc_rs::ALL_CIPHER_SUITES, |suite| suite.suite().into()),
            kx_groups: select(&settings.groups.concat(), aws_lc_rs::ALL_KX_GROUPS, |group| group.name().into()),
            ..aws_lc_rs::default_provider()
        };
        let identities = identities.pair_up(settings.authorities.as_ref());
        let identities = if identities.is_empty() { NO_OFFER.clone() } else { Arc::new(Offer(identities)) };
        let shared = settings.ticket_keys.as_deref().and_then(SharedTicketer::new);
        let ticketer =
            shared.map_or_else(OnceCell::new, |shared| OnceCell::from(Arc::new(shared) as Arc<dyn ProducesTickets>));
        Self { provider: Arc::new(provider), identities, settings, ticketer }
    }

    pub(super) fn identity_for(&self, hello: Option<&ClientHello<'_>>) -> Option<Arc<CertifiedKey>> {
        let suited = self.identities.0.iter().find(|identity| hello.is_some_and(|hello| suits_client(identity, hello)));
        suited.or(self.identities.0.first()).cloned()
    }

    /// The group that OpenSSL would agree on. rustls by itself takes the client's first, however slow that is.
    fn group_for(&self, hello: &ClientHello<'_>) -> Option<&'static dyn SupportedKxGroup> {
        let mut suites = self.provider.cipher_suites.iter();
        let is_tls13 = suites.any(|suite| suite.tls13().is_some() && hello.cipher_suites().contains(&suite.suite()));
        let version = if is_tls13 { ProtocolVersion::TLSv1_3 } else { ProtocolVersion::TLSv1_2 };
        let usable = |number: u16| {
            let mut groups = self.provider.kx_groups.iter().copied();
            groups.find(|group| u16::from(group.name()) == number && group.usable_for_version(version))
        };
        let offered = hello.named_groups()?.iter().map(|&group| u16::from(group));
        let offered: Vec<u16> = offered.filter(|&number| usable(number).is_some()).collect();
        let tiers = if is_tls13 { &self.settings.groups } else { &vec![self.settings.groups.concat()] };
        let tier = tiers.iter().find(|tier| tier.iter().any(|number| offered.contains(number)))?;
        // rustls does not show the key shares, but clients send one for their first group.
        let shared = offered.first().filter(|first| is_tls13 && tier.contains(first));
        let (order, others) = if self.settings.prefers_own_order { (tier, &offered) } else { (&offered, tier) };
        usable(*shared.or_else(|| order.iter().find(|number| others.contains(number)))?)
    }

    fn versions(&self) -> Result<Vec<&'static rustls::SupportedProtocolVersion>, Failure> {
        let is_offered = |version| self.provider.cipher_suites.iter().any(|suite| suite.version() == version);
        let versions: Vec<_> = rustls::ALL_VERSIONS.iter().copied().filter(|version| is_offered(*version)).collect();
        if versions.is_empty() { Err(Failure::new("no protocols available")) } else { Ok(versions) }
    }

    pub(super) fn client_config(&self, tickets: Tickets) -> Result<ClientConfig, Failure> {
        let mut config = ClientConfig::builder_with_provider(self.provider.clone())
            .with_protocol_versions(&self.versions()?)?
            .dangerous()
            .with_custom_certificate_verifier(SERVER_CHECK.clone())
            .with_client_cert_resolver(self.identities.clone());
        config.resumption = Resumption::store(Arc::new(tickets));
        Ok(config)
    }

    /// `origin` is the context that the server started with. It decides the algorithms even when the client's
    /// choice of name has brought in this one for its identities and authorities.
    pub(super) fn server_config(
        &self,
        origin: &Self,
        hello: &ClientHello<'_>,
        identity: Option<Arc<CertifiedKey>>,
        client_auth: ClientAuth,
    ) -> Result<ServerConfig, Failure> {
        let mut provider = CryptoProvider::clone(&origin.provider);
        if let Some(group) = origin.group_for(hello) {
            provider.kx_groups = vec![group];
        }
        let builder =
            ServerConfig::builder_with_provider(Arc::new(provider)).with_protocol_versions(&origin.versions()?)?;
        let builder = if client_auth == ClientAuth::None {
            builder.with_no_client_auth()
        } else {
            let subjects = self.settings.authorities.iter().flat_map(Trust::subjects);
            let authorities = subjects.map(|subject| subject.to_vec().into()).collect();
            let is_mandatory = client_auth == ClientAuth::Required;
            builder.with_client_cert_verifier(Arc::new(KeyHolder { authorities, is_mandatory }))
        };
        let mut config = builder.with_cert_resolver(Arc::new(Offer(identity.into_iter().collect())));
        config.ignore_client_order = origin.settings.prefers_own_order;
        config.session_storage = Arc::new(NoServerSessionStorage {});
        config.ticketer = self.ticketer()?;
        Ok(config)
    }

    fn ticketer(&self) -> Result<Arc<dyn ProducesTickets>, Failure> {
        let ticketer = self.ticketer.get().cloned().map_or_else(aws_lc_rs::Ticketer::new, Ok)?;
        Ok(self.ticketer.get_or_init(|| ticketer).clone())
    }
}
