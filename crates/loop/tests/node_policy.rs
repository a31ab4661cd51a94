//! Node's policy with no engine: scripted callbacks on a virtual clock, checked against a plain model.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use gyre_loop::node::{Driver, NodeLoop, Outcome, Queues};
use gyre_loop::{Event, Handles, Host, ImmediateId, Instant, Liveness, Millis, Phase, Seam, TimerId};
use proptest::prelude::*;

/// What a callback does. Callbacks are numbered as they are scheduled, and the entry script is number zero.
#[derive(Clone, Copy, Debug)]
enum Action {
    Timer(u32, Liveness),
    Immediate,
    Pending,
    Close,
    Cancel(usize),
    Refresh(usize),
    Spin(u64),
    Throw,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Step {
    Ran { callback: usize, at_ms: u64 },
    Checkpoint,
}

/// The actions of each callback, by number. Those past the end do nothing.
type Script = Vec<Vec<Action>>;

struct Scripted<'a> {
    script: &'a Script,
    queues: &'a Queues<usize>,
    handles: &'a Handles<usize>,
    now_ms: u64,
    scheduled: usize,
    timers: HashMap<usize, TimerId>,
    immediates: HashMap<usize, ImmediateId>,
    steps: Vec<Step>,
    sleeps: Vec<Duration>,
}

impl Scripted<'_> {
    fn run(&mut self, callback: usize) -> Outcome {
        self.steps.push(Step::Ran { callback, at_ms: self.now_ms });
        self.timers.remove(&callback);
        for &action in self.script.get(callback).into_iter().flatten() {
            let (mut timers, mut immediates) = (self.queues.timers.borrow_mut(), self.queues.immediates.borrow_mut());
            let next = self.scheduled + 1;
            match action {
                Action::Timer(ms, liveness) => {
                    _ = self.timers.insert(next, timers.start(Millis(self.now_ms), ms, liveness, next))
                }
                Action::Immediate => _ = self.immediates.insert(next, immediates.push(next)),
                Action::Pending => self.handles.defer_pending(next),
                Action::Close => self.handles.defer_close(next),
                Action::Cancel(which) => {
                    self.timers.remove(&which).map(|id| timers.cancel(id));
                    self.immediates.remove(&which).map(|id| immediates.cancel(id));
                }
                Action::Refresh(which) => {
                    self.timers.get(&which).into_iter().for_each(|&id| timers.refresh(id, Millis(self.now_ms)))
                }
                Action::Spin(ms) => self.now_ms += ms,
                Action::Throw => return Outcome::Threw,
            }
            self.scheduled += usize::from(schedules(action));
        }
        Outcome::Returned
    }
}

fn schedules(action: Action) -> bool {
    matches!(action, Action::Timer(..) | Action::Immediate | Action::Pending | Action::Close)
}

impl Driver for Scripted<'_> {
    type Scheduled = usize;
    type Deferred = usize;

    fn now(&self) -> Instant {
        Instant(self.now_ms * 1_000_000)
    }

    fn is_stopped(&self) -> bool {
        false
    }

    fn run_timer(&mut self, timer: usize) -> Outcome {
        self.run(timer)
    }

    fn run_immediate(&mut self, immediate: usize) -> Outcome {
        self.run(immediate)
    }

    fn checkpoint(&mut self) -> Outcome {
        if self.steps.last() != Some(&Step::Checkpoint) {
            self.steps.push(Step::Checkpoint);
        }
        Outcome::Returned
    }

    fn run_deferred(&mut self, completion: usize) {
        self.run(completion);
        self.checkpoint();
    }

    fn poll(&mut self, timeout: Option<Duration>) {
        self.sleep(timeout.expect("with no I/O, a poll without limit would never end"));
    }

    fn sleep(&mut self, duration: Duration) {
        self.now_ms += duration.as_millis() as u64;
        self.sleeps.extend((!duration.is_zero()).then_some(duration));
    }
}

fn run_with(script: &Script, seam: &Seam) -> (Vec<Step>, Vec<Duration>) {
    let (queues, handles) = (Queues::default(), Handles::default());
    let (timers, immediates, steps, sleeps) = Default::default();
    let mut driver = Scripted {
        script,
        queues: &queues,
        handles: &handles,
        now_ms: 0,
        scheduled: 0,
        timers,
        immediates,
        steps,
        sleeps,
    };
    driver.run_deferred(0);
    let mut event_loop = NodeLoop { driver, queues: &queues, handles: &handles, seam };
    event_loop.run();
    (event_loop.driver.steps, event_loop.driver.sleeps)
}

fn run(script: &Script) -> Vec<Step> {
    run_with(script, &Seam::default()).0
}

fn order(steps: &[Step]) -> Vec<Option<usize>> {
    steps.iter().map(|step| if let Step::Ran { callback, .. } = step { Some(*callback) } else { None }).collect()
}

/// The same rules, with nothing but lists and linear searches.
#[derive(Default)]
struct Model {
    now: u64,
    scheduled: usize,
    /// Callback, duration, start and liveness, in the order in which they joined their lists.
    timers: Vec<(usize, u32, u64, Liveness)>,
    /// Duration and expiry, in the order in which they got that expiry.
    lists: Vec<(u32, u64)>,
    immediates: Vec<usize>,
    pending: Vec<usize>,
    closing: Vec<usize>,
    steps: Vec<Step>,
}

impl Model {
    fn call(&mut self, script: &Script, callback: usize) {
        self.steps.push(Step::Ran { callback, at_ms: self.now });
        for &action in script.get(callback).into_iter().flatten() {
            self.scheduled += usize::from(schedules(action));
            match action {
                Action::Timer(ms, liveness) => {
                    self.timers.push((self.scheduled, ms, self.now, liveness));
                    if self.lists.iter().all(|list| list.0 != ms) {
                        self.lists.push((ms, self.now + u64::from(ms)));
                    }
                }
                Action::Immediate => self.immediates.push(self.scheduled),
                Action::Pending => self.pending.push(self.scheduled),
                Action::Close => self.closing.insert(0, self.scheduled),
                Action::Cancel(which) => {
                    self.immediates.retain(|&immediate| immediate != which);
                    if let Some((_, ms, _, Liveness::Referenced)) = self.remove_timer(which) {
                        self.lists.retain(|list| list.0 != ms || self.timers.iter().any(|timer| timer.1 == ms));
                    }
                }
                Action::Refresh(which) => {
                    let timer = self.remove_timer(which);
                    self.timers.extend(timer.map(|(_, ms, _, liveness)| (which, ms, self.now, liveness)));
                }
                Action::Spin(ms) => self.now += ms,
                Action::Throw => unreachable!("the model has no exceptions"),
            }
        }
        self.steps.push(Step::Checkpoint);
    }

    fn remove_timer(&mut self, which: usize) -> Option<(usize, u32, u64, Liveness)> {
        self.timers.iter().position(|timer| timer.0 == which).map(|index| self.timers.remove(index))
    }

    fn timers_pass(&mut self, script: &Script) {
        let now = self.now;
        while let Some(&(ms, _)) = self.lists.iter().filter(|list| list.1 <= now).min_by_key(|list| list.1) {
            match self.timers.iter().find(|timer| timer.1 == ms).map(|timer| (timer.0, timer.2 + u64::from(ms))) {
                Some((callback, deadline)) if deadline <= now => {
                    self.remove_timer(callback);
                    self.call(script, callback);
                }
                first => {
                    self.lists.retain(|list| list.0 != ms);
                    self.lists.extend(first.map(|(_, deadline)| (ms, deadline)));
                }
            }
        }
    }

    fn is_busy(&self) -> bool {
        !(self.immediates.is_empty() && self.pending.is_empty() && self.closing.is_empty())
    }

    fn is_alive(&self) -> bool {
        self.is_busy() || self.timers.iter().any(|timer| timer.3 == Liveness::Referenced)
    }

    fn run(mut self, script: &Script) -> Vec<Step> {
        self.call(script, 0);
        let mut goes_on = self.is_alive();
        if goes_on {
            self.now =
                self.timers.iter().filter(|timer| timer.1 == 1).fold(self.now, |now, timer| now.max(timer.2 + 1));
            self.timers_pass(script);
        }
        while goes_on {
            std::mem::take(&mut self.pending).into_iter().for_each(|callback| self.call(script, callback));
            if self.is_alive() && !self.is_busy() {
                self.now = self.now.max(self.lists.iter().map(|list| list.1).min().unwrap());
            }
            for _ in 0..8 {
                std::mem::take(&mut self.pending).into_iter().for_each(|callback| self.call(script, callback));
            }
            let last_of_batch = self.scheduled;
            while self.immediates.first().is_some_and(|&callback| callback <= last_of_batch) {
                let callback = self.immediates.remove(0);
                self.call(script, callback);
            }
            std::mem::take(&mut self.closing).into_iter().for_each(|callback| self.call(script, callback));
            self.timers_pass(script);
            goes_on = self.is_alive();
        }
        self.steps
    }
}

fn any_script() -> impl Strategy<Value = Script> {
    let liveness = prop::bool::weighted(0.8).prop_map(Liveness::referenced_if);
    let action = prop_oneof![
        6 => (prop::sample::select(&[1, 2, 5, 20][..]), liveness).prop_map(|(ms, liveness)| Action::Timer(ms, liveness)),
        3 => Just(Action::Immediate),
        1 => Just(Action::Pending),
        1 => Just(Action::Close),
        2 => (0..40usize).prop_map(Action::Cancel),
        2 => (0..40usize).prop_map(Action::Refresh),
        2 => (1..12u64).prop_map(Action::Spin),
    ];
    prop::collection::vec(prop::collection::vec(action, 0..6), 1..30)
}

struct PhaseLog(Rc<RefCell<Vec<Phase>>>);

impl Host for PhaseLog {
    fn event(&self, event: Event) {
        if let Event::Phase(phase) = event {
            self.0.borrow_mut().push(phase);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn runs_callbacks_as_the_model_does(script in any_script()) {
        prop_assert_eq!(run(&script), Model::default().run(&script));
    }

    #[test]
    fn a_host_that_only_watches_changes_nothing(script in any_script()) {
        let seam = Seam::new(Some(Box::new(PhaseLog(Rc::default()))));
        prop_assert_eq!(run_with(&script, &seam).0, run(&script));
    }
}

const fn timer(ms: u32) -> Action {
    Action::Timer(ms, Liveness::Referenced)
}

#[test]
fn an_idle_loop_sleeps_once_until_its_timer() {
    assert_eq!(run_with(&vec![vec![timer(5000)]], &Seam::default()).1, [Duration::from_secs(5)]);
}

#[test]
fn a_host_hears_each_phase_that_has_work() {
    let phases = Rc::default();
    let seam = Seam::new(Some(Box::new(PhaseLog(Rc::clone(&phases)))));
    run_with(&vec![vec![Action::Pending, Action::Close, timer(2), Action::Immediate], vec![Action::Spin(2)]], &seam);
    assert_eq!(
        *phases.borrow(),
        [Phase::Timers, Phase::Pending, Phase::Poll, Phase::Check, Phase::Closing, Phase::Timers]
    );
}

#[test]
fn after_a_timer_throws_the_next_of_its_list_runs_before_the_checkpoint() {
    let steps =
        run(&vec![vec![timer(1), timer(1), timer(2), Action::Spin(5)], vec![Action::Throw], vec![Action::Throw]]);
    assert_eq!(order(&steps), [Some(0), None, Some(1), Some(2), None, Some(3), None]);
}

#[test]
fn after_the_last_immediate_throws_the_next_batch_runs_ahead_of_timers() {
    let steps = run(&vec![vec![Action::Immediate], vec![timer(1), Action::Immediate, Action::Spin(5), Action::Throw]]);
    assert_eq!(order(&steps), [Some(0), None, Some(1), Some(3), None, Some(2), None]);
}
