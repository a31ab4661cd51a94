//! The async context, and the microtasks that carry it.

use gyre_engine::{Binding, Cx, Function, Object, Result, binding};

pub(crate) const BINDING: Binding = binding!("context", [get_context, set_context, enqueue_microtask]);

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
