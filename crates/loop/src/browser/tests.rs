//! The policy on a clock that moves only when a callback or a sleep says so. The display ticks every 10 ms.

use std::rc::Rc;

use super::*;
use crate::{Host, Liveness};

type Step = Box<dyn FnOnce(&Page)>;

struct Page {
    queues: Queues<Step>,
    now: Cell<Instant>,
    /// The timestamp or deadline that the running callback was given.
    argument: Cell<Instant>,
    log: RefCell<Vec<String>>,
}

fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

fn say(text: &'static str) -> Step {
    Box::new(move |page| page.log.borrow_mut().push(text.into()))
}

fn say_argument(text: &'static str) -> Step {
    Box::new(move |page| page.log.borrow_mut().push(format!("{text} {}", page.argument.get().millis().0)))
}

impl Page {
    fn new() -> Self {
        let (now, argument, log) = Default::default();
        Self { queues: Queues::new(Frames::at_rate(100.0)), now, argument, log }
    }

    fn post(&self, source: Source, step: Step) -> TaskId {
        self.queues.tasks.borrow_mut().add(source, None, Liveness::Referenced, step)
    }

    fn timer(&self, delay_ms: u64, liveness: Liveness, step: Step) -> TaskId {
        self.queues.tasks.borrow_mut().add(Source::Timer, Some(self.now.get().after(ms(delay_ms))), liveness, step)
    }

    fn frame(&self, step: Step) -> u32 {
        self.queues.frames.borrow_mut().request(self.now.get());
        self.queues.frame_callbacks.borrow_mut().add(step)
    }

    fn idle(&self, step: Step) {
        self.queues.idle_callbacks.borrow_mut().add(step);
    }

    fn spin(&self, millis: u64) {
        self.now.set(self.now.get().after(ms(millis)));
    }

    fn run_with(&self, seam: &Seam) -> Vec<String> {
        BrowserLoop { driver: self, queues: &self.queues, seam }.run();
        self.log.take()
    }

    fn run(&self) -> Vec<String> {
        self.run_with(&Seam::default())
    }
}

impl Driver for &Page {
    type Callback = Step;

    fn now(&self) -> Instant {
        self.now.get()
    }

    fn is_stopped(&self) -> bool {
        false
    }

    fn is_held(&self) -> bool {
        false
    }

    fn run_task(&mut self, task: Step) {
        task(self);
    }

    fn run_frame_callback(&mut self, callback: Step, frame: Instant) {
        self.argument.set(frame);
        callback(self);
    }

    fn run_idle_callback(&mut self, callback: Step, deadline: Instant) {
        self.run_frame_callback(callback, deadline);
    }

    fn run_render_step(&mut self, _: RenderStep, _: Instant) {}

    fn poll(&mut self, timeout: Option<Duration>) {
        self.now.set(self.now.get().after(timeout.expect("nothing could end this sleep")));
    }
}

/// Records the events, and always chooses the last option.
struct Contrarian(Rc<RefCell<Vec<Event>>>);

impl Host for Contrarian {
    fn choose(&self, _: Choice, options: usize) -> usize {
        options - 1
    }

    fn event(&self, event: Event) {
        self.0.borrow_mut().push(event);
    }
}

fn watched(page: &Page) -> (Vec<String>, Vec<Event>) {
    let events = Rc::new(RefCell::new(Vec::new()));
    (page.run_with(&Seam::new(Some(Box::new(Contrarian(events.clone()))))), events.take())
}

#[test]
fn sources_interleave_as_posted_and_input_goes_first() {
    let page = Page::new();
    page.post(Source::Timer, say("timer 1"));
    page.post(Source::PostedMessage, say("message"));
    page.post(Source::Timer, say("timer 2"));
    page.post(Source::UserInput, say("click"));
    assert_eq!(page.run(), ["click", "timer 1", "message", "timer 2"]);
}

#[test]
fn a_host_reorders_sources_but_not_the_tasks_of_one() {
    let page = Page::new();
    page.post(Source::Timer, say("timer"));
    page.post(Source::PostedMessage, say("message 1"));
    page.post(Source::PostedMessage, say("message 2"));
    assert_eq!(watched(&page).0, ["message 1", "message 2", "timer"]);
}

#[test]
fn a_zero_timer_overtakes_timers_that_fell_due_meanwhile() {
    let page = Page::new();
    page.timer(5, Liveness::Referenced, say("five"));
    page.timer(2, Liveness::Referenced, say("two"));
    page.spin(9);
    page.post(Source::Timer, say("zero"));
    assert_eq!(page.run(), ["zero", "two", "five"]);
}

#[test]
fn a_task_keeps_its_age_when_its_priority_changes() {
    let page = Page::new();
    let ids = ["old", "young", "plain"].map(|name| page.post(Source::Scheduler, say(name)));
    page.queues.tasks.borrow_mut().set_priority(ids[1], Priority::Background);
    page.queues.tasks.borrow_mut().set_priority(ids[0], Priority::Background);
    assert_eq!(page.run(), ["plain", "old", "young"]);
}

#[test]
fn cancelled_and_unreferenced_tasks_do_not_hold_the_page() {
    let page = Page::new();
    let id = page.timer(5, Liveness::Referenced, say("cancelled"));
    page.timer(5, Liveness::Unreferenced, say("unreferenced"));
    page.queues.tasks.borrow_mut().cancel(id);
    assert_eq!((page.run(), page.now.get()), (vec![], Instant(0)));
}

#[test]
fn the_seventh_nested_timer_is_the_first_clamped() {
    assert_eq!([5, 6].map(|nesting| clamp_timer(ms(0), nesting)), [ms(0), ms(4)]);
}

#[test]
fn a_frame_runs_a_snapshot_with_one_timestamp_and_no_task_inside() {
    let page = Page::new();
    page.frame(Box::new(|page| {
        page.post(Source::Timer, say("timer"));
        page.frame(say_argument("next"));
        page.spin(35);
    }));
    page.frame(say_argument("same"));
    assert_eq!(page.run(), ["same 10", "timer", "next 40"]);
}

#[test]
fn the_frame_that_input_asks_for_precedes_its_timers() {
    let page = Page::new();
    let click = |page: &Page| {
        page.post(Source::Timer, say("timer"));
        page.frame(say("frame"));
    };
    page.post(Source::UserInput, Box::new(click));
    assert_eq!(page.run(), ["frame", "timer"]);
}

#[test]
fn urgent_tasks_starve_a_frame_for_100_ms_at_most() {
    let page = Page::new();
    page.frame(say_argument("frame"));
    for _ in 0..30 {
        let id = page.post(Source::Scheduler, Box::new(|page| page.spin(10)));
        page.queues.tasks.borrow_mut().set_priority(id, Priority::Blocking);
    }
    assert_eq!(page.run(), ["frame 110"]);
}

#[test]
fn each_frame_that_a_long_task_drops_is_an_event() {
    let page = Page::new();
    page.spin(5);
    page.post(Source::Timer, Box::new(|page| page.spin(40)));
    page.timer(100, Liveness::Referenced, say("sleeping drops none"));
    let dropped = |event| if let Event::FrameDropped(frame) = event { Some(frame.millis().0) } else { None };
    assert_eq!(watched(&page).1.into_iter().filter_map(dropped).collect::<Vec<_>>(), [10, 20, 30]);
}

#[test]
fn idle_callbacks_follow_tasks_and_end_before_the_next_timer() {
    let page = Page::new();
    page.idle(Box::new(|page| page.idle(say_argument("nested"))));
    page.idle(say_argument("idle"));
    page.post(Source::Dom, say("task"));
    page.timer(20, Liveness::Referenced, say("timer"));
    assert_eq!(page.run(), ["task", "idle 20", "timer", "nested 70"]);
}
