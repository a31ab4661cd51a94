//! Whole milliseconds without reading the kernel's clock each time (timers-churn).

use std::cell::Cell;

use crate::process::monotonic_nanos;

const NANOS_IN_MILLISECOND: u64 = 1_000_000;

/// Always gives what the clock would: it asks again unless too few cycles have passed for the millisecond to be over.
#[derive(Default)]
pub struct Milliseconds {
    last: Cell<u64>,
    asked_at: Cell<u64>,
    cycles_left: Cell<u64>,
}

impl Milliseconds {
    /// `origin` is a reading of [`monotonic_nanos`], and the same at each call.
    #[inline]
    pub fn since(&self, origin: u64) -> u64 {
        let now = cycles();
        if now.is_none_or(|now| now.wrapping_sub(self.asked_at.get()) >= self.cycles_left.get()) {
            let nanos = monotonic_nanos() - origin;
            self.last.set(nanos / NANOS_IN_MILLISECOND);
            self.asked_at.set(now.unwrap_or_default());
            // No processor counts fewer cycles than one in two nanoseconds.
            self.cycles_left.set((NANOS_IN_MILLISECOND - nanos % NANOS_IN_MILLISECOND) / 2);
        }
        self.last.get()
    }
}

#[inline]
fn cycles() -> Option<u64> {
    cfg_select! {
        // SAFETY: every x86-64 processor has the instruction.
        target_arch = "x86_64" => Some(unsafe { std::arch::x86_64::_rdtsc() }),
        _ => None,
    }
}

#[test]
fn each_reading_lies_between_two_of_the_clock() {
    let (origin, clock) = (monotonic_nanos(), Milliseconds::default());
    let exact = || (monotonic_nanos() - origin) / NANOS_IN_MILLISECOND;
    while let before @ ..20 = exact() {
        assert!((before..).contains(&clock.since(origin)) && clock.since(origin) <= exact());
    }
}
