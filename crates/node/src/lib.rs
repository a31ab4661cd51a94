//! Node's loop and the `node:` modules, a folder for each with its Rust and its JavaScript side by side.

mod bootstrap;
mod buffer;
mod child_process;
mod dgram;
mod dns;
mod driver;
mod fs;
mod module;
mod options;
mod os;
mod parser_stack;
mod path;
mod process;
mod repl;
mod stdio;
mod timers;
mod tty;
mod vm;
mod worker_threads;

pub use bootstrap::{Entry, start};
pub use options::{CommandLine, OPTIONS, OptionSpec, Scope, Takes};

const BINDINGS: &[gyre_engine::Binding] = &[
    bootstrap::BINDING,
    buffer::BINDING,
    child_process::BINDING,
    dgram::BINDING,
    dns::BINDING,
    driver::BINDING,
    fs::BINDING,
    module::BINDING,
    os::BINDING,
    process::BINDING,
    process::SIGNALS_BINDING,
    repl::BINDING,
    path::BINDING,
    stdio::BINDING,
    timers::BINDING,
    tty::BINDING,
    vm::BINDING,
    worker_threads::BINDING,
    // One line for each, so that additions merge.
];
