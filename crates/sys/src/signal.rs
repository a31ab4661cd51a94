//! Signals as bytes on a pipe: one for each delivery, in order of arrival.

use std::ffi::c_int;
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use rustix::pipe::{PipeFlags, pipe_with};

/// Read end, write end. Never closed, since a handler may run at any time.
static PIPE: OnceLock<(OwnedFd, OwnedFd)> = OnceLock::new();

pub const SIGNALS: &[(&str, i32)] = named!(
    SIGHUP SIGINT SIGQUIT SIGILL SIGTRAP SIGABRT SIGIOT SIGBUS SIGFPE SIGKILL SIGUSR1 SIGSEGV SIGUSR2 SIGPIPE SIGALRM
    SIGTERM SIGCHLD SIGSTKFLT SIGCONT SIGSTOP SIGTSTP SIGTTIN SIGTTOU SIGURG SIGXCPU SIGXFSZ SIGVTALRM SIGPROF
    SIGWINCH SIGIO SIGPOLL SIGPWR SIGSYS
);

extern "C" fn on_signal(signal: c_int) {
    let Some((_, pipe)) = PIPE.get() else { return };
    // SAFETY: `write` is async-signal-safe and is given one live byte; errno is this thread's own.
    unsafe {
        let errno = *libc::__errno_location();
        libc::write(pipe.as_raw_fd(), [signal as u8].as_ptr().cast(), 1);
        *libc::__errno_location() = errno;
    }
}

/// Readable while caught signals wait to be taken.
pub fn descriptor() -> io::Result<BorrowedFd<'static>> {
    if let Some((reader, _)) = PIPE.get() {
        return Ok(reader.as_fd());
    }
    let pipe = pipe_with(PipeFlags::CLOEXEC | PipeFlags::NONBLOCK)?;
    Ok(PIPE.get_or_init(|| pipe).0.as_fd())
}

pub fn catch(signal: i32) -> io::Result<()> {
    descriptor()?;
    set_action(signal, on_signal as extern "C" fn(c_int) as libc::sighandler_t)
}

/// Goes back to what Node does with no listener: the default action, except where a failed write reports the fault.
pub fn release(signal: i32) -> io::Result<()> {
    set_action(signal, if matches!(signal, libc::SIGPIPE | libc::SIGXFSZ) { libc::SIG_IGN } else { libc::SIG_DFL })
}

pub fn take_caught() -> Vec<i32> {
    let mut signals = [0; 256];
    let count = PIPE.get().and_then(|(reader, _)| rustix::io::read(reader, &mut signals).ok()).unwrap_or(0);
    signals[..count].iter().copied().map(i32::from).collect()
}

/// `pid` may be zero or negative, for a group, and `signal` zero, to test that the process exists.
pub fn send(pid: i32, signal: i32) -> io::Result<()> {
    // SAFETY: `kill` takes no pointer.
    crate::errno::check(unsafe { libc::kill(pid, signal) })
}

/// Takes `SIGINT` away from its usual action until dropped, for a watchdog to notice.
pub struct InterruptTrap(libc::sighandler_t);

static HAS_SPRUNG: AtomicBool = AtomicBool::new(false);

impl InterruptTrap {
    pub fn set() -> Self {
        extern "C" fn spring(_: c_int) {
            HAS_SPRUNG.store(true, Ordering::Relaxed);
        }
        HAS_SPRUNG.store(false, Ordering::Relaxed);
        // SAFETY: the handler only stores to an atomic.
        Self(unsafe { libc::signal(libc::SIGINT, spring as extern "C" fn(c_int) as libc::sighandler_t) })
    }

    pub fn has_sprung(&self) -> bool {
        HAS_SPRUNG.load(Ordering::Relaxed)
    }
}

impl Drop for InterruptTrap {
    fn drop(&mut self) {
        let _ = set_action(libc::SIGINT, self.0);
    }
}

fn set_action(signal: i32, handler: libc::sighandler_t) -> io::Result<()> {
    // SAFETY: all zeroes is a valid `sigaction`, and the only handler of ours is async-signal-safe.
    crate::errno::check(unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = handler;
        action.sa_flags = libc::SA_RESTART;
        libc::sigaction(signal, &action, std::ptr::null_mut())
    })
}
