//! `gyre trace`: runs a program and writes a trace that Perfetto opens.

use std::process::ExitCode;

use gyre::Program;
use gyre_insight::{Recorder, Watch, write_trace};

use super::observe::{run_observed, title_of};
use super::output::{OutputFile, say};
use super::{Command, OptionSpec, Options, Takes};

pub const COMMAND: Command = Command {
    name: "trace",
    summary: "Run FILE and write a trace for Perfetto",
    details: "The trace has phases, callbacks, stack samples, pool threads, frames and collections.\n\
              It is written when the program ends, on Ctrl-C and on SIGUSR2. Open it at https://ui.perfetto.dev.",
    options: &[OptionSpec::new("--output", Takes::File("OUT")).short('o').help("Where (default gyre-trace.json)")],
    run,
};

/// Keeps the file to about 200 MB, which a browser tab can still load.
const EVENT_LIMIT: usize = 1_000_000;

fn run(program: Program, options: Options) -> Result<ExitCode, String> {
    let file = OutputFile::new(options.value("--output").unwrap_or("gyre-trace.json"), &program)?;
    let (title, watch) = (title_of(&program), Watch::new(Recorder::new(EVENT_LIMIT)));
    run_observed(program, watch.clone(), move || {
        let record = watch.with(|recorder, now| recorder.record(now).clone());
        file.write(|out| write_trace(&record, &title, out))?;
        say(&format!("gyre: wrote {}, which https://ui.perfetto.dev opens\n", file.name));
        if record.is_truncated {
            let seconds = record.end.fractional_millis() / 1e3;
            say(&format!("gyre: it covers the first {seconds:.1} s, as a trace holds {EVENT_LIMIT} events\n"));
        }
        Ok(())
    })
}
