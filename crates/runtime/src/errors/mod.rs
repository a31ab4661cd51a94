//! Errors from the operating system, and the stacks of all errors.

use std::io;
use std::path::Path;

use gyre_engine::{Binding, Cx, Frame, Object, Result, Throwable, Value, binding};
use gyre_sys::errno;

use crate::call_export;

pub(crate) const BINDING: Binding = binding!(
    pure "errors",
    [errno_name, errno_message, errno_table, capture_stack, stack_of_error, last_throw_site, frames_of]
);

/// Becomes an error with `errno`, `code` and `syscall`, in one of the shapes of `system.js`.
#[derive(Debug)]
pub struct OsError {
    errno: i32,
    syscall: &'static str,
    subject: Subject,
}

#[derive(Debug)]
enum Subject {
    None,
    File { path: Option<String>, dest: Option<String> },
}

impl OsError {
    /// `write EPIPE`
    pub fn new(error: impl Into<io::Error>, syscall: &'static str) -> Self {
        Self { errno: errno::of(&error.into()), syscall, subject: Subject::None }
    }

    /// `ENOENT: no such file or directory, open 'path'`
    pub fn on_file(self, path: Option<&Path>, dest: Option<&Path>) -> Self {
        let text = |path: Option<&Path>| path.map(|path| path.to_string_lossy().into_owned());
        Self { subject: Subject::File { path: text(path), dest: text(dest) }, ..self }
    }
}

impl Throwable for OsError {
    fn to_value<'s>(&self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        let (module, errno, syscall) = ("runtime/errors/system", self.errno, self.syscall);
        match &self.subject {
            Subject::None => call_export(cx, module, "errnoError", (errno, syscall)),
            Subject::File { path, dest } => {
                call_export(cx, module, "fileError", (errno, syscall, path.as_deref(), dest.as_deref()))
            }
        }
    }
}

pub trait OrOsError<T> {
    fn or_os_error(self, syscall: &'static str) -> Result<T>;
    fn or_file_error(self, syscall: &'static str, path: impl AsRef<Path>) -> Result<T>;
}

impl<T, E: Into<io::Error>> OrOsError<T> for Result<T, E> {
    fn or_os_error(self, syscall: &'static str) -> Result<T> {
        self.map_err(|error| OsError::new(error, syscall).into())
    }

    fn or_file_error(self, syscall: &'static str, path: impl AsRef<Path>) -> Result<T> {
        self.map_err(|error| OsError::new(error, syscall).on_file(Some(path.as_ref()), None).into())
    }
}

fn errno_name(_: &mut Cx, number: i32) -> Result<String> {
    Ok(errno::describe(number).map_or_else(|| unknown(number), |(name, _)| name.into()))
}

fn errno_message(_: &mut Cx, number: i32) -> Result<String> {
    Ok(errno::describe(number).map_or_else(|| unknown(number), |(_, message)| message.into()))
}

fn unknown(number: i32) -> String {
    format!("Unknown system error {number}")
}

fn errno_table(_: &mut Cx) -> Result<Vec<(i32, &'static str, &'static str)>> {
    Ok(errno::TABLE.to_vec())
}

fn capture_stack<'s>(cx: &mut Cx<'s>, limit: u32, below: Value) -> Result<Option<Object<'s>>> {
    cx.capture_stack(limit, below.as_function())
}

fn stack_of_error<'s>(cx: &mut Cx<'s>, error: Object) -> Result<Option<Object<'s>>> {
    Ok(cx.stack_of_error(error))
}

fn last_throw_site<'s>(cx: &mut Cx<'s>) -> Result<Option<Object<'s>>> {
    Ok(cx.last_throw_site())
}

fn frames_of(cx: &mut Cx, stack: Option<Object>) -> Result<Vec<Frame>> {
    Ok(stack.map(|stack| cx.frames(stack)).unwrap_or_default())
}
