//! Making, naming, connecting and tuning sockets.

use std::ffi::OsStr;
use std::io;
use std::net::{Shutdown, SocketAddr, SocketAddrV6};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::time::Duration;

use rustix::io::Errno;
use rustix::net::{SocketFlags, netdevice, sockopt};
use socket2::{Domain, SockAddr, SockRef, Socket, Type};

use super::{Descriptor, FileKind};

#[derive(Clone, Copy)]
pub struct BindOptions {
    pub ipv6_only: bool,
    pub reuse_port: bool,
}

/// A socket through which to ask the kernel about interfaces.
fn query_socket() -> io::Result<Socket> {
    Socket::new(Domain::UNIX, Type::DGRAM, None)
}

/// Reads an IP address, with a `%zone` if it is IPv6. An unknown zone counts as none, as in libuv.
pub fn parse_endpoint(address: &str, port: u16) -> io::Result<SocketAddr> {
    let Some((address, zone)) = address.split_once('%') else {
        return Ok(SocketAddr::new(address.parse().map_err(|_| Errno::INVAL)?, port));
    };
    let scope = zone.parse().ok().or_else(|| netdevice::name_to_index(query_socket().ok()?, zone).ok());
    Ok(SocketAddrV6::new(address.parse().map_err(|_| Errno::INVAL)?, port, 0, scope.unwrap_or(0)).into())
}

/// The address without its port, and with its `%zone` if it is link-local.
pub fn show_address(endpoint: SocketAddr) -> String {
    let zone = match endpoint {
        SocketAddr::V6(endpoint) if endpoint.scope_id() != 0 && endpoint.ip().is_unicast_link_local() => {
            query_socket().ok().and_then(|socket| netdevice::index_to_name(socket, endpoint.scope_id()).ok())
        }
        _ => None,
    };
    zone.map_or_else(|| endpoint.ip().to_string(), |zone| format!("{}%{zone}", endpoint.ip()))
}

fn unix_address(path: &[u8]) -> io::Result<SockAddr> {
    let is_cut_short = path.first() != Some(&0) && path.contains(&0);
    if path.is_empty() || is_cut_short {
        return Err(Errno::INVAL.into());
    }
    SockAddr::unix(OsStr::from_bytes(path)).map_err(|_| Errno::INVAL.into())
}

impl Descriptor {
    pub(super) fn socket(&self) -> SockRef<'_> {
        SockRef::from(self)
    }

    pub(super) fn new_socket(domain: Domain, kind: FileKind) -> io::Result<Self> {
        let style = if kind == FileKind::UdpSocket { Type::DGRAM } else { Type::STREAM };
        Ok(Self::new(Socket::new(domain, style.nonblocking(), None)?, kind))
    }

    /// A TCP socket of the same family as `endpoint`.
    pub fn tcp(endpoint: SocketAddr) -> io::Result<Self> {
        Self::new_socket(Domain::for_address(endpoint), FileKind::TcpSocket)
    }

    pub fn unix() -> io::Result<Self> {
        Self::new_socket(Domain::UNIX, FileKind::UnixSocket)
    }

    pub fn connected_udp(peer: SocketAddr, local: Option<SocketAddr>) -> io::Result<Self> {
        let descriptor = Self::new_socket(Domain::for_address(peer), FileKind::UdpSocket)?;
        if let Some(local) = local {
            descriptor.socket().bind(&local.into())?;
        }
        descriptor.socket().connect(&peer.into())?;
        Ok(descriptor)
    }

    pub fn bind(&self, endpoint: SocketAddr, options: BindOptions) -> io::Result<()> {
        let socket = self.socket();
        socket.set_reuse_address(true)?;
        if options.reuse_port {
            socket.set_reuse_port(true)?;
        }
        if endpoint.is_ipv6() {
            socket.set_only_v6(options.ipv6_only)?;
        }
        socket.bind(&endpoint.into())
    }

    pub fn bind_path(&self, path: &[u8]) -> io::Result<()> {
        // libuv reports a missing directory as EACCES, and programs test for that.
        self.socket().bind(&unix_address(path)?).map_err(|error| match Errno::from_io_error(&error) {
            Some(Errno::NOENT) => Errno::ACCESS.into(),
            _ => error,
        })
    }

    /// Starts to connect. Once the socket is writable, `connect_outcome` says how it went.
    pub fn connect(&self, endpoint: SocketAddr) -> io::Result<()> {
        match self.socket().connect(&endpoint.into()) {
            Err(error) if Errno::from_io_error(&error) == Some(Errno::INPROGRESS) => Ok(()),
            outcome => outcome,
        }
    }

    pub fn connect_path(&self, path: &[u8]) -> io::Result<()> {
        self.socket().connect(&unix_address(path)?)
    }

    pub fn connect_outcome(&self) -> io::Result<()> {
        Ok(sockopt::socket_error(self)??)
    }

    pub fn shutdown_writing(&self) -> io::Result<()> {
        self.socket().shutdown(Shutdown::Write)
    }

    pub fn reset_on_close(&self) -> io::Result<()> {
        self.socket().set_linger(Some(Duration::ZERO))
    }

    pub fn set_no_delay(&self, enabled: bool) -> io::Result<()> {
        self.socket().set_tcp_nodelay(enabled)
    }

    /// Times are in seconds. A zero leaves that setting as it is.
    pub fn set_keep_alive(&self, enabled: bool, idle: u32, interval: u32, probes: u32) -> io::Result<()> {
        sockopt::set_socket_keepalive(self, enabled)?;
        if !enabled || idle == 0 {
            return Ok(());
        }
        sockopt::set_tcp_keepidle(self, Duration::from_secs(idle.into()))?;
        if interval > 0 {
            sockopt::set_tcp_keepintvl(self, Duration::from_secs(interval.into()))?;
        }
        if probes > 0 {
            sockopt::set_tcp_keepcnt(self, probes)?;
        }
        Ok(())
    }

    pub fn set_type_of_service(&self, value: u32) -> io::Result<()> {
        let socket = self.socket();
        if socket.domain()? == Domain::IPV6 { socket.set_tclass_v6(value) } else { socket.set_tos_v4(value) }
    }

    pub fn type_of_service(&self) -> io::Result<u32> {
        let socket = self.socket();
        if socket.domain()? == Domain::IPV6 { socket.tclass_v6() } else { socket.tos_v4() }
    }

    pub fn local_endpoint(&self) -> Option<SocketAddr> {
        self.socket().local_addr().ok()?.as_socket()
    }

    pub fn peer_endpoint(&self) -> Option<SocketAddr> {
        self.socket().peer_addr().ok()?.as_socket()
    }
}

/// Accepts connections, and turns them away while the process is out of descriptors.
pub struct Listener {
    /// Given up for a moment to make room for a connection that is then closed. Otherwise the connection would
    /// stay in the backlog and wake the loop for ever.
    spare: Option<OwnedFd>,
}

impl Listener {
    pub fn start(socket: &Descriptor, backlog: i32) -> io::Result<Self> {
        // `accept` has no flag that stops it waiting, and an inherited socket may be in blocking mode.
        rustix::io::ioctl_fionbio(socket, true)?;
        socket.socket().listen(backlog)?;
        Ok(Self { spare: open_spare() })
    }

    /// `None` if no connection is waiting.
    pub fn accept(&mut self, socket: &Descriptor) -> io::Result<Option<Descriptor>> {
        let accept = || rustix::net::accept_with(socket.as_fd(), SocketFlags::CLOEXEC | SocketFlags::NONBLOCK);
        match accept() {
            Ok(peer) => Ok(Some(Descriptor::new(peer, socket.kind()))),
            Err(Errno::AGAIN | Errno::INTR | Errno::CONNABORTED) => Ok(None),
            Err(errno @ (Errno::MFILE | Errno::NFILE)) => {
                let had_spare = self.spare.take().is_some();
                while accept().is_ok() {}
                self.spare = open_spare();
                if had_spare { Ok(None) } else { Err(errno.into()) }
            }
            Err(errno) => Err(errno.into()),
        }
    }
}

fn open_spare() -> Option<OwnedFd> {
    rustix::event::eventfd(0, rustix::event::EventfdFlags::CLOEXEC).ok()
}
