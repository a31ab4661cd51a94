//! Secrets that a program handles itself: the keys of a server's tickets, and the log of a connection's keys.

use std::sync::{Mutex, PoisonError};

use aws_lc_rs::aead::{AES_256_GCM, Aad, NONCE_LEN, Nonce, RandomizedNonceKey};
use rustls::KeyLog;
use rustls::server::ProducesTickets;

const NAME_SIZE: usize = 16;
const TICKET_LIFETIME_SECONDS: u32 = 2 * 60 * 60;

/// Seals tickets so that every server with the same 48 bytes can open them. The first 16 only name the key.
#[derive(Debug)]
pub(super) struct SharedTicketer {
    name: Vec<u8>,
    key: RandomizedNonceKey,
}

impl SharedTicketer {
    pub(super) fn new(keys: &[u8]) -> Option<Self> {
        let (name, key) = keys.split_at_checked(NAME_SIZE)?;
        Some(Self { name: name.to_vec(), key: RandomizedNonceKey::new(&AES_256_GCM, key).ok()? })
    }
}

impl ProducesTickets for SharedTicketer {
    fn enabled(&self) -> bool {
        true
    }

    fn lifetime(&self) -> u32 {
        TICKET_LIFETIME_SECONDS
    }

    fn encrypt(&self, plain: &[u8]) -> Option<Vec<u8>> {
        let mut sealed = plain.to_vec();
        let nonce = self.key.seal_in_place_append_tag(Aad::from(&self.name), &mut sealed).ok()?;
        Some([self.name.as_slice(), nonce.as_ref(), &sealed].concat())
    }

    fn decrypt(&self, ticket: &[u8]) -> Option<Vec<u8>> {
        let (nonce, sealed) = ticket.strip_prefix(self.name.as_slice())?.split_first_chunk::<NONCE_LEN>()?;
        let mut sealed = sealed.to_vec();
        Some(self.key.open_in_place(Nonce::from(nonce), Aad::from(&self.name), &mut sealed).ok()?.to_vec())
    }
}

/// A label, the client's random bytes, and a secret: the three fields of a line of `SSLKEYLOGFILE`.
pub type LoggedSecret = (String, Vec<u8>, Vec<u8>);

#[derive(Debug, Default)]
pub(super) struct SecretLog(Mutex<Vec<LoggedSecret>>);

impl SecretLog {
    pub(super) fn take(&self) -> Vec<LoggedSecret> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl KeyLog for SecretLog {
    fn log(&self, label: &str, client_random: &[u8], secret: &[u8]) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push((label.into(), client_random.into(), secret.into()));
    }
}
