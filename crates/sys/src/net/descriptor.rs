//! Reading and writing without waiting, on descriptors that other processes may share.
//!
//! `O_NONBLOCK` belongs to every process that holds a pipe or terminal, so it is never set on an inherited one.
//! Each call asks not to wait instead.

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, IntoRawFd, OwnedFd, RawFd};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::FileType;
use rustix::io::{Errno, ReadWriteFlags, retry_on_intr};
use rustix::net::{
    AddressFamily, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage,
    SendFlags, SocketType, sockopt,
};

/// Tells `preadv2` and `pwritev2` to use the file's own position.
const CURRENT_POSITION: u64 = u64::MAX;
pub(super) const SEND_FLAGS: SendFlags = SendFlags::DONTWAIT.union(SendFlags::NOSIGNAL);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    File,
    Terminal,
    Pipe,
    UnixSocket,
    TcpSocket,
    UdpSocket,
    Unknown,
}

/// Borrows a descriptor that a script named by number.
pub(crate) fn borrow_numbered(fd: RawFd) -> io::Result<BorrowedFd<'static>> {
    if fd < 0 {
        return Err(Errno::BADF.into());
    }
    // SAFETY: the number is not -1, and is only passed to system calls, which refuse one that is not open.
    Ok(unsafe { BorrowedFd::borrow_raw(fd) })
}

pub fn classify(fd: RawFd) -> io::Result<FileKind> {
    let fd = borrow_numbered(fd)?;
    Ok(match FileType::from_raw_mode(rustix::fs::fstat(fd)?.st_mode) {
        FileType::CharacterDevice if rustix::termios::isatty(fd) => FileKind::Terminal,
        FileType::CharacterDevice | FileType::RegularFile => FileKind::File,
        FileType::Fifo => FileKind::Pipe,
        FileType::Socket => match (sockopt::socket_type(fd)?, sockopt::socket_domain(fd)?) {
            (SocketType::STREAM, AddressFamily::UNIX) => FileKind::UnixSocket,
            (SocketType::STREAM, AddressFamily::INET | AddressFamily::INET6) => FileKind::TcpSocket,
            (SocketType::DGRAM, AddressFamily::INET | AddressFamily::INET6) => FileKind::UdpSocket,
            _ => FileKind::Unknown,
        },
        _ => FileKind::Unknown,
    })
}

/// What one read of a Unix socket brought.
pub struct Received {
    pub count: usize,
    pub descriptor: Option<Descriptor>,
}

/// A socket, pipe or terminal. It is no `OwnedFd`, because a script can close it by number, which must not abort.
#[derive(Debug)]
pub struct Descriptor {
    fd: RawFd,
    kind: FileKind,
    closes_on_drop: bool,
}

impl Descriptor {
    pub(crate) fn new(fd: impl Into<OwnedFd>, kind: FileKind) -> Self {
        Self { fd: fd.into().into_raw_fd(), kind, closes_on_drop: true }
    }

    /// Takes over `fd`. The three standard descriptors are never closed; any other is kept from children.
    pub fn adopt(fd: RawFd) -> io::Result<Self> {
        let kind = classify(fd)?;
        if matches!(kind, FileKind::File | FileKind::UdpSocket | FileKind::Unknown) {
            return Err(Errno::INVAL.into());
        }
        let closes_on_drop = fd > libc::STDERR_FILENO;
        if closes_on_drop {
            rustix::io::fcntl_setfd(borrow_numbered(fd)?, rustix::io::FdFlags::CLOEXEC)?;
        }
        Ok(Self { fd, kind, closes_on_drop })
    }

    fn received(fd: OwnedFd) -> Option<Self> {
        classify(fd.as_raw_fd()).ok().map(|kind| Self::new(fd, kind))
    }

    pub fn kind(&self) -> FileKind {
        self.kind
    }

    fn is_socket(&self) -> bool {
        matches!(self.kind, FileKind::UnixSocket | FileKind::TcpSocket | FileKind::UdpSocket)
    }

    /// Fails with `WouldBlock` when there is nothing to read.
    pub fn read(&self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.is_socket() {
            return Ok(retry_on_intr(|| rustix::net::recv(self, &mut *buffer, RecvFlags::DONTWAIT))?.0);
        }
        let parts = &mut [IoSliceMut::new(buffer)];
        match retry_on_intr(|| rustix::io::preadv2(self, parts, CURRENT_POSITION, ReadWriteFlags::NOWAIT)) {
            Err(Errno::OPNOTSUPP) => {
                self.expect_ready(PollFlags::IN)?;
                Ok(retry_on_intr(|| rustix::io::readv(self, parts))?)
            }
            outcome => Ok(outcome?),
        }
    }

    /// Like `read`, and keeps a descriptor that was sent with the bytes.
    pub fn read_with_descriptor(&self, buffer: &mut [u8]) -> io::Result<Received> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        let parts = &mut [IoSliceMut::new(buffer)];
        let flags = RecvFlags::DONTWAIT | RecvFlags::CMSG_CLOEXEC;
        let count = retry_on_intr(|| rustix::net::recvmsg(self, parts, &mut control, flags))?.bytes;
        let descriptor = control.drain().find_map(|message| match message {
            RecvAncillaryMessage::ScmRights(mut passed) => passed.next().and_then(Self::received),
            _ => None,
        });
        Ok(Received { count, descriptor })
    }

    /// Writes a prefix of `first` followed by `second`, or fails with `WouldBlock`.
    pub(super) fn write(&self, first: &[u8], second: &[u8]) -> io::Result<usize> {
        let parts = &[IoSlice::new(first), IoSlice::new(second)];
        let leading = if first.is_empty() { second } else { first };
        if self.is_socket() {
            return Ok(retry_on_intr(|| {
                if first.is_empty() || second.is_empty() {
                    rustix::net::send(self, leading, SEND_FLAGS)
                } else {
                    rustix::net::sendmsg(self, parts, &mut SendAncillaryBuffer::default(), SEND_FLAGS)
                }
            })?);
        }
        match retry_on_intr(|| rustix::io::pwritev2(self, parts, CURRENT_POSITION, ReadWriteFlags::NOWAIT)) {
            // Named pipes, terminals and older kernels. A pipe that is ready has room for PIPE_BUF bytes.
            Err(Errno::OPNOTSUPP) => {
                self.expect_ready(PollFlags::OUT)?;
                Ok(retry_on_intr(|| rustix::io::write(self, &leading[..leading.len().min(libc::PIPE_BUF)]))?)
            }
            outcome => Ok(outcome?),
        }
    }

    pub(super) fn write_with_descriptor(&self, bytes: &[u8], passed: BorrowedFd<'_>) -> io::Result<usize> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut control = SendAncillaryBuffer::new(&mut space);
        let passed = [passed];
        control.push(SendAncillaryMessage::ScmRights(&passed));
        Ok(retry_on_intr(|| rustix::net::sendmsg(self, &[IoSlice::new(bytes)], &mut control, SEND_FLAGS))?)
    }

    fn expect_ready(&self, events: PollFlags) -> io::Result<()> {
        match retry_on_intr(|| poll(&mut [PollFd::new(self, events)], Some(&Timespec::default())))? {
            0 => Err(Errno::AGAIN.into()),
            _ => Ok(()),
        }
    }
}

/// Writes all of `bytes` to any kind of file, waiting for room even if it is in non-blocking mode.
pub fn write_all_waiting(fd: RawFd, mut bytes: &[u8]) -> io::Result<()> {
    let fd = borrow_numbered(fd)?;
    while !bytes.is_empty() {
        match rustix::io::write(fd, bytes) {
            Ok(count) => bytes = &bytes[count..],
            Err(Errno::AGAIN) => wait_until_writable(fd)?,
            Err(Errno::INTR) => {}
            Err(errno) => return Err(errno.into()),
        }
    }
    Ok(())
}

pub(super) fn wait_until_writable(fd: BorrowedFd<'_>) -> io::Result<()> {
    retry_on_intr(|| poll(&mut [PollFd::new(&fd, PollFlags::OUT)], None))?;
    Ok(())
}

impl AsFd for Descriptor {
    fn as_fd(&self) -> BorrowedFd<'_> {
        // SAFETY: every constructor stores an open descriptor, which this value closes only when dropped.
        unsafe { BorrowedFd::borrow_raw(self.fd) }
    }
}

impl AsRawFd for Descriptor {
    fn as_raw_fd(&self) -> RawFd {
        self.fd
    }
}

impl Drop for Descriptor {
    fn drop(&mut self) {
        if self.closes_on_drop {
            // SAFETY: this value owns the descriptor and does not use it again.
            unsafe { libc::close(self.fd) };
        }
    }
}
