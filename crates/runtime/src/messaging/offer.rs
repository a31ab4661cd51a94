//! Puts a message from another thread before a steering host, in a run that must repeat.
//!
//! The sender's thread makes the offer. If the owner's loop had to turn for it, that turn would come at a moment that
//! differs from run to run, and a replay that waits for the message could not take it.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use gyre_engine::Cx;

use crate::Courier;

pub(super) struct Offer {
    courier: Courier,
    is_wanted: AtomicBool,
    is_standing: AtomicBool,
}

impl Offer {
    pub(super) fn new(courier: Courier) -> Self {
        Self { courier, is_wanted: AtomicBool::new(false), is_standing: AtomicBool::new(false) }
    }

    /// Whether the port has been started.
    pub(super) fn set_wanted(&self, is_wanted: bool) {
        self.is_wanted.store(is_wanted, SeqCst);
    }

    /// One offer stands at a time.
    pub(super) fn make(&self, deliver: impl FnOnce(&mut Cx<'_>) + Send + 'static) {
        if self.is_wanted.load(SeqCst) && !self.is_standing.swap(true, SeqCst) {
            self.courier.clone().post(deliver);
        }
    }

    pub(super) fn withdraw(&self) {
        self.is_standing.store(false, SeqCst);
    }
}
