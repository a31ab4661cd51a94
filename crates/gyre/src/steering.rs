//! Puts a run on a virtual clock: alone, following a saved schedule, or as one of the trials of `gyre explore`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use gyre_control::{Pilot, Schedule, Trial};
use gyre_loop::Origin;
use gyre_node::CommandLine;
use gyre_sys::process;

const TRIAL: &str = Trial::OPTION;
const REPLAY: &str = "--replay";

pub(crate) enum Steering {
    VirtualTime,
    Replay(PathBuf),
    Trial(String),
}

impl Steering {
    pub(crate) fn of(command_line: &CommandLine) -> Option<Self> {
        match (command_line.value(TRIAL), command_line.value(REPLAY)) {
            (Some(file), _) => Some(Self::Trial(file.into())),
            (None, Some(file)) => Some(Self::Replay(file.into())),
            (None, None) => command_line.has("--virtual-time").then_some(Self::VirtualTime),
        }
    }

    /// The error is a message for the user.
    pub(crate) fn pilot(&self, command_line: &mut CommandLine) -> Result<Pilot, String> {
        let pilot = match self {
            Self::VirtualTime => {
                let origin =
                    Origin { unix_ms: process::unix_millis().floor(), monotonic_nanos: process::monotonic_nanos() };
                return Ok(Pilot::virtual_time(origin));
            }
            Self::Replay(file) => replay(file)?,
            Self::Trial(file) => trial(file)?,
        };
        keep_to_this_process(command_line);
        Ok(pilot)
    }
}

fn warn(text: &str) {
    let _ = gyre_sys::net::write_all_waiting(2, format!("gyre: {text}\n").as_bytes());
}

const MOST_SCHEDULE_MIB: u64 = 256;

fn replay(file: &Path) -> Result<Pilot, String> {
    let fault = |fault: &dyn std::fmt::Display| format!("cannot replay {}: {fault}", file.display());
    let bytes = gyre_sys::fs::read_within(file, MOST_SCHEDULE_MIB).map_err(|error| fault(&error))?;
    let text = String::from_utf8(bytes).map_err(|error| fault(&error))?;
    Ok(Pilot::replay(Schedule::parse(&text).map_err(|error| fault(&error))?, warn))
}

fn trial(file: &str) -> Result<Pilot, String> {
    process::die_with_parent();
    let trial = fs::read_to_string(file).ok().and_then(|json| Trial::parse(&json));
    let trial = trial.ok_or_else(|| format!("{TRIAL} is only for the runs that `gyre explore` starts"))?;
    let record = File::create(Trial::record_of(file)).map_err(|error| format!("cannot record the run: {error}"))?;
    Ok(Pilot::trial(trial, Box::new(record), warn))
}

/// A schedule describes one process. Forks must not inherit it through `process.execArgv`, and test files must run here.
fn keep_to_this_process(command_line: &mut CommandLine) {
    let mut words = std::mem::take(&mut command_line.exec_arguments).into_iter();
    while let Some(word) = words.next() {
        let (name, value) = word.split_once('=').map_or((word.as_str(), None), |(name, value)| (name, Some(value)));
        match (name, value) {
            (TRIAL | REPLAY, None) => drop(words.next()),
            (TRIAL | REPLAY, Some(_)) => {}
            _ => command_line.exec_arguments.push(word),
        }
    }
    command_line.run_tests_in_this_process();
}
