//! Sends to several TCP sockets in one system call.

use std::ops::Range;
use std::os::fd::{AsRawFd, RawFd};
use std::sync::LazyLock;
use std::time::Duration;

use io_uring::{opcode, types};
use rustix::io::{Errno, retry_on_intr};

use super::descriptor::{Descriptor, SEND_FLAGS, borrow_numbered};
use super::ring::{Outcome, RING_SIZE, Ring};
use crate::courier::Held;

const MOST_BYTES: usize = 64 << 10;
/// More than the kernel charges a socket for a packet, beyond its bytes.
const PACKET_OVERHEAD: usize = 2048;

/// The limit of the system on bytes that wait unsent in a socket.
static MOST_UNSENT: LazyLock<usize> = LazyLock::new(|| {
    let setting = std::fs::read_to_string("/proc/sys/net/ipv4/tcp_notsent_lowat").ok();
    setting.and_then(|text| text.trim().parse().ok()).unwrap_or(usize::MAX)
});

/// How much more a socket is known to take without refusing. It must be reset when anything else is written.
#[derive(Default)]
pub struct SendRoom(usize);

impl SendRoom {
    /// Counts `length` bytes as sent, unless the socket might refuse them. Asks the kernel only now and then.
    fn claim(&mut self, socket: &Descriptor, length: usize) -> bool {
        let cost = length + PACKET_OVERHEAD;
        if self.0 < cost {
            // Half, since a long send may be cut into many packets.
            self.0 = free_send_buffer(socket).unwrap_or(0) / 2;
        }
        self.0.checked_sub(cost).map(|left| self.0 = left).is_some()
    }
}

fn free_send_buffer(socket: &Descriptor) -> Option<usize> {
    let mut counts = [0u32; libc::SK_MEMINFO_WMEM_QUEUED as usize + 1];
    let mut size = size_of_val(&counts) as libc::socklen_t;
    // SAFETY: the kernel writes at most `size` bytes.
    let status = unsafe {
        libc::getsockopt(socket.as_raw_fd(), libc::SOL_SOCKET, libc::SO_MEMINFO, counts.as_mut_ptr().cast(), &mut size)
    };
    let [buffer, queued] =
        [libc::SK_MEMINFO_SNDBUF, libc::SK_MEMINFO_WMEM_QUEUED].map(|at| counts[at as usize] as usize);
    (status == 0).then(|| buffer.min(*MOST_UNSENT).saturating_sub(queued))
}

/// What a socket did not take.
pub struct Shortfall {
    pub fd: RawFd,
    /// The bytes that it had no room for, or why it takes no more.
    pub outcome: Result<Vec<u8>, Errno>,
}

struct Piece {
    fd: RawFd,
    bytes: Range<usize>,
}

/// Each socket must stay open, and get nothing by another way, until its bytes have been released.
#[derive(Default)]
pub struct SendBatch {
    ring: Ring,
    bytes: Vec<u8>,
    /// At most one for each socket, so that no bytes follow ones that were refused.
    pieces: Vec<Piece>,
    shortfalls: Vec<Shortfall>,
}

impl SendBatch {
    /// `None` if the machine cannot do this.
    pub fn new() -> Option<Self> {
        Some(Self { ring: Ring::new()?, ..Self::default() })
    }

    /// False if `parts` were not taken: they are long, the socket may have no room, or there are shortfalls to see to.
    pub fn add(&mut self, socket: &Descriptor, room: &mut SendRoom, parts: [&[u8]; 2]) -> bool {
        let (fd, length) = (socket.as_raw_fd(), parts[0].len() + parts[1].len());
        if length > MOST_BYTES / 4 {
            return false;
        }
        let earlier = self.pieces.split_last().map_or(&[][..], |(_, earlier)| earlier);
        if earlier.iter().any(|piece| piece.fd == fd) || self.bytes.len() + length > MOST_BYTES {
            self.release();
        }
        if !self.shortfalls.is_empty() || !room.claim(socket, length) {
            return false;
        }
        let start = self.bytes.len();
        parts.iter().for_each(|part| self.bytes.extend_from_slice(part));
        match self.pieces.last_mut().filter(|last| last.fd == fd) {
            Some(last) => last.bytes.end += length,
            None => self.pieces.push(Piece { fd, bytes: start..start + length }),
        }
        if self.pieces.len() == RING_SIZE {
            self.release();
        }
        true
    }

    pub fn take_shortfalls(&mut self) -> Vec<Shortfall> {
        std::mem::take(&mut self.shortfalls)
    }

    fn submit(&mut self) -> [Outcome; RING_SIZE] {
        if self.pieces.len() < 2 {
            return [None; RING_SIZE];
        }
        let calls = self.pieces.iter().map(|Piece { fd, bytes }| {
            let send = opcode::Send::new(types::Fd(*fd), self.bytes[bytes.clone()].as_ptr(), bytes.len() as u32);
            send.flags(SEND_FLAGS.bits() as i32).build()
        });
        // SAFETY: the flags include `MSG_DONTWAIT`, and the bytes are borrowed.
        unsafe { self.ring.run(calls) }
    }
}

impl Held for SendBatch {
    const LONGEST_HOLD: Duration = Duration::from_millis(2);

    fn release(&mut self) {
        let results = self.submit();
        for (Piece { fd, bytes }, result) in self.pieces.drain(..).zip(results) {
            let bytes = &self.bytes[bytes];
            let sent = result.unwrap_or_else(|| {
                let socket = borrow_numbered(fd).map_err(|_| Errno::BADF)?;
                retry_on_intr(|| rustix::net::send(socket, bytes, SEND_FLAGS))
            });
            let outcome = match sent {
                Ok(count) if count == bytes.len() => continue,
                Ok(count) => Ok(bytes[count..].to_vec()),
                Err(Errno::AGAIN) => Ok(bytes.to_vec()),
                Err(errno) => Err(errno),
            };
            self.shortfalls.push(Shortfall { fd, outcome });
        }
        self.bytes.clear();
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;
    use std::net::{Shutdown, TcpListener, TcpStream};

    use super::*;
    use crate::net::FileKind;

    fn pair() -> (Descriptor, TcpStream) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let near = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        (Descriptor::new(near, FileKind::TcpSocket), listener.accept().unwrap().0)
    }

    /// With a ring where the machine allows one, and without.
    fn batches() -> impl Iterator<Item = SendBatch> {
        SendBatch::new().into_iter().chain([SendBatch::default()])
    }

    #[test]
    fn each_socket_gets_its_own_bytes_in_order() {
        for mut batch in batches() {
            let pairs: Vec<_> = (0..20).map(|_| pair()).collect();
            let mut expected = vec![Vec::new(); pairs.len()];
            for turn in 0..400usize {
                let (index, number) = (turn * turn / 3 % pairs.len(), turn.to_le_bytes());
                assert!(batch.add(&pairs[index].0, &mut SendRoom::default(), [&number, b"."]));
                expected[index].extend(number.iter().chain(b"."));
            }
            batch.release();
            assert!(batch.take_shortfalls().is_empty());
            for ((near, mut far), expected) in pairs.into_iter().zip(expected) {
                drop(near);
                let mut arrived = Vec::new();
                far.read_to_end(&mut arrived).unwrap();
                assert_eq!(arrived, expected);
            }
        }
    }

    #[test]
    fn a_socket_that_nobody_reads_is_turned_away_before_the_kernel_refuses_it() {
        for (mut batch, size) in batches().zip([10_000, 100]) {
            let ((near, _far), mut room) = (pair(), SendRoom::default());
            while batch.add(&near, &mut room, [&vec![0; size], &[]]) {
                batch.release();
            }
            assert!(batch.take_shortfalls().is_empty());
        }
    }

    #[test]
    fn a_failed_send_is_reported_and_does_not_stop_the_next() {
        for mut batch in batches() {
            let ((broken, _far), (sound, mut far)) = (pair(), pair());
            socket2::SockRef::from(&broken).shutdown(Shutdown::Write).unwrap();
            for socket in [&broken, &sound] {
                assert!(batch.add(socket, &mut SendRoom::default(), [b"a", b"b"]));
            }
            batch.release();
            let shortfalls: Vec<_> = batch.take_shortfalls().into_iter().map(|it| (it.fd, it.outcome)).collect();
            assert_eq!(shortfalls, [(broken.as_raw_fd(), Err(Errno::PIPE))]);
            let mut arrived = [0; 2];
            far.read_exact(&mut arrived).unwrap();
            assert_eq!(&arrived, b"ab");
        }
    }
}
