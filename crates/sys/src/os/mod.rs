//! Facts about the machine and its user.

mod control_group;
mod interfaces;
mod processors;

use std::ffi::CStr;
use std::io;
use std::mem::MaybeUninit;

use rustix::process::{Pid, getpriority_process, setpriority_process};

pub use control_group::{MemoryAllowance, memory_allowance};
pub use interfaces::{Interface, interfaces};
pub use processors::{Processor, processors};

pub const ERRNO_CONSTANTS: &[(&str, i32)] = named!(
    E2BIG EACCES EADDRINUSE EADDRNOTAVAIL EAFNOSUPPORT EAGAIN EALREADY EBADF EBADMSG EBUSY ECANCELED ECHILD ECONNABORTED
    ECONNREFUSED ECONNRESET EDEADLK EDESTADDRREQ EDOM EDQUOT EEXIST EFAULT EFBIG EHOSTUNREACH EIDRM EILSEQ EINPROGRESS
    EINTR EINVAL EIO EISCONN EISDIR ELOOP EMFILE EMLINK EMSGSIZE EMULTIHOP ENAMETOOLONG ENETDOWN ENETRESET ENETUNREACH
    ENFILE ENOBUFS ENODATA ENODEV ENOENT ENOEXEC ENOLCK ENOLINK ENOMEM ENOMSG ENOPROTOOPT ENOSPC ENOSR ENOSTR ENOSYS
    ENOTCONN ENOTDIR ENOTEMPTY ENOTSOCK ENOTSUP ENOTTY ENXIO EOPNOTSUPP EOVERFLOW EPERM EPIPE EPROTO EPROTONOSUPPORT
    EPROTOTYPE ERANGE EROFS ESPIPE ESRCH ESTALE ETIME ETIMEDOUT ETXTBSY EWOULDBLOCK EXDEV
);

pub const DLOPEN_CONSTANTS: &[(&str, i32)] = named!(RTLD_LAZY RTLD_NOW RTLD_GLOBAL RTLD_LOCAL RTLD_DEEPBIND);

/// The system's name, the host's, the release, the version and the machine.
pub fn system_names() -> [String; 5] {
    let names = rustix::system::uname();
    [names.sysname(), names.nodename(), names.release(), names.version(), names.machine()]
        .map(|name| name.to_string_lossy().into_owned())
}

/// The value on the line of a `/proc` table that starts with `key`.
fn field<'a>(table: &'a str, key: &str) -> Option<&'a str> {
    table
        .lines()
        .filter_map(|line| line.split_once(':'))
        .find(|(name, _)| name.trim() == key)
        .map(|(_, value)| value.trim())
}

/// The total and the available bytes.
pub fn memory() -> [u64; 2] {
    let table = std::fs::read_to_string("/proc/meminfo").unwrap_or_default();
    let info = rustix::system::sysinfo();
    [("MemTotal", info.totalram), ("MemAvailable", info.freeram)].map(|(key, units)| {
        let kibibytes = field(&table, key).and_then(|value| value.strip_suffix(" kB")?.parse::<u64>().ok());
        kibibytes.map_or(units * u64::from(info.mem_unit), |count| count * 1024)
    })
}

/// The bytes that this process may have: the machine's, or fewer in a container.
pub fn usable_memory() -> u64 {
    let info = rustix::system::sysinfo();
    let installed = info.totalram * u64::from(info.mem_unit);
    memory_allowance().map_or(installed, |allowance| allowance.limit.min(installed))
}

/// In seconds, to a hundredth.
pub fn uptime() -> f64 {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::Boottime);
    (time.tv_sec * 100 + time.tv_nsec / 10_000_000) as f64 / 100.0
}

pub fn load_averages() -> [f64; 3] {
    // Sixteen bits of fraction, shown to a hundredth as /proc/loadavg does.
    rustix::system::sysinfo().loads.map(|load| (load as f64 / 655.36).round() / 100.0)
}

fn to_pid(pid: i32) -> io::Result<Option<Pid>> {
    if pid < 0 { Err(rustix::io::Errno::SRCH.into()) } else { Ok(Pid::from_raw(pid)) }
}

pub fn priority(pid: i32) -> io::Result<i32> {
    Ok(getpriority_process(to_pid(pid)?)?)
}

pub fn set_priority(pid: i32, priority: i32) -> io::Result<()> {
    Ok(setpriority_process(to_pid(pid)?, priority)?)
}

/// The effective user's id and group, then name, home and shell.
pub fn current_user() -> io::Result<(u32, u32, [Vec<u8>; 3])> {
    let (mut entry, mut strings, mut found) = (MaybeUninit::uninit(), vec![0; 1 << 16], std::ptr::null_mut());
    // SAFETY: the call stays within the memory that it is given, and on success `found` and its strings point into that.
    unsafe {
        let status =
            libc::getpwuid_r(libc::geteuid(), entry.as_mut_ptr(), strings.as_mut_ptr(), strings.len(), &mut found);
        let user =
            found.as_ref().ok_or(io::Error::from_raw_os_error(if status == 0 { libc::ENOENT } else { status }))?;
        let copy =
            |text: *mut libc::c_char| if text.is_null() { Vec::new() } else { CStr::from_ptr(text).to_bytes().into() };
        Ok((user.pw_uid, user.pw_gid, [user.pw_name, user.pw_dir, user.pw_shell].map(copy)))
    }
}
