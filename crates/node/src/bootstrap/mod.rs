//! The life of a Node program on one thread: set-up, the entry script, the loop, and the exit events.

use gyre_engine::{Binding, Cx, Engine, Object, Result, binding, is_heap_exhausted};
use gyre_loop::node::Outcome;
use gyre_loop::{Event, Host, Kind, Phase, Wait};
use gyre_runtime::{
    Policy, Runtime, Setup, StartError, call_export, exported, report_heap_exhaustion, require, run_task,
};

use crate::CommandLine;
use crate::driver::{NodePolicy, NodeState, node_loop};

pub(crate) const BINDING: Binding = binding!("bootstrap", [describe_launch, environment_options]);

/// Node's exit status for a failure while it starts.
pub(crate) const BOOTSTRAP_FAILURE: i32 = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    /// Runs the first of the arguments.
    File,
    /// Only compiles the first of the arguments.
    Check,
    Eval {
        source: String,
        print: bool,
    },
    /// Standard input, or the REPL if that is a terminal.
    Stdin {
        print: bool,
    },
    Repl,
    /// Runs the test files that the arguments name.
    Test,
    /// Runs what the parent thread sends.
    Worker,
}

pub(crate) struct Launch {
    entry: Entry,
    pub(crate) command_line: CommandLine,
}

/// An engine on this thread with Node's globals. The runtime's policy takes it from there.
pub fn start(
    setup: Setup,
    entry: Entry,
    command_line: CommandLine,
    host: Option<Box<dyn Host>>,
) -> Result<Engine, StartError> {
    let mut engine = setup.start(&NodePolicy, host)?;
    engine.scope(|cx| {
        cx.state::<NodeState>();
        cx.add_state(Launch { entry, command_line });
        set_up_realm(cx);
    });
    Ok(engine)
}

fn set_up_realm(cx: &mut Cx<'_>) {
    let Err(error) = require(cx, "node/bootstrap") else { return };
    if !is_heap_exhausted() {
        let error = cx.catch(error).and_then(|error| error.as_object());
        let parts = ["message", "fileName"].map(|name| error.and_then(|error| cx.get::<String>(error, name).ok()));
        gyre_sys::say!("gyre: cannot start: {}", parts.map(Option::unwrap_or_default).join(" in "));
    }
    Runtime::of(cx).stop(BOOTSTRAP_FAILURE);
}

pub(crate) fn run_entry(cx: &mut Cx<'_>) {
    let runtime = Runtime::of(cx);
    runtime.seam.tell(|| Event::Phase(Phase::Entry));
    // Unlike any other callback, the entry script has its checkpoint even if it throws.
    runtime.guard(cx, |cx| step(cx, "runEntry"));
    NodePolicy.checkpoint(cx);
    runtime.note_loop_start();
}

pub(crate) fn run_to_end(cx: &mut Cx<'_>) {
    let runtime = Runtime::of(cx);
    loop {
        node_loop(cx, Wait::AsNeeded).run();
        runtime.seam.tell(|| Event::Phase(Phase::Exit));
        run_task(cx, |cx| step(cx, "emitBeforeExit"));
        if !node_loop(cx, Wait::AsNeeded).is_alive() {
            break;
        }
    }
    // Microtasks that `exit` listeners queue still run; ticks do not.
    if runtime.guard(cx, |cx| step(cx, "emitExit")) == Outcome::Returned {
        runtime.guard(cx, |cx| runtime.run_microtasks(cx));
    }
    runtime.guard(cx, |cx| step(cx, "finish"));
}

pub(crate) fn shut_down(cx: &mut Cx<'_>) -> i32 {
    let runtime = Runtime::of(cx);
    let is_cut_short = !runtime.is_stopped();
    runtime.stop(1);
    // A worker's parent makes the report.
    let is_fatal = is_heap_exhausted() && cx.try_state::<Launch>().is_some_and(|launch| launch.entry != Entry::Worker);
    if is_fatal || is_cut_short {
        flush_output(cx);
    }
    runtime.shut_down(cx);
    if is_fatal { report_heap_exhaustion() } else { runtime.exit_code().unwrap_or(1) }
}

/// No listener runs, but what the program wrote is delivered.
fn flush_output(cx: &mut Cx<'_>) {
    if let Err(error) = call_export(cx, "node/stdio", "flush", ()) {
        cx.catch(error);
    }
}

fn step(cx: &mut Cx<'_>, name: &str) -> Result<()> {
    let runtime = Runtime::of(cx);
    let step = exported(cx, "node/bootstrap", name)?;
    runtime.seam.observe(runtime.seam.schedule(Kind::Script, || None), || cx.call(step, ())).map(drop)
}

fn describe_launch<'s>(cx: &mut Cx<'s>) -> Result<Option<Object<'s>>> {
    let Some(launch) = cx.try_state::<Launch>() else { return Ok(None) };
    let (entry, source, print) = match &launch.entry {
        Entry::File => ("file", None, false),
        Entry::Check => ("check", None, false),
        Entry::Eval { source, print } => ("eval", Some(source.as_str()), *print),
        Entry::Stdin { print } => ("stdin", None, *print),
        Entry::Repl => ("repl", None, false),
        Entry::Test => ("test", None, false),
        Entry::Worker => ("worker", None, false),
    };
    let description = cx.object()?;
    cx.set(description, "entry", entry)?;
    cx.set(description, "source", source)?;
    cx.set(description, "print", print)?;
    cx.set(description, "args", launch.command_line.arguments.clone())?;
    cx.set(description, "execArgs", launch.command_line.exec_arguments.clone())?;
    cx.set(description, "options", launch.command_line.options.clone())?;
    Ok(Some(description))
}

fn environment_options(_: &mut Cx) -> Result<Vec<&'static str>> {
    Ok(crate::options::environment_options().collect())
}
