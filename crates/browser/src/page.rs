//! The life of a page: set-up, its first task, and the loop.

use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use gyre_engine::{Binding, Cx, Engine, EngineOptions, Function, Object, Result, binding};
use gyre_loop::{Event, Host, Kind, Phase};
use gyre_runtime::{HeapOptions, Library, Runtime, RuntimeOptions, report_heap_exhaustion, require, run_task};

use crate::driver::{LoopState, PagePolicy};
use crate::net::Folder;
use crate::worker;

pub(crate) const BINDING: Binding = binding!("page", [settings, processors, print, note_uncaught_error, stop]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageKind {
    Document,
    /// A script, in an otherwise empty page.
    Script,
}

/// A page and the world that it runs in.
#[derive(Clone, Debug)]
pub struct Page {
    /// Its folder is served as its origin.
    pub file: PathBuf,
    pub kind: PageKind,
    /// A file of steps to perform after `load`.
    pub input: Option<PathBuf>,
    /// Latitude and longitude. Without them, geolocation is denied.
    pub geolocation: Option<(f64, f64)>,
    /// Frames a second.
    pub refresh_rate: f64,
    /// Whether an uncaught error or rejection makes the exit status 1.
    pub fails_on_error: bool,
}

/// What to run, and with what.
#[derive(Clone)]
pub struct Launch {
    pub page: Page,
    /// When to stop it, with status 124.
    pub timeout: Option<Duration>,
    pub heap: HeapOptions,
    pub library: Library,
    pub self_hosted_cache: Option<&'static [u8]>,
    /// How much of the calling thread's stack is free.
    pub stack_size: usize,
}

struct Inputs {
    /// The page's URL.
    url: String,
    steps: Option<String>,
}

/// Runs the page to its end on this thread. `finish` gets the exit status before the engine is taken down.
pub fn run<R>(launch: Launch, host: Option<Box<dyn Host>>, finish: impl FnOnce(i32) -> R) -> R {
    let Some(mut engine) = new_engine(&launch) else {
        eprintln!("gyre: cannot start the JavaScript engine: out of memory");
        return finish(1);
    };
    engine.scope(|cx| {
        finish(run_page(cx, launch, host).unwrap_or_else(|fault| {
            eprintln!("gyre: {fault}");
            1
        }))
    })
}

pub(crate) fn new_engine(launch: &Launch) -> Option<Engine> {
    let Launch { self_hosted_cache, stack_size, .. } = *launch;
    Engine::new(&EngineOptions { self_hosted_cache, stack_size })
}

fn run_page(cx: &mut Cx<'_>, launch: Launch, host: Option<Box<dyn Host>>) -> Result<i32, String> {
    let Page { file, input, .. } = &launch.page;
    let (folder, url) = Folder::around(file).map_err(|error| format!("cannot read {}: {error}", file.display()))?;
    let read = |path: &PathBuf| std::fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()));
    let steps = input.as_ref().map(read).transpose()?.map(|bytes| encoding_rs::UTF_8.decode(&bytes).0.into_owned());
    let runtime = install(cx, &launch, folder, host)?;
    cx.add_state(Inputs { url, steps });
    if let Some(timeout) = launch.timeout {
        runtime.stop_after(cx, timeout);
    }
    runtime.seam.tell(|| Event::Phase(Phase::Entry));
    start(cx, "browser/window/start");
    runtime.note_loop_start();
    worker::run_until_all_rest(cx);
    runtime.seam.tell(|| Event::Phase(Phase::Exit));
    runtime.stop((launch.page.fails_on_error && worker::family(cx).has_failed.load(SeqCst)).into());
    worker::terminate_children(cx);
    runtime.shut_down(cx);
    Ok(if gyre_engine::is_heap_exhausted() { report_heap_exhaustion() } else { runtime.exit_code().unwrap_or(1) })
}

pub(crate) fn install<'s>(
    cx: &mut Cx<'s>,
    launch: &Launch,
    folder: Folder,
    host: Option<Box<dyn Host>>,
) -> Result<&'s Runtime, &'static str> {
    let options = RuntimeOptions { library: launch.library, bindings: crate::BINDINGS, policy: &PagePolicy, host };
    let runtime = Runtime::install(cx, options).map_err(|_| "cannot start the event loop: too many open files")?;
    launch.heap.apply(cx);
    LoopState::install(cx, launch.page.refresh_rate);
    cx.add_state(folder);
    cx.add_state(launch.clone());
    Ok(runtime)
}

/// Calls the module's `start` as the loop's first task.
pub(crate) fn start(cx: &mut Cx<'_>, module: &str) {
    let seam = &Runtime::of(cx).seam;
    run_task(cx, |cx| {
        let module = require(cx, module)?;
        let start: Function = cx.get(module, "start")?;
        seam.observe(seam.schedule(Kind::Script, || None), || cx.call(start, ())).map(drop)
    });
}

fn settings<'s>(cx: &mut Cx<'s>) -> Result<Object<'s>> {
    let settings = cx.object()?;
    cx.set(settings, "origin", crate::ORIGIN)?;
    if let Some(Launch { page, .. }) = cx.try_state() {
        cx.set(settings, "folder", page.file.parent().map(|folder| folder.to_string_lossy()))?;
        cx.set(settings, "isScript", page.kind == PageKind::Script)?;
        cx.set(settings, "inputFile", page.input.as_ref().map(|file| file.to_string_lossy()))?;
        cx.set(settings, "geolocation", page.geolocation)?;
        cx.set(settings, "refreshRate", page.refresh_rate)?;
    }
    if let Some(Inputs { url, steps }) = cx.try_state() {
        cx.set(settings, "url", url.as_str())?;
        cx.set(settings, "steps", steps.as_deref())?;
    }
    Ok(settings)
}

fn processors(_: &mut Cx) -> Result<usize> {
    Ok(std::thread::available_parallelism().map_or(1, usize::from))
}

/// A page cannot learn that nobody reads its console, so a failed write is dropped.
fn print(cx: &mut Cx, is_error: bool, text: String) -> Result<()> {
    let bytes = text.as_bytes();
    Runtime::of(cx).note_output(if is_error { 2 } else { 1 }, bytes);
    let _ = if is_error { std::io::stderr().write_all(bytes) } else { std::io::stdout().write_all(bytes) };
    Ok(())
}

fn note_uncaught_error(cx: &mut Cx) -> Result<()> {
    worker::family(cx).has_failed.store(true, SeqCst);
    Ok(())
}

fn stop(cx: &mut Cx, status: i32) -> Result<()> {
    Err(Runtime::of(cx).stop(status))
}
