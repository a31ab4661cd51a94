//! Gathers what the parser yields into whole messages, for its tests and its fuzzer.

use super::fault::Fault;
use super::parser::{Event, Kind, Leniency, Limits, Parser};

pub const MAX_HEAD_SIZE: usize = 16 * 1024;

pub type Fields = Vec<(Vec<u8>, Vec<u8>)>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Message {
    pub code: u16,
    pub text: Vec<u8>,
    pub fields: Fields,
    pub body: Vec<u8>,
    /// `None` until the message ends.
    pub trailers: Option<Fields>,
}

pub fn read(kind: Kind, leniency: Leniency, pieces: &[&[u8]]) -> (Vec<Message>, Result<bool, Fault>) {
    let mut parser = Parser::new(kind, Limits { size: MAX_HEAD_SIZE, fields: usize::MAX }, leniency);
    let mut messages: Vec<Message> = Vec::new();
    for &input in pieces {
        let mut position = 0;
        loop {
            let event = parser.advance(input, &mut position);
            let part = |range: &std::ops::Range<usize>| parser.text()[range.clone()].to_vec();
            let fields = || parser.fields().iter().map(|field| (part(&field.name), part(&field.value))).collect();
            match event {
                Ok(Event::NeedMore) => break assert_eq!(position, input.len()),
                Ok(Event::Head(head)) => {
                    let (code, text) = (head.line.code, part(&head.line.text));
                    messages.push(Message { code, text, fields: fields(), ..Message::default() });
                }
                Ok(Event::Body(range)) => messages.last_mut().unwrap().body.extend(&input[range]),
                Ok(Event::End) => messages.last_mut().unwrap().trailers = Some(fields()),
                Err(fault) => return (messages, Err(fault)),
            }
        }
    }
    (messages, parser.finish())
}
