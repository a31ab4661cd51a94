//! Workers: each is a thread with an engine and a loop of its own, joined to its parent by a port.
//!
//! A thread with nothing to do *rests*: it notes how much mail it has dealt with, and sleeps. Only mail can give it
//! work again, so the page ends when every thread rests and none has been sent more.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use gyre_engine::{Binding, Cx, Error, Interrupter, Result, binding};
use gyre_loop::browser::Driver;
use gyre_loop::{Fork, Host, Observed, Steering, Wait};
use gyre_runtime::messaging::{Endpoint, Port};
use gyre_runtime::{Remote, Runtime, Setup, call_export};

use crate::driver::browser_loop;
use crate::net::Folder;
use crate::{Page, page};

pub(crate) const BINDING: Binding = binding!("page_worker", [start, terminate, take_parent_port]);

const PAGE: usize = 0;
const MOST_WORKERS: usize = 512;
const SCRIPT_STACK: usize = 2 << 20;

#[derive(Default)]
struct Thread {
    running: Option<(Interrupter, Remote)>,
    rests_at: Option<u64>,
    /// It has ended, or has been told to.
    is_over: bool,
}

/// What the threads of one page share.
#[derive(Default)]
pub(crate) struct Family {
    /// By id.
    threads: Mutex<Vec<Thread>>,
    pub(crate) has_failed: AtomicBool,
}

impl Family {
    fn threads(&self) -> MutexGuard<'_, Vec<Thread>> {
        self.threads.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns false if the thread was terminated before it got this far.
    fn join(&self, cx: &Cx<'_>, id: usize) -> bool {
        let thread = &mut self.threads()[id];
        thread.running = Some((cx.interrupter(), Runtime::of(cx).remote()));
        !thread.is_over
    }

    /// Returns whether all now rest.
    fn rest(&self, id: usize, mail_seen: u64) -> bool {
        let mut threads = self.threads();
        threads[id].rests_at = Some(mail_seen);
        if id != PAGE {
            wake_page(&threads);
        }
        let rests = |thread: &Thread| {
            thread.running.as_ref().is_some_and(|(_, remote)| thread.rests_at == Some(remote.posted()))
        };
        threads.iter().all(|thread| thread.is_over || rests(thread))
    }

    /// The interrupt stops a busy worker, and the mail a resting one.
    fn end(&self, id: usize) {
        let mut threads = self.threads();
        threads[id].is_over = true;
        if let Some((interrupter, remote)) = threads[id].running.take() {
            interrupter.terminate();
            remote.post(|cx| _ = Runtime::of(cx).stop(0));
        }
        wake_page(&threads);
    }
}

fn wake_page(threads: &[Thread]) {
    if let Some((_, remote)) = &threads[PAGE].running {
        remote.post(|_| {});
    }
}

struct Member {
    family: Arc<Family>,
    id: usize,
    parent_port: Cell<Option<Endpoint>>,
    children: RefCell<Vec<usize>>,
}

fn member<'s>(cx: &Cx<'s>) -> &'s Member {
    cx.try_state().unwrap_or_else(|| {
        let family = Arc::new(Family { threads: Mutex::new(vec![Thread::default()]), ..Family::default() });
        family.join(cx, PAGE);
        cx.add_state(Member { family, id: PAGE, parent_port: Cell::new(None), children: RefCell::default() })
    })
}

pub(crate) fn family<'s>(cx: &Cx<'s>) -> &'s Family {
    &member(cx).family
}

/// Runs this thread's loop: a worker's until it is stopped, and the page's until no thread can do anything.
pub(crate) fn run_until_all_rest(cx: &mut Cx<'_>) {
    loop {
        browser_loop(cx, Wait::AsNeeded).run();
        if !rest(cx, Wait::AsNeeded) {
            return;
        }
    }
}

/// One step of [`run_until_all_rest`]. Returns whether there may be more.
pub(crate) fn turn_or_rest(cx: &mut Cx<'_>, wait: Wait) -> bool {
    let mut page_loop = browser_loop(cx, wait);
    if !page_loop.is_alive() {
        return rest(cx, wait);
    }
    page_loop.turn();
    !page_loop.driver.is_stopped()
}

/// Waits for mail, unless there is some already or none can come. Returns whether there may be more to do.
fn rest(cx: &mut Cx<'_>, wait: Wait) -> bool {
    let (Member { family, id, .. }, runtime) = (member(cx), Runtime::of(cx));
    if runtime.is_stopped() {
        return false;
    }
    let (mut page_loop, remote) = (browser_loop(cx, wait), runtime.remote());
    let mail_seen = remote.posted();
    page_loop.driver.poll(Some(Duration::ZERO));
    if !page_loop.is_alive() && !runtime.is_stopped() && remote.posted() == mail_seen {
        if family.rest(*id, mail_seen) && *id == PAGE {
            return false;
        }
        page_loop.driver.poll(None);
    }
    !runtime.is_stopped()
}

/// A worker does not outlive its parent.
pub(crate) fn terminate_children(cx: &Cx<'_>) {
    member(cx).children.take().into_iter().for_each(|id| family(cx).end(id));
}

fn run_worker(cx: &mut Cx<'_>, member: Member) {
    let (Member { family, id, .. }, runtime) = (cx.add_state(member), Runtime::of(cx));
    if family.join(cx, *id) {
        page::enter(cx, "browser/worker/scope");
        run_until_all_rest(cx);
    }
    if gyre_engine::is_heap_exhausted()
        && let Err(error) = call_export(cx, "browser/worker/scope", "reportFullHeap", ())
    {
        cx.catch(error);
    }
    runtime.stop(0);
    terminate_children(cx);
    runtime.shut_down(cx);
}

/// Gives `port` to a new thread, and returns its id.
fn start(cx: &mut Cx, port: Rc<Port>) -> Result<usize> {
    let (parent, gone) = (member(cx), || Error::new("No page is running"));
    let setup = Setup { stack_size: SCRIPT_STACK, ..*cx.try_state().ok_or_else(gone)? };
    let page = cx.try_state::<Page>().ok_or_else(gone)?.clone();
    let (folder, family) = (cx.try_state::<Folder>().ok_or_else(gone)?.clone(), parent.family.clone());
    let mut threads = parent.family.threads();
    if threads.iter().filter(|thread| !thread.is_over).count() > MOST_WORKERS {
        return Err(Error::range_error(format!("A page may have at most {MOST_WORKERS} workers at a time")));
    }
    let (id, parent_port) = (threads.len(), Cell::new(port.detach(cx)));
    let fork = Runtime::of(cx).seam.steering().map(Steering::fork);
    let observer = Runtime::of(cx).seam.observer().and_then(|observer| observer.for_worker());
    let run = move || {
        let (mut host, _presence) = fork.map(Fork::into_parts).unzip();
        if let Some(observer) = observer {
            host = Some(Box::new(Observed::new(host, observer)) as Box<dyn Host>);
        }
        let member = Member { family: family.clone(), id, parent_port, children: RefCell::default() };
        match page::start_thread(setup, page, folder, host) {
            Ok(mut engine) => engine.scope(|cx| run_worker(cx, member)),
            Err(fault) => gyre_sys::say!("gyre: a worker: {fault}"),
        }
        family.end(id);
    };
    let thread = std::thread::Builder::new().name(format!("worker-{id}")).stack_size(SCRIPT_STACK + (1 << 20));
    thread.spawn(run).map_err(|error| Error::new(format!("Cannot start a worker: {error}")))?;
    threads.push(Thread::default());
    parent.children.borrow_mut().push(id);
    Ok(id)
}

fn terminate(cx: &mut Cx, id: usize) -> Result<()> {
    if member(cx).children.borrow().contains(&id) {
        family(cx).end(id);
    }
    Ok(())
}

fn take_parent_port(cx: &mut Cx) -> Result<Option<Rc<Port>>> {
    Ok(member(cx).parent_port.take().map(|endpoint| Port::new(cx, endpoint)))
}
