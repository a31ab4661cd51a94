//! A UDP socket on the loop. handle.js is its face in JS, and keeps the datagrams that wait to be sent.
//! Natives that make a system call return a negative errno on failure.

use std::cell::{Cell, RefCell};
use std::io;
use std::net::SocketAddr;
use std::os::fd::AsRawFd;
use std::rc::Rc;

use gyre_engine::{Binding, Buffer, Bytes, Cx, Error, Function, IntoArgs, Result, binding};
use gyre_runtime::{Callback, Hold, Interest, Readiness, Watch, Watcher};
use gyre_sys::errno;
use gyre_sys::net::{DatagramOptions, DatagramSetting, Descriptor, Errno, Membership, parse_endpoint, show_address};

pub(crate) const BINDING: Binding = binding!(
    "dgram",
    [
        create,
        bind,
        open,
        close,
        set_activity,
        set_peer,
        send,
        configure,
        buffer_sizes,
        set_multicast_interface,
        set_membership,
        local_endpoint,
        peer_endpoint,
        descriptor_of,
    ]
);

const LARGEST_DATAGRAM: usize = 65536;
/// As in libuv, so that a flood cannot starve the loop.
const READS_PER_TURN: usize = 32;
/// handle.js knows these by position.
const SETTINGS: [DatagramSetting; 6] = {
    use DatagramSetting::*;
    [Broadcast, Hops, MulticastHops, MulticastLoopback, ReceiveBuffer, SendBuffer]
};

thread_local! {
    static READ_AREA: RefCell<Vec<u8>> = RefCell::new(vec![0; LARGEST_DATAGRAM]);
}

struct Socket {
    watch: RefCell<Option<Watch<Descriptor>>>,
    hold: Hold,
    is_receiving: Cell<bool>,
    /// Takes `(0, bytes, address, port)` for a datagram, `(errno)` for a failure, and `(1)` when there is room to send.
    on_event: RefCell<Option<Rc<Callback>>>,
}

fn status(outcome: io::Result<()>) -> Result<i32> {
    Ok(errno::status(outcome))
}

impl Socket {
    fn with<T>(&self, call: impl FnOnce(&Descriptor) -> io::Result<T>) -> io::Result<T> {
        call(self.watch.borrow().as_ref().ok_or(Errno::BADF)?.descriptor())
    }

    fn install(&self, cx: &Cx<'_>, make: impl FnOnce() -> io::Result<Descriptor>) -> io::Result<()> {
        if self.watch.borrow().is_some() {
            return Err(Errno::INVAL.into());
        }
        self.watch.replace(Some(Watch::new(cx, make()?)));
        Ok(())
    }

    fn emit(&self, cx: &mut Cx<'_>, args: impl IntoArgs) {
        let callback = self.on_event.borrow().clone();
        if let Some(callback) = callback {
            callback.run(cx, args);
        }
    }

    fn receive(&self) -> io::Result<(Vec<u8>, SocketAddr)> {
        READ_AREA.with_borrow_mut(|area| {
            let (count, from) = self.with(|socket| socket.receive_datagram(area))?;
            Ok((area[..count].to_vec(), from))
        })
    }

    fn deliver(&self, cx: &mut Cx<'_>) {
        for _ in (0..READS_PER_TURN).take_while(|_| self.is_receiving.get()) {
            match self.receive() {
                Ok((bytes, from)) => self.emit(cx, (0, Buffer(bytes), show_address(from), from.port())),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => return,
                Err(error) => return self.emit(cx, (errno::of(&error),)),
            }
        }
    }
}

impl Watcher for Socket {
    fn ready(self: Rc<Self>, cx: &mut Cx<'_>, readiness: Readiness) {
        if readiness.readable {
            self.deliver(cx);
        }
        if readiness.writable {
            self.emit(cx, (1,));
        }
    }
}

fn create(cx: &mut Cx, on_event: Function) -> Result<Rc<Socket>> {
    let on_event = RefCell::new(Some(Rc::new(Callback::new(cx, "dgram", on_event))));
    Ok(Rc::new(Socket {
        watch: RefCell::default(),
        hold: Hold::new(cx, "UDPWrap"),
        is_receiving: false.into(),
        on_event,
    }))
}

fn bind(
    cx: &mut Cx,
    socket: Rc<Socket>,
    address: String,
    port: u16,
    ipv6_only: bool,
    reuse_address: bool,
    reuse_port: bool,
) -> Result<i32> {
    let options = DatagramOptions { ipv6_only, reuse_address, reuse_port };
    status(socket.install(cx, || Descriptor::bound_udp(parse_endpoint(&address, port)?, options)))
}

/// Uses a copy of `fd`.
fn open(cx: &mut Cx, socket: Rc<Socket>, fd: i32) -> Result<i32> {
    status(socket.install(cx, || Descriptor::copy_of_udp(fd)))
}

fn close(_: &mut Cx, socket: Rc<Socket>) -> Result<()> {
    socket.is_receiving.set(false);
    socket.hold.set(false);
    drop((socket.watch.take(), socket.on_event.take()));
    Ok(())
}

/// A send that waits keeps the loop alive even on an unreferenced socket.
fn set_activity(_: &mut Cx, socket: Rc<Socket>, readable: bool, writable: bool, is_referenced: bool) -> Result<i32> {
    let Some(watch) = &*socket.watch.borrow() else { return Ok(0) };
    socket.is_receiving.set(readable);
    socket.hold.set(writable || (readable && is_referenced));
    status(watch.set_interest(&socket, Interest { readable, writable }))
}

fn endpoint_at(address: Option<String>, port: u16) -> io::Result<Option<SocketAddr>> {
    address.map(|address| parse_endpoint(&address, port)).transpose()
}

fn set_peer(_: &mut Cx, socket: Rc<Socket>, address: Option<String>, port: u16) -> Result<i32> {
    status(socket.with(|socket| socket.set_peer(endpoint_at(address, port)?)))
}

fn send(cx: &mut Cx, socket: Rc<Socket>, bytes: Bytes, address: Option<String>, port: u16) -> Result<i32> {
    status(socket.with(|socket| socket.send_datagram(bytes.get(cx), endpoint_at(address, port)?)).map(drop))
}

fn configure(_: &mut Cx, socket: Rc<Socket>, setting: usize, value: u32) -> Result<i32> {
    let setting = *SETTINGS.get(setting).ok_or_else(|| Error::range_error("Unknown socket option"))?;
    status(socket.with(|socket| socket.configure_datagrams(setting, value)))
}

fn buffer_sizes(_: &mut Cx, socket: Rc<Socket>) -> Result<Option<(usize, usize)>> {
    Ok(socket.with(Descriptor::buffer_sizes).ok())
}

fn set_multicast_interface(_: &mut Cx, socket: Rc<Socket>, interface: String) -> Result<i32> {
    status(socket.with(|socket| socket.set_multicast_interface(&interface)))
}

fn set_membership(
    _: &mut Cx,
    socket: Rc<Socket>,
    joins: bool,
    group: String,
    interface: Option<String>,
    source: Option<String>,
) -> Result<i32> {
    let membership = Membership { group: &group, interface: interface.as_deref(), source: source.as_deref() };
    status(socket.with(|socket| socket.set_membership(&membership, joins)))
}

fn endpoint_of(socket: &Socket, ask: fn(&Descriptor) -> Option<SocketAddr>) -> Result<Option<(String, u16)>> {
    Ok(socket.with(|socket| Ok(ask(socket))).ok().flatten().map(|endpoint| (show_address(endpoint), endpoint.port())))
}

fn local_endpoint(_: &mut Cx, socket: Rc<Socket>) -> Result<Option<(String, u16)>> {
    endpoint_of(&socket, Descriptor::local_endpoint)
}

fn peer_endpoint(_: &mut Cx, socket: Rc<Socket>) -> Result<Option<(String, u16)>> {
    endpoint_of(&socket, Descriptor::peer_endpoint)
}

fn descriptor_of(_: &mut Cx, socket: Rc<Socket>) -> Result<i32> {
    Ok(socket.with(|socket| Ok(socket.as_raw_fd())).unwrap_or(-1))
}
