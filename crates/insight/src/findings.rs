//! What a diagnosis found, as plain data.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use gyre_loop::{Kind, Site, StackFrame};

use crate::source::Sources;

/// Bounds what a finding remembers of those that it delayed.
const MOST_VICTIMS: usize = 32;

pub struct Diagnosis {
    /// Worst first.
    pub findings: Vec<Finding>,
    pub summary: Summary,
}

/// All the trouble of one kind that one line made.
#[derive(Clone, Debug)]
pub struct Finding {
    /// `None` if no frame outside the built-ins was ever involved.
    pub site: Option<Arc<Site>>,
    /// The time that it lost, by which findings are ranked.
    pub cost: Duration,
    pub problem: Problem,
    pub is_in_worker: bool,
}

#[derive(Clone, Debug)]
pub enum Problem {
    BlockedLoop {
        stall: Stall,
        /// What samples found at the line, and for how long. Without it, the line is the one that scheduled the callback.
        place: Option<(Place, Duration)>,
        scheduled: Origin,
    },
    MicrotaskFlood {
        stall: Stall,
        ticks: u64,
        promise_jobs: u64,
    },
    PoolWait {
        holder: Kind,
        longest_hold: Duration,
        queue: &'static str,
        threads: usize,
        longest_wait: Duration,
        /// How long the job that waited longest then ran, if it has finished.
        its_work: Option<Duration>,
        delayed: Delayed,
    },
    DroppedFrames {
        frames: u64,
        place: Place,
    },
    KeptAlive {
        /// What the line made, and how many of each.
        holders: Vec<(&'static str, usize)>,
        oldest: Duration,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Stall {
    pub times: u64,
    pub longest: Duration,
    /// It was still going on when the report was made.
    pub is_unfinished: bool,
    pub delayed: Delayed,
}

/// The user's frame of a sample.
#[derive(Clone, Debug)]
pub struct Place {
    pub site: Arc<Site>,
    pub function: Option<String>,
    /// The built-in's or the package's function that it was calling.
    pub callee: Option<StackFrame>,
}

/// Where a callback came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    pub kind: Kind,
    pub site: Option<Arc<Site>>,
    /// The site is that of a callback that led to this one.
    pub is_inherited: bool,
}

/// Callbacks that were kept waiting.
#[derive(Clone, Debug, Default)]
pub struct Delayed(Vec<Victim>);

#[derive(Clone, Debug)]
pub struct Victim {
    pub origin: Origin,
    pub times: u64,
    /// For I/O this is a bound, since the kernel does not say when a descriptor became ready.
    pub longest: Duration,
}

#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub length: Duration,
    /// The program ended by itself.
    pub has_finished: bool,
    pub busy: Duration,
    pub callbacks: u64,
    /// From when a callback was ready until it started, for all but ticks and promise jobs.
    pub median_delay: Duration,
    pub p99_delay: Duration,
    pub longest_delay: Duration,
    pub pool: Vec<PoolUse>,
    pub frames: u64,
    pub dropped_frames: u64,
    pub heap_bytes: u64,
    pub peak_heap_bytes: u64,
    pub collections: u64,
    pub longest_collection: Duration,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct PoolUse {
    pub queue: &'static str,
    pub threads: usize,
    pub jobs: u64,
    /// Summed over the jobs.
    pub busy: Duration,
    pub longest_wait: Duration,
}

pub(crate) type LineKey = Option<(String, u32)>;

pub(crate) fn line_key(site: Option<&Site>) -> LineKey {
    site.map(|site| (site.file.clone(), site.line))
}

impl Diagnosis {
    /// Corrects the positions that the engine is known to give wrongly, which takes the source.
    pub fn correct_lines(&mut self, sources: &Sources) {
        for finding in &mut self.findings {
            if let Problem::BlockedLoop { place: Some((place, _)), .. } | Problem::DroppedFrames { place, .. } =
                &finding.problem
                && place.callee.is_none()
                && let Some(site) = sources.bare_loop_after(&place.site)
            {
                finding.site = Some(site.into());
            }
        }
    }
}

impl Finding {
    pub(crate) fn new(site: Option<Arc<Site>>, cost: Duration, problem: Problem) -> Self {
        Self { site, cost, problem, is_in_worker: false }
    }

    pub(crate) fn line(&self) -> LineKey {
        line_key(self.site.as_deref())
    }
}

impl Problem {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::BlockedLoop { .. } => "blocked-loop",
            Self::MicrotaskFlood { .. } => "microtask-flood",
            Self::PoolWait { .. } => "pool-wait",
            Self::DroppedFrames { .. } => "dropped-frames",
            Self::KeptAlive { .. } => "kept-alive",
        }
    }

    /// Those that waited longest first.
    pub fn victims(&self) -> Vec<&Victim> {
        let mut victims: Vec<_> = match self {
            Self::BlockedLoop { stall, .. } | Self::MicrotaskFlood { stall, .. } => stall.delayed.0.iter().collect(),
            Self::PoolWait { delayed, .. } => delayed.0.iter().collect(),
            Self::DroppedFrames { .. } | Self::KeptAlive { .. } => Vec::new(),
        };
        victims.sort_by_key(|victim| Reverse(victim.longest));
        victims
    }

    pub(crate) fn stall(&mut self) -> Option<&mut Stall> {
        match self {
            Self::BlockedLoop { stall, .. } | Self::MicrotaskFlood { stall, .. } => Some(stall),
            _ => None,
        }
    }
}

impl Delayed {
    pub(crate) fn add(&mut self, origin: &Origin, delay: Duration) {
        let is_same = |victim: &Victim| victim.origin.kind == origin.kind && victim.origin.site == origin.site;
        match self.0.iter().position(is_same) {
            Some(index) => {
                let victim = &mut self.0[index];
                (victim.times, victim.longest) = (victim.times + 1, victim.longest.max(delay));
            }
            None if self.0.len() < MOST_VICTIMS => {
                self.0.push(Victim { origin: origin.clone(), times: 1, longest: delay });
            }
            None => {}
        }
    }
}
