//! The half of the seam through which a host owns time and decides when I/O is heard of.
//!
//! The loop keeps its policy. It only hands over its wait: [`Steering::poll`] looks at the [`World`] and says which
//! of the things that are ready run in this turn. Whatever it leaves is offered again.

use std::time::Duration;

use crate::{Host, Instant, Ticket};

/// What the clocks showed when the run started.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    pub unix_ms: f64,
    pub monotonic_nanos: u64,
}

/// Something that takes time inside a callback.
#[derive(Clone, Copy, Debug)]
pub enum Expense {
    /// A reading of the clock or a synchronous file call: what a program spins on.
    Glance,
    /// Work or a sleep of about this length.
    Work(Duration),
    /// A wait for another process, which really took this long.
    Child(Duration),
}

/// Who is at the other end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Party {
    /// The program itself, so the same run brings the same events.
    Own,
    /// Another thread or process, which takes its own time.
    Outside,
}

/// The parts of the poll phase, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    Descriptors,
    Mail,
    Last,
}

/// An event that could run now. A ticket has at most one at a time.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    pub ticket: Ticket,
    /// Such as `socket read`. Schedules store it.
    pub what: &'static str,
    pub party: Party,
    pub place: Place,
    /// How many wait to be read, if they could as well have come in pieces.
    pub bytes: usize,
}

#[derive(Default)]
pub struct Survey {
    pub arrivals: Vec<Arrival>,
    /// Something is ready whose turn is fixed, such as a message to a port of the same thread.
    pub has_other_work: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Admission {
    pub ticket: Ticket,
    pub byte_limit: Option<usize>,
}

/// A job for the pool. Its result shows as an [`Arrival`].
#[derive(Clone, Copy, Debug)]
pub struct PoolJob {
    pub ticket: Ticket,
    /// Jobs of one queue start in order, at most `width` at a time.
    pub queue: usize,
    pub width: usize,
    pub usual_duration: Duration,
    /// It only computes, so it is sure to end and nothing sees it until then.
    pub is_pure: bool,
}

/// The system, as a steering host may use it. No method runs JavaScript.
pub trait World {
    fn survey(&self) -> Survey;
    /// Whether a child lives, or the loop listens on a connection to another process.
    fn hears_outside(&self) -> bool;
    /// Whether something that the program itself set going is about to arrive, since the last survey.
    fn is_in_transit(&self) -> bool;
    /// Really sleeps, until something is ready or for `limit`.
    fn wait(&self, limit: Option<Duration>);
    /// Lets the job take effect, and says whether its result came within `patience`.
    fn run_job(&self, ticket: Ticket, patience: Option<Duration>) -> bool;
    /// Ends the run, which has hung.
    fn give_up(&self);
}

/// What steers a worker's loop.
pub struct Fork {
    pub host: Box<dyn Host + Send>,
    /// The clock waits for the worker until this is dropped.
    pub presence: Box<dyn Send>,
}

impl Fork {
    pub fn into_parts(self) -> (Box<dyn Host>, Box<dyn Send>) {
        (self.host, self.presence)
    }
}

pub trait Steering {
    fn origin(&self) -> Origin;
    /// Asking does not move the clock, so watching a run cannot change it.
    fn now(&self) -> Instant;
    fn spend(&self, world: &dyn World, expense: Expense);
    /// The wait before Node's first timers pass, which may or may not be over by then.
    fn ripen(&self, duration: Duration);
    fn add_job(&self, world: &dyn World, job: PoolJob);
    /// How much longer than usual a page waits for this task, which brings an answer from its server.
    fn latency(&self, ticket: Ticket) -> Duration;
    /// Waits for at most `timeout` on the steered clock. `None` is without limit.
    fn poll(&self, world: &dyn World, timeout: Option<Duration>) -> Vec<Admission>;
    /// Whether [`Steering::random`] replaces `Math.random`.
    fn is_seeded(&self) -> bool;
    fn random(&self) -> f64;
    fn has_workers(&self) -> bool;
    fn fork(&self) -> Fork;
    /// No callback will run any more.
    fn finish(&self);
}
