//! Node's policy: the phases of Node 26 on libuv 1.52.
//!
//! No queue is borrowed while a callback runs, since any callback may schedule or cancel.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use crate::{Event, Handles, Immediates, Instant, Phase, Seam, Timers};

/// libuv's cap on pending rounds after poll, so that completions cannot starve the later phases.
const PENDING_ROUNDS: usize = 8;

/// How a callback or a checkpoint ended. After a handled throw Node puts off the checkpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Returned,
    Threw,
}

/// What runs callbacks and talks to the system for the policy.
pub trait Driver {
    /// A timer or an immediate.
    type Scheduled;
    /// A completion for the pending or closing phase.
    type Deferred;

    fn now(&self) -> Instant;
    /// Once true, the policy starts no further callback.
    fn is_stopped(&self) -> bool;
    fn run_timer(&mut self, timer: Self::Scheduled) -> Outcome;
    fn run_immediate(&mut self, immediate: Self::Scheduled) -> Outcome;
    /// Ticks, microtasks and rejections, until none is left.
    fn checkpoint(&mut self) -> Outcome;
    /// Runs the completion's callbacks, each with its checkpoint.
    fn run_deferred(&mut self, completion: Self::Deferred);
    /// Waits for I/O for at most `timeout` and runs what is ready, each callback with its checkpoint.
    fn poll(&mut self, timeout: Option<Duration>);
    /// Lets time pass with no callback.
    fn sleep(&mut self, duration: Duration);
}

/// The queues that only Node's policy has.
pub struct Queues<T> {
    pub timers: RefCell<Timers<T>>,
    pub immediates: RefCell<Immediates<T>>,
    /// False before the first turn, and again once the loop has run dry.
    is_turning: Cell<bool>,
}

impl<T> Default for Queues<T> {
    fn default() -> Self {
        Self { timers: RefCell::default(), immediates: RefCell::default(), is_turning: Cell::new(false) }
    }
}

pub struct NodeLoop<'a, D: Driver> {
    pub driver: D,
    pub queues: &'a Queues<D::Scheduled>,
    pub handles: &'a Handles<D::Deferred>,
    pub seam: &'a Seam,
}

impl<D: Driver> NodeLoop<'_, D> {
    /// Runs until nothing keeps the loop alive.
    pub fn run(&mut self) {
        while self.step() {}
    }

    /// One turn, and before the first the timers that are due. Returns whether the loop is still alive.
    #[inline]
    pub fn step(&mut self) -> bool {
        if !self.queues.is_turning.get() {
            if !self.is_alive() {
                return false;
            }
            self.let_zero_timers_ripen();
            self.timers();
        }
        if !self.driver.is_stopped() {
            self.turn();
        }
        self.queues.is_turning.set(self.is_alive());
        self.queues.is_turning.get()
    }

    /// One iteration. libuv's idle and prepare phases run no JavaScript: all that they do is in `poll_timeout`.
    fn turn(&mut self) {
        self.pending(1);
        self.poll();
        self.pending(PENDING_ROUNDS);
        self.check();
        self.closing();
        self.timers();
    }

    pub fn is_alive(&self) -> bool {
        !self.driver.is_stopped() && (self.has_ready_work() || self.is_waiting())
    }

    fn has_ready_work(&self) -> bool {
        self.queues.immediates.borrow().referenced() > 0 || self.handles.has_pending() || self.handles.has_closing()
    }

    fn is_waiting(&self) -> bool {
        self.handles.is_held() || self.queues.timers.borrow().referenced() > 0
    }

    fn poll_timeout(&self) -> Option<Duration> {
        if self.has_ready_work() || !self.is_waiting() {
            return Some(Duration::ZERO);
        }
        let expiry = self.queues.timers.borrow().next_expiry()?;
        Some(self.driver.now().millis().until(expiry))
    }

    /// Node nearly always takes over a millisecond to reach its first timers pass, so programs have come to expect
    /// that a zero timer from the entry script beats immediates and I/O. We get there sooner, and wait for it.
    fn let_zero_timers_ripen(&mut self) {
        let Some(deadline) = self.queues.timers.borrow().last_deadline(1) else { return };
        let early = self.driver.now().millis().until(deadline);
        if !early.is_zero() {
            self.driver.sleep(early);
        }
    }

    fn enter(&self, phase: Phase) {
        self.seam.tell(|| Event::Phase(phase));
    }

    fn pending(&mut self, rounds: usize) {
        for _ in 0..rounds {
            if !self.handles.has_pending() {
                return;
            }
            self.enter(Phase::Pending);
            self.complete(self.handles.take_pending());
        }
    }

    fn poll(&mut self) {
        if !self.driver.is_stopped() {
            self.enter(Phase::Poll);
            self.driver.poll(self.poll_timeout());
        }
    }

    fn check(&mut self) {
        self.enter(Phase::Check);
        // When the last of a batch throws, Node resumes with the next batch.
        while self.immediate_batch() == Outcome::Threw {}
    }

    fn immediate_batch(&mut self) -> Outcome {
        let end = self.queues.immediates.borrow().end();
        let mut last = Outcome::Returned;
        while !self.driver.is_stopped() {
            let Some(immediate) = self.queues.immediates.borrow_mut().pop_before(end) else { return last };
            last = self.driver.run_immediate(immediate);
            if last == Outcome::Returned {
                self.driver.checkpoint();
            }
        }
        Outcome::Returned
    }

    fn closing(&mut self) {
        if self.handles.has_closing() {
            self.enter(Phase::Closing);
            self.complete(self.handles.take_closing());
        }
    }

    fn complete(&mut self, completions: impl Iterator<Item = D::Deferred>) {
        for completion in completions {
            if !self.driver.is_stopped() {
                self.driver.run_deferred(completion);
            }
        }
    }

    fn timers(&mut self) {
        let timers = &self.queues.timers;
        if timers.borrow().next_expiry().is_none() {
            return;
        }
        self.enter(Phase::Timers);
        let now = self.driver.now().millis();
        while !self.driver.is_stopped() {
            let Some(list) = timers.borrow().expired_list(now) else { return };
            let mut last = None;
            // The next timer is picked before the checkpoint that follows the last, as in Node.
            while let Some(picked) = { timers.borrow_mut().pick(list, now) } {
                if last == Some(Outcome::Returned) {
                    self.driver.checkpoint();
                }
                if self.driver.is_stopped() {
                    return;
                }
                let timer = timers.borrow_mut().take(picked);
                last = timer.map(|timer| self.driver.run_timer(timer));
            }
            self.driver.checkpoint();
        }
    }
}
