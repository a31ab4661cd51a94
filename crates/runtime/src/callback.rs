//! A JavaScript function that the loop will call.

use std::rc::Rc;

use gyre_engine::{Cx, Function, IntoArgs, Result, Root, Value};
use gyre_loop::node::Outcome;
use gyre_loop::{Kind, Ticket};

use crate::watching::Retirement;
use crate::{Runtime, run_task};

/// Carries the async context in which it was made, and its ticket for the host. It can be called many times.
#[derive(Clone)]
pub struct Callback {
    function: Root,
    context: Option<Root>,
    pub(crate) ticket: Ticket,
    _retirement: Option<Rc<Retirement>>,
}

impl Callback {
    /// `source` names the handle, such as `socket`.
    pub fn new(cx: &mut Cx<'_>, source: &'static str, function: Function<'_>) -> Self {
        Self::of_kind(cx, Kind::Io(source), function)
    }

    #[inline]
    pub(crate) fn of_kind(cx: &mut Cx<'_>, kind: Kind, function: Function<'_>) -> Self {
        let runtime = Runtime::of(cx);
        let ticket = runtime.schedule(cx, kind);
        let _retirement = Retirement::of(runtime, ticket);
        Self { function: Root::new(function), context: cx.context().map(Root::new), ticket, _retirement }
    }

    #[inline]
    pub fn ticket(&self) -> Ticket {
        self.ticket
    }

    /// Calls it as a task of its own, followed by the checkpoint. Only for the loop: see [`run_task`].
    #[inline]
    pub fn run(&self, cx: &mut Cx<'_>, args: impl IntoArgs) -> Outcome {
        run_task(cx, |cx| self.enter(cx, args).map(drop))
    }

    /// Calls it with no checkpoint: from a native, or as one of several calls within a [`run_task`].
    #[inline]
    pub fn call<'s>(&self, cx: &mut Cx<'s>, args: impl IntoArgs) -> Result<Value<'s>> {
        let outer = cx.context();
        let result = self.enter(cx, args);
        cx.set_context(outer);
        result
    }

    #[inline]
    pub(crate) fn enter<'s>(&self, cx: &mut Cx<'s>, args: impl IntoArgs) -> Result<Value<'s>> {
        cx.set_context(self.context.as_ref().and_then(|context| context.get(cx).as_object()));
        Runtime::of(cx).seam.observe(self.ticket, || cx.call(self.function.get(cx), args))
    }
}
