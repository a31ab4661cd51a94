//! The life of a Node program on one thread: set-up, the entry script, the loop, and the exit events.

use gyre_engine::{Binding, Cx, Engine, EngineOptions, Function, Object, Result, binding, is_heap_exhausted};
use gyre_loop::node::Outcome;
use gyre_loop::{Event, Host, Kind, Phase};
use gyre_runtime::{Library, Policy, Runtime, RuntimeOptions, require, run_task};

use crate::CommandLine;
use crate::driver::{NodePolicy, NodeState, node_loop};

pub(crate) const BINDING: Binding = binding!("bootstrap", [describe_launch, environment_options]);

/// Node's exit status for a failure while it starts.
const BOOTSTRAP_FAILURE: i32 = 10;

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

/// What to run, and with what.
#[derive(Clone)]
pub struct Launch {
    pub entry: Entry,
    pub command_line: CommandLine,
    pub library: Library,
    pub self_hosted_cache: Option<&'static [u8]>,
    /// How much of the calling thread's stack is free.
    pub stack_size: usize,
}

/// Runs the program to its end on this thread. `finish` gets the exit status before the engine is taken down,
/// which a process that is about to end has no need to wait for.
pub fn run<R>(launch: Launch, host: Option<Box<dyn Host>>, finish: impl FnOnce(i32) -> R) -> R {
    let options = EngineOptions { self_hosted_cache: launch.self_hosted_cache, stack_size: launch.stack_size };
    let Some(mut engine) = Engine::new(&options) else {
        eprintln!("gyre: cannot start the JavaScript engine: out of memory");
        return finish(BOOTSTRAP_FAILURE);
    };
    engine.scope(|cx| {
        let options = RuntimeOptions { library: launch.library, bindings: crate::BINDINGS, policy: &NodePolicy, host };
        let Ok(runtime) = Runtime::install(cx, options) else {
            eprintln!("gyre: cannot start the event loop: too many open files");
            return finish(BOOTSTRAP_FAILURE);
        };
        cx.state::<NodeState>();
        if let Some(limit) = launch.command_line.timeout() {
            runtime.stop_after(cx, limit);
        }
        let launch = cx.add_state(launch);
        launch.command_line.heap().apply(cx);
        run_program(cx, runtime);
        runtime.stop(1);
        // A worker's parent makes the report.
        let is_fatal = is_heap_exhausted() && launch.entry != Entry::Worker;
        if is_fatal {
            flush_output(cx);
        }
        runtime.shut_down(cx);
        finish(if is_fatal { gyre_runtime::report_heap_exhaustion() } else { runtime.exit_code().unwrap_or(1) })
    })
}

/// No listener runs, but what the program wrote is delivered.
fn flush_output(cx: &mut Cx<'_>) {
    let flush = require(cx, "node/stdio").and_then(|stdio| cx.get::<Function>(stdio, "flush"));
    if let Err(error) = flush.and_then(|flush| cx.call(flush, ())) {
        cx.catch(error);
    }
}

fn run_program(cx: &mut Cx<'_>, runtime: &Runtime) {
    if let Err(error) = require(cx, "node/bootstrap") {
        if is_heap_exhausted() {
            return;
        }
        let error = cx.catch(error).and_then(|error| error.as_object());
        let parts = ["message", "fileName"].map(|name| error.and_then(|error| cx.get::<String>(error, name).ok()));
        eprintln!("gyre: cannot start: {}", parts.map(Option::unwrap_or_default).join(" in "));
        runtime.stop(BOOTSTRAP_FAILURE);
        return;
    }
    runtime.seam.tell(|| Event::Phase(Phase::Entry));
    // Unlike any other callback, the entry script has its checkpoint even if it throws.
    runtime.guard(cx, |cx| step(cx, "runEntry"));
    NodePolicy.checkpoint(cx);
    runtime.note_loop_start();
    loop {
        node_loop(cx).run();
        runtime.seam.tell(|| Event::Phase(Phase::Exit));
        run_task(cx, |cx| step(cx, "emitBeforeExit"));
        if !node_loop(cx).is_alive() {
            break;
        }
    }
    // Microtasks that `exit` listeners queue still run; ticks do not.
    if runtime.guard(cx, |cx| step(cx, "emitExit")) == Outcome::Returned {
        runtime.guard(cx, |cx| runtime.run_microtasks(cx));
    }
    runtime.guard(cx, |cx| step(cx, "finish"));
}

fn step(cx: &mut Cx<'_>, name: &str) -> Result<()> {
    let runtime = Runtime::of(cx);
    let steps = require(cx, "node/bootstrap")?;
    let step: Function = cx.get(steps, name)?;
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
