//! Bytes on their way to a descriptor. They are copied here only when gathered or when the kernel has no room.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::os::fd::{AsFd, OwnedFd, RawFd};

use super::descriptor::{Descriptor, borrow_numbered, wait_until_writable};

/// An idle stream keeps a buffer up to this size, so that small replies allocate nothing.
const KEPT_CAPACITY: usize = 2048;

#[derive(Default)]
pub struct Outbox {
    bytes: Vec<u8>,
    /// How many of `bytes` the kernel has taken.
    sent: usize,
    /// Descriptors to pass, each with the index in `bytes` that it travels with.
    attachments: VecDeque<(usize, OwnedFd)>,
}

impl Outbox {
    pub fn len(&self) -> usize {
        self.bytes.len() - self.sent
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The buffer, for appending to.
    pub fn tail(&mut self) -> &mut Vec<u8> {
        if self.sent > self.len() {
            self.bytes.drain(..self.sent);
            self.attachments.iter_mut().for_each(|(index, _)| *index -= self.sent);
            self.sent = 0;
        }
        &mut self.bytes
    }

    pub fn unsent(&self) -> &[u8] {
        &self.bytes[self.sent..]
    }

    /// For bytes that were to leave by another way, and came back.
    pub fn put_first(&mut self, bytes: Vec<u8>) {
        self.attachments.iter_mut().for_each(|(index, _)| *index += bytes.len());
        self.bytes.splice(self.sent..self.sent, bytes);
    }

    /// Passes a copy of `fd` with the next byte that is added.
    pub fn attach(&mut self, fd: RawFd) -> io::Result<()> {
        if self.attachments.back().is_some_and(|(index, _)| *index == self.bytes.len()) {
            return Err(rustix::io::Errno::BUSY.into());
        }
        self.attachments.push_back((self.bytes.len(), borrow_numbered(fd)?.try_clone_to_owned()?));
        Ok(())
    }

    /// Everything unsent, for a stream whose bytes leave by some other way.
    pub fn take(&mut self) -> Vec<u8> {
        let Self { mut bytes, sent, .. } = std::mem::take(self);
        bytes.drain(..sent);
        bytes
    }

    pub fn clear(&mut self) {
        if self.bytes.capacity() > KEPT_CAPACITY {
            self.bytes = Vec::new();
        }
        self.bytes.clear();
        self.sent = 0;
        self.attachments.clear();
    }

    /// Sends what is here and then `extra`, keeping whatever the kernel has no room for. An error drops it all.
    pub fn send(&mut self, descriptor: &Descriptor, extra: &[u8]) -> io::Result<()> {
        let mut unsent = extra;
        if !self.attachments.is_empty() {
            self.tail().extend_from_slice(std::mem::take(&mut unsent));
        }
        while !self.is_empty() || !unsent.is_empty() {
            match self.send_once(descriptor, unsent) {
                Ok(count) => {
                    let from_queue = count.min(self.len());
                    self.sent += from_queue;
                    unsent = &unsent[count - from_queue..];
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    self.tail().extend_from_slice(unsent);
                    return Ok(());
                }
                Err(error) => {
                    self.clear();
                    return Err(error);
                }
            }
        }
        self.clear();
        Ok(())
    }

    /// Like `send`, but waits until the kernel has taken everything.
    pub fn send_waiting(&mut self, descriptor: &Descriptor, extra: &[u8]) -> io::Result<()> {
        self.send(descriptor, extra)?;
        while !self.is_empty() {
            wait_until_writable(descriptor.as_fd())?;
            self.send(descriptor, &[])?;
        }
        Ok(())
    }

    /// A passed descriptor gets a system call of its own, which starts at its byte.
    fn send_once(&mut self, descriptor: &Descriptor, extra: &[u8]) -> io::Result<usize> {
        match self.attachments.front() {
            None => descriptor.write(&self.bytes[self.sent..], extra),
            Some((index, _)) if *index > self.sent => descriptor.write(&self.bytes[self.sent..*index], &[]),
            Some((_, passed)) => {
                let end = self.attachments.get(1).map_or(self.bytes.len(), |(index, _)| *index);
                let count = descriptor.write_with_descriptor(&self.bytes[self.sent..end], passed.as_fd())?;
                self.attachments.pop_front();
                Ok(count)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::os::fd::AsRawFd;
    use std::os::unix::net::UnixStream;

    use super::*;
    use crate::net::FileKind;

    fn pair() -> (Descriptor, Descriptor) {
        let (near, far) = UnixStream::pair().unwrap();
        (Descriptor::new(near, FileKind::UnixSocket), Descriptor::new(far, FileKind::UnixSocket))
    }

    #[test]
    fn bytes_arrive_in_order_when_the_kernel_takes_them_in_parts() {
        let (near, far) = pair();
        let written: Vec<u8> = (0..3_000_000u32).map(|index| (index % 251) as u8).collect();
        let (mut outbox, mut arrived, mut buffer) = (Outbox::default(), Vec::new(), vec![0; 50_000]);
        let mut pieces = written.chunks(300_001);
        while arrived.len() < written.len() {
            outbox.send(&near, pieces.next().unwrap_or_default()).unwrap();
            let count = far.read(&mut buffer).unwrap();
            arrived.extend_from_slice(&buffer[..count]);
        }
        assert!(arrived == written);
        assert!(outbox.is_empty());
    }

    #[test]
    fn each_attachment_arrives_with_its_own_bytes() {
        let ((near, far), (passed, _)) = (pair(), pair());
        let mut outbox = Outbox::default();
        for message in [b"one", b"two"] {
            outbox.attach(passed.as_raw_fd()).unwrap();
            outbox.tail().extend_from_slice(message);
        }
        outbox.send(&near, &[]).unwrap();
        for message in [b"one", b"two"] {
            let mut buffer = [0; 16];
            let received = far.read_with_descriptor(&mut buffer).unwrap();
            assert_eq!(&buffer[..received.count], message);
            assert!(received.descriptor.is_some());
        }
    }
}
