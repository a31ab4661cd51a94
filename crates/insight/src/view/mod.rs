//! Writes a record as one HTML page that plays it. The page needs no other file and no network.

mod data;

use std::io::{self, Write};

use gyre_loop::code::Following;

use crate::record::Record;
use crate::source::Sources;

/// Each file becomes the body of a function of `exports` and `require`.
macro_rules! modules {
    ($($name:literal),*) => {
        concat!($($name, ": (exports, require) => {\n", include_str!(concat!("page/", $name, ".js")), "},\n"),*)
    };
}

const MARKUP: &str = concat!(include_str!("page/page.html"), "<style>\n", include_str!("page/style.css"), "</style>\n");

const SCRIPT: &str = concat!(
    "<script>\n'use strict';\n{\nconst bodies = {\n",
    modules!(
        "dom",
        "format",
        "highlight",
        "lanes",
        "main",
        "names",
        "output",
        "player",
        "queues",
        "record",
        "ring",
        "search",
        "source",
        "stack",
        "steps",
        "story",
        "timeline"
    ),
    "};\n",
    "const loaded = {};\n",
    "const require = (name) => loaded[name] ?? (bodies[name]((loaded[name] = {}), require), loaded[name]);\n",
    "require('main');\n}\n</script>\n",
);

/// What the page says of a run, besides its record.
pub struct About<'a> {
    pub title: &'a str,
    pub is_page: bool,
    pub sources: &'a Sources,
    pub following: Following,
}

pub fn write_page(record: &Record, about: &About<'_>, out: &mut dyn Write) -> io::Result<()> {
    // In JSON a `<` can only be inside a string, and without one nothing can end the element or open a comment.
    let json = data::to_json(record, about).replace('<', "\\u003c");
    write!(out, "{MARKUP}<script id=\"record\" type=\"application/json\">{json}</script>\n{SCRIPT}")
}

/// What the record leaves out, a sentence for each thing.
pub fn omissions(record: &Record, about: &About<'_>) -> Vec<String> {
    let seconds = |at: gyre_loop::Instant| at.fractional_millis() / 1e3;
    let Following { most_moves, largest_script, .. } = about.following;
    let mut notes = Vec::new();
    if record.is_truncated {
        notes.push(format!("The recording was full after {:.1} s, and the run went on.", seconds(record.end)));
    }
    if let Some(at) = record.code.stopped {
        notes.push(format!("Lines and calls were followed for {:.1} s, up to the limit of {most_moves}.", seconds(at)));
    }
    for name in &record.code.passed_over {
        let (name, kilobytes) = (about.sources.file_name(name), largest_script / 1000);
        notes.push(format!("{name} is over {kilobytes} kB, so its lines were not followed."));
    }
    notes
}
