//! The line that opens a chunk (RFC 9112 section 7.1).
//!
//! `httparse` reads an empty size as zero and lets a bare LF into an extension, and either lets a request be smuggled.

use super::fault::Fault;
use super::fields::is_token_byte;
use super::parser::Leniency;

pub const MAX_EXTENSIONS: usize = 16 * 1024;

/// Returns the length of the line and the size of the chunk, or `None` if the line does not end in `text`.
pub fn parse_size_line(text: &[u8], leniency: Leniency) -> Result<Option<(usize, u64)>, Fault> {
    let mut size = 0u64;
    let mut at = 0;
    while let Some(digit) = text.get(at).and_then(|&byte| char::from(byte).to_digit(16)) {
        size = size.checked_mul(16).filter(|_| at < MAX_EXTENSIONS).ok_or(Fault::CHUNK_TOO_LARGE)? + u64::from(digit);
        at += 1;
    }
    if at == 0 && !text.is_empty() {
        return Err(Fault::CHUNK_SIZE);
    }
    if leniency == Leniency::Insecure {
        at += text[at..].iter().take(MAX_EXTENSIONS).take_while(|byte| b" \t".contains(byte)).count();
    }
    let extensions = if text.get(at) == Some(&b';') { extensions_length(&text[at..]) } else { 0 };
    // The semicolon and one equals sign are free, as in Node.
    if extensions > MAX_EXTENSIONS + 2 {
        return Err(Fault::EXTENSIONS_TOO_LARGE);
    }
    at += extensions;
    match text[at..] {
        [] | [b'\r'] => Ok(None),
        [b'\r', b'\n', ..] if text[..at].ends_with(b";") => Err(Fault::EMPTY_EXTENSION),
        [b'\r', b'\n', ..] => Ok(Some((at + 2, size))),
        [b'\r', ..] => Err(Fault::LF_AFTER_CHUNK_SIZE),
        [b'\n', ..] if leniency == Leniency::Insecure => Ok(Some((at + 1, size))),
        [b'\n', ..] if extensions == 0 => Err(Fault::CR_AFTER_CHUNK_SIZE),
        [b'\n', ..] => Err(Fault::CR_AFTER_EXTENSION),
        _ if extensions == 0 => Err(Fault::CHUNK_SIZE),
        _ => Err(Fault::EXTENSION),
    }
}

/// How much of `text` is extensions. A quoted string that meets a control character counts up to its opening quote.
fn extensions_length(text: &[u8]) -> usize {
    let mut opening_quote = None;
    let (mut is_escaped, mut is_in_value) = (false, false);
    for (at, &byte) in text.iter().enumerate() {
        match opening_quote {
            Some(quote) if byte.is_ascii_control() && byte != b'\t' => return quote,
            Some(_) if is_escaped => is_escaped = false,
            Some(_) if byte == b'"' && text.get(at + 1) != Some(&b';') => return at + 1,
            Some(_) if byte == b'"' => opening_quote = None,
            Some(_) => is_escaped = byte == b'\\',
            None if byte == b'"' && text[..at].ends_with(b"=") => opening_quote = Some(at),
            None if byte == b';' => is_in_value = false,
            None if byte == b'=' && !is_in_value => is_in_value = true,
            None if is_token_byte(byte) => {}
            None => return at,
        }
    }
    text.len()
}
