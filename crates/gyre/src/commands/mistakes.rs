//! Says what was probably meant when the word in FILE's place names no file.

use std::path::Path;

use gyre::CommandLine;
use gyre_node::Entry;

use super::Command;

/// What Node's loader adds to a name that it does not find.
const ENDINGS: [&str; 4] = ["", ".js", ".json", ".node"];
const PACKAGE_TOOLS: &str = "node_modules/.bin";

/// `gyre help [COMMAND]` is `gyre [COMMAND] --help`, unless there is a program of that name.
pub fn accept_help(words: &mut Vec<String>) {
    if words.first().is_some_and(|word| word == "help" && is_no_module(word)) {
        words.remove(0);
        words.insert(super::named(words.first()).map_or(0, |_| 1), "--help".into());
    }
}

/// A plain run of a missing file is left to the loader, whose error programs expect. A command would report on that
/// error, and replace its last output with the report.
pub fn check_file(line: &CommandLine, command: Option<&Command>) -> Result<(), String> {
    let Some(word) = line.arguments.first() else { return Ok(()) };
    let misplaced = super::named(Some(word));
    if command.or(misplaced).is_none() || !is_missing(word, line) {
        return Ok(());
    }
    Err(match (misplaced, command, tool_meant(&line.arguments)) {
        (Some(Command { name, .. }), ..) => format!("a command goes before its options: gyre {name} [options] FILE"),
        (_, Some(Command { name, .. }), Some(tool)) => {
            format!("there is no file {word}; for the package's tool: gyre {name} {PACKAGE_TOOLS}/{tool}")
        }
        _ if word == "npm" || word == "node" => format!("leave out {word}, and give the file that it would run"),
        _ => format!("there is no file {word}"),
    })
}

/// A preloaded module may add endings and loaders of its own.
fn is_missing(word: &str, line: &CommandLine) -> bool {
    line.entry() == Entry::File && !line.has("--require") && !line.has("--import") && is_no_module(word)
}

fn is_no_module(word: &str) -> bool {
    ENDINGS.iter().all(|ending| Path::new(&format!("{word}{ending}")).try_exists().is_ok_and(|exists| !exists))
}

fn tool_meant(arguments: &[String]) -> Option<&String> {
    arguments.iter().find(|word| *word != "npx").filter(|tool| Path::new(PACKAGE_TOOLS).join(tool).is_file())
}
