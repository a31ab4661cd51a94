//! Lets a burst of console lines, or of writes to a standard stream that is a file, share system calls (console-log).
//!
//! Lines are held only while the script does nothing but compute and print. They go out before any other native runs
//! and before the loop goes on, so nothing that the program does can overtake them, and a thread writes them within a
//! millisecond, so they appear even before an endless loop. Killing the process meanwhile is like killing it sooner.

use std::cell::{Cell, OnceCell};
use std::time::Duration;

use gyre_engine::{Cx, Holder};
use gyre_runtime::Runtime;
use gyre_sys::courier::{Courier, Held};
use gyre_sys::errno;
use gyre_sys::net::write_all_waiting;

/// Fewer lines than this are not worth a thread.
const LINES_BEFORE_HOLDING: u32 = 100;
/// `PIPE_BUF`: a longer write could be torn by another process's.
const MOST_HELD: usize = 4096;

static HOLDER: Holder = Holder { catch_up: end, outlasts_task: false };

#[derive(Default)]
struct Lines {
    fd: i32,
    bytes: Vec<u8>,
    /// By descriptor, the errno of a write that nobody has asked about. The console never does.
    failures: [i32; 3],
}

impl Held for Lines {
    const LONGEST_HOLD: Duration = Duration::from_millis(1);

    fn release(&mut self) {
        let status = errno::status(write_all_waiting(self.fd, &self.bytes));
        if let Some(failure @ 0) = self.failures.get_mut(self.fd as usize) {
            *failure = status;
        }
        self.bytes.clear();
    }
}

#[derive(Default)]
struct Burst {
    lines: Cell<u32>,
    courier: OnceCell<Option<Courier<Lines>>>,
}

impl Burst {
    fn courier(&self) -> Option<&Courier<Lines>> {
        self.courier.get()?.as_ref()
    }
}

/// False if the caller has to write the line itself, which it may do at once.
pub(super) fn hold(cx: &Cx<'_>, fd: i32, line: &[u8]) -> bool {
    cx.hold_until_effect(&HOLDER);
    if Runtime::of(cx).seam.is_watched() {
        return false;
    }
    let burst = cx.state::<Burst>();
    burst.lines.set(burst.lines.get().saturating_add(1));
    if burst.lines.get() < LINES_BEFORE_HOLDING {
        return false;
    }
    let Some(courier) = burst.courier.get_or_init(|| Courier::start("console", Lines::default())) else { return false };
    let mut held = courier.lock();
    if held.fd != fd || held.bytes.len() + line.len() > MOST_HELD {
        held.release();
    }
    if line.len() > MOST_HELD {
        return false;
    }
    held.fd = fd;
    held.bytes.extend_from_slice(line);
    courier.call();
    true
}

/// 0, or the negative errno with which some held bytes were refused.
pub(super) fn take_failure(cx: &Cx<'_>, fd: usize) -> i32 {
    let courier = cx.state::<Burst>().courier();
    courier.and_then(|courier| courier.lock().failures.get_mut(fd).map(std::mem::take)).unwrap_or(0)
}

fn end(cx: &Cx<'_>) {
    let burst = cx.state::<Burst>();
    if burst.lines.take() >= LINES_BEFORE_HOLDING
        && let Some(courier) = burst.courier()
    {
        courier.lock().release();
    }
}
