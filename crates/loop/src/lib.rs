//! The event loop as plain data: queues, timers and the two policies that order them.
//!
//! Nothing here knows the engine or the operating system. A [`node::Driver`] or a [`browser::Driver`] runs the
//! callbacks and polls, and a [`Host`] behind the [`Seam`] watches and steers.

pub mod browser;
pub mod code;
mod handles;
mod host;
mod immediates;
pub mod node;
mod observer;
mod steering;
mod time;
mod timers;

pub use handles::Handles;
pub use host::{Choice, Event, Host, Kind, Phase, Seam, Site, Ticket};
pub use immediates::{ImmediateId, Immediates};
pub use observer::{Collection, Detail, HandleId, Observed, Observer, StackFrame, Stream};
pub use steering::{Admission, Arrival, Expense, Fork, Origin, Party, Place, PoolJob, Steering, Survey, World};
pub use time::{Instant, Millis, Wait};
pub use timers::{TimerId, Timers};

/// Whether something that waits also keeps the loop alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Liveness {
    Referenced,
    Unreferenced,
}

impl Liveness {
    pub fn referenced_if(condition: bool) -> Self {
        if condition { Self::Referenced } else { Self::Unreferenced }
    }

    fn count(self) -> usize {
        usize::from(self == Self::Referenced)
    }
}
