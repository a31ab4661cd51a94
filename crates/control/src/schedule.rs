//! The schedule and its file. Every later release must read version 1 as this one does.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

const VERSION: u64 = 1;
/// The last moment that a `Date` can hold.
const LATEST_START_MS: u64 = 8_640_000_000_000_000;

/// Names an operation in a way that survives changes to the order of the others.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Op {
    /// Such as `fs.stat`, `timer` or `socket read`.
    pub what: String,
    /// The file and line that started it, or that made its handle. Empty if there is none.
    pub site: String,
    /// How many like it that line had started before.
    pub nth: u32,
    /// How many like it that handle had had before.
    pub event: u32,
}

impl Op {
    /// The same for all of a line's operations of one kind.
    pub(crate) fn label(&self) -> String {
        if self.site.is_empty() { self.what.clone() } else { format!("{} at {}", self.what, self.site) }
    }
}

/// A departure from the usual. Times are in microseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    /// A job takes effect late, and so finishes late too.
    StartLate(u32),
    /// A job takes effect as usual and finishes late, or an event comes late.
    FinishLate(u32),
    /// A job takes effect within the call that asks for it, or the loop starts before a zero timer is due.
    Early,
    /// Time passes before the call that schedules the callback.
    StallBefore(u32),
    /// Time passes after the callback.
    StallAfter(u32),
    /// A read gets only this many of the bytes that wait.
    Split(u32),
    /// The loop takes this option, not the first.
    Pick(u32),
}

impl Change {
    /// The time that it adds.
    pub(crate) fn delay(self) -> Duration {
        match self {
            Self::StartLate(micros)
            | Self::FinishLate(micros)
            | Self::StallBefore(micros)
            | Self::StallAfter(micros) => Duration::from_micros(micros.into()),
            Self::Early | Self::Split(_) | Self::Pick(_) => Duration::ZERO,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Changed {
    pub op: Op,
    pub change: Change,
}

/// When another process or thread was heard from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pin {
    pub op: Op,
    pub at_nanos: u64,
    pub bytes: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Schedule {
    /// Of `Math.random`.
    pub seed: u64,
    /// `Date.now()` when the run starts.
    pub start_ms: u64,
    pub changes: Vec<Changed>,
    pub pins: Vec<Pin>,
    /// A run whose clock jumps this often, or that waits for nothing, has hung.
    pub jump_limit: Option<u64>,
    pub labels: Vec<String>,
    /// The steps of the run as indices into `labels`, with no immediate repeats. They only serve to notice divergence.
    #[serde(with = "spaced")]
    pub order: Vec<usize>,
    /// Whether `order` goes on to the end of the run.
    pub is_whole: bool,
}

#[derive(Serialize, Deserialize)]
struct File<S> {
    gyre_schedule: u64,
    #[serde(flatten)]
    schedule: S,
}

#[derive(Debug, PartialEq, Eq)]
pub enum ScheduleError {
    Damaged(String),
    Unversioned,
    Version(u64),
}

impl fmt::Display for ScheduleError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Damaged(fault) => write!(out, "it is damaged: {fault}"),
            Self::Unversioned => write!(out, "it is not a schedule: it has no \"gyre_schedule\" version number"),
            Self::Version(version) => {
                write!(out, "it has format version {version}, and this gyre reads version {VERSION}")
            }
        }
    }
}

impl std::error::Error for ScheduleError {}

impl Schedule {
    pub fn parse(text: &str) -> Result<Self, ScheduleError> {
        let damaged = |error: serde_json::Error| ScheduleError::Damaged(error.to_string());
        let mut fields: serde_json::Map<_, _> =
            serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(damaged)?;
        match fields.remove("gyre_schedule").and_then(|version| version.as_u64()) {
            Some(VERSION) => {}
            Some(version) => return Err(ScheduleError::Version(version)),
            None => return Err(ScheduleError::Unversioned),
        }
        let schedule: Self = serde_json::from_value(fields.into()).map_err(damaged)?;
        schedule.fault().map_or(Ok(schedule), |fault| Err(ScheduleError::Damaged(fault.into())))
    }

    fn fault(&self) -> Option<&'static str> {
        if self.order.iter().any(|&index| index >= self.labels.len()) {
            Some("\"order\" names a label that is not in \"labels\"")
        } else if !self.pins.is_sorted_by_key(|pin| pin.at_nanos) {
            Some("\"pins\" are not in order of time")
        } else {
            (self.start_ms > LATEST_START_MS).then_some("\"start_ms\" is not a date")
        }
    }

    pub fn to_json(&self) -> String {
        let file = File { gyre_schedule: VERSION, schedule: self };
        serde_json::to_string_pretty(&file).expect("a schedule has only strings for keys") + "\n"
    }
}

/// Numbers in one string, which keeps a long list on one line.
mod spaced {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub(super) fn serialize<S: Serializer>(numbers: &[usize], out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(&numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(" "))
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<usize>, D::Error> {
        let number = |word: &str| word.parse().map_err(|_| D::Error::custom(format!("{word:?} in \"order\"")));
        String::deserialize(input)?.split_whitespace().map(number).collect()
    }
}
