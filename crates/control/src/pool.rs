//! The thread pool on the virtual clock: when each job takes effect, and when it is done.
//!
//! Jobs of a queue begin in order and keep their thread until done, so no change yields an order that a real pool of
//! that width could not. The work itself is real, and runs while the loop waits, which makes its effects repeatable.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use gyre_loop::{Instant, PoolJob, Ticket, World};
use rustc_hash::FxHashSet;

use crate::Change;
use crate::timeline::PATIENCE;

struct Running {
    job: PoolJob,
    /// `None` once it has.
    takes_effect: Option<Instant>,
    is_done: Instant,
}

impl Running {
    fn next_moment(&self) -> Instant {
        self.takes_effect.unwrap_or(self.is_done)
    }
}

#[derive(Default)]
pub(crate) struct Pool {
    queued: BTreeMap<usize, VecDeque<(PoolJob, Option<Change>)>>,
    running: Vec<Running>,
    /// Every job from its submission to its delivery.
    known: FxHashSet<Ticket>,
    /// Jobs that outlasted our patience. They end when the outside world lets them.
    strays: FxHashSet<Ticket>,
    done: Vec<Ticket>,
}

impl Pool {
    pub(crate) fn add(&mut self, job: PoolJob, change: Option<Change>, now: Instant) {
        self.known.insert(job.ticket);
        self.queued.entry(job.queue).or_default().push_back((job, change));
        self.begin_next(job, now);
    }

    /// If a thread of the queue that `like` is in is free.
    fn begin_next(&mut self, like: PoolJob, now: Instant) {
        if self.running.iter().filter(|running| running.job.queue == like.queue).count() >= like.width {
            return;
        }
        let Some((job, change)) = self.queued.get_mut(&like.queue).and_then(VecDeque::pop_front) else { return };
        let duration = job.usual_duration.saturating_add(change.map_or(Duration::ZERO, Change::delay));
        let takes_effect = match change {
            Some(Change::Early) => Duration::ZERO,
            Some(Change::FinishLate(_)) => job.usual_duration,
            _ => duration,
        };
        self.running.push(Running { job, takes_effect: Some(now.after(takes_effect)), is_done: now.after(duration) });
    }

    pub(crate) fn next_moment(&self) -> Option<Instant> {
        self.running.iter().map(Running::next_moment).min()
    }

    /// Does all that is due by `now`, in order of time.
    pub(crate) fn catch_up(&mut self, world: &dyn World, now: Instant) {
        while let Some(moment) = self.next_moment().filter(|&moment| moment <= now) {
            let Some(index) = self.running.iter().position(|running| running.next_moment() == moment) else { return };
            let job = self.running[index].job;
            if self.running[index].takes_effect.take().is_none() {
                self.done.push(job.ticket);
            } else if world.run_job(job.ticket, (!job.is_pure).then_some(PATIENCE)) {
                continue;
            } else {
                self.strays.insert(job.ticket);
            }
            self.running.remove(index);
            self.begin_next(job, moment);
        }
    }

    pub(crate) fn has_jobs(&self) -> bool {
        !self.known.is_empty()
    }

    pub(crate) fn has_strays(&self) -> bool {
        !self.strays.is_empty()
    }

    pub(crate) fn is_stray(&self, ticket: Ticket) -> bool {
        self.strays.contains(&ticket)
    }

    pub(crate) fn knows(&self, ticket: Ticket) -> bool {
        self.known.contains(&ticket)
    }

    pub(crate) fn has_done(&self) -> bool {
        !self.done.is_empty()
    }

    /// In finishing order.
    pub(crate) fn take_done(&mut self) -> Vec<Ticket> {
        std::mem::take(&mut self.done)
    }

    pub(crate) fn forget(&mut self, ticket: Ticket) {
        self.known.remove(&ticket);
        self.strays.remove(&ticket);
    }
}
