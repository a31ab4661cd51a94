//! Runs Node's policy on the engine: its callbacks, and the checkpoint of ticks, microtasks and rejections.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::VecDeque;
use std::time::Duration;

use gyre_engine::{Binding, Cx, FromJs, Promise, PromiseState, Rejection, Result, Root, Value, binding};
use gyre_loop::node::{self, NodeLoop, Outcome, Queues};
use gyre_loop::{Event, Instant, Kind, Ticket, Wait};
use gyre_runtime::{Deferred, Policy, Runtime, call_export};

use crate::bootstrap;

pub(crate) const BINDING: Binding = binding!("loop", [set_tick_runner, run_checkpoint], pure [ticks_are_waiting, tick_scheduled, tick_started, tick_ended]);

/// A `Timeout` or an `Immediate`.
pub(crate) struct Scheduled {
    pub(crate) object: Root,
    pub(crate) ticket: Ticket,
}

#[derive(Default)]
pub(crate) struct NodeState {
    pub(crate) queues: Queues<Scheduled>,
    /// The JavaScript that calls a timer's callback, and an immediate's.
    pub(crate) runners: OnceCell<(Root, Root)>,
    /// Ticks are queued and run in JavaScript, where a chain of them never crosses into Rust.
    tick_runner: OnceCell<Root>,
    has_ticks: Cell<bool>,
    /// For a host: the tickets of the ticks that wait, and of those that are running.
    tick_tickets: RefCell<VecDeque<Ticket>>,
    running_ticks: RefCell<Vec<Ticket>>,
    has_reported_rejection: Cell<bool>,
}

pub(crate) struct Driver<'a, 's> {
    cx: &'a mut Cx<'s>,
    runtime: &'s Runtime,
    state: &'s NodeState,
    wait: Wait,
}

pub(crate) fn node_loop<'a, 's>(cx: &'a mut Cx<'s>, wait: Wait) -> NodeLoop<'s, Driver<'a, 's>> {
    let (runtime, state) = (Runtime::of(cx), cx.state::<NodeState>());
    NodeLoop {
        driver: Driver { cx, runtime, state, wait },
        queues: &state.queues,
        handles: runtime.handles(),
        seam: &runtime.seam,
    }
}

impl Driver<'_, '_> {
    #[inline]
    fn run_scheduled(&mut self, runner: Option<&Root>, Scheduled { object, ticket }: Scheduled) -> Outcome {
        let Some(runner) = runner else { return Outcome::Returned };
        let seam = &self.runtime.seam;
        self.runtime.guard(self.cx, |cx| seam.observe(ticket, || cx.call(runner.get(cx), (object,))).map(drop))
    }
}

impl node::Driver for Driver<'_, '_> {
    type Scheduled = Scheduled;
    type Deferred = Deferred;

    fn now(&self) -> Instant {
        self.runtime.now()
    }

    fn is_stopped(&self) -> bool {
        self.runtime.is_stopped()
    }

    fn run_timer(&mut self, timer: Scheduled) -> Outcome {
        self.run_scheduled(self.state.runners.get().map(|(timers, _)| timers), timer)
    }

    fn run_immediate(&mut self, immediate: Scheduled) -> Outcome {
        self.run_scheduled(self.state.runners.get().map(|(_, immediates)| immediates), immediate)
    }

    fn checkpoint(&mut self) -> Outcome {
        NodePolicy.checkpoint(self.cx)
    }

    fn run_deferred(&mut self, completion: Deferred) {
        self.cx.scope(|cx| completion(cx));
    }

    fn poll(&mut self, timeout: Option<Duration>) {
        self.runtime.poll(self.cx, self.wait.limit(timeout));
    }

    fn sleep(&mut self, duration: Duration) {
        match self.runtime.seam.steering() {
            Some(steering) => steering.ripen(duration),
            None => std::thread::sleep(duration),
        }
    }
}

pub(crate) struct NodePolicy;

impl Policy for NodePolicy {
    fn bindings(&self) -> &'static [Binding] {
        crate::BINDINGS
    }

    fn trusts_scripts(&self) -> bool {
        true
    }

    fn checkpoint(&self, cx: &mut Cx<'_>) -> Outcome {
        Runtime::of(cx).guard(cx, run_checkpoint)
    }

    fn report_uncaught(&self, cx: &mut Cx<'_>, error: Value<'_>) -> Result<()> {
        call_export(cx, "node/process/uncaught", "handleThrow", (error,)).map(drop)
    }

    fn enter(&self, cx: &mut Cx<'_>) {
        bootstrap::run_entry(cx);
    }

    fn turn(&self, cx: &mut Cx<'_>, wait: Wait) -> bool {
        node_loop(cx, wait).step()
    }

    fn run_to_end(&self, cx: &mut Cx<'_>) {
        bootstrap::run_to_end(cx);
    }

    fn shut_down(&self, cx: &mut Cx<'_>) -> i32 {
        bootstrap::shut_down(cx)
    }
}

/// A tick that throws abandons the rest, which then waits for the next checkpoint.
fn run_checkpoint(cx: &mut Cx) -> Result<()> {
    let state = cx.state::<NodeState>();
    loop {
        if let Some(runner) = state.tick_runner.get().filter(|_| state.has_ticks.get()) {
            let outer_ticks = state.running_ticks.borrow().len();
            let outcome = cx.scope(|cx| cx.call(runner.get(cx), ()).map(drop));
            if state.running_ticks.borrow().len() > outer_ticks {
                // It threw.
                tick_ended(cx)?;
            }
            outcome?;
            state.has_ticks.set(false);
        }
        Runtime::of(cx).run_microtasks(cx)?;
        if !state.has_ticks.get() && !cx.scope(|cx| report_rejections(cx, state))? {
            cx.end_checkpoint();
            return Ok(());
        }
    }
}

/// Whether any JavaScript ran.
#[inline]
fn report_rejections(cx: &mut Cx<'_>, state: &NodeState) -> Result<bool> {
    let (mut handled, mut unhandled) = (Vec::new(), Vec::new());
    for rejection in cx.take_rejections() {
        match rejection {
            Rejection::Handled { promise } if state.has_reported_rejection.get() => handled.push(promise),
            Rejection::Handled { .. } => {}
            Rejection::Unhandled { promise, context } => {
                let promise = Promise::from_js(cx, promise.get(cx))?;
                if let (false, PromiseState::Rejected(reason)) = (promise.is_handled(cx), promise.state(cx)?) {
                    unhandled.push((promise, reason, context));
                }
            }
        }
    }
    if handled.is_empty() && unhandled.is_empty() {
        return Ok(false);
    }
    state.has_reported_rejection.set(true);
    call_export(cx, "node/process/rejections", "report", (handled, unhandled)).map(|_| true)
}

fn set_tick_runner(cx: &mut Cx, runner: Root) -> Result<()> {
    cx.state::<NodeState>().tick_runner.get_or_init(|| runner);
    Ok(())
}

fn ticks_are_waiting(cx: &mut Cx) -> Result<()> {
    cx.state::<NodeState>().has_ticks.set(true);
    Ok(())
}

fn tick_scheduled(cx: &mut Cx) -> Result<()> {
    let ticket = Runtime::of(cx).schedule(cx, Kind::Tick);
    cx.state::<NodeState>().tick_tickets.borrow_mut().push_back(ticket);
    Ok(())
}

fn tick_started(cx: &mut Cx) -> Result<()> {
    let state = cx.state::<NodeState>();
    let ticket = state.tick_tickets.borrow_mut().pop_front().unwrap_or_default();
    state.running_ticks.borrow_mut().push(ticket);
    Runtime::of(cx).seam.tell(|| Event::Started(ticket));
    Ok(())
}

fn tick_ended(cx: &mut Cx) -> Result<()> {
    let ticket = cx.state::<NodeState>().running_ticks.borrow_mut().pop().unwrap_or_default();
    Runtime::of(cx).seam.tell(|| Event::Ended(ticket));
    Ok(())
}
