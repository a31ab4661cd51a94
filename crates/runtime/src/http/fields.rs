//! A block of header or trailer fields (RFC 9112 section 5), and what it says about framing (section 6).

use std::ops::Range;

use httparse::{EMPTY_HEADER, Header, Status};

use super::fault::Fault;
use super::parser::Leniency;

/// Slots that are set up on the stack; a longer block is parsed again with slots on the heap.
const USUAL_FIELDS: usize = 24;

/// Positions in the text of the head or trailers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub name: Range<usize>,
    pub value: Range<usize>,
}

/// Parses the block at `text[from..]` into `fields`. Returns where it ends, or `None` if that is not in `text`.
pub fn parse(text: &[u8], from: usize, leniency: Leniency, fields: &mut Vec<Field>) -> Result<Option<usize>, Fault> {
    let masked;
    let text = if leniency == Leniency::Strict {
        text
    } else {
        masked = mask_controls(text, from, leniency);
        &masked
    };
    let block = &text[from..];
    let mut outcome = locate(text, from, &mut [EMPTY_HEADER; USUAL_FIELDS], fields);
    if outcome == Err(httparse::Error::TooManyHeaders) {
        let lines = memchr::memchr_iter(b'\n', block).count();
        outcome = locate(text, from, &mut vec![EMPTY_HEADER; lines], fields);
    }
    let Some(end) = outcome.map_err(|_| diagnose(block))? else { return Ok(None) };
    // `httparse` takes a bare LF for a line break. A proxy in front may not, and would then see other fields.
    let follows_crlf = |position: usize| position == from || text[..position].ends_with(b"\r\n");
    let is_exact = text[from..end].ends_with(b"\r\n")
        && follows_crlf(end - 2)
        && fields.iter().all(|field| follows_crlf(field.name.start));
    if is_exact || leniency == Leniency::Insecure { Ok(Some(end)) } else { Err(diagnose(block)) }
}

fn locate<'text>(
    text: &'text [u8],
    from: usize,
    slots: &mut [Header<'text>],
    fields: &mut Vec<Field>,
) -> Result<Option<usize>, httparse::Error> {
    let Status::Complete((length, headers)) = httparse::parse_headers(&text[from..], slots)? else { return Ok(None) };
    let range_of = |part: &[u8]| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        start..start + part.len()
    };
    fields.clear();
    fields.extend(
        headers.iter().map(|header| Field { name: range_of(header.name.as_bytes()), value: range_of(header.value) }),
    );
    Ok(Some(from + length))
}

/// A copy in which what a lenient value may hold looks to `httparse` like any other byte of a value.
fn mask_controls(text: &[u8], from: usize, leniency: Leniency) -> Vec<u8> {
    let mask = |(at, &byte): (usize, &u8)| match text[at..] {
        [b'\r', b'\n', b' ' | b'\t', ..] | [b'\n', b' ' | b'\t', ..]
            if leniency == Leniency::Insecure && !ends_blank_line(&text[from.min(at)..at]) =>
        {
            b' '
        }
        _ if byte.is_ascii_control() && !b"\0\t\r\n".contains(&byte) => 0x80,
        _ => byte,
    };
    text.iter().enumerate().map(mask).collect()
}

/// Whether a line break after `before` would end the block, so that a space after it is no fold but the body.
fn ends_blank_line(before: &[u8]) -> bool {
    matches!(before, [] | [b'\r'] | [.., b'\n'] | [.., b'\n', b'\r'])
}

pub fn is_token_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(&byte)
}

/// Names the first fault in a block that is known to have one.
#[cold]
fn diagnose(block: &[u8]) -> Fault {
    for line in block.split_inclusive(|&byte| byte == b'\n') {
        let name_length = line.iter().take_while(|&&byte| is_token_byte(byte)).count();
        let value = match (name_length, &line[name_length..]) {
            (0, [b' ' | b'\t', ..]) => return Fault::FOLDED_FIELD,
            (0, [b'\r' | b'\n', ..]) => break,
            (1.., [b':', value @ ..]) => value,
            _ => return Fault::FIELD_NAME,
        };
        let length = value.iter().take_while(|&&byte| byte == b'\t' || !byte.is_ascii_control()).count();
        match &value[length..] {
            b"\r\n" => {}
            [b'\n', ..] => return Fault::CR_AFTER_FIELD,
            [b'\r', ..] => return Fault::LF_AFTER_FIELD,
            _ => return Fault::FIELD_VALUE,
        }
    }
    Fault::FIELDS_END
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Coding {
    #[default]
    Absent,
    Chunked,
    /// The last transfer coding is not `chunked`.
    Other,
}

/// What the fields of a message say about its length and its connection.
#[derive(Clone, Copy, Debug, Default)]
pub struct Summary {
    pub length: Option<u64>,
    pub coding: Coding,
    pub continues_after_chunked: bool,
    pub asks_close: bool,
    pub asks_keep_alive: bool,
    pub asks_upgrade: bool,
    pub has_upgrade: bool,
    pub has_host: bool,
    pub has_expect: bool,
}

impl Summary {
    pub fn add(&mut self, text: &[u8], fields: &[Field], leniency: Leniency) -> Result<(), Fault> {
        for field in fields {
            let (name, value) = (&text[field.name.clone()], &text[field.value.clone()]);
            let is = |known: &str| name.eq_ignore_ascii_case(known.as_bytes());
            if is("host") {
                self.has_host = true;
            } else if is("connection") || is("proxy-connection") {
                self.add_options(value);
            } else if is("content-length") {
                self.add_length(value, leniency)?;
            } else if is("transfer-encoding") {
                self.add_codings(value, leniency)?;
            } else if is("upgrade") {
                self.has_upgrade |= !value.is_empty();
            } else if is("expect") {
                self.has_expect = true;
            }
        }
        Ok(())
    }

    fn add_options(&mut self, value: &[u8]) {
        for option in list_items(value) {
            self.asks_close |= option.eq_ignore_ascii_case(b"close");
            self.asks_keep_alive |= option.eq_ignore_ascii_case(b"keep-alive");
            self.asks_upgrade |= option.eq_ignore_ascii_case(b"upgrade");
        }
    }

    fn add_length(&mut self, value: &[u8], leniency: Leniency) -> Result<(), Fault> {
        if self.coding != Coding::Absent && leniency != Leniency::Insecure {
            return Err(Fault::LENGTH_AFTER_CODING);
        }
        if value.is_empty() {
            return Err(Fault::EMPTY_LENGTH);
        }
        if self.length.is_some() {
            return Err(Fault::REPEATED_LENGTH);
        }
        let length = value.iter().try_fold(0u64, |length, &byte| {
            let digit = char::from(byte).to_digit(10).ok_or(Fault::LENGTH_CHARACTER)?;
            length.checked_mul(10).and_then(|tens| tens.checked_add(digit.into())).ok_or(Fault::LENGTH_TOO_LARGE)
        })?;
        self.length = Some(length);
        Ok(())
    }

    fn add_codings(&mut self, value: &[u8], leniency: Leniency) -> Result<(), Fault> {
        if self.length.is_some() && leniency != Leniency::Insecure {
            return Err(Fault::CODING_AFTER_LENGTH);
        }
        if value.is_empty() {
            return Err(Fault::EMPTY_CODING);
        }
        for coding in list_items(value) {
            self.continues_after_chunked |= self.coding == Coding::Chunked;
            self.coding = if coding.eq_ignore_ascii_case(b"chunked") { Coding::Chunked } else { Coding::Other };
        }
        Ok(())
    }
}

fn list_items(value: &[u8]) -> impl Iterator<Item = &[u8]> {
    value.split(|&byte| byte == b',').map(<[u8]>::trim_ascii)
}
