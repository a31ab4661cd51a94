//! The options that put a run on a virtual clock. They work alone and under every command that watches.

use std::fs::{self, File};
use std::time::{SystemTime, UNIX_EPOCH};

use gyre::{CommandLine, Host};
use gyre_control::{Pilot, Schedule, Trial};
use gyre_loop::Origin;
use gyre_sys::process;

use super::output::say;

/// How `gyre explore` starts a run. The value is a file with a [`Trial`], and the record goes to [`record_of`] it.
pub const TRIAL: &str = "--explore-trial";
const REPLAY: &str = "--replay";

/// The host that the command line asks for, if any. The error is a message for the user.
pub fn host_for(command_line: &mut CommandLine) -> Result<Option<Box<dyn Host>>, String> {
    let pilot = match (command_line.value(TRIAL), command_line.value(REPLAY)) {
        (Some(file), _) => trial(file)?,
        (None, Some(file)) => replay(file)?,
        (None, None) if command_line.has("--virtual-time") => {
            let origin = Origin { unix_ms: unix_ms() as f64, monotonic_nanos: process::monotonic_nanos() };
            return Ok(Some(Box::new(Pilot::virtual_time(origin))));
        }
        (None, None) => return Ok(None),
    };
    keep_to_this_process(command_line);
    Ok(Some(Box::new(pilot)))
}

pub fn unix_ms() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
}

pub fn record_of(trial_file: &str) -> String {
    format!("{trial_file}.record")
}

fn warn(text: &str) {
    say(&format!("gyre: {text}\n"));
}

fn replay(file: &str) -> Result<Pilot, String> {
    let fault = |fault: &dyn std::fmt::Display| format!("cannot replay {file}: {fault}");
    let text = fs::read_to_string(file).map_err(|error| fault(&error))?;
    Ok(Pilot::replay(Schedule::parse(&text).map_err(|error| fault(&error))?, warn))
}

fn trial(file: &str) -> Result<Pilot, String> {
    process::die_with_parent();
    let trial = fs::read_to_string(file).ok().and_then(|json| Trial::parse(&json));
    let trial = trial.ok_or_else(|| format!("{TRIAL} is only for the runs that `gyre explore` starts"))?;
    let record = File::create(record_of(file)).map_err(|error| format!("cannot record the run: {error}"))?;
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
    if command_line.has("--test") {
        command_line.options.push(("--test-isolation".into(), Some("none".into())));
    }
}
