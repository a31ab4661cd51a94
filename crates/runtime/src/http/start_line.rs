//! The first line of a message (RFC 9112 sections 3 and 4).
//!
//! `httparse` is not used here: it refuses versions that Node serves and drops reason phrases that are not ASCII.

use std::ops::Range;

use super::fault::Fault;
use super::names::METHODS;
use super::parser::Leniency;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StartLine {
    /// A request's index in [`METHODS`], or a response's status.
    pub code: u16,
    /// Where a request's target or a response's reason phrase lies in the line.
    pub text: Range<usize>,
    pub version: (u8, u8),
}

/// Refuses the beginning of a request line that can never become valid, such as a TLS greeting.
pub fn check_request_prefix(prefix: &[u8]) -> Result<(), Fault> {
    let word = first_word(prefix);
    let possible = METHODS.iter().chain(&["PRI"]).any(|method| method.as_bytes().starts_with(word));
    if possible { Ok(()) } else { Err(Fault::METHOD) }
}

pub fn check_response_prefix(prefix: &[u8]) -> Result<(), Fault> {
    if prefix.iter().zip(b"HTTP/").all(|(seen, expected)| seen == expected) { Ok(()) } else { Err(Fault::PROTOCOL) }
}

/// `line` stops before its LF.
pub fn parse_request(line: &[u8], leniency: Leniency) -> Result<StartLine, Fault> {
    let (line, ends_well) = without_cr(line, leniency);
    let name = first_word(line);
    let Some(method) = METHODS.iter().position(|method| method.as_bytes() == name) else {
        return Err(if line == b"PRI * HTTP/2.0" { Fault::HTTP2_PREFACE } else { Fault::METHOD });
    };
    let start = after_spaces(line, name.len());
    let target = first_word(&line[start..]);
    check_target(target, name == b"CONNECT")?;
    let text = start..start + target.len();
    let (version, rest) = match &line[after_spaces(line, text.end)..] {
        [] => ((0, 9), &[][..]),
        protocol => parse_version(protocol, leniency)?,
    };
    if !rest.is_empty() || !ends_well {
        return Err(Fault::AFTER_VERSION);
    }
    Ok(StartLine { code: method as u16, text, version })
}

/// `line` stops before its LF.
pub fn parse_response(line: &[u8], leniency: Leniency) -> Result<StartLine, Fault> {
    let (line, ends_well) = without_cr(line, leniency);
    let (version, rest) = parse_version(line, leniency)?;
    let (digits, reason) = match rest {
        [b' ', a, b, c] => ([a, b, c], &[][..]),
        [b' ', a, b, c, b' ', reason @ ..] => ([a, b, c], reason),
        _ => return Err(Fault::STATUS),
    };
    if !digits.iter().all(|digit| digit.is_ascii_digit()) {
        return Err(Fault::STATUS);
    }
    if reason.contains(&b'\r') {
        return Err(Fault::LF_AFTER_STATUS);
    }
    if !ends_well {
        return Err(Fault::CR_AFTER_STATUS);
    }
    let code = digits.iter().fold(0, |code, &&digit| code * 10 + u16::from(digit - b'0'));
    Ok(StartLine { code, text: line.len() - reason.len()..line.len(), version })
}

fn without_cr(line: &[u8], leniency: Leniency) -> (&[u8], bool) {
    line.strip_suffix(b"\r").map_or((line, leniency == Leniency::Insecure), |line| (line, true))
}

fn first_word(text: &[u8]) -> &[u8] {
    &text[..text.iter().position(|&byte| byte == b' ').unwrap_or(text.len())]
}

fn after_spaces(line: &[u8], from: usize) -> usize {
    from + line[from..].iter().take_while(|&&byte| byte == b' ').count()
}

fn check_target(target: &[u8], is_authority: bool) -> Result<(), Fault> {
    let has_form = match target {
        [] => false,
        [b'/' | b'*', ..] => true,
        _ => {
            let scheme = target.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
            is_authority || (scheme > 0 && target[scheme..].starts_with(b"://"))
        }
    };
    if !has_form {
        return Err(Fault::TARGET_FORM);
    }
    if target.iter().all(u8::is_ascii_graphic) { Ok(()) } else { Err(Fault::TARGET_CHARACTER) }
}

fn parse_version(text: &[u8], leniency: Leniency) -> Result<((u8, u8), &[u8]), Fault> {
    let number = text.strip_prefix(b"HTTP/").ok_or(Fault::PROTOCOL)?;
    let [major @ b'0'..=b'9', b'.', minor @ b'0'..=b'9', rest @ ..] = number else { return Err(Fault::VERSION) };
    let version = (major - b'0', minor - b'0');
    let is_known = matches!(version, (0, 9) | (1, 0 | 1) | (2, 0));
    if is_known || leniency == Leniency::Insecure { Ok((version, rest)) } else { Err(Fault::VERSION) }
}
