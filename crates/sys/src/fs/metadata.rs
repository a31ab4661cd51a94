//! What the file system knows about a file: status, permissions, owner and times.

use std::ffi::CStr;
use std::os::fd::AsFd;

use rustix::fs::{self, Access, AtFlags, CWD, FileType, Gid, Mode, Statx, StatxFlags, Timespec, Timestamps, Uid};

use super::{Context, Result, Target, cached};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Links {
    Follow,
    Keep,
}

impl Links {
    pub(super) fn flags(self) -> AtFlags {
        if self == Self::Follow { AtFlags::empty() } else { AtFlags::SYMLINK_NOFOLLOW }
    }

    pub(super) fn name(self, following: &'static str, keeping: &'static str) -> &'static str {
        if self == Self::Follow { following } else { keeping }
    }
}

pub struct Stat(pub(super) Statx);

/// A mount's number that is never reused, since Linux 6.8. Older kernels ignore the request.
const MNT_ID_UNIQUE: StatxFlags = StatxFlags::from_bits_retain(0x4000);

impl Stat {
    pub(super) fn at(directory: impl AsFd, path: &CStr, flags: AtFlags) -> rustix::io::Result<Self> {
        fs::statx(directory, path, flags, StatxFlags::ALL | MNT_ID_UNIQUE).map(Self)
    }

    pub(super) fn of(file: impl AsFd) -> rustix::io::Result<Self> {
        Self::at(file, c"", AtFlags::EMPTY_PATH)
    }

    pub(super) fn file_type(&self) -> FileType {
        FileType::from_raw_mode(self.0.stx_mode.into())
    }

    pub(super) fn device(&self) -> u64 {
        fs::makedev(self.0.stx_dev_major, self.0.stx_dev_minor)
    }

    /// The device and the inode.
    pub fn identity(&self) -> (u64, u64) {
        (self.device(), self.0.stx_ino)
    }

    /// 0 for a file that cannot say how much there is to read.
    pub(super) fn known_size(&self) -> u64 {
        if self.file_type().is_file() { self.0.stx_size } else { 0 }
    }

    /// dev, mode, nlink, uid, gid, rdev, blksize, ino, size and blocks, then the seconds and nanoseconds of atime,
    /// mtime, ctime and birthtime.
    pub fn fields(&self) -> [i128; 18] {
        let stat = &self.0;
        let counts = [
            self.device(),
            stat.stx_mode.into(),
            stat.stx_nlink.into(),
            stat.stx_uid.into(),
            stat.stx_gid.into(),
            fs::makedev(stat.stx_rdev_major, stat.stx_rdev_minor),
            stat.stx_blksize.into(),
            stat.stx_ino,
            stat.stx_size,
            stat.stx_blocks,
        ];
        let times = [stat.stx_atime, stat.stx_mtime, stat.stx_ctime, stat.stx_btime];
        std::array::from_fn(|index| match index.checked_sub(counts.len()) {
            None => counts[index].into(),
            Some(index) if index % 2 == 0 => times[index / 2].tv_sec.into(),
            Some(index) => times[index / 2].tv_nsec.into(),
        })
    }
}

pub fn stat(target: &Target, links: Links) -> Result<Stat> {
    let stat = match target {
        Target::Path(path) => Stat::at(CWD, path, links.flags()).at(links.name("stat", "lstat"), path)?,
        Target::Open(file) => Stat::of(file.fd()).during("fstat")?,
    };
    // A link that is not followed lies on one file system and may lead to another.
    if !stat.file_type().is_symlink() {
        match target {
            Target::Path(path) => cached::learn(&stat, || cached::locate(path)),
            Target::Open(file) => cached::learn(&stat, || Ok(file.fd())),
        }
    }
    Ok(stat)
}

/// type, bsize, frsize, blocks, bfree, bavail, files and ffree.
pub fn statfs(path: &CStr) -> Result<[i128; 8]> {
    let stat = fs::statfs(path).at("statfs", path)?;
    Ok([
        stat.f_type.into(),
        stat.f_bsize.into(),
        stat.f_frsize.into(),
        stat.f_blocks.into(),
        stat.f_bfree.into(),
        stat.f_bavail.into(),
        stat.f_files.into(),
        stat.f_ffree.into(),
    ])
}

pub fn access(path: &CStr, mode: u32) -> Result<()> {
    fs::access(path, Access::from_bits_truncate(mode as _)).at("access", path)
}

pub fn set_mode(target: &Target, mode: u32) -> Result<()> {
    let mode = Mode::from_bits_truncate(mode);
    match target {
        Target::Path(path) => fs::chmod(path, mode).at("chmod", path),
        Target::Open(file) => fs::fchmod(file.fd(), mode).during("fchmod"),
    }
}

/// An id of `u32::MAX` is left as it is.
pub fn set_owner(target: &Target, links: Links, user: u32, group: u32) -> Result<()> {
    let user = (user != u32::MAX).then(|| Uid::from_raw(user));
    let group = (group != u32::MAX).then(|| Gid::from_raw(group));
    match target {
        Target::Path(path) => {
            fs::chownat(CWD, path, user, group, links.flags()).at(links.name("chown", "lchown"), path)
        }
        Target::Open(file) => fs::fchown(file.fd(), user, group).during("fchown"),
    }
}

/// As in libuv, an infinity is the present and NaN is no change.
fn timespec(seconds: f64) -> Timespec {
    if !seconds.is_finite() {
        return Timespec { tv_sec: 0, tv_nsec: if seconds.is_nan() { fs::UTIME_OMIT } else { fs::UTIME_NOW } };
    }
    let nanoseconds = ((seconds - seconds.floor()) * 1e9) as i64;
    Timespec { tv_sec: seconds.floor() as i64, tv_nsec: nanoseconds.min(999_999_999) }
}

pub fn set_times(target: &Target, links: Links, accessed: f64, modified: f64) -> Result<()> {
    let times = Timestamps { last_access: timespec(accessed), last_modification: timespec(modified) };
    match target {
        Target::Path(path) => fs::utimensat(CWD, path, &times, links.flags()).at(links.name("utime", "lutime"), path),
        Target::Open(file) => fs::futimens(file.fd(), &times).during("futime"),
    }
}
