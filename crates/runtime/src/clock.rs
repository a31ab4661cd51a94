//! The runtime's clock. Every reading that a program sees goes through the seam.

use std::cell::Cell;
use std::time::{SystemTime, UNIX_EPOCH};

use gyre_engine::{Binding, Cx, Result, binding};
use gyre_loop::Instant;
use gyre_sys::process::monotonic_nanos;

use crate::Runtime;

pub(crate) const BINDING: Binding = binding!("clock", [now, time_origin, idle_time, loop_start]);

pub(crate) struct Clock {
    origin_nanos: u64,
    origin_unix_ms: f64,
    idle_nanos: Cell<u64>,
    loop_start: Cell<Option<Instant>>,
}

impl Clock {
    pub(crate) fn start() -> Self {
        let origin_unix_ms =
            SystemTime::now().duration_since(UNIX_EPOCH).map_or(0.0, |since| since.as_micros() as f64 / 1e3);
        Self { origin_nanos: monotonic_nanos(), origin_unix_ms, idle_nanos: Cell::new(0), loop_start: Cell::new(None) }
    }

    #[inline]
    pub(crate) fn elapsed(&self) -> Instant {
        Instant(monotonic_nanos() - self.origin_nanos)
    }

    /// Counts the time that `wait` takes as idle.
    pub(crate) fn idle<R>(&self, wait: impl FnOnce() -> R) -> R {
        let start = monotonic_nanos();
        let result = wait();
        self.idle_nanos.set(self.idle_nanos.get() + (monotonic_nanos() - start));
        result
    }
}

impl Runtime {
    /// On the scale that all threads and processes share.
    pub fn monotonic_nanos(&self) -> u64 {
        self.clock.origin_nanos + self.now().0
    }

    pub fn note_loop_start(&self) {
        self.clock.loop_start.set(Some(self.now()));
    }
}

fn now(cx: &mut Cx) -> Result<f64> {
    Ok(Runtime::of(cx).now().fractional_millis())
}

fn time_origin(cx: &mut Cx) -> Result<f64> {
    Ok(Runtime::of(cx).clock.origin_unix_ms)
}

fn idle_time(cx: &mut Cx) -> Result<f64> {
    Ok(Instant(Runtime::of(cx).clock.idle_nanos.get()).fractional_millis())
}

/// -1 until the loop has started.
fn loop_start(cx: &mut Cx) -> Result<f64> {
    Ok(Runtime::of(cx).clock.loop_start.get().map_or(-1.0, Instant::fractional_millis))
}
