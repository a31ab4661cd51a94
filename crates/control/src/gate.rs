//! Holds each event that poll finds until its moment.
//!
//! An event from the program itself has its moment when it is first seen, plus any delay. So has one from outside,
//! except in a replay, where it has the moment of its pin and the clock waits there for it.

use std::time::Duration;

use gyre_loop::{Arrival, Instant, Party, Ticket};
use rustc_hash::FxHashMap;

use crate::record::Role;
use crate::script::Script;
use crate::{Change, Op};

pub(crate) struct Waiting {
    pub arrival: Arrival,
    pub op: Op,
    pub byte_limit: Option<usize>,
    moment: Instant,
    /// In order of first sight.
    number: u64,
}

#[derive(Default)]
pub(crate) struct Gate {
    waiting: FxHashMap<Ticket, Waiting>,
    seen: u64,
}

fn is_pinned(waiting: &Waiting, script: Option<&Script>) -> bool {
    waiting.arrival.party == Party::Outside && script.is_some_and(Script::is_following)
}

impl Gate {
    /// Takes in all that is ready now. What was ready before and is no longer, as on a closed socket, is forgotten.
    /// Another thread may have seen the time `furthest`, so what comes from outside is not heard before then.
    pub(crate) fn update(
        &mut self,
        arrivals: Vec<Arrival>,
        mut script: Option<&mut Script>,
        now: Instant,
        furthest: Instant,
    ) {
        let mut before = std::mem::take(&mut self.waiting);
        for arrival in arrivals {
            let waiting = match before.remove(&arrival.ticket) {
                Some(known) if known.arrival.what == arrival.what => Waiting { arrival, ..known },
                _ => {
                    let seen_at = if arrival.party == Party::Outside { furthest } else { now };
                    self.first_sight(arrival, script.as_deref_mut(), seen_at)
                }
            };
            self.waiting.insert(arrival.ticket, waiting);
        }
    }

    fn first_sight(&mut self, arrival: Arrival, script: Option<&mut Script>, now: Instant) -> Waiting {
        let (op, change) = script.map_or_else(Default::default, |script| {
            let op = script.names.next_event(arrival.ticket, arrival.what);
            let change = script.change_for(&op, Role::Event { bytes: arrival.bytes });
            (op, change)
        });
        let byte_limit = match change {
            Some(Change::Split(bytes)) if arrival.bytes > 0 => Some(bytes.max(1) as usize),
            _ => None,
        };
        self.seen += 1;
        let moment = now.after(change.map_or(Duration::ZERO, Change::delay));
        Waiting { arrival, op, byte_limit, moment, number: self.seen }
    }

    pub(crate) fn is_holding(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub(crate) fn next_moment(&self, script: Option<&Script>) -> Option<Instant> {
        let next_pin = script.and_then(|script| script.follower.as_ref()?.next_pin()).map(|pin| Instant(pin.at_nanos));
        let unpinned = self.waiting.values().filter(|waiting| !is_pinned(waiting, script));
        unpinned.map(|waiting| waiting.moment).chain(next_pin).min()
    }

    /// The first event whose pin is due and that has not come, or not whole.
    pub(crate) fn missing(&self, script: &Script, now: Instant) -> Option<Op> {
        let mut due = script.follower.as_ref()?.pins_due(now);
        let has_come =
            |op: &Op, bytes| self.waiting.values().any(|waiting| waiting.op == *op && waiting.arrival.bytes >= bytes);
        due.find(|pin| !has_come(&pin.op, pin.bytes)).map(|pin| pin.op.clone())
    }

    /// The events whose moment has come: the program's own, then those from outside.
    pub(crate) fn open(&mut self, script: Option<&mut Script>, now: Instant) -> Vec<Waiting> {
        let is_due = |waiting: &Waiting| waiting.moment <= now && !is_pinned(waiting, script.as_deref());
        let mut due: Vec<_> = self.waiting.extract_if(|_, waiting| is_due(waiting)).map(|(_, due)| due).collect();
        due.sort_by_key(|waiting| (waiting.arrival.party == Party::Outside, waiting.moment, waiting.number));
        if let Some(follower) = script.and_then(|script| script.follower.as_mut()) {
            while follower.pins_due(now).next().is_some()
                && let Some(pin) = follower.take_pin()
            {
                let pinned = self.waiting.extract_if(|_, waiting| waiting.op == pin.op).next();
                let byte_limit = Some(pin.bytes).filter(|&bytes| bytes > 0);
                due.extend(pinned.map(|(_, waiting)| Waiting { byte_limit, ..waiting }));
            }
        }
        due
    }
}
