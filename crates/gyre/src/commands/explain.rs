//! `gyre explain`: runs a program, then says what went wrong with its loop and where.

use std::process::ExitCode;
use std::time::Duration;

use gyre::Program;
use gyre_insight::{Diagnoser, Recorder, Watch, order, report};

use super::observe::{run_observed, sources_of};
use super::output::{OutputFile, say};
use super::{Command, OptionSpec, Options, Takes, colour};

pub const COMMAND: Command = Command {
    name: "explain",
    summary: "Run FILE, then say what held up its loop or kept it alive, and on which line",
    details: "The report goes to standard error when the program ends. For one that does not end, press Ctrl-C, give\n\
              --timeout, or send SIGUSR2 for the report so far. The exit status is the program's.",
    options: &[
        OptionSpec::new("--json", Takes::File("OUT")).help("Write the findings as JSON too"),
        OptionSpec::new("--blocked-ms", Takes::Value("MS")).help("How long a callback may hold the loop (default 100)"),
        OptionSpec::new("--order", Takes::Nothing).help("List each line of output with why it came when it did"),
    ],
    run,
};

const DEFAULT_LIMIT: Duration = Duration::from_millis(100);
const ORDER_EVENT_LIMIT: usize = 1_000_000;

fn run(program: Program, options: Options) -> Result<ExitCode, String> {
    let limit = options.value("--blocked-ms").map_or(Ok(DEFAULT_LIMIT), milliseconds)?;
    let json = options.value("--json").map(|name| OutputFile::new(name, &program)).transpose()?;
    let recorder = options.value("--order").map(|_| Recorder::new(ORDER_EVENT_LIMIT));
    let sources = sources_of(&program);
    let in_colour = colour::suits(&std::io::stderr());
    let watch = Watch::new((Diagnoser::new(limit), recorder));
    run_observed(program, watch.clone(), move || {
        let (mut diagnosis, steps) = watch.with(|(diagnoser, recorder), now| {
            (diagnoser.diagnosis(now), recorder.as_mut().map(|recorder| order::to_text(recorder.record(now), &sources)))
        });
        diagnosis.correct_lines(&sources);
        // The file comes first, for whoever waits for the text and then reads it.
        let write =
            |file: &OutputFile| file.write(|out| out.write_all(report::to_json(&diagnosis, &sources).as_bytes()));
        let written = json.as_ref().map_or(Ok(()), write);
        say(&format!("\n{}{}", steps.unwrap_or_default(), report::to_text(&diagnosis, &sources, in_colour)));
        written
    })
}

fn milliseconds(text: &str) -> Result<Duration, String> {
    let limit = text.parse::<f64>().ok().and_then(|millis| Duration::try_from_secs_f64(millis / 1e3).ok());
    limit.filter(|limit| !limit.is_zero()).ok_or_else(|| format!("--blocked-ms takes a number above zero, not {text}"))
}
