//! A small safe layer over SpiderMonkey, and the only crate that names it.
//!
//! # Rules that the types enforce
//! - A [`Value`] is rooted until the [`Cx`] scope that made it ends. A [`Root`] keeps one for longer.
//! - Whatever can run JavaScript or collect garbage takes `&mut Cx`. The contents of strings and buffers are lent
//!   under a borrow of the `Cx`, so they cannot be held across either.
//! - A native is a plain function from `&mut Cx` and [`FromJs`] arguments to `Result<impl IntoJs>`; see [`binding!`].

#![allow(unsafe_code)]

mod buffer;
mod bytes;
mod clone;
mod convert;
mod cx;
mod debugger;
mod effects;
mod engine;
mod error;
mod external;
mod heap;
mod helpers;
mod introspect;
mod lazy;
mod microtask;
mod module;
mod native;
mod object;
mod probe;
mod promise;
mod realm;
mod remainder;
mod roots;
mod script;
mod shim;
mod stack;
mod states;
mod string;
mod surroundings;
mod tasks;
mod tree;
pub mod unicode;
mod value;

pub use buffer::Buffer;
pub use bytes::{ArrayBuffer, Bytes, allocation_failed, copy_of, room_for};
pub use clone::Serialized;
pub use convert::{BigInt, FromJs, Index, IntoArgs, IntoJs, Null, Numbers};
pub use cx::Cx;
pub use effects::Holder;
pub use engine::{Engine, EngineOptions, Interrupter, Urgency};
pub use error::{Error, ErrorClass, Exception, Result, Throwable};
pub use external::Weighed;
pub use heap::{HeapStatistics, is_heap_exhausted};
pub use microtask::{Microtask, queued_microtasks};
pub use module::{ModuleHooks, ModuleRecord};
pub use native::{Args, Binding, Callable, Native, NativeEntry};
pub use probe::Probe;
pub use promise::{Promise, PromiseState, Rejection};
pub use roots::Root;
pub use script::{Origin, Script};
pub use stack::Frame;
pub use string::{Chars, Interned, Latin1, OwnedChars, Pinned, Str};
pub use surroundings::Surroundings;
pub use tasks::{EngineTask, TaskQueue};
pub use tree::Tree;
pub use value::{Function, Object, Value};

/// The engine frees with `free` the bytes that it adopts from a `Vec`, so Rust has to allocate with `malloc`.
#[global_allocator]
static ALLOCATOR: std::alloc::System = std::alloc::System;
