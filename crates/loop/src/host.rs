//! The seam between the loop and whatever watches or steers it.
//!
//! Every source of callbacks takes a [`Ticket`] when it schedules one and shows it when the callback runs.
//! A plain run has no host, and each call here is then one predictable branch.

use std::cell::Cell;
use std::sync::Arc;

use crate::browser::{RenderStep, Source};
use crate::observer::Microtasks;
use crate::{Instant, Observer, Steering};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Entry,
    Pending,
    Poll,
    Check,
    Closing,
    Timers,
    Exit,
    /// A page runs one task from this source. Between tasks it polls.
    Task(Source),
    Render(RenderStep),
    Idle,
}

/// Where a callback comes from. The names say which operation, such as `fs.stat` or `socket`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Script,
    Timer,
    Immediate,
    Tick,
    Microtask,
    Job(&'static str),
    Io(&'static str),
    /// A page's task, other than a timer.
    Task(Source),
    AnimationFrame,
    IdleCallback,
    /// A page's event listener. It runs inside another callback, any number of times.
    Listener,
    /// The callback of a page's mutation, resize or intersection observer, which runs as a listener does.
    Observer,
}

/// The line of the user's program that scheduled a callback.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    pub file: String,
    pub line: u32,
    pub column: u32,
}

/// Names a scheduled callback. Without a host every ticket is the default one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ticket(pub u32);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Phase(Phase),
    Scheduled {
        ticket: Ticket,
        kind: Kind,
        site: Option<Site>,
    },
    Cancelled(Ticket),
    Started(Ticket),
    Ended(Ticket),
    /// A page starts to render the frame with this timestamp.
    Frame(Instant),
    /// The page was too busy for the whole of the display period that began then.
    FrameDropped(Instant),
}

/// A point where Node or a browser itself could go more than one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Which of the descriptors that one poll found ready is served first.
    ReadyDescriptor,
    /// Which of a page's task sources, rendering among them, runs its oldest task next. Chromium's choice is the first.
    TaskSource,
}

/// The defaults are those of a plain run.
pub trait Host {
    /// For a host that owns the clock and poll's wait.
    fn steering(&self) -> Option<&dyn Steering> {
        None
    }

    /// An index below `options`.
    fn choose(&self, _choice: Choice, _options: usize) -> usize {
        0
    }

    fn event(&self, _event: Event) {}

    /// Finding a site costs a stack walk, so a host has to ask.
    fn wants_site(&self, _kind: Kind) -> bool {
        false
    }

    /// Asked once, when the run starts. See [`crate::Observed`].
    fn observer(&self) -> Option<Arc<dyn Observer>> {
        None
    }
}

#[derive(Default)]
pub struct Seam {
    pub(crate) host: Option<Box<dyn Host>>,
    pub(crate) observer: Option<Arc<dyn Observer>>,
    pub(crate) microtasks: Microtasks,
    last_ticket: Cell<u32>,
}

impl Seam {
    pub fn new(host: Option<Box<dyn Host>>) -> Self {
        Self { observer: host.as_ref().and_then(|host| host.observer()), host, ..Self::default() }
    }

    /// Fast paths that would hide callbacks from a host check this.
    #[inline]
    pub fn is_watched(&self) -> bool {
        self.host.is_some()
    }

    #[inline]
    pub fn steering(&self) -> Option<&dyn Steering> {
        self.host.as_ref()?.steering()
    }

    #[inline]
    pub fn choose(&self, choice: Choice, options: usize) -> usize {
        match &self.host {
            Some(host) if options > 1 => host.choose(choice, options).min(options - 1),
            _ => 0,
        }
    }

    #[inline]
    pub fn tell(&self, event: impl FnOnce() -> Event) {
        if let Some(host) = &self.host {
            self.notice_microtasks();
            host.event(event());
        }
    }

    #[inline]
    pub fn schedule(&self, kind: Kind, site: impl FnOnce() -> Option<Site>) -> Ticket {
        let Some(host) = &self.host else { return Ticket::default() };
        self.notice_microtasks();
        let ticket = self.next_ticket();
        let site = self.wants_site(kind).then(site).flatten();
        host.event(Event::Scheduled { ticket, kind, site });
        ticket
    }

    pub fn wants_site(&self, kind: Kind) -> bool {
        self.host.as_ref().is_some_and(|host| host.wants_site(kind))
            || self.observer.as_ref().is_some_and(|observer| observer.wants_site(kind))
    }

    pub(crate) fn next_ticket(&self) -> Ticket {
        self.last_ticket.set(self.last_ticket.get().wrapping_add(1));
        Ticket(self.last_ticket.get())
    }

    /// Runs `callback` between its start and end events.
    #[inline]
    pub fn observe<R>(&self, ticket: Ticket, callback: impl FnOnce() -> R) -> R {
        self.tell(|| Event::Started(ticket));
        let result = callback();
        self.tell(|| Event::Ended(ticket));
        result
    }
}
