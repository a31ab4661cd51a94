//! Whether gyre's own output is coloured. The variables rank as they do for Node's console.

use std::io::IsTerminal;

use clap::builder::styling::AnsiColor;
use gyre_sys::env::var;

pub fn suits(stream: &impl IsTerminal) -> bool {
    match var("FORCE_COLOR") {
        Some(level) => matches!(level.as_str(), "" | "1" | "2" | "3" | "true"),
        None => {
            stream.is_terminal()
                && var("NO_COLOR").is_none_or(|set| set.is_empty())
                && var("TERM").as_deref() != Some("dumb")
        }
    }
}

/// For standard error.
pub fn alarm(text: &str) -> String {
    let style = AnsiColor::Red.on_default().bold();
    if suits(&std::io::stderr()) { format!("{style}{text}{style:#}") } else { text.into() }
}
