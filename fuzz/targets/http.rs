//! Any bytes give the same messages however they are split. The first two bytes choose the parser and the split.
#![no_main]

#[allow(dead_code)]
#[path = "../../crates/runtime/src/http"]
mod http {
    pub mod chunk;
    pub mod fault;
    pub mod fields;
    pub mod names;
    pub mod parser;
    pub mod reading;
    pub mod start_line;
}

use http::parser::{Kind, Leniency};
use http::reading::read;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let &[mode, step, ref wire @ ..] = input else { return };
    let kind = [Kind::Request, Kind::Response][usize::from(mode % 2)];
    let leniency = [Leniency::Strict, Leniency::Relaxed, Leniency::Insecure][usize::from(mode / 2 % 3)];
    let (whole, whole_outcome) = read(kind, leniency, &[wire]);
    let (split, split_outcome) = read(kind, leniency, &wire.chunks(usize::from(step) + 1).collect::<Vec<_>>());
    assert_eq!((&whole, whole_outcome.ok()), (&split, split_outcome.ok()));
    for message in whole.iter().filter(|_| leniency != Leniency::Insecure) {
        let fields = message.fields.iter().chain(message.trailers.iter().flatten());
        let mut texts = fields.flat_map(|(name, value)| [name, value]).chain([&message.text]);
        assert!(texts.all(|text| memchr::memchr2(b'\r', b'\n', text).is_none()), "a line break in {message:?}");
        let has = |wanted: &str| message.fields.iter().any(|(name, _)| name.eq_ignore_ascii_case(wanted.as_bytes()));
        assert!(!(has("content-length") && has("transfer-encoding")), "two lengths in {message:?}");
    }
});
