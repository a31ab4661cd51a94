//! Making, linking, moving, copying and removing single entries.

use std::ffi::{CStr, CString, OsStr};
use std::fs::File;
use std::io;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use rustix::fs::{self, Mode, OFlags};
use rustix::io::Errno;

use super::{Context, Result, Stat};

pub(super) fn as_path(path: &CStr) -> &Path {
    Path::new(OsStr::from_bytes(path.to_bytes()))
}

pub(super) fn to_c_string(path: &Path) -> CString {
    CString::new(path.as_os_str().as_bytes()).unwrap_or_default()
}

pub fn make_directory(path: &CStr, mode: u32) -> Result<()> {
    fs::mkdir(path, Mode::from_bits_truncate(mode)).at("mkdir", path)
}

pub fn make_temporary(prefix: &CStr) -> Result<Vec<u8>> {
    let pattern = to_c_string(Path::new(OsStr::from_bytes(&[prefix.to_bytes(), b"XXXXXX"].concat())));
    let mut name = pattern.as_bytes_with_nul().to_vec();
    // SAFETY: the name ends in NUL, and the call changes only the six letters before that.
    if unsafe { libc::mkdtemp(name.as_mut_ptr().cast()) }.is_null() {
        return Err(io::Error::last_os_error()).at("mkdtemp", &pattern);
    }
    name.pop();
    Ok(name)
}

pub fn remove_directory(path: &CStr) -> Result<()> {
    fs::rmdir(path).at("rmdir", path)
}

pub fn unlink(path: &CStr) -> Result<()> {
    fs::unlink(path).at("unlink", path)
}

pub fn rename(from: &CStr, to: &CStr) -> Result<()> {
    fs::rename(from, to).between("rename", from, to)
}

pub fn link(from: &CStr, to: &CStr) -> Result<()> {
    fs::link(from, to).between("link", from, to)
}

pub fn symlink(target: &CStr, path: &CStr) -> Result<()> {
    fs::symlink(target, path).between("symlink", target, path)
}

pub fn read_link(path: &CStr) -> Result<Vec<u8>> {
    fs::readlink(path, Vec::new()).map(CString::into_bytes).at("readlink", path)
}

/// Unless `is_native`, fails as Node's own walk does: naming the first part of the path that is at fault.
pub fn real_path(path: &CStr, is_native: bool) -> Result<Vec<u8>> {
    let resolved = match std::fs::canonicalize(as_path(path)) {
        Err(_) if !is_native => walk(as_path(path))?,
        outcome => outcome.at("realpath", path)?,
    };
    Ok(resolved.into_os_string().into_vec())
}

/// Resolves one part at a time. That also gets through a link such as `/dev/stdin` to a pipe, which has no name.
fn walk(path: &Path) -> Result<PathBuf> {
    let mut resolved = PathBuf::new();
    for part in path.components() {
        resolved.push(part);
        let name = to_c_string(&resolved);
        if std::fs::symlink_metadata(&resolved).at("lstat", &name)?.is_symlink() {
            std::fs::metadata(&resolved).at("stat", &name)?;
            // The kernel has just followed the whole chain, so it has an end.
            while let Ok(target) = std::fs::read_link(&resolved) {
                resolved.pop();
                resolved = std::fs::canonicalize(&resolved).at("realpath", &name)?.join(target);
            }
            resolved = std::fs::canonicalize(&resolved).unwrap_or(resolved);
        }
    }
    Ok(resolved)
}

/// The bits of libuv's `COPYFILE_` flags.
#[derive(Clone, Copy)]
pub struct CopyMode(pub u32);

impl CopyMode {
    const EXCLUSIVE: u32 = 1;
    const TRY_CLONE: u32 = 2;
    const MUST_CLONE: u32 = 4;

    fn has(self, bits: u32) -> bool {
        self.0 & bits != 0
    }
}

/// A destination that could not be filled is removed.
pub fn copy_file(from: &CStr, to: &CStr, mode: CopyMode) -> Result<()> {
    let copy = || -> io::Result<()> {
        let source = File::open(as_path(from))?;
        let stat = Stat::of(&source)?;
        if stat.file_type().is_dir() {
            return Err(Errno::ISDIR.into());
        }
        let permissions = Mode::from_raw_mode(stat.0.stx_mode.into());
        let mut flags = OFlags::WRONLY | OFlags::CREATE | OFlags::CLOEXEC;
        flags.set(OFlags::EXCL, mode.has(CopyMode::EXCLUSIVE));
        let destination = File::from(fs::open(to, flags, permissions)?);
        let existing = Stat::of(&destination)?;
        if (existing.device(), existing.0.stx_ino) == (stat.device(), stat.0.stx_ino) {
            return Ok(());
        }
        if !existing.file_type().is_file() {
            return io::copy(&mut &source, &mut &destination).map(drop);
        }
        fill(&source, &destination, existing.known_size(), permissions, mode).inspect_err(|_| _ = fs::unlink(to))
    };
    copy().between("copyfile", from, to)
}

fn fill(mut source: &File, mut destination: &File, old_size: u64, permissions: Mode, mode: CopyMode) -> io::Result<()> {
    if old_size > 0 {
        destination.set_len(0)?;
    }
    match fs::fchmod(destination, permissions) {
        // Another user's file, or a file system without modes, can still be written.
        Ok(()) | Err(Errno::PERM) => {}
        Err(errno) => return Err(errno.into()),
    }
    if mode.has(CopyMode::TRY_CLONE | CopyMode::MUST_CLONE) {
        let cloned = fs::ioctl_ficlone(destination, source);
        if cloned.is_ok() || mode.has(CopyMode::MUST_CLONE) {
            return Ok(cloned?);
        }
    }
    // The standard library copies inside the kernel where it can.
    io::copy(&mut source, &mut destination).map(drop)
}
