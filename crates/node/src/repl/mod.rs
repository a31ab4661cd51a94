//! What the REPL needs a parser for: telling an unfinished input from a wrong one, and top-level `await`.

mod top_level_await;

use gyre_engine::{Binding, Cx, Result, binding};
use gyre_runtime::OrOsError;
use oxc_allocator::Allocator;
use oxc_parser::{Parser, ParserReturn};
use oxc_span::SourceType;

pub(crate) const BINDING: Binding = binding!("repl", [is_incomplete, wrap_await]);

/// The parser recurses, and any of these bytes could open another level.
const STACK_PER_BYTE: usize = 16 << 10;
const BASE_STACK: usize = 1 << 20;

/// Parses `source` as a module, where `await` is allowed, on a thread whose stack no nesting in it can exhaust.
fn with_syntax_tree<T: Send>(source: &str, examine: impl FnOnce(&ParserReturn) -> T + Send) -> Result<Option<T>> {
    let parse = || examine(&Parser::new(&Allocator::new(), source, SourceType::mjs()).parse());
    let separators = source.bytes().filter(|byte| !byte.is_ascii_alphanumeric()).count();
    let builder = std::thread::Builder::new().stack_size(BASE_STACK + separators * STACK_PER_BYTE);
    std::thread::scope(|scope| Ok(builder.spawn_scoped(scope, parse).or_os_error("pthread_create")?.join().ok()))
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
    Ok(with_syntax_tree(&source, fails_at_end)?.unwrap_or(false))
}

/// A script that does what `source` does and evaluates to a promise, or `None` if `source` awaits nothing or is wrong.
fn wrap_await(_cx: &mut Cx, source: String) -> Result<Option<String>> {
    let rewrite = |parsed: &ParserReturn| {
        parsed.diagnostics.is_empty().then(|| top_level_await::rewrite(&parsed.program)).flatten()
    };
    Ok(with_syntax_tree(&source, rewrite)?.flatten())
}
