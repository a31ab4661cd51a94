//! Jobs that wait for a thread of the pool, and the jobs that held the threads meanwhile.

use std::collections::VecDeque;
use std::time::Duration;

use gyre_loop::{Instant, Ticket};
use rustc_hash::FxHashMap;

use crate::findings::{Delayed, Finding, LineKey, Origin, PoolUse, Problem, line_key};

const LONGEST_FAIR_WAIT: Duration = Duration::from_millis(50);
/// A line is blamed if its jobs had at least this share of the threads' time during the wait.
const BLAMED_SHARE: f64 = 0.2;
/// How many stretches of finished work are remembered. Consecutive jobs of one line make one stretch.
const HISTORY: usize = 64;

#[derive(Clone)]
struct Job {
    origin: Origin,
    queue: usize,
    queued: Instant,
    /// With a thread to spare, a wait is the system's doing and not another job's.
    found_queue_full: bool,
}

/// Jobs of one line that took `busy` of the threads' time between two instants.
#[derive(Clone)]
struct Work {
    origin: Origin,
    start: Instant,
    end: Instant,
    busy: Duration,
    longest: Duration,
}

#[derive(Clone)]
struct Queue {
    usage: PoolUse,
    unfinished: usize,
    history: VecDeque<Work>,
}

#[derive(Clone, Default)]
pub(super) struct Pool {
    queues: Vec<Queue>,
    waiting: FxHashMap<Ticket, Job>,
    running: FxHashMap<Ticket, (Job, Instant)>,
    found: FxHashMap<LineKey, Finding>,
    /// Running jobs that waited too long, with their wait and the lines to blame.
    victims: FxHashMap<Ticket, (Duration, Vec<LineKey>)>,
}

impl Pool {
    pub fn queued(&mut self, at: Instant, ticket: Ticket, origin: Origin, name: &'static str, threads: usize) {
        let queue = self.queues.iter().position(|queue| queue.usage.queue == name).unwrap_or_else(|| {
            let usage = PoolUse { queue: name, threads, ..PoolUse::default() };
            self.queues.push(Queue { usage, unfinished: 0, history: VecDeque::new() });
            self.queues.len() - 1
        });
        let Queue { usage, unfinished, .. } = &mut self.queues[queue];
        self.waiting.insert(ticket, Job { origin, queue, queued: at, found_queue_full: *unfinished >= threads });
        *unfinished += 1;
        usage.jobs += 1;
    }

    pub fn started(&mut self, at: Instant, ticket: Ticket) {
        let Some(job) = self.waiting.remove(&ticket) else { return };
        let blamed = self.judge_wait(&job, at);
        if !blamed.is_empty() {
            self.victims.insert(ticket, (job.queued.until(at), blamed));
        }
        self.running.insert(ticket, (job, at));
    }

    pub fn finished(&mut self, at: Instant, ticket: Ticket) {
        let Some((job, start)) = self.running.remove(&ticket) else { return };
        let (busy, queue) = (start.until(at), &mut self.queues[job.queue]);
        queue.unfinished -= 1;
        queue.usage.busy += busy;
        match queue.history.back_mut().filter(|last| last.origin == job.origin && start <= last.end.after(busy)) {
            Some(last) => {
                (last.start, last.end) = (last.start.min(start), at);
                (last.busy, last.longest) = (last.busy + busy, last.longest.max(busy));
            }
            None => queue.history.push_back(Work { origin: job.origin, start, end: at, busy, longest: busy }),
        }
        if queue.history.len() > HISTORY {
            queue.history.pop_front();
        }
        let Some((wait, blamed)) = self.victims.remove(&ticket) else { return };
        for key in blamed {
            if let Some(Problem::PoolWait { longest_wait, its_work, .. }) =
                self.found.get_mut(&key).map(|f| &mut f.problem)
                && wait == *longest_wait
            {
                *its_work = Some(busy);
            }
        }
    }

    /// Gives the lines that it blames.
    fn judge_wait(&mut self, job: &Job, until: Instant) -> Vec<LineKey> {
        let wait = job.queued.until(until);
        let usage = &mut self.queues[job.queue].usage;
        usage.longest_wait = usage.longest_wait.max(wait);
        if wait <= LONGEST_FAIR_WAIT || !job.found_queue_full {
            return Vec::new();
        }
        let PoolUse { queue, threads, .. } = *usage;
        let holders = self.holders(job, until);
        let total: Duration = holders.values().map(|work| work.busy).sum();
        let most = holders.values().map(|work| work.busy).max().unwrap_or_default();
        let blamed = holders.into_iter().filter(|(_, work)| work.busy >= total.mul_f64(BLAMED_SHARE).min(most));
        let blame = |(key, work): (LineKey, Work)| {
            let finding = self.found.entry(key.clone()).or_insert_with(|| {
                Finding::new(
                    work.origin.site,
                    Duration::ZERO,
                    Problem::PoolWait {
                        holder: work.origin.kind,
                        longest_hold: Duration::ZERO,
                        queue,
                        threads,
                        longest_wait: Duration::ZERO,
                        its_work: None,
                        delayed: Delayed::default(),
                    },
                )
            });
            if let Problem::PoolWait { longest_hold, longest_wait, its_work, delayed, .. } = &mut finding.problem {
                if wait > *longest_wait {
                    (*longest_wait, *its_work, finding.cost) = (wait, None, wait);
                }
                *longest_hold = work.longest.max(*longest_hold);
                delayed.add(&job.origin, wait);
            }
            key
        };
        blamed.map(blame).collect()
    }

    /// Each line's part of the threads' time while `job` waited.
    fn holders(&self, job: &Job, until: Instant) -> FxHashMap<LineKey, Work> {
        let running = self.running.values().filter(|(other, _)| other.queue == job.queue).map(|(other, start)| {
            let busy = start.until(until);
            Work { origin: other.origin.clone(), start: *start, end: until, busy, longest: busy }
        });
        let finished = self.queues[job.queue].history.iter().filter(|work| work.end > job.queued).cloned();
        let mut holders: FxHashMap<LineKey, Work> = FxHashMap::default();
        for work in finished.chain(running).filter(|work| work.start < work.end) {
            let overlap = work.start.max(job.queued).until(work.end).div_duration_f64(work.start.until(work.end));
            let (key, busy) = (line_key(work.origin.site.as_deref()), work.busy.mul_f64(overlap));
            let sum = holders.entry(key).or_insert_with(|| Work { busy: Duration::ZERO, ..work.clone() });
            (sum.busy, sum.longest) = (sum.busy + busy, sum.longest.max(work.longest));
        }
        holders
    }

    /// Jobs that are still waiting count too.
    pub fn findings(&self, now: Instant) -> impl Iterator<Item = Finding> + use<> {
        let mut pool = self.clone();
        self.waiting.values().for_each(|job| drop(pool.judge_wait(job, now)));
        pool.found.into_values()
    }

    pub fn usage(&self, now: Instant) -> Vec<PoolUse> {
        let mut usage: Vec<_> = self.queues.iter().map(|queue| queue.usage).collect();
        self.running.values().for_each(|(job, start)| usage[job.queue].busy += start.until(now));
        for job in self.waiting.values() {
            usage[job.queue].longest_wait = usage[job.queue].longest_wait.max(job.queued.until(now));
        }
        usage
    }
}
