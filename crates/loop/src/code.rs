//! What an observer that follows the user's code is told. Scripts and functions are numbered from zero as they are told.

/// How much of the user's code is followed. Following a line costs microseconds, so a hot loop must drop out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Following {
    /// How often a line is reported within one outermost call of the user's code.
    pub passes_per_line: u32,
    pub most_moves: usize,
    /// In bytes. A larger script is taken for a bundle of libraries.
    pub largest_script: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Code {
    Script(UserScript),
    Function(UserFunction),
    Move(Move),
    /// The name of a script that is too large to follow.
    PassedOver(String),
    /// The last move has been told.
    LimitReached,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UserScript {
    /// As in [`crate::Site::file`].
    pub file: String,
    /// What the engine compiled: without its types, and perhaps only a part of the file.
    pub text: String,
    /// Zero if the text starts with the head of a CommonJS wrapper.
    pub first_line: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UserFunction {
    pub script: u32,
    /// The engine's name for it.
    pub name: Option<String>,
    /// It is the body of a script or a module.
    pub is_top_level: bool,
}

/// A change to the stack of the user's functions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// `resumes` is the number of an earlier [`Exit::Await`], counting from zero.
    Enter {
        function: u32,
        line: u32,
        column: u32,
        resumes: Option<u32>,
    },
    /// The innermost function has come to this line.
    Line(u32),
    Leave(Exit),
    /// The line has had its share of passes.
    Skip {
        function: u32,
        line: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Return,
    Throw,
    Await,
    Yield,
    /// The run was ended in its midst.
    Stop,
}
