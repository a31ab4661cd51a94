//! Scripts and realms for `node:vm`.

use std::rc::Rc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use gyre_engine::{Binding, Cx, Error, Function, Object, Origin, Result, Script, Value, Weighed, binding};
use gyre_runtime::{OrOsError, Runtime};
use gyre_sys::signal::InterruptTrap;

pub(crate) const BINDING: Binding = binding!("vm", [new_realm, compile, run, run_in_realm, run_watched]);

fn new_realm<'s>(cx: &mut Cx<'s>) -> Result<Object<'s>> {
    cx.new_realm()
}

fn compile(
    cx: &mut Cx,
    source: String,
    file: String,
    line: u32,
    column: u32,
    for_scope: bool,
) -> Result<Weighed<Script>> {
    let origin = Origin { file: &file, line, column };
    let script = if for_scope { cx.compile_for_scope(&source, origin) } else { cx.compile(&source, origin) }?;
    // It keeps a copy of the source.
    Ok(Weighed(Rc::new(script), source.len()))
}

fn run<'s>(cx: &mut Cx<'s>, script: Rc<Script>) -> Result<Value<'s>> {
    cx.run(&script)
}

fn run_in_realm<'s>(cx: &mut Cx<'s>, script: Rc<Script>, global: Object, scope: Option<Object>) -> Result<Value<'s>> {
    cx.in_realm(global, |cx| match scope {
        Some(scope) => cx.run_within(&script, scope),
        None => cx.run(&script),
    })
}

/// How often the watchdog looks for Ctrl-C.
const INTERRUPT_CHECK: Duration = Duration::from_millis(20);

/// Calls `action`, and stops it when its time is up or, if asked, at Ctrl-C.
fn run_watched<'s>(
    cx: &mut Cx<'s>,
    action: Function,
    timeout_ms: Option<u32>,
    breaks_on_sigint: bool,
) -> Result<Value<'s>> {
    let interrupter = cx.interrupter();
    let deadline = timeout_ms.map(|ms| Instant::now() + Duration::from_millis(ms.into()));
    let trap = breaks_on_sigint.then(InterruptTrap::set);
    let (finished, waiting) = mpsc::channel::<()>();
    let watch = move || {
        loop {
            let left = deadline.map_or(INTERRUPT_CHECK, |deadline| deadline.saturating_duration_since(Instant::now()));
            let reason = if left.is_zero() {
                let message = format!("Script execution timed out after {}ms", timeout_ms.unwrap_or_default());
                Error::new(message).with_code("ERR_SCRIPT_EXECUTION_TIMEOUT")
            } else if trap.as_ref().is_some_and(InterruptTrap::has_sprung) {
                Error::new("Script execution was interrupted by `SIGINT`").with_code("ERR_SCRIPT_EXECUTION_INTERRUPTED")
            } else if waiting.recv_timeout(left.min(INTERRUPT_CHECK)) == Err(RecvTimeoutError::Timeout) {
                continue;
            } else {
                return None;
            };
            interrupter.cut_short();
            return Some(reason);
        }
    };
    let watchdog = std::thread::Builder::new().spawn(watch).or_os_error("pthread_create")?;
    let result = cx.call(action, ());
    drop(finished);
    let Ok(Some(reason)) = watchdog.join() else { return result };
    if !cx.interrupter().withdraw() || gyre_engine::is_heap_exhausted() {
        return Err(Error::Terminated);
    }
    match result {
        Err(Error::Terminated) if !Runtime::of(cx).is_stopped() => Err(reason),
        result => result,
    }
}
