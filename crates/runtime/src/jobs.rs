//! Jobs on the thread pool, and their callbacks.
//!
//! A job never touches JavaScript's memory: it is given copies, and its result is converted on delivery.

use std::any::Any;
use std::cell::RefCell;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use gyre_engine::{Cx, Error, Function, IntoJs, Null, Result, Value};
use gyre_loop::{Kind, Party};
use gyre_sys::pool::{self, Attempt, Lane, Patience};
use slab::Slab;

use crate::watching::JobProgress;
use crate::{Callback, Courier, Hold, OrOsError, Runtime, run_task};

/// How long an exit waits for the next file job to finish. One that reads a terminal or a FIFO never will.
const EXIT_PATIENCE: Duration = Duration::from_secs(2);
/// Past this many results waiting for one poll, another core makes the calls while this one runs callbacks (fs-stat).
const INLINE_BURST: usize = 8;

#[derive(Default)]
pub(crate) struct Jobs {
    /// What cannot go to the pool's thread: each job's callback and the last step of its result.
    waiting: RefCell<Slab<Box<dyn Any>>>,
    unfinished_file_jobs: Arc<AtomicUsize>,
}

impl Jobs {
    fn forget_if_refused(&self, key: usize, submitted: io::Result<()>) -> Result<()> {
        submitted.inspect_err(|_| drop(self.waiting.borrow_mut().remove(key))).or_os_error("pthread_create")
    }

    pub(crate) fn has_file_backlog(&self) -> bool {
        self.unfinished_file_jobs.load(Ordering::Relaxed) > 1
    }

    /// What the program asked to have written is written, even if it exits without waiting.
    pub(crate) fn wait_for_file_jobs(&self) {
        let (mut left, mut since) = (usize::MAX, Instant::now());
        while let count @ 1.. = self.unfinished_file_jobs.load(Ordering::Acquire) {
            if count < left {
                (left, since) = (count, Instant::now());
            } else if since.elapsed() > EXIT_PATIENCE {
                return;
            }
            std::thread::sleep(Duration::from_micros(100));
        }
    }
}

impl Runtime {
    /// Whether a file job could start now, off the pool, without passing one that was asked for earlier.
    pub fn has_idle_file_lane(&self) -> bool {
        !pool::is_libuv() && !self.is_steered() && self.jobs.unfinished_file_jobs.load(Ordering::Acquire) == 0
    }
}

/// Runs `work` on the pool, then `callback(error)` or `callback(null, value)` in the poll phase.
pub fn submit<T: IntoJs + Send + 'static>(
    cx: &mut Cx<'_>,
    lane: Lane,
    name: &'static str,
    callback: Function<'_>,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<()> {
    Job::new(cx, lane, name, callback).run(cx, false, work)
}

fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| failed())
}

fn failed<T>() -> Result<T> {
    Err(Error::new("A pool job failed. This is a fault in gyre"))
}

/// A callback that waits for its one result, and keeps the loop alive until then.
pub struct Job {
    lane: Lane,
    callback: Callback,
    hold: Hold,
    duration: Option<Duration>,
}

impl Job {
    /// `name` is the operation, such as `fs.stat`.
    pub fn new(cx: &mut Cx<'_>, lane: Lane, name: &'static str, callback: Function<'_>) -> Self {
        let kind = match lane {
            Lane::File => "FSReqCallback",
            Lane::Lookup => "GetAddrInfoReqWrap",
            Lane::Cpu => "ThreadPoolWork",
        };
        Self {
            lane,
            callback: Callback::of_kind(cx, Kind::Job(name), callback),
            hold: Hold::for_request(cx, kind),
            duration: None,
        }
    }

    /// Says about how long the work takes, which is then how long it takes on a virtual clock.
    pub fn lasting(self, duration: Duration) -> Self {
        Self { duration: Some(duration), ..self }
    }

    /// Whether work that cannot block may be done at once and handed to [`Job::complete`].
    /// Not in libuv's pool or a steered run, not ahead of a file job that was asked for earlier, and not in a long burst.
    pub fn may_run_inline(&self, cx: &Cx<'_>) -> bool {
        let runtime = Runtime::of(cx);
        runtime.has_idle_file_lane() && (runtime.io.arrivals_waiting() < INLINE_BURST || pool::width(Lane::Cpu) == 1)
    }

    /// Work that `is_brief` takes less time than a trip to the pool, and cannot block.
    pub fn run<T: IntoJs + Send + 'static>(
        self,
        cx: &mut Cx<'_>,
        is_brief: bool,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<()> {
        if !(is_brief && self.may_run_inline(cx)) {
            return self.submit(cx, work, |cx, value| value.into_js(cx));
        }
        let outcome = work();
        self.complete(cx, |cx| outcome?.into_js(cx));
        Ok(())
    }

    /// A file job whose `work` gives `None` if it may only ask the kernel's caches, and they cannot answer.
    pub fn run_cached<T: IntoJs + Send + 'static>(
        self,
        cx: &mut Cx<'_>,
        work: impl Fn(Patience) -> Option<Result<T>> + Send + 'static,
    ) -> Result<()> {
        let (runtime, is_inline) = (Runtime::of(cx), self.may_run_inline(cx));
        if let Some(outcome) = is_inline.then(|| work(Patience::CachesOnly)).flatten() {
            self.complete(cx, |cx| outcome?.into_js(cx));
            return Ok(());
        }
        if is_inline || pool::is_libuv() || runtime.is_steered() || runtime.seam.is_watched() {
            return self.run(cx, false, move || work(Patience::MayBlock).unwrap_or_else(failed));
        }
        let completion = self.await_result(cx, |cx, value: T| value.into_js(cx));
        let key = completion.key;
        let attempt = Errand { work, outcome: None, completion: Some(completion) };
        runtime.jobs.forget_if_refused(key, pool::submit_attempt(Box::new(attempt)))
    }

    /// `finish` makes the callback's value, on the loop's thread just before the callback.
    pub fn submit<T: Send + 'static, F>(
        self,
        cx: &mut Cx<'_>,
        work: impl FnOnce() -> Result<T> + Send + 'static,
        finish: F,
    ) -> Result<()>
    where
        F: for<'s> FnOnce(&mut Cx<'s>, T) -> Result<Value<'s>> + 'static,
    {
        let (runtime, lane, ticket, duration) = (Runtime::of(cx), self.lane, self.callback.ticket(), self.duration);
        let completion = self.await_result(cx, finish);
        let key = completion.key;
        let run = move || {
            completion.start();
            completion.finish(guarded(work));
        };
        runtime.jobs.forget_if_refused(key, runtime.hand_over(ticket, lane, Box::new(run)))?;
        runtime.announce_job(ticket, lane, duration);
        Ok(())
    }

    /// For a caller that puts the work on the pool itself, as when one thread serves several jobs.
    pub fn detach<T, F>(self, cx: &Cx<'_>, finish: F) -> Completion<T>
    where
        F: for<'s> FnOnce(&mut Cx<'s>, T) -> Result<Value<'s>> + 'static,
    {
        Runtime::of(cx).announce_job(self.callback.ticket(), self.lane, self.duration);
        self.await_result(cx, finish)
    }

    fn await_result<T, F>(self, cx: &Cx<'_>, finish: F) -> Completion<T>
    where
        F: for<'s> FnOnce(&mut Cx<'s>, T) -> Result<Value<'s>> + 'static,
    {
        let runtime = Runtime::of(cx);
        let courier = runtime.courier(self.callback.ticket(), "job result", Party::Own);
        let unfinished = (self.lane == Lane::File).then(|| Unfinished::count(&runtime.jobs.unfinished_file_jobs));
        let progress = JobProgress::queued(runtime, self.callback.ticket, self.lane);
        let key = runtime.jobs.waiting.borrow_mut().insert(Box::new((self, finish)));
        let deliver = |cx: &mut Cx<'_>, key, result: Result<T>| {
            let waiting = Runtime::of(cx).jobs.waiting.borrow_mut().remove(key);
            if let Ok((job, finish)) = waiting.downcast::<(Self, F)>().map(|waiting| *waiting) {
                job.deliver(cx, |cx| finish(cx, result?));
            }
        };
        Completion { courier, key, unfinished, progress, deliver }
    }

    /// For work that is done already. The callback still comes in the next poll phase.
    pub fn complete(self, cx: &Cx<'_>, finish: impl for<'s> FnOnce(&mut Cx<'s>) -> Result<Value<'s>> + 'static) {
        Runtime::of(cx).defer_poll(move |cx| self.deliver(cx, finish));
    }

    /// Only from the poll phase, with no JavaScript on the stack.
    pub fn deliver(self, cx: &mut Cx<'_>, finish: impl for<'s> FnOnce(&mut Cx<'s>) -> Result<Value<'s>>) {
        drop(self.hold);
        run_task(cx, |cx| {
            match finish(cx) {
                Ok(value) => self.callback.enter(cx, (Null, value)),
                Err(error) => self.callback.enter(cx, (error,)),
            }
            .map(drop)
        });
    }
}

/// Brings a job's result back from any thread.
pub struct Completion<T> {
    courier: Courier,
    key: usize,
    unfinished: Option<Unfinished>,
    progress: Option<JobProgress>,
    deliver: fn(&mut Cx<'_>, usize, Result<T>),
}

impl<T: Send + 'static> Completion<T> {
    /// Call it on the pool's thread, as the work begins.
    pub fn start(&self) {
        self.progress.iter().for_each(JobProgress::started);
    }

    pub fn finish(self, result: Result<T>) {
        self.finish_with(|| result);
    }

    /// `result` is called on the loop's thread.
    fn finish_with(self, result: impl FnOnce() -> Result<T> + Send + 'static) {
        let Self { courier, key, unfinished, progress, deliver } = self;
        progress.iter().for_each(JobProgress::finished);
        drop(unfinished);
        courier.post(move |cx| deliver(cx, key, result()));
    }
}

/// It returns with its outcome to the thread that made it, since freeing another thread's memory is slow (fs-stat).
struct Errand<W, T> {
    work: W,
    outcome: Option<Result<T>>,
    completion: Option<Completion<T>>,
}

impl<W: Fn(Patience) -> Option<Result<T>> + Send + 'static, T: Send + 'static> Attempt for Errand<W, T> {
    fn make(mut self: Box<Self>, patience: Patience) -> Option<Box<dyn Attempt>> {
        self.outcome = guarded(|| (self.work)(patience).transpose()).transpose();
        if self.outcome.is_none() && patience == Patience::CachesOnly {
            return Some(self);
        }
        self.completion.take()?.finish_with(move || self.outcome.take().unwrap_or_else(failed));
        None
    }
}

struct Unfinished(Arc<AtomicUsize>);

impl Unfinished {
    fn count(counter: &Arc<AtomicUsize>) -> Self {
        counter.fetch_add(1, Ordering::Relaxed);
        Self(counter.clone())
    }
}

impl Drop for Unfinished {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Release);
    }
}
