//! Control of the loop: virtual time, and the search for races.
//!
//! A steered run is a simulation with real I/O. Its clock moves by fixed amounts and jumps over idle time, and every
//! pool job and event has a usual moment on that clock. So a run is decided by its [`Schedule`]: a seed, a few
//! [`Change`]s to those moments, and the times at which other processes and threads were heard from.
//!
//! - Inside a run, a [`Pilot`] is the loop's host. It keeps the `timeline`, the `pool` and the `gate`. Its `script`
//!   names each operation, applies the changes, and writes a [`Record`] or follows a schedule.
//! - Outside, an [`Explorer`] makes trials with a `plan` for each seed, shrinks one that fails and puts it in `words`.
//!
//! Nothing here knows the engine, and only the clock is read from the system.

mod explore;
mod follow;
mod gate;
mod names;
mod pilot;
mod plan;
mod pool;
mod random;
mod record;
mod report;
mod schedule;
mod script;
mod shrink;
mod timeline;
mod words;

pub use explore::{Coverage, Ending, Explorer, Failure, Finding, Outcome, Runner, Verdict};
pub use pilot::Pilot;
pub use record::{Record, Scatter, Trial};
pub use report::report;
pub use schedule::{Change, Changed, Op, Pin, Schedule, ScheduleError};
