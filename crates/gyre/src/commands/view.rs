//! `gyre view`: runs a program and writes a page that steps through the run.

use std::process::ExitCode;

use gyre::Program;
use gyre_insight::view::{About, omissions, write_page};
use gyre_insight::{Recorder, Watch};
use gyre_loop::code::Following;

use super::observe::{run_observed, sources_of, title_of};
use super::output::{OutputFile, say};
use super::{Command, OptionSpec, Options, Takes};

pub const COMMAND: Command = Command {
    name: "view",
    summary: "Run FILE and write one HTML file that steps through the run",
    details: "The file shows the call stack, the queues and the output at each step, and so holds your source and all\n\
              that the program printed. It is written when the program ends, on Ctrl-C and on SIGUSR2.",
    options: &[OptionSpec::new("--output", Takes::File("OUT")).short('o').help("Where (default gyre-view.html)")],
    run,
};

/// With the limit on moves, this keeps the page to a size that a browser opens in seconds.
const EVENT_LIMIT: usize = 400_000;
const FOLLOWING: Following = Following { passes_per_line: 25, most_moves: 200_000, largest_script: 200_000 };

fn run(program: Program, options: Options) -> Result<ExitCode, String> {
    let file = OutputFile::new(options.value("--output").unwrap_or("gyre-view.html"), &program)?;
    let (title, is_page) = (title_of(&program), program.as_page().is_some());
    let sources = sources_of(&program);
    let watch = Watch::new(Recorder::new(EVENT_LIMIT).with_code(FOLLOWING));
    run_observed(program, watch.clone(), move || {
        let record = watch.with(|recorder, now| recorder.record(now).clone());
        let about = About { title: &title, is_page, sources: &sources, following: FOLLOWING };
        file.write(|out| write_page(&record, &about, out))?;
        say(&format!("gyre: wrote {}, which any browser opens\n", file.name));
        omissions(&record, &about).iter().for_each(|omission| say(&format!("gyre: {omission}\n")));
        Ok(())
    })
}
