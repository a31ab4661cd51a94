//! What I/O asks of a loop under any policy: to stay alive, and to call back in the pending or closing phase.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

pub struct Handles<T> {
    holds: Cell<usize>,
    pending: RefCell<VecDeque<T>>,
    closing: RefCell<Vec<T>>,
}

impl<T> Default for Handles<T> {
    fn default() -> Self {
        Self { holds: Cell::new(0), pending: RefCell::default(), closing: RefCell::default() }
    }
}

impl<T> Handles<T> {
    /// Counts one more referenced handle or request.
    #[inline]
    pub fn hold(&self) {
        self.holds.set(self.holds.get() + 1);
    }

    #[inline]
    pub fn release(&self) {
        self.holds.set(self.holds.get() - 1);
    }

    pub fn defer_pending(&self, completion: T) {
        self.pending.borrow_mut().push_back(completion);
    }

    pub fn defer_close(&self, completion: T) {
        self.closing.borrow_mut().push(completion);
    }

    #[inline]
    pub fn is_held(&self) -> bool {
        self.holds.get() > 0
    }

    #[inline]
    pub fn has_pending(&self) -> bool {
        !self.pending.borrow().is_empty()
    }

    #[inline]
    pub fn has_closing(&self) -> bool {
        !self.closing.borrow().is_empty()
    }

    pub fn take_pending(&self) -> impl Iterator<Item = T> + use<T> {
        self.pending.take().into_iter()
    }

    /// Last closed first.
    pub fn take_closing(&self) -> impl Iterator<Item = T> + use<T> {
        self.closing.take().into_iter().rev()
    }
}
