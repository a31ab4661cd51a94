//! New arrays of bytes. Unlike those that a script makes, they are not cleared before they are filled.

use gyre_engine::{Binding, Bytes, Cx, Index, Result, binding, copy_of, room_for};

use crate::encoding::clamped;

pub(crate) const BINDING: Binding = binding!(pure "bytes", [copy_of_part, join_bytes]);

fn copy_of_part(cx: &mut Cx, view: Bytes, start: Index, end: Index) -> Result<Vec<u8>> {
    let bytes = view.get(cx);
    copy_of(&bytes[clamped(start.0, end.0, bytes.len())])
}

/// The first `length` bytes of `parts`.
pub fn join_bytes(cx: &mut Cx, parts: Vec<Bytes>, length: usize) -> Result<Vec<u8>> {
    let mut joined = room_for(length)?;
    for bytes in parts.iter().map(|part| part.get(cx)) {
        joined.extend_from_slice(&bytes[..bytes.len().min(length - joined.len())]);
    }
    Ok(joined)
}
