//! Workers: each is a thread with an engine and a loop of its own, joined to its parent by a port.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use gyre_engine::{Binding, Cx, Error, Function, Interrupter, Result, binding};
use gyre_loop::{Fork, Host, Party, Steering};
use gyre_runtime::messaging::{Endpoint, Port};
use gyre_runtime::{Callback, Hold, Policy, Remote, Runtime, Setup};
use rustc_hash::FxHashMap;

use crate::bootstrap::Launch;
use crate::driver::NodePolicy;
use crate::{CommandLine, Entry};

pub(crate) const BINDING: Binding = binding!("worker", [start, terminate, set_referenced, join_parent]);

/// The exit status of a worker that was terminated.
const TERMINATED: i32 = 1;

static LAST_THREAD_ID: AtomicU32 = AtomicU32::new(0);

/// What a parent and its worker share.
#[derive(Default)]
struct Control {
    is_terminated: bool,
    running: Option<(Interrupter, Remote)>,
}

impl Control {
    /// The interrupt stops a busy worker, and the mail an idle one.
    fn terminate(&mut self) {
        self.is_terminated = true;
        if let Some((interrupter, remote)) = &self.running {
            interrupter.terminate();
            remote.post(|cx| _ = Runtime::of(cx).stop(TERMINATED));
        }
    }
}

struct Child {
    control: Arc<Mutex<Control>>,
    hold: Hold,
    on_exit: Callback,
}

impl Child {
    fn terminate(&self) {
        self.control.lock().unwrap_or_else(PoisonError::into_inner).terminate();
    }
}

/// A worker does not outlive its parent.
impl Drop for Child {
    fn drop(&mut self) {
        self.terminate();
    }
}

#[derive(Default)]
struct Children(RefCell<FxHashMap<u32, Child>>);

/// A worker's id, its end of the port to its parent, and their shared control.
type Introduction = (u32, Endpoint, Arc<Mutex<Control>>);

thread_local! {
    static PARENT: Cell<Option<Introduction>> = const { Cell::new(None) };
}

/// Gives `port` to a new thread, and returns its id.
fn start(
    cx: &mut Cx,
    port: Rc<Port>,
    exec_arguments: Option<Vec<String>>,
    stack_mb: f64,
    heap_mb: Option<u32>,
    node_options: Option<String>,
    on_exit: Function,
) -> Result<u32> {
    let gone = || Error::new("No program is running");
    let mut command_line = cx.try_state::<Launch>().ok_or_else(gone)?.command_line.clone();
    if exec_arguments.is_some() || node_options.is_some() {
        let parse = if exec_arguments.is_some() { CommandLine::parse_for_worker } else { CommandLine::parse };
        let words = exec_arguments.unwrap_or(command_line.exec_arguments);
        command_line = parse(&words, &node_options.unwrap_or_default()).map_err(|fault| {
            Error::new(format!("Initiated Worker with invalid execArgv flags: {fault}"))
                .with_code("ERR_WORKER_INVALID_EXEC_ARGV")
        })?;
    }
    command_line.options.extend(heap_mb.map(|size| ("--max-old-space-size".into(), Some(size.to_string()))));
    command_line.arguments.clear();
    let stack_size = (stack_mb.clamp(1.0, 1024.0) * f64::from(1 << 20)) as usize;
    let setup = Setup { stack_size, heap: command_line.heap(), ..*cx.try_state().ok_or_else(gone)? };

    let id = LAST_THREAD_ID.fetch_add(1, Ordering::Relaxed) + 1;
    let theirs = port.detach(cx).ok_or_else(|| Error::new("The port is closed"))?;
    let (runtime, on_exit) = (Runtime::of(cx), Callback::new(cx, "worker exit", on_exit));
    let (control, parent) =
        (Arc::<Mutex<Control>>::default(), runtime.courier(on_exit.ticket(), "worker exit", Party::Outside));
    let fork = runtime.seam.steering().map(Steering::fork);
    let thread = std::thread::Builder::new().name(format!("worker-{id}")).stack_size(stack_size + (1 << 20));
    let shared = control.clone();
    let run = move || {
        PARENT.set(Some((id, theirs, shared)));
        let (host, _presence) = fork.map(Fork::into_parts).unzip();
        let outcome = run_worker(setup, command_line, host);
        parent.post(move |cx| report_exit(cx, id, outcome));
    };
    thread.spawn(run).map_err(|error| Error::new(error.to_string()).with_code("ERR_WORKER_INIT_FAILED"))?;
    let child = Child { control, hold: Hold::on(cx, "Worker"), on_exit };
    cx.state::<Children>().0.borrow_mut().insert(id, child);
    Ok(id)
}

/// The exit status, whether the heap ran out, and why the thread could not start.
type Outcome = (i32, bool, Option<String>);

fn run_worker(setup: Setup, command_line: CommandLine, host: Option<Box<dyn Host>>) -> Outcome {
    match crate::start(setup, Entry::Worker, command_line, host) {
        Ok(mut engine) => engine.scope(|cx| {
            NodePolicy.enter(cx);
            NodePolicy.run_to_end(cx);
            (NodePolicy.shut_down(cx), gyre_engine::is_heap_exhausted(), None)
        }),
        Err(fault) => (TERMINATED, false, Some(fault.to_string())),
    }
}

fn report_exit(cx: &mut Cx<'_>, id: u32, outcome: Outcome) {
    let Some(child) = cx.state::<Children>().0.borrow_mut().remove(&id) else { return };
    child.hold.set(false);
    child.on_exit.run(cx, outcome);
}

fn terminate(cx: &mut Cx, id: u32) -> Result<()> {
    if let Some(child) = cx.state::<Children>().0.borrow().get(&id) {
        child.terminate();
    }
    Ok(())
}

fn set_referenced(cx: &mut Cx, id: u32, is_referenced: bool) -> Result<()> {
    if let Some(child) = cx.state::<Children>().0.borrow().get(&id) {
        child.hold.set(is_referenced);
    }
    Ok(())
}

/// A worker's first act. Returns its id and the port to its parent.
fn join_parent(cx: &mut Cx) -> Result<(u32, Rc<Port>)> {
    let (id, endpoint, control) = PARENT.take().ok_or_else(|| Error::new("This thread has no parent"))?;
    let mut control = control.lock().unwrap_or_else(PoisonError::into_inner);
    if control.is_terminated {
        return Err(Runtime::of(cx).stop(0));
    }
    control.running = Some((cx.interrupter(), Runtime::of(cx).remote()));
    Ok((id, Port::new(cx, endpoint)))
}
