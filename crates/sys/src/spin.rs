//! A short busy wait before a sleep. Waking a thread takes tens of microseconds, which is most of the cost of a quick
//! pool job or a message between workers (worker-pingpong). It is tried only while recent waits have been that short,
//! so an idle thread never spins.

use std::cell::Cell;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

const LONGEST_SPIN: Duration = Duration::from_micros(60);
/// A sleep this short, wake-up included, would probably have been a successful spin.
const SHORT_SLEEP: Duration = Duration::from_micros(200);

pub(crate) static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));

#[derive(Default)]
pub struct Spinner {
    is_worthwhile: Cell<bool>,
}

impl Spinner {
    pub fn is_worthwhile(&self) -> bool {
        self.is_worthwhile.get()
    }

    /// Whether `is_ready` came true in time.
    pub fn spin(&self, mut is_ready: impl FnMut() -> bool) -> bool {
        let start = self.is_worthwhile().then(Instant::now);
        while start.is_some_and(|start| start.elapsed() < LONGEST_SPIN) {
            if is_ready() {
                return true;
            }
            // The thread that we wait for may need this very core.
            std::thread::yield_now();
        }
        self.is_worthwhile.set(false);
        false
    }

    /// `sleep` returns whether another thread of ours ended it.
    pub fn sleep(&self, sleep: impl FnOnce() -> bool) {
        let start = Instant::now();
        self.is_worthwhile.set(sleep() && start.elapsed() < SHORT_SLEEP && *CORES > 1);
    }
}
