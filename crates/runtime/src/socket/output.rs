//! Writing and shutting down.

use std::io;
use std::os::fd::AsRawFd;
use std::rc::Rc;

use gyre_engine::{ArrayBuffer, Bytes, Chars, Cx, Result, Str};
use gyre_sys::errno::status;
use gyre_sys::net::{Errno, SendRoom};

use super::burst;
use super::stream::{Event, Role, Sending, State, Stream};
use crate::Runtime;

/// Up to this size, copying a piece to send it with the next costs less than a system call of its own.
const GATHER_LIMIT: usize = 16 * 1024;

impl State {
    fn queued_bytes(&mut self) -> usize {
        self.outbox.len() + self.tls.as_mut().map_or(0, |session| session.held().len())
    }

    /// Under TLS, encrypts `plaintext` into the queue. Gives what is still to be sent after the queue.
    fn seal<'a>(&mut self, plaintext: &'a [u8]) -> &'a [u8] {
        let Some(session) = &mut self.tls else { return plaintext };
        session.send(plaintext, self.outbox.tail());
        &[]
    }

    /// Hands the kernel what it will take of the queue and then `extra`, and queues the rest. Gives a status.
    pub fn flush(&mut self, extra: &[u8]) -> i32 {
        let extra = self.seal(extra);
        self.send_room = SendRoom::default();
        let outcome = match (&self.port, &self.role) {
            (Some(port), Role::Connected) if self.is_blocking => {
                self.outbox.send_waiting(port.watch.descriptor(), extra)
            }
            (Some(port), Role::Connected) if !self.is_backed_up => self.outbox.send(port.watch.descriptor(), extra),
            _ => {
                self.outbox.tail().extend_from_slice(extra);
                return 0;
            }
        };
        self.is_backed_up = !self.outbox.is_empty();
        let status = status(outcome);
        if status != 0 && self.owes_drain {
            self.write_status = status;
        }
        status
    }

    fn check_writable(&self) -> io::Result<()> {
        match self.role {
            _ if self.sending != Sending::Open => Err(Errno::PIPE.into()),
            Role::Connected => Ok(()),
            _ if self.tls.is_some() => Ok(()),
            Role::Closed => Err(Errno::BADF.into()),
            _ => Err(Errno::NOTCONN.into()),
        }
    }

    /// Completes a shutdown if nothing stands in its way any more, and gives its status.
    fn try_shutdown(&mut self) -> Option<i32> {
        if self.sending != Sending::Finishing || self.queued_bytes() > 0 {
            return None;
        }
        self.sending = Sending::Finished;
        Some(self.descriptor().map_or(0, |descriptor| status(descriptor.shutdown_writing())))
    }
}

impl Stream {
    /// A negative errno, or the number of bytes left queued.
    fn write(self: &Rc<Self>, cx: &Cx<'_>, bytes: &[u8], has_more: bool) -> i64 {
        burst::join(cx);
        let mut guard = self.state();
        let state = &mut *guard;
        if let refusal @ Err(_) = state.check_writable() {
            return status(refusal).into();
        }
        state.bytes_written += bytes.len() as u64;
        if let Some(fd @ (1 | 2)) = state.port.as_ref().map(|port| port.watch.descriptor().as_raw_fd()) {
            Runtime::of(cx).note_output(fd, bytes);
        }
        if has_more && bytes.len() <= GATHER_LIMIT {
            let gathered = state.tls.as_mut().map_or_else(|| state.outbox.tail(), |session| session.held());
            gathered.extend_from_slice(bytes);
            return 0;
        }
        let bytes = state.seal(bytes);
        if burst::hold(cx, self, state, bytes) {
            return 0;
        }
        drop(guard);
        burst::release(cx);
        let state = &mut *self.state();
        let (failure, queued) = (state.flush(bytes), state.queued_bytes());
        if failure != 0 || queued == 0 {
            return failure.into();
        }
        if matches!(state.role, Role::Detached) {
            self.schedule_turn(cx, state);
        }
        state.owes_drain = true;
        self.update_interest(state).map_or_else(|error| status(Err(error)).into(), |()| queued as i64)
    }

    pub fn send_queued(&self, cx: &mut Cx<'_>) {
        let mut state = self.state();
        state.seal(&[]);
        let is_finishing = state.sending == Sending::Finishing;
        if state.outbox.is_empty() && !state.is_backed_up && !is_finishing {
            return;
        }
        drop(state);
        burst::release(cx);
        let mut state = self.state();
        state.flush(&[]);
        if let Some(session) = state.tls.as_mut().filter(|session| is_finishing && session.is_open()) {
            session.finish_sending();
            state.flush(&[]);
        }
        if matches!(state.role, Role::Detached) && !state.outbox.is_empty() {
            // Whoever carries these bytes says when they have drained.
            state.owes_drain = false;
            let ciphertext = state.outbox.take();
            drop(state);
            self.emit(cx, Event::Ciphertext, ArrayBuffer(ciphertext));
        }
    }

    /// Sends what it can, and reports the writes and the shutdown that this completes.
    pub fn advance_output(&self, cx: &mut Cx<'_>) {
        self.send_queued(cx);
        let mut state = self.state();
        if state.owes_drain && state.queued_bytes() == 0 {
            state.owes_drain = false;
            let status = std::mem::take(&mut state.write_status);
            drop(state);
            self.emit(cx, Event::Drain, status);
            state = self.state();
        }
        let has_said_goodbye = state.tls.as_ref().is_none_or(|session| session.has_finished_sending());
        if let Some(status) = has_said_goodbye.then(|| state.try_shutdown()).flatten() {
            drop(state);
            self.emit(cx, Event::Shutdown, status);
        }
    }
}

pub(super) fn write_bytes(cx: &mut Cx, stream: Rc<Stream>, bytes: Bytes, has_more: bool) -> Result<i64> {
    Ok(stream.write(cx, bytes.get(cx), has_more))
}

pub(super) fn write_utf8(cx: &mut Cx, stream: Rc<Stream>, text: Str, has_more: bool) -> Result<i64> {
    Ok(stream.write(cx, text.to_utf8(cx).as_bytes(), has_more))
}

pub(super) fn write_latin1(cx: &mut Cx, stream: Rc<Stream>, text: Str, has_more: bool) -> Result<i64> {
    Ok(match text.chars(cx) {
        Chars::Latin1(bytes) => stream.write(cx, bytes, has_more),
        Chars::Utf16(units) => stream.write(cx, &units.iter().map(|&unit| unit as u8).collect::<Vec<_>>(), has_more),
    })
}

pub(super) fn attach_descriptor(_: &mut Cx, stream: Rc<Stream>, fd: i32) -> Result<i32> {
    Ok(status(stream.state().outbox.attach(fd)))
}

pub(super) fn set_blocking(cx: &mut Cx, stream: Rc<Stream>, is_blocking: bool) -> Result<i32> {
    let mut state = stream.state();
    state.is_blocking = is_blocking;
    if state.owes_drain {
        stream.schedule_turn(cx, &mut state);
    }
    Ok(state.flush(&[]))
}

pub(super) fn shutdown(cx: &mut Cx, stream: Rc<Stream>) -> Result<i32> {
    let mut state = stream.state();
    if state.check_writable().is_err() {
        return Ok(status(Err(Errno::NOTCONN.into())));
    }
    state.sending = Sending::Finishing;
    stream.schedule_turn(cx, &mut state);
    Ok(0)
}

pub(super) fn write_queue_size(_: &mut Cx, stream: Rc<Stream>) -> Result<usize> {
    Ok(stream.state().queued_bytes())
}
