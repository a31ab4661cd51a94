//! Lets requests that wait for a thread pool share lanes.
//!
//! Each request is added here and also given a job in the pool. A job that starts takes along
//! requests that are *already* waiting, as far as they fit its spare lanes, and their own jobs
//! later find nothing to do. So no request waits for company, and none starts later than it would
//! have alone, bar the little that a fuller pass costs.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::derive::{Cost, Request, derive};
use crate::dispatch::Level;

/// How many waiting requests a job looks through, so that a long backlog takes linear time.
const SEARCH_DEPTH: usize = 256;

/// `T` is whatever the caller needs to deliver a key.
pub struct Backlog<T> {
    level: Level,
    threads: usize,
    queue: Mutex<Queue<T>>,
}

/// Names a waiting request to the job that was queued for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket(u64);

struct Queue<T> {
    /// In order of tickets.
    waiting: VecDeque<Entry<T>>,
    tickets_issued: u64,
    busy_threads: usize,
}

struct Entry<T> {
    ticket: Ticket,
    cost: Cost,
    request: Request,
    recipient: T,
}

impl<T> Backlog<T> {
    /// `threads` is how many jobs the pool runs at once.
    pub fn new(level: Level, threads: usize) -> Self {
        let queue = Queue { waiting: VecDeque::new(), tickets_issued: 0, busy_threads: 0 };
        Self { level, threads, queue: Mutex::new(queue) }
    }

    pub fn add(&self, cost: Cost, request: Request, recipient: T) -> Ticket {
        let mut queue = self.lock();
        let ticket = Ticket(queue.tickets_issued);
        queue.tickets_issued += 1;
        queue.waiting.push_back(Entry { ticket, cost, request, recipient });
        ticket
    }

    /// The body of the job for `ticket`. Returns the keys that it derived, in order of tickets:
    /// none if an earlier job took the request along. `starting` sees each recipient before the work begins.
    pub fn run(&self, ticket: Ticket, starting: impl FnMut(&T)) -> Vec<(T, Vec<u8>)> {
        let batch = self.take_batch(ticket);
        let Some(cost) = batch.first().map(|entry| entry.cost) else {
            return Vec::new();
        };
        let (recipients, mut requests): (Vec<_>, Vec<_>) =
            batch.into_iter().map(|entry| (entry.recipient, entry.request)).unzip();
        recipients.iter().for_each(starting);
        derive(self.level, cost, &mut requests);
        self.lock().busy_threads -= 1;
        recipients.into_iter().zip(requests.into_iter().map(|request| request.key)).collect()
    }

    fn take_batch(&self, ticket: Ticket) -> Vec<Entry<T>> {
        let mut queue = self.lock();
        let Ok(first) = queue.waiting.binary_search_by_key(&ticket, |entry| entry.ticket) else {
            return Vec::new();
        };
        let positions = self.choose_batch(&queue, first);
        queue.busy_threads += 1;
        // Each removal moves the later entries forward by one.
        let positions = positions.into_iter().enumerate().map(|(removed, at)| at - removed);
        positions.filter_map(|position| queue.waiting.remove(position)).collect()
    }

    /// The position `first`, and those of the requests that go with it, ascending.
    fn choose_batch(&self, queue: &Queue<T>, first: usize) -> Vec<usize> {
        let leader = &queue.waiting[first];
        let fit = leader.cost.hash.fit(self.level);
        let blocks = |entry: &Entry<T>| entry.request.key.len().div_ceil(fit.digest_bytes);
        let idle_threads = self.threads.saturating_sub(queue.busy_threads).max(1);
        let fair_share = queue.waiting.len().div_ceil(idle_threads);

        let mut positions = vec![first];
        let mut lanes_used = blocks(leader) % fit.lanes;
        if lanes_used == 0 {
            return positions;
        }
        for (position, entry) in (first + 1..).zip(queue.waiting.range(first + 1..)).take(SEARCH_DEPTH) {
            if positions.len() == fair_share || lanes_used == fit.lanes {
                break;
            }
            if entry.cost == leader.cost && lanes_used + blocks(entry) <= fit.lanes {
                lanes_used += blocks(entry);
                positions.push(position);
            }
        }
        // Too few blocks would run one after another, and the leader would wait for the rest.
        if lanes_used < fit.break_even {
            positions.truncate(1);
        }
        positions
    }

    fn lock(&self) -> MutexGuard<'_, Queue<T>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU32;

    use super::*;
    use crate::derive::Hash;

    fn cost(iterations: u32) -> Cost {
        Cost { hash: Hash::Sha512, iterations: NonZeroU32::new(iterations).unwrap() }
    }

    fn request(number: usize, blocks: usize) -> Request {
        Request { password: vec![number as u8], salt: b"salt".to_vec(), key: vec![0; 64 * blocks] }
    }

    /// Levels with lanes to share, each with its number of lanes.
    fn wide_levels() -> impl Iterator<Item = (Level, usize)> {
        let levels = Level::available().map(|level| (level, Hash::Sha512.fit(level).lanes));
        levels.filter(|&(_, lanes)| lanes >= 4)
    }

    /// Adds a request for each pair of iterations and blocks. Its recipient is its number.
    fn backlog(level: Level, threads: usize, jobs: &[(u32, usize)]) -> Backlog<usize> {
        let backlog = Backlog::new(level, threads);
        for (number, &(iterations, blocks)) in jobs.iter().enumerate() {
            backlog.add(cost(iterations), request(number, blocks), number);
        }
        backlog
    }

    /// Starts the job for a ticket without ending it.
    fn start(backlog: &Backlog<usize>, ticket: usize) -> Vec<usize> {
        backlog.take_batch(Ticket(ticket as u64)).iter().map(|entry| entry.recipient).collect()
    }

    #[test]
    fn a_job_fills_its_lanes_and_the_jobs_it_took_do_nothing() {
        for (level, lanes) in wide_levels() {
            let backlog = backlog(level, 1, &[(2, 1); 20]);
            assert_eq!(start(&backlog, 0), Vec::from_iter(0..lanes));
            assert_eq!(start(&backlog, 1), []);
        }
    }

    #[test]
    fn idle_threads_are_left_their_share() {
        for (level, _) in wide_levels() {
            let two_threads = backlog(level, 2, &[(2, 1); 6]);
            assert_eq!(start(&two_threads, 0), [0, 1, 2]);
            assert_eq!(start(&two_threads, 3), [3, 4, 5]);
            assert_eq!(start(&backlog(level, 6, &[(2, 1); 6]), 0), [0]);
        }
    }

    #[test]
    fn requests_of_another_cost_or_too_many_blocks_stay() {
        for (level, lanes) in wide_levels() {
            let backlog = backlog(level, 1, &[(2, 1), (3, 1), (2, lanes), (2, 2)]);
            assert_eq!(start(&backlog, 0), [0, 3]);
            assert_eq!(start(&backlog, 1), [1]);
            assert_eq!(start(&backlog, 2), [2]);
        }
    }

    #[test]
    fn every_recipient_gets_its_own_key_once() {
        let jobs: Vec<_> = (0..50).map(|number| (2 + number as u32 % 2, number % 4)).collect();
        for level in Level::available() {
            let backlog = backlog(level, 2, &jobs);
            let mut keys: Vec<_> = (0..50).flat_map(|ticket| backlog.run(Ticket(ticket), |_| {})).collect();
            keys.sort();
            let alone = jobs.iter().enumerate().map(|(number, &(iterations, blocks))| {
                let mut requests = [request(number, blocks)];
                derive(level, cost(iterations), &mut requests);
                let [request] = requests;
                (number, request.key)
            });
            assert_eq!(keys, Vec::from_iter(alone));
        }
    }
}
