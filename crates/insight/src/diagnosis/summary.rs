//! The figures of a run as a whole.

use std::time::Duration;

use gyre_loop::Instant;
use hdrhistogram::Histogram;

use crate::findings::{PoolUse, Summary};

#[derive(Clone)]
pub(super) struct Tally {
    figures: Summary,
    /// Microseconds from ready to started.
    delays: Histogram<u64>,
    asleep: Duration,
    asleep_since: Option<Instant>,
}

impl Default for Tally {
    fn default() -> Self {
        let delays = Histogram::new(2).expect("two significant figures are within the library's range");
        Self { figures: Summary::default(), delays, asleep: Duration::ZERO, asleep_since: None }
    }
}

impl Tally {
    pub fn callback_waited(&mut self, delay: Duration) {
        self.loop_was_held(delay);
        // It grows to fit any value.
        let _ = self.delays.record(delay.as_micros() as u64);
    }

    /// I/O that arrived meanwhile waited this long, which no later poll can tell.
    pub fn loop_was_held(&mut self, time: Duration) {
        self.figures.longest_delay = self.figures.longest_delay.max(time);
    }

    pub fn callback_ran(&mut self) {
        self.figures.callbacks += 1;
    }

    pub fn frame_began(&mut self) {
        self.figures.frames += 1;
    }

    pub fn frame_dropped(&mut self) {
        self.figures.dropped_frames += 1;
    }

    pub fn fall_asleep(&mut self, at: Instant) {
        self.asleep_since = Some(at);
    }

    /// Gives how long the loop slept.
    pub fn wake(&mut self, at: Instant) -> Duration {
        let slept = self.asleep_since.take().map_or(Duration::ZERO, |since| since.until(at));
        self.asleep += slept;
        slept
    }

    pub fn collected(&mut self, took: Duration) {
        self.figures.collections += 1;
        self.figures.longest_collection = self.figures.longest_collection.max(took);
    }

    pub fn heap(&mut self, bytes: u64) {
        (self.figures.heap_bytes, self.figures.peak_heap_bytes) = (bytes, self.figures.peak_heap_bytes.max(bytes));
    }

    pub fn summary(&self, now: Instant, has_finished: bool, pool: Vec<PoolUse>) -> Summary {
        let length = Instant(0).until(now);
        let asleep = self.asleep + self.asleep_since.map_or(Duration::ZERO, |since| since.until(now));
        let delay = |share| Duration::from_micros(self.delays.value_at_quantile(share)).min(self.figures.longest_delay);
        let (busy, median_delay, p99_delay) = (length.saturating_sub(asleep), delay(0.5), delay(0.99));
        Summary { length, has_finished, busy, median_delay, p99_delay, pool, ..self.figures.clone() }
    }
}
