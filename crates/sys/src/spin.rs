//! A short busy wait before a sleep. Waking a thread takes tens of microseconds, which is most of the cost of a quick
//! pool job or a message between workers (worker-pingpong), and the waker pays a part (http-hello). It is tried only
//! while recent waits have been that short, so an idle thread never spins.

use std::cell::Cell;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

const LONGEST_SPIN: Duration = Duration::from_micros(60);
/// A sleep this short, wake-up included, would probably have been a successful spin.
const SHORT_SLEEP: Duration = Duration::from_micros(200);
/// Spinning for another process adds at most one part in this many to the time that a thread works.
const WORK_PER_SPIN: u32 = 4;

pub(crate) static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));

/// Who ended a sleep.
#[derive(Clone, Copy)]
pub enum Waker {
    OwnThread,
    Outsider,
}

#[derive(Default)]
pub struct Spinner {
    /// Who is expected soon, if anyone.
    awaited: Cell<Option<Waker>>,
    working_since: Cell<Option<Instant>>,
    /// How long it may spin for an outsider.
    earned: Cell<Duration>,
}

impl Spinner {
    pub fn is_worthwhile(&self) -> bool {
        self.awaited.get().is_some()
    }

    /// Whether `is_ready` came true in time.
    pub fn spin(&self, mut is_ready: impl FnMut() -> bool) -> bool {
        let Some(awaited) = self.awaited.get() else { return false };
        let start = Instant::now();
        let worked = self.working_since.get().map_or(Duration::ZERO, |since| start - since);
        let earned = LONGEST_SPIN.min(self.earned.get() + worked / WORK_PER_SPIN);
        let limit = if matches!(awaited, Waker::OwnThread) { LONGEST_SPIN } else { earned };
        let mut now = start;
        while now - start < limit && !is_ready() {
            // The thread that we wait for may need this very core.
            std::thread::yield_now();
            now = Instant::now();
        }
        self.earned.set(earned.saturating_sub(now - start));
        self.working_since.set(Some(now));
        self.awaited.set((now - start < limit).then_some(awaited));
        self.is_worthwhile()
    }

    /// `sleep` returns who ended it, unless it ran out.
    pub fn sleep(&self, sleep: impl FnOnce() -> Option<Waker>) {
        let (start, waker, end) = (Instant::now(), sleep(), Instant::now());
        let can_run_meanwhile = |waker: &Waker| matches!(waker, Waker::Outsider) || *CORES > 1;
        self.awaited.set(waker.filter(|waker| end - start < SHORT_SLEEP && can_run_meanwhile(waker)));
        self.working_since.set(Some(end));
    }
}
