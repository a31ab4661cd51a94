//! What a page's workers add to its diagnosis. Each has a diagnoser of its own.

use std::sync::Arc;
use std::time::Duration;

use gyre_loop::Kind;

use super::Diagnoser;
use crate::Watch;
use crate::findings::{Finding, Problem, Victim};

#[derive(Clone, Default)]
pub(super) struct Workers {
    watched: Vec<Arc<Watch<Diagnoser>>>,
    /// Of those that are watched no more.
    found: Vec<Finding>,
}

impl Workers {
    pub fn add(&mut self, limit: Duration) -> Arc<Watch<Diagnoser>> {
        let has_stopped = |watch: &mut Arc<Watch<Diagnoser>>| watch.with(|diagnoser, _| diagnoser.stopped.is_some());
        self.watched.extract_if(.., has_stopped).for_each(|watch| gather(&watch, &mut self.found));
        let watch = Watch::new(Diagnoser::new(limit));
        self.watched.push(watch.clone());
        watch
    }

    /// The page has stopped. It now ends its workers, which says nothing of what they were doing.
    pub fn stop_watching(&mut self) {
        self.watched.drain(..).for_each(|watch| gather(&watch, &mut self.found));
    }

    pub fn findings(&self) -> Vec<Finding> {
        let mut all = self.clone();
        all.stop_watching();
        all.found
    }
}

/// Workers that run the same script have the same trouble, of which the worst is kept.
fn gather(watch: &Watch<Diagnoser>, found: &mut Vec<Finding>) {
    for finding in watch.with(|diagnoser, now| diagnoser.diagnosis(now)).findings.into_iter().filter(is_trouble) {
        let finding = Finding { is_in_worker: true, ..finding };
        let is_same =
            |known: &&mut Finding| known.problem.kind() == finding.problem.kind() && known.line() == finding.line();
        match found.iter_mut().find(is_same) {
            Some(known) if known.cost < finding.cost => *known = finding,
            Some(_) => {}
            None => found.push(finding),
        }
    }
}

/// Long work is what a worker is for, unless it does not end or the worker's own timers wait for it.
/// A timer that is set as the work ends may be a little late, and does not count.
fn is_trouble(Finding { problem, .. }: &Finding) -> bool {
    match problem {
        Problem::BlockedLoop { stall, .. } | Problem::MicrotaskFlood { stall, .. } => {
            let is_late_timer =
                |victim: &Victim| victim.origin.kind == Kind::Timer && victim.longest > stall.longest / 4;
            stall.is_unfinished || problem.victims().into_iter().any(is_late_timer)
        }
        _ => true,
    }
}
