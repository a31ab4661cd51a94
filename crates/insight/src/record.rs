//! A whole run as plain data.
//!
//! Times are real nanoseconds since the watch began. No two things that the loop told have the same time, so sorting
//! by time gives their exact order. Every list is in the order in which its items began.

use std::sync::Arc;

use gyre_loop::code::{Move, UserFunction, UserScript};
use gyre_loop::{Collection, Instant, Kind, Phase, Site, StackFrame, Stream};

/// An index into [`Record::callbacks`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CallbackId(pub u32);

/// An index into [`Record::runs`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RunId(pub u32);

#[derive(Clone, Debug, Default)]
pub struct Record {
    pub callbacks: Vec<Callback>,
    pub runs: Vec<Run>,
    /// Each lasts until the next.
    pub phases: Vec<(Instant, Phase)>,
    /// When the loop had nothing to do.
    pub sleeps: Vec<Span>,
    pub handles: Vec<Handle>,
    pub output: Vec<Output>,
    pub collections: Vec<(Span, Collection)>,
    /// Bytes in the collected heap, noted when they change.
    pub heap: Vec<(Instant, u64)>,
    /// Stacks, innermost frame first, taken every few milliseconds while the loop stayed in one phase.
    pub samples: Vec<(Instant, Arc<[StackFrame]>)>,
    /// When a page began to render each frame.
    pub frames: Vec<Instant>,
    /// When each missed frame was noticed, which is at the end of the work that held it up.
    pub dropped_frames: Vec<Instant>,
    /// Empty unless the recorder was made [`crate::Recorder::with_code`].
    pub code: FollowedCode,
    /// The time of the last thing recorded. What has no end of its own was still going then.
    pub end: Instant,
    /// The run went on past the recorder's limit.
    pub is_truncated: bool,
}

/// The user's code, and its way from line to line.
#[derive(Clone, Debug, Default)]
pub struct FollowedCode {
    pub scripts: Vec<UserScript>,
    pub functions: Vec<UserFunction>,
    pub moves: Vec<(Instant, Move)>,
    /// Scripts that were too large to follow.
    pub passed_over: Vec<String>,
    /// When the limit on moves was reached.
    pub stopped: Option<Instant>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub start: Instant,
    pub end: Option<Instant>,
}

/// Something that was scheduled. Those of I/O and listeners can run many times; the others run at most once.
#[derive(Clone, Debug)]
pub struct Callback {
    pub kind: Kind,
    /// The line that scheduled it. If only built-ins were on the stack, the site of its cause.
    pub site: Option<Arc<Site>>,
    /// Whether `site` is that of its cause.
    pub is_site_inherited: bool,
    /// The run that scheduled it. For a promise job, the run that settled the promise.
    pub cause: Option<RunId>,
    pub queued: Instant,
    /// A timer's deadline.
    pub due: Option<Instant>,
    /// Whether a timer or an immediate kept the loop alive, as last set.
    pub is_referenced: bool,
    pub job: Option<PoolJob>,
    pub first_run: Option<RunId>,
    /// When it was cancelled, or its source closed.
    pub withdrawn: Option<Instant>,
}

#[derive(Clone, Copy, Debug)]
pub struct PoolJob {
    pub queue: &'static str,
    /// How many threads serve that queue.
    pub threads: usize,
    /// The thread, numbered from one across all queues, and its time on the job.
    pub work: Option<(u32, Span)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub callback: CallbackId,
    pub phase: Phase,
    /// The run that this one is inside, as a listener is inside the task that dispatches its event.
    pub parent: Option<RunId>,
    /// When it could first have run: a timer's deadline, a job's end, the poll that found I/O, or else its queueing.
    pub ready: Instant,
    pub span: Span,
}

/// Something besides timers and jobs that can keep the loop alive.
#[derive(Clone, Debug)]
pub struct Handle {
    pub resource: &'static str,
    /// As [`Callback::site`].
    pub site: Option<Arc<Site>>,
    pub open: Span,
    /// When it did keep the loop alive.
    pub holds: Vec<Span>,
}

/// One write, which may be part of a line or many lines.
#[derive(Clone, Debug)]
pub struct Output {
    pub at: Instant,
    pub stream: Stream,
    pub text: String,
    pub run: Option<RunId>,
}

impl Record {
    pub fn callback(&self, id: CallbackId) -> &Callback {
        &self.callbacks[id.0 as usize]
    }

    pub fn run(&self, id: RunId) -> &Run {
        &self.runs[id.0 as usize]
    }

    pub fn end_of(&self, span: Span) -> Instant {
        span.end.unwrap_or(self.end)
    }
}
