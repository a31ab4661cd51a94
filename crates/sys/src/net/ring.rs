//! Makes several socket calls in one system call, through io_uring.
//!
//! None of them waits, so the kernel makes each in turn before it returns, just as separate calls would.

use std::io::ErrorKind;

use io_uring::IoUring;
use io_uring::squeue::Entry;
use rustix::io::Errno;

/// More would save little, and leave the peers idle for longer.
pub const RING_SIZE: usize = 16;

/// A count of bytes, or `None` for a call that was not made.
pub(super) type Outcome = Option<Result<usize, Errno>>;

/// Holds nothing once it has failed, and then makes no calls.
#[derive(Default)]
pub(super) struct Ring(Option<IoUring>);

impl Ring {
    /// `None` where io_uring is forbidden, as in many containers, or older than Linux 5.18.
    pub(super) fn new() -> Option<Self> {
        IoUring::builder().setup_submit_all().dontfork().build(RING_SIZE as u32).ok().map(|ring| Self(Some(ring)))
    }

    /// # Safety
    /// Each call must have `MSG_DONTWAIT`, and its buffer must be valid until this returns.
    pub(super) unsafe fn run(&mut self, calls: impl Iterator<Item = Entry>) -> [Outcome; RING_SIZE] {
        let mut outcomes = [None; RING_SIZE];
        let Some(ring) = &mut self.0 else { return outcomes };
        let mut queue = ring.submission();
        for (index, call) in calls.take(RING_SIZE).enumerate() {
            // SAFETY: the caller's promise. A call that is not made now never is, as the ring is dropped.
            let _ = unsafe { queue.push(&call.user_data(index as u64)) };
        }
        let count = queue.len();
        drop(queue);
        while ring.submit_and_wait(count).is_err_and(|error| error.kind() == ErrorKind::Interrupted) {}
        for done in ring.completion() {
            let outcome = usize::try_from(done.result()).map_err(|_| Errno::from_raw_os_error(-done.result()));
            outcomes[done.user_data() as usize] = Some(outcome);
        }
        if outcomes[..count].contains(&None) {
            self.0 = None;
        }
        outcomes
    }
}
