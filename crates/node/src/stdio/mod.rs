//! Text straight to a standard descriptor.

use std::io::{IsTerminal, Write};

use gyre_engine::{Binding, Cx, Result, Str, binding};

pub(crate) const BINDING: Binding = binding!("stdio", [write_text, is_terminal]);

fn write_text(cx: &mut Cx, fd: i32, text: Str) -> Result<()> {
    let text = text.to_utf8(cx);
    let _ = match fd {
        1 => std::io::stdout().write_all(text.as_bytes()).and_then(|()| std::io::stdout().flush()),
        _ => std::io::stderr().write_all(text.as_bytes()),
    };
    Ok(())
}

fn is_terminal(_: &mut Cx, fd: i32) -> Result<bool> {
    Ok(if fd == 1 { std::io::stdout().is_terminal() } else { std::io::stderr().is_terminal() })
}
