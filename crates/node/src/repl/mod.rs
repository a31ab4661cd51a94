//! What the REPL needs a parser for: telling an unfinished input from a wrong one, and top-level `await`.

mod top_level_await;

use gyre_engine::{Binding, Cx, Result, binding};
use oxc_allocator::Allocator;
use oxc_parser::{Parser, ParserReturn};
use oxc_span::SourceType;

use crate::parser_stack;

pub(crate) const BINDING: Binding = binding!("repl", [is_incomplete, wrap_await]);

/// Parses `source` as a module, where `await` is allowed.
fn with_syntax_tree<T: Send>(source: &str, examine: impl FnOnce(&ParserReturn) -> T + Send) -> Result<T> {
    parser_stack::run_within_limits(source, || {
        examine(&Parser::new(&Allocator::new(), source, SourceType::mjs()).parse())
    })
}

/// Whether the only thing wrong with `source` is that it stops too soon.
fn is_incomplete(_cx: &mut Cx, source: String) -> Result<bool> {
    let fails_at_end = |parsed: &ParserReturn| {
        let Some(error) = parsed.diagnostics.first() else { return false };
        error.labels.iter().any(|label| {
            let (start, end) = (label.offset() as usize, (label.offset() + label.len()) as usize);
            match source.as_bytes().get(start) {
                None => true,
                // A line break ends a string, unless it is escaped.
                Some(b'"' | b'\'') => end >= source.len() && source.ends_with("\\\n"),
                Some(_) => end >= source.len() && !error.message.contains("regular expression"),
            }
        })
    };
    with_syntax_tree(&source, fails_at_end)
}

/// A script that does what `source` does and evaluates to a promise, or `None` if `source` awaits nothing or is wrong.
fn wrap_await(_cx: &mut Cx, source: String) -> Result<Option<String>> {
    let rewrite = |parsed: &ParserReturn| {
        parsed.diagnostics.is_empty().then(|| top_level_await::rewrite(&parsed.program)).flatten()
    };
    with_syntax_tree(&source, rewrite)
}
