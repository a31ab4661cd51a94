//! Finds what goes wrong with the loop while the program runs.
//!
//! It keeps only what is still pending and one tally for each line that it blames, so its memory stays flat.

mod budget;
mod holders;
mod pool;
mod profile;
mod stalls;
mod summary;
mod workers;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use gyre_loop::{Detail, Event, Instant, Kind, Observer, Phase, Site, Ticket};
use rustc_hash::FxHashMap;

use crate::Sink;
use crate::findings::{Diagnosis, Finding, Origin};
use crate::names::{is_micro, runs_repeatedly};

/// Nothing says when a page's listener is gone, so only the latest are remembered.
const MOST_LISTENERS: usize = 50_000;

/// A callback that may yet run.
#[derive(Clone)]
struct Pending {
    origin: Origin,
    /// Unknown for I/O, and for a job until it is done.
    ready: Option<Instant>,
    queued: Instant,
    is_referenced: bool,
    /// Its line scheduled its cause too, as with an interval.
    is_recurring: bool,
}

type PendingCallbacks = FxHashMap<Ticket, Pending>;

#[derive(Clone)]
pub struct Diagnoser {
    pending: PendingCallbacks,
    listeners: VecDeque<Ticket>,
    running: Vec<(Ticket, Origin)>,
    /// When the outermost of them started.
    running_since: Instant,
    /// When poll returned, or the phase began: the I/O callbacks that follow were ready by then.
    woke: Instant,
    /// Since a sample was last offered.
    has_served_io: bool,
    budget: budget::Budget,
    stalls: stalls::Stalls,
    pool: pool::Pool,
    holders: holders::Holders,
    summary: summary::Tally,
    workers: workers::Workers,
    limit: Duration,
    /// When, and whether by itself.
    stopped: Option<(Instant, bool)>,
}

impl Diagnoser {
    /// A callback or a checkpoint that takes longer than `limit` is a finding.
    pub fn new(limit: Duration) -> Self {
        Self {
            pending: FxHashMap::default(),
            listeners: VecDeque::new(),
            running: Vec::new(),
            running_since: Instant(0),
            woke: Instant(0),
            has_served_io: false,
            budget: budget::Budget::default(),
            stalls: stalls::Stalls::new(limit),
            pool: pool::Pool::default(),
            holders: holders::Holders::default(),
            summary: summary::Tally::default(),
            workers: workers::Workers::default(),
            limit,
            stopped: None,
        }
    }

    /// Of the run up to `now`, which can go on.
    pub fn diagnosis(&self, now: Instant) -> Diagnosis {
        let (now, has_finished) = self.stopped.unwrap_or((now, false));
        let mut stalls = self.stalls.clone();
        let is_stalled = stalls.cut_short(now, &self.pending, has_finished);
        let mut findings: Vec<Finding> = stalls.into_findings().chain(self.pool.findings(now)).collect();
        // While the loop cannot turn, handles are not what keeps the process there.
        if !has_finished && !is_stalled {
            findings.extend(self.holders.findings(now, &self.pending));
        }
        findings.extend(self.workers.findings());
        findings.sort_by(|a, b| b.cost.cmp(&a.cost).then_with(|| a.line().cmp(&b.line())));
        Diagnosis { findings, summary: self.summary.summary(now, has_finished, self.pool.usage(now)) }
    }

    /// A callback that only built-ins scheduled goes by the line of its cause.
    fn site_or_inherited(&self, site: Option<&Site>) -> Option<Arc<Site>> {
        site.cloned().map(Arc::new).or_else(|| self.running.last()?.1.site.clone())
    }

    fn schedule(&mut self, at: Instant, ticket: Ticket, kind: Kind, site: Option<&Site>) {
        let origin = Origin { kind, is_inherited: site.is_none(), site: self.site_or_inherited(site) };
        let is_recurring = matches!(kind, Kind::Timer | Kind::Immediate | Kind::AnimationFrame | Kind::IdleCallback)
            && self.holders.is_recurrence(&origin);
        let ready = (!runs_repeatedly(kind) && !matches!(kind, Kind::Job(_))).then_some(at);
        if is_micro(kind) {
            self.stalls.job_was_scheduled();
        }
        if let Kind::Listener | Kind::Observer = kind {
            self.listeners.push_back(ticket);
            if self.listeners.len() > MOST_LISTENERS {
                self.listeners.pop_front().and_then(|oldest| self.pending.remove(&oldest));
            }
        }
        self.pending.insert(ticket, Pending { origin, ready, queued: at, is_referenced: true, is_recurring });
    }

    fn start(&mut self, at: Instant, ticket: Ticket) -> Option<()> {
        let callback = self.pending.remove(&ticket)?;
        let kind = callback.origin.kind;
        if self.running.is_empty() && !is_micro(kind) {
            self.stalls.settle(&self.pending);
            // These two wait for a frame or for idle time by design.
            if !matches!(kind, Kind::AnimationFrame | Kind::IdleCallback) {
                self.summary.callback_waited(callback.ready.unwrap_or(self.woke.max(callback.queued)).until(at));
            }
            self.holders.note_start(&callback);
            self.has_served_io |= matches!(kind, Kind::Io(_) | Kind::Job(_));
        }
        if self.running.is_empty() {
            self.running_since = at;
        }
        self.stalls.start(at, &callback.origin, self.running.len());
        self.running.push((ticket, callback.origin.clone()));
        if runs_repeatedly(kind) {
            self.pending.insert(ticket, callback);
        }
        Some(())
    }

    fn end(&mut self, at: Instant, ticket: Ticket) -> Option<()> {
        let depth = self.running.iter().rposition(|(running, _)| *running == ticket)?;
        if depth == 0 && self.running[0].1.kind != Kind::Script {
            self.summary.loop_was_held(self.running_since.until(at));
        }
        self.running.truncate(depth);
        self.summary.callback_ran();
        self.stalls.end(at, depth, &self.pending);
        Some(())
    }

    /// `None` if it is about something unknown.
    fn take_detail(&mut self, at: Instant, detail: &Detail<'_>) -> Option<()> {
        match *detail {
            Detail::Due(ticket, delay) => self.pending.get_mut(&ticket)?.ready = Some(at.after(delay)),
            Detail::Referenced(ticket, is_referenced) => self.pending.get_mut(&ticket)?.is_referenced = is_referenced,
            Detail::Located(ticket, ref site) => {
                let origin = &mut self.pending.get_mut(&ticket)?.origin;
                (origin.site, origin.is_inherited) = (Some(Arc::new(site.clone())), false);
            }
            Detail::Retired(ticket) => _ = self.pending.remove(&ticket),
            Detail::Sleeping => {
                self.stalls.settle(&self.pending);
                self.stalls.fall_asleep();
                self.summary.fall_asleep(at);
            }
            Detail::Woke => {
                self.woke = at;
                self.stalls.woke(self.summary.wake(at));
            }
            Detail::JobQueued { ticket, queue, threads } => {
                // What holds the loop is the job that it waits behind.
                let job = self.pending.get_mut(&ticket)?;
                job.is_referenced = false;
                self.pool.queued(at, ticket, job.origin.clone(), queue, threads);
            }
            Detail::JobStarted { ticket, .. } => {
                self.pool.started(at, ticket);
                self.pending.get_mut(&ticket)?.is_referenced = true;
            }
            Detail::JobFinished(ticket) => {
                self.pool.finished(at, ticket);
                self.pending.get_mut(&ticket)?.ready = Some(at);
            }
            Detail::HandleOpened { handle, resource, ref site } => {
                self.holders.open(at, handle, resource, self.site_or_inherited(site.as_ref()));
            }
            Detail::HandleHolds(handle, holds) => self.holders.set(handle, holds),
            Detail::HandleClosed(handle) => self.holders.close(handle),
            Detail::Collected { took, .. } => self.summary.collected(took),
            Detail::Heap(bytes) => self.summary.heap(bytes),
            Detail::Sample(ref stack) => self.stalls.profile()?.sample(at, stack),
            Detail::LongCall(ref stack) => self.stalls.profile()?.enter_long_call(at, stack),
            Detail::Stopped { by_itself } => {
                self.stopped = Some((at, by_itself));
                self.workers.stop_watching();
            }
            Detail::Output(..) | Detail::Code(_) => {}
        }
        Some(())
    }

    fn enter(&mut self, at: Instant, phase: Phase) {
        self.woke = at;
        self.stalls.settle(&self.pending);
        self.stalls.enter(phase);
        self.holders.forget_latest();
    }
}

impl Sink for Diagnoser {
    fn event(&mut self, at: Instant, event: &Event) {
        self.budget.now = at;
        match *event {
            _ if self.stopped.is_some() => {}
            Event::Phase(phase) => self.enter(at, phase),
            Event::Scheduled { ticket, kind, ref site } => self.schedule(at, ticket, kind, site.as_ref()),
            Event::Cancelled(ticket) => _ = self.pending.remove(&ticket),
            Event::Started(ticket) => _ = self.start(at, ticket),
            Event::Ended(ticket) => _ = self.end(at, ticket),
            Event::Frame(_) => {
                self.stalls.frame_began();
                self.summary.frame_began();
            }
            Event::FrameDropped(_) => {
                self.stalls.frame_dropped(&self.pending);
                self.summary.frame_dropped();
            }
        }
    }

    fn detail(&mut self, at: Instant, detail: &Detail<'_>) {
        if self.stopped.is_none() {
            self.take_detail(at, detail);
        }
    }

    fn wants_site(&mut self, kind: Kind) -> bool {
        self.budget.allows(kind)
    }

    fn times_jobs(&self) -> bool {
        false
    }

    fn for_worker(&mut self) -> Option<Arc<dyn Observer>> {
        Some(self.workers.add(self.limit))
    }

    /// A busy server spends long in one poll phase, but on one short callback after another (express-hello).
    fn wants_sample(&mut self) -> bool {
        !std::mem::take(&mut self.has_served_io)
    }
}
