//! What the loop tells goes in; records, findings and traces come out. Nothing here knows the engine.
//!
//! A [`Watch`] stamps each event with the real time and hands it to a [`Sink`]. The [`Recorder`] is the sink that
//! keeps everything, as a [`record::Record`].

pub mod names;
pub mod record;
mod recorder;
mod trace;
mod watch;

pub use recorder::Recorder;
pub use trace::write_trace;
pub use watch::{Sink, Watch};

fn after(at: gyre_loop::Instant, delay: std::time::Duration) -> gyre_loop::Instant {
    gyre_loop::Instant(at.0.saturating_add(delay.as_nanos() as u64))
}
