//! UDP sockets.

use std::io::{self, IoSlice};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::os::fd::{AsFd, RawFd};

use rustix::io::{Errno, retry_on_intr};
use rustix::net::{RecvFlags, SendAncillaryBuffer, SendFlags};
use socket2::Domain;

use super::{Descriptor, FileKind, borrow_numbered, classify, parse_endpoint};

#[derive(Clone, Copy)]
pub struct DatagramOptions {
    pub ipv6_only: bool,
    pub reuse_address: bool,
    pub reuse_port: bool,
}

/// A numeric option. A boolean one is 0 or 1.
#[derive(Clone, Copy)]
pub enum DatagramSetting {
    Broadcast,
    Hops,
    MulticastHops,
    MulticastLoopback,
    ReceiveBuffer,
    SendBuffer,
}

/// A multicast group, as text. An IPv6 interface is named by its `%zone`.
pub struct Membership<'a> {
    pub group: &'a str,
    pub interface: Option<&'a str>,
    pub source: Option<&'a str>,
}

fn parse_v4(text: &str) -> io::Result<Ipv4Addr> {
    text.parse().map_err(|_| Errno::INVAL.into())
}

fn zone_of(text: &str) -> io::Result<u32> {
    match parse_endpoint(text, 0)? {
        SocketAddr::V6(endpoint) => Ok(endpoint.scope_id()),
        SocketAddr::V4(_) => Err(Errno::INVAL.into()),
    }
}

impl Descriptor {
    pub fn bound_udp(endpoint: SocketAddr, options: DatagramOptions) -> io::Result<Self> {
        let descriptor = Self::new_socket(Domain::for_address(endpoint), FileKind::UdpSocket)?;
        let socket = descriptor.socket();
        if options.reuse_address {
            socket.set_reuse_address(true)?;
        }
        if options.reuse_port {
            socket.set_reuse_port(true)?;
        }
        if options.ipv6_only {
            socket.set_only_v6(true)?;
        }
        socket.bind(&endpoint.into())?;
        Ok(descriptor)
    }

    /// A second descriptor for the UDP socket `fd`.
    pub fn copy_of_udp(fd: RawFd) -> io::Result<Self> {
        if classify(fd)? != FileKind::UdpSocket {
            return Err(Errno::INVAL.into());
        }
        Ok(Self::new(borrow_numbered(fd)?.try_clone_to_owned()?, FileKind::UdpSocket))
    }

    /// With `None`, forgets the peer.
    pub fn set_peer(&self, peer: Option<SocketAddr>) -> io::Result<()> {
        match peer {
            Some(peer) => self.socket().connect(&peer.into()),
            None => Ok(rustix::net::connect_unspec(self)?),
        }
    }

    /// With `None`, to the peer. Fails with `WouldBlock` when the kernel has no room.
    pub fn send_datagram(&self, bytes: &[u8], to: Option<SocketAddr>) -> io::Result<usize> {
        let (parts, control) = (&[IoSlice::new(bytes)], &mut SendAncillaryBuffer::default());
        Ok(retry_on_intr(|| match &to {
            Some(to) => rustix::net::sendmsg_addr(self, to, parts, control, SendFlags::DONTWAIT),
            None => rustix::net::sendmsg(self, parts, control, SendFlags::DONTWAIT),
        })?)
    }

    /// The size and the sender. Fails with `WouldBlock` when nothing has come.
    pub fn receive_datagram(&self, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)> {
        let (count, _, from) =
            retry_on_intr(|| rustix::net::recvfrom(self.as_fd(), &mut *buffer, RecvFlags::DONTWAIT))?;
        Ok((count, from.ok_or(Errno::AFNOSUPPORT)?.try_into()?))
    }

    pub fn configure_datagrams(&self, setting: DatagramSetting, value: u32) -> io::Result<()> {
        use DatagramSetting::*;
        let socket = self.socket();
        match (setting, socket.domain()? == Domain::IPV6) {
            (Hops, _) if !(1..=255).contains(&value) => Err(Errno::INVAL.into()),
            (MulticastHops, _) if value > 255 => Err(Errno::INVAL.into()),
            (ReceiveBuffer | SendBuffer, _) if i32::try_from(value).is_err() => Err(Errno::INVAL.into()),
            (Broadcast, _) => socket.set_broadcast(value != 0),
            (Hops, false) => socket.set_ttl_v4(value),
            (Hops, true) => socket.set_unicast_hops_v6(value),
            (MulticastHops, false) => socket.set_multicast_ttl_v4(value),
            (MulticastHops, true) => socket.set_multicast_hops_v6(value),
            (MulticastLoopback, false) => socket.set_multicast_loop_v4(value != 0),
            (MulticastLoopback, true) => socket.set_multicast_loop_v6(value != 0),
            (ReceiveBuffer, _) => socket.set_recv_buffer_size(value as usize),
            (SendBuffer, _) => socket.set_send_buffer_size(value as usize),
        }
    }

    /// For receiving, and for sending.
    pub fn buffer_sizes(&self) -> io::Result<(usize, usize)> {
        Ok((self.socket().recv_buffer_size()?, self.socket().send_buffer_size()?))
    }

    pub fn set_multicast_interface(&self, interface: &str) -> io::Result<()> {
        match parse_endpoint(interface, 0)? {
            SocketAddr::V4(endpoint) => self.socket().set_multicast_if_v4(endpoint.ip()),
            SocketAddr::V6(endpoint) => self.socket().set_multicast_if_v6(endpoint.scope_id()),
        }
    }

    /// A source can be named only for an IPv4 group.
    pub fn set_membership(&self, membership: &Membership<'_>, joins: bool) -> io::Result<()> {
        let socket = self.socket();
        match (parse_endpoint(membership.group, 0)?.ip(), membership.source) {
            (IpAddr::V4(group), source) => {
                let interface = membership.interface.map_or(Ok(Ipv4Addr::UNSPECIFIED), parse_v4)?;
                match (source.map(parse_v4).transpose()?, joins) {
                    (None, true) => socket.join_multicast_v4(&group, &interface),
                    (None, false) => socket.leave_multicast_v4(&group, &interface),
                    (Some(source), true) => socket.join_ssm_v4(&source, &group, &interface),
                    (Some(source), false) => socket.leave_ssm_v4(&source, &group, &interface),
                }
            }
            (IpAddr::V6(group), None) => {
                let zone = membership.interface.map_or(Ok(0), zone_of)?;
                if joins { socket.join_multicast_v6(&group, zone) } else { socket.leave_multicast_v6(&group, zone) }
            }
            (IpAddr::V6(_), Some(_)) => Err(Errno::OPNOTSUPP.into()),
        }
    }
}
