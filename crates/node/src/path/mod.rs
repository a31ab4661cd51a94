//! The loop over a path's segments, for posix.js.

use gyre_engine::{Binding, Chars, Cx, IntoJs, Result, Str, Value, binding};

pub(crate) const BINDING: Binding = binding!(pure "path", [drop_redundant_segments]);

fn drop_redundant_segments<'s>(cx: &mut Cx<'s>, path: Str<'s>) -> Result<Value<'s>> {
    match path.chars(cx) {
        Chars::Latin1(path) => Chars::Latin1(&collapsed(path)).into_js(cx),
        Chars::Utf16(path) => Chars::Utf16(&collapsed(path)).into_js(cx),
    }
}

/// Without empty segments, `.`, a `..` that can be resolved, or a trailing slash.
fn collapsed<Unit: Copy + PartialEq + From<u8>>(path: &[Unit]) -> Vec<Unit> {
    let [slash, dot] = b"/.".map(Unit::from);
    let root = usize::from(path.first() == Some(&slash));
    let mut kept = Vec::with_capacity(path.len());
    kept.extend_from_slice(&path[..root]);
    // What no `..` can remove: the root, or the `..` segments that lead.
    let mut floor = root;
    for segment in path.split(|&unit| unit == slash).filter(|&segment| !segment.is_empty() && segment != [dot]) {
        let goes_up = segment == [dot, dot];
        if goes_up && (kept.len() > floor || root == 1) {
            kept.truncate(kept.iter().rposition(|&unit| unit == slash).unwrap_or(0).max(floor));
            continue;
        }
        if kept.len() > root {
            kept.push(slash);
        }
        kept.extend_from_slice(segment);
        if goes_up {
            floor = kept.len();
        }
    }
    if kept.is_empty() { vec![dot] } else { kept }
}
