//! Why a program did not start, or gave no value.

use std::fmt;

/// Its text is fit to show to a user.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The program's settings do not go together, or name a schedule that cannot be read.
    Settings(String),
    /// A page's file cannot be read, this thread has a runtime already, or the system lacks the resources.
    Start(String),
    /// The code threw, its promise was rejected, or its value is of another type. The text has the stack, if any.
    Thrown(String),
    /// Nothing is left that could settle the code's promise.
    Unsettled,
    /// The program has ended with this status, as by `process.exit`, an uncaught error or its timeout.
    Exited(i32),
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Settings(text) | Self::Start(text) | Self::Thrown(text) => out.write_str(text),
            Self::Unsettled => out.write_str("the loop ran dry before the promise was settled"),
            Self::Exited(status) => write!(out, "the program has exited with status {status}"),
        }
    }
}

impl std::error::Error for Error {}
