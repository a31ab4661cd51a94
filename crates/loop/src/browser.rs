//! The browser's policy: the processing model of HTML, with Chromium's choices where the standard leaves one.
//! <https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model>
//!
//! No queue is borrowed while a callback runs, since any callback may schedule or cancel.

mod callbacks;
mod frames;
mod tasks;
#[cfg(test)]
mod tests;

use std::cell::{Cell, RefCell};
use std::time::Duration;

pub use callbacks::Callbacks;
pub use frames::Frames;
pub use tasks::{Priority, Source, TaskId, Tasks};

use crate::{Choice, Event, Instant, Phase, Seam};

/// So that input which arrives during an idle callback is still answered in good time.
const LONGEST_IDLE_PERIOD: Duration = Duration::from_millis(50);
/// Timers nested deeper than this wait at least [`CLAMPED_DELAY`].
const UNCLAMPED_NESTING: u32 = 5;
const CLAMPED_DELAY: Duration = Duration::from_millis(4);

/// The delay of a timer that is set at nesting level `nesting`, which is zero outside timers.
pub fn clamp_timer(delay: Duration, nesting: u32) -> Duration {
    if nesting > UNCLAMPED_NESTING { delay.max(CLAMPED_DELAY) } else { delay }
}

/// The steps of "update the rendering".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RenderStep {
    Autofocus,
    Resize,
    Scroll,
    MediaQueries,
    Animations,
    AnimationFrames,
    ResizeObservers,
    FocusFixup,
    IntersectionObservers,
    Paint,
}

/// What runs callbacks and talks to the system for the policy. Each `run_` method ends with a microtask checkpoint.
pub trait Driver {
    type Callback;

    fn now(&self) -> Instant;
    /// Once true, the policy starts no further callback.
    fn is_stopped(&self) -> bool;
    /// Whether something outside the queues, such as a request, keeps the page open.
    fn is_held(&self) -> bool;
    fn run_task(&mut self, task: Self::Callback);
    fn run_frame_callback(&mut self, callback: Self::Callback, frame: Instant);
    fn run_idle_callback(&mut self, callback: Self::Callback, deadline: Instant);
    fn run_render_step(&mut self, step: RenderStep, frame: Instant);
    /// Waits for I/O for at most `timeout` and runs what is ready, each as a task.
    fn poll(&mut self, timeout: Option<Duration>);
}

#[derive(Clone, Copy, Default)]
struct IdlePeriod {
    deadline: Instant,
    /// Callbacks from this id on were requested during the period, and wait for the next.
    end: u32,
}

/// The queues that only the browser's policy has.
pub struct Queues<T> {
    pub tasks: RefCell<Tasks<T>>,
    pub frames: RefCell<Frames>,
    pub frame_callbacks: RefCell<Callbacks<T>>,
    pub idle_callbacks: RefCell<Callbacks<T>>,
    idle_period: Cell<IdlePeriod>,
}

impl<T> Queues<T> {
    pub fn new(frames: Frames) -> Self {
        Self {
            tasks: RefCell::default(),
            frames: RefCell::new(frames),
            frame_callbacks: RefCell::default(),
            idle_callbacks: RefCell::default(),
            idle_period: Cell::default(),
        }
    }
}

pub struct BrowserLoop<'a, D: Driver> {
    pub driver: D,
    pub queues: &'a Queues<D::Callback>,
    pub seam: &'a Seam,
}

impl<D: Driver> BrowserLoop<'_, D> {
    /// Runs until nothing can happen any more.
    pub fn run(&mut self) {
        while self.is_alive() {
            self.turn();
        }
    }

    pub fn turn(&mut self) {
        self.poll();
        if self.driver.is_stopped() {
            return;
        }
        let start = self.driver.now();
        self.queues.tasks.borrow_mut().ripen(start);
        match self.choose_source(start) {
            Some(Source::Rendering) => self.update_rendering(start),
            Some(source) => self.run_task(source),
            None => self.run_idle_callback(start),
        }
        self.note_dropped_frames(start);
    }

    pub fn is_alive(&self) -> bool {
        let Queues { tasks, idle_callbacks, .. } = self.queues;
        let has_work = tasks.borrow().is_holding() || self.frame_due().is_some() || !idle_callbacks.borrow().is_empty();
        !self.driver.is_stopped() && (has_work || self.driver.is_held())
    }

    fn enter(&self, phase: Phase) {
        self.seam.tell(|| Event::Phase(phase));
    }

    fn frame_due(&self) -> Option<Instant> {
        self.queues.frames.borrow().due()
    }

    fn poll(&mut self) {
        self.enter(Phase::Poll);
        self.driver.poll(self.poll_timeout());
    }

    fn poll_timeout(&self) -> Option<Duration> {
        let tasks = self.queues.tasks.borrow();
        if self.runnable(&tasks).next().is_some() {
            return Some(Duration::ZERO);
        }
        let wake = [tasks.next_deadline(), self.frame_due(), self.next_idle_time()].into_iter().flatten().min()?;
        Some(self.driver.now().until(wake))
    }

    /// The oldest task of each source that may run. Once input has changed the page, only more input precedes the frame.
    fn runnable<'t>(&self, tasks: &'t Tasks<D::Callback>) -> impl Iterator<Item = (tasks::Rank, Source)> + use<'t, D> {
        let awaits_frame = self.queues.frames.borrow().answers_input();
        tasks.heads().filter(move |(_, source)| !awaits_frame || *source == Source::UserInput)
    }

    /// Step 1: choose a task queue. We take the most urgent and then the oldest task; a host may take any.
    fn choose_source(&self, now: Instant) -> Option<Source> {
        let frame = self.queues.frames.borrow_mut().rank(now, || self.queues.tasks.borrow_mut().next_order());
        let tasks = self.queues.tasks.borrow();
        let candidates = self.runnable(&tasks).chain(frame.map(|rank| (rank, Source::Rendering)));
        if !self.seam.is_watched() {
            return candidates.min().map(|(_, source)| source);
        }
        let mut candidates: Vec<_> = candidates.collect();
        candidates.sort_unstable();
        candidates.get(self.seam.choose(Choice::TaskSource, candidates.len())).map(|&(_, source)| source)
    }

    /// Step 2: run the queue's oldest task, then the microtask checkpoint.
    fn run_task(&mut self, source: Source) {
        let Some(task) = self.queues.tasks.borrow_mut().take(source) else { return };
        self.enter(Phase::Task(source));
        self.driver.run_task(task);
        if source == Source::UserInput {
            self.queues.frames.borrow_mut().note_input();
        }
    }

    /// <https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering>, as one task.
    fn update_rendering(&mut self, now: Instant) {
        let frame = self.queues.frames.borrow_mut().begin(now);
        self.seam.tell(|| Event::Frame(frame));
        self.render_step(RenderStep::Autofocus, frame);
        self.render_step(RenderStep::Resize, frame);
        self.render_step(RenderStep::Scroll, frame);
        self.render_step(RenderStep::MediaQueries, frame);
        self.render_step(RenderStep::Animations, frame);
        self.run_frame_callbacks(frame);
        self.render_step(RenderStep::ResizeObservers, frame);
        self.render_step(RenderStep::FocusFixup, frame);
        self.render_step(RenderStep::IntersectionObservers, frame);
        self.render_step(RenderStep::Paint, frame);
    }

    fn render_step(&mut self, step: RenderStep, frame: Instant) {
        if !self.driver.is_stopped() {
            self.enter(Phase::Render(step));
            self.driver.run_render_step(step, frame);
        }
    }

    /// Only those that were requested before the first of them runs.
    fn run_frame_callbacks(&mut self, frame: Instant) {
        self.enter(Phase::Render(RenderStep::AnimationFrames));
        let end = self.queues.frame_callbacks.borrow().end();
        while !self.driver.is_stopped() {
            let Some(callback) = self.queues.frame_callbacks.borrow_mut().pop_before(end) else { return };
            self.driver.run_frame_callback(callback, frame);
        }
    }

    fn next_idle_time(&self) -> Option<Instant> {
        let (callbacks, period) = (self.queues.idle_callbacks.borrow(), self.queues.idle_period.get());
        let is_possible = !callbacks.is_empty() && !self.queues.frames.borrow().answers_input();
        is_possible.then(|| if callbacks.has_before(period.end) { Instant(0) } else { period.deadline })
    }

    /// Step 3: with no task to run, one idle callback. <https://w3c.github.io/requestidlecallback/#processing>
    fn run_idle_callback(&mut self, now: Instant) {
        if self.next_idle_time().is_none_or(|time| time > now) {
            return;
        }
        let mut period = self.queues.idle_period.get();
        if period.deadline <= now {
            period =
                IdlePeriod { deadline: now.after(LONGEST_IDLE_PERIOD), end: self.queues.idle_callbacks.borrow().end() };
        }
        let next_work = [self.queues.tasks.borrow().next_deadline(), self.frame_due()];
        period.deadline = next_work.into_iter().flatten().fold(period.deadline, Instant::min);
        self.queues.idle_period.set(period);
        let Some(callback) = self.queues.idle_callbacks.borrow_mut().pop_before(period.end) else { return };
        self.enter(Phase::Idle);
        self.driver.run_idle_callback(callback, period.deadline);
    }

    fn note_dropped_frames(&self, busy_since: Instant) {
        if self.seam.is_watched() {
            let dropped = self.queues.frames.borrow_mut().take_dropped(busy_since, self.driver.now());
            dropped.for_each(|frame| self.seam.tell(|| Event::FrameDropped(frame)));
        }
    }
}
