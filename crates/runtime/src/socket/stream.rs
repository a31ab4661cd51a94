//! A stream's state, what it asks of the loop, and its life from creation to close.
//!
//! The state is never borrowed while JavaScript runs, since any event may write to the stream or close it.

use std::cell::{RefCell, RefMut};
use std::collections::VecDeque;
use std::io;
use std::os::fd::AsRawFd;
use std::rc::Rc;

use gyre_engine::{Cx, Function, IntoJs, Result};
use gyre_loop::Ticket;
use gyre_sys::errno::status;
use gyre_sys::net::{Descriptor, EarlyRead, Errno, FileKind, Listener, Outbox, SendRoom};
use gyre_sys::tls::Session;

use super::setup::SocketFile;
use super::steering::Own;
use crate::{Callback, Hold, Interest, Readiness, Runtime, Steerable, Watch, Watcher};

/// index.js and tls.js know these by number.
#[derive(Clone, Copy)]
pub(super) enum Event {
    Data,
    End,
    ReadError,
    Drain,
    Shutdown,
    Connect,
    Connection,
    Close,
    Hello,
    Established,
    TlsFailure,
    Ticket,
    Ciphertext,
    Sequel,
    HeldWriteError,
}

#[derive(Default)]
pub(super) enum Role {
    #[default]
    Idle,
    Connecting,
    Connected,
    Listening(Listener),
    /// Has no descriptor: its ciphertext comes and goes through JavaScript.
    Detached,
    Closed,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Sending {
    #[default]
    Open,
    /// A shutdown waits for the write queue.
    Finishing,
    Finished,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Ciphertext {
    #[default]
    Coming,
    Ended,
    EndReported,
}

/// A descriptor on the loop.
pub(super) struct Port {
    /// Only known in a steered run. It comes first, so as to be dropped before the descriptor.
    pub own: Option<Own>,
    pub is_steered: bool,
    pub watch: Watch<Descriptor>,
    pub hold: Hold,
}

impl Port {
    /// Whether its reads and writes may share system calls with those of others.
    pub fn is_free_tcp(&self) -> bool {
        !self.is_steered && self.watch.descriptor().kind() == FileKind::TcpSocket
    }
}

#[derive(Default)]
pub(super) struct State {
    pub port: Option<Port>,
    pub role: Role,
    pub socket_file: Option<SocketFile>,
    pub is_unreferenced: bool,
    pub is_turn_due: bool,

    pub is_reading: bool,
    pub wants_sequel: bool,
    pub early_read: Option<EarlyRead>,
    pub read_limit: Option<usize>,
    /// From a steering host: the next turn reads once, and at most this much.
    pub next_read_limit: Option<usize>,
    pub bytes_read: u64,
    pub takes_descriptors: bool,
    /// Accepted or received, and not yet claimed.
    pub arrivals: VecDeque<Descriptor>,

    pub outbox: Outbox,
    pub sending: Sending,
    pub is_blocking: bool,
    pub send_room: SendRoom,
    pub has_held_write: bool,
    /// The kernel has refused a write, so there is no use in trying before it says that it has room.
    pub is_backed_up: bool,
    /// A write was told to expect `Drain`.
    pub owes_drain: bool,
    /// What that `Drain` is to report.
    pub write_status: i32,
    pub bytes_written: u64,

    pub tls: Option<Box<Session>>,
    pub ciphertext: Ciphertext,
}

pub(super) struct Stream {
    state: RefCell<State>,
    /// Roots the handle in JavaScript, until the last event.
    callback: RefCell<Option<Rc<Callback>>>,
}

impl State {
    pub fn descriptor(&self) -> io::Result<&Descriptor> {
        self.port.as_ref().map(|port| port.watch.descriptor()).ok_or_else(|| Errno::BADF.into())
    }

    pub fn install(&mut self, cx: &mut Cx<'_>, descriptor: Descriptor, role: Role) -> io::Result<()> {
        if self.port.is_some() || !matches!(self.role, Role::Idle) {
            return Err(Errno::BUSY.into());
        }
        let kind = match descriptor.kind() {
            FileKind::TcpSocket => "TCPSocketWrap",
            FileKind::UdpSocket => "UDPWrap",
            FileKind::Terminal => "TTYWrap",
            _ => "PipeWrap",
        };
        let is_steered = Runtime::of(cx).is_steered();
        if is_steered {
            descriptor.send_promptly();
            // How fast our own output is read must not decide the order of callbacks.
            self.is_blocking |= matches!(descriptor.as_raw_fd(), 1 | 2);
        }
        self.port = Some(Port { own: None, is_steered, watch: Watch::new(cx, descriptor), hold: Hold::new(cx, kind) });
        self.role = role;
        Ok(())
    }

    pub fn wants_input(&self) -> bool {
        match (&self.role, &self.tls) {
            (Role::Listening(_), _) => true,
            (Role::Connected, None) => self.is_reading,
            (Role::Connected, Some(session)) => self.ciphertext == Ciphertext::Coming && self.awaits_peer(session),
            _ => false,
        }
    }

    /// A handshake reads whether or not the program does.
    pub fn awaits_peer(&self, session: &Session) -> bool {
        session.needs_handshake_input() || (self.is_reading && session.is_open())
    }
}

impl Stream {
    pub fn state(&self) -> RefMut<'_, State> {
        self.state.borrow_mut()
    }

    pub fn ticket(&self) -> Option<Ticket> {
        self.callback.borrow().as_ref().map(|callback| callback.ticket())
    }

    pub fn emit(&self, cx: &mut Cx<'_>, event: Event, value: impl IntoJs) {
        let callback = self.callback.borrow().clone();
        if let Some(callback) = callback {
            callback.run(cx, (event as i32, value));
        }
    }

    /// Tells the loop what to wait for. A connect or a write keeps it alive even on an unreferenced handle.
    pub fn update_interest(self: &Rc<Self>, state: &State) -> io::Result<()> {
        let Some(port) = &state.port else { return Ok(()) };
        let readable = state.wants_input();
        let writable = state.is_backed_up || matches!(state.role, Role::Connecting);
        port.watch.set_interest(self, Interest { readable, writable })?;
        port.hold.set(writable || (readable && !state.is_unreferenced));
        Ok(())
    }

    /// Has the pending phase do whatever has become possible without the descriptor being ready.
    pub fn schedule_turn(self: &Rc<Self>, cx: &Cx<'_>, state: &mut State) {
        if std::mem::replace(&mut state.is_turn_due, true) {
            return;
        }
        let stream = self.clone();
        Runtime::of(cx).defer_pending(move |cx| {
            stream.state().is_turn_due = false;
            stream.advance_tls(cx);
            stream.advance_output(cx);
            stream.end_turn(cx);
        });
    }

    fn end_turn(self: &Rc<Self>, cx: &mut Cx<'_>) {
        self.recall_early_read(cx, &self.state());
        let outcome = self.update_interest(&self.state());
        if outcome.is_err() {
            self.emit(cx, Event::ReadError, status(outcome));
        }
    }
}

impl Watcher for Stream {
    fn ready(self: Rc<Self>, cx: &mut Cx<'_>, readiness: Readiness) {
        let state = self.state();
        let (is_connecting, is_listening) =
            (matches!(state.role, Role::Connecting), matches!(state.role, Role::Listening(_)));
        let has_tls = state.tls.is_some();
        drop(state);
        if is_connecting {
            self.finish_connecting(cx, readiness);
        } else if is_listening {
            self.accept(cx);
        } else if readiness.readable {
            self.read(cx, readiness);
        }
        if readiness.writable && !is_connecting {
            self.state().is_backed_up = false;
        }
        if has_tls || (readiness.writable && !is_connecting) {
            self.advance_output(cx);
        }
        self.end_turn(cx);
    }

    fn steerable(&self) -> Option<&dyn Steerable> {
        Some(self)
    }
}

pub(super) fn create_stream(cx: &mut Cx, on_event: Function) -> Result<Rc<Stream>> {
    let callback = Rc::new(Callback::new(cx, "socket", on_event));
    Ok(Rc::new(Stream { state: RefCell::default(), callback: RefCell::new(Some(callback)) }))
}

pub(super) fn close(cx: &mut Cx, stream: Rc<Stream>) -> Result<()> {
    let mut state = stream.state();
    if matches!(state.role, Role::Closed) {
        return Ok(());
    }
    // The end of a handshake may still be here.
    state.flush(&[]);
    let unfinished = [
        (Event::Connect, matches!(state.role, Role::Connecting)),
        (Event::Drain, state.owes_drain),
        (Event::Shutdown, state.sending == Sending::Finishing),
    ];
    let (bytes_read, bytes_written) = (state.bytes_read, state.bytes_written);
    *state = State { role: Role::Closed, bytes_read, bytes_written, is_unreferenced: true, ..State::default() };
    drop(state);
    Runtime::of(cx).defer_close(move |cx| {
        for (event, _) in unfinished.into_iter().filter(|(_, is_unfinished)| *is_unfinished) {
            stream.emit(cx, event, status(Err(Errno::CANCELED.into())));
        }
        stream.emit(cx, Event::Close, ());
        stream.callback.take();
    });
    Ok(())
}

pub(super) fn set_referenced(_: &mut Cx, stream: Rc<Stream>, is_referenced: bool) -> Result<i32> {
    let mut state = stream.state();
    state.is_unreferenced = !is_referenced;
    Ok(status(stream.update_interest(&state)))
}

pub(super) fn is_referenced(_: &mut Cx, stream: Rc<Stream>) -> Result<bool> {
    Ok(!stream.state().is_unreferenced)
}

pub(super) fn descriptor_of(_: &mut Cx, stream: Rc<Stream>) -> Result<i32> {
    Ok(stream.state().descriptor().map_or(-1, AsRawFd::as_raw_fd))
}

pub(super) fn bytes_read(_: &mut Cx, stream: Rc<Stream>) -> Result<u64> {
    Ok(stream.state().bytes_read)
}

pub(super) fn bytes_written(_: &mut Cx, stream: Rc<Stream>) -> Result<u64> {
    Ok(stream.state().bytes_written)
}
