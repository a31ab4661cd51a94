//! A JavaScript context on a loop, and the APIs that Node programs and pages share.
//!
//! A source of callbacks is built from a few parts: a [`Callback`] to call, a [`Watch`] on a descriptor or a [`Job`]
//! on the pool to say when, and a [`Hold`] to keep the loop alive meanwhile.

mod builtins;
mod bytes;
mod callback;
mod clock;
mod compression;
mod context;
pub mod crypto;
mod data;
mod deadline;
pub mod encoding;
mod engine_tasks;
mod errors;
mod es_modules;
mod follow;
mod heap;
mod hold;
mod http;
mod introspect;
mod io;
mod jobs;
pub mod messaging;
mod runtime;
mod setup;
mod socket;
mod steering;
mod url;
mod watching;

pub use builtins::{Library, call_export, exported, new_require, require};
pub use bytes::join_bytes;
pub use callback::Callback;
pub use data::Data;
pub use deadline::Tenancy;
pub use errors::{OrOsError, OsError};
pub use gyre_sys::poller::{Interest, Readiness};
pub use gyre_sys::pool::Lane;
pub use heap::{HeapOptions, report_heap_exhaustion};
pub use hold::Hold;
pub use io::{Remote, Watch, Watcher};
pub use jobs::{Completion, Job, submit};
pub use runtime::{Deferred, Policy, Runtime, run_task};
pub use setup::{Setup, StartError};
pub use steering::{Courier, Steerable};

const BINDINGS: &[gyre_engine::Binding] = &[
    builtins::BINDING,
    bytes::BINDING,
    clock::BINDING,
    compression::BINDING,
    context::BINDING,
    crypto::BINDING,
    crypto::CIPHER_BINDING,
    crypto::DERIVATION_BINDING,
    crypto::KEYS_BINDING,
    crypto::PRIMES_BINDING,
    encoding::BINDING,
    engine_tasks::BINDING,
    errors::BINDING,
    es_modules::BINDING,
    url::BINDING,
    http::BINDING,
    introspect::BINDING,
    messaging::BINDING,
    socket::BINDING,
    socket::TLS_BINDING,
    steering::BINDING,
];
