//! The life of a page: set-up, its first task, and the loop.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::SeqCst;

use gyre_engine::{Binding, Cx, Engine, Object, Result, binding};
use gyre_loop::{Event, Host, Kind, Phase};
use gyre_runtime::{Runtime, Setup, StartError, exported, report_heap_exhaustion, run_task};

use crate::driver::{LoopState, PagePolicy};
use crate::net::Folder;
use crate::worker;

pub(crate) const BINDING: Binding = binding!("page", [settings, processors, print, note_uncaught_error, stop]);

/// Typing this much would take half an hour.
const MOST_STEPS_MIB: u64 = 1;

/// What a page's file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageKind {
    /// HTML.
    Document,
    /// A script, in an otherwise empty page.
    Script,
}

/// A page and the world that it runs in.
#[derive(Clone, Debug)]
pub struct Page {
    /// Its folder is served as its origin.
    pub file: PathBuf,
    /// What the file holds.
    pub kind: PageKind,
    /// A file of steps to perform after `load`.
    pub input: Option<PathBuf>,
    /// Latitude and longitude. Without them, geolocation is denied.
    pub geolocation: Option<(f64, f64)>,
    /// Frames a second.
    pub refresh_rate: f64,
    /// Whether an uncaught error or rejection makes the exit status 1.
    pub fails_on_error: bool,
    /// Defines `internalBinding`, for tests of the natives. A page that has it is no longer held to its folder.
    pub exposes_internals: bool,
}

impl Page {
    /// The values that [`Page::refresh_rate`] may have.
    pub const REFRESH_RATES: RangeInclusive<f64> = 1.0..=1000.0;

    /// At 60 frames a second, with no input and no position. A file that is not HTML by its name is taken for a script.
    pub fn new(file: impl Into<PathBuf>) -> Self {
        let file = file.into();
        let kind = PageKind::of(&file);
        Self {
            file,
            kind,
            input: None,
            geolocation: None,
            refresh_rate: 60.0,
            fails_on_error: false,
            exposes_internals: false,
        }
    }
}

impl PageKind {
    /// Goes by the file's name.
    pub fn of(file: &Path) -> Self {
        let is_html =
            file.extension().is_some_and(|end| ["html", "htm"].iter().any(|html| end.eq_ignore_ascii_case(html)));
        if is_html { Self::Document } else { Self::Script }
    }
}

struct Inputs {
    /// The page's URL.
    url: String,
    steps: Option<String>,
}

/// An engine on this thread, ready for the page. The runtime's policy takes it from there. The error is for the user.
pub fn start(setup: Setup, page: Page, host: Option<Box<dyn Host>>) -> Result<Engine, String> {
    if !Page::REFRESH_RATES.contains(&page.refresh_rate) {
        return Err(format!("a page shows from 1 to 1000 frames a second, not {}", page.refresh_rate));
    }
    let unreadable = |path: &Path, error| format!("cannot read {}: {error}", path.display());
    let (folder, url) = Folder::around(&page.file).map_err(|error| unreadable(&page.file, error))?;
    let read =
        |path: &PathBuf| gyre_sys::fs::read_within(path, MOST_STEPS_MIB).map_err(|error| unreadable(path, error));
    let steps = page.input.as_ref().map(read).transpose()?;
    let steps = steps.map(|bytes| encoding_rs::UTF_8.decode(&bytes).0.into_owned());
    let mut engine = start_thread(setup, page, folder, host).map_err(|fault| fault.to_string())?;
    engine.scope(|cx| _ = cx.add_state(Inputs { url, steps }));
    Ok(engine)
}

/// What the page's own thread and a worker's have in common.
pub(crate) fn start_thread(
    setup: Setup,
    page: Page,
    folder: Folder,
    host: Option<Box<dyn Host>>,
) -> Result<Engine, StartError> {
    let mut engine = setup.start(&PagePolicy, host)?;
    engine.scope(|cx| {
        LoopState::install(cx, page.refresh_rate);
        cx.add_state(folder);
        cx.add_state(page);
    });
    Ok(engine)
}

/// Calls the module's `start` as the loop's first task.
pub(crate) fn enter(cx: &mut Cx<'_>, module: &str) {
    let runtime = Runtime::of(cx);
    let seam = &runtime.seam;
    seam.tell(|| Event::Phase(Phase::Entry));
    run_task(cx, |cx| {
        let start = exported(cx, module, "start")?;
        seam.observe(seam.schedule(Kind::Script, || None), || cx.call(start, ())).map(drop)
    });
    runtime.note_loop_start();
}

pub(crate) fn run_to_end(cx: &mut Cx<'_>) {
    worker::run_until_all_rest(cx);
    Runtime::of(cx).seam.tell(|| Event::Phase(Phase::Exit));
}

pub(crate) fn shut_down(cx: &mut Cx<'_>) -> i32 {
    let (runtime, family) = (Runtime::of(cx), worker::family(cx));
    let fails_on_error = cx.try_state::<Page>().is_some_and(|page| page.fails_on_error);
    runtime.stop((fails_on_error && family.has_failed.load(SeqCst)).into());
    worker::terminate_children(cx);
    runtime.shut_down(cx);
    if gyre_engine::is_heap_exhausted() { report_heap_exhaustion() } else { runtime.exit_code().unwrap_or(1) }
}

fn settings<'s>(cx: &mut Cx<'s>) -> Result<Object<'s>> {
    let settings = cx.object()?;
    cx.set(settings, "origin", crate::ORIGIN)?;
    if let Some(page) = cx.try_state::<Page>() {
        cx.set(settings, "folder", page.file.parent().map(|folder| folder.to_string_lossy()))?;
        cx.set(settings, "isScript", page.kind == PageKind::Script)?;
        cx.set(settings, "inputFile", page.input.as_ref().map(|file| file.to_string_lossy()))?;
        cx.set(settings, "geolocation", page.geolocation)?;
        cx.set(settings, "exposesInternals", page.exposes_internals)?;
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
    let fd = if is_error { 2 } else { 1 };
    Runtime::of(cx).note_output(fd, text.as_bytes());
    let _ = gyre_sys::net::write_all_waiting(fd, text.as_bytes());
    Ok(())
}

fn note_uncaught_error(cx: &mut Cx) -> Result<()> {
    worker::family(cx).has_failed.store(true, SeqCst);
    Ok(())
}

fn stop(cx: &mut Cx, status: i32) -> Result<()> {
    Err(Runtime::of(cx).stop(status))
}
