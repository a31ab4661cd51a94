//! Giving a stream its descriptor, by opening, binding, connecting or accepting, and the options of a socket.

use std::io;
use std::net::SocketAddr;
use std::rc::Rc;

use gyre_engine::{Cx, Result};
use gyre_sys::errno::{self, status};
use gyre_sys::net::{BindOptions, Descriptor, Errno, FileKind, Listener, classify, parse_endpoint, show_address};

use super::stream::{Event, Role, State, Stream};
use crate::{Hold, Readiness, Runtime};

/// The file of a Unix socket, which goes when the socket does.
pub(super) struct SocketFile(String);

impl Drop for SocketFile {
    fn drop(&mut self) {
        // The program may have removed it already.
        let _ = std::fs::remove_file(&self.0);
    }
}

impl State {
    /// The socket that an earlier bind made, or else a new one.
    fn unconnected_socket(
        &mut self,
        cx: &mut Cx<'_>,
        create: impl FnOnce() -> io::Result<Descriptor>,
    ) -> io::Result<&Descriptor> {
        match self.role {
            Role::Idle if self.port.is_none() => self.install(cx, create()?, Role::Idle)?,
            Role::Idle => {}
            Role::Connecting => return Err(Errno::ALREADY.into()),
            Role::Closed => return Err(Errno::BADF.into()),
            _ => return Err(Errno::ISCONN.into()),
        }
        self.descriptor()
    }
}

impl Stream {
    /// Runs `change`, then brings the loop up to date with it.
    fn configure(self: &Rc<Self>, change: impl FnOnce(&mut State) -> io::Result<()>) -> Result<i32> {
        let mut state = self.state();
        Ok(status(change(&mut state).and_then(|()| self.update_interest(&state))))
    }

    fn with_descriptor(&self, call: impl FnOnce(&Descriptor) -> io::Result<()>) -> Result<i32> {
        Ok(status(self.state().descriptor().and_then(call)))
    }

    /// Reports a connect that failed at once as if it had failed later.
    fn fail_connecting(self: &Rc<Self>, cx: &Cx<'_>, error: &io::Error) {
        let (stream, errno) = (self.clone(), errno::of(error));
        Runtime::of(cx).defer_pending(move |cx| stream.emit(cx, Event::Connect, errno));
    }

    pub fn finish_connecting(&self, cx: &mut Cx<'_>, readiness: Readiness) {
        let mut state = self.state();
        // A failure always shows as a hang-up, so success needs no asking.
        let outcome = if readiness.hung_up { state.descriptor().and_then(Descriptor::connect_outcome) } else { Ok(()) };
        state.role = if outcome.is_ok() { Role::Connected } else { Role::Idle };
        drop(state);
        self.emit(cx, Event::Connect, status(outcome));
    }

    /// One connection for each time that the socket is ready, as in libuv.
    pub fn accept(&self, cx: &mut Cx<'_>) {
        let mut state = self.state();
        let State { role: Role::Listening(listener), port: Some(port), arrivals, .. } = &mut *state else { return };
        let Some(outcome) = listener.accept(port.watch.descriptor()).transpose() else { return };
        let status = status(outcome.map(|peer| arrivals.push_back(peer)));
        drop(state);
        self.emit(cx, Event::Connection, status);
    }
}

/// A page can tamper with the built-in JavaScript that it shares prototypes with, so its box is kept here.
fn check_trust(cx: &Cx<'_>) -> io::Result<()> {
    if Runtime::of(cx).policy.trusts_scripts() { Ok(()) } else { Err(Errno::PERM.into()) }
}

/// In libuv's words, which reach programs in error messages.
pub(super) fn descriptor_kind(_: &mut Cx, fd: i32) -> Result<&'static str> {
    Ok(match classify(fd) {
        Ok(FileKind::File) => "FILE",
        Ok(FileKind::Terminal) => "TTY",
        Ok(FileKind::Pipe | FileKind::UnixSocket) => "PIPE",
        Ok(FileKind::TcpSocket) => "TCP",
        Ok(FileKind::UdpSocket) => "UDP",
        Ok(FileKind::Unknown) | Err(_) => "UNKNOWN",
    })
}

pub(super) fn open_descriptor(cx: &mut Cx, stream: Rc<Stream>, fd: i32) -> Result<i32> {
    stream.configure(|state| {
        check_trust(cx)?;
        state.install(cx, Descriptor::adopt(fd)?, Role::Connected)
    })
}

pub(super) fn bind_address(
    cx: &mut Cx,
    stream: Rc<Stream>,
    address: String,
    port: u16,
    ipv6_only: bool,
    reuse_port: bool,
) -> Result<i32> {
    stream.configure(|state| {
        check_trust(cx)?;
        let endpoint = parse_endpoint(&address, port)?;
        let descriptor = Descriptor::tcp(endpoint)?;
        descriptor.bind(endpoint, BindOptions { ipv6_only, reuse_port })?;
        state.install(cx, descriptor, Role::Idle)
    })
}

pub(super) fn bind_path(cx: &mut Cx, stream: Rc<Stream>, path: String) -> Result<i32> {
    stream.configure(|state| {
        check_trust(cx)?;
        state.unconnected_socket(cx, Descriptor::unix)?.bind_path(path.as_bytes())?;
        state.socket_file = (!path.starts_with('\0')).then(|| SocketFile(path));
        Ok(())
    })
}

pub(super) fn listen(cx: &mut Cx, stream: Rc<Stream>, backlog: i32) -> Result<i32> {
    stream.configure(|state| {
        state.role = Role::Listening(Listener::start(state.descriptor()?, backlog)?);
        state.find_party(None);
        if let Some(port) = state.port.as_mut().filter(|port| port.watch.descriptor().kind() == FileKind::TcpSocket) {
            port.hold = Hold::new(cx, "TCPServerWrap");
        }
        Ok(())
    })
}

/// Whether there was a descriptor to give to `peer`.
pub(super) fn accept_into(cx: &mut Cx, stream: Rc<Stream>, peer: Rc<Stream>) -> Result<bool> {
    let descriptor = stream.state().arrivals.pop_front();
    let is_given = descriptor.is_some_and(|descriptor| peer.state().install(cx, descriptor, Role::Connected).is_ok());
    peer.state().find_party(None);
    Ok(is_given)
}

pub(super) fn connect_address(cx: &mut Cx, stream: Rc<Stream>, address: String, port: u16) -> Result<i32> {
    stream.configure(|state| {
        let endpoint = parse_endpoint(&address, port)?;
        match state.unconnected_socket(cx, || Descriptor::tcp(endpoint))?.connect(endpoint) {
            Ok(()) => state.role = Role::Connecting,
            Err(error) if error.kind() == io::ErrorKind::ConnectionRefused => stream.fail_connecting(cx, &error),
            Err(error) => return Err(error),
        }
        state.find_party(Some(endpoint));
        Ok(())
    })
}

pub(super) fn connect_path(cx: &mut Cx, stream: Rc<Stream>, path: String) -> Result<i32> {
    stream.configure(|state| {
        check_trust(cx)?;
        match state.unconnected_socket(cx, Descriptor::unix).and_then(|socket| socket.connect_path(path.as_bytes())) {
            Ok(()) => state.role = Role::Connecting,
            Err(error) => stream.fail_connecting(cx, &error),
        }
        state.find_party(None);
        Ok(())
    })
}

pub(super) fn connect_datagram(
    cx: &mut Cx,
    stream: Rc<Stream>,
    address: String,
    port: u16,
    local_address: Option<String>,
) -> Result<i32> {
    stream.configure(|state| {
        let local = local_address.map(|address| parse_endpoint(&address, 0)).transpose()?;
        state.install(cx, Descriptor::connected_udp(parse_endpoint(&address, port)?, local)?, Role::Connected)
    })
}

pub(super) fn abandon_attempt(_: &mut Cx, stream: Rc<Stream>) -> Result<()> {
    let mut state = stream.state();
    if matches!(state.role, Role::Idle | Role::Connecting) {
        (state.port, state.role) = (None, Role::Idle);
    }
    Ok(())
}

pub(super) fn reset_on_close(_: &mut Cx, stream: Rc<Stream>) -> Result<i32> {
    stream.with_descriptor(Descriptor::reset_on_close)
}

pub(super) fn set_no_delay(cx: &mut Cx, stream: Rc<Stream>, is_enabled: bool) -> Result<i32> {
    stream.with_descriptor(|socket| socket.set_no_delay(is_enabled || Runtime::of(cx).is_steered()))
}

pub(super) fn set_keep_alive(
    _: &mut Cx,
    stream: Rc<Stream>,
    is_enabled: bool,
    idle: u32,
    interval: u32,
    probes: u32,
) -> Result<i32> {
    stream.with_descriptor(|socket| socket.set_keep_alive(is_enabled, idle, interval, probes))
}

pub(super) fn set_type_of_service(_: &mut Cx, stream: Rc<Stream>, value: u32) -> Result<i32> {
    stream.with_descriptor(|socket| socket.set_type_of_service(value))
}

pub(super) fn type_of_service(_: &mut Cx, stream: Rc<Stream>) -> Result<i64> {
    let value = stream.state().descriptor().and_then(Descriptor::type_of_service);
    Ok(value.map_or_else(|error| errno::of(&error).into(), i64::from))
}

fn endpoint_of(stream: &Stream, ask: fn(&Descriptor) -> Option<SocketAddr>) -> Option<(String, u16)> {
    let endpoint = ask(stream.state().descriptor().ok()?)?;
    Some((show_address(endpoint), endpoint.port()))
}

pub(super) fn local_endpoint(_: &mut Cx, stream: Rc<Stream>) -> Result<Option<(String, u16)>> {
    Ok(endpoint_of(&stream, Descriptor::local_endpoint))
}

pub(super) fn peer_endpoint(_: &mut Cx, stream: Rc<Stream>) -> Result<Option<(String, u16)>> {
    Ok(endpoint_of(&stream, Descriptor::peer_endpoint))
}
