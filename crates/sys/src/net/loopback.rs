//! What a virtual clock has to know of a connection whose two ends are both in this process.

use std::os::fd::RawFd;

use rustix::net::sockopt;

use super::{Descriptor, FileKind};

impl Descriptor {
    /// How many bytes a read would find. Zero for datagrams and terminals, whose input cannot come in other pieces.
    pub fn waiting_bytes(&self) -> usize {
        match self.kind() {
            FileKind::UdpSocket | FileKind::Terminal => 0,
            _ => rustix::io::ioctl_fionread(self).unwrap_or(0) as usize,
        }
    }

    /// Turns off what makes TCP hold bytes back on the kernel's clock: Nagle's algorithm, and pacing as BBR does it.
    /// A failure only makes the connection slower.
    pub fn send_promptly(&self) {
        if self.kind() == FileKind::TcpSocket {
            let _ = sockopt::set_tcp_nodelay(self, true);
            let _ = sockopt::set_tcp_congestion(self, "reno");
        }
    }

    /// Sends the acknowledgement that the kernel would put off for 40 ms, and that the peer may be waiting for.
    pub fn acknowledge_now(&self) {
        let _ = sockopt::set_tcp_quickack(self, true);
    }

    /// For a connected Unix socket: whether this process made the other end.
    pub fn has_own_peer(&self) -> bool {
        let mut peer = libc::ucred { pid: 0, uid: 0, gid: 0 };
        let mut size = size_of_val(&peer) as libc::socklen_t;
        let fd = std::os::fd::AsRawFd::as_raw_fd(self);
        // SAFETY: the call writes at most `size` bytes to `peer`. rustix's form of it cannot hold the pid of zero that
        // a peer in another namespace has.
        unsafe { libc::getsockopt(fd, libc::SOL_SOCKET, libc::SO_PEERCRED, (&raw mut peer).cast(), &mut size) };
        peer.pid.cast_unsigned() == std::process::id()
    }
}

/// Whether the kernel has taken bytes for this TCP socket that it has not yet sent.
pub fn has_unsent_bytes(fd: RawFd) -> bool {
    let mut count: libc::c_int = 0;
    // SAFETY: this request writes one `int`, and fails on anything that is not a socket.
    unsafe { libc::ioctl(fd, libc::SIOCOUTQNSD as _, &mut count) };
    count > 0
}
