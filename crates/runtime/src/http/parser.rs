//! Splits the bytes of one direction of a connection into HTTP/1.1 messages (RFC 9112).
//!
//! The caller pulls one event at a time, so the parser never calls out and cannot be re-entered. A message is a
//! `Head`, any number of `Body` pieces and an `End`. A body is never copied.

use std::ops::Range;

use super::chunk;
use super::fault::Fault;
use super::fields::{self, Coding, Field, Summary};
use super::names::METHODS;
use super::start_line::{self, StartLine};

/// Past this size, held text is parsed again only when a line ends or a limit may have been passed, so that a peer
/// that sends a byte at a time does not cost a pass over the whole head for each.
const EAGER_TEXT: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Request,
    Response,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leniency {
    Strict,
    /// Field values may hold control characters other than NUL, CR and LF.
    Relaxed,
    /// Also bare LF, folded lines, any version, a length beside a transfer coding, and messages after `Connection: close`.
    Insecure,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Head {
    pub line: StartLine,
    pub keeps_alive: bool,
    pub is_upgrade: bool,
    pub has_host: bool,
    pub has_expect: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// All of the input has been taken.
    NeedMore,
    /// With [`Parser::fields`]; positions refer to [`Parser::text`].
    Head(Head),
    /// A range of the input.
    Body(Range<usize>),
    /// With the trailers in [`Parser::fields`].
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Head,
    /// Bytes left of a body of known length.
    Sized(u64),
    UntilClose,
    ChunkSize,
    /// Bytes left of a chunk.
    Chunk(u64),
    ChunkEnd {
        saw_cr: bool,
    },
    Trailers,
    Closed,
    Failed(Fault),
}

/// Each applies to a head, and again to the trailers.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub size: usize,
    pub fields: usize,
}

#[derive(Debug)]
pub struct Parser {
    kind: Kind,
    leniency: Leniency,
    limits: Limits,
    state: State,
    keeps_alive: bool,
    /// The unfinished head, chunk line or trailers.
    held: Vec<u8>,
    /// The latest head or trailers.
    text: Vec<u8>,
    fields: Vec<Field>,
}

/// A whole head, chunk line or block of trailers: its length and what it yields.
type Parsed = Result<Option<(usize, Option<Event>)>, Fault>;

impl Parser {
    pub fn new(kind: Kind, limits: Limits, leniency: Leniency) -> Self {
        Self {
            kind,
            leniency,
            limits,
            state: State::Head,
            keeps_alive: true,
            held: Vec::new(),
            text: Vec::new(),
            fields: Vec::new(),
        }
    }

    /// Takes bytes from `input[*position..]` up to the next event. A fault is final, and leaves `position` near it.
    pub fn advance(&mut self, input: &[u8], position: &mut usize) -> Result<Event, Fault> {
        loop {
            match self.step(input, position) {
                Ok(Some(event)) => return Ok(event),
                Ok(None) => {}
                Err(fault) => {
                    self.state = State::Failed(fault);
                    self.held = Vec::new();
                    return Err(fault);
                }
            }
        }
    }

    /// Call after a `Head` that has no body whatever its fields say, such as the response to a `HEAD` request.
    pub fn skip_body(&mut self) {
        self.state = State::Sized(0);
    }

    /// The peer has no more to send. Returns whether that ends a message.
    pub fn finish(&mut self) -> Result<bool, Fault> {
        let outcome = match self.state {
            State::UntilClose | State::Sized(0) => Ok(true),
            State::Head | State::Closed if self.held.is_empty() => Ok(false),
            State::Failed(fault) => Err(fault),
            _ => Err(Fault::TRUNCATED),
        };
        self.state = outcome.map_or_else(State::Failed, |_| State::Closed);
        outcome
    }

    pub fn fault(&self) -> Option<Fault> {
        if let State::Failed(fault) = self.state { Some(fault) } else { None }
    }

    pub fn is_inside_head(&self) -> bool {
        self.state == State::Head && !self.held.is_empty()
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    fn step(&mut self, input: &[u8], position: &mut usize) -> Result<Option<Event>, Fault> {
        let mut take = |limit: u64| {
            let start = *position;
            *position += (input.len() - start).min(usize::try_from(limit).unwrap_or(usize::MAX));
            start..*position
        };
        let (state, event) = match self.state {
            State::Failed(fault) => return Err(fault),
            State::Sized(0) => {
                self.fields.clear();
                return Ok(Some(self.end_message()));
            }
            State::Chunk(0) => (State::ChunkEnd { saw_cr: false }, None),
            State::Sized(left) | State::Chunk(left) => {
                let piece = take(left);
                let left = left - piece.len() as u64;
                let is_sized = matches!(self.state, State::Sized(_));
                (if is_sized { State::Sized(left) } else { State::Chunk(left) }, Some(body_event(piece)))
            }
            State::UntilClose => (State::UntilClose, Some(body_event(take(u64::MAX)))),
            State::ChunkEnd { saw_cr } => match (&input[take(1)], saw_cr) {
                ([], _) => (self.state, Some(Event::NeedMore)),
                (b"\r", false) => (State::ChunkEnd { saw_cr: true }, None),
                (b"\n", false) if self.leniency != Leniency::Insecure => return Err(Fault::CR_AFTER_CHUNK),
                (b"\n", _) => (State::ChunkSize, None),
                _ => return Err(Fault::LF_AFTER_CHUNK),
            },
            State::Head | State::Closed => {
                if self.held.is_empty() {
                    *position += input[*position..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
                }
                if self.state == State::Closed && *position < input.len() {
                    return Err(Fault::AFTER_CLOSE);
                }
                return self.gather(input, position, Self::parse_head);
            }
            State::ChunkSize => return self.gather(input, position, Self::parse_chunk_size),
            State::Trailers => return self.gather(input, position, Self::parse_trailers),
        };
        self.state = state;
        Ok(event)
    }

    /// Runs `parse` on what is held followed by the input, and holds all of that if it is not yet whole.
    fn gather(
        &mut self,
        input: &[u8],
        position: &mut usize,
        parse: impl Fn(&mut Self, &[u8]) -> Parsed,
    ) -> Result<Option<Event>, Fault> {
        let fresh = &input[*position..];
        if fresh.is_empty() {
            return Ok(Some(Event::NeedMore));
        }
        if self.held.is_empty() {
            let parsed = parse(self, fresh);
            if let Err(fault) = parsed {
                *position += self.locate(fault, fresh, &parse);
            }
            if let Some((length, event)) = parsed? {
                *position += length;
                return Ok(event);
            }
            self.held.extend_from_slice(fresh);
        } else {
            let mut text = std::mem::take(&mut self.held);
            let earlier = text.len();
            text.extend_from_slice(fresh);
            let is_due = earlier < EAGER_TEXT
                || text.len() > self.limits.size.min(chunk::MAX_EXTENSIONS)
                || memchr::memchr(b'\n', fresh).is_some();
            if is_due && let Some((length, event)) = parse(self, &text)? {
                *position += length - earlier;
                return Ok(event);
            }
            self.held = text;
        }
        *position = input.len();
        Ok(Some(Event::NeedMore))
    }

    /// Where in `text` the fault becomes certain: the last byte of the shortest beginning that is refused.
    #[cold]
    fn locate(&mut self, fault: Fault, text: &[u8], parse: impl Fn(&mut Self, &[u8]) -> Parsed) -> usize {
        if fault == Fault::HEAD_TOO_LARGE {
            return text.len();
        }
        let (mut accepted, mut refused) = (0, text.len());
        while refused - accepted > 1 {
            let middle = accepted.midpoint(refused);
            *(if parse(self, &text[..middle]).is_ok() { &mut accepted } else { &mut refused }) = middle;
        }
        accepted
    }

    fn parse_head(&mut self, text: &[u8]) -> Parsed {
        let Some(line_end) = memchr::memchr(b'\n', text) else {
            match self.kind {
                Kind::Request => start_line::check_request_prefix(text)?,
                Kind::Response => start_line::check_response_prefix(text)?,
            }
            return self.check_size(text).map(|()| None);
        };
        let line = match self.kind {
            Kind::Request => start_line::parse_request(&text[..line_end], self.leniency)?,
            Kind::Response => start_line::parse_response(&text[..line_end], self.leniency)?,
        };
        let Some(end) = self.parse_fields(text, line_end + 1)? else { return Ok(None) };
        let mut summary = Summary::default();
        summary.add(text, &self.fields, self.leniency)?;

        let asks_upgrade = summary.asks_upgrade && summary.has_upgrade;
        let (is_upgrade, body) = match self.kind {
            Kind::Request if METHODS[usize::from(line.code)] == "CONNECT" => (true, State::Sized(0)),
            Kind::Request => (asks_upgrade, self.request_body(&summary)?),
            Kind::Response => (asks_upgrade && line.code == 101, response_body(line.code, &summary)),
        };
        let persists =
            if line.version.0 > 0 && line.version.1 > 0 { !summary.asks_close } else { summary.asks_keep_alive };
        let keeps_alive = persists && body != State::UntilClose;
        let is_interim = self.kind == Kind::Response && line.code < 200;
        self.keeps_alive = keeps_alive || is_interim || self.leniency == Leniency::Insecure;
        self.state = body;
        let head = Head { line, keeps_alive, is_upgrade, has_host: summary.has_host, has_expect: summary.has_expect };
        Ok(Some((end, Some(Event::Head(head)))))
    }

    fn request_body(&self, summary: &Summary) -> Result<State, Fault> {
        let is_insecure = self.leniency == Leniency::Insecure;
        match summary.coding {
            _ if summary.continues_after_chunked && !is_insecure => Err(Fault::CODING_AFTER_CHUNKED),
            Coding::Absent => Ok(State::Sized(summary.length.unwrap_or(0))),
            Coding::Chunked => Ok(State::ChunkSize),
            Coding::Other if is_insecure => Ok(State::UntilClose),
            // As in Node, the head is delivered first.
            Coding::Other => Ok(State::Failed(Fault::REQUEST_NOT_CHUNKED)),
        }
    }

    fn parse_chunk_size(&mut self, text: &[u8]) -> Parsed {
        let Some((length, size)) = chunk::parse_size_line(text, self.leniency)? else { return Ok(None) };
        self.state = if size == 0 { State::Trailers } else { State::Chunk(size) };
        Ok(Some((length, None)))
    }

    fn parse_trailers(&mut self, text: &[u8]) -> Parsed {
        let Some(end) = self.parse_fields(text, 0)? else { return Ok(None) };
        Summary { coding: Coding::Chunked, ..Summary::default() }.add(text, &self.fields, self.leniency)?;
        Ok(Some((end, Some(self.end_message()))))
    }

    fn parse_fields(&mut self, text: &[u8], from: usize) -> Result<Option<usize>, Fault> {
        let end = fields::parse(text, from, self.leniency, &mut self.fields)?;
        let text = &text[..end.unwrap_or(text.len())];
        self.check_size(text)?;
        if end.is_none() {
            return Ok(None);
        }
        text.clone_into(&mut self.text);
        if self.fields.len() > self.limits.fields { Err(Fault::HEAD_TOO_LARGE) } else { Ok(end) }
    }

    /// As in Node, the limit is on the target, names and values, without the punctuation around them. A short line is
    /// allowed more punctuation than it has, so only so many lines count, or such lines could go on for ever.
    fn check_size(&self, text: &[u8]) -> Result<(), Fault> {
        let lines = || memchr::memchr_iter(b'\n', text).count().min(self.limits.size);
        let punctuation = || lines() * ": \r\n".len() + " HTTP/1.1".len();
        let fits = text.len() < self.limits.size || text.len() < self.limits.size.saturating_add(punctuation());
        if fits { Ok(()) } else { Err(Fault::HEAD_TOO_LARGE) }
    }

    fn end_message(&mut self) -> Event {
        self.state = if self.keeps_alive { State::Head } else { State::Closed };
        Event::End
    }
}

fn body_event(piece: Range<usize>) -> Event {
    if piece.is_empty() { Event::NeedMore } else { Event::Body(piece) }
}

fn response_body(status: u16, summary: &Summary) -> State {
    match (summary.coding, summary.length) {
        _ if matches!(status, 100..200 | 204 | 304) => State::Sized(0),
        (Coding::Chunked, _) => State::ChunkSize,
        (Coding::Absent, Some(length)) => State::Sized(length),
        _ => State::UntilClose,
    }
}
