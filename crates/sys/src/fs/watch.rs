//! Changes to files, from inotify.

use std::ffi::CStr;
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

use rustix::fs::inotify::{self, CreateFlags, ReadFlags, WatchFlags};

use super::{Context, Result};

pub struct Notifier(OwnedFd);

pub struct Change {
    pub watch: i32,
    /// The contents or the status changed, as opposed to a name coming or going.
    pub is_modification: bool,
    /// The entry of a watched directory; `None` for the watched file itself.
    pub name: Option<Vec<u8>>,
}

impl Notifier {
    pub fn new() -> Result<Self> {
        inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK).map(Self).during("watch")
    }

    /// Watches of one file get the same number.
    pub fn add(&self, path: &CStr) -> Result<i32> {
        let names = WatchFlags::CREATE | WatchFlags::DELETE | WatchFlags::MOVE;
        let own = WatchFlags::ATTRIB | WatchFlags::MODIFY | WatchFlags::DELETE_SELF | WatchFlags::MOVE_SELF;
        inotify::add_watch(&self.0, path, names | own).at("watch", path)
    }

    pub fn remove(&self, watch: i32) {
        // The kernel has already dropped the watch of a file that is gone.
        _ = inotify::remove_watch(&self.0, watch);
    }

    /// What one read gives.
    pub fn take_changes(&self) -> Vec<Change> {
        let mut buffer = [MaybeUninit::uninit(); 4096];
        let mut reader = inotify::Reader::new(&self.0, &mut buffer);
        let mut changes = Vec::new();
        while let Ok(event) = reader.next() {
            changes.push(Change {
                watch: event.wd(),
                // As in libuv, any further bit, even the one that marks a directory, makes it a rename.
                is_modification: (ReadFlags::ATTRIB | ReadFlags::MODIFY).contains(event.events()),
                name: event.file_name().map(|name| name.to_bytes().to_vec()),
            });
            if reader.is_buffer_empty() {
                break;
            }
        }
        changes
    }
}

impl AsFd for Notifier {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
