//! Everything that is particular to Linux. Nothing here knows the engine or the loop.

#![allow(unsafe_code)]

pub mod env;
pub mod errno;
pub mod mailbox;
pub mod poller;
pub mod pool;
pub mod process;
pub mod signal;
