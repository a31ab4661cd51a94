//! Runs the browser's policy on the engine, and lets JavaScript put callbacks in its queues.

use std::cell::{Cell, OnceCell};
use std::time::Duration;

use gyre_engine::{
    Binding, Cx, Error, FromJs, IntoArgs, Promise, PromiseState, Rejection, Result, Root, Value, binding,
};
use gyre_loop::browser::{self, BrowserLoop, Frames, Priority, Queues, RenderStep, Source, TaskId, clamp_timer};
use gyre_loop::node::Outcome;
use gyre_loop::{Detail, Event, Instant, Kind, Liveness, Ticket, Wait};
use gyre_runtime::{Hold, Policy, Runtime, call_export, run_task};

use crate::{page, worker};

pub(crate) const BINDING: Binding = binding!(
    "page_loop",
    [
        queue_task,
        queue_response,
        queue_timer,
        cancel_task,
        set_priority,
        request_frame,
        add_frame_callback,
        cancel_frame_callback,
        add_idle_callback,
        cancel_idle_callback,
        set_renderer,
        set_held,
        run_checkpoint,
        listener_added,
        observer_added,
        callback_started,
        callback_ended
    ]
);

/// In the order of `PRIORITIES` in `realm/scheduler.js`: each priority's tasks, then its continuations.
const SCHEDULER_PRIORITIES: [Priority; 6] = [
    Priority::Blocking,
    Priority::BlockingContinuation,
    Priority::Normal,
    Priority::NormalContinuation,
    Priority::Background,
    Priority::BackgroundContinuation,
];

pub(crate) struct Scheduled {
    function: Root,
    ticket: Ticket,
    /// How many timers led to this one; zero for any other callback.
    timer_nesting: u32,
}

pub(crate) struct LoopState {
    queues: Queues<Scheduled>,
    /// The JavaScript that performs a render step.
    renderer: OnceCell<Root>,
    hold: Hold,
    timer_nesting: Cell<u32>,
    is_in_checkpoint: Cell<bool>,
}

impl LoopState {
    pub(crate) fn install(cx: &mut Cx<'_>, refresh_rate: f64) {
        let hold = Hold::new(cx, "Page");
        cx.add_state(Self {
            queues: Queues::new(Frames::at_rate(refresh_rate)),
            renderer: OnceCell::new(),
            hold,
            timer_nesting: Cell::new(0),
            is_in_checkpoint: Cell::new(false),
        });
    }

    fn of<'s>(cx: &Cx<'s>) -> &'s Self {
        cx.try_state().expect("a page's natives are only reachable on a page's loop")
    }
}

pub(crate) struct Driver<'a, 's> {
    cx: &'a mut Cx<'s>,
    runtime: &'s Runtime,
    state: &'s LoopState,
    wait: Wait,
}

pub(crate) fn browser_loop<'a, 's>(cx: &'a mut Cx<'s>, wait: Wait) -> BrowserLoop<'s, Driver<'a, 's>> {
    let (runtime, state) = (Runtime::of(cx), LoopState::of(cx));
    BrowserLoop { driver: Driver { cx, runtime, state, wait }, queues: &state.queues, seam: &runtime.seam }
}

impl Driver<'_, '_> {
    fn run(&mut self, Scheduled { function, ticket, timer_nesting }: Scheduled, args: impl IntoArgs) {
        let seam = &self.runtime.seam;
        // The microtasks of a timer are at its nesting level too.
        self.state.timer_nesting.set(timer_nesting);
        self.runtime.guard(self.cx, |cx| seam.observe(ticket, || cx.call(function.get(cx), args)).map(drop));
        PagePolicy.checkpoint(self.cx);
        self.state.timer_nesting.set(0);
    }
}

impl browser::Driver for Driver<'_, '_> {
    type Callback = Scheduled;

    fn now(&self) -> Instant {
        self.runtime.now()
    }

    fn is_stopped(&self) -> bool {
        self.runtime.is_stopped()
    }

    fn is_held(&self) -> bool {
        self.runtime.handles().is_held() || has_completions(self.runtime)
    }

    fn run_task(&mut self, task: Scheduled) {
        self.run(task, ());
    }

    fn run_frame_callback(&mut self, callback: Scheduled, frame: Instant) {
        self.run(callback, (frame.fractional_millis(),));
    }

    fn run_idle_callback(&mut self, callback: Scheduled, deadline: Instant) {
        self.run(callback, (deadline.fractional_millis(),));
    }

    fn run_render_step(&mut self, step: RenderStep, frame: Instant) {
        if let Some(renderer) = self.state.renderer.get() {
            run_task(self.cx, |cx| cx.call(renderer.get(cx), (step as u32, frame.fractional_millis())).map(drop));
        }
    }

    /// Sockets report writes and closes as libuv does. A page has no phases for those, so they follow the poll.
    fn poll(&mut self, timeout: Option<Duration>) {
        self.runtime
            .poll(self.cx, if has_completions(self.runtime) { Some(Duration::ZERO) } else { self.wait.limit(timeout) });
        if has_completions(self.runtime) {
            let handles = self.runtime.handles();
            for completion in handles.take_pending().chain(handles.take_closing()) {
                self.cx.scope(|cx| completion(cx));
            }
        }
    }
}

fn has_completions(runtime: &Runtime) -> bool {
    runtime.handles().has_pending() || runtime.handles().has_closing()
}

pub(crate) struct PagePolicy;

impl Policy for PagePolicy {
    fn bindings(&self) -> &'static [Binding] {
        crate::BINDINGS
    }

    fn trusts_scripts(&self) -> bool {
        false
    }

    fn checkpoint(&self, cx: &mut Cx<'_>) -> Outcome {
        Runtime::of(cx).guard(cx, run_checkpoint)
    }

    fn report_uncaught(&self, cx: &mut Cx<'_>, error: Value<'_>) -> Result<()> {
        call_export(cx, "browser/realm/errors", "reportException", (error,)).map(drop)
    }

    fn enter(&self, cx: &mut Cx<'_>) {
        page::enter(cx, "browser/window/start");
    }

    fn turn(&self, cx: &mut Cx<'_>, wait: Wait) -> bool {
        worker::turn_or_rest(cx, wait)
    }

    fn run_to_end(&self, cx: &mut Cx<'_>) {
        page::run_to_end(cx);
    }

    fn shut_down(&self, cx: &mut Cx<'_>) -> i32 {
        page::shut_down(cx)
    }
}

/// <https://html.spec.whatwg.org/multipage/webappapis.html#perform-a-microtask-checkpoint>
fn run_checkpoint(cx: &mut Cx) -> Result<()> {
    let state = LoopState::of(cx);
    if state.is_in_checkpoint.replace(true) {
        return Ok(());
    }
    let outcome = Runtime::of(cx).run_microtasks(cx).and_then(|()| notify_of_rejections(cx));
    cx.end_checkpoint();
    state.is_in_checkpoint.set(false);
    outcome
}

fn notify_of_rejections(cx: &mut Cx<'_>) -> Result<()> {
    let (mut handled, mut unhandled) = (Vec::new(), Vec::new());
    for rejection in cx.take_rejections() {
        let (list, promise) = match rejection {
            Rejection::Handled { promise } => (&mut handled, promise),
            Rejection::Unhandled { promise, .. } => (&mut unhandled, promise),
        };
        let promise = Promise::from_js(cx, promise.get(cx))?;
        if let PromiseState::Rejected(reason) = promise.state(cx)? {
            list.push((promise, reason));
        }
    }
    unhandled.retain(|(promise, _)| !promise.is_handled(cx));
    if handled.is_empty() && unhandled.is_empty() {
        return Ok(());
    }
    call_export(cx, "browser/loop/rejections", "notify", (handled, unhandled)).map(drop)
}

fn scheduled(cx: &mut Cx<'_>, kind: Kind, function: Root) -> Scheduled {
    Scheduled { function, ticket: Runtime::of(cx).schedule(cx, kind), timer_nesting: 0 }
}

fn add_task(cx: &Cx<'_>, source: Source, delay: Duration, liveness: Liveness, task: Scheduled) -> u64 {
    let deadline = (!delay.is_zero()).then(|| Runtime::of(cx).now().after(delay));
    if deadline.is_some() || source == Source::Timer {
        Runtime::of(cx).seam.note(|| Detail::Due(task.ticket, delay));
    }
    LoopState::of(cx).queues.tasks.borrow_mut().add(source, deadline, liveness, task).0
}

fn duration(millis: f64) -> Duration {
    Duration::from_nanos((millis * 1e6) as u64)
}

/// Tells the host, and says whether there was anything to cancel.
fn cancelled(cx: &Cx<'_>, callback: Option<Scheduled>) -> Result<bool> {
    Ok(callback.inspect(|callback| Runtime::of(cx).seam.tell(|| Event::Cancelled(callback.ticket))).is_some())
}

fn queue_task(cx: &mut Cx, source: usize, function: Root, delay_ms: f64, holds_page: bool) -> Result<u64> {
    let source = Source::ALL.get(source).copied().filter(|&source| source != Source::Rendering);
    let source = source.ok_or_else(|| Error::range_error("No such task source"))?;
    let task = scheduled(cx, Kind::Task(source), function);
    Ok(add_task(cx, source, duration(delay_ms), Liveness::referenced_if(holds_page), task))
}

/// A networking task that no other has to follow, so that a steering host may make it late.
fn queue_response(cx: &mut Cx, function: Root, delay_ms: f64) -> Result<u64> {
    let task = scheduled(cx, Kind::Task(Source::Networking), function);
    let latency = Runtime::of(cx).seam.steering().map_or(Duration::ZERO, |steering| steering.latency(task.ticket));
    Ok(add_task(cx, Source::Networking, duration(delay_ms) + latency, Liveness::Referenced, task))
}

fn queue_timer(cx: &mut Cx, function: Root, delay_ms: f64) -> Result<u64> {
    let nesting = LoopState::of(cx).timer_nesting.get();
    let timer = Scheduled { timer_nesting: nesting.saturating_add(1), ..scheduled(cx, Kind::Timer, function) };
    Ok(add_task(cx, Source::Timer, clamp_timer(duration(delay_ms), nesting), Liveness::Referenced, timer))
}

fn cancel_task(cx: &mut Cx, id: u64) -> Result<bool> {
    let task = LoopState::of(cx).queues.tasks.borrow_mut().cancel(TaskId(id));
    cancelled(cx, task)
}

fn set_priority(cx: &mut Cx, id: u64, priority: usize) -> Result<()> {
    let priority = SCHEDULER_PRIORITIES.get(priority).ok_or_else(|| Error::range_error("No such priority"))?;
    LoopState::of(cx).queues.tasks.borrow_mut().set_priority(TaskId(id), *priority);
    Ok(())
}

fn request_frame(cx: &mut Cx) -> Result<()> {
    LoopState::of(cx).queues.frames.borrow_mut().request(Runtime::of(cx).now());
    Ok(())
}

fn add_frame_callback(cx: &mut Cx, function: Root) -> Result<u32> {
    request_frame(cx)?;
    let callback = scheduled(cx, Kind::AnimationFrame, function);
    Ok(LoopState::of(cx).queues.frame_callbacks.borrow_mut().add(callback))
}

fn cancel_frame_callback(cx: &mut Cx, id: u32) -> Result<bool> {
    let callback = LoopState::of(cx).queues.frame_callbacks.borrow_mut().cancel(id);
    cancelled(cx, callback)
}

fn add_idle_callback(cx: &mut Cx, function: Root) -> Result<u32> {
    let callback = scheduled(cx, Kind::IdleCallback, function);
    Ok(LoopState::of(cx).queues.idle_callbacks.borrow_mut().add(callback))
}

fn cancel_idle_callback(cx: &mut Cx, id: u32) -> Result<bool> {
    let callback = LoopState::of(cx).queues.idle_callbacks.borrow_mut().cancel(id);
    cancelled(cx, callback)
}

fn set_renderer(cx: &mut Cx, renderer: Root) -> Result<()> {
    LoopState::of(cx).renderer.get_or_init(|| renderer);
    Ok(())
}

fn set_held(cx: &mut Cx, is_held: bool) -> Result<()> {
    LoopState::of(cx).hold.set(is_held);
    Ok(())
}

fn listener_added(cx: &mut Cx) -> Result<u32> {
    Ok(Runtime::of(cx).schedule(cx, Kind::Listener).0)
}

fn observer_added(cx: &mut Cx) -> Result<u32> {
    Ok(Runtime::of(cx).schedule(cx, Kind::Observer).0)
}

fn callback_started(cx: &mut Cx, ticket: u32) -> Result<()> {
    Runtime::of(cx).seam.tell(|| Event::Started(Ticket(ticket)));
    Ok(())
}

fn callback_ended(cx: &mut Cx, ticket: u32) -> Result<()> {
    Runtime::of(cx).seam.tell(|| Event::Ended(Ticket(ticket)));
    Ok(())
}
