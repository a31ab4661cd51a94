//! Node's timers: one first-in, first-out list for each duration, and the lists ordered by expiry.
//!
//! A list's expiry is only a lower bound: cancelling or refreshing its first timer leaves it alone, and a pass that
//! finds nothing due there moves it on. That makes start, cancel and refresh constant-time, and it is visible:
//! overdue timers run list by list, not by deadline. Follows Node 26.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::{Liveness, Millis};

/// Valid until its timer is cancelled or taken; afterwards it may name another timer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimerId(pub u32);

/// A timer that a pass has picked. Callbacks may cancel it, and reuse its id, before it is taken.
#[derive(Clone, Copy)]
pub(crate) struct Picked {
    id: TimerId,
    generation: u32,
}

/// Lists that expire together run in the order in which they got that expiry.
type Rank = (Millis, u64);

/// A timer, or the sentinel that closes a list's ring. Links are indices into `Timers::links`.
struct Link<T> {
    previous: u32,
    next: u32,
    sentinel: u32,
    generation: u32,
    duration_ms: u32,
    started: Millis,
    liveness: Liveness,
    timer: Option<T>,
}

struct List {
    sentinel: u32,
    rank: Rank,
}

pub struct Timers<T> {
    links: Vec<Link<T>>,
    free: Vec<u32>,
    lists: FxHashMap<u32, List>,
    durations_by_rank: BTreeMap<Rank, u32>,
    ranks_given: u64,
    referenced: usize,
}

impl<T> Default for Timers<T> {
    fn default() -> Self {
        Self {
            links: Vec::new(),
            free: Vec::new(),
            lists: FxHashMap::default(),
            durations_by_rank: BTreeMap::new(),
            ranks_given: 0,
            referenced: 0,
        }
    }
}

impl<T> Timers<T> {
    /// A duration of zero counts as one, so a timer never runs in the pass that started it.
    pub fn start(&mut self, now: Millis, duration_ms: u32, liveness: Liveness, timer: T) -> TimerId {
        let duration_ms = duration_ms.max(1);
        let sentinel = match self.lists.get(&duration_ms) {
            Some(list) => list.sentinel,
            None => self.add_list(now, duration_ms),
        };
        let index = self.allocate(now, duration_ms, liveness, Some(timer));
        self.append(sentinel, index);
        self.referenced += liveness.count();
        TimerId(index)
    }

    /// Restarts the count and moves the timer to the back of its list.
    pub fn refresh(&mut self, id: TimerId, now: Millis) {
        let Some(link) = self.live(id) else { return };
        link.started = now;
        let sentinel = link.sentinel;
        self.unlink(id.0);
        self.append(sentinel, id.0);
    }

    pub fn cancel(&mut self, id: TimerId) -> Option<T> {
        let &mut Link { sentinel, duration_ms, liveness, .. } = self.live(id)?;
        let timer = self.remove(id);
        // An unreferenced timer is typically a socket's, soon followed by another: its list stays for that one.
        if liveness == Liveness::Referenced && self.link(sentinel).next == sentinel {
            self.remove_list(duration_ms);
        }
        timer
    }

    pub fn set_liveness(&mut self, id: TimerId, liveness: Liveness) {
        if let Some(link) = self.live(id) {
            let before = std::mem::replace(&mut link.liveness, liveness);
            self.referenced = self.referenced + liveness.count() - before.count();
        }
    }

    /// A timer that has not run yet, and its duration in milliseconds.
    pub fn get(&self, id: TimerId) -> Option<(&T, u32)> {
        let link = self.links.get(id.0 as usize)?;
        Some((link.timer.as_ref()?, link.duration_ms))
    }

    pub fn referenced(&self) -> usize {
        self.referenced
    }

    pub(crate) fn next_expiry(&self) -> Option<Millis> {
        self.durations_by_rank.first_key_value().map(|((expiry, _), _)| *expiry)
    }

    /// When the newest timer of this duration is due.
    pub(crate) fn last_deadline(&self, duration_ms: u32) -> Option<Millis> {
        let last = self.link(self.link(self.lists.get(&duration_ms)?.sentinel).previous);
        last.timer.is_some().then(|| last.started.after(duration_ms))
    }

    /// The duration of the first list that has expired.
    pub(crate) fn expired_list(&self, now: Millis) -> Option<u32> {
        let ((expiry, _), duration_ms) = self.durations_by_rank.first_key_value()?;
        (*expiry <= now).then_some(*duration_ms)
    }

    /// The first timer of an expired list, if it is due. Otherwise the list is moved on, or dropped if empty.
    pub(crate) fn pick(&mut self, duration_ms: u32, now: Millis) -> Option<Picked> {
        let &List { sentinel, rank } = self.lists.get(&duration_ms).filter(|list| list.rank.0 <= now)?;
        let first = self.link(sentinel).next;
        if first == sentinel {
            self.remove_list(duration_ms);
            return None;
        }
        let deadline = self.link(first).started.after(duration_ms);
        if deadline <= now {
            return Some(Picked { id: TimerId(first), generation: self.link(first).generation });
        }
        self.durations_by_rank.remove(&rank);
        self.rank_list(duration_ms, sentinel, deadline);
        None
    }

    pub(crate) fn take(&mut self, picked: Picked) -> Option<T> {
        self.live(picked.id).filter(|link| link.generation == picked.generation)?;
        self.remove(picked.id)
    }

    fn link(&self, index: u32) -> &Link<T> {
        &self.links[index as usize]
    }

    fn link_mut(&mut self, index: u32) -> &mut Link<T> {
        &mut self.links[index as usize]
    }

    fn live(&mut self, id: TimerId) -> Option<&mut Link<T>> {
        self.links.get_mut(id.0 as usize).filter(|link| link.timer.is_some())
    }

    /// The new link is a ring of one.
    fn allocate(&mut self, started: Millis, duration_ms: u32, liveness: Liveness, timer: Option<T>) -> u32 {
        let index = self.free.pop().unwrap_or(self.links.len() as u32);
        let mut link = Link {
            previous: index,
            next: index,
            sentinel: index,
            generation: 0,
            duration_ms,
            started,
            liveness,
            timer,
        };
        match self.links.get_mut(index as usize) {
            Some(reused) => {
                link.generation = reused.generation.wrapping_add(1);
                *reused = link;
            }
            None => self.links.push(link),
        }
        index
    }

    fn append(&mut self, sentinel: u32, index: u32) {
        let last = std::mem::replace(&mut self.link_mut(sentinel).previous, index);
        self.link_mut(last).next = index;
        let link = self.link_mut(index);
        (link.previous, link.next, link.sentinel) = (last, sentinel, sentinel);
    }

    fn unlink(&mut self, index: u32) {
        let &Link { previous, next, .. } = self.link(index);
        self.link_mut(previous).next = next;
        self.link_mut(next).previous = previous;
    }

    fn remove(&mut self, TimerId(index): TimerId) -> Option<T> {
        self.unlink(index);
        self.free.push(index);
        self.referenced -= self.link(index).liveness.count();
        self.link_mut(index).timer.take()
    }

    fn add_list(&mut self, now: Millis, duration_ms: u32) -> u32 {
        let sentinel = self.allocate(now, duration_ms, Liveness::Unreferenced, None);
        self.rank_list(duration_ms, sentinel, now.after(duration_ms));
        sentinel
    }

    fn rank_list(&mut self, duration_ms: u32, sentinel: u32, expiry: Millis) {
        self.ranks_given += 1;
        let rank = (expiry, self.ranks_given);
        self.durations_by_rank.insert(rank, duration_ms);
        self.lists.insert(duration_ms, List { sentinel, rank });
    }

    fn remove_list(&mut self, duration_ms: u32) {
        if let Some(list) = self.lists.remove(&duration_ms) {
            self.durations_by_rank.remove(&list.rank);
            self.free.push(list.sentinel);
        }
    }
}
