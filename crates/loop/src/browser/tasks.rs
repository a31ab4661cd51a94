//! Task queues: one for each source, each ordered by priority and then by age.
//!
//! A delayed task joins its queue only between tasks, and is as young as that moment.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use crate::{Instant, Liveness};

/// Tasks of one source and priority keep their order. Between sources the standard promises none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Source {
    UserInput,
    Timer,
    Dom,
    Networking,
    Navigation,
    PostedMessage,
    PortMessage,
    Scheduler,
    FileReading,
    Media,
    ImageDecoding,
    Geolocation,
    IntersectionObserver,
    IdleTimeout,
    Rendering,
}

impl Source {
    pub const ALL: [Self; 15] = [
        Self::UserInput,
        Self::Timer,
        Self::Dom,
        Self::Networking,
        Self::Navigation,
        Self::PostedMessage,
        Self::PortMessage,
        Self::Scheduler,
        Self::FileReading,
        Self::Media,
        Self::ImageDecoding,
        Self::Geolocation,
        Self::IntersectionObserver,
        Self::IdleTimeout,
        Self::Rendering,
    ];
}

/// The most urgent first. A continuation is what `scheduler.yield` queues.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    Input,
    StarvedFrame,
    BlockingContinuation,
    Blocking,
    NormalContinuation,
    Normal,
    BackgroundContinuation,
    Background,
}

/// Never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TaskId(pub u64);

/// The least runs first.
pub(super) type Rank = (Priority, u64);

#[derive(Clone, Copy)]
enum Place {
    Delayed { until: Instant },
    Queued { order: u64 },
}

struct Entry<T> {
    source: Source,
    priority: Priority,
    place: Place,
    liveness: Liveness,
    task: T,
}

pub struct Tasks<T> {
    entries: FxHashMap<TaskId, Entry<T>>,
    queues: [BTreeMap<Rank, TaskId>; Source::ALL.len()],
    delayed: BTreeSet<(Instant, TaskId)>,
    last_order: u64,
    referenced: usize,
}

impl<T> Default for Tasks<T> {
    fn default() -> Self {
        let (entries, queues, delayed) = Default::default();
        Self { entries, queues, delayed, last_order: 0, referenced: 0 }
    }
}

impl<T> Tasks<T> {
    /// With no deadline the task joins its queue at once.
    pub fn add(&mut self, source: Source, deadline: Option<Instant>, liveness: Liveness, task: T) -> TaskId {
        let order = self.next_order();
        let priority = if source == Source::UserInput { Priority::Input } else { Priority::Normal };
        let place = deadline.map_or(Place::Queued { order }, |until| Place::Delayed { until });
        self.insert(TaskId(order), Entry { source, priority, place, liveness, task });
        TaskId(order)
    }

    pub fn cancel(&mut self, id: TaskId) -> Option<T> {
        self.remove(id).map(|entry| entry.task)
    }

    /// The task keeps its age.
    pub fn set_priority(&mut self, id: TaskId, priority: Priority) {
        if let Some(entry) = self.remove(id) {
            self.insert(id, Entry { priority, ..entry });
        }
    }

    pub(super) fn next_order(&mut self) -> u64 {
        self.last_order += 1;
        self.last_order
    }

    pub(super) fn is_holding(&self) -> bool {
        self.referenced > 0
    }

    pub(super) fn next_deadline(&self) -> Option<Instant> {
        self.delayed.first().map(|&(until, _)| until)
    }

    /// Queues the delayed tasks that are due, by deadline.
    pub(super) fn ripen(&mut self, now: Instant) {
        while let Some(&(_, id)) = self.delayed.first().filter(|(until, _)| *until <= now) {
            let place = Place::Queued { order: self.next_order() };
            if let Some(entry) = self.remove(id) {
                self.insert(id, Entry { place, ..entry });
            }
        }
    }

    pub(super) fn heads(&self) -> impl Iterator<Item = (Rank, Source)> {
        self.queues.iter().zip(Source::ALL).filter_map(|(queue, source)| Some((*queue.first_key_value()?.0, source)))
    }

    pub(super) fn take(&mut self, source: Source) -> Option<T> {
        self.cancel(*self.queues[source as usize].first_key_value()?.1)
    }

    fn insert(&mut self, id: TaskId, entry: Entry<T>) {
        match entry.place {
            Place::Delayed { until } => _ = self.delayed.insert((until, id)),
            Place::Queued { order } => _ = self.queues[entry.source as usize].insert((entry.priority, order), id),
        }
        self.referenced += entry.liveness.count();
        self.entries.insert(id, entry);
    }

    fn remove(&mut self, id: TaskId) -> Option<Entry<T>> {
        let entry = self.entries.remove(&id)?;
        match entry.place {
            Place::Delayed { until } => _ = self.delayed.remove(&(until, id)),
            Place::Queued { order } => _ = self.queues[entry.source as usize].remove(&(entry.priority, order)),
        }
        self.referenced -= entry.liveness.count();
        Some(entry)
    }
}
