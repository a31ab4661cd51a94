//! Everything that is particular to Linux. Nothing here knows the engine or the loop.

#![allow(unsafe_code)]

/// A table of the C library's constants with their names.
macro_rules! named {
    ($($name:ident)*) => { &[$((stringify!($name), libc::$name as i32)),*] };
}

/// `eprintln!` that waits for a full pipe, and does not panic if nobody reads it.
#[macro_export]
macro_rules! say {
    ($($text:tt)*) => { _ = $crate::net::write_all_waiting(2, (format!($($text)*) + "\n").as_bytes()) };
}

pub mod child;
pub mod clock;
pub mod courier;
pub mod crypto;
pub mod env;
pub mod errno;
pub mod fs;
pub mod mailbox;
pub mod net;
pub mod os;
pub mod poller;
pub mod pool;
pub mod process;
pub mod signal;
pub mod spin;
pub mod tls;
pub mod tty;
