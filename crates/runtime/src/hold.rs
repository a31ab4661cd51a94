//! What keeps the loop alive.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gyre_engine::Cx;
use gyre_loop::Handles;

use crate::{Deferred, Runtime};

#[derive(Default)]
pub(crate) struct Holds {
    pub(crate) handles: Handles<Deferred>,
    counts: RefCell<Vec<(&'static str, usize)>>,
}

/// Keeps the loop alive while it is on, and is off once dropped.
pub struct Hold {
    holds: Rc<Holds>,
    kind: usize,
    is_on: Cell<bool>,
}

impl Hold {
    /// Starts off. `kind` is the name that `process.getActiveResourcesInfo` gives, such as `TCPSocketWrap`.
    pub fn new(cx: &Cx<'_>, kind: &'static str) -> Self {
        let holds = Runtime::of(cx).holds.clone();
        let mut counts = holds.counts.borrow_mut();
        let kind = counts.iter().position(|(name, _)| *name == kind).unwrap_or_else(|| {
            counts.push((kind, 0));
            counts.len() - 1
        });
        drop(counts);
        Self { holds, kind, is_on: Cell::new(false) }
    }

    pub fn on(cx: &Cx<'_>, kind: &'static str) -> Self {
        let hold = Self::new(cx, kind);
        hold.set(true);
        hold
    }

    #[inline]
    pub fn set(&self, on: bool) {
        if self.is_on.replace(on) == on {
            return;
        }
        let (_, count) = &mut self.holds.counts.borrow_mut()[self.kind];
        if on {
            *count += 1;
            self.holds.handles.hold();
        } else {
            *count -= 1;
            self.holds.handles.release();
        }
    }

    pub fn is_on(&self) -> bool {
        self.is_on.get()
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        self.set(false);
    }
}

impl Runtime {
    /// The kind of each hold that is on.
    pub fn active_holds(&self) -> Vec<&'static str> {
        self.holds.counts.borrow().iter().flat_map(|&(kind, count)| std::iter::repeat_n(kind, count)).collect()
    }
}
