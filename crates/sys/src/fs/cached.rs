//! Answers that the kernel can give from its caches, for the loop's own thread. `None` means "ask a pool thread".
//!
//! `RESOLVE_CACHED` keeps the lookup off the disk, but a real `open` can still wait on a FIFO, a device or a server.
//! So a path is first opened with `O_PATH`, which does nothing to the file, and goes further only if it is a regular
//! file on a local file system. Asking a file system's type can itself wait on a server: the blocking operations do
//! that, once for each mount, and tell this module through [`learn`].

use std::ffi::CStr;
use std::io::IoSliceMut;
use std::os::fd::{AsFd, BorrowedFd, IntoRawFd, OwnedFd};
use std::sync::{PoisonError, RwLock};

use rustix::fs::{self, AtFlags, CWD, Mode, OFlags, ResolveFlags, SeekFrom};
use rustix::io::{self, Errno, ReadWriteFlags};

use super::contents::open_flags;
use super::familiar::Fingerprint;
use super::{Contents, Context, Descriptor, Links, Result, Stat, Target};

/// Longer copies would hold up the loop more than a job does.
const MAX_READ: u64 = 512 * 1024;
const MAX_MOUNTS: usize = 64;

#[derive(Clone, Copy, PartialEq)]
enum Medium {
    Disk,
    /// tmpfs, which has nothing to wait for and may not know `RWF_NOWAIT`.
    Memory,
    Other,
}

static MOUNTS: RwLock<Vec<((u64, u64), Medium)>> = RwLock::new(Vec::new());

fn mount_of(stat: &Stat) -> (u64, u64) {
    (stat.0.stx_mnt_id, stat.device())
}

fn medium_of(stat: &Stat) -> Option<Medium> {
    let mounts = MOUNTS.read().unwrap_or_else(PoisonError::into_inner);
    mounts.iter().find(|(mount, _)| *mount == mount_of(stat)).map(|&(_, medium)| medium)
}

/// Notes what kind of file system `stat` came from, if that is not known yet. May block.
pub(super) fn learn<Fd: AsFd>(stat: &Stat, open: impl FnOnce() -> io::Result<Fd>) {
    if medium_of(stat).is_some() {
        return;
    }
    // The path may lead elsewhere by now, so both facts are taken from the descriptor.
    let Ok((system, stat)) = open().and_then(|file| Ok((fs::fstatfs(&file)?, Stat::of(&file)?))) else { return };
    let medium = match system.f_type {
        libc::EXT4_SUPER_MAGIC
        | libc::XFS_SUPER_MAGIC
        | libc::BTRFS_SUPER_MAGIC
        | libc::F2FS_SUPER_MAGIC
        | libc::OVERLAYFS_SUPER_MAGIC => Medium::Disk,
        libc::TMPFS_MAGIC => Medium::Memory,
        _ => Medium::Other,
    };
    let mut mounts = MOUNTS.write().unwrap_or_else(PoisonError::into_inner);
    if mounts.len() == MAX_MOUNTS {
        mounts.remove(0);
    }
    mounts.push((mount_of(&stat), medium));
}

pub(super) fn locate(path: &CStr) -> io::Result<OwnedFd> {
    fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())
}

fn open_cached(path: &CStr, flags: OFlags) -> io::Result<OwnedFd> {
    fs::openat2(CWD, path, flags | OFlags::CLOEXEC, Mode::empty(), ResolveFlags::CACHED)
}

fn local_status(file: BorrowedFd<'_>) -> Option<(Stat, Medium)> {
    local_status_at(file, c"", AtFlags::EMPTY_PATH)
}

fn local_status_at(folder: BorrowedFd<'_>, path: &CStr, flags: AtFlags) -> Option<(Stat, Medium)> {
    let stat = Stat::at(folder, path, flags | AtFlags::STATX_DONT_SYNC).ok()?;
    medium_of(&stat).filter(|&medium| medium != Medium::Other).map(|medium| (stat, medium))
}

fn regular_status(file: BorrowedFd<'_>) -> Option<(Stat, Medium)> {
    local_status(file).filter(|(stat, _)| stat.file_type().is_file())
}

/// Gives `path`, opened only as a place, to `answer`. That it is missing is the one error known for sure.
fn with_place<T>(
    syscall: &'static str,
    path: &CStr,
    flags: OFlags,
    answer: impl FnOnce(BorrowedFd<'_>) -> Option<T>,
) -> Option<Result<T>> {
    match open_cached(path, OFlags::PATH | flags) {
        Ok(place) => answer(place.as_fd()).map(Ok),
        Err(Errno::NOENT) => Some(Err(Errno::NOENT).at(syscall, path)),
        Err(_) => None,
    }
}

pub fn stat(target: &Target, links: Links) -> Option<Result<Stat>> {
    let status = |file: BorrowedFd<'_>| local_status(file).map(|(stat, _)| stat);
    match target {
        Target::Open(file) => status(file.fd()).map(Ok),
        Target::Path(path) => {
            let open_flags = if links == Links::Keep { OFlags::NOFOLLOW } else { OFlags::empty() };
            let fingerprint = Fingerprint::of(path);
            let known = fingerprint.is_familiar().then(|| local_status_at(CWD, path, links.flags())).flatten();
            let outcome = match known {
                Some((stat, _)) => Ok(stat),
                None => with_place(links.name("stat", "lstat"), path, open_flags, status)?,
            };
            if outcome.as_ref().is_ok_and(|stat| stat.file_type().is_file()) {
                fingerprint.note();
            }
            Some(outcome)
        }
    }
}

pub fn exists(path: &CStr) -> Option<Result<()>> {
    with_place("access", path, OFlags::empty(), |place| local_status(place).map(drop))
}

/// Opens a regular file for reading, if that is all that `flags` ask. `O_NONBLOCK` stays set: it covers a lease on the
/// file, and a FIFO put in its place since it was looked at.
fn open_regular(path: &CStr, flags: i32) -> Option<Result<(OwnedFd, Stat, Medium)>> {
    (open_flags(flags) == OFlags::RDONLY | OFlags::CLOEXEC).then_some(())?;
    let fingerprint = Fingerprint::of(path);
    if !fingerprint.is_familiar()
        && let Err(missing) = with_place("open", path, OFlags::empty(), |place| regular_status(place).map(drop))?
    {
        return Some(Err(missing));
    }
    let file = open_cached(path, OFlags::RDONLY | OFlags::NONBLOCK | OFlags::NOCTTY).ok()?;
    let (stat, medium) = regular_status(file.as_fd())?;
    fingerprint.note();
    Some(Ok((file, stat, medium)))
}

pub fn open(path: &CStr, flags: i32) -> Option<Result<Descriptor>> {
    let outcome = open_regular(path, flags)?;
    if let Ok((file, ..)) = &outcome {
        fs::fcntl_setfl(file, OFlags::empty()).ok()?;
    }
    Some(outcome.map(|(file, ..)| Descriptor(file.into_raw_fd())))
}

/// Closing writes to the disk only if the file was written or has lost its last name.
pub fn close(file: Descriptor) -> Option<Result<()>> {
    let (stat, _) = regular_status(file.fd())?;
    let is_read_only = !fs::fcntl_getfl(file.fd()).ok()?.intersects(OFlags::WRONLY | OFlags::RDWR);
    (is_read_only && stat.0.stx_nlink > 0).then(|| super::close(file))
}

/// Fills all of `target`, since a short read of a regular file means its end to most programs.
fn fill(file: BorrowedFd<'_>, medium: Medium, target: &mut [u8], position: u64) -> Option<()> {
    let flags = if medium == Medium::Memory { ReadWriteFlags::empty() } else { ReadWriteFlags::NOWAIT };
    let length = target.len();
    (io::preadv2(file, &mut [IoSliceMut::new(target)], position, flags).ok()? == length).then_some(())
}

pub fn read(file: Descriptor, target: &mut [u8], position: Option<u64>) -> Option<usize> {
    let (stat, medium) = regular_status(file.fd())?;
    // A direct read goes to the disk even with `RWF_NOWAIT`.
    if fs::fcntl_getfl(file.fd()).ok()?.contains(OFlags::DIRECT) {
        return None;
    }
    let start = position.or_else(|| fs::tell(file.fd()).ok())?;
    let length =
        Some(stat.known_size().saturating_sub(start).min(target.len() as u64)).filter(|&length| length <= MAX_READ)?;
    fill(file.fd(), medium, &mut target[..length as usize], start)?;
    if position.is_none() && length > 0 {
        // The offset is claimed in one step, so that another thread or process reading this file gets other bytes.
        let end = fs::seek(file.fd(), SeekFrom::Current(length as i64)).ok()?;
        if end != start + length {
            fs::seek(file.fd(), SeekFrom::Current(-(length as i64))).ok()?;
            return None;
        }
    }
    Some(length as usize)
}

pub fn read_file(target: &Target, flags: i32, limit: u64) -> Option<Result<Contents>> {
    let (Target::Path(path), 1..) = (target, limit) else { return None };
    let (file, stat, medium) = match open_regular(path, flags)? {
        Ok(opened) => opened,
        Err(missing) => return Some(Err(missing)),
    };
    let mut bytes = vec![0; Some(stat.known_size()).filter(|&size| size <= limit.min(MAX_READ))? as usize];
    fill(file.as_fd(), medium, &mut bytes, 0).map(|()| Ok(Contents::Whole(bytes)))
}
