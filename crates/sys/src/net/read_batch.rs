//! Reads from several sockets in one system call.

use std::io;
use std::os::fd::RawFd;

use io_uring::{opcode, types};
use rustix::io::Errno;

use super::Descriptor;
use super::ring::{RING_SIZE, Ring};

/// Enough for most requests.
const READ_SIZE: usize = 4096;

type Area = Box<[u8; READ_SIZE]>;

/// What was read from a socket before its turn.
pub struct EarlyRead {
    area: Area,
    outcome: Result<usize, Errno>,
}

pub struct ReadBatch {
    ring: Ring,
    spare_areas: Vec<Area>,
}

impl ReadBatch {
    /// `None` if the machine cannot do this.
    pub fn new() -> Option<Self> {
        Some(Self { ring: Ring::new()?, spare_areas: Vec::new() })
    }

    /// Gives `keep` the index of each of the first [`RING_SIZE`] sockets that had bytes or an error.
    pub fn read(&mut self, sockets: impl Iterator<Item = RawFd>, mut keep: impl FnMut(usize, EarlyRead)) {
        self.spare_areas.resize_with(RING_SIZE, || Box::new([0; READ_SIZE]));
        let calls = sockets.zip(self.spare_areas.iter_mut().rev()).map(|(fd, area)| {
            opcode::Recv::new(types::Fd(fd), area.as_mut_ptr(), READ_SIZE as u32).flags(libc::MSG_DONTWAIT).build()
        });
        // SAFETY: the calls have the flag, and their areas are not touched meanwhile.
        let outcomes = unsafe { self.ring.run(calls) };
        for (index, outcome) in outcomes.into_iter().enumerate() {
            // The socket will give its end again.
            if let Some(outcome) = outcome.filter(|outcome| !matches!(outcome, Ok(0) | Err(Errno::AGAIN))) {
                keep(index, EarlyRead { area: self.spare_areas.remove(RING_SIZE - 1 - index), outcome });
            }
        }
    }

    /// Fills `buffer` as one read of `socket` would have. What does not fit is left in `early`.
    pub fn finish(
        &mut self,
        early: &mut Option<EarlyRead>,
        socket: &Descriptor,
        buffer: &mut [u8],
    ) -> io::Result<usize> {
        let Some(EarlyRead { mut area, outcome }) = early.take() else { return socket.read(buffer) };
        let length = outcome?;
        let count = length.min(buffer.len());
        buffer[..count].copy_from_slice(&area[..count]);
        let mut more = 0;
        if count < length {
            area.copy_within(count..length, 0);
            *early = Some(EarlyRead { area, outcome: Ok(length - count) });
            return Ok(count);
        } else if count == READ_SIZE && count < buffer.len() {
            match socket.read(&mut buffer[count..]).map_err(|error| Errno::from_io_error(&error)) {
                Ok(count) => more = count,
                Err(None | Some(Errno::AGAIN)) => {}
                Err(Some(errno)) => *early = Some(EarlyRead { area: area.clone(), outcome: Err(errno) }),
            }
        }
        self.spare_areas.push(area);
        Ok(count + more)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::os::fd::AsRawFd;
    use std::os::unix::net::UnixStream;

    use super::*;
    use crate::net::FileKind;

    #[test]
    fn early_reads_give_the_same_chunks_as_plain_ones() {
        let Some(mut batch) = ReadBatch::new() else { return };
        let written: Vec<u8> = (0..20_000u32).map(|index| (index % 251) as u8).collect();
        let sizes = [10, 0, READ_SIZE, READ_SIZE + 1, written.len()];
        for limit in [3, READ_SIZE, 1 << 16] {
            let pairs = sizes.map(|size| {
                let (near, mut far) = UnixStream::pair().unwrap();
                far.write_all(&written[..size]).unwrap();
                (Descriptor::new(near, FileKind::UnixSocket), far)
            });
            let mut early = sizes.map(|_| None);
            batch.read(pairs.iter().map(|(near, _)| near.as_raw_fd()), |index, read| early[index] = Some(read));
            assert_eq!(early.each_ref().map(Option::is_some), sizes.map(|size| size > 0));
            for (((near, _), early), size) in pairs.iter().zip(&mut early).zip(sizes) {
                let (mut buffer, mut chunks) = (vec![0; limit], Vec::new());
                while let Ok(count) = batch.finish(early, near, &mut buffer) {
                    chunks.push(buffer[..count].to_vec());
                }
                assert_eq!(chunks.concat(), written[..size]);
                assert_eq!(chunks.first().map_or(0, Vec::len), size.min(limit));
            }
        }
    }
}
