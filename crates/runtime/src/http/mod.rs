//! HTTP/1.1 framing. The natives here only carry events from [`Parser`] to `index.js`.
//!
//! A head crosses as one string and a few numbers, and JS slices it: the JIT does that faster than calls into the
//! engine could make each part.

mod chunk;
mod fault;
mod fields;
mod names;
mod parser;
#[cfg(test)]
mod reading;
mod start_line;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::rc::Rc;

use gyre_engine::{Binding, Bytes, Cx, Interned, IntoJs, Latin1, Result, Value, binding};

use parser::{Event, Head, Kind, Leniency, Limits, Parser};

pub(crate) const BINDING: Binding = binding!(
    pure "http",
    [create_parser, advance, list_fields, skip_body, finish, fault_of, method_names, common_field_names]
);

type SharedParser = Rc<RefCell<Parser>>;

#[derive(Clone, Copy, Default)]
enum Outcome {
    #[default]
    NeedMore,
    Head,
    Body,
    End,
    Fault,
}

/// What `advance` found, in the order in which it is written out.
#[derive(Default)]
struct Report {
    outcome: Outcome,
    position: usize,
    /// Of a piece of the body in the input, or of the target or reason in the head.
    start: usize,
    end: usize,
    code: usize,
    version: usize,
    flags: usize,
    field_count: usize,
}

impl Report {
    fn of_head(Head { line, keeps_alive, is_upgrade, has_host, has_expect }: Head) -> Self {
        Self {
            outcome: Outcome::Head,
            start: line.text.start,
            end: line.text.end,
            code: line.code.into(),
            version: (line.version.0 * 10 + line.version.1).into(),
            flags: bits([keeps_alive, is_upgrade, has_host, has_expect]),
            ..Self::default()
        }
    }

    fn numbers(&self) -> [usize; 8] {
        let Self { outcome, position, start, end, code, version, flags, field_count } = *self;
        [outcome as usize, position, start, end, code, version, flags, field_count]
    }
}

/// The first is the lowest.
fn bits<const N: usize>(flags: [bool; N]) -> usize {
    flags.iter().rev().fold(0, |bits, &flag| bits << 1 | usize::from(flag))
}

/// `target` is the memory of an `Int32Array`.
fn write_numbers(target: &mut [u8], numbers: impl IntoIterator<Item = usize>) {
    for (slot, number) in target.as_chunks_mut().0.iter_mut().zip(numbers) {
        *slot = (number as i32).to_ne_bytes();
    }
}

fn create_parser(_: &mut Cx, reads_requests: bool, size: usize, fields: usize, leniency: i32) -> Result<SharedParser> {
    let kind = if reads_requests { Kind::Request } else { Kind::Response };
    let leniency = match leniency {
        1 => Leniency::Relaxed,
        2 => Leniency::Insecure,
        _ => Leniency::Strict,
    };
    Ok(Rc::new(RefCell::new(Parser::new(kind, Limits { size, fields }, leniency))))
}

/// Parses `input[position..length]` up to the next event and fills `report`. Returns the text of a head or trailers.
fn advance<'s>(
    cx: &mut Cx<'s>,
    parser: SharedParser,
    input: Bytes,
    position: usize,
    length: usize,
    report: Bytes,
) -> Result<Value<'s>> {
    let mut parser = parser.borrow_mut();
    // A listener may have detached or shrunk the input since the last event.
    let input = input.get(cx);
    let input = &input[..length.min(input.len()).min(i32::MAX as usize)];
    let mut position = position.min(input.len());
    let mut found = match parser.advance(input, &mut position) {
        Ok(Event::NeedMore) => Report { flags: parser.is_inside_head().into(), ..Report::default() },
        Ok(Event::Head(head)) => Report::of_head(head),
        Ok(Event::Body(piece)) => Report { outcome: Outcome::Body, start: piece.start, ..Report::default() },
        Ok(Event::End) => Report { outcome: Outcome::End, ..Report::default() },
        Err(_) => Report { outcome: Outcome::Fault, ..Report::default() },
    };
    found.position = position;
    found.field_count = parser.fields().len();
    write_numbers(report.get_mut(cx), found.numbers());
    match found.outcome {
        Outcome::Head => Latin1(parser.text()).into_js(cx),
        Outcome::End if found.field_count > 0 => Latin1(parser.text()).into_js(cx),
        _ => Ok(Value::UNDEFINED),
    }
}

/// Writes where each name and value starts and ends. A common name's start is the complement of its index instead.
fn list_fields(cx: &mut Cx, parser: SharedParser, bounds: Bytes) -> Result<()> {
    let parser = parser.borrow();
    let numbers = parser.fields().iter().flat_map(|fields::Field { name, value }| {
        let common = parser.text().get(name.clone()).and_then(names::common_field);
        [common.map_or(name.start, |index| !index), name.end, value.start, value.end]
    });
    write_numbers(bounds.get_mut(cx), numbers);
    Ok(())
}

fn skip_body(_: &mut Cx, parser: SharedParser) -> Result<()> {
    parser.borrow_mut().skip_body();
    Ok(())
}

/// Whether the end of the input ends a message. If it cuts one short, that is the parser's fault from now on.
fn finish(_: &mut Cx, parser: SharedParser) -> Result<bool> {
    Ok(parser.borrow_mut().finish() == Ok(true))
}

fn fault_of(_: &mut Cx, parser: SharedParser) -> Result<Option<(&'static str, &'static str)>> {
    Ok(parser.borrow().fault().map(|fault| (fault.code, fault.reason)))
}

fn method_names(_: &mut Cx) -> Result<Vec<Interned<'static>>> {
    Ok(names::METHODS.iter().copied().map(Interned).collect())
}

fn common_field_names(_: &mut Cx) -> Result<Vec<Interned<'static>>> {
    Ok(names::COMMON_FIELDS.iter().copied().map(Interned).collect())
}
