//! The display's ticks, and which of them become frames. A page that asks for no frame gets none.

use std::time::Duration;

use super::tasks::{Priority, Rank};
use crate::Instant;

/// How long other tasks may keep a frame waiting before it overtakes them, as in Chromium.
const STARVATION_LIMIT: Duration = Duration::from_millis(100);

struct Request {
    tick: u64,
    /// Its place among the tasks, from when it was first seen to be due.
    order: Option<u64>,
    answers_input: bool,
}

pub struct Frames {
    period_nanos: u64,
    request: Option<Request>,
    /// Ticks before this one have been shown or reported as dropped.
    first_open_tick: u64,
}

impl Frames {
    pub fn at_rate(hertz: f64) -> Self {
        Self { period_nanos: ((1e9 / hertz) as u64).max(1), request: None, first_open_tick: 0 }
    }

    /// Asks for a frame at the next tick, unless one is asked for already.
    pub fn request(&mut self, now: Instant) {
        let tick = now.0 / self.period_nanos + 1;
        self.request.get_or_insert(Request { tick, order: None, answers_input: false });
    }

    fn time_of(&self, tick: u64) -> Instant {
        Instant(tick * self.period_nanos)
    }

    pub(super) fn due(&self) -> Option<Instant> {
        self.request.as_ref().map(|request| self.time_of(request.tick))
    }

    pub(super) fn note_input(&mut self) {
        if let Some(request) = &mut self.request {
            request.answers_input = true;
        }
    }

    pub(super) fn answers_input(&self) -> bool {
        self.request.as_ref().is_some_and(|request| request.answers_input)
    }

    /// Where the rendering task stands among the others, if it is due.
    pub(super) fn rank(&mut self, now: Instant, next_order: impl FnOnce() -> u64) -> Option<Rank> {
        let due = self.due().filter(|&due| due <= now)?;
        let priority = if due.until(now) >= STARVATION_LIMIT { Priority::StarvedFrame } else { Priority::Normal };
        Some((priority, *self.request.as_mut()?.order.get_or_insert_with(next_order)))
    }

    /// The frame's timestamp is the latest tick: those that were missed are not made up.
    pub(super) fn begin(&mut self, now: Instant) -> Instant {
        let tick = now.0 / self.period_nanos;
        (self.request, self.first_open_tick) = (None, tick + 1);
        self.time_of(tick)
    }

    /// The ticks whose whole period went by while the loop was busy or a frame was waiting.
    pub(super) fn take_dropped(&mut self, busy_since: Instant, now: Instant) -> impl Iterator<Item = Instant> + use<> {
        let period = self.period_nanos;
        let first_wanted = self.request.as_ref().map_or(u64::MAX, |request| request.tick);
        let ticks = busy_since.0.div_ceil(period).min(first_wanted).max(self.first_open_tick)..now.0 / period;
        if !ticks.is_empty() {
            self.first_open_tick = ticks.end;
        }
        ticks.map(move |tick| Instant(tick * period))
    }
}
