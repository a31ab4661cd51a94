//! Starts a process without copying this one.
//!
//! The child borrows our memory until it calls `execve`, as under `posix_spawn`, which cannot itself change user
//! or search another environment's `PATH`. So all that the child needs is laid out beforehand, and the child does
//! nothing but system calls.

use std::ffi::{CStr, CString, c_char, c_int, c_long, c_void};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd, RawFd};
use std::ptr;

use rustix::fs::{Mode, OFlags};
use rustix::net::{AddressFamily, SocketFlags, SocketType};

use super::{Child, Command, Spawned, Stdio};
use crate::net::borrow_numbered;

const DEFAULT_PATH: &[u8] = b"/usr/bin:/bin";
const SHELL: &CStr = c"/bin/sh";
const STANDARD_DESCRIPTORS: usize = 3;
const CHILD_STACK_BYTES: usize = 64 * 1024;

/// What the child reads, and where it leaves its error.
struct Plan<'a> {
    command: &'a Command,
    /// The paths to try, in order.
    candidates: Vec<CString>,
    /// A spare first slot for the shell, the arguments, and a null.
    arguments: Vec<*const c_char>,
    environment: Vec<*const c_char>,
    /// For each of the child's descriptors, the one of ours that it is to be.
    sources: Vec<Option<RawFd>>,
    errno: c_int,
}

impl Command {
    pub fn spawn(&self) -> io::Result<Spawned> {
        let (mut sources, mut pipes, mut child_ends) = (Vec::new(), Vec::new(), Vec::new());
        for (target, stdio) in self.stdio.iter().enumerate() {
            let (ours, theirs) = open_ends(*stdio, target)?;
            sources.push(match stdio {
                Stdio::Inherit(fd) => Some(*fd),
                _ => theirs.as_ref().map(AsRawFd::as_raw_fd),
            });
            pipes.push(ours);
            child_ends.push(theirs);
        }
        let mut plan = Plan {
            command: self,
            candidates: self.candidates(),
            arguments: [ptr::null()].into_iter().chain(null_terminated(&self.arguments)).collect(),
            environment: null_terminated(&self.environment).collect(),
            sources,
            errno: 0,
        };
        let child = plan.launch()?;
        if plan.errno != 0 {
            child.wait()?;
            return Err(io::Error::from_raw_os_error(plan.errno));
        }
        Ok(Spawned { child, pipes })
    }

    fn candidates(&self) -> Vec<CString> {
        let program = self.program.to_bytes();
        if program.is_empty() || program.contains(&b'/') {
            return vec![self.program.clone()];
        }
        let path = self.environment.iter().find_map(|pair| pair.to_bytes().strip_prefix(b"PATH="));
        let directories = path.unwrap_or(DEFAULT_PATH).split(|byte| *byte == b':');
        directories
            .map(|directory| if directory.is_empty() { b"." } else { directory })
            .filter_map(|directory| CString::new([directory, b"/", program].concat()).ok())
            .collect()
    }
}

fn null_terminated(strings: &[CString]) -> impl Iterator<Item = *const c_char> {
    strings.iter().map(|string| string.as_ptr()).chain([ptr::null()])
}

/// The parent's and the child's end of whatever has to be opened for descriptor `target`.
fn open_ends(stdio: Stdio, target: usize) -> io::Result<(Option<OwnedFd>, Option<OwnedFd>)> {
    let is_standard = target < STANDARD_DESCRIPTORS;
    Ok(match stdio {
        Stdio::Pipe => {
            let (ours, theirs) =
                rustix::net::socketpair(AddressFamily::UNIX, SocketType::STREAM, SocketFlags::CLOEXEC, None)?;
            (Some(ours), Some(theirs))
        }
        Stdio::Ignore if is_standard => {
            let access = if target == 0 { OFlags::RDONLY } else { OFlags::RDWR };
            (None, Some(rustix::fs::open(c"/dev/null", access | OFlags::CLOEXEC, Mode::empty())?))
        }
        Stdio::Inherit(fd) if is_standard => {
            make_blocking(borrow_numbered(fd)?.as_fd());
            (None, None)
        }
        Stdio::Ignore | Stdio::Inherit(_) => (None, None),
    })
}

/// Programs expect their standard streams to wait. Our own reads and writes do not depend on the flag.
fn make_blocking(fd: BorrowedFd<'_>) {
    // A descriptor that is not open is reported by the child.
    let _ = rustix::io::ioctl_fionbio(fd, false);
}

fn check(result: impl Into<c_long>) -> Result<(), c_int> {
    if result.into() < 0 { Err(last_errno()) } else { Ok(()) }
}

fn last_errno() -> c_int {
    io::Error::last_os_error().raw_os_error().unwrap_or(libc::EINVAL)
}

/// Blocks every signal on this thread, or none, and gives the mask that was in force.
fn mask_signals(blocked: bool) -> libc::sigset_t {
    let (mut mask, mut previous) = (MaybeUninit::zeroed(), MaybeUninit::zeroed());
    // SAFETY: both pointers are to signal sets, for which all zeros is the valid empty set.
    unsafe {
        if blocked {
            libc::sigfillset(mask.as_mut_ptr());
        }
        libc::pthread_sigmask(libc::SIG_SETMASK, mask.as_ptr(), previous.as_mut_ptr());
        previous.assume_init()
    }
}

impl Plan<'_> {
    /// Returns once the child has replaced itself or ended.
    fn launch(&mut self) -> io::Result<Child> {
        extern "C" fn enter(plan: *mut c_void) -> c_int {
            // SAFETY: `launch` passes its plan, and is suspended for as long as the child uses it.
            let plan = unsafe { &mut *plan.cast::<Plan<'_>>() };
            plan.errno = plan.prepare().err().unwrap_or_else(|| plan.execute());
            // SAFETY: ends the child alone, and runs none of the parent's exit handlers.
            unsafe { libc::_exit(127) }
        }

        let mut stack = Vec::<u128>::with_capacity(CHILD_STACK_BYTES / size_of::<u128>());
        let stack_top = stack.spare_capacity_mut().as_mut_ptr_range().end.cast();
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::CLONE_PIDFD | libc::SIGCHLD;
        let mut pidfd: RawFd = -1;
        // No handler of ours may run in the child, where it would work on our memory.
        let usual_mask = mask_signals(true);
        // SAFETY: CLONE_VFORK suspends this thread until the child has left our memory, so the aligned stack and
        // the plan outlive its use of them. The child allocates nothing and takes no lock.
        let pid = unsafe { libc::clone(enter, stack_top, flags, ptr::from_mut(self).cast(), &raw mut pidfd) };
        let outcome = check(pid);
        // SAFETY: the pointer is to an initialised signal set.
        unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &raw const usual_mask, ptr::null_mut()) };
        outcome.map_err(io::Error::from_raw_os_error)?;
        if pidfd < 0 {
            return Err(io::Error::from_raw_os_error(libc::ENOSYS));
        }
        // SAFETY: the kernel has just made this descriptor for us.
        Ok(Child { pid, pidfd: unsafe { OwnedFd::from_raw_fd(pidfd) } })
    }

    /// Runs in the child.
    fn prepare(&mut self) -> Result<(), c_int> {
        let command = self.command;
        self.place_descriptors()?;
        // SAFETY: system calls on integers and a C string. Identities are changed by raw calls, because the C
        // library's would signal the parent's threads to do the same.
        unsafe {
            for signal in 1..=libc::SIGRTMAX() {
                libc::signal(signal, libc::SIG_DFL);
            }
            if command.new_session {
                libc::setsid();
            }
            if let Some(directory) = &command.directory {
                check(libc::chdir(directory.as_ptr()))?;
            }
            if command.uid.is_some() || command.gid.is_some() {
                // Only root can drop its extra groups, and only root needs to.
                libc::syscall(libc::SYS_setgroups, 0usize, ptr::null::<libc::gid_t>());
            }
            if let Some(gid) = command.gid {
                check(libc::syscall(libc::SYS_setgid, gid))?;
            }
            if let Some(uid) = command.uid {
                check(libc::syscall(libc::SYS_setuid, uid))?;
            }
        }
        mask_signals(false);
        Ok(())
    }

    /// Runs in the child.
    fn place_descriptors(&mut self) -> Result<(), c_int> {
        let count = self.sources.len() as RawFd;
        // A source below its target would be overwritten before its turn, so it moves out of the way first.
        for (target, source) in (0..).zip(&mut self.sources) {
            if let Some(source) = source.as_mut().filter(|source| **source < target) {
                // SAFETY: a system call on integers, in a descriptor table of the child's own.
                *source = unsafe { libc::fcntl(*source, libc::F_DUPFD_CLOEXEC, count) };
                check(*source)?;
            }
        }
        for (target, source) in (0..).zip(&self.sources) {
            let Some(source) = *source else { continue };
            // SAFETY: as above.
            check(unsafe {
                if source == target { libc::fcntl(target, libc::F_SETFD, 0) } else { libc::dup2(source, target) }
            })?;
        }
        Ok(())
    }

    /// Runs in the child, and returns only with the reason why no candidate could be run.
    fn execute(&mut self) -> c_int {
        let (mut errno, mut was_denied) = (libc::ENOENT, false);
        let environment = self.environment.as_ptr();
        for path in &self.candidates {
            // SAFETY: both arrays end with a null, and point to C strings that `command` keeps alive.
            unsafe { libc::execve(path.as_ptr(), self.arguments[1..].as_ptr(), environment) };
            errno = last_errno();
            match errno {
                // A script with no `#!` line.
                libc::ENOEXEC if self.arguments.len() > 2 => {
                    self.arguments[..2].copy_from_slice(&[SHELL.as_ptr(), path.as_ptr()]);
                    // SAFETY: as above; the final null is beyond the two slots just filled.
                    unsafe { libc::execve(SHELL.as_ptr(), self.arguments.as_ptr(), environment) };
                    return last_errno();
                }
                libc::EACCES => was_denied = true,
                libc::ENOENT | libc::ENOTDIR => {}
                _ => return errno,
            }
        }
        if was_denied { libc::EACCES } else { errno }
    }
}
