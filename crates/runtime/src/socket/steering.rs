//! What a steering host is told of a stream, above all whether its other end is the program's own.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::os::fd::{AsRawFd, RawFd};
use std::sync::{Mutex, MutexGuard, PoisonError};

use gyre_loop::{Arrival, Party, Place};
use gyre_sys::net::{Descriptor, FileKind, has_unsent_bytes};

use super::stream::{Role, State, Stream};
use crate::{Readiness, Steerable};

/// A local port and its peer's, which for a listener is zero.
type Ports = (u16, u16);

/// The TCP listeners of this process, and both ends of the connections to them.
static OWN: Mutex<BTreeMap<Ports, RawFd>> = Mutex::new(BTreeMap::new());

fn own() -> MutexGuard<'static, BTreeMap<Ports, RawFd>> {
    OWN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Marks a socket as the program's own.
pub(super) struct Own(Option<(Ports, RawFd)>);

impl Own {
    fn tcp(socket: &Descriptor, ports: Ports) -> Self {
        own().insert(ports, socket.as_raw_fd());
        Self(Some((ports, socket.as_raw_fd())))
    }

    /// For a socket that listens, has been accepted, or has begun to connect to `target`.
    fn of(socket: &Descriptor, role: &Role, target: Option<SocketAddr>) -> Option<Self> {
        let is_listening = matches!(role, Role::Listening(_));
        if socket.kind() != FileKind::TcpSocket {
            return (is_listening || socket.has_own_peer()).then_some(Self(None));
        }
        let local = socket.local_endpoint()?;
        if is_listening {
            return Some(Self::tcp(socket, (local.port(), 0)));
        }
        let peer = target.or_else(|| socket.peer_endpoint())?;
        let address = peer.ip().to_canonical();
        let is_here = address.is_loopback() || address.is_unspecified() || peer.ip() == local.ip();
        let other_end = (peer.port(), if target.is_some() { 0 } else { local.port() });
        let is_own = is_here && own().contains_key(&other_end);
        is_own.then(|| Self::tcp(socket, (local.port(), peer.port())))
    }
}

impl Drop for Own {
    fn drop(&mut self) {
        if let Some((ports, fd)) = self.0 {
            own().extract_if(ports..=ports, |_, known| *known == fd).for_each(drop);
        }
    }
}

impl State {
    /// Call once the stream has its role. `target` is where a TCP socket is connecting to.
    pub fn find_party(&mut self, target: Option<SocketAddr>) {
        if let Some(port) = self.port.as_mut().filter(|port| port.is_steered) {
            port.own = Own::of(port.watch.descriptor(), &self.role, target);
        }
    }
}

impl Steerable for Stream {
    fn party(&self) -> Party {
        if self.state().port.as_ref().is_some_and(|port| port.own.is_some()) { Party::Own } else { Party::Outside }
    }

    fn arrival(&self, readiness: Readiness) -> Option<Arrival> {
        let (ticket, party, state) = (self.ticket()?, self.party(), self.state());
        let (what, bytes) = match state.role {
            Role::Connecting => ("socket connect", 0),
            Role::Listening(_) => ("socket accept", 0),
            _ if readiness.readable => ("socket read", state.descriptor().map_or(0, Descriptor::waiting_bytes)),
            _ => ("socket write", 0),
        };
        Some(Arrival { ticket, what, party, place: Place::Descriptors, bytes: bytes.min(READ_AREA_BYTES) })
    }

    fn is_in_transit(&self) -> bool {
        let state = self.state();
        let Some(port) = &state.port else { return false };
        let Some(Own(Some(((local, peer @ 1..), _)))) = port.own else { return false };
        if !state.wants_input() {
            return matches!(state.role, Role::Connecting);
        }
        let own = own();
        let is_coming = match own.get(&(peer, local)) {
            Some(&sender) => has_unsent_bytes(sender),
            // The other end has either not been accepted yet, or closed, in which case its end of input is on its way.
            None => !own.contains_key(&(peer, 0)) || state.bytes_read > 0,
        };
        if is_coming {
            port.watch.descriptor().acknowledge_now();
        }
        is_coming
    }

    fn limit_next_read(&self, bytes: usize) {
        self.state().next_read_limit = Some(bytes);
    }
}

/// The size of `readArea` in index.js, and so the most that one read takes.
const READ_AREA_BYTES: usize = 65536;
