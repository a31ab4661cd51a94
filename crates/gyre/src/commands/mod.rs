//! The subcommands, one to a file. Each has options of its own, which mix freely with those of a plain run.

mod explain;
mod explore;
mod observe;
mod output;
pub mod steer;
mod trace;
mod view;

use std::process::ExitCode;

use gyre::{CommandLine, Program};

const COMMANDS: &[Command] = &[explain::COMMAND, explore::COMMAND, trace::COMMAND, view::COMMAND];

pub struct Command {
    name: &'static str,
    /// Options that take no value.
    flags: &'static [&'static str],
    /// Options that take one.
    settings: &'static [&'static str],
    /// The error is a message for the user, about the command line.
    pub run: fn(Program, Options) -> Result<ExitCode, String>,
}

/// A command's own options, as given.
#[derive(Default)]
pub struct Options(Vec<(&'static str, String)>);

impl Options {
    /// The last one given. That of a flag is empty.
    fn value(&self, name: &str) -> Option<&str> {
        self.0.iter().rfind(|(given, _)| *given == name).map(|(_, value)| value.as_str())
    }
}

/// If `words` start with a command, takes it and its options out of them.
pub fn take_command(words: &mut Vec<String>) -> Result<Option<(&'static Command, Options)>, String> {
    let Some(command) = COMMANDS.iter().find(|command| words.first().is_some_and(|word| word == command.name)) else {
        return Ok(None);
    };
    let (mut options, mut rest) = (Options::default(), std::mem::take(words).into_iter().skip(1));
    while let Some(word) = rest.next() {
        let (typed, joined) = word.split_once('=').map_or((word.as_str(), None), |(name, value)| (name, Some(value)));
        let own = command.flags.iter().chain(command.settings).find(|name| **name == typed);
        match own.filter(|_| is_before_file(words)) {
            Some(name) if command.flags.contains(name) => options.0.push((name, String::new())),
            Some(name) => {
                let value = joined.map(String::from).or_else(|| rest.next()).filter(|value| !value.is_empty());
                options.0.push((name, value.ok_or_else(|| format!("{name} requires an argument"))?));
            }
            None => words.push(word),
        }
    }
    Ok(Some((command, options)))
}

/// A fault among `words` is left for the parse of the whole line to report.
fn is_before_file(words: &[String]) -> bool {
    CommandLine::parse(words, "").is_ok_and(|line| line.exec_arguments.len() == words.len())
}
