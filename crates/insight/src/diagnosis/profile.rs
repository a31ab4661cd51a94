//! Where one callback's time went, by the user's lines. A sample stands for the time since the one before.

use std::cmp::Reverse;
use std::time::Duration;

use gyre_loop::{Instant, Site, StackFrame};

use crate::findings::Place;

/// Bounds the memory of a callback that never returns.
const MOST_LINES: usize = 512;

#[derive(Clone)]
pub(super) struct Line {
    pub place: Place,
    pub time: Duration,
    /// How far the callee in `place` is ahead of all others together, so that one with most of the time wins.
    lead: Duration,
    first: Instant,
    last: Instant,
}

#[derive(Clone, Default)]
pub(super) struct Profile {
    is_starting_up: bool,
    counted_until: Instant,
    lines: Vec<Line>,
    /// Time spent loading, which is held against no line.
    pub loading: Duration,
    long_call: Option<Vec<StackFrame>>,
}

impl Profile {
    pub fn new(start: Instant, is_starting_up: bool) -> Self {
        Self { is_starting_up, counted_until: start, ..Self::default() }
    }

    pub fn sample(&mut self, at: Instant, stack: &[StackFrame]) {
        let time = std::mem::replace(&mut self.counted_until, at).until(at);
        self.long_call = None;
        let own = StackFrame::users(stack);
        if self.is_loading(stack, own) {
            self.loading += time;
        } else if let Some(own) = own {
            self.add(Line { place: place_of(stack, own), time, lead: time, first: at, last: at });
        }
    }

    pub fn enter_long_call(&mut self, at: Instant, stack: &[StackFrame]) {
        self.counted_until = at;
        self.long_call = Some(stack.into());
    }

    /// The time up to `at` was another callback's.
    pub fn skip_to(&mut self, at: Instant) {
        self.counted_until = at;
    }

    pub fn finish(&mut self, at: Instant) {
        if let Some(stack) = self.long_call.take() {
            self.sample(at, &stack);
        }
    }

    /// Every program loads its modules before it has anyone to keep waiting, and gyre loads its own on first use.
    fn is_loading(&self, stack: &[StackFrame], own: Option<usize>) -> bool {
        let own = own.filter(|&own| !stack[own].site.is_in_package());
        let calls =
            |prefix| stack[..own.unwrap_or(stack.len())].iter().any(|frame| frame.site.file.starts_with(prefix));
        calls("node:internal/builtins") || (self.is_starting_up && (own.is_none() || calls("node:module")))
    }

    fn add(&mut self, line: Line) {
        match self.lines.iter().position(|known| is_same_line(&known.place.site, &line.place.site)) {
            Some(index) => {
                let known = &mut self.lines[index];
                known.vote(line.place, line.lead);
                (known.time, known.last) = (known.time + line.time, line.last);
            }
            None if self.lines.len() < MOST_LINES => self.lines.push(line),
            None => {}
        }
    }

    pub fn absorb(&mut self, other: &Self) {
        other.lines.iter().for_each(|line| self.add(line.clone()));
    }

    pub fn sampled(&self) -> Duration {
        self.lines.iter().map(|line| line.time).sum()
    }

    /// The hottest line, then any other that took over `limit` at a different time. Lines that take turns are one loop.
    pub fn culprits(&self, limit: Duration) -> Vec<&Line> {
        let mut lines: Vec<_> = self.lines.iter().collect();
        lines.sort_by_key(|line| Reverse(line.time));
        let mut culprits: Vec<&Line> = Vec::new();
        for line in lines {
            let is_apart = |other: &&Line| line.last < other.first || other.last < line.first;
            if culprits.is_empty() || (line.time > limit && culprits.iter().all(is_apart)) {
                culprits.push(line);
            }
        }
        culprits
    }
}

impl Line {
    fn vote(&mut self, place: Place, time: Duration) {
        if place.callee.as_ref().map(|callee| &callee.function)
            == self.place.callee.as_ref().map(|callee| &callee.function)
        {
            self.lead += time;
            return;
        }
        if time > self.lead {
            self.place = place;
        }
        self.lead = self.lead.abs_diff(time);
    }
}

fn is_same_line(a: &Site, b: &Site) -> bool {
    a.line == b.line && a.file == b.file
}

fn place_of(stack: &[StackFrame], own: usize) -> Place {
    let callee = own.checked_sub(1).map(|index| stack[index].clone());
    Place { site: stack[own].site.clone().into(), function: stack[own].function.clone(), callee }
}
