//! Stamps what the loop and the pool tell with the time, and hands it to a sink that any thread can read.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gyre_loop::code::Following;
use gyre_loop::{Detail, Event, Instant, Kind, Observer};

/// Times are real ones, also under a virtual clock. Each is later than the one before.
pub trait Sink: Send {
    fn event(&mut self, at: Instant, event: &Event);
    fn detail(&mut self, at: Instant, detail: &Detail<'_>);
    fn wants_site(&mut self, kind: Kind) -> bool;

    /// Asked before each sample, which the sink may decline.
    fn wants_sample(&mut self) -> bool {
        true
    }
    /// If not, a tick or a promise job is said to be scheduled at the time of the event before, which spares the clock.
    fn times_jobs(&self) -> bool {
        true
    }
    fn following(&self) -> Option<Following> {
        None
    }
    fn for_worker(&mut self) -> Option<Arc<dyn Observer>> {
        None
    }
}

impl<A: Sink, B: Sink> Sink for (A, Option<B>) {
    fn event(&mut self, at: Instant, event: &Event) {
        self.0.event(at, event);
        self.1.iter_mut().for_each(|sink| sink.event(at, event));
    }

    fn detail(&mut self, at: Instant, detail: &Detail<'_>) {
        self.0.detail(at, detail);
        self.1.iter_mut().for_each(|sink| sink.detail(at, detail));
    }

    fn wants_site(&mut self, kind: Kind) -> bool {
        self.1.as_mut().is_some_and(|sink| sink.wants_site(kind)) || self.0.wants_site(kind)
    }

    fn wants_sample(&mut self) -> bool {
        self.0.wants_sample()
    }

    fn times_jobs(&self) -> bool {
        self.0.times_jobs() || self.1.as_ref().is_some_and(Sink::times_jobs)
    }

    fn for_worker(&mut self) -> Option<Arc<dyn Observer>> {
        self.0.for_worker()
    }
}

pub struct Watch<S> {
    origin: std::time::Instant,
    state: Mutex<State<S>>,
}

struct State<S> {
    sink: S,
    last: Instant,
    /// Whether the loop has entered a phase since the sampler last asked.
    has_moved_on: bool,
    is_asleep: bool,
}

impl<S: Sink> Watch<S> {
    pub fn new(sink: S) -> Arc<Self> {
        let state = State { sink, last: Instant(0), has_moved_on: true, is_asleep: true };
        Arc::new(Self { origin: std::time::Instant::now(), state: Mutex::new(state) })
    }

    /// Lends the sink, with the time. The run waits for `use_sink` at its next event.
    pub fn with<R>(&self, use_sink: impl FnOnce(&mut S, Instant) -> R) -> R {
        let mut state = self.lock();
        let now = self.stamp(&mut state);
        use_sink(&mut state.sink, now)
    }

    fn lock(&self) -> MutexGuard<'_, State<S>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn stamp(&self, state: &mut State<S>) -> Instant {
        state.last = Instant((self.origin.elapsed().as_nanos() as u64).max(state.last.0 + 1));
        state.last
    }
}

impl<S: Sink> Observer for Watch<S> {
    fn event(&self, event: &Event) {
        let mut state = self.lock();
        let is_job = matches!(event, Event::Scheduled { kind: Kind::Tick | Kind::Microtask, .. });
        let now = if is_job && !state.sink.times_jobs() { state.last } else { self.stamp(&mut state) };
        if let Event::Phase(_) = event {
            (state.has_moved_on, state.is_asleep) = (true, false);
        }
        state.sink.event(now, event);
    }

    fn detail(&self, detail: Detail<'_>) {
        let mut state = self.lock();
        let now = self.stamp(&mut state);
        match detail {
            Detail::Sleeping => state.is_asleep = true,
            Detail::Woke => (state.has_moved_on, state.is_asleep) = (true, false),
            _ => {}
        }
        state.sink.detail(now, &detail);
    }

    fn wants_site(&self, kind: Kind) -> bool {
        self.lock().sink.wants_site(kind)
    }

    fn following(&self) -> Option<Following> {
        self.lock().sink.following()
    }

    fn for_worker(&self) -> Option<Arc<dyn Observer>> {
        self.lock().sink.for_worker()
    }

    /// A loop that keeps turning is never interrupted.
    fn wants_sample(&self) -> bool {
        let mut state = self.lock();
        let is_wanted = state.sink.wants_sample();
        !std::mem::take(&mut state.has_moved_on) && !state.is_asleep && is_wanted
    }
}
