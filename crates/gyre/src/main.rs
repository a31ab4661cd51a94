//! The command line.

mod commands;

use std::process::ExitCode;

use commands::{colour, help, mistakes};
use gyre::{CommandLine, Program};
// Linking it replaces `malloc`, for Rust and the engine alike.
use libmimalloc_sys as _;

/// Node's exit status for a bad command line.
const INVALID_ARGUMENT: u8 = 9;

fn main() -> ExitCode {
    gyre_sys::process::use_huge_pages_once_large();
    let mut words: Vec<_> = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    mistakes::accept_help(&mut words);
    let command = commands::named(words.first());
    let name = command.map_or(String::new(), |command| format!(" {}", command.name));
    run(command, &mut words).unwrap_or_else(|fault| {
        gyre_sys::say!("{} {fault}\nRun `gyre{name} --help` for the options.", colour::alarm("gyre:"));
        ExitCode::from(INVALID_ARGUMENT)
    })
}

/// The error is a message for the user.
fn run(command: Option<&commands::Command>, words: &mut Vec<String>) -> Result<ExitCode, String> {
    let options = command.map(|command| command.take_options(words)).transpose()?;
    let command_line = CommandLine::parse(words, &gyre_sys::env::var("NODE_OPTIONS").unwrap_or_default())?;
    if let Some(status) = help::answer(&command_line, command) {
        return Ok(status);
    }
    mistakes::check_file(&command_line, command)?;
    let program = Program::from_command_line(command_line).map_err(|error| error.to_string())?;
    match command.zip(options) {
        Some((command, options)) => (command.run)(program, options),
        None => commands::exec(program),
    }
}
