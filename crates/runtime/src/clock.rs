//! The runtime's clock. Every reading that a program sees goes through the seam.

use std::cell::Cell;

use gyre_engine::{Binding, Cx, Result, binding};
use gyre_loop::{Expense, Instant, Millis, Origin};
use gyre_sys::clock::Milliseconds;
use gyre_sys::process::{monotonic_nanos, unix_millis};

use crate::Runtime;

pub(crate) const BINDING: Binding = binding!(pure "clock", [now, time_origin, idle_time, loop_start]);

pub(crate) struct Clock {
    origin: Origin,
    milliseconds: Milliseconds,
    idle_nanos: Cell<u64>,
    loop_start: Cell<Option<Instant>>,
}

impl Clock {
    /// With no `origin` from a steering host, the clocks are the machine's.
    pub(crate) fn start(origin: Option<Origin>) -> Self {
        let origin = origin.unwrap_or_else(|| Origin { unix_ms: unix_millis(), monotonic_nanos: monotonic_nanos() });
        Self { origin, milliseconds: Milliseconds::default(), idle_nanos: Cell::new(0), loop_start: Cell::new(None) }
    }

    #[inline]
    pub(crate) fn elapsed(&self) -> Instant {
        Instant(monotonic_nanos() - self.origin.monotonic_nanos)
    }

    pub(crate) fn origin_unix_ms(&self) -> f64 {
        self.origin.unix_ms
    }

    /// Counts the time that `wait` takes as idle.
    pub(crate) fn idle<R>(&self, wait: impl FnOnce() -> R) -> R {
        self.idle_on(|| Instant(monotonic_nanos()), wait)
    }

    /// The same, by another clock. It replaces whatever `wait` itself counted.
    pub(crate) fn idle_on<R>(&self, now: impl Fn() -> Instant, wait: impl FnOnce() -> R) -> R {
        let (before, start) = (self.idle_nanos.get(), now());
        let result = wait();
        self.idle_nanos.set(before.saturating_add(now().0 - start.0));
        result
    }
}

impl Runtime {
    /// The time, for the program to see. Unlike [`Runtime::now`] this moves a virtual clock, so a spin on it ends.
    #[inline]
    pub fn read_clock(&self) -> Instant {
        self.spend(Expense::Glance);
        self.now()
    }

    /// The same as `now().millis()`, and quicker.
    #[inline]
    pub fn now_millis(&self) -> Millis {
        let own = || Millis(self.clock.milliseconds.since(self.clock.origin.monotonic_nanos));
        self.seam.steering().map_or_else(own, |steering| steering.now().millis())
    }

    /// On the scale that all threads and processes share.
    pub fn monotonic_nanos(&self) -> u64 {
        self.clock.origin.monotonic_nanos.saturating_add(self.read_clock().0)
    }

    pub fn note_loop_start(&self) {
        self.clock.loop_start.set(Some(self.now()));
    }
}

fn now(cx: &mut Cx) -> Result<f64> {
    Ok(Runtime::of(cx).read_clock().fractional_millis())
}

fn time_origin(cx: &mut Cx) -> Result<f64> {
    Ok(Runtime::of(cx).clock.origin_unix_ms())
}

fn idle_time(cx: &mut Cx) -> Result<f64> {
    Ok(Instant(Runtime::of(cx).clock.idle_nanos.get()).fractional_millis())
}

/// -1 until the loop has started.
fn loop_start(cx: &mut Cx) -> Result<f64> {
    Ok(Runtime::of(cx).clock.loop_start.get().map_or(-1.0, Instant::fractional_millis))
}
