//! The hunt: one run with no change, then a run for each seed until one fails, then the smallest account of it.

use std::hash::{BuildHasher, Hasher};
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{fmt, io, thread};

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::plan::{JUST_AFTER_MICROS, Planner};
use crate::record::{Role, Step};
use crate::shrink::{earliest, fewest};
use crate::{Change, Changed, Op, Record, Schedule, Trial, words};

/// Of real time, for the run with no change. The others get a multiple of what that took.
const FIRST_TIME_LIMIT: Duration = Duration::from_secs(120);
const LEAST_TIME_LIMIT: Duration = Duration::from_secs(10);
const FIRST_JUMP_LIMIT: u64 = 1_000_000;
const LEAST_JUMP_LIMIT: u64 = 20_000;
/// How many times the time and the steps of the run with no change another may take before it has hung.
const HANG_FACTOR: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exit(i32),
    Signal(i32),
    TimedOut,
}

/// How one run went.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub ending: Ending,
    pub record: Record,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub took: Duration,
}

pub trait Runner: Sync {
    /// Runs the program once, and kills it after `limit`. An error ends the hunt.
    fn run(&self, trial: &Trial, limit: Duration) -> io::Result<Outcome>;
    /// One more seed has been tried.
    fn progress(&self);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    Exit(i32),
    Signal(i32),
    Hang,
    /// It ran for this long in real time.
    Overrun(Duration),
    Output,
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exit(status) => write!(out, "it exits with status {status}"),
            Self::Signal(signal) => write!(out, "it dies of signal {signal}"),
            Self::Hang => write!(out, "it hangs"),
            Self::Overrun(limit) => write!(out, "it hangs: it was still running after {:.1} s", limit.as_secs_f64()),
            Self::Output => write!(out, "its output differs from that of the run with no delay"),
        }
    }
}

pub struct Finding {
    pub failure: Failure,
    pub outcome: Outcome,
    pub schedule: Schedule,
    /// A clause for each change that the failure needs.
    pub causes: Vec<String>,
}

#[derive(Debug, Default)]
pub struct Coverage {
    pub orders: usize,
    /// Kinds of operation at lines of the program: those that ran, and those that some run changed.
    pub sites: usize,
    pub sites_changed: usize,
    pub changes: usize,
    /// A run failed beside others and passed alone.
    pub has_collided: bool,
}

pub enum Verdict {
    Passes(Coverage),
    FailsUnchanged(Finding),
    /// With no causes, the seed of `Math.random` is enough.
    Fails {
        seed: u64,
        finding: Finding,
    },
    /// It failed once, even with no other run beside it, and not when that run was replayed.
    Unrepeatable {
        seed: u64,
        finding: Finding,
    },
}

pub struct Explorer<'a> {
    pub runner: &'a dyn Runner,
    pub seeds: Range<u64>,
    pub threads: usize,
    pub start_ms: u64,
    /// The most that the delays of one run add up to.
    pub budget_micros: u32,
    pub time_limit: Option<Duration>,
    /// Then a run also fails if its standard output differs, and `Math.random` has one seed throughout.
    pub compares_output: bool,
}

/// A run that failed.
struct Failed {
    trial: Trial,
    failure: Failure,
    outcome: Outcome,
}

impl Failed {
    fn schedule(&self) -> Schedule {
        self.outcome.record.schedule(&self.trial, self.outcome.ending == Ending::TimedOut)
    }

    fn finding(self, causes: Vec<String>) -> Finding {
        Finding { schedule: self.schedule(), failure: self.failure, outcome: self.outcome, causes }
    }
}

#[derive(Default)]
struct Tally {
    coverage: Coverage,
    orders: FxHashSet<u64>,
    sites: FxHashSet<String>,
    sites_changed: FxHashSet<String>,
}

impl Tally {
    fn add(&mut self, record: &Record) {
        let mut order = FxBuildHasher.build_hasher();
        for step in &record.steps {
            order.write_u64(FxBuildHasher.hash_one(&step.op));
            if !step.op.site.is_empty() {
                self.sites.insert(step.op.label());
            }
        }
        self.orders.insert(order.finish());
        self.sites_changed.extend(record.changes.iter().map(|changed| changed.op.label()));
        self.coverage.changes += record.changes.len();
    }

    fn coverage(self) -> Coverage {
        let sites_changed = self.sites.intersection(&self.sites_changed).count();
        Coverage { orders: self.orders.len(), sites: self.sites.len(), sites_changed, ..self.coverage }
    }
}

fn failure_of(outcome: &Outcome, limit: Duration) -> Option<Failure> {
    match outcome.ending {
        _ if outcome.record.has_hung => Some(Failure::Hang),
        Ending::TimedOut => Some(Failure::Overrun(limit)),
        Ending::Signal(signal) => Some(Failure::Signal(signal)),
        Ending::Exit(0) => None,
        Ending::Exit(status) => Some(Failure::Exit(status)),
    }
}

impl Explorer<'_> {
    pub fn explore(&self) -> io::Result<Verdict> {
        let schedule = Schedule { start_ms: self.start_ms, jump_limit: Some(FIRST_JUMP_LIMIT), ..Schedule::default() };
        let (trial, limit) = (Trial { schedule, ..Trial::default() }, self.time_limit.unwrap_or(FIRST_TIME_LIMIT));
        let usual = self.runner.run(&trial, limit)?;
        if let Some(failure) = failure_of(&usual, limit) {
            return Ok(Verdict::FailsUnchanged(Failed { trial, failure, outcome: usual }.finding(Vec::new())));
        }
        let budget = Duration::from_micros(self.budget_micros.into());
        let hunt = Hunt {
            explorer: self,
            planner: Planner::new(&usual.record, self.budget_micros),
            usual: &usual,
            time_limit: self.time_limit.unwrap_or(LEAST_TIME_LIMIT.max(usual.took * HANG_FACTOR) + budget),
            tally: Mutex::default(),
        };
        hunt.run()
    }
}

struct Hunt<'a> {
    explorer: &'a Explorer<'a>,
    planner: Planner<'a>,
    usual: &'a Outcome,
    time_limit: Duration,
    tally: Mutex<Tally>,
}

impl Hunt<'_> {
    /// Runs that share a port or a file can fail each other, so a failure only counts once it has been repeated alone.
    fn run(mut self) -> io::Result<Verdict> {
        let (mut seeds, mut threads) = (self.explorer.seeds.clone(), self.explorer.threads);
        let mut has_collided = false;
        while let Some((seed, failed)) = self.first_failure(seeds.clone(), threads)? {
            let replay = Trial { schedule: failed.schedule(), scatter: None, follows: true };
            if self.fails_as(&failed, replay)?.is_some() {
                return Ok(Verdict::Fails { seed, finding: self.account_for(failed)? });
            }
            if threads == 1 {
                return Ok(Verdict::Unrepeatable { seed, finding: failed.finding(Vec::new()) });
            }
            (seeds.start, threads, has_collided) = (seed, 1, true);
        }
        let mut tally = std::mem::take(self.tally.get_mut().unwrap_or_else(PoisonError::into_inner));
        tally.add(&self.usual.record);
        Ok(Verdict::Passes(Coverage { has_collided, ..tally.coverage() }))
    }

    /// The lowest seed that fails, however many threads look for it.
    fn first_failure(&self, seeds: Range<u64>, threads: usize) -> io::Result<Option<(u64, Failed)>> {
        let next = AtomicU64::new(seeds.start);
        let take_seed = || next.try_update(SeqCst, SeqCst, |seed| (seed < seeds.end).then(|| seed + 1)).ok();
        let search = || {
            let found = std::iter::from_fn(take_seed).find_map(|seed| Some((seed, self.try_seed(seed).transpose()?)));
            found.inspect(|_| next.store(seeds.end, SeqCst))
        };
        let found = thread::scope(|scope| {
            let others: Vec<_> =
                (1..threads).flat_map(|_| thread::Builder::new().spawn_scoped(scope, search)).collect();
            let own = search();
            others.into_iter().filter_map(|other| other.join().ok()?).chain(own).min_by_key(|(seed, _)| *seed)
        });
        found.map(|(seed, failed)| Ok((seed, failed?))).transpose()
    }

    fn try_seed(&self, seed: u64) -> io::Result<Option<Failed>> {
        let (changes, scatter) = self.planner.plan(seed);
        let schedule = Schedule {
            seed: if self.explorer.compares_output { 0 } else { seed },
            start_ms: self.explorer.start_ms,
            changes,
            jump_limit: Some(LEAST_JUMP_LIMIT + self.usual.record.steps.len() as u64 * u64::from(HANG_FACTOR)),
            ..Schedule::default()
        };
        let failed = self.attempt(Trial { schedule, scatter, follows: false });
        self.explorer.runner.progress();
        failed
    }

    fn attempt(&self, trial: Trial) -> io::Result<Option<Failed>> {
        let outcome = self.explorer.runner.run(&trial, self.time_limit)?;
        self.tally.lock().unwrap_or_else(PoisonError::into_inner).add(&outcome.record);
        let differs = self.explorer.compares_output && outcome.stdout != self.usual.stdout;
        let failure = failure_of(&outcome, self.time_limit).or(differs.then_some(Failure::Output));
        Ok(failure.map(|failure| Failed { trial, failure, outcome }))
    }

    fn fails_as(&self, original: &Failed, trial: Trial) -> io::Result<Option<Failed>> {
        Ok(self.attempt(trial)?.filter(|failed| failed.failure == original.failure))
    }

    fn fails_with(&self, original: &Failed, changes: Vec<Changed>) -> io::Result<Option<Failed>> {
        self.fails_as(
            original,
            Trial { schedule: Schedule { changes, ..original.trial.schedule.clone() }, ..Trial::default() },
        )
    }

    fn account_for(&self, mut failed: Failed) -> io::Result<Finding> {
        let changes = fewest(failed.outcome.record.changes.clone(), |changes| {
            let Some(simpler) = self.fails_with(&failed, changes)? else { return Ok::<_, io::Error>(None) };
            failed = simpler;
            Ok(Some(failed.outcome.record.changes.clone()))
        })?;
        let cause = |index| Ok(words::describe(&changes[index], self.rival(&failed, &changes, index)?));
        let causes = (0..changes.len()).map(cause).collect::<io::Result<_>>()?;
        Ok(failed.finding(causes))
    }

    /// The step that has to come first. For a delay that is the earliest one that it is enough to lose to.
    /// The schedule keeps the longer delay, which is more likely to outlast an edit of the program.
    fn rival<'f>(&self, failed: &'f Failed, changes: &[Changed], index: usize) -> io::Result<Option<&'f Op>> {
        let (Changed { op, change }, steps) = (&changes[index], &failed.outcome.record.steps);
        let Some(own) = steps.iter().position(|step| step.op == *op) else { return Ok(None) };
        let is_real = |step: &&Step| !matches!(step.role, Role::Choice { .. } | Role::Ripening);
        let shortened = match change {
            Change::StartLate(_) => Change::StartLate,
            Change::FinishLate(_) => Change::FinishLate,
            Change::Pick(_) => return Ok(steps[own..].iter().find(is_real).map(|step| &step.op)),
            _ => return Ok(None),
        };
        let usually = steps[own].at_nanos.saturating_sub(change.delay().as_nanos() as u64);
        let overtakers: Vec<_> = steps[..own].iter().filter(is_real).filter(|step| step.at_nanos >= usually).collect();
        let first = earliest(overtakers.len(), |rival| {
            let mut changes = changes.to_vec();
            changes[index].change =
                shortened(((overtakers[rival].at_nanos - usually) / 1000 + JUST_AFTER_MICROS) as u32);
            self.fails_with(failed, changes).map(|failed| failed.is_some())
        })?;
        Ok(overtakers.get(first).map(|step| &step.op))
    }
}
