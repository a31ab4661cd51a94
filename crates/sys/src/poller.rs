//! Readiness of descriptors, level-triggered as in libuv: a reader that got less than it asked for
//! need not read again to learn that the socket is empty, and one that stops early is told again.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::time::Duration;

use rustix::buffer::spare_capacity;
use rustix::event::Timespec;
use rustix::event::epoll::{self, EventData, EventFlags};
use rustix::io::Errno;

/// libuv's batch size.
const BATCH: usize = 1024;
/// `epoll_wait` takes its milliseconds as an `int`.
const LONGEST_WAIT: Duration = Duration::from_millis(i32::MAX as u64);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Interest {
    pub readable: bool,
    pub writable: bool,
}

impl Interest {
    pub const NONE: Self = Self { readable: false, writable: false };
    pub const READABLE: Self = Self { readable: true, writable: false };

    fn flags(self) -> EventFlags {
        let mut flags = EventFlags::empty();
        flags.set(EventFlags::IN, self.readable);
        flags.set(EventFlags::OUT, self.writable);
        flags
    }
}

/// An error or a hang-up counts as both readable and writable: the next call reports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Readiness {
    pub readable: bool,
    pub writable: bool,
    pub hung_up: bool,
}

pub struct Poller {
    epoll: OwnedFd,
}

pub struct Events(Vec<epoll::Event>);

impl Default for Events {
    fn default() -> Self {
        Self(Vec::with_capacity(BATCH))
    }
}

impl Events {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each ready descriptor's token.
    pub fn iter(&self) -> impl Iterator<Item = (u64, Readiness)> {
        self.0.iter().map(|&epoll::Event { flags, data, .. }| {
            let hung_up = flags.intersects(EventFlags::HUP | EventFlags::ERR);
            let readable = hung_up || flags.contains(EventFlags::IN);
            let writable = hung_up || flags.contains(EventFlags::OUT);
            (data.u64(), Readiness { readable, writable, hung_up })
        })
    }
}

impl Poller {
    pub fn new() -> io::Result<Self> {
        Ok(Self { epoll: epoll::create(epoll::CreateFlags::CLOEXEC)? })
    }

    /// A descriptor with no interest is taken out, because epoll reports hang-ups whether asked or not.
    pub fn change(&self, fd: impl AsFd, token: u64, from: Interest, to: Interest) -> io::Result<()> {
        let data = EventData::new_u64(token);
        match (from, to) {
            _ if from == to => {}
            (Interest::NONE, _) => epoll::add(&self.epoll, fd, data, to.flags())?,
            (_, Interest::NONE) => epoll::delete(&self.epoll, fd)?,
            _ => epoll::modify(&self.epoll, fd, data, to.flags())?,
        }
        Ok(())
    }

    /// A signal may end the wait early with no event.
    pub fn wait(&self, events: &mut Events, timeout: Option<Duration>) -> io::Result<()> {
        let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout.min(LONGEST_WAIT)).ok());
        events.0.clear();
        match epoll::wait(&self.epoll, spare_capacity(&mut events.0), timeout.as_ref()) {
            Ok(_) | Err(Errno::INTR) => Ok(()),
            Err(errno) => Err(errno.into()),
        }
    }
}
