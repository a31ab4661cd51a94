//! A stack for the `oxc` parser, which recurses with no limit of its own. It is sized to the worst that the text could
//! hold, and only the part that is used costs memory.

use gyre_engine::{Error, Result};

const BASE_BYTES: usize = 1 << 20;
const BYTES_PER_LEVEL: usize = if cfg!(debug_assertions) { 16 << 10 } else { 2 << 10 };
const MAX_BYTES: usize = 8 << 30;
const MAX_LEVELS: usize = MAX_BYTES / BYTES_PER_LEVEL;
const MAX_OPEN_BRACKETS: usize = 4096;

/// For a text that the engine has compiled, and so found shallow enough for a far smaller stack.
pub(crate) fn run<R: Send>(source: &str, parse: impl FnOnce() -> R + Send) -> Result<R> {
    let size = BASE_BYTES + possible_levels(source).min(MAX_LEVELS) * BYTES_PER_LEVEL;
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(size).spawn_scoped(scope, parse);
        let thread = thread.map_err(|_| Error::range_error("There is not enough memory to parse the source"))?;
        Ok(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

pub(crate) fn run_within_limits<R: Send>(source: &str, parse: impl FnOnce() -> R + Send) -> Result<R> {
    if most_open_brackets(source) > MAX_OPEN_BRACKETS {
        return Err(Error::range_error(format!("The source has more than {MAX_OPEN_BRACKETS} brackets open at once")));
    }
    if source.len() > MAX_LEVELS && possible_levels(source) > MAX_LEVELS {
        return Err(Error::range_error(format!("The source has more than {MAX_LEVELS} operators and spaces")));
    }
    run(source, parse)
}

/// Each level takes an operator, an opening bracket or the space after a keyword.
fn possible_levels(source: &str) -> usize {
    let may_open = |&[before, byte]: &[u8; 2]| match byte {
        b')' | b']' | b'}' | b';' | b'_' => false,
        _ if byte.is_ascii_whitespace() => before.is_ascii_alphabetic(),
        _ => !byte.is_ascii_alphanumeric(),
    };
    source.as_bytes().array_windows().filter(|pair| may_open(pair)).count()
}

/// Those in strings and comments count too, so this gives a quick refusal and the stack's size gives the safety.
fn most_open_brackets(source: &str) -> usize {
    let depths = source.bytes().scan(0usize, |depth, byte| {
        *depth = match byte {
            b'(' | b'[' | b'{' => *depth + 1,
            b')' | b']' | b'}' => depth.saturating_sub(1),
            _ => *depth,
        };
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}
