//! File operations with libuv's behaviour. All of them may block, except those of [`cached`].

pub mod cached;
mod contents;
mod directory;
mod entries;
mod familiar;
mod metadata;
pub mod watch;

use std::ffi::{CStr, CString};
use std::io;
use std::os::fd::{BorrowedFd, RawFd};

pub use contents::{Contents, close, open, read, read_file, read_into, read_within, sync, truncate, write, write_file};
pub use directory::{Listing, list, make_all, open_directory, read_entries, remove};
pub use entries::{
    CopyMode, copy_file, link, make_directory, make_temporary, read_link, real_path, remove_directory, rename, symlink,
    unlink,
};
pub use metadata::{Links, Stat, access, set_mode, set_owner, set_times, stat, statfs};

pub const CONSTANTS: &[(&str, i32)] = named!(
    O_RDONLY O_WRONLY O_RDWR O_CREAT O_EXCL O_NOCTTY O_TRUNC O_APPEND O_DIRECTORY O_NOATIME O_NOFOLLOW O_SYNC O_DSYNC
    O_DIRECT O_NONBLOCK S_IFMT S_IFREG S_IFDIR S_IFCHR S_IFBLK S_IFIFO S_IFLNK S_IFSOCK S_IRWXU S_IRUSR S_IWUSR S_IXUSR
    S_IRWXG S_IRGRP S_IWGRP S_IXGRP S_IRWXO S_IROTH S_IWOTH S_IXOTH F_OK R_OK W_OK X_OK
);

pub type Result<T> = std::result::Result<T, FileError>;

#[derive(Debug)]
pub struct FileError {
    /// Negative, as in libuv.
    pub errno: i32,
    /// The name that Node reports, which is not always the kernel's.
    pub syscall: &'static str,
    pub path: Option<CString>,
    pub destination: Option<CString>,
}

impl FileError {
    pub fn is_missing(&self) -> bool {
        self.errno == -libc::ENOENT || self.errno == -libc::ENOTDIR
    }
}

/// Says which call failed, and on what.
trait Context<T>: Sized {
    fn during(self, syscall: &'static str) -> Result<T>;

    fn at(self, syscall: &'static str, path: &CStr) -> Result<T> {
        self.during(syscall).map_err(|error| FileError { path: Some(path.into()), ..error })
    }

    fn between(self, syscall: &'static str, from: &CStr, to: &CStr) -> Result<T> {
        self.at(syscall, from).map_err(|error| FileError { destination: Some(to.into()), ..error })
    }
}

impl<T, E: Into<io::Error>> Context<T> for std::result::Result<T, E> {
    fn during(self, syscall: &'static str) -> Result<T> {
        self.map_err(|error| FileError {
            errno: crate::errno::of(&error.into()),
            syscall,
            path: None,
            destination: None,
        })
    }
}

/// A descriptor that a program names by its number. It need not be open.
#[derive(Clone, Copy, Debug)]
pub struct Descriptor(RawFd);

impl Descriptor {
    pub fn new(number: i32) -> Option<Self> {
        (number >= 0).then_some(Self(number))
    }

    pub fn number(self) -> i32 {
        self.0
    }

    fn fd(self) -> BorrowedFd<'static> {
        // SAFETY: the number is not negative and goes only to system calls, which answer EBADF if it is not open.
        unsafe { BorrowedFd::borrow_raw(self.0) }
    }
}

#[derive(Clone, Debug)]
pub enum Target {
    Path(CString),
    Open(Descriptor),
}

/// Room for `length` bytes, or ENOMEM.
fn reserve(bytes: &mut Vec<u8>, length: usize) -> rustix::io::Result<()> {
    bytes.try_reserve_exact(length).map_err(|_| rustix::io::Errno::NOMEM)
}
