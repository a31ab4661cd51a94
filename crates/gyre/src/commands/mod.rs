//! The subcommands, one to a file. Each has options of its own, which mix freely with those of a plain run.

pub mod colour;
mod explain;
mod explore;
pub mod help;
pub mod mistakes;
mod observe;
mod output;
mod trace;
mod view;

use std::process::ExitCode;

use gyre::{CommandLine, Error, Program};
use gyre_node::{OptionSpec, Takes};

const COMMANDS: &[Command] = &[explain::COMMAND, view::COMMAND, trace::COMMAND, explore::COMMAND];

pub struct Command {
    pub name: &'static str,
    /// One line, for the list of commands.
    summary: &'static str,
    /// What its own help adds.
    details: &'static str,
    options: &'static [OptionSpec],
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

pub fn named(word: Option<&String>) -> Option<&'static Command> {
    COMMANDS.iter().find(|command| word.is_some_and(|word| word == command.name))
}

impl Command {
    /// Takes its name and its options out of `words`.
    pub fn take_options(&self, words: &mut Vec<String>) -> Result<Options, String> {
        let (mut options, mut rest) = (Options::default(), std::mem::take(words).into_iter().skip(1));
        while let Some(word) = rest.next() {
            let (typed, joined) =
                word.split_once('=').map_or((word.as_str(), None), |(name, value)| (name, Some(value)));
            match self.options.iter().find(|option| option.is_called(typed) && is_before_file(words)) {
                Some(option) if option.takes == Takes::Nothing => options.0.push((option.name, String::new())),
                Some(option) => {
                    let value = joined.map(String::from).or_else(|| rest.next()).filter(|value| !value.is_empty());
                    options.0.push((option.name, value.ok_or_else(|| format!("{typed} requires an argument"))?));
                }
                None => words.push(word),
            }
        }
        Ok(options)
    }
}

/// A fault among `words` is left for the parse of the whole line to report.
fn is_before_file(words: &[String]) -> bool {
    CommandLine::parse(words, "").is_ok_and(|line| line.exec_arguments.len() == words.len())
}

/// Runs the program, and returns only if it cannot start.
pub fn exec(program: Program) -> Result<ExitCode, String> {
    /// Node's exit status for a failure while it starts.
    const BOOTSTRAP_FAILURE: u8 = 10;
    let status = if program.as_page().is_some() { ExitCode::FAILURE } else { ExitCode::from(BOOTSTRAP_FAILURE) };
    match program.exec() {
        Error::Settings(fault) => Err(fault),
        error => {
            gyre_sys::say!("{} {error}", colour::alarm("gyre:"));
            Ok(status)
        }
    }
}
