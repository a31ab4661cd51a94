//! The half of the seam that only watches: what a diagnosis needs besides the [`Event`]s that every host gets.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use crate::code::{Code, Following};
use crate::{Choice, Event, Host, Kind, Seam, Site, Steering, Ticket};

/// Names something that can keep the loop alive, such as a socket. Timers and jobs go by their tickets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HandleId(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Stdout,
    Stderr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collection {
    /// Of the nursery only.
    Minor,
    Major,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StackFrame {
    pub function: Option<String>,
    pub site: Site,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Detail<'a> {
    /// A timer's deadline is this far off. Told again when the timer is refreshed.
    Due(Ticket, Duration),
    /// Whether a timer or an immediate keeps the loop alive. Each does until this says otherwise.
    Referenced(Ticket, bool),
    /// The `then` or `await` behind a promise job, which is known only just before the job starts.
    Located(Ticket, Site),
    /// A callback that could run any number of times will not run again.
    Retired(Ticket),
    /// The loop has nothing to do, and sleeps.
    Sleeping,
    /// Poll has returned, whether it slept or not. The I/O callbacks that follow were ready by now.
    Woke,
    /// A job joins a queue of the pool that `threads` serve. One that is done on the loop's thread never does.
    JobQueued {
        ticket: Ticket,
        queue: &'static str,
        threads: usize,
    },
    /// Told from the pool's thread. Threads are numbered from one, across all queues.
    JobStarted {
        ticket: Ticket,
        thread: u32,
    },
    /// Told from the pool's thread.
    JobFinished(Ticket),
    /// `resource` is the name that `process.getActiveResourcesInfo` gives. A new handle holds nothing.
    HandleOpened {
        handle: HandleId,
        resource: &'static str,
        site: Option<Site>,
    },
    HandleHolds(HandleId, bool),
    HandleClosed(HandleId),
    Output(Stream, &'a [u8]),
    /// A collection has just ended.
    Collected {
        collection: Collection,
        took: Duration,
    },
    /// Bytes in the collected heap, not counting the nursery.
    Heap(u64),
    /// The stack, innermost frame first, with built-ins' frames. See [`Observer::wants_sample`].
    Sample(Vec<StackFrame>),
    /// The stack at which the loop may now stay for long, with no further sample.
    LongCall(Vec<StackFrame>),
    /// See [`Observer::following`].
    Code(Code),
    /// No callback starts after this. What is closed from here on is only being cleared away.
    Stopped {
        by_itself: bool,
    },
}

/// Watches a run and changes nothing in it. It is called from several threads, and must not call the engine.
pub trait Observer: Send + Sync {
    fn event(&self, event: &Event);
    fn detail(&self, detail: Detail<'_>);
    /// Finding a site costs a stack walk, so it is asked for each time.
    fn wants_site(&self, kind: Kind) -> bool;
    /// Asked every few milliseconds, from a thread of its own.
    fn wants_sample(&self) -> bool;
    /// Whether to be told each call and line of the user's code. Asked once, when the run starts.
    fn following(&self) -> Option<Following> {
        None
    }
    /// Who is to watch a worker that the page is starting.
    fn for_worker(&self) -> Option<Arc<dyn Observer>> {
        None
    }
}

/// A host that steers, with an observer beside it.
pub struct Observed {
    steering: Box<dyn Host>,
    observer: Arc<dyn Observer>,
}

impl Observed {
    /// With no `steering`, the run goes as a plain one does.
    pub fn new(steering: Option<Box<dyn Host>>, observer: Arc<dyn Observer>) -> Self {
        struct Plain;
        impl Host for Plain {}
        Self { steering: steering.unwrap_or_else(|| Box::new(Plain)), observer }
    }
}

#[deny(clippy::missing_trait_methods, reason = "a method left to its default would cut the steering host off")]
impl Host for Observed {
    fn steering(&self) -> Option<&dyn Steering> {
        self.steering.steering()
    }

    fn choose(&self, choice: Choice, options: usize) -> usize {
        self.steering.choose(choice, options)
    }

    fn event(&self, event: Event) {
        self.observer.event(&event);
        self.steering.event(event);
    }

    fn wants_site(&self, kind: Kind) -> bool {
        self.steering.wants_site(kind)
    }

    fn observer(&self) -> Option<Arc<dyn Observer>> {
        Some(self.observer.clone())
    }
}

/// The engine does not say when it queues a promise job, so the seam looks at the length of its queue before it
/// tells anything else. That keeps each job in its place among the other events, and inside the run that caused it.
#[derive(Default)]
pub(crate) struct Microtasks {
    count: Cell<Option<fn() -> usize>>,
    tickets: RefCell<VecDeque<Ticket>>,
}

impl Seam {
    pub fn count_microtasks_with(&self, count: fn() -> usize) {
        self.microtasks.count.set(Some(count));
    }

    pub(crate) fn notice_microtasks(&self) {
        let (Some(count), Some(host)) = (self.microtasks.count.get(), &self.host) else { return };
        let known = self.microtasks.tickets.borrow().len();
        for _ in known..count() {
            let ticket = self.next_ticket();
            self.microtasks.tickets.borrow_mut().push_back(ticket);
            host.event(Event::Scheduled { ticket, kind: Kind::Microtask, site: None });
        }
    }

    /// The ticket of the job at the head of the engine's queue, which the caller is about to take.
    #[inline]
    pub fn next_microtask(&self) -> Ticket {
        if !self.is_watched() {
            return Ticket::default();
        }
        self.notice_microtasks();
        let noticed = self.microtasks.tickets.borrow_mut().pop_front();
        noticed.unwrap_or_else(|| self.schedule(Kind::Microtask, || None))
    }

    #[inline]
    pub fn observer(&self) -> Option<&Arc<dyn Observer>> {
        self.observer.as_ref()
    }

    #[inline]
    pub fn note<'a>(&self, detail: impl FnOnce() -> Detail<'a>) {
        if let Some(observer) = &self.observer {
            self.notice_microtasks();
            observer.detail(detail());
        }
    }
}

impl Site {
    pub fn is_built_in(&self) -> bool {
        self.file.starts_with("node:")
    }

    pub fn is_in_package(&self) -> bool {
        self.file.contains("/node_modules/")
    }
}

impl StackFrame {
    /// The index of the innermost frame that is neither a built-in's nor, if there is a choice, a package's.
    pub fn users(stack: &[Self]) -> Option<usize> {
        let candidates = stack.iter().enumerate().filter(|(_, frame)| !frame.site.is_built_in());
        candidates.min_by_key(|(_, frame)| frame.site.is_in_package()).map(|(index, _)| index)
    }
}
