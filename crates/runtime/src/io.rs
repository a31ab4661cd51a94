//! The poll phase: ready descriptors, then finished jobs and messages from other threads, then signals and exits.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::io;
use std::os::fd::AsFd;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use gyre_engine::Cx;
use gyre_loop::Detail;
use gyre_sys::mailbox::Mailbox;
use gyre_sys::net::RING_SIZE;
use gyre_sys::poller::{Events, Interest, Poller, Readiness};
use gyre_sys::spin::{Spinner, Waker};
use slab::Slab;

use crate::socket::read_early;
use crate::{Deferred, OrOsError, Runtime, Steerable, run_task};

const MAILBOX_TOKEN: u64 = u64::MAX;
/// With fewer descriptors ready, reading them together gains little.
const CROWD: usize = 8;

pub(crate) type Mail = Box<dyn FnOnce(&mut Cx<'_>) + Send>;

pub trait Watcher: Any {
    /// Called from the poll phase, with no JavaScript on the stack, and only for what is still of interest.
    fn ready(self: Rc<Self>, cx: &mut Cx<'_>, readiness: Readiness);

    /// Signals and the exits of children come after everything else in their batch.
    fn comes_last(&self) -> bool {
        false
    }

    fn steerable(&self) -> Option<&dyn Steerable> {
        None
    }
}

struct Registration {
    /// With the slot's index this makes the token, so an event never reaches the slot's next user.
    generation: u32,
    interest: Interest,
    watcher: Rc<dyn Watcher>,
}

pub(crate) struct Io {
    poller: Poller,
    mailbox: Arc<Mailbox<Mail>>,
    registrations: RefCell<Slab<Registration>>,
    generation: Cell<u32>,
    events: RefCell<Events>,
    spinner: Spinner,
    /// Jobs that are done and messages that have arrived, in that order, for the next poll.
    arrivals: RefCell<VecDeque<Deferred>>,
    /// Emptied queues, kept for their capacity.
    spare_arrivals: Cell<VecDeque<Deferred>>,
    spare_ready: Cell<VecDeque<(u64, Readiness)>>,
}

impl Io {
    pub(crate) fn new() -> io::Result<Self> {
        let (poller, mailbox) = (Poller::new()?, Arc::new(Mailbox::new()?));
        poller.change(&*mailbox, MAILBOX_TOKEN, Interest::NONE, Interest::READABLE)?;
        Ok(Self {
            poller,
            mailbox,
            registrations: RefCell::default(),
            generation: Cell::new(0),
            events: RefCell::default(),
            spinner: Spinner::default(),
            arrivals: RefCell::default(),
            spare_arrivals: Cell::default(),
            spare_ready: Cell::default(),
        })
    }

    pub(crate) fn remote(&self) -> Remote {
        Remote(self.mailbox.clone())
    }

    /// Lets unread mail release what it carries, and breaks the cycles between watchers and their watches.
    pub(crate) fn close(&self, cx: &mut Cx<'_>) {
        self.mailbox.close().into_iter().for_each(|mail| mail(cx));
        self.arrivals.take().into_iter().for_each(|arrival| arrival(cx));
        drop(self.registrations.take());
    }

    pub(crate) fn arrivals_waiting(&self) -> usize {
        self.arrivals.borrow().len()
    }

    pub(crate) fn has_mail(&self) -> bool {
        self.mailbox.has_mail() || !self.arrivals.borrow().is_empty()
    }

    /// `test` gets each one's token too.
    pub(crate) fn any_steerable(&self, test: impl Fn(u64, &dyn Steerable) -> bool) -> bool {
        self.registrations.borrow().iter().any(|(slot, Registration { generation, watcher, .. })| {
            watcher.steerable().is_some_and(|steerable| test(u64::from(*generation) << 32 | slot as u64, steerable))
        })
    }

    fn collect_mail(&self) {
        if self.mailbox.has_mail() {
            let mut arrivals = self.arrivals.borrow_mut();
            self.mailbox.take_into(|mail| arrivals.push_back(mail));
        }
    }

    /// Makes no system call in a turn with nothing to poll and no reason to sleep.
    pub(crate) fn wait(
        &self,
        runtime: &Runtime,
        timeout: Option<Duration>,
        ready: &mut VecDeque<(u64, Readiness)>,
    ) -> io::Result<()> {
        let may_sleep = timeout != Some(Duration::ZERO) && self.arrivals.borrow().is_empty();
        let mut events = self.events.borrow_mut();
        if may_sleep && !self.mailbox.has_mail() && runtime.jobs.has_file_backlog() {
            gyre_sys::pool::help();
        }
        if may_sleep && !self.mailbox.has_mail() {
            runtime.seam.note(|| Detail::Sleeping);
            runtime.clock.idle(|| self.sleep(&mut events, timeout))?;
        } else if self.registrations.borrow().is_empty() {
            return Ok(());
        } else {
            self.poller.wait(&mut events, Some(Duration::ZERO))?;
        }
        for (token, readiness) in events.iter() {
            if token == MAILBOX_TOKEN { self.mailbox.silence() } else { ready.push_back((token, readiness)) }
        }
        Ok(())
    }

    fn sleep(&self, events: &mut Events, timeout: Option<Duration>) -> io::Result<()> {
        events.clear();
        let has_descriptors = !self.registrations.borrow().is_empty();
        let mut has_events =
            || has_descriptors && self.poller.wait(events, Some(Duration::ZERO)).is_ok() && !events.is_empty();
        if self.spinner.spin(|| has_events() || self.mailbox.has_mail()) {
            return Ok(());
        }
        let mut waited = Ok(());
        self.spinner.sleep(|| {
            waited = self.poller.wait(events, if self.mailbox.fall_asleep() { timeout } else { Some(Duration::ZERO) });
            self.mailbox.wake_up();
            self.mailbox.has_mail().then_some(Waker::OwnThread).or((!events.is_empty()).then_some(Waker::Outsider))
        });
        waited
    }

    /// An earlier callback of the batch may have changed the watcher's interest, or ended it.
    pub(crate) fn watcher_for(&self, token: u64, readiness: Readiness) -> Option<(Rc<dyn Watcher>, Readiness)> {
        let registrations = self.registrations.borrow();
        let registration = registrations.get(token as u32 as usize)?;
        let readable = readiness.readable && registration.interest.readable;
        let writable = readiness.writable && registration.interest.writable;
        (registration.generation == (token >> 32) as u32 && (readable || writable))
            .then(|| (registration.watcher.clone(), Readiness { readable, writable, ..readiness }))
    }
}

impl Runtime {
    /// For a callback that needs no waiting, yet belongs in the next poll phase.
    pub fn defer_poll(&self, arrival: impl FnOnce(&mut Cx<'_>) + 'static) {
        self.io.collect_mail();
        self.io.arrivals.borrow_mut().push_back(Box::new(arrival));
    }

    pub fn poll(&self, cx: &mut Cx<'_>, timeout: Option<Duration>) {
        let io = &*self.io;
        cx.prepare_for_effect();
        let cleanups = cx.take_finalization_cleanups();
        let timeout = if cleanups.is_empty() { timeout } else { Some(Duration::ZERO) };
        let mut ready = io.spare_ready.take();
        if !self.steered_wait(timeout, &mut ready)
            && let Err(error) = io.wait(self, timeout, &mut ready).or_os_error("epoll_wait")
        {
            run_task(cx, |_| Err(error));
        }
        self.seam.note(|| Detail::Woke);
        // A snapshot: what these callbacks start arrives in a later turn.
        io.collect_mail();
        let mut arrivals = io.arrivals.replace(io.spare_arrivals.take());
        let mut last = Vec::new();
        for (index, &(token, readiness)) in ready.iter().enumerate() {
            if index % RING_SIZE == 0 && ready.len() >= CROWD {
                let upcoming = ready.range(index..).take(RING_SIZE);
                read_early(cx, upcoming.filter_map(|&(token, readiness)| io.watcher_for(token, readiness)));
            }
            match io.watcher_for(token, readiness) {
                Some((watcher, _)) if watcher.comes_last() => last.push((token, readiness)),
                Some((watcher, readiness)) => self.serve(cx, watcher, readiness),
                None => {}
            }
        }
        while let Some(arrival) = arrivals.pop_front() {
            cx.scope(|cx| arrival(cx));
        }
        for cleanup in cleanups {
            run_task(cx, |cx| cx.call(cleanup.get(cx), ()).map(drop));
        }
        for (watcher, readiness) in last.into_iter().filter_map(|(token, readiness)| io.watcher_for(token, readiness)) {
            self.serve(cx, watcher, readiness);
        }
        cx.prepare_for_effect();
        ready.clear();
        io.spare_ready.set(ready);
        io.spare_arrivals.set(arrivals);
    }

    fn serve(&self, cx: &mut Cx<'_>, watcher: Rc<dyn Watcher>, readiness: Readiness) {
        if !self.is_stopped() {
            cx.scope(|cx| watcher.ready(cx, readiness));
        }
    }
}

/// A descriptor on the loop's poller. While there is any interest in it, the loop keeps its watcher.
/// It does not keep the loop alive: that takes a [`crate::Hold`].
pub struct Watch<D: AsFd> {
    descriptor: D,
    io: Rc<Io>,
    token: Cell<u64>,
    interest: Cell<Interest>,
}

impl<D: AsFd> Watch<D> {
    pub fn new(cx: &Cx<'_>, descriptor: D) -> Self {
        Self { descriptor, io: Runtime::of(cx).io.clone(), token: Cell::new(0), interest: Cell::default() }
    }

    #[inline]
    pub fn descriptor(&self) -> &D {
        &self.descriptor
    }

    #[inline]
    pub fn interest(&self) -> Interest {
        self.interest.get()
    }

    /// Free if nothing changes.
    #[inline]
    pub fn set_interest(&self, watcher: &Rc<impl Watcher + 'static>, interest: Interest) -> io::Result<()> {
        match interest {
            _ if interest == self.interest.get() => Ok(()),
            Interest::NONE => self.stop(),
            _ => self.change(watcher.clone(), interest),
        }
    }

    fn change(&self, watcher: Rc<dyn Watcher>, interest: Interest) -> io::Result<()> {
        let mut registrations = self.io.registrations.borrow_mut();
        let known = self.interest.get() != Interest::NONE;
        if !known {
            self.io.generation.set(self.io.generation.get().wrapping_add(1));
            self.token.set(u64::from(self.io.generation.get()) << 32 | registrations.vacant_key() as u64);
        }
        self.io.poller.change(&self.descriptor, self.token.get(), self.interest.get(), interest)?;
        self.interest.set(interest);
        match registrations.get_mut(self.token.get() as u32 as usize).filter(|_| known) {
            Some(registration) => registration.interest = interest,
            None => _ = registrations.insert(Registration { generation: self.io.generation.get(), interest, watcher }),
        }
        Ok(())
    }

    fn stop(&self) -> io::Result<()> {
        let before = self.interest.take();
        if before == Interest::NONE {
            return Ok(());
        }
        // Dropping the watcher may drop other watches, so the borrow ends first.
        let _registration = self.io.registrations.borrow_mut().try_remove(self.token.get() as u32 as usize);
        self.io.poller.change(&self.descriptor, self.token.get(), before, Interest::NONE)
    }
}

impl<D: AsFd> Drop for Watch<D> {
    fn drop(&mut self) {
        let _ = self.stop();
    }
}

/// Reaches a loop from any thread. It does not keep the loop alive.
#[derive(Clone)]
pub struct Remote(Arc<Mailbox<Mail>>);

impl Remote {
    /// How much mail the loop has ever been sent. A poll that starts after this reading runs all of that.
    pub fn posted(&self) -> u64 {
        self.0.posted()
    }

    /// `mail` runs in the poll phase, or during shutdown when no task can run any more. False if it never will.
    pub fn post(&self, mail: impl FnOnce(&mut Cx<'_>) + Send + 'static) -> bool {
        self.0.post(Box::new(mail)).is_ok()
    }

    pub(crate) fn ring(&self) {
        self.0.ring();
    }
}
