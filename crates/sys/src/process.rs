//! The running process: its identity, limits and use of resources.

use std::ffi::CString;
use std::io;
use std::sync::OnceLock;

use rustix::fs::Mode;
use rustix::process::{self, Resource, Rlimit};

use crate::errno::check;

/// Node raises the soft limit on descriptors to the hard one, and ignores the signals of failed writes.
pub fn prepare() {
    let Rlimit { maximum, .. } = process::getrlimit(Resource::Nofile);
    let _ = process::setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum });
    let _ = crate::signal::release(libc::SIGXFSZ);
    // The allocator keeps off huge pages with a switch for the whole process, which children would inherit.
    let _ = rustix::thread::disable_transparent_huge_pages(false);
}

/// Fresh memory is much quicker to touch in huge pages (fs-large), but they would add 8 MB to the smallest program.
/// So they are asked for only further on in the gibibyte that mimalloc reserves, which it fills from the start.
pub fn use_huge_pages_once_large() {
    const SMALL: usize = 128 << 20;
    const RESERVED: usize = 1 << 30;
    let start = Box::new(0u8);
    let beyond = (&raw const *start).map_addr(|address| address.next_multiple_of(2 << 20) + SMALL);
    // SAFETY: this advice changes no memory's contents, wherever it falls.
    unsafe { libc::madvise(beyond.cast_mut().cast(), RESERVED - SMALL, libc::MADV_HUGEPAGE) };
}

pub fn is_main_thread() -> bool {
    rustix::thread::gettid() == process::getpid()
}

static LAST_WORDS: OnceLock<Box<dyn Fn(i32) -> i32 + Send + Sync>> = OnceLock::new();

/// Runs in [`exit`], on whichever thread calls that, and may change the status. Once in a process.
pub fn before_exit(last_words: impl Fn(i32) -> i32 + Send + Sync + 'static) {
    LAST_WORDS.get_or_init(|| Box::new(last_words));
}

/// Ends the process at once. Destructors of C++ statics would race with the engine's and the pool's threads.
pub fn exit(code: i32) -> ! {
    let code = LAST_WORDS.get().map_or(code, |last_words| last_words(code));
    crate::tty::restore_terminals();
    // SAFETY: `_exit` has no precondition; nothing of ours is buffered in the C library.
    unsafe { libc::_exit(code) }
}

/// Dies of `SIGABRT`. The engine replaces the C library's `abort` with one that dies of `SIGSEGV`.
pub fn abort() -> ! {
    let _ = crate::signal::release(libc::SIGABRT);
    // SAFETY: `raise` takes no pointer.
    unsafe { libc::raise(libc::SIGABRT) };
    exit(128 + libc::SIGABRT)
}

/// How much of the calling thread's stack a script may count on, in bytes.
pub fn stack_size() -> usize {
    const WHEN_UNLIMITED: u64 = 8 << 20;
    // For the main thread the C library would read `/proc/self/maps`, which a start has no time for.
    if rustix::thread::gettid() == process::getpid() {
        // The arguments and the environment may take up to a quarter.
        return process::getrlimit(Resource::Stack).current.unwrap_or(WHEN_UNLIMITED) as usize / 4 * 3;
    }
    let (mut attributes, mut size) = (std::mem::MaybeUninit::uninit(), libc::PTHREAD_STACK_MIN);
    // SAFETY: the attributes are read and destroyed only if the first call has filled them.
    unsafe {
        if libc::pthread_getattr_np(libc::pthread_self(), attributes.as_mut_ptr()) == 0 {
            libc::pthread_attr_getstacksize(attributes.as_ptr(), &mut size);
            libc::pthread_attr_destroy(attributes.as_mut_ptr());
        }
    }
    size
}

/// Has this process killed when the thread that started it ends.
pub fn die_with_parent() {
    let _ = process::set_parent_process_death_signal(Some(process::Signal::KILL));
}

pub fn parent_id() -> u32 {
    std::os::unix::process::parent_id()
}

/// Real and effective user, then real and effective group.
pub fn identity() -> [u32; 4] {
    [process::getuid().as_raw(), process::geteuid().as_raw(), process::getgid().as_raw(), process::getegid().as_raw()]
}

/// Sets the id at this index of [`identity`], on all threads.
pub fn set_identity(index: usize, id: u32) -> io::Result<()> {
    let set = [libc::setuid, libc::seteuid, libc::setgid, libc::setegid].get(index).copied();
    let set = set.ok_or(rustix::io::Errno::INVAL)?;
    // SAFETY: these calls take no pointer.
    check(unsafe { set(id) })
}

pub fn groups() -> io::Result<Vec<u32>> {
    Ok(process::getgroups()?.into_iter().map(|group| group.as_raw()).collect())
}

pub fn set_groups(groups: &[u32]) -> io::Result<()> {
    // SAFETY: the pointer and the length are those of one slice.
    check(unsafe { libc::setgroups(groups.len(), groups.as_ptr()) })
}

/// Takes on the groups that `user` belongs to, and `extra`.
pub fn init_groups(user: &str, extra: u32) -> io::Result<()> {
    let user = CString::new(user)?;
    // SAFETY: the name is a C string.
    check(unsafe { libc::initgroups(user.as_ptr(), extra) })
}

/// Replaces the program, and so returns only a failure. Each of `environment` is `NAME=value`.
pub fn execute(path: &str, arguments: &[String], environment: &[String]) -> io::Result<()> {
    let strings =
        |texts: &[String]| texts.iter().map(|text| CString::new(text.as_str())).collect::<Result<Vec<_>, _>>();
    let pointers = |strings: &[CString]| strings.iter().map(|text| text.as_ptr()).chain([std::ptr::null()]).collect();
    let (path, arguments, environment) = (CString::new(path)?, strings(arguments)?, strings(environment)?);
    let (argv, envp): (Vec<_>, Vec<_>) = (pointers(&arguments), pointers(&environment));
    crate::tty::restore_terminals();
    // SAFETY: both lists end in a null, and point to C strings that outlive the call.
    check(unsafe { libc::execve(path.as_ptr(), argv.as_ptr(), envp.as_ptr()) })
}

pub fn user_named(name: &str) -> Option<u32> {
    id_named(name, libc::getpwnam_r, |user| user.pw_uid)
}

pub fn group_named(name: &str) -> Option<u32> {
    id_named(name, libc::getgrnam_r, |group| group.gr_gid)
}

type Lookup<T> = unsafe extern "C" fn(*const libc::c_char, *mut T, *mut libc::c_char, usize, *mut *mut T) -> i32;

fn id_named<T>(name: &str, lookup: Lookup<T>, id: impl Fn(&T) -> u32) -> Option<u32> {
    let name = CString::new(name).ok()?;
    let mut entry = std::mem::MaybeUninit::uninit();
    let mut strings = vec![0; 1 << 20];
    let mut found = std::ptr::null_mut();
    // SAFETY: every pointer is to a live local, and `found` is left null or points to the filled `entry`.
    unsafe {
        lookup(name.as_ptr(), entry.as_mut_ptr(), strings.as_mut_ptr(), strings.len(), &mut found);
        found.as_ref().map(id)
    }
}

/// Returns the previous mask.
pub fn set_umask(mask: u32) -> u32 {
    process::umask(Mode::from_bits_truncate(mask)).bits()
}

/// The name that `ps` and `top` show, cut to the kernel's 15 bytes.
pub fn set_name(name: &str) {
    if let Ok(name) = CString::new(name) {
        let _ = rustix::thread::set_name(&name);
    }
}

pub fn resident_bytes() -> io::Result<u64> {
    let pages = std::fs::read_to_string("/proc/self/statm")?.split(' ').nth(1).and_then(|field| field.parse().ok());
    Ok(pages.unwrap_or(0u64) * rustix::param::page_size() as u64)
}

#[derive(Clone, Copy)]
pub enum Usage {
    Process,
    Thread,
}

/// The sixteen fields of `getrusage`, with the two times in microseconds.
pub fn resource_usage(of: Usage) -> [i64; 16] {
    let who = match of {
        Usage::Process => libc::RUSAGE_SELF,
        Usage::Thread => libc::RUSAGE_THREAD,
    };
    // SAFETY: all zeroes is a valid `rusage`, and the call writes only to it.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(who, &mut usage);
        usage
    };
    let micros = |time: libc::timeval| time.tv_sec * 1_000_000 + time.tv_usec;
    [
        micros(usage.ru_utime),
        micros(usage.ru_stime),
        usage.ru_maxrss,
        usage.ru_ixrss,
        usage.ru_idrss,
        usage.ru_isrss,
        usage.ru_minflt,
        usage.ru_majflt,
        usage.ru_nswap,
        usage.ru_inblock,
        usage.ru_oublock,
        usage.ru_msgsnd,
        usage.ru_msgrcv,
        usage.ru_nsignals,
        usage.ru_nvcsw,
        usage.ru_nivcsw,
    ]
}

/// The monotonic clock, which all threads and processes share.
#[inline]
pub fn monotonic_nanos() -> u64 {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::Monotonic);
    time.tv_sec as u64 * 1_000_000_000 + time.tv_nsec as u64
}

/// Milliseconds since 1970, to the microsecond.
pub fn unix_millis() -> f64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0.0, |since| since.as_micros() as f64 / 1e3)
}
