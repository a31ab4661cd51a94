//! The natives of node:tty.

use gyre_engine::{Binding, Cx, Result, binding};
use gyre_sys::{errno, tty};

pub(crate) const BINDING: Binding = binding!("tty", [set_raw_mode, window_size]);

/// An embedder's process outlives the program, and gets its terminal back.
#[derive(Default)]
struct ChangedMode;

impl Drop for ChangedMode {
    fn drop(&mut self) {
        tty::restore_terminals();
    }
}

/// 0, or a negative errno.
fn set_raw_mode(cx: &mut Cx, fd: i32, is_raw: bool) -> Result<i32> {
    cx.state::<ChangedMode>();
    Ok(errno::status(tty::set_raw_mode(fd, is_raw)))
}

/// Columns and rows.
fn window_size(_: &mut Cx, fd: i32) -> Result<Option<(u16, u16)>> {
    Ok(tty::window_size(fd).ok())
}
