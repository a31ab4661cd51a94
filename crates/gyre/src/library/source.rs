//! Where built-in JavaScript lives, how it is named, and the script that a module becomes. The build script shares
//! this file.

use super::promotion::{Promoted, promote};

/// Whom a module is compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Audience {
    Node,
    Pages,
}

impl Audience {
    /// The crates whose `src` folders hold its modules. An id is the crate and the path, with no `.js` or `/index.js`.
    pub fn crates(self) -> [&'static str; 3] {
        match self {
            Self::Node => ["gyre", "node", "runtime"],
            Self::Pages => ["browser", "gyre", "runtime"],
        }
    }

    /// A script whose value is the module's function. No two modules of an audience may have the same `number`.
    pub fn script(self, source: &str, number: usize) -> String {
        let Promoted { declaration, body } = match self {
            Self::Node => promote(source, number),
            Self::Pages => Promoted { declaration: String::new(), body: source.into() },
        };
        format!("{declaration}(function (module, exports, require, native) {{ 'use strict'; {body}\n}})")
    }
}

/// The name in stacks, by which tools and people tell our frames from theirs.
pub fn file_name(id: &str) -> String {
    let internal = || format!("node:internal/{}", id.trim_start_matches("runtime/"));
    id.strip_prefix("node/").map_or_else(internal, |name| format!("node:{name}"))
}
