//! Rations the stack walks for callbacks that a busy program schedules by the hundred thousand.
//!
//! A flood is found from a sample of its jobs. What can hold the loop or the pool always gets its walk.

use gyre_loop::{Instant, Kind};

/// Each rationed kind earns one walk in this many nanoseconds.
const PERIOD: u64 = 8_000_000;
/// And saves up to this many, so that in a quiet program every callback has its line.
const SAVINGS: u64 = 4_000;

#[derive(Clone, Default)]
pub(super) struct Budget {
    pub now: Instant,
    /// For each rationed kind, the time by which it will have earned back what it has spent.
    repaid_by: [u64; 3],
}

impl Budget {
    pub fn allows(&mut self, kind: Kind) -> bool {
        let repaid_by = match kind {
            Kind::Tick => &mut self.repaid_by[0],
            Kind::Microtask => &mut self.repaid_by[1],
            Kind::Immediate => &mut self.repaid_by[2],
            _ => return true,
        };
        let has_savings = *repaid_by < self.now.0 + SAVINGS * PERIOD;
        if has_savings {
            *repaid_by = self.now.0.max(*repaid_by) + PERIOD;
        }
        has_savings
    }
}
