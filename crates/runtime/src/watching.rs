//! What the runtime does only for an observer: finding sites, sampling the stack, and following jobs and handles.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use gyre_engine::{Cx, Interrupter, Object, Probe, Result, Urgency};
use gyre_loop::{Collection, Detail, Kind, Observer, Site, StackFrame, Stream, Ticket};
use gyre_sys::pool::{self, Lane};

use crate::{OrOsError, Runtime};

/// The user's frame is mostly among the first few, and a capture costs by the frame.
const SITE_SEARCH_FRAMES: [u32; 2] = [8, 64];
const SAMPLE_FRAMES: u32 = 128;
/// The stack of a promise job is kept until the job runs.
const ORIGIN_FRAMES: u32 = 16;
const SAMPLE_INTERVAL: Duration = Duration::from_millis(2);
/// How many intervals a request goes unanswered before it is made urgent.
const PATIENCE: u32 = 3;
/// A regular expression starts over at each urgent interrupt, and throws at the fifth. The first of a streak may have
/// been spent on a script that was only waiting for the processor.
const LONGEST_URGENT_STREAK: u32 = 2;

fn frames_of(cx: &mut Cx<'_>, stack: Object<'_>) -> Vec<StackFrame> {
    let frames = cx.frames(stack).into_iter();
    frames
        .map(|frame| StackFrame {
            function: frame.function,
            site: Site { file: frame.file, line: frame.line, column: frame.column },
        })
        .collect()
}

fn capture<'s>(cx: &mut Cx<'s>, limit: u32) -> Option<Object<'s>> {
    cx.capture_stack(limit, None).map_err(|error| cx.catch(error)).ok()?
}

fn current_stack(cx: &mut Cx<'_>, limit: u32) -> Vec<StackFrame> {
    cx.scope(|cx| capture(cx, limit).map(|stack| frames_of(cx, stack)).unwrap_or_default())
}

fn site_in(mut stack: Vec<StackFrame>) -> Option<Site> {
    StackFrame::users(&stack).map(|index| stack.swap_remove(index).site)
}

pub(crate) fn users_site(cx: &mut Cx<'_>) -> Option<Site> {
    let [few, many] = SITE_SEARCH_FRAMES;
    site_in(current_stack(cx, few)).filter(|site| !site.is_in_package()).or_else(|| site_in(current_stack(cx, many)))
}

impl Runtime {
    pub(crate) fn start_watching(&self, cx: &mut Cx<'_>) -> Result<()> {
        let Some(observer) = self.seam.observer().cloned() else { return Ok(()) };
        if let Some(limits) = observer.following() {
            crate::follow::start(cx, limits)?;
        }
        let (request, interrupter) = (Arc::default(), cx.interrupter());
        let sampler = Sampler { observer: observer.clone(), request: Arc::downgrade(&request), interrupter };
        cx.install_probe(Box::new(Prober { observer, request, stuck_at: RefCell::default() }))?;
        self.seam.count_microtasks_with(gyre_engine::queued_microtasks);
        self.note_heap(cx);
        let thread = std::thread::Builder::new().name("sampler".into());
        thread.spawn(|| sampler.run()).map(drop).or_os_error("pthread_create")
    }

    pub(crate) fn note_heap(&self, cx: &Cx<'_>) {
        self.seam.note(|| Detail::Heap(cx.heap_statistics().used));
    }

    /// For what the program writes to any descriptor.
    #[inline]
    pub fn note_output(&self, fd: i32, bytes: &[u8]) {
        if let 1 | 2 = fd {
            self.seam.note(|| Detail::Output(if fd == 1 { Stream::Stdout } else { Stream::Stderr }, bytes));
        }
    }

    /// For a native that may take very long, so that a report made meanwhile can say where the loop is.
    #[inline]
    pub fn note_long_call(&self, cx: &mut Cx<'_>) {
        if self.seam.observer().is_some() && self.seam.wants_site(Kind::Script) {
            self.seam.note(|| Detail::LongCall(current_stack(cx, SAMPLE_FRAMES)));
        }
    }

    /// Takes the next job off the engine's queue and runs it.
    #[inline]
    pub fn run_next_microtask(&self, cx: &mut Cx<'_>, may_skip_awaits: bool) -> Result<()> {
        let ticket = self.seam.next_microtask();
        let Some(job) = cx.next_microtask() else { return Ok(()) };
        if let Some(site) = job.origin().and_then(|stack| site_in(frames_of(cx, stack))) {
            self.seam.note(|| Detail::Located(ticket, site));
        }
        // An await that skipped the queue would be hidden from a host.
        self.seam.observe(ticket, || cx.run_microtask(job, may_skip_awaits && !self.seam.is_watched()))
    }
}

/// The sampler's request for a stack.
#[derive(Default)]
struct Request {
    /// How many intervals it has been waiting.
    age: Option<u32>,
    is_urgent: bool,
    /// How many have been urgent since the script last answered a plain one.
    urgent_streak: u32,
}

fn lock(request: &Mutex<Request>) -> MutexGuard<'_, Request> {
    request.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Sampler {
    observer: Arc<dyn Observer>,
    /// Gone with the engine.
    request: Weak<Mutex<Request>>,
    interrupter: Interrupter,
}

impl Sampler {
    fn run(self) {
        while let Some(request) = self.request.upgrade() {
            if self.observer.wants_sample() {
                self.ask(&mut lock(&request));
            }
            std::thread::sleep(SAMPLE_INTERVAL);
        }
    }

    fn ask(&self, request: &mut Request) {
        let age = request.age.map_or(0, |age| age.saturating_add(1));
        request.age = Some(age);
        if age == PATIENCE && request.urgent_streak < LONGEST_URGENT_STREAK {
            request.is_urgent = true;
            self.interrupter.nudge(Urgency::Urgent);
        } else {
            self.interrupter.nudge(Urgency::CanWait);
        }
    }
}

struct Prober {
    observer: Arc<dyn Observer>,
    request: Arc<Mutex<Request>>,
    /// Where an urgent interrupt found the script: in a regular expression, a wait or WebAssembly, which then went on.
    stuck_at: RefCell<Option<Vec<StackFrame>>>,
}

impl Probe for Prober {
    fn interrupted(&self, cx: &mut Cx<'_>, is_after_native: bool) {
        let mut request = lock(&self.request);
        let Some(age) = request.age.take() else { return };
        let is_urgent = std::mem::take(&mut request.is_urgent);
        request.urgent_streak = if is_urgent { request.urgent_streak + 1 } else { 0 };
        drop(request);
        // An answer that comes late, at some later line, is about the time spent where the script was stuck.
        let current = current_stack(cx, SAMPLE_FRAMES);
        let is_late = age > 0 && !is_after_native && !is_urgent;
        let root = |stack: &[StackFrame]| stack.last().map(|frame| (frame.site.file.clone(), frame.function.clone()));
        let stack = self.stuck_at.take().filter(|stuck| is_late && root(stuck) == root(&current)).unwrap_or(current);
        self.observer.detail(Detail::Sample(stack.clone()));
        if is_urgent && !is_after_native {
            self.observer.detail(Detail::LongCall(stack.clone()));
            self.stuck_at.replace(Some(stack));
        }
    }

    fn collected(&self, is_major: bool, took: Duration, heap_bytes: u64) {
        let collection = if is_major { Collection::Major } else { Collection::Minor };
        self.observer.detail(Detail::Collected { collection, took });
        self.observer.detail(Detail::Heap(heap_bytes));
    }

    fn origin_of_job<'s>(&self, cx: &mut Cx<'s>) -> Option<Object<'s>> {
        self.observer.wants_site(Kind::Microtask).then(|| capture(cx, ORIGIN_FRAMES))?
    }
}

/// Tells the observer once the last copy of a callback is gone.
pub(crate) struct Retirement(Arc<dyn Observer>, Ticket);

impl Retirement {
    #[inline]
    pub(crate) fn of(runtime: &Runtime, ticket: Ticket) -> Option<Rc<Self>> {
        runtime.seam.observer().map(|observer| Rc::new(Self(observer.clone(), ticket)))
    }
}

impl Drop for Retirement {
    fn drop(&mut self) {
        self.0.detail(Detail::Retired(self.1));
    }
}

/// Tells the observer how a job fares on the pool, from the pool's threads.
pub(crate) struct JobProgress(Arc<dyn Observer>, Ticket);

impl JobProgress {
    #[inline]
    pub(crate) fn queued(runtime: &Runtime, ticket: Ticket, lane: Lane) -> Option<Self> {
        let observer = runtime.seam.observer()?;
        observer.detail(Detail::JobQueued { ticket, queue: pool::name(lane), threads: pool::width(lane) });
        Some(Self(observer.clone(), ticket))
    }

    pub(crate) fn started(&self) {
        static THREADS: AtomicU32 = AtomicU32::new(0);
        thread_local!(static NUMBER: u32 = THREADS.fetch_add(1, Ordering::Relaxed) + 1);
        self.0.detail(Detail::JobStarted { ticket: self.1, thread: NUMBER.with(|number| *number) });
    }

    pub(crate) fn finished(&self) {
        self.0.detail(Detail::JobFinished(self.1));
    }
}
