//! Child processes. Each is followed through a pidfd, so no `SIGCHLD` handler is needed.

mod collect;
mod launch;

use std::ffi::CString;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd, RawFd};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{Errno, retry_on_intr};
use rustix::process::{Pid, PidfdFlags, WaitId, WaitIdOptions, pidfd_open, waitid};

pub use collect::{Collected, Limits};

/// What a descriptor of the child is connected to.
#[derive(Clone, Copy)]
pub enum Stdio {
    /// `/dev/null` for the first three descriptors; any other stays closed.
    Ignore,
    /// A Unix socket whose other end the parent gets.
    Pipe,
    Inherit(RawFd),
}

pub struct Command {
    /// Without a slash, it is looked for on the `PATH` of `environment`.
    pub program: CString,
    /// Starting with the name that the program is to see as its own.
    pub arguments: Vec<CString>,
    /// `NAME=value` pairs.
    pub environment: Vec<CString>,
    pub directory: Option<CString>,
    pub stdio: Vec<Stdio>,
    pub new_session: bool,
    pub uid: Option<u32>,
    pub gid: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Code(i32),
    Signal(i32),
}

/// Readable once the process has ended.
pub struct Child {
    pid: i32,
    pidfd: OwnedFd,
}

pub struct Spawned {
    pub child: Child,
    /// The parent's end of each `Stdio::Pipe`, by the child's descriptor number.
    pub pipes: Vec<Option<OwnedFd>>,
}

impl Child {
    pub fn pid(&self) -> i32 {
        self.pid
    }

    /// Until the child has been waited for, its number cannot belong to another process.
    pub fn kill(&self, signal: i32) -> io::Result<()> {
        crate::signal::send(self.pid, signal)
    }

    /// Waits for the process to end, and releases its number.
    pub fn wait(&self) -> io::Result<Exit> {
        let status = retry_on_intr(|| waitid(WaitId::PidFd(self.pidfd.as_fd()), WaitIdOptions::EXITED))?;
        let status = status.ok_or(Errno::CHILD)?;
        Ok(status.terminating_signal().map_or_else(|| Exit::Code(status.exit_status().unwrap_or(0)), Exit::Signal))
    }
}

/// Returns when `child` has ended, a signal has come or `limit` has passed, and leaves the child to be waited for.
pub fn wait_for_end(child: &std::process::Child, limit: Duration) -> io::Result<()> {
    let pidfd = pidfd_open(Pid::from_child(child), PidfdFlags::empty())?;
    match poll(&mut [PollFd::new(&pidfd, PollFlags::IN)], limit.try_into().ok().as_ref()) {
        Ok(_) | Err(Errno::INTR) => Ok(()),
        Err(errno) => Err(errno.into()),
    }
}

impl AsFd for Child {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.pidfd.as_fd()
    }
}
