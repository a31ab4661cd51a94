//! What to run, and how.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use gyre_browser::{Page, PageKind};
use gyre_loop::{Event, Host, Observed, Observer};
use gyre_node::{CommandLine, Entry};
use gyre_runtime::{Setup, Tenancy};
use gyre_sys::process;

use crate::events::{Listener, Listening};
use crate::functions::{self, Global, Handler, Returned};
use crate::steering::Steering;
use crate::{Error, Runtime, library};

/// Scripts get no more of the stack than this, so that a runaway recursion is caught quickly.
const STACK_LIMIT: usize = 4 << 20;

/// A Node program or a page, and the world that it is to run in.
#[must_use = "nothing runs until `start` or `run`"]
pub struct Program {
    entry: Entry,
    command_line: CommandLine,
    /// Runs on the browser's loop, in place of `entry`.
    page: Option<Page>,
    timeout: Option<Duration>,
    steering: Option<Steering>,
    observer: Option<Arc<dyn Observer>>,
    listener: Option<Listener>,
    globals: Vec<Global>,
}

impl Program {
    fn new(entry: Entry, arguments: Vec<String>, page: Option<Page>) -> Self {
        Self {
            entry,
            command_line: CommandLine { arguments, ..CommandLine::default() },
            page,
            timeout: None,
            steering: None,
            observer: None,
            listener: None,
            globals: Vec::new(),
        }
    }

    /// An `.html` file runs on the browser's loop, and any other on Node's.
    pub fn file(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        let page = (PageKind::of(path) == PageKind::Document).then(|| Page::new(path));
        Self::new(Entry::File, vec![path.to_string_lossy().into()], page)
    }

    /// Code for Node's loop, as `gyre -e` takes it: a script with `require`, or an ES module, with or without types.
    pub fn source(code: impl Into<String>) -> Self {
        Self::new(Entry::Eval { source: code.into(), print: false }, Vec::new(), None)
    }

    /// A page with settings of its own, or a script in an empty page.
    pub fn page(page: Page) -> Self {
        Self::new(Entry::File, vec![page.file.to_string_lossy().into()], Some(page))
    }

    /// Whatever `gyre` would run for these options and arguments.
    pub fn from_command_line(command_line: CommandLine) -> Result<Self, Error> {
        let program =
            Self::new(command_line.entry(), Vec::new(), crate::page::page_of(&command_line).map_err(Error::Settings)?);
        Ok(Self { timeout: command_line.timeout(), steering: Steering::of(&command_line), command_line, ..program })
    }

    /// Adds to `process.argv`. A page has none.
    pub fn args(mut self, arguments: impl IntoIterator<Item: Into<String>>) -> Self {
        self.command_line.arguments.extend(arguments.into_iter().map(Into::into));
        self
    }

    /// Defines a global function, which runs on the loop's thread. An `Err` or a panic is thrown as an `Error`.
    ///
    /// Workers and a page's frames do not get it.
    pub fn function<Parameters, Shape>(
        mut self,
        name: &'static str,
        function: impl Handler<Parameters, Output: Returned<Shape>>,
    ) -> Self {
        self.globals.push(Global::new(name, function));
        self
    }

    /// Defines a global function that returns a promise. An `Err` or a panic rejects it.
    ///
    /// `function` is called on the loop's thread, and its future is polled on the pool. So the future may compute at
    /// length, and may await anything that needs no particular executor, such as a channel or tokio's `JoinHandle`.
    /// Until it is done it keeps the loop alive, and a virtual clock waits for it as for a worker.
    pub fn async_function<Parameters, Shape>(
        mut self,
        name: &'static str,
        function: impl Handler<Parameters, Output: Future<Output: Returned<Shape> + Send> + Send + 'static>,
    ) -> Self {
        self.globals.push(Global::new_async(name, function));
        self
    }

    /// The clock jumps to the next deadline whenever there is nothing else to wait for.
    pub fn virtual_time(self) -> Self {
        Self { steering: Some(Steering::VirtualTime), ..self }
    }

    /// Repeats a run that `gyre explore` saved: its order, its virtual clock and its `Math.random`.
    pub fn replay(self, schedule: impl Into<PathBuf>) -> Self {
        Self { steering: Some(Steering::Replay(schedule.into())), ..self }
    }

    /// Ends the program with status 124 after this much real time, even in an endless loop.
    /// A native function that is running is not interrupted.
    pub fn timeout(self, limit: Duration) -> Self {
        Self { timeout: Some(limit), ..self }
    }

    /// Hears each phase, each callback as it is scheduled, started and ended, and each frame, with the time since the
    /// start. The order of callbacks does not change, but each costs a walk of the stack. Workers are not heard.
    pub fn on_event(self, listener: impl FnMut(Duration, &Event) + 'static) -> Self {
        Self { listener: Some(Box::new(listener)), ..self }
    }

    /// Like [`Program::on_event`], with samples of the stack, collections, handles and the pool's threads besides.
    /// `gyre explain`, `trace` and `view` are observers.
    pub fn observer(self, observer: Arc<dyn Observer>) -> Self {
        Self { observer: Some(observer), ..self }
    }

    /// Its options and arguments.
    pub fn command_line(&self) -> &CommandLine {
        &self.command_line
    }

    /// `None` for a Node program.
    pub fn as_page(&self) -> Option<&Page> {
        self.page.as_ref()
    }

    /// Makes a runtime on this thread, and runs the entry script or the page's first task.
    ///
    /// What that throws is the program's affair, as on the command line: it is printed, and a Node program has then
    /// exited with status 1. A page's own scripts may need some turns before they have run.
    pub fn start(self) -> Result<Runtime, Error> {
        self.start_as(Tenancy::Guest)
    }

    /// Runs it to its end, and gives the exit status.
    pub fn run(self) -> Result<i32, Error> {
        self.start().map(Runtime::run)
    }

    /// Hands the process over to it, as the command line does, and so returns only if it cannot start.
    ///
    /// The limit on open files is raised, a timeout ends even a blocked system call, and the process exits with the
    /// program's status without waiting for the engine to be taken down.
    pub fn exec(self) -> Error {
        process::prepare();
        match self.start_as(Tenancy::Owner) {
            Ok(mut runtime) => process::exit(runtime.finish()),
            Err(error) => error,
        }
    }

    fn start_as(mut self, tenancy: Tenancy) -> Result<Runtime, Error> {
        let (is_heard, host) = (self.listener.is_some(), self.take_host()?);
        let setup = Setup {
            library: if self.page.is_some() { library::for_pages } else { library::for_node },
            self_hosted_cache: library::self_hosted_cache(),
            stack_size: process::stack_size().min(STACK_LIMIT),
            heap: self.command_line.heap(),
        };
        let engine = match self.page {
            Some(_) if self.command_line.arguments.len() > 1 => {
                return Err(Error::Settings("a page takes no arguments".into()));
            }
            Some(page) => gyre_browser::start(setup, page, host),
            None => gyre_node::start(setup, self.entry, self.command_line, host).map_err(|fault| fault.to_string()),
        };
        let mut engine = engine.map_err(Error::Start)?;
        engine.scope(|cx| {
            let runtime = gyre_runtime::Runtime::of(cx);
            if let Some(limit) = self.timeout {
                runtime.stop_after(cx, limit, tenancy);
            }
            if is_heard {
                runtime.seam.count_microtasks_with(gyre_engine::queued_microtasks);
            }
            if !self.globals.is_empty() {
                runtime.guard(cx, |cx| functions::define(cx, self.globals));
            }
            runtime.policy.enter(cx);
        });
        Ok(Runtime::new(engine))
    }

    fn take_host(&mut self) -> Result<Option<Box<dyn Host>>, Error> {
        let pilot = self.steering.as_ref().map(|steering| steering.pilot(&mut self.command_line));
        let mut host = pilot.transpose().map_err(Error::Settings)?.map(|pilot| Box::new(pilot) as Box<dyn Host>);
        if let Some(observer) = self.observer.take() {
            if !self.command_line.has("--test-isolation") {
                self.command_line.run_tests_in_this_process();
            }
            host = Some(Box::new(Observed::new(host, observer)));
        }
        if let Some(listener) = self.listener.take() {
            host = Some(Box::new(Listening::new(host, listener)));
        }
        Ok(host)
    }
}
