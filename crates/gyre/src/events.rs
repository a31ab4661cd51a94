//! The host that passes the loop's events to an embedder's listener.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use gyre_loop::{Choice, Event, Host, Kind, Observer, Steering};

pub(crate) type Listener = Box<dyn FnMut(Duration, &Event)>;

pub(crate) struct Listening {
    inner: Option<Box<dyn Host>>,
    listener: RefCell<Listener>,
    start: Instant,
}

impl Listening {
    pub(crate) fn new(inner: Option<Box<dyn Host>>, listener: Listener) -> Self {
        Self { inner, listener: listener.into(), start: Instant::now() }
    }
}

#[deny(clippy::missing_trait_methods, reason = "a method left to its default would cut the inner host off")]
impl Host for Listening {
    fn steering(&self) -> Option<&dyn Steering> {
        self.inner.as_ref()?.steering()
    }

    fn choose(&self, choice: Choice, options: usize) -> usize {
        self.inner.as_ref().map_or(0, |inner| inner.choose(choice, options))
    }

    fn event(&self, event: Event) {
        let time = self.steering().map_or_else(|| self.start.elapsed(), |it| Duration::from_nanos(it.now().0));
        self.listener.borrow_mut()(time, &event);
        if let Some(inner) = &self.inner {
            inner.event(event);
        }
    }

    fn wants_site(&self, _: Kind) -> bool {
        true
    }

    fn observer(&self) -> Option<Arc<dyn Observer>> {
        self.inner.as_ref()?.observer()
    }
}
