//! Lets a burst of console lines, or of writes to a standard stream that is a file, share system calls (console-log).
//!
//! Lines are held only while the script does nothing but compute and print. They go out before any other native runs
//! and before the loop goes on, so nothing that the program does can overtake them, and a thread writes them within a
//! millisecond, so they appear even before an endless loop. Killing the process meanwhile is like killing it sooner.

use std::cell::{Cell, OnceCell};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;

use gyre_engine::Cx;
use gyre_runtime::Runtime;
use gyre_sys::errno;
use gyre_sys::net::write_all_waiting;

/// Fewer lines than this are not worth a thread.
const LINES_BEFORE_HOLDING: u32 = 100;
/// `PIPE_BUF`: a longer write could be torn by another process's.
const MOST_HELD: usize = 4096;
const LONGEST_HOLD: Duration = Duration::from_millis(1);

#[derive(Default)]
struct Held {
    fd: i32,
    bytes: Vec<u8>,
    is_courier_called: bool,
    /// By descriptor, the errno of a write that nobody has asked about. The console never does.
    failures: [i32; 3],
}

impl Held {
    fn release(&mut self) {
        let status = errno::status(write_all_waiting(self.fd, &self.bytes));
        if let Some(failure @ 0) = self.failures.get_mut(self.fd as usize) {
            *failure = status;
        }
        self.bytes.clear();
    }
}

fn lock(held: &Mutex<Held>) -> MutexGuard<'_, Held> {
    held.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
struct Burst {
    lines: Cell<u32>,
    held: Arc<Mutex<Held>>,
    /// Calls the thread, if one could be started.
    courier: OnceCell<Option<mpsc::Sender<()>>>,
}

impl Burst {
    fn start_courier(&self) -> Option<mpsc::Sender<()>> {
        let ((caller, calls), held) = (mpsc::channel(), self.held.clone());
        let serve = move || {
            for () in calls {
                std::thread::sleep(LONGEST_HOLD);
                let mut held = lock(&held);
                held.is_courier_called = false;
                held.release();
            }
        };
        std::thread::Builder::new().name("console".into()).spawn(serve).ok().map(|_| caller)
    }
}

/// False if the caller has to write the line itself, which it may do at once.
pub(super) fn hold(cx: &Cx<'_>, fd: i32, line: &[u8]) -> bool {
    if Runtime::of(cx).seam.is_watched() {
        return false;
    }
    let burst = cx.state::<Burst>();
    cx.before_next_effect(end);
    burst.lines.set(burst.lines.get().saturating_add(1));
    if burst.lines.get() < LINES_BEFORE_HOLDING {
        return false;
    }
    let Some(courier) = burst.courier.get_or_init(|| burst.start_courier()) else { return false };
    let mut held = lock(&burst.held);
    if held.fd != fd || held.bytes.len() + line.len() > MOST_HELD {
        held.release();
    }
    if line.len() > MOST_HELD {
        return false;
    }
    held.fd = fd;
    held.bytes.extend_from_slice(line);
    if !std::mem::replace(&mut held.is_courier_called, true) {
        let _ = courier.send(());
    }
    true
}

/// 0, or the negative errno with which some held bytes were refused.
pub(super) fn take_failure(cx: &Cx<'_>, fd: usize) -> i32 {
    lock(&cx.state::<Burst>().held).failures.get_mut(fd).map_or(0, std::mem::take)
}

fn end(cx: &Cx<'_>) {
    let burst = cx.state::<Burst>();
    if burst.lines.take() >= LINES_BEFORE_HOLDING {
        lock(&burst.held).release();
    }
}
