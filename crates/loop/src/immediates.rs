//! The `setImmediate` queue: first in, first out, with constant-time cancellation.

use std::collections::VecDeque;

use crate::Liveness;

/// An immediate's position among all that were ever queued.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ImmediateId(pub u64);

pub struct Immediates<T> {
    /// A cancelled immediate leaves a gap, so that ids stay positions.
    queue: VecDeque<Option<(T, Liveness)>>,
    front: u64,
    referenced: usize,
}

impl<T> Default for Immediates<T> {
    fn default() -> Self {
        Self { queue: VecDeque::new(), front: 0, referenced: 0 }
    }
}

impl<T> Immediates<T> {
    pub fn push(&mut self, immediate: T) -> ImmediateId {
        let id = self.end();
        self.queue.push_back(Some((immediate, Liveness::Referenced)));
        self.referenced += 1;
        id
    }

    pub fn cancel(&mut self, id: ImmediateId) -> Option<T> {
        let (immediate, liveness) = self.entry(id)?.take()?;
        self.referenced -= liveness.count();
        Some(immediate)
    }

    pub fn set_liveness(&mut self, id: ImmediateId, liveness: Liveness) {
        if let Some(Some((_, current))) = self.entry(id) {
            let before = std::mem::replace(current, liveness);
            self.referenced = self.referenced + liveness.count() - before.count();
        }
    }

    pub fn get(&mut self, id: ImmediateId) -> Option<&T> {
        self.entry(id)?.as_ref().map(|(immediate, _)| immediate)
    }

    pub fn referenced(&self) -> usize {
        self.referenced
    }

    /// The id that the next immediate will get, which bounds a batch.
    pub(crate) fn end(&self) -> ImmediateId {
        ImmediateId(self.front + self.queue.len() as u64)
    }

    pub(crate) fn pop_before(&mut self, end: ImmediateId) -> Option<T> {
        while self.front < end.0 {
            let next = self.cancel(ImmediateId(self.front));
            self.queue.pop_front();
            self.front += 1;
            if next.is_some() {
                return next;
            }
        }
        None
    }

    fn entry(&mut self, id: ImmediateId) -> Option<&mut Option<(T, Liveness)>> {
        self.queue.get_mut(usize::try_from(id.0.checked_sub(self.front)?).ok()?)
    }
}
