//! A list of frame or idle callbacks: run in order, cancelled by id, and cut off where a frame or period began.

use std::collections::BTreeMap;

pub struct Callbacks<T> {
    by_id: BTreeMap<u32, T>,
    last_id: u32,
}

impl<T> Default for Callbacks<T> {
    fn default() -> Self {
        Self { by_id: BTreeMap::new(), last_id: 0 }
    }
}

impl<T> Callbacks<T> {
    /// Ids count from one.
    pub fn add(&mut self, callback: T) -> u32 {
        self.last_id = self.last_id.wrapping_add(1);
        self.by_id.insert(self.last_id, callback);
        self.last_id
    }

    pub fn cancel(&mut self, id: u32) -> Option<T> {
        self.by_id.remove(&id)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.by_id.is_empty()
    }

    /// The id that the next callback will get.
    pub(super) fn end(&self) -> u32 {
        self.last_id.saturating_add(1)
    }

    pub(super) fn has_before(&self, end: u32) -> bool {
        self.by_id.first_key_value().is_some_and(|(&id, _)| id < end)
    }

    pub(super) fn pop_before(&mut self, end: u32) -> Option<T> {
        self.by_id.first_entry().filter(|entry| *entry.key() < end).map(|entry| entry.remove())
    }
}
