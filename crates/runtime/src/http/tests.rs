//! Seeded properties of the parser: it reads back what was written, however the bytes are split or damaged.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::fault::Fault;
use super::names::{COMMON_FIELDS, METHODS, common_field};
use super::parser::{Kind, Leniency};
use super::reading::{Fields, MAX_HEAD_SIZE, Message, read};

fn split<'a>(wire: &'a [u8], cuts: &[Index]) -> Vec<&'a [u8]> {
    let mut cuts: Vec<usize> = cuts.iter().map(|cut| cut.index(wire.len() + 1)).chain([0, wire.len()]).collect();
    cuts.sort_unstable();
    cuts.windows(2).map(|pair| &wire[pair[0]..pair[1]]).collect()
}

fn write_fields(wire: &mut Vec<u8>, fields: &Fields) {
    for (name, value) in fields {
        wire.extend([name, &b": "[..], value, b"\r\n"].concat());
    }
    wire.extend(b"\r\n");
}

fn any_fields(most: usize) -> impl Strategy<Value = Fields> {
    let field = ("x-[a-zA-Z0-9!#_-]{1,12}", "([!-~é]([ -~\t]{0,20}[!-~])?)?");
    vec(field.prop_map(|(name, value)| (name.into_bytes(), value.into_bytes())), 0..most)
}

/// A message with its bytes.
fn any_message(kind: Kind) -> impl Strategy<Value = (Message, Vec<u8>)> {
    let chunks = vec((vec(any::<u8>(), 1..40), select(&["", ";a", ";a=b;c=\"\\\"d; \""][..])), 0..4);
    let parts = (0..7u16, "/[!-~]{0,30}", any_fields(40), chunks, proptest::option::of(any_fields(3)));
    parts.prop_map(move |(number, text, mut fields, chunks, trailers)| {
        let (code, line) = match kind {
            Kind::Request => (number, format!("{} {text} HTTP/1.1\r\n", METHODS[usize::from(number)])),
            Kind::Response => (400 + number, format!("HTTP/1.1 {} {text}\r\n", 400 + number)),
        };
        let body: Vec<u8> = chunks.iter().flat_map(|(data, _)| data.clone()).collect();
        fields.push(match trailers {
            Some(_) => ("Transfer-Encoding".into(), "chunked".into()),
            None => ("Content-Length".into(), body.len().to_string().into()),
        });
        let mut wire = line.into_bytes();
        write_fields(&mut wire, &fields);
        if let Some(trailers) = &trailers {
            for (data, extensions) in &chunks {
                wire.extend([format!("{:x}{extensions}\r\n", data.len()).as_bytes(), data, b"\r\n"].concat());
            }
            wire.extend(b"0\r\n");
            write_fields(&mut wire, trailers);
        } else {
            wire.extend(&body);
        }
        (Message { code, text: text.into(), fields, body, trailers: Some(trailers.unwrap_or_default()) }, wire)
    })
}

fn any_pipeline() -> impl Strategy<Value = (Kind, Vec<Message>, Vec<u8>)> {
    select(&[Kind::Request, Kind::Response][..]).prop_flat_map(|kind| {
        vec(any_message(kind), 1..4).prop_map(move |written| {
            let (messages, wires): (Vec<_>, Vec<_>) = written.into_iter().unzip();
            (kind, messages, wires.concat())
        })
    })
}

fn any_leniency() -> impl Strategy<Value = Leniency> {
    select(&[Leniency::Strict, Leniency::Relaxed, Leniency::Insecure][..])
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(9112), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn reads_back_pipelined_messages_however_split(
        (kind, messages, wire) in any_pipeline(),
        leniency in any_leniency(),
        cuts in vec(any::<Index>(), 0..12),
    ) {
        prop_assert_eq!(read(kind, leniency, &split(&wire, &cuts)), (messages.clone(), Ok(false)));
        prop_assert_eq!(read(kind, leniency, &wire.chunks(1).collect::<Vec<_>>()), (messages, Ok(false)));
    }

    #[test]
    fn splitting_does_not_change_what_damaged_input_yields(
        (kind, _, mut wire) in any_pipeline(),
        leniency in any_leniency(),
        damage in vec((any::<Index>(), prop_oneof![any::<u8>(), select(&b"\r\n\0 :;\"0f"[..])]), 1..4),
        cuts in vec(any::<Index>(), 1..12),
    ) {
        for (place, byte) in damage {
            *place.get_mut(&mut wire) = byte;
        }
        let (whole, whole_outcome) = read(kind, leniency, &[&wire]);
        let (pieces, pieces_outcome) = read(kind, leniency, &split(&wire, &cuts));
        prop_assert_eq!((whole, whole_outcome.ok()), (pieces, pieces_outcome.ok()));
    }

    #[test]
    fn a_message_cut_short_never_ends((_, wire) in any_message(Kind::Request), cut in any::<Index>()) {
        let (messages, outcome) = read(Kind::Request, Leniency::Strict, &[&wire[..=cut.index(wire.len() - 1)]]);
        prop_assert_eq!(outcome, Err(Fault::TRUNCATED));
        prop_assert!(messages.iter().all(|message| message.trailers.is_none()));
    }

    #[test]
    fn a_bare_lf_in_a_head_is_refused((message, mut wire) in any_message(Kind::Request), line in any::<Index>()) {
        let line_end = memchr::memchr_iter(b'\r', &wire).nth(line.index(message.fields.len() + 2)).unwrap();
        wire.remove(line_end);
        let (messages, outcome) = read(Kind::Request, Leniency::Strict, &[&wire]);
        prop_assert!(messages.is_empty() && outcome.is_err_and(|fault| fault != Fault::TRUNCATED));
    }
}

#[test]
fn endless_heads_chunk_lines_and_trailers_are_cut_off() {
    let chunked = "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n";
    for (opening, filler, fault) in [
        ("GET /".to_owned(), "a", Fault::HEAD_TOO_LARGE),
        ("GET / HTTP/1.1\r\n".to_owned(), "a:bcdef\r\n", Fault::HEAD_TOO_LARGE),
        ("GET / HTTP/1.1\r\n".to_owned(), "a:\r\n", Fault::HEAD_TOO_LARGE),
        (format!("{chunked}0\r\n"), "a:\r\n", Fault::HEAD_TOO_LARGE),
        ("GET / HTTP/1.1\r\na:".to_owned(), " ", Fault::HEAD_TOO_LARGE),
        (chunked.to_owned(), "0", Fault::CHUNK_TOO_LARGE),
        (format!("{chunked}1;"), "a", Fault::EXTENSIONS_TOO_LARGE),
        (format!("{chunked}0\r\na:"), "a", Fault::HEAD_TOO_LARGE),
    ] {
        let wire = opening + &filler.repeat(2 * MAX_HEAD_SIZE);
        let pieces: Vec<_> = wire.as_bytes().chunks(1000).collect();
        assert_eq!(read(Kind::Request, Leniency::Strict, &pieces).1, Err(fault), "{filler:?}");
    }
}

#[test]
fn a_quoted_string_is_a_whole_value_of_a_chunk_extension() {
    for (extension, is_valid) in [("a=\"b\";c", true), ("a\"b\"", false), ("a=\"b\"c", false), ("a=b=\"c\"", false)] {
        let wire = format!("POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n1;{extension}\r\na\r\n0\r\n\r\n");
        assert_eq!(read(Kind::Request, Leniency::Strict, &[wire.as_bytes()]).1.is_ok(), is_valid, "{extension}");
    }
}

#[test]
fn only_the_usual_and_lower_case_spellings_are_shared() {
    let index = COMMON_FIELDS.iter().position(|&name| name == "Content-Type").unwrap();
    assert_eq!(common_field(b"Content-Type"), Some(index * 2));
    assert_eq!(common_field(b"content-type"), Some(index * 2 + 1));
    assert_eq!(common_field(b"Content-type"), None);
}
