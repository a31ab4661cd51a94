//! Opening files and moving their bytes. A position of `None` is the descriptor's own.

use std::ffi::CStr;
use std::io::Read;
use std::os::fd::{AsFd, BorrowedFd, IntoRawFd, OwnedFd};

use rustix::buffer::spare_capacity;
use rustix::fs::{self, Mode, OFlags};
use rustix::io::{self, Errno, retry_on_intr};

use super::{Context, Descriptor, Result, Stat, Target, cached, reserve};

/// How much more room is made at a time for a file that does not know its size.
const GROWTH: usize = 64 * 1024;

pub enum Contents {
    Whole(Vec<u8>),
    /// Left open and unread, with its size if it knows it and 0 otherwise.
    Unread(Descriptor, u64),
}

pub(super) fn open_flags(flags: i32) -> OFlags {
    OFlags::from_bits_retain(flags as u32) | OFlags::CLOEXEC
}

fn open_owned(path: &CStr, flags: OFlags, mode: u32) -> Result<OwnedFd> {
    retry_on_intr(|| fs::open(path, flags, Mode::from_bits_truncate(mode))).at("open", path)
}

pub fn open(path: &CStr, flags: i32, mode: u32) -> Result<Descriptor> {
    open_owned(path, open_flags(flags), mode).map(|file| Descriptor(file.into_raw_fd()))
}

pub fn close(file: Descriptor) -> Result<()> {
    // SAFETY: closing is the program's own request; a number that is not open gives EBADF.
    match crate::errno::check(unsafe { libc::close(file.0) }) {
        // Linux has closed the descriptor all the same.
        Err(error) if matches!(error.raw_os_error(), Some(libc::EINTR | libc::EINPROGRESS)) => Ok(()),
        outcome => outcome.during("close"),
    }
}

pub fn read_into(file: Descriptor, target: &mut [u8], position: Option<u64>) -> Result<usize> {
    retry_on_intr(|| match position {
        Some(position) => io::pread(file.fd(), &mut *target, position),
        None => io::read(file.fd(), &mut *target),
    })
    .during("read")
}

pub fn read(file: Descriptor, length: usize, position: Option<u64>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if length == 0 {
        return read_into(file, &mut [], position).map(|_| bytes);
    }
    reserve(&mut bytes, length).during("read")?;
    retry_on_intr(|| match position {
        Some(position) => io::pread(file.fd(), spare_capacity(&mut bytes), position),
        None => io::read(file.fd(), spare_capacity(&mut bytes)),
    })
    .during("read")?;
    Ok(bytes)
}

/// Writes until all is written. An error after some bytes went is left for the next call to report, as in libuv.
pub fn write(file: Descriptor, bytes: &[u8], position: Option<u64>) -> Result<usize> {
    let mut written = 0;
    loop {
        let outcome = retry_on_intr(|| match position {
            Some(position) => io::pwrite(file.fd(), &bytes[written..], position + written as u64),
            None => io::write(file.fd(), &bytes[written..]),
        });
        match outcome {
            Ok(count) if count > 0 && written + count < bytes.len() => written += count,
            Err(_) if written > 0 => return Ok(written),
            last => return last.map(|count| written + count).during("write"),
        }
    }
}

fn read_to_end(file: BorrowedFd<'_>, size: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reserve(&mut bytes, size)?;
    while size == 0 || bytes.len() < size {
        if bytes.len() == bytes.capacity() {
            // An endless device must not take all memory.
            if bytes.len() > i32::MAX as usize {
                return Err(Errno::FBIG);
            }
            let more = bytes.len().max(GROWTH);
            reserve(&mut bytes, more)?;
        }
        if retry_on_intr(|| io::read(file, spare_capacity(&mut bytes)))? == 0 {
            break;
        }
    }
    Ok(bytes)
}

/// All of a file or a pipe that the user names, unless it is longer than `mebibytes`.
pub fn read_within(path: &std::path::Path, mebibytes: u64) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take((mebibytes << 20) + 1).read_to_end(&mut bytes)?;
    let too_long = || std::io::Error::other(format!("it is over the limit of {mebibytes} MiB"));
    if bytes.len() as u64 > mebibytes << 20 { Err(too_long()) } else { Ok(bytes) }
}

/// Reads a regular file of at most `limit` bytes, and hands any other back. A limit of 0 hands back all.
pub fn read_file(target: &Target, flags: i32, limit: u64) -> Result<Contents> {
    let (owned, given) = match target {
        Target::Path(path) => (Some(open_owned(path, open_flags(flags), 0o666)?), Descriptor(0)),
        Target::Open(file) => (None, *file),
    };
    let file = owned.as_ref().map_or(given.fd(), AsFd::as_fd);
    let stat = Stat::of(file).during("fstat")?;
    cached::learn(&stat, || Ok(file));
    let size = stat.known_size();
    if let (Target::Path(path), true) = (target, stat.file_type().is_dir()) {
        return Err(Errno::ISDIR).at("read", path);
    }
    if limit == 0 || size > limit || !stat.file_type().is_file() {
        return Ok(Contents::Unread(owned.map_or(given, |file| Descriptor(file.into_raw_fd())), size));
    }
    read_to_end(file, size as usize).map(Contents::Whole).during("read")
}

pub fn write_file(target: &Target, mut bytes: &[u8], flags: i32, mode: u32) -> Result<()> {
    let mut write_all = |file| {
        while !bytes.is_empty() {
            bytes = &bytes[write(file, bytes, None)?..];
        }
        Ok(())
    };
    match target {
        Target::Open(file) => write_all(*file),
        Target::Path(path) => {
            let file = open(path, flags, mode)?;
            write_all(file).and(close(file))
        }
    }
}

pub fn sync(file: Descriptor, with_metadata: bool) -> Result<()> {
    if with_metadata { fs::fsync(file.fd()).during("fsync") } else { fs::fdatasync(file.fd()).during("fdatasync") }
}

pub fn truncate(target: &Target, length: u64) -> Result<()> {
    match target {
        Target::Path(path) => fs::ftruncate(open_owned(path, OFlags::RDWR | OFlags::CLOEXEC, 0)?, length),
        Target::Open(file) => fs::ftruncate(file.fd(), length),
    }
    .during("ftruncate")
}
