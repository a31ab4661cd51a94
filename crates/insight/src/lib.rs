//! What the loop tells goes in; records, findings and traces come out. Nothing here knows the engine.
//!
//! A [`Watch`] stamps each event with the real time and hands it to a [`Sink`]. The [`Recorder`] is the sink that
//! keeps everything, as a [`record::Record`]. The [`Diagnoser`] is the one that keeps only its findings.

mod diagnosis;
pub mod findings;
pub mod names;
pub mod order;
pub mod record;
mod recorder;
pub mod report;
pub mod source;
mod trace;
pub mod view;
mod watch;
mod words;

pub use diagnosis::Diagnoser;
pub use recorder::Recorder;
pub use trace::write_trace;
pub use watch::{Sink, Watch};
