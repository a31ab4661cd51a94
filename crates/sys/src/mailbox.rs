//! Messages from other threads to a loop. A sender makes a system call only if the loop is asleep,
//! so a burst of pool results costs one wake-up.

use std::collections::VecDeque;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Mutex, PoisonError};

use rustix::event::{EventfdFlags, eventfd};

pub struct Mailbox<T> {
    /// `None` once closed.
    messages: Mutex<Option<VecDeque<T>>>,
    has_mail: AtomicBool,
    posted: AtomicU64,
    is_asleep: AtomicBool,
    bell: OwnedFd,
}

impl<T> Mailbox<T> {
    pub fn new() -> io::Result<Self> {
        Ok(Self {
            messages: Mutex::new(Some(VecDeque::new())),
            has_mail: AtomicBool::new(false),
            posted: AtomicU64::new(0),
            is_asleep: AtomicBool::new(false),
            bell: eventfd(0, EventfdFlags::CLOEXEC | EventfdFlags::NONBLOCK)?,
        })
    }

    /// Gives the message back if the loop has ended.
    pub fn post(&self, message: T) -> Result<(), T> {
        match &mut *self.messages.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(messages) => {
                messages.push_back(message);
                self.has_mail.store(true, SeqCst);
                self.posted.fetch_add(1, SeqCst);
            }
            None => return Err(message),
        }
        if self.is_asleep.swap(false, SeqCst) {
            self.ring();
        }
        Ok(())
    }

    /// How many messages it has ever been sent.
    pub fn posted(&self) -> u64 {
        self.posted.load(SeqCst)
    }

    /// Ends the loop's sleep, or its next one.
    pub fn ring(&self) {
        // This fails only on a full counter, and then the bell is ringing already.
        let _ = rustix::io::write(&self.bell, &1u64.to_ne_bytes());
    }

    #[inline]
    pub fn has_mail(&self) -> bool {
        self.has_mail.load(SeqCst)
    }

    /// Returns false if there is mail. Each side sets its flag before it reads the other's, so no message is missed.
    pub fn fall_asleep(&self) -> bool {
        self.is_asleep.store(true, SeqCst);
        !self.has_mail()
    }

    pub fn wake_up(&self) {
        self.is_asleep.store(false, SeqCst);
    }

    /// Call when the descriptor is readable.
    pub fn silence(&self) {
        let _ = rustix::io::read(&self.bell, &mut [0; 8]);
    }

    /// Empties it into `sink`, and keeps its capacity for the next burst.
    pub fn take_into(&self, sink: impl FnMut(T)) {
        self.has_mail.store(false, SeqCst);
        let mut messages = self.messages.lock().unwrap_or_else(PoisonError::into_inner);
        messages.iter_mut().flat_map(|messages| messages.drain(..)).for_each(sink);
    }

    /// Refuses further messages and returns the unread ones.
    pub fn close(&self) -> VecDeque<T> {
        self.messages.lock().unwrap_or_else(PoisonError::into_inner).take().unwrap_or_default()
    }
}

impl<T> AsFd for Mailbox<T> {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.bell.as_fd()
    }
}
