//! Paths that led to a regular file on a local file system a moment ago.
//!
//! Making sure of that is half the system calls of a small read and two thirds of a `stat`'s, and a busy server asks
//! about the same files over and over (http-json). A path can be replaced between any check and the `open` that follows
//! it, which [`super::cached`] survives; this only widens that window to [`TRUSTED_FOR`].

use std::cell::RefCell;
use std::ffi::CStr;
use std::hash::{DefaultHasher, Hasher};
use std::time::{Duration, Instant};

const TRUSTED_FOR: Duration = Duration::from_millis(5);
const SLOTS: usize = 1024;

thread_local! {
    static SEEN: RefCell<Vec<Option<Fingerprint>>> = RefCell::new(vec![None; SLOTS]);
}

/// A path, and when it was asked about.
#[derive(Clone, Copy)]
pub(super) struct Fingerprint(u64, Instant);

impl Fingerprint {
    pub(super) fn of(path: &CStr) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(path.to_bytes());
        Self(hasher.finish(), Instant::now())
    }

    pub(super) fn is_familiar(self) -> bool {
        let seen = SEEN.with_borrow(|seen| seen[self.0 as usize % SLOTS]);
        seen.is_some_and(|Self(hash, when)| hash == self.0 && self.1 - when < TRUSTED_FOR)
    }

    pub(super) fn note(self) {
        SEEN.with_borrow_mut(|seen| seen[self.0 as usize % SLOTS] = Some(self));
    }
}
