//! Lets a long run of small writes to TCP sockets share system calls (http-hello).
//!
//! A write is held only if the kernel has room for it, so it counts as done, as it would have. Writes go out in their
//! order, before any other effect of the program, before and after each poll, and within two milliseconds whatever the
//! script does. To the program and its peers that is a network which is a little slower now and then.

use std::cell::{Cell, OnceCell, RefCell};
use std::os::fd::AsRawFd;
use std::rc::Rc;

use gyre_engine::{Cx, Holder};
use gyre_sys::courier::{Courier, Held};
use gyre_sys::net::{SendBatch, Shortfall};

use super::stream::{Event, Port, Role, State, Stream};
use crate::Runtime;

/// A program that writes less than this between its other effects is not busy enough to gain.
const WRITES_BEFORE_HOLDING: u32 = 8;

static HOLDER: Holder = Holder { catch_up: end, outlasts_task: true };

#[derive(Default)]
struct Burst {
    writes: Cell<u32>,
    follows_long_burst: Cell<bool>,
    courier: OnceCell<Option<Courier<SendBatch>>>,
    /// The streams that have had a write held since the last release.
    senders: RefCell<Vec<Rc<Stream>>>,
}

impl State {
    fn may_hold_writes(&self) -> bool {
        matches!(self.role, Role::Connected)
            && !(self.is_backed_up || self.is_blocking || self.owes_drain)
            && self.port.as_ref().is_some_and(Port::is_free_tcp)
            && self.tls.as_ref().is_none_or(|session| session.is_open())
    }
}

/// Only the main thread holds writes, since the process does not wait for any other when it exits.
fn start_courier() -> Option<Courier<SendBatch>> {
    Courier::start("sender", gyre_sys::process::is_main_thread().then(SendBatch::new)??)
}

/// Comes before each write, with no stream borrowed.
pub(super) fn join(cx: &Cx<'_>) {
    cx.hold_until_effect(&HOLDER);
}

/// Takes the stream's queue and then `extra`. If it does not, the caller has to [`release`] before it sends them.
pub(super) fn hold(cx: &Cx<'_>, stream: &Rc<Stream>, state: &mut State, extra: &[u8]) -> bool {
    let burst = cx.state::<Burst>();
    burst.writes.set(burst.writes.get().saturating_add(1));
    let is_busy = burst.follows_long_burst.get() || burst.writes.get() > WRITES_BEFORE_HOLDING;
    let Some(port) = state.port.as_ref().filter(|_| is_busy && state.may_hold_writes()) else { return false };
    let Some(courier) = burst.courier.get_or_init(start_courier) else { return false };
    if !courier.lock().add(port.watch.descriptor(), &mut state.send_room, [state.outbox.unsent(), extra]) {
        return false;
    }
    courier.call();
    state.outbox.clear();
    if !std::mem::replace(&mut state.has_held_write, true) {
        burst.senders.borrow_mut().push(stream.clone());
    }
    true
}

/// Sends what is held. No stream may be borrowed.
pub(super) fn release(cx: &Cx<'_>) {
    let burst = cx.state::<Burst>();
    let mut senders = burst.senders.borrow_mut();
    let Some(Some(courier)) = burst.courier.get().filter(|_| !senders.is_empty()) else { return };
    let mut batch = courier.lock();
    batch.release();
    for shortfall in batch.take_shortfalls() {
        let is_its = |stream: &&Rc<Stream>| stream.state().descriptor().is_ok_and(|it| it.as_raw_fd() == shortfall.fd);
        if let Some(stream) = senders.iter().find(is_its) {
            take_back(cx, stream, shortfall);
        }
    }
    senders.drain(..).for_each(|stream| stream.state().has_held_write = false);
}

fn take_back(cx: &Cx<'_>, stream: &Rc<Stream>, Shortfall { outcome, .. }: Shortfall) {
    let state = &mut *stream.state();
    match outcome {
        // The machine is short of memory for sockets.
        Ok(unsent) => {
            state.outbox.put_first(unsent);
            state.is_backed_up = true;
            stream.schedule_turn(cx, state);
        }
        // As if the peer had reset the connection just after the write.
        Err(errno) => {
            let stream = stream.clone();
            Runtime::of(cx).defer_pending(move |cx| stream.fail(cx, Event::HeldWriteError, &errno.into()));
        }
    }
}

fn end(cx: &Cx<'_>) {
    let burst = cx.state::<Burst>();
    burst.follows_long_burst.set(burst.writes.take() >= WRITES_BEFORE_HOLDING);
    release(cx);
}
