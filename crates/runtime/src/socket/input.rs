//! Reading: from the descriptor, through TLS if there is any, into the thread's read area.

use std::io::{self, ErrorKind};
use std::rc::Rc;

use gyre_engine::{Bytes, Cx, Latin1, Result, Root};
use gyre_sys::errno::{self, status};
use gyre_sys::net::Errno;
use gyre_sys::tls::Progress;

use super::early::EarlyReader;
use super::stream::{Ciphertext, Event, Role, State, Stream};
use crate::Readiness;

/// So that one fast sender cannot starve the rest, as in libuv.
const READS_PER_TURN: usize = 32;

struct ReadArea(Root);

fn read_area<'s>(cx: &Cx<'s>) -> Option<Bytes<'s>> {
    cx.try_state::<ReadArea>()?.0.get(cx).as_bytes()
}

fn within(area: &mut [u8], limit: Option<usize>) -> &mut [u8] {
    let length = limit.map_or(area.len(), |limit| limit.min(area.len()));
    &mut area[..length]
}

impl State {
    /// The count, and whether it filled the room that there was.
    fn read_once(&mut self, reader: &EarlyReader, area: &mut [u8]) -> io::Result<(usize, bool)> {
        let area = within(area, self.read_limit.filter(|_| self.tls.is_none()));
        let count = if self.takes_descriptors {
            let received = self.descriptor()?.read_with_descriptor(area)?;
            self.arrivals.extend(received.descriptor);
            received.count
        } else {
            reader.read(self, area)?
        };
        match &mut self.tls {
            Some(_) if count == 0 => self.ciphertext = Ciphertext::Ended,
            Some(session) => session.receive(&area[..count]),
            None if count == 0 => self.is_reading = false,
            None => self.bytes_read += count as u64,
        }
        Ok((count, count == area.len()))
    }

    fn next_tls_step(&mut self, area: &mut [u8]) -> Progress {
        let area = within(area, if self.is_reading { self.read_limit } else { Some(0) });
        let Some(session) = &mut self.tls else { return Progress::Waiting };
        let mut progress = session.advance(area);
        let is_cut_off = self.tls.as_ref().is_some_and(|session| self.awaits_peer(session));
        // Like Node, take a peer that closes without a close_notify to have ended.
        if progress == Progress::Waiting && self.ciphertext == Ciphertext::Ended && is_cut_off {
            progress = Progress::Ended;
        }
        match progress {
            Progress::Plaintext(count) => self.bytes_read += count as u64,
            Progress::Ended if self.ciphertext == Ciphertext::EndReported => return Progress::Waiting,
            Progress::Ended | Progress::Failed(_) => self.ciphertext = Ciphertext::EndReported,
            _ => {}
        }
        progress
    }
}

impl Stream {
    pub fn read(&self, cx: &mut Cx<'_>, readiness: Readiness) {
        let Some(area) = read_area(cx) else { return };
        let reader = cx.state::<EarlyReader>();
        let limit = self.state().next_read_limit.take();
        for _ in 0..limit.map_or(READS_PER_TURN, |_| 1) {
            let mut state = self.state();
            if !state.wants_input() {
                return;
            }
            let (outcome, has_tls) = (state.read_once(reader, within(area.get_mut(cx), limit)), state.tls.is_some());
            drop(state);
            let (count, was_full) = match outcome {
                Ok(read) => read,
                Err(error) if error.kind() == ErrorKind::WouldBlock => return,
                Err(error) => return self.fail(cx, Event::ReadError, &error),
            };
            match count {
                _ if has_tls => self.advance_tls(cx),
                0 => return self.emit(cx, Event::End, ()),
                _ => self.emit_data(cx, count),
            }
            // A short read has emptied the kernel's buffer. After a hang-up, the end is known to be next.
            if !was_full && !readiness.hung_up {
                return;
            }
        }
    }

    fn emit_data(&self, cx: &mut Cx<'_>, count: usize) {
        self.emit(cx, Event::Data, count);
        while std::mem::take(&mut self.state().wants_sequel) {
            self.emit(cx, Event::Sequel, ());
        }
    }

    pub fn fail(&self, cx: &mut Cx<'_>, event: Event, error: &io::Error) {
        let mut state = self.state();
        if matches!(state.role, Role::Closed) {
            return;
        }
        (state.is_reading, state.ciphertext) = (false, Ciphertext::EndReported);
        drop(state);
        self.emit(cx, event, errno::of(error));
    }

    /// Reports all that follows from the ciphertext received so far.
    pub fn advance_tls(&self, cx: &mut Cx<'_>) {
        let Some(area) = read_area(cx) else { return };
        loop {
            let progress = self.state().next_tls_step(area.get_mut(cx));
            match progress {
                Progress::Waiting => return,
                Progress::Hello => {
                    let hello = self.state().tls.as_ref().and_then(|session| session.hello());
                    let (name, protocols) = hello.unwrap_or_default();
                    self.emit(cx, Event::Hello, (name, protocols.into_iter().map(Latin1).collect::<Vec<_>>()));
                }
                Progress::Established => self.emit(cx, Event::Established, ()),
                Progress::Ticket => self.emit(cx, Event::Ticket, ()),
                Progress::Plaintext(count) => self.emit_data(cx, count),
                Progress::Ended => return self.emit(cx, Event::End, ()),
                Progress::Failed(failure) => {
                    // The peer gets its alert before the program closes the stream.
                    self.send_queued(cx);
                    return self.emit(cx, Event::TlsFailure, (failure.reason, failure.detail));
                }
            }
        }
    }
}

pub(super) fn set_read_area(cx: &mut Cx, area: Root) -> Result<()> {
    cx.add_state(ReadArea(area));
    Ok(())
}

/// Asks for one more callback on the bytes now in the read area.
pub(super) fn request_sequel(_: &mut Cx, stream: Rc<Stream>) -> Result<()> {
    stream.state().wants_sequel = true;
    Ok(())
}

pub(super) fn set_reading(cx: &mut Cx, stream: Rc<Stream>, is_reading: bool) -> Result<i32> {
    let mut state = stream.state();
    state.is_reading = is_reading;
    let is_readable = matches!(state.role, Role::Connected) || state.tls.is_some();
    if is_reading && !is_readable {
        return Ok(status(Err(Errno::NOTCONN.into())));
    }
    if is_reading && state.tls.as_ref().is_some_and(|session| session.is_open()) {
        // Plaintext may have been left waiting, of which the descriptor will say nothing.
        stream.schedule_turn(cx, &mut state);
    }
    stream.recall_early_read(cx, &state);
    Ok(status(stream.update_interest(&state)))
}

pub(super) fn limit_reads(_: &mut Cx, stream: Rc<Stream>, limit: usize) -> Result<()> {
    stream.state().read_limit = Some(limit.max(1));
    Ok(())
}

pub(super) fn receive_descriptors(_: &mut Cx, stream: Rc<Stream>) -> Result<()> {
    stream.state().takes_descriptors = true;
    Ok(())
}
