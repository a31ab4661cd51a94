//! gyre is a JavaScript runtime whose event loop can be seen, controlled and replayed.

mod library;

pub use gyre_loop::{Choice, Event, Host, Instant, Kind, Phase, Site, Ticket};
pub use gyre_node::CommandLine;

/// A Node program, ready to run on the calling thread.
pub struct Program {
    pub command_line: CommandLine,
    /// Watches and steers the loop.
    pub host: Option<Box<dyn Host>>,
    /// How much of the calling thread's stack is free.
    pub stack_size: usize,
}

impl Program {
    /// Runs it to its end. `finish` gets the exit status before the engine is taken down.
    pub fn run<R>(self, finish: impl FnOnce(i32) -> R) -> R {
        let launch = gyre_node::Launch {
            entry: self.command_line.entry(),
            command_line: self.command_line,
            library: library::load,
            self_hosted_cache: Some(library::self_hosted_cache()),
            stack_size: self.stack_size,
        };
        gyre_node::run(launch, self.host, finish)
    }
}
