//! A program that has started: turning its loop, and asking it for values.

use std::time::Duration;

use gyre_engine::{Cx, Engine, FromJs, IntoArgs, Promise, PromiseState, Root, Value};
use gyre_loop::{Kind, Wait};
use gyre_runtime::{call_export, run_task};

use crate::Error;

/// A running program. It belongs to the thread that started it, and a thread has one at a time.
///
/// Dropping it stops the program, with no `exit` event, and closes what the loop holds.
pub struct Runtime {
    engine: Engine,
    is_shut_down: bool,
}

impl Runtime {
    pub(crate) fn new(engine: Engine) -> Self {
        Self { engine, is_shut_down: false }
    }

    fn with<R>(&mut self, action: impl FnOnce(&mut Cx<'_>, &gyre_runtime::Runtime) -> R) -> R {
        self.engine.scope(|cx| action(cx, gyre_runtime::Runtime::of(cx)))
    }

    /// Runs the rest of the program, with Node's `beforeExit` and `exit` events, and gives its exit status.
    pub fn run(mut self) -> i32 {
        self.finish()
    }

    pub(crate) fn finish(&mut self) -> i32 {
        self.with(|cx, runtime| runtime.policy.run_to_end(cx));
        self.is_shut_down = true;
        self.with(|cx, runtime| runtime.policy.shut_down(cx))
    }

    /// Runs one turn: each of Node's phases, or one of a page's tasks, frames and idle callbacks. If nothing is ready,
    /// it first sleeps until something is.
    ///
    /// Returns false once nothing keeps the loop alive. That does not end the program, so [`Runtime::eval`] and
    /// [`Runtime::call`] can still give it more to do.
    pub fn turn(&mut self) -> bool {
        self.with(|cx, runtime| runtime.policy.turn(cx, Wait::AsNeeded))
    }

    /// Like [`Runtime::turn`], but sleeps for at most `limit`. With zero it fits into another event loop.
    /// On a virtual clock, `limit` is the furthest that the clock may jump.
    pub fn turn_within(&mut self, limit: Duration) -> bool {
        self.with(|cx, runtime| runtime.policy.turn(cx, Wait::AtMost(limit)))
    }

    /// The time since the start, on the program's clock.
    pub fn now(&mut self) -> Duration {
        self.with(|_, runtime| Duration::from_nanos(runtime.now().0))
    }

    /// Runs `code` in the global scope as a task of its own, and gives its [value](crate#values). If that is a
    /// promise, the loop turns until it is settled.
    ///
    /// What the code throws is returned, and the program goes on. As with JavaScript's `eval`, `var` and functions
    /// become globals, and `let` and `const` last for this call.
    pub fn eval<T: for<'s> FromJs<'s>>(&mut self, code: &str) -> Result<T, Error> {
        self.settle(|cx| call_helper(cx, "evaluate", (code,)).map(Root::new))
    }

    /// Like [`Runtime::eval`] for a call of a global function. `arguments` is a tuple, and its texts stay texts.
    pub fn call<T: for<'s> FromJs<'s>>(&mut self, function: &str, arguments: impl IntoArgs) -> Result<T, Error> {
        self.settle(|cx| {
            let caller = call_helper(cx, "callerOf", (function,))?;
            cx.call(caller, arguments).map(Root::new)
        })
    }

    /// `start` gives a promise.
    fn settle<T: for<'s> FromJs<'s>>(
        &mut self,
        start: impl FnOnce(&mut Cx<'_>) -> gyre_engine::Result<Root>,
    ) -> Result<T, Error> {
        let promise = self.task(start)?;
        let mut is_alive = true;
        loop {
            let is_pending = |cx: &mut Cx<'_>, _: &_| {
                let state = Promise::from_js(cx, promise.get(cx)).and_then(|promise| promise.state(cx));
                matches!(state, Ok(PromiseState::Pending))
            };
            if !is_alive || !self.with(is_pending) {
                return self.task(|cx| outcome_of(cx, &promise))?.ok_or(Error::Unsettled);
            }
            is_alive = self.turn();
        }
    }

    /// Runs `body` and the checkpoint. What it throws goes to the caller and not to the program.
    fn task<T>(&mut self, body: impl FnOnce(&mut Cx<'_>) -> gyre_engine::Result<T>) -> Result<T, Error> {
        self.with(|cx, runtime| {
            let mut outcome = None;
            run_task(cx, |cx| {
                let result = runtime.seam.observe(runtime.seam.schedule(Kind::Script, || None), || body(cx));
                outcome = Some(match result {
                    Ok(value) => Ok(value),
                    Err(error) => Err(Error::Thrown(describe(cx, error)?)),
                });
                Ok(())
            });
            outcome.unwrap_or_else(|| Err(Error::Exited(runtime.exit_code().unwrap_or(1))))
        })
    }
}

impl Drop for Runtime {
    fn drop(&mut self) {
        if !self.is_shut_down {
            self.with(|cx, runtime| runtime.policy.shut_down(cx));
        }
    }
}

fn call_helper<'s>(cx: &mut Cx<'s>, name: &str, arguments: impl IntoArgs) -> gyre_engine::Result<Value<'s>> {
    call_export(cx, "gyre/runtime", name, arguments)
}

fn outcome_of<T: for<'s> FromJs<'s>>(cx: &mut Cx<'_>, promise: &Root) -> gyre_engine::Result<Option<T>> {
    match Promise::from_js(cx, promise.get(cx))?.state(cx)? {
        PromiseState::Pending => Ok(None),
        PromiseState::Fulfilled(value) => T::from_js(cx, value).map(Some),
        PromiseState::Rejected(reason) => Err(cx.throw(reason)),
    }
}

fn describe(cx: &mut Cx<'_>, error: gyre_engine::Error) -> gyre_engine::Result<String> {
    let text = call_helper(cx, "describe", (error,))?;
    String::from_js(cx, text)
}
