//! The natives of node:child_process. A failure to start is returned as a negative errno.

use std::cell::RefCell;
use std::ffi::CString;
use std::os::fd::IntoRawFd;
use std::rc::Rc;
use std::time::{Duration, Instant};

use gyre_engine::{ArrayBuffer, Binding, Bytes, Cx, Error, Function, IntoJs, Result, Value, binding};
use gyre_loop::{Arrival, Expense, Party, Place};
use gyre_runtime::{Callback, Hold, Interest, OrOsError, Readiness, Runtime, Steerable, Watch, Watcher};
use gyre_sys::child::{Child, Command, Exit, Limits, Spawned, Stdio};
use gyre_sys::errno;

pub(crate) const BINDING: Binding = binding!("child", [create_command, kill, run_to_end, set_referenced, start]);

/// The numbers of command.js. Any other is a descriptor of ours.
const IGNORE: i32 = -1;
const PIPE: i32 = -2;

/// A child that has not been waited for.
struct Running {
    watch: Watch<Child>,
    hold: Hold,
    on_exit: Callback,
}

struct Process(RefCell<Option<Running>>);

/// The exit code and the signal, of which one is 0.
fn code_and_signal(exit: Exit) -> (i32, i32) {
    match exit {
        Exit::Code(code) => (code, 0),
        Exit::Signal(signal) => (0, signal),
    }
}

impl Watcher for Process {
    fn ready(self: Rc<Self>, cx: &mut Cx<'_>, _: Readiness) {
        let Some(Running { watch, hold, on_exit }) = self.0.take() else { return };
        let exit = watch.descriptor().wait();
        drop((watch, hold));
        on_exit.run(cx, exit.map_or_else(|error| (errno::of(&error), 0), code_and_signal));
    }

    fn comes_last(&self) -> bool {
        true
    }

    fn steerable(&self) -> Option<&dyn Steerable> {
        Some(self)
    }
}

impl Steerable for Process {
    fn party(&self) -> Party {
        Party::Outside
    }

    fn arrival(&self, _: Readiness) -> Option<Arrival> {
        let ticket = self.0.borrow().as_ref()?.on_exit.ticket();
        Some(Arrival { ticket, what: "child exit", party: self.party(), place: Place::Last, bytes: 0 })
    }
}

fn c_string(text: String) -> Result<CString> {
    CString::new(text)
        .map_err(|_| Error::type_error("A command must not contain null bytes").with_code("ERR_INVALID_ARG_VALUE"))
}

fn c_strings(texts: Vec<String>) -> Result<Vec<CString>> {
    texts.into_iter().map(c_string).collect()
}

/// An identity of -1 is left as it is.
fn create_command(
    _: &mut Cx,
    (program, arguments): (String, Vec<String>),
    environment: Vec<String>,
    directory: Option<String>,
    sources: Vec<i32>,
    new_session: bool,
    (uid, gid): (i32, i32),
) -> Result<Rc<Command>> {
    let stdio = sources.into_iter().map(|source| match source {
        IGNORE => Stdio::Ignore,
        PIPE => Stdio::Pipe,
        fd => Stdio::Inherit(fd),
    });
    Ok(Rc::new(Command {
        program: c_string(program)?,
        arguments: c_strings(arguments)?,
        environment: c_strings(environment)?,
        directory: directory.map(c_string).transpose()?,
        stdio: stdio.collect(),
        new_session,
        uid: (uid != -1).then_some(uid.cast_unsigned()),
        gid: (gid != -1).then_some(gid.cast_unsigned()),
    }))
}

/// Gives `[process, pid, pipes]`, where each pipe is a descriptor for the caller to own.
fn start<'s>(cx: &mut Cx<'s>, command: Rc<Command>, on_exit: Function) -> Result<Value<'s>> {
    let Spawned { child, pipes } = match command.spawn() {
        Ok(spawned) => spawned,
        Err(error) => return errno::of(&error).into_js(cx),
    };
    let (pid, watch) = (child.pid(), Watch::new(cx, child));
    let process = Rc::new(Process(RefCell::new(None)));
    watch.set_interest(&process, Interest::READABLE).or_os_error("spawn")?;
    let on_exit = Callback::new(cx, "child", on_exit);
    process.0.replace(Some(Running { watch, hold: Hold::on(cx, "ProcessWrap"), on_exit }));
    let pipes: Vec<_> = pipes.into_iter().map(|pipe| pipe.map(IntoRawFd::into_raw_fd)).collect();
    (process, pid, pipes).into_js(cx)
}

fn kill(_: &mut Cx, process: Rc<Process>, signal: i32) -> Result<i32> {
    let outcome = process.0.borrow().as_ref().map(|running| running.watch.descriptor().kill(signal));
    Ok(outcome.and_then(|outcome| outcome.err()).map_or(0, |error| errno::of(&error)))
}

fn set_referenced(_: &mut Cx, process: Rc<Process>, is_referenced: bool) -> Result<()> {
    if let Some(running) = &*process.0.borrow() {
        running.hold.set(is_referenced);
    }
    Ok(())
}

/// Gives `[errno, pid, code, signal, outputs]`. A timeout of 0 is none.
fn run_to_end<'s>(
    cx: &mut Cx<'s>,
    command: Rc<Command>,
    input: Bytes,
    timeout_ms: u64,
    output_bytes: f64,
    kill_signal: i32,
) -> Result<Value<'s>> {
    Runtime::of(cx).note_long_call(cx);
    let timeout = (timeout_ms > 0).then(|| Duration::from_millis(timeout_ms));
    let limits = Limits { timeout, output_bytes: output_bytes as usize, kill_signal };
    let start = Instant::now();
    let outcome =
        command.spawn().and_then(|spawned| Ok((spawned.child.pid(), spawned.collect(input.get(cx), &limits)?)));
    Runtime::of(cx).spend(Expense::Child(start.elapsed()));
    match outcome {
        Ok((pid, collected)) => {
            let (code, signal) = code_and_signal(collected.exit);
            let outputs: Vec<_> = collected.output.into_iter().map(ArrayBuffer).collect();
            (collected.error.as_ref().map_or(0, errno::of), pid, code, signal, outputs).into_js(cx)
        }
        Err(error) => errno::of(&error).into_js(cx),
    }
}
