//! Keeps a replay to its schedule, and says where it leaves it. From then on only the changes still apply.

use std::collections::VecDeque;

use gyre_loop::Instant;

use crate::{Op, Pin, Schedule};

pub(crate) struct Follower {
    pins: VecDeque<Pin>,
    labels: Vec<String>,
    order: Vec<usize>,
    is_whole: bool,
    steps_taken: usize,
}

impl Follower {
    pub(crate) fn new(Schedule { pins, labels, order, is_whole, .. }: Schedule) -> Self {
        Self { pins: pins.into(), labels, order, is_whole, steps_taken: 0 }
    }

    fn label(&self, step: usize) -> Option<&str> {
        self.labels.get(*self.order.get(step)?).map(String::as_str)
    }

    pub(crate) fn next_pin(&self) -> Option<&Pin> {
        self.pins.front()
    }

    pub(crate) fn pins_due(&self, now: Instant) -> impl Iterator<Item = &Pin> {
        self.pins.iter().take_while(move |pin| pin.at_nanos <= now.0)
    }

    pub(crate) fn take_pin(&mut self) -> Option<Pin> {
        self.pins.pop_front()
    }

    /// Whether the recorded run did more. Until it is caught up with, nothing from outside is heard ahead of its pin.
    pub(crate) fn has_more(&self) -> bool {
        !self.pins.is_empty() || self.steps_taken < self.order.len()
    }

    /// The error says how the run has diverged.
    pub(crate) fn take_step(&mut self, op: &Op) -> Result<(), String> {
        let label = op.label();
        if self.steps_taken.checked_sub(1).and_then(|last| self.label(last)) == Some(&label) {
            return Ok(());
        }
        match self.label(self.steps_taken) {
            Some(expected) if expected == label => self.steps_taken += 1,
            None if !self.is_whole => {}
            _ => return Err(self.divergence(&format!("came to the {label}"))),
        }
        Ok(())
    }

    /// `deed` is what the program did instead.
    pub(crate) fn divergence(&self, deed: &str) -> String {
        let next = self.label(self.steps_taken).map(String::from).or_else(|| Some(self.next_pin()?.op.label()));
        let expected = next.map_or("ends".into(), |label| format!("has the {label}"));
        let step = self.steps_taken + 1;
        let text = format!("at step {step}: the program {deed}, where the schedule {expected}");
        // A schedule may come from anyone, and this goes to a terminal.
        format!("the replay diverges {}", text.replace(char::is_control, "\u{fffd}"))
    }
}
