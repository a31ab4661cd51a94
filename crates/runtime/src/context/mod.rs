//! The async context, and the microtasks that carry it.

use gyre_engine::{Binding, Cx, Function, Object, Result, binding};

use crate::Runtime;

pub(crate) const BINDING: Binding = binding!(
    pure "context",
    [get_context, set_context, enqueue_microtask, prepend_microtask, microtasks_queued, is_watched]
);

fn get_context<'s>(cx: &mut Cx<'s>) -> Result<Option<Object<'s>>> {
    Ok(cx.context())
}

fn set_context(cx: &mut Cx, context: Option<Object>) -> Result<()> {
    cx.set_context(context);
    Ok(())
}

fn enqueue_microtask(cx: &mut Cx, callback: Function) -> Result<()> {
    cx.enqueue_microtask(callback)
}

fn prepend_microtask(cx: &mut Cx, callback: Function) -> Result<()> {
    cx.prepend_microtask(callback)
}

fn microtasks_queued(cx: &mut Cx) -> Result<u64> {
    Ok(cx.microtasks_queued())
}

fn is_watched(cx: &mut Cx) -> Result<bool> {
    Ok(Runtime::of(cx).seam.is_watched())
}
