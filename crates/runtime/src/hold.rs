//! What keeps the loop alive.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use gyre_engine::Cx;
use gyre_loop::{Detail, HandleId, Handles, Observer};

use crate::watching::users_site;
use crate::{Deferred, Runtime};

#[derive(Default)]
pub(crate) struct Holds {
    pub(crate) handles: Handles<Deferred>,
    counts: RefCell<Vec<(&'static str, usize)>>,
    handles_observed: Cell<u64>,
}

impl Holds {
    pub(crate) fn has(&self, kind: &str) -> bool {
        self.counts.borrow().iter().any(|&(name, count)| count > 0 && name == kind)
    }
}

/// Keeps the loop alive while it is on, and is off once dropped.
pub struct Hold {
    holds: Rc<Holds>,
    kind: usize,
    is_on: Cell<bool>,
    observed: Option<(Arc<dyn Observer>, HandleId)>,
}

impl Hold {
    /// Starts off. `kind` is the name that `process.getActiveResourcesInfo` gives, such as `TCPSocketWrap`.
    pub fn new(cx: &mut Cx<'_>, kind: &'static str) -> Self {
        let mut hold = Self::unobserved(cx, kind);
        if let Some(observer) = Runtime::of(cx).seam.observer() {
            let handle = HandleId(hold.holds.handles_observed.replace(hold.holds.handles_observed.get() + 1));
            observer.detail(Detail::HandleOpened { handle, resource: kind, site: users_site(cx) });
            hold.observed = Some((observer.clone(), handle));
        }
        hold
    }

    /// Starts on. It is for work that ends by itself, which an observer does not count among the handles.
    pub(crate) fn for_request(cx: &Cx<'_>, kind: &'static str) -> Self {
        let hold = Self::unobserved(cx, kind);
        hold.set(true);
        hold
    }

    fn unobserved(cx: &Cx<'_>, kind: &'static str) -> Self {
        let holds = Runtime::of(cx).holds.clone();
        let mut counts = holds.counts.borrow_mut();
        let kind = counts.iter().position(|(name, _)| *name == kind).unwrap_or_else(|| {
            counts.push((kind, 0));
            counts.len() - 1
        });
        drop(counts);
        Self { holds, kind, is_on: Cell::new(false), observed: None }
    }

    pub fn on(cx: &mut Cx<'_>, kind: &'static str) -> Self {
        let hold = Self::new(cx, kind);
        hold.set(true);
        hold
    }

    #[inline]
    pub fn set(&self, on: bool) {
        if self.is_on.replace(on) == on {
            return;
        }
        if let Some((observer, handle)) = &self.observed {
            observer.detail(Detail::HandleHolds(*handle, on));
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
        if let Some((observer, handle)) = &self.observed {
            observer.detail(Detail::HandleClosed(*handle));
        }
    }
}

impl Runtime {
    /// The kind of each hold that is on.
    pub fn active_holds(&self) -> Vec<&'static str> {
        self.holds.counts.borrow().iter().flat_map(|&(kind, count)| std::iter::repeat_n(kind, count)).collect()
    }
}
