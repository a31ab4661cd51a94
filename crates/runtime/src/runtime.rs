//! The state that one thread's loop keeps whatever its policy, and the one function that runs a task.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, mpsc};

use gyre_engine::{Binding, Cx, Error, Result, Value};
use gyre_loop::node::Outcome;
use gyre_loop::{Detail, Handles, Host, Instant, Kind, Seam, Steering, Ticket, Wait};

use crate::builtins::Builtins;
use crate::hold::Holds;
use crate::io::{Io, Remote};
use crate::jobs::Jobs;
use crate::steering::Steered;
use crate::watching::users_site;
use crate::{Library, OrOsError, clock, engine_tasks};

/// Work for a later phase. It runs with no JavaScript on the stack, so it calls back with [`crate::Callback::run`].
pub type Deferred = Box<dyn FnOnce(&mut Cx<'_>)>;

/// Asking whether an `await` can go on at once costs a walk of the stack. Between one I/O and the next it seldom can, so
/// only the jobs after this many ask.
const SHORT_CHECKPOINT: u64 = 8;

/// What differs between Node and a page: around every callback, and from the start of a program to its end.
pub trait Policy {
    /// Besides this crate's own.
    fn bindings(&self) -> &'static [Binding];
    /// Whether scripts may name the machine's files, descriptors and listening addresses.
    fn trusts_scripts(&self) -> bool;
    fn checkpoint(&self, cx: &mut Cx<'_>) -> Outcome;
    fn report_uncaught(&self, cx: &mut Cx<'_>, error: Value<'_>) -> Result<()>;
    /// Runs the entry script, or a page's first task.
    fn enter(&self, cx: &mut Cx<'_>);
    /// Returns false if nothing keeps the loop alive.
    fn turn(&self, cx: &mut Cx<'_>, wait: Wait) -> bool;
    /// Runs the loop dry, and then whatever marks the end of a program.
    fn run_to_end(&self, cx: &mut Cx<'_>);
    /// Stops the run if it has not stopped, lets go of what it holds, and gives the exit status.
    fn shut_down(&self, cx: &mut Cx<'_>) -> i32;
}

pub struct Runtime {
    pub seam: Seam,
    pub(crate) holds: Rc<Holds>,
    pub(crate) io: Rc<Io>,
    pub(crate) jobs: Jobs,
    pub(crate) builtins: Builtins,
    pub(crate) clock: clock::Clock,
    pub(crate) steered: Option<Box<Steered>>,
    pub policy: &'static dyn Policy,
    exit_code: Cell<Option<i32>>,
    pub(crate) has_timed_out: Arc<AtomicBool>,
    /// Dropped when the run ends, which calls off its deadline.
    pub(crate) running: Cell<Option<mpsc::Sender<()>>>,
}

impl Runtime {
    pub(crate) fn install(
        cx: &mut Cx<'_>,
        library: Library,
        policy: &'static dyn Policy,
        host: Option<Box<dyn Host>>,
    ) -> Result<()> {
        let origin = host.as_ref().and_then(|host| host.steering()).map(Steering::origin);
        let runtime = cx.add_state(Self {
            seam: Seam::new(host),
            holds: Rc::default(),
            io: Rc::new(Io::new().or_os_error("epoll_create")?),
            jobs: Jobs::default(),
            builtins: Builtins::new(library, policy.bindings()),
            clock: clock::Clock::start(origin),
            steered: origin.map(|_| Box::default()),
            policy,
            exit_code: Cell::new(None),
            has_timed_out: Arc::default(),
            running: Cell::new(None),
        });
        cx.set_task_queue(Box::new(engine_tasks::Queue(runtime.remote())));
        runtime.start_watching(cx)?;
        runtime.start_steering(cx)
    }

    #[inline]
    pub fn of<'s>(cx: &Cx<'s>) -> &'s Self {
        cx.try_state().expect("natives are only reachable through an installed runtime")
    }

    #[inline]
    pub fn now(&self) -> Instant {
        self.seam.steering().map_or_else(|| self.clock.elapsed(), Steering::now)
    }

    #[inline]
    pub fn handles(&self) -> &Handles<Deferred> {
        &self.holds.handles
    }

    /// For libuv's pending phase: write and shutdown completions, and connect errors that are known at once.
    pub fn defer_pending(&self, completion: impl FnOnce(&mut Cx<'_>) + 'static) {
        self.handles().defer_pending(Box::new(completion));
    }

    pub fn defer_close(&self, completion: impl FnOnce(&mut Cx<'_>) + 'static) {
        self.handles().defer_close(Box::new(completion));
    }

    pub fn remote(&self) -> Remote {
        self.io.remote()
    }

    /// Tells the host that a callback has been scheduled, and from which line if it asks.
    #[inline]
    pub fn schedule(&self, cx: &mut Cx<'_>, kind: Kind) -> Ticket {
        self.seam.schedule(kind, || users_site(cx))
    }

    /// Ends the run: no task starts after this. Return the error to unwind the script that is running.
    pub fn stop(&self, exit_code: i32) -> Error {
        if !self.is_stopped() {
            let has_timed_out = self.has_timed_out.load(SeqCst);
            self.seam.note(|| Detail::Stopped { by_itself: !has_timed_out });
            self.exit_code.set(Some(if has_timed_out { crate::deadline::TIMED_OUT } else { exit_code }));
        }
        Error::Terminated
    }

    #[inline]
    pub fn exit_code(&self) -> Option<i32> {
        self.exit_code.get()
    }

    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.exit_code.get().is_some()
    }

    /// Runs JavaScript from the loop and reports what it throws. Policies that place checkpoints themselves use this.
    #[inline]
    pub fn guard(&self, cx: &mut Cx<'_>, task: impl FnOnce(&mut Cx<'_>) -> Result<()>) -> Outcome {
        if self.is_stopped() {
            return Outcome::Threw;
        }
        let outcome = cx.scope(|cx| task(cx).map_or_else(|error| self.fail(cx, error), |()| Outcome::Returned));
        cx.set_context(None);
        cx.catch_up_after_task();
        outcome
    }

    #[cold]
    fn fail(&self, cx: &mut Cx<'_>, error: Error) -> Outcome {
        cx.prepare_for_effect();
        let thrown = cx.catch(error).filter(|_| !self.is_stopped());
        if let Err(error) = thrown.map_or(Err(Error::Terminated), |thrown| self.policy.report_uncaught(cx, thrown)) {
            cx.catch(error);
            self.stop(1);
        }
        Outcome::Threw
    }

    /// A microtask that throws is reported on the spot, and the rest follow.
    #[inline]
    pub fn run_microtasks(&self, cx: &mut Cx<'_>) -> Result<()> {
        let mut count = 0u64;
        while cx.has_microtasks() && !self.is_stopped() {
            count += 1;
            self.guard(cx, |cx| self.run_next_microtask(cx, count > SHORT_CHECKPOINT));
        }
        if self.is_stopped() { Err(Error::Terminated) } else { Ok(()) }
    }

    /// Call after the last task, on a stopped runtime.
    pub fn shut_down(&self, cx: &mut Cx<'_>) {
        cx.prepare_for_effect();
        self.stop_steering(cx);
        self.jobs.wait_for_file_jobs();
        self.io.close(cx);
        self.running.take();
    }
}

/// Runs a task and then the checkpoint. Call it only from the loop, with no JavaScript on the stack.
#[inline]
pub fn run_task(cx: &mut Cx<'_>, task: impl FnOnce(&mut Cx<'_>) -> Result<()>) -> Outcome {
    let runtime = Runtime::of(cx);
    let outcome = runtime.guard(cx, task);
    if outcome == Outcome::Returned {
        runtime.policy.checkpoint(cx);
    }
    outcome
}
