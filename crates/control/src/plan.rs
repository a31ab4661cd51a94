//! Chooses the changes for one seed, from the record of the run that had none.
//!
//! Most races need one or two operations to lose to something that usually comes later. So, as in PCT (Burckhardt and
//! others, ASPLOS 2010), a plan drops a few operations far behind and leaves the rest in order. It prefers those that
//! had a rival under way, and makes each delay just long enough to lose to a later step, to the next timer or to all.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::random::Random;
use crate::record::{Role, Step};
use crate::{Change, Changed, Record, Scatter};

/// Puts an operation a turn or two behind the step that it is to lose to.
pub(crate) const JUST_AFTER_MICROS: u64 = 15;
/// A timer's deadline is known to the millisecond, and what it starts needs some turns too.
const AFTER_TIMER_MICROS: (u32, u32) = (1100, 20_000);
/// Other processes are not as quick in one run as in the next.
const OUTSIDE_SLACK_MICROS: u64 = 100_000;
/// As a collection or a busy machine would stall a thread.
const STALL_MICROS: (u32, u32) = (1000, 100_000);
/// Between two calls of one callback.
const SHORT_STALL_MICROS: (u32, u32) = (1000, 16_000);
/// These only look, so what matters is how stale their answer is.
const READING_JOBS: [&str; 7] =
    ["fs.access", "fs.read", "fs.readFile", "fs.readdir", "fs.readlink", "fs.realpath", "fs.stat"];

pub(crate) struct Planner<'a> {
    steps: &'a [Step],
    budget_micros: u32,
    /// For each step: how much a delay promises, and how much any other change.
    delay_weights: Vec<f64>,
    other_weights: Vec<f64>,
    has_rivalry: bool,
}

impl<'a> Planner<'a> {
    /// The delays of a plan add up to no more than the budget, so that they do not trip a test's own timeout.
    pub(crate) fn new(usual: &'a Record, budget_micros: u32) -> Self {
        let steps = &usual.steps;
        let mut repeats = FxHashMap::<_, f64>::default();
        steps.iter().for_each(|step| *repeats.entry((&step.op.what, &step.op.site)).or_default() += 1.0);
        // A line in a hot loop must not take all the attention.
        let share = |step: &Step| repeats[&(&step.op.what, &step.op.site)].sqrt().recip();
        let delay_weights = steps.iter().map(|step| delay_weight(step, budget_micros) * share(step)).collect();
        let other_weights = steps.iter().map(|step| other_weight(step) * share(step)).collect();
        let has_rivalry = steps.iter().any(|step| delay_weight(step, budget_micros) >= 1.0);
        Self { steps, budget_micros, delay_weights, other_weights, has_rivalry }
    }

    pub(crate) fn plan(&self, seed: u64) -> (Vec<Changed>, Option<Scatter>) {
        let random = &mut Random::new(seed, u64::MAX - 1);
        let scatter = random.chance(0.25).then(|| Scatter {
            seed,
            chance: 0.5f64.powi(1 + random.below(3) as i32),
            total_micros: self.budget_micros / 10,
        });
        let mut left = self.budget_micros - scatter.map_or(0, |scatter| scatter.total_micros);
        let mut changes = Vec::new();
        // Where nothing had a rival, a delay is a long shot, and other changes get more of the runs.
        let other_chance = if self.has_rivalry { 0.2 } else { 0.7 };
        let (has_delays, has_others) =
            if random.chance(other_chance) { (random.chance(0.75), true) } else { (true, false) };
        let delayed = if has_delays { draw(random, &self.delay_weights) } else { BTreeSet::new() };
        let others = if has_others || delayed.is_empty() { draw(random, &self.other_weights) } else { BTreeSet::new() };
        let mut chosen: Vec<_> = delayed.into_iter().map(|index| (random.next(), index)).collect();
        // The first gets most of the budget, so any of them must be able to be first.
        chosen.sort_unstable();
        for (_, index) in chosen {
            if left > 0 {
                let change = self.delay(random, index, left);
                left -= change.delay().as_micros() as u32;
                changes.push(Changed { op: self.steps[index].op.clone(), change });
            }
        }
        for step in others.into_iter().map(|index| &self.steps[index]) {
            let change = other_change(random, step);
            if let Some(rest) = left.checked_sub(change.delay().as_micros() as u32) {
                left = rest;
                changes.push(Changed { op: step.op.clone(), change });
            }
        }
        (changes, scatter)
    }

    fn delay(&self, random: &mut Random, index: usize, left: u32) -> Change {
        let step = &self.steps[index];
        let micros = self.delay_micros(random, index, left.into()).min(left.into()) as u32;
        let starts_late = if READING_JOBS.contains(&step.op.what.as_str()) { 0.1 } else { 0.7 };
        if step.role == Role::Job && step.op.what.starts_with("fs.") && random.chance(starts_late) {
            Change::StartLate(micros)
        } else {
            Change::FinishLate(micros)
        }
    }

    fn delay_micros(&self, random: &mut Random, index: usize, left: u64) -> u64 {
        let (step, later) = (&self.steps[index], &self.steps[index + 1..]);
        let distance = |other: &Step| other.at_nanos.saturating_sub(step.at_nanos) / 1000;
        let within_reach = &later[..later.partition_point(|other| distance(other) < left)];
        let after_timer = (step.rivals.timer_in_micros.filter(|&wait| wait < left))
            .map(|wait| wait + u64::from(random.magnitude(AFTER_TIMER_MICROS.0, AFTER_TIMER_MICROS.1)));
        match (random.fraction(), after_timer) {
            (..0.12, _) if !within_reach.is_empty() => {
                let rival = random.magnitude(1, within_reach.len() as u32) as usize - 1;
                distance(&within_reach[rival]) + JUST_AFTER_MICROS
            }
            // For a deadline that the run with no change never came near.
            (0.94.., _) => random.magnitude(1000, left.max(1000) as u32).into(),
            (..0.4, Some(after_timer)) => after_timer,
            _ => {
                let last = within_reach.last().map_or(0, distance);
                let after_all = if step.rivals.outside { 2 * last + OUTSIDE_SLACK_MICROS } else { last + last / 4 };
                // Something is left for the other delays.
                (after_all + 2000).min(left * 2 / 3).max(after_timer.unwrap_or(0))
            }
        }
    }
}

/// A few indices, and more in a long run: a suite is many programs, and each needs its chance. A draw may repeat an
/// earlier one, or else the likely steps would soon be used up and the rivals themselves be delayed.
fn draw(random: &mut Random, weights: &[f64]) -> BTreeSet<usize> {
    (0..2 + random.below(3 + weights.len().isqrt() / 2)).filter_map(|_| random.weighted(weights)).collect()
}

fn delay_weight(step: &Step, budget_micros: u32) -> f64 {
    let rivals = step.rivals;
    let has_timer = rivals.timer_in_micros.is_some_and(|wait| wait < budget_micros.into());
    let rivalry = match (rivals.jobs || rivals.outside || has_timer, rivals.events) {
        (true, _) => 1.0,
        (false, true) => 0.25,
        // The rival may be an immediate, or only appear once something else has changed.
        (false, false) => 0.02,
    };
    match step.role {
        Role::Job => 2.0 * rivalry,
        Role::Event { .. } => rivalry,
        _ => 0.0,
    }
}

fn other_weight(step: &Step) -> f64 {
    match step.role {
        Role::Event { bytes: 2.. } | Role::Ripening => 3.0,
        Role::Event { .. } => 0.0,
        Role::Job | Role::Callback | Role::Choice { .. } => 1.0,
    }
}

fn other_change(random: &mut Random, step: &Step) -> Change {
    match step.role {
        Role::Event { bytes } => Change::Split(1 + random.below(bytes - 1) as u32),
        Role::Choice { options } => Change::Pick(1 + random.below(options - 1) as u32),
        Role::Ripening => Change::Early,
        Role::Job if step.op.what.starts_with("fs.") && random.chance(0.5) => Change::Early,
        Role::Callback if random.chance(0.4) => {
            Change::StallBefore(random.magnitude(SHORT_STALL_MICROS.0, SHORT_STALL_MICROS.1))
        }
        Role::Job | Role::Callback => Change::StallAfter(random.magnitude(STALL_MICROS.0, STALL_MICROS.1)),
    }
}
