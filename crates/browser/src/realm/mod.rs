//! Realms for frames, and the scripts that run in them. A native runs in the realm that asked for it.

use gyre_engine::{Binding, Cx, Function, Object, Origin, Result, Value, binding};

pub(crate) const BINDING: Binding = binding!("realm", [create_realm, post_message, run_script, throw_site]);

/// The new realm's `require`.
fn create_realm<'s>(cx: &mut Cx<'s>) -> Result<Function<'s>> {
    let global = cx.new_realm()?;
    cx.in_realm(global, gyre_runtime::new_require)
}

/// `window.postMessage`. Pages call it directly, since only a native can tell which window is the sender.
fn post_message(cx: &mut Cx, message: Value, options: Value, transfer: Value) -> Result<()> {
    let (target, source) = (cx.global(), cx.callers_global());
    let args = (target, source.unwrap_or(target), message, options, transfer);
    gyre_runtime::call_export(cx, "browser/loop/hooks", "postMessage", args).map(drop)
}

fn run_script<'s>(cx: &mut Cx<'s>, source: String, url: String, line: u32) -> Result<Value<'s>> {
    cx.evaluate(&source, Origin { line, ..Origin::file(&url) })
}

/// Calls `function`. If that throws, gives the value with the stack of the `throw`, which only an `Error` would carry.
fn throw_site<'s>(cx: &mut Cx<'s>, function: Function) -> Result<Option<(Value<'s>, Option<Object<'s>>)>> {
    let Err(error) = cx.call(function, ()) else { return Ok(None) };
    let thrown = cx.catch(error).ok_or(gyre_engine::Error::Terminated)?;
    Ok(Some((thrown, cx.last_throw_site())))
}
