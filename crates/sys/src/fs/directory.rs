//! Directories as wholes: listing, making a chain of them, and removing a tree.

use std::collections::VecDeque;
use std::ffi::{CStr, CString};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, IntoRawFd, OwnedFd};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::PathBuf;

use rustix::fs::{self, AtFlags, CWD, FileType, Mode, OFlags, RawDir};
use rustix::io::{self, Errno};

use super::entries::{as_path, to_c_string};
use super::{Context, Descriptor, Result, Stat};

const BATCH_BYTES: usize = 32 * 1024;

/// Entries packed for one crossing into JavaScript.
#[derive(Default)]
pub struct Listing {
    /// Each ends in NUL.
    pub names: Vec<u8>,
    /// libuv's `UV_DIRENT_` numbers.
    pub types: Vec<u8>,
}

impl Listing {
    fn push(&mut self, name: &[u8], file_type: FileType) {
        self.names.extend_from_slice(name);
        self.names.push(0);
        self.types.push(match file_type {
            FileType::Unknown => 0,
            FileType::RegularFile => 1,
            FileType::Directory => 2,
            FileType::Symlink => 3,
            FileType::Fifo => 4,
            FileType::Socket => 5,
            FileType::CharacterDevice => 6,
            FileType::BlockDevice => 7,
        });
    }
}

fn open_at(parent: impl AsFd, path: impl rustix::path::Arg, flags: OFlags) -> io::Result<OwnedFd> {
    fs::openat(parent, path, flags | OFlags::DIRECTORY | OFlags::CLOEXEC, Mode::empty())
}

/// Visits the entries that one system call gives, and says whether there were any.
fn read_batch(directory: BorrowedFd<'_>, mut visit: impl FnMut(&CStr, FileType)) -> io::Result<bool> {
    let mut buffer = [MaybeUninit::uninit(); BATCH_BYTES];
    let mut entries = RawDir::new(directory, &mut buffer);
    loop {
        let entry = match entries.next() {
            // ENOENT is how the kernel ends the listing of a directory that has been removed.
            None | Some(Err(Errno::NOENT)) => return Ok(false),
            Some(entry) => entry?,
        };
        let name = entry.file_name();
        if name != c"." && name != c".." {
            let look_up = || Stat::at(directory, name, AtFlags::SYMLINK_NOFOLLOW).map(|stat| stat.file_type());
            let listed = entry.file_type();
            visit(name, if listed == FileType::Unknown { look_up().unwrap_or(listed) } else { listed });
        }
        if entries.is_buffer_empty() {
            return Ok(true);
        }
    }
}

fn read_all(directory: BorrowedFd<'_>) -> io::Result<Vec<(CString, FileType)>> {
    let mut entries = Vec::new();
    while read_batch(directory, |name, file_type| entries.push((name.to_owned(), file_type)))? {}
    Ok(entries)
}

pub fn open_directory(path: &CStr) -> Result<Descriptor> {
    open_at(CWD, path, OFlags::empty()).map(|directory| Descriptor(directory.into_raw_fd())).at("opendir", path)
}

/// The next entries in the kernel's order, or `None` at the end.
pub fn read_entries(directory: Descriptor) -> Result<Option<Listing>> {
    let mut listing = Listing::default();
    let any = read_batch(directory.fd(), |name, file_type| listing.push(name.to_bytes(), file_type));
    Ok(any.during("readdir")?.then_some(listing))
}

/// Sorted by their bytes. A recursive listing goes level by level, follows links, and gives paths from `root`.
pub fn list(root: &CStr, is_recursive: bool) -> Result<Listing> {
    let mut listing = Listing::default();
    let mut folders = VecDeque::from([PathBuf::new()]);
    while let Some(folder) = folders.pop_front() {
        let location =
            if folder.as_os_str().is_empty() { root.into() } else { to_c_string(&as_path(root).join(&folder)) };
        let directory = open_at(CWD, &location, OFlags::empty()).at("scandir", &location)?;
        let mut entries = read_all(directory.as_fd()).at("scandir", &location)?;
        entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        for (name, file_type) in entries {
            if !is_recursive {
                listing.push(name.to_bytes(), file_type);
                continue;
            }
            let path = folder.join(as_path(&name));
            listing.push(path.as_os_str().as_bytes(), file_type);
            // Looked up from the root, so that the kernel's limit on links ends a cycle.
            if file_type.is_dir() || (file_type.is_symlink() && as_path(root).join(&path).is_dir()) {
                folders.push_back(path);
            }
        }
    }
    Ok(listing)
}

/// Makes `path` and its missing parents, and returns the first one made.
pub fn make_all(path: &CStr, mode: u32) -> Result<Option<Vec<u8>>> {
    let mode = Mode::from_bits_truncate(mode);
    let mut first_made = None;
    let mut missing = vec![as_path(path)];
    let mut is_descending = false;
    while let Some(&directory) = missing.last() {
        match (fs::mkdir(directory, mode), directory.parent().filter(|parent| !parent.as_os_str().is_empty())) {
            (Ok(()), _) => _ = first_made.get_or_insert(directory),
            (Err(Errno::NOENT), Some(parent)) if !is_descending => {
                missing.push(parent);
                continue;
            }
            (Err(_), _) if directory.is_dir() => {}
            (Err(Errno::EXIST), _) if missing.len() > 1 => return Err(Errno::NOTDIR).at("mkdir", path),
            (Err(errno), _) => return Err(errno).at("mkdir", path),
        }
        is_descending = true;
        missing.pop();
    }
    Ok(first_made.map(|made| made.to_owned().into_os_string().into_vec()))
}

/// Removes a file or a link, or if `is_recursive` a whole tree. A directory is otherwise EISDIR.
pub fn remove(path: &CStr, is_recursive: bool) -> Result<()> {
    if !Stat::at(CWD, path, AtFlags::SYMLINK_NOFOLLOW).at("lstat", path)?.file_type().is_dir() {
        return super::unlink(path);
    }
    if !is_recursive {
        return Err(Errno::ISDIR).at("rm", path);
    }
    remove_tree(path)
}

struct Level {
    directory: OwnedFd,
    name: CString,
    entries: Vec<(CString, FileType)>,
}

/// Works through descriptors and follows no link, so a directory swapped for one meanwhile leads nowhere else.
fn remove_tree(root: &CStr) -> Result<()> {
    let mut levels: Vec<Level> = Vec::new();
    let mut next = Some((root.to_owned(), FileType::Directory));
    loop {
        let (syscall, name, outcome) = match next {
            Some((name, FileType::Directory)) => {
                let entered = open_at(innermost(&levels), &name, OFlags::NOFOLLOW).and_then(|directory| {
                    levels.push(Level { entries: read_all(directory.as_fd())?, directory, name: name.clone() });
                    Ok(())
                });
                // An empty directory can be removed without the right to read it.
                let or_remove = |errno| fs::unlinkat(innermost(&levels), &name, AtFlags::REMOVEDIR).or(Err(errno));
                let outcome = entered.or_else(or_remove);
                ("scandir", name, outcome)
            }
            Some((name, _)) => {
                let outcome = fs::unlinkat(innermost(&levels), &name, AtFlags::empty());
                ("unlink", name, outcome)
            }
            None => {
                let Some(Level { name, .. }) = levels.pop() else { return Ok(()) };
                let outcome = fs::unlinkat(innermost(&levels), &name, AtFlags::REMOVEDIR);
                ("rmdir", name, outcome)
            }
        };
        if outcome.is_err_and(|errno| errno != Errno::NOENT) {
            let parts = levels.iter().map(|level| &level.name).chain([&name]);
            let path: PathBuf = parts.map(|part| as_path(part)).collect();
            return outcome.at(syscall, &to_c_string(&path));
        }
        next = levels.last_mut().and_then(|level| level.entries.pop());
    }
}

fn innermost(levels: &[Level]) -> BorrowedFd<'_> {
    levels.last().map_or(CWD, |level| level.directory.as_fd())
}
