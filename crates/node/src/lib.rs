//! Node's loop and the `node:` modules, a folder for each with its Rust and its JavaScript side by side.

mod bootstrap;
mod driver;
mod module;
mod options;
mod process;
mod repl;
mod stdio;
mod timers;
mod vm;

pub use bootstrap::{Entry, Launch, run};
pub use options::CommandLine;

const BINDINGS: &[gyre_engine::Binding] = &[
    bootstrap::BINDING,
    driver::BINDING,
    module::BINDING,
    process::BINDING,
    process::SIGNALS_BINDING,
    repl::BINDING,
    stdio::BINDING,
    timers::BINDING,
    vm::BINDING,
    // One line for each, so that additions merge.
];
