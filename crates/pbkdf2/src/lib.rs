//! PBKDF2-HMAC (RFC 8018) over SHA-1 and SHA-2, with independent blocks in vector lanes.
//!
//! A block of output is a chain of HMACs that cannot be split, but blocks do not depend on each
//! other. So the blocks of one long key, or of several keys with the same hash and iteration
//! count, take a lane each and cost little more than one. [`Backlog`] finds such keys among the
//! jobs that wait for a thread pool.

mod backlog;
#[macro_use]
mod compression;
mod constants;
mod derive;
mod dispatch;
#[cfg(target_arch = "x86_64")]
mod interleaved;
mod kernel;
mod word;

pub use backlog::{Backlog, Ticket};
pub use derive::{Cost, Hash, Request, derive};
pub use dispatch::Level;
