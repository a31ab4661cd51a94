//! gyre is a JavaScript runtime whose event loop can be seen, controlled and replayed.

mod library;
mod page;

pub use gyre_browser::{Page, PageKind};
pub use gyre_loop::{Choice, Event, Host, Instant, Kind, Phase, Site, Ticket};
pub use gyre_node::CommandLine;
pub use page::page_of;

/// A Node program or a page, ready to run on the calling thread.
pub struct Program {
    pub command_line: CommandLine,
    /// Runs on the browser's loop, in place of what the command line names. See [`page_of`].
    pub page: Option<Page>,
    /// Watches and steers the loop.
    pub host: Option<Box<dyn Host>>,
    /// How much of the calling thread's stack is free.
    pub stack_size: usize,
}

impl Program {
    /// Runs it to its end. `finish` gets the exit status before the engine is taken down.
    pub fn run<R>(self, finish: impl FnOnce(i32) -> R) -> R {
        if let Some(page) = self.page {
            let launch = gyre_browser::Launch {
                page,
                timeout: self.command_line.timeout(),
                heap: self.command_line.heap(),
                library: library::load,
                self_hosted_cache: Some(library::self_hosted_cache()),
                stack_size: self.stack_size,
            };
            return gyre_browser::run(launch, self.host, finish);
        }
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
