//! A run's dealings with its schedule: which change an operation gets, and who is told what happened.

use std::io::Write;
use std::time::Duration;

use gyre_loop::{Event, Instant, Kind};
use rustc_hash::FxHashMap;

use crate::follow::Follower;
use crate::names::{Names, RESPONSE};
use crate::random::Random;
use crate::record::{Entry, MOST_STEPS, Rivals, Role, Step};
use crate::{Change, Changed, Op, Pin, Scatter, Trial};

/// Enough to lose to any chain of quick I/O, or to a zero timer.
const SCATTERED_MICROS: (u32, u32) = (20, 3000);

pub(crate) struct Script {
    pub names: Names,
    /// `None` once the run has diverged.
    pub follower: Option<Follower>,
    changes: FxHashMap<Op, Vec<Change>>,
    scatter: Option<(Scatter, Random)>,
    record: Option<Box<dyn Write + Send>>,
    steps_recorded: usize,
    warn: fn(&str),
}

impl Script {
    pub(crate) fn new(trial: Trial, record: Option<Box<dyn Write + Send>>, warn: fn(&str)) -> Self {
        let mut changes = FxHashMap::<_, Vec<_>>::default();
        for Changed { op, change } in &trial.schedule.changes {
            changes.entry(op.clone()).or_default().push(*change);
        }
        Self {
            names: Names::default(),
            follower: trial.follows.then(|| Follower::new(trial.schedule)),
            changes,
            scatter: trial.scatter.map(|scatter| (scatter, Random::new(scatter.seed, u64::MAX))),
            record,
            steps_recorded: 0,
            warn,
        }
    }

    fn write(&mut self, entry: impl FnOnce() -> Entry) {
        if let Some(record) = &mut self.record {
            entry().write_to(record);
        }
    }

    fn planned(&mut self, op: &Op, fits: impl Fn(Change) -> bool) -> Option<Change> {
        let change = self.changes.get(op)?.iter().copied().find(|&change| fits(change))?;
        self.write(|| Entry::Changed(Changed { op: op.clone(), change }));
        Some(change)
    }

    /// The change to the moment of `op`, if any. Stalls are asked for apart.
    pub(crate) fn change_for(&mut self, op: &Op, role: Role) -> Option<Change> {
        let fits = |change| {
            matches!(
                (role, change),
                (Role::Job, Change::StartLate(_) | Change::FinishLate(_) | Change::Early)
                    | (Role::Event { .. }, Change::FinishLate(_) | Change::Split(_))
                    | (Role::Ripening, Change::Early)
                    | (Role::Choice { .. }, Change::Pick(_))
            )
        };
        self.planned(op, fits).or_else(|| {
            let change = self.scattered(role)?;
            self.write(|| Entry::Changed(Changed { op: op.clone(), change }));
            Some(change)
        })
    }

    fn scattered(&mut self, role: Role) -> Option<Change> {
        let (scatter, random) = self.scatter.as_mut()?;
        random.chance(scatter.chance).then_some(())?;
        let micros = random.magnitude(SCATTERED_MICROS.0, SCATTERED_MICROS.1);
        let change = match role {
            Role::Job if random.chance(0.5) => Change::StartLate(micros),
            Role::Event { bytes: bytes @ 2.. } if random.chance(0.3) => {
                Change::Split(1 + random.below(bytes - 1) as u32)
            }
            Role::Job | Role::Event { .. } => Change::FinishLate(micros),
            Role::Choice { options } => Change::Pick(1 + random.below(options - 1) as u32),
            Role::Ripening => Change::Early,
            Role::Callback => return None,
        };
        scatter.total_micros = scatter.total_micros.checked_sub(change.delay().as_micros() as u32)?;
        Some(change)
    }

    /// Returns the time that is to pass at this event.
    pub(crate) fn observe(&mut self, event: &Event, now: Instant) -> Duration {
        let mut stall = None;
        match *event {
            Event::Scheduled { ticket, kind, ref site } => {
                self.names.add(ticket, kind, site.as_ref());
                if self.names.kind(ticket).is_some() {
                    stall = self.planned(&self.names.op(ticket), |change| matches!(change, Change::StallBefore(_)));
                }
            }
            Event::Started(ticket) => {
                self.names.enter(ticket);
                // Jobs and handles take their steps when poll admits them.
                if self.names.kind(ticket).is_some_and(|kind| !matches!(kind, Kind::Job(_) | Kind::Io(_))) {
                    let op = self.names.op(ticket);
                    let role = if op.what == RESPONSE { Role::Event { bytes: 0 } } else { Role::Callback };
                    self.step(op, role, now, Rivals { events: true, ..Rivals::default() });
                }
            }
            Event::Ended(ticket) if self.names.kind(ticket).is_some_and(|kind| !matches!(kind, Kind::Io(_))) => {
                stall = self.planned(&self.names.op(ticket), |change| matches!(change, Change::StallAfter(_)));
                self.names.remove(ticket);
            }
            Event::Cancelled(ticket) => self.names.remove(ticket),
            _ => {}
        }
        stall.map_or(Duration::ZERO, Change::delay)
    }

    pub(crate) fn step(&mut self, op: Op, role: Role, now: Instant, rivals: Rivals) {
        if let Some(Err(divergence)) = self.follower.as_mut().map(|follower| follower.take_step(&op)) {
            self.leave(&divergence);
        }
        if self.steps_recorded < MOST_STEPS {
            self.steps_recorded += 1;
            self.write(|| Entry::Step(Step { op, role, at_nanos: now.0, rivals }));
        }
    }

    pub(crate) fn pin(&mut self, op: &Op, now: Instant, bytes: usize) {
        self.write(|| Entry::Pin(Pin { op: op.clone(), at_nanos: now.0, bytes }));
    }

    pub(crate) fn is_following(&self) -> bool {
        self.follower.as_ref().is_some_and(Follower::has_more)
    }

    /// `deed` is what the program did instead of following the schedule.
    pub(crate) fn diverge(&mut self, deed: &str) {
        if let Some(divergence) = self.follower.as_ref().map(|follower| follower.divergence(deed)) {
            self.leave(&divergence);
        }
    }

    fn leave(&mut self, divergence: &str) {
        self.follower = None;
        (self.warn)(divergence);
    }

    pub(crate) fn note_hang(&mut self, reason: &str) {
        self.write(|| Entry::Hung);
        (self.warn)(&format!("the program hangs: {reason}"));
    }
}
