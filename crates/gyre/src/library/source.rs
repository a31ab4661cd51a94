//! Where built-in JavaScript lives and how it is named. The build script shares this file.

/// The crates whose `src` folders hold it. A module's id is the crate and the path, with no `.js` or `/index.js`.
pub const CRATES: [&str; 4] = ["browser", "gyre", "node", "runtime"];

/// The name in stacks, by which tools and people tell our frames from theirs.
pub fn file_name(id: &str) -> String {
    let internal = || format!("node:internal/{}", id.trim_start_matches("runtime/"));
    id.strip_prefix("node/").map_or_else(internal, |name| format!("node:{name}"))
}

pub fn wrap(source: &str) -> String {
    format!("(function (module, exports, require, native) {{ 'use strict'; {source}\n}})")
}
