//! What an explorer asks of one run, and what that run tells it. Both ends are the same build, so neither is versioned.
//!
//! A run writes a line for each entry as it goes, so the record survives a crash or a kill.

use std::io::Write;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::{Changed, Op, Pin, Schedule};

/// Later steps are not recorded, and only a [`Scatter`] changes them.
pub(crate) const MOST_STEPS: usize = 100_000;
/// Keeps a schedule small enough to commit.
const LONGEST_ORDER: usize = 10_000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Trial {
    pub schedule: Schedule,
    pub scatter: Option<Scatter>,
    /// Whether the schedule's pins and order are those of an earlier run, to be followed.
    pub follows: bool,
}

impl Trial {
    /// How an explorer starts a run. The value is a file with the trial.
    pub const OPTION: &str = "--explore-trial";

    /// Where that run writes its [`Record`].
    pub fn record_of(trial_file: &str) -> String {
        format!("{trial_file}.record")
    }

    pub fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("a trial has only strings for keys")
    }

    pub fn parse(json: &str) -> Option<Self> {
        serde_json::from_str(json).ok()
    }
}

/// Small changes chosen during the run, which also reach operations that no earlier run has shown.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Scatter {
    pub seed: u64,
    /// For each operation.
    pub chance: f64,
    pub total_micros: u32,
}

/// Decides which changes a step can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Role {
    Job,
    Event {
        bytes: usize,
    },
    /// A timer, a script, or one of a page's tasks and frames.
    Callback,
    Ripening,
    Choice {
        options: usize,
    },
}

/// What else was under way at a step, and so could have come first.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Rivals {
    pub jobs: bool,
    pub events: bool,
    pub outside: bool,
    pub timer_in_micros: Option<u64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Step {
    pub op: Op,
    pub role: Role,
    pub at_nanos: u64,
    pub rivals: Rivals,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Entry {
    Step(Step),
    Changed(Changed),
    Pin(Pin),
    Hung,
}

impl Entry {
    /// A failed write shows as a run that cannot be repeated.
    pub(crate) fn write_to(&self, out: &mut dyn Write) {
        if let Ok(mut line) = serde_json::to_vec(self) {
            line.push(b'\n');
            let _ = out.write_all(&line);
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Record {
    pub(crate) steps: Vec<Step>,
    /// Only those that the run met.
    pub(crate) changes: Vec<Changed>,
    pub(crate) pins: Vec<Pin>,
    pub(crate) has_hung: bool,
}

impl Record {
    /// A line that a kill cut short ends it.
    pub fn parse(lines: &[u8]) -> Self {
        let mut record = Self::default();
        for entry in serde_json::Deserializer::from_slice(lines).into_iter().map_while(Result::ok) {
            match entry {
                Entry::Step(step) => record.steps.push(step),
                Entry::Changed(changed) => record.changes.push(changed),
                Entry::Pin(pin) => record.pins.push(pin),
                Entry::Hung => record.has_hung = true,
            }
        }
        record
    }

    /// The schedule that repeats this run of `trial`.
    pub(crate) fn schedule(&self, trial: &Trial, was_killed: bool) -> Schedule {
        let (mut labels, mut indices) = (Vec::new(), FxHashMap::default());
        let mut steps: Vec<_> = self.steps.iter().map(|step| step.op.label()).collect();
        steps.dedup();
        let is_whole = !was_killed && steps.len() <= LONGEST_ORDER && self.steps.len() < MOST_STEPS;
        let index_of = |label| {
            *indices.entry(label).or_insert_with_key(|label: &String| {
                labels.push(label.clone());
                labels.len() - 1
            })
        };
        let order = steps.into_iter().take(LONGEST_ORDER).map(index_of).collect();
        Schedule {
            seed: trial.schedule.seed,
            start_ms: trial.schedule.start_ms,
            changes: self.changes.clone(),
            pins: self.pins.clone(),
            jump_limit: trial.schedule.jump_limit.filter(|_| self.has_hung),
            labels,
            order,
            is_whole,
        }
    }
}
