//! The command line.

mod commands;

use std::io::Write;
use std::process::ExitCode;

use gyre::{CommandLine, Program};
use gyre_sys::process;
// Linking it replaces `malloc`, for Rust and the engine alike.
use libmimalloc_sys as _;

/// Node's exit status for a bad command line.
const INVALID_ARGUMENT: u8 = 9;
/// Scripts get no more of the stack than this, so that a runaway recursion is caught quickly.
const STACK_LIMIT: usize = 4 << 20;

fn main() -> ExitCode {
    let words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    run(words).unwrap_or_else(|fault| {
        eprintln!("gyre: {fault}\nRun `gyre --help` for the options.");
        ExitCode::from(INVALID_ARGUMENT)
    })
}

/// The error is a message for the user.
fn run(mut words: Vec<String>) -> Result<ExitCode, String> {
    let command = commands::take_command(&mut words)?;
    let mut command_line = CommandLine::parse(&words, &gyre_sys::env::var("NODE_OPTIONS").unwrap_or_default())?;
    if command_line.has("--version") {
        return Ok(print(concat!("gyre ", env!("CARGO_PKG_VERSION"), "\n")));
    }
    if command_line.has("--help") {
        return Ok(print(include_str!("help.txt")));
    }
    process::prepare();
    let host = commands::steer::host_for(&mut command_line)?;
    // The arguments and the environment may take up to a quarter of the main thread's stack.
    let stack_size = STACK_LIMIT.min(process::main_stack_size() / 4 * 3);
    let program = Program { page: gyre::page_of(&command_line)?, command_line, host, stack_size };
    match command {
        Some((command, options)) => (command.run)(program, options),
        None => program.run(|status| process::exit(status)),
    }
}

fn print(text: &str) -> ExitCode {
    std::io::stdout().write_all(text.as_bytes()).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
