//! What a client keeps in order to resume. As in Node, it resumes only from a session that the program names.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustls::NamedGroup;
use rustls::client::{ClientSessionStore, Tls12ClientSessionValue, Tls13ClientSessionValue};
use rustls::pki_types::ServerName;

/// A server may send tickets without end.
const MAX_TICKETS: usize = 8;

#[derive(Debug, Default)]
struct Kept {
    tls12: Option<Tls12ClientSessionValue>,
    /// Each can be used once.
    tls13: Vec<Tls13ClientSessionValue>,
    unannounced: usize,
}

/// Those of one connection. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct Tickets(Arc<Mutex<Kept>>);

impl Tickets {
    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The tickets with which a later connection starts.
    pub(super) fn hand_down(&self) -> Self {
        let mut kept = self.kept();
        let tls13 = kept.tls13.pop().into_iter().collect();
        Self(Arc::new(Mutex::new(Kept { tls12: kept.tls12.clone(), tls13, unannounced: 0 })))
    }

    /// True once for each ticket that has come.
    pub(super) fn take_announcement(&self) -> bool {
        let mut kept = self.kept();
        let has_news = kept.unannounced > 0;
        kept.unannounced -= usize::from(has_news);
        has_news
    }
}

impl ClientSessionStore for Tickets {
    fn set_kx_hint(&self, _: ServerName<'static>, _: NamedGroup) {}

    fn kx_hint(&self, _: &ServerName<'_>) -> Option<NamedGroup> {
        None
    }

    fn set_tls12_session(&self, _: ServerName<'static>, session: Tls12ClientSessionValue) {
        let mut kept = self.kept();
        (kept.tls12, kept.unannounced) = (Some(session), 1);
    }

    fn tls12_session(&self, _: &ServerName<'_>) -> Option<Tls12ClientSessionValue> {
        self.kept().tls12.clone()
    }

    fn remove_tls12_session(&self, _: &ServerName<'static>) {
        self.kept().tls12 = None;
    }

    fn insert_tls13_ticket(&self, _: ServerName<'static>, ticket: Tls13ClientSessionValue) {
        let mut kept = self.kept();
        if kept.tls13.len() < MAX_TICKETS {
            kept.tls13.push(ticket);
            kept.unannounced += 1;
        }
    }

    fn take_tls13_ticket(&self, _: &ServerName<'static>) -> Option<Tls13ClientSessionValue> {
        self.kept().tls13.pop()
    }
}
