//! Output straight to a descriptor, which waits until all of it is written.

mod burst;

use gyre_engine::{Binding, Bytes, Cx, Result, Str, binding};
use gyre_runtime::Runtime;
use gyre_sys::errno;
use gyre_sys::net::{FileKind, classify, write_all_waiting};

pub(crate) const BINDING: Binding =
    binding!("stdio", [is_terminal, write_bytes, write_text, take_held_failure], pure [print, write_or_hold]);

/// 0, or a negative errno.
fn write(cx: &Cx<'_>, fd: i32, bytes: &[u8]) -> Result<i32> {
    Runtime::of(cx).note_output(fd, bytes);
    Ok(errno::status(write_all_waiting(fd, bytes)))
}

fn write_text(cx: &mut Cx, fd: i32, text: Str) -> Result<i32> {
    write(cx, fd, text.to_utf8(cx).as_bytes())
}

/// For the console of a thread that shares its memory with no other.
fn print(cx: &mut Cx, fd: i32, text: Str) -> Result<()> {
    write_unless_held(cx, fd, text.to_utf8(cx).as_bytes()).map(drop)
}

fn write_or_hold(cx: &mut Cx, fd: i32, bytes: Bytes) -> Result<Option<i32>> {
    write_unless_held(cx, fd, bytes.get(cx))
}

/// As `write`, or `None` if the bytes are held.
fn write_unless_held(cx: &Cx, fd: i32, bytes: &[u8]) -> Result<Option<i32>> {
    (!burst::hold(cx, fd, bytes)).then(|| write(cx, fd, bytes)).transpose()
}

fn take_held_failure(cx: &mut Cx, fd: usize) -> Result<i32> {
    Ok(burst::take_failure(cx, fd))
}

fn write_bytes(cx: &mut Cx, fd: i32, bytes: Bytes) -> Result<i32> {
    write(cx, fd, bytes.get(cx))
}

fn is_terminal(_: &mut Cx, fd: i32) -> Result<bool> {
    Ok(classify(fd).is_ok_and(|kind| kind == FileKind::Terminal))
}
