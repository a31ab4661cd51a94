//! `--help`, `--version` and `--completions`. clap lays them out from the tables of options, and parses nothing.

use std::io::Write;
use std::process::ExitCode;

use clap::builder::styling::{AnsiColor, Style, Styles};
use clap::{Arg, ArgAction, ValueHint};
use clap_complete::Shell;
use gyre::CommandLine;
use gyre_node::{OPTIONS, OptionSpec, Scope, Takes};

use super::{COMMANDS, Command, colour};

const HEADING: Style = AnsiColor::Green.on_default().bold();
const LITERAL: Style = AnsiColor::Cyan.on_default().bold();

const USAGE: &str = "\
gyre [options] FILE [arguments]    Run a .js, .mjs, .cjs or .ts file on Node's event loop
       gyre [options] PAGE.html           Run a page on the browser's event loop
       gyre [options]                     Run standard input, or the REPL on a terminal
       gyre COMMAND [options] FILE        Watch or steer the run. Each command has its own --help";

const VARIABLES: [(&str, &str); 5] = [
    ("UV_THREADPOOL_SIZE", "Use libuv's pool: one queue for every job, with this many threads"),
    ("NODE_OPTIONS", "Node's options, read before those of the command line"),
    ("NODE_PATH", "More folders for require() to search"),
    ("NODE_EXTRA_CA_CERTS", "A file of certificates to trust besides the system's"),
    ("NO_COLOR, FORCE_COLOR", "Turn colour off and on"),
];

/// Prints what the command line asks to know, if it asks.
pub fn answer(line: &CommandLine, command: Option<&Command>) -> Option<ExitCode> {
    let text = if line.has("--version") {
        concat!("gyre ", env!("CARGO_PKG_VERSION"), "\n").into()
    } else if line.has("--help") {
        let help = command.map_or_else(whole_help, help_of).render_help();
        if colour::suits(&std::io::stdout()) { help.ansi().to_string() } else { help.to_string() }.into_bytes()
    } else {
        completions(line.value("--completions")?.parse().ok()?)
    };
    Some(std::io::stdout().write_all(&text).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
}

fn blank(name: &'static str) -> clap::Command {
    let styles = Styles::plain().header(HEADING).usage(HEADING).literal(LITERAL);
    clap::Command::new(name).styles(styles).disable_help_flag(true).disable_help_subcommand(true)
}

fn argument(option: &OptionSpec) -> Arg {
    let argument = Arg::new(option.name).long(&option.name[2..]).short(option.short).help(option.help);
    match option.takes {
        Takes::Nothing => argument.action(ArgAction::SetTrue),
        Takes::Value(label) => argument.value_name(label).value_hint(ValueHint::Other),
        Takes::File(label) => argument.value_name(label).value_hint(ValueHint::FilePath),
        Takes::OneOf(label, choices) => {
            argument.value_name(label).value_parser(choices.to_vec()).hide_possible_values(true)
        }
        Takes::JoinedValue(label) => argument.value_name(label).value_hint(ValueHint::Other).require_equals(true),
        Takes::OptionalCode => argument.value_name("CODE").value_hint(ValueHint::Other).num_args(0..=1),
    }
}

fn run_arguments() -> impl Iterator<Item = Arg> {
    OPTIONS.iter().filter(|option| !option.help.is_empty()).map(|option| {
        argument(option).help_heading(match option.scope {
            Scope::Entry => None,
            Scope::Page => Some("Options for pages"),
            Scope::Process | Scope::Thread => Some("Node's options (these and most others)"),
        })
    })
}

fn described(command: &Command) -> clap::Command {
    blank(command.name).about(command.summary).args(command.options.iter().map(argument))
}

fn whole_help() -> clap::Command {
    let variables = VARIABLES.map(|(name, meaning)| format!("\n  {LITERAL}{name:23}{LITERAL:#}{meaning}")).concat();
    blank("gyre")
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .override_usage(USAGE)
        .subcommands(COMMANDS.iter().map(described))
        .args(run_arguments())
        .after_help(format!("{HEADING}Environment:{HEADING:#}{variables}"))
}

fn help_of(command: &Command) -> clap::Command {
    described(command)
        .about(format!("{}\n\n{}", command.summary, command.details))
        .override_usage(format!("gyre {} [options] FILE [arguments]", command.name))
        .after_help("The options of a plain run work too, such as --timeout, --input and --test: see `gyre --help`.")
}

fn completions(shell: Shell) -> Vec<u8> {
    let runnable = |command: clap::Command| {
        command.args(run_arguments()).arg(Arg::new("FILE").num_args(1..).value_hint(ValueHint::FilePath))
    };
    let mut whole = runnable(blank("gyre")).subcommands(COMMANDS.iter().map(described).map(runnable));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut whole, "gyre", &mut script);
    script
}
