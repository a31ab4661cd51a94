//! Signals as bytes on a pipe: one for each delivery, in order of arrival.

use std::ffi::c_int;
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use rustix::pipe::{PipeFlags, pipe_with};

/// Read end, write end. Never closed, since a handler may run at any time.
static PIPE: OnceLock<(OwnedFd, OwnedFd)> = OnceLock::new();
/// The write end of the pipe of [`Overheard`].
static OVERHEARD_PIPE: OnceLock<OwnedFd> = OnceLock::new();
/// Bit sets: the signals that the program listens for, and those that gyre overhears.
static CAUGHT: AtomicU64 = AtomicU64::new(0);
static OVERHEARD: AtomicU64 = AtomicU64::new(0);
/// The signals that put terminals back before they kill.
static TIDY: AtomicU64 = AtomicU64::new(0);
/// Marks an overheard signal that the program got too.
const ALSO_CAUGHT: u8 = 0x80;

pub use libc::{SIGINT, SIGTERM, SIGUSR2};

pub const SIGNALS: &[(&str, i32)] = named!(
    SIGHUP SIGINT SIGQUIT SIGILL SIGTRAP SIGABRT SIGIOT SIGBUS SIGFPE SIGKILL SIGUSR1 SIGSEGV SIGUSR2 SIGPIPE SIGALRM
    SIGTERM SIGCHLD SIGSTKFLT SIGCONT SIGSTOP SIGTSTP SIGTTIN SIGTTOU SIGURG SIGXCPU SIGXFSZ SIGVTALRM SIGPROF
    SIGWINCH SIGIO SIGPOLL SIGPWR SIGSYS
);

fn bit(signal: i32) -> u64 {
    1u64.checked_shl((signal as u32).wrapping_sub(1)).unwrap_or(0)
}

fn has(set: &AtomicU64, signal: i32) -> bool {
    set.load(Ordering::Relaxed) & bit(signal) != 0
}

extern "C" fn on_signal(signal: c_int) {
    let write = |pipe: &OwnedFd, byte: u8| {
        // SAFETY: `write` is async-signal-safe and is given one live byte; errno is this thread's own.
        unsafe {
            let errno = *libc::__errno_location();
            libc::write(pipe.as_raw_fd(), [byte].as_ptr().cast(), 1);
            *libc::__errno_location() = errno;
        }
    };
    let is_caught = has(&CAUGHT, signal);
    if !is_caught && !has(&OVERHEARD, signal) && has(&TIDY, signal) {
        crate::tty::restore_terminals_in_handler();
        let _ = set_action(signal, libc::SIG_DFL);
        // SAFETY: `raise` is async-signal-safe. The signal arrives when this handler returns.
        unsafe { libc::raise(signal) };
    }
    if let Some((_, pipe)) = PIPE.get().filter(|_| is_caught) {
        write(pipe, signal as u8);
    }
    if let Some(pipe) = OVERHEARD_PIPE.get().filter(|_| has(&OVERHEARD, signal)) {
        write(pipe, signal as u8 | if is_caught { ALSO_CAUGHT } else { 0 });
    }
}

fn handle(signal: i32) -> io::Result<()> {
    set_action(signal, on_signal as extern "C" fn(c_int) as libc::sighandler_t)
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
    CAUGHT.fetch_or(bit(signal), Ordering::Relaxed);
    handle(signal)
}

/// Goes back to what Node does with no listener: the default action, except where a failed write reports the fault.
pub fn release(signal: i32) -> io::Result<()> {
    CAUGHT.fetch_and(!bit(signal), Ordering::Relaxed);
    if has(&OVERHEARD, signal) || has(&TIDY, signal) {
        return Ok(());
    }
    set_action(signal, if matches!(signal, libc::SIGPIPE | libc::SIGXFSZ) { libc::SIG_IGN } else { libc::SIG_DFL })
}

/// As in Node, dying of `SIGINT` or `SIGTERM` leaves no terminal raw. An embedder's own handlers stay.
pub(crate) fn tidy_up_before_dying() -> io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        // SAFETY: all zeroes is a valid `sigaction`, and with no new action the call only fills the old one.
        let action = unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action);
            action
        };
        if action.sa_sigaction == libc::SIG_DFL || has(&CAUGHT, signal) {
            TIDY.fetch_or(bit(signal), Ordering::Relaxed);
            handle(signal)?;
        }
    }
    Ok(())
}

pub fn take_caught() -> Vec<i32> {
    let mut signals = [0; 256];
    let count = PIPE.get().and_then(|(reader, _)| rustix::io::read(reader, &mut signals).ok()).unwrap_or(0);
    signals[..count].iter().copied().map(i32::from).collect()
}

/// `pid` may be zero or negative, for a group, and `signal` zero, to test that the process exists.
pub fn send(pid: i32, signal: i32) -> io::Result<()> {
    // SAFETY: `kill` takes no pointer.
    crate::errno::check(unsafe { libc::kill(pid, signal) })?;
    let is_fatal = matches!(signal, SIGINT | SIGTERM) && has(&OVERHEARD, signal) && !has(&CAUGHT, signal);
    if is_fatal && pid == std::process::id() as i32 {
        // Were it not overheard, the process would have died by now. The thread that hears it sees to that.
        loop {
            std::thread::park();
        }
    }
    Ok(())
}

/// Signals that a thread of gyre's own hears, in place of their default action. The program's listeners still get them.
pub struct Overheard(OwnedFd);

impl Overheard {
    /// Once in a process.
    pub fn start(signals: &[i32]) -> io::Result<Self> {
        let (reader, writer) = pipe_with(PipeFlags::CLOEXEC)?;
        rustix::io::ioctl_fionbio(&writer, true)?;
        OVERHEARD_PIPE.set(writer).map_err(|_| io::ErrorKind::AlreadyExists)?;
        for &signal in signals {
            OVERHEARD.fetch_or(bit(signal), Ordering::Relaxed);
            handle(signal)?;
        }
        Ok(Self(reader))
    }

    /// Waits for a signal, and says whether the program listens for it too.
    pub fn next(&self) -> io::Result<(i32, bool)> {
        let mut byte = [0];
        rustix::io::retry_on_intr(|| rustix::io::read(&self.0, &mut byte))?;
        Ok(((byte[0] & !ALSO_CAUGHT).into(), byte[0] & ALSO_CAUGHT != 0))
    }
}

/// Ends the process as the signal's default action does.
pub fn die_of(signal: i32) -> ! {
    crate::tty::restore_terminals();
    let _ = set_action(signal, libc::SIG_DFL);
    // SAFETY: these calls take no pointer.
    unsafe {
        libc::raise(signal);
        libc::_exit(128 + signal)
    }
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
