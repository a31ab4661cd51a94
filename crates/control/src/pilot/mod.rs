//! The host that steers a loop. How it waits is in `poll`.

mod poll;

use std::cell::{Cell, RefCell};
use std::io::Write;
use std::sync::Arc;
use std::time::{self, Duration};

use gyre_loop::{
    Admission, Choice, Event, Expense, Fork, Host, Instant, Kind, Origin, PoolJob, Steering, Ticket, World,
};

use crate::gate::Gate;
use crate::names::{RESPONSE, has_site};
use crate::pool::Pool;
use crate::random::Random;
use crate::record::{Rivals, Role};
use crate::script::Script;
use crate::timeline::Seat;
use crate::{Change, Schedule, Trial};

/// What a glance at the clock costs, so that code which spins on it ends.
const GLANCE: Duration = Duration::from_micros(1);
/// More glances than this in one turn are taken for a spin, whose body may be slow.
const GLANCES_BEFORE_SPIN: u32 = 1000;
const SPINNING_GLANCE: Duration = Duration::from_micros(10);
/// `process.hrtime` starts here in a run that must repeat.
const REPEATABLE_MONOTONIC_NANOS: u64 = 1_000_000_000_000;

pub struct Pilot {
    seat: Arc<Seat>,
    origin: Origin,
    /// With a seed, the run must repeat: nothing that depends on real time may reach its clock unrecorded.
    seed: Option<u64>,
    random: RefCell<Random>,
    /// Only a main thread that must repeat has one.
    script: RefCell<Option<Script>>,
    pool: RefCell<Pool>,
    gate: RefCell<Gate>,
    jumps_left: Cell<Option<u64>>,
    /// In this turn.
    glances: Cell<u32>,
    /// Where the virtual clock last stood at a known real time.
    anchor: Cell<(Instant, time::Instant)>,
    in_transit_since: Cell<Option<time::Instant>>,
}

impl Pilot {
    /// Only skips idle time.
    pub fn virtual_time(origin: Origin) -> Self {
        Self::new(Seat::first(), origin, None)
    }

    /// `warn` is told where the run diverges, and if it hangs.
    pub fn replay(schedule: Schedule, warn: fn(&str)) -> Self {
        Self::scripted(Trial { schedule, scatter: None, follows: true }, None, warn)
    }

    /// `record` gets what [`crate::Record::parse`] reads.
    pub fn trial(trial: Trial, record: Box<dyn Write + Send>, warn: fn(&str)) -> Self {
        Self::scripted(trial, Some(record), warn)
    }

    fn scripted(trial: Trial, record: Option<Box<dyn Write + Send>>, warn: fn(&str)) -> Self {
        let origin = Origin { unix_ms: trial.schedule.start_ms as f64, monotonic_nanos: REPEATABLE_MONOTONIC_NANOS };
        let pilot = Self::new(Seat::repeatable(), origin, Some(trial.schedule.seed));
        pilot.jumps_left.set(trial.schedule.jump_limit);
        pilot.script.replace(Some(Script::new(trial, record, warn)));
        pilot
    }

    fn new(seat: Seat, origin: Origin, seed: Option<u64>) -> Self {
        Self {
            origin,
            seed,
            random: Random::new(seed.unwrap_or_default(), seat.number).into(),
            script: RefCell::default(),
            pool: RefCell::default(),
            gate: RefCell::default(),
            jumps_left: Cell::new(None),
            glances: Cell::new(0),
            anchor: Cell::new((seat.now(), time::Instant::now())),
            in_transit_since: Cell::new(None),
            seat: Arc::new(seat),
        }
    }

    fn with_script<R>(&self, action: impl FnOnce(&mut Script) -> R) -> Option<R> {
        self.script.borrow_mut().as_mut().map(action)
    }

    fn drop_anchor(&self) {
        self.anchor.set((self.now(), time::Instant::now()));
    }

    /// Moves the clock on by the real time since the anchor, but not past `limit`.
    fn keep_up_with_real_time(&self, limit: Option<Instant>) {
        let (then, really_then) = self.anchor.get();
        let now = then.after(really_then.elapsed());
        self.seat.advance_to(limit.map_or(now, |limit| limit.min(now)));
    }

    fn glance(&self) {
        let glances = self.glances.replace(self.glances.get().saturating_add(1));
        match self.seed {
            _ if glances < GLANCES_BEFORE_SPIN => self.seat.advance_by(GLANCE),
            Some(_) => self.seat.advance_by(SPINNING_GLANCE),
            None => {
                self.seat.advance_by(GLANCE);
                self.keep_up_with_real_time(None);
            }
        }
        if glances == 0 && self.seed.is_none() {
            self.drop_anchor();
        }
    }

    /// A synchronous child takes real time, so a run that must repeat pins its end.
    fn wait_for_child(&self, really_took: Duration) {
        let pinned_end = self.with_script(|script| {
            let op = script.names.next_unticketed("synchronous child");
            let follower = script.follower.as_mut().filter(|it| it.next_pin().is_some_and(|pin| pin.op == op));
            let pin = follower.and_then(|follower| follower.take_pin());
            let end = pin.map_or(self.now().after(really_took), |pin| Instant(pin.at_nanos));
            script.pin(&op, end, 0);
            end
        });
        match pinned_end {
            Some(end) => self.seat.advance_to(end),
            None => self.seat.advance_by(really_took),
        }
    }

    /// Takes a step that no callback stands for, and gives its change.
    fn decide(&self, what: &'static str, role: Role) -> Option<Change> {
        self.with_script(|script| decide(script, what, role, self.now())).flatten()
    }
}

fn decide(script: &mut Script, what: &'static str, role: Role, now: Instant) -> Option<Change> {
    let op = script.names.next_unticketed(what);
    let change = script.change_for(&op, role);
    script.step(op, role, now, Rivals::default());
    change
}

fn choose(script: &mut Script, choice: Choice, options: usize, now: Instant) -> usize {
    let what = match choice {
        Choice::ReadyDescriptor => "choice of socket",
        Choice::TaskSource => "choice of task",
    };
    match decide(script, what, Role::Choice { options }, now) {
        Some(Change::Pick(option)) => (option as usize).min(options - 1),
        _ => 0,
    }
}

impl Host for Pilot {
    fn steering(&self) -> Option<&dyn Steering> {
        Some(self)
    }

    fn choose(&self, choice: Choice, options: usize) -> usize {
        self.with_script(|script| choose(script, choice, options, self.now())).unwrap_or(0)
    }

    fn wants_site(&self, kind: Kind) -> bool {
        has_site(kind) && self.script.borrow().is_some()
    }

    fn event(&self, event: Event) {
        if let Some(stall) = self.with_script(|script| script.observe(&event, self.now())) {
            self.seat.advance_by(stall);
        }
    }
}

impl Steering for Pilot {
    fn origin(&self) -> Origin {
        self.origin
    }

    fn now(&self) -> Instant {
        self.seat.now()
    }

    fn spend(&self, world: &dyn World, expense: Expense) {
        match expense {
            Expense::Glance => self.glance(),
            Expense::Work(duration) => self.seat.advance_by(duration),
            Expense::Child(really_took) => self.wait_for_child(really_took),
        }
        self.pool.borrow_mut().catch_up(world, self.now());
    }

    fn ripen(&self, duration: Duration) {
        if self.decide("first timers pass", Role::Ripening).is_none() {
            self.seat.advance_by(duration);
        }
    }

    fn add_job(&self, world: &dyn World, job: PoolJob) {
        let change = self.with_script(|script| script.change_for(&script.names.op(job.ticket), Role::Job)).flatten();
        // Work that nothing can see may not have been handed over yet, and gains nothing by being early.
        let change = change.filter(|&change| !(job.is_pure && change == Change::Early));
        let mut pool = self.pool.borrow_mut();
        pool.add(job, change, self.now());
        if change == Some(Change::Early) {
            pool.catch_up(world, self.now());
        }
    }

    fn latency(&self, ticket: Ticket) -> Duration {
        let change = self.with_script(|script| {
            script.names.rename(ticket, RESPONSE);
            script.change_for(&script.names.op(ticket), Role::Event { bytes: 0 })
        });
        change.flatten().map_or(Duration::ZERO, Change::delay)
    }

    fn poll(&self, world: &dyn World, timeout: Option<Duration>) -> Vec<Admission> {
        self.seat.end_work();
        let admitted = self.wait_for_batch(world, timeout);
        self.seat.start_work();
        self.glances.set(0);
        self.drop_anchor();
        admitted
    }

    fn is_seeded(&self) -> bool {
        self.seed.is_some()
    }

    fn random(&self) -> f64 {
        self.random.borrow_mut().fraction()
    }

    fn has_workers(&self) -> bool {
        !self.seat.is_alone()
    }

    fn fork(&self) -> Fork {
        let pilot = Self::new(self.seat.another(), self.origin, self.seed);
        Fork { presence: Box::new(pilot.seat.clone()), host: Box::new(pilot) }
    }

    fn finish(&self) {
        self.with_script(|script| script.is_following().then(|| script.diverge("ended")));
    }
}
