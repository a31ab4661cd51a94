//! The natives of node:tty.

use gyre_engine::{Binding, Cx, Result, binding};
use gyre_sys::{errno, tty};

pub(crate) const BINDING: Binding = binding!("tty", [set_raw_mode, window_size]);

/// 0, or a negative errno.
fn set_raw_mode(_: &mut Cx, fd: i32, is_raw: bool) -> Result<i32> {
    Ok(tty::set_raw_mode(fd, is_raw).map_or_else(|error| errno::of(&error), |()| 0))
}

/// Columns and rows.
fn window_size(_: &mut Cx, fd: i32) -> Result<Option<(u16, u16)>> {
    Ok(tty::window_size(fd).ok())
}
