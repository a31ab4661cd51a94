//! Scripts and realms for `node:vm`.

use std::rc::Rc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use gyre_engine::{Binding, Cx, Error, Function, Object, Origin, Result, Script, Value, binding};
use gyre_runtime::{OrOsError, Runtime};

pub(crate) const BINDING: Binding = binding!("vm", [new_realm, compile, run, run_in_realm, with_timeout]);

fn new_realm<'s>(cx: &mut Cx<'s>) -> Result<Object<'s>> {
    cx.new_realm()
}

fn compile(cx: &mut Cx, source: String, file: String, line: u32, column: u32, for_scope: bool) -> Result<Rc<Script>> {
    let origin = Origin { file: &file, line, column };
    if for_scope { cx.compile_for_scope(&source, origin) } else { cx.compile(&source, origin) }.map(Rc::new)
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

fn with_timeout<'s>(cx: &mut Cx<'s>, timeout_ms: u32, action: Function) -> Result<Value<'s>> {
    let interrupter = cx.interrupter();
    let (finished, waiting) = mpsc::channel::<()>();
    let watch = move || {
        let is_late = waiting.recv_timeout(Duration::from_millis(timeout_ms.into())) == Err(RecvTimeoutError::Timeout);
        is_late.then(|| interrupter.terminate()).is_some()
    };
    let watchdog = std::thread::Builder::new().spawn(watch).or_os_error("pthread_create")?;
    let result = cx.call(action, ());
    drop(finished);
    if !watchdog.join().unwrap_or(false) {
        return result;
    }
    cx.interrupter().withdraw();
    match result {
        Err(Error::Terminated) if !Runtime::of(cx).is_stopped() => {
            Err(Error::new(format!("Script execution timed out after {timeout_ms}ms"))
                .with_code("ERR_SCRIPT_EXECUTION_TIMEOUT"))
        }
        result => result,
    }
}
