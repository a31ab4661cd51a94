//! Mail that waits for a steering host's word: the results of jobs, and what workers send.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use gyre_engine::Cx;
use gyre_loop::{Arrival, Ticket};

use crate::Remote;
use crate::io::Mail;

type Letters = Vec<(Arrival, Mail)>;

#[derive(Default)]
pub(super) struct Desk {
    letters: Mutex<Letters>,
    letter_came: Condvar,
}

impl Desk {
    fn letters(&self) -> MutexGuard<'_, Letters> {
        self.letters.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn arrivals(&self) -> Vec<Arrival> {
        self.letters().iter().map(|(arrival, _)| *arrival).collect()
    }

    pub(super) fn take(&self, ticket: Ticket) -> Option<Mail> {
        let mut letters = self.letters();
        let index = letters.iter().position(|(arrival, _)| arrival.ticket == ticket)?;
        Some(letters.remove(index).1)
    }

    pub(super) fn take_all(&self) -> Letters {
        std::mem::take(&mut *self.letters())
    }

    /// Whether there is a letter for `ticket` within `patience`.
    pub(super) fn await_letter(&self, ticket: Ticket, patience: Option<Duration>) -> bool {
        let is_missing =
            |letters: &mut Letters| letters.iter().rfind(|(arrival, _)| arrival.ticket == ticket).is_none();
        let waited = self.letter_came.wait_timeout_while(self.letters(), patience.unwrap_or(Duration::MAX), is_missing);
        waited.is_ok_and(|(_, wait)| !wait.timed_out())
    }
}

/// Like a [`Remote`], for mail whose moment a steering host may choose. In a plain run it is just that.
#[derive(Clone)]
pub struct Courier {
    pub(super) remote: Remote,
    pub(super) steered: Option<(Arc<Desk>, Arrival)>,
}

impl Courier {
    #[inline]
    pub fn post(self, mail: impl FnOnce(&mut Cx<'_>) + Send + 'static) {
        let Some((desk, arrival)) = self.steered else {
            self.remote.post(mail);
            return;
        };
        desk.letters().push((arrival, Box::new(mail)));
        desk.letter_came.notify_one();
        self.remote.ring();
    }
}
