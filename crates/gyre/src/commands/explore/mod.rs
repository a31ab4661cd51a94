//! `gyre explore`: runs a program under many schedules, and reports the simplest that makes it fail.

mod runner;

use std::io::ErrorKind;
use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::time::Instant;

use gyre::{CommandLine, Program};
use gyre_control::{Explorer, Failure, Finding, Verdict, report};
use gyre_node::Entry;
use indicatif::{ProgressBar, ProgressStyle};

use super::output::{OutputFile, say};
use super::{Command, OptionSpec, Options, Takes};
use runner::Processes;

pub const COMMAND: Command = Command {
    name: "explore",
    summary: "Run FILE in other legal orders until it fails, say why, and save that order for --replay",
    details: "Each run is a new process on the virtual clock. The exit status is 1 if one failed, and 0 if none did.\n\
              For a test suite, explore its runner: gyre explore node_modules/.bin/mocha test/upload.js",
    options: &[
        OptionSpec::new("--runs", Takes::Value("N")).help("How many schedules to try (default 200)"),
        OptionSpec::new("--seed", Takes::Value("S")).help("The first schedule's number (default 1)"),
        OptionSpec::new("--save", Takes::File("SCHEDULE"))
            .help("Where a failing one goes (default gyre-schedule.json)"),
        OptionSpec::new("--max-delay", Takes::Value("MS"))
            .help("The most that a run's delays add up to (default 1500)"),
        OptionSpec::new("--same-output", Takes::Nothing)
            .help("Also fail if standard output differs from the first run's"),
        OptionSpec::new("--jobs", Takes::Value("N")).help("Runs at a time (default one for each core)"),
    ],
    run,
};

const DEFAULT_RUNS: u64 = 200;
/// Under the 2 s that mocha gives a test.
const DEFAULT_MAX_DELAY_MS: u64 = 1500;
/// Seeds stay exact in any reader of JSON.
const MOST_SEEDS: u64 = 1 << 52;
const FAIL_ON_ERROR: &str = "--fail-on-error";
const INTERRUPTED: u8 = 130;

fn run(program: Program, options: Options) -> Result<ExitCode, String> {
    let line = program.command_line();
    if line.has("--replay") {
        return Err("explore makes schedules of its own, and takes no --replay".into());
    }
    if matches!(line.entry(), Entry::Stdin { .. } | Entry::Repl) {
        return Err("explore needs a file to run".into());
    }
    let cores = std::thread::available_parallelism().map_or(1, usize::from) as u64;
    let first_seed = number(&options, "--seed", 0..=MOST_SEEDS)?.unwrap_or(1);
    let runs = number(&options, "--runs", 1..=MOST_SEEDS)?.unwrap_or(DEFAULT_RUNS);
    let threads = number(&options, "--jobs", 1..=1024)?.unwrap_or(cores).min(runs) as usize;
    let max_delay_ms = number(&options, "--max-delay", 1..=1_000_000)?.unwrap_or(DEFAULT_MAX_DELAY_MS);
    let file = OutputFile::new(options.value("--save").unwrap_or("gyre-schedule.json"), &program)?;

    let separator = line.arguments.first().filter(|word| word.starts_with('-')).map(|_| "--".to_string());
    // A page has no other way to fail.
    let strictness = (program.as_page().is_some() && !line.has(FAIL_ON_ERROR)).then(|| FAIL_ON_ERROR.to_string());
    let words = strictness.iter().chain(&line.exec_arguments).chain(&separator).chain(&line.arguments);
    let words: Vec<_> = words.cloned().collect();
    let runner =
        Processes::new(words.clone(), progress_bar(runs)).map_err(|error| format!("cannot explore: {error}"))?;
    let explorer = Explorer {
        runner: &runner,
        seeds: first_seed..first_seed + runs,
        threads,
        start_ms: gyre_sys::process::unix_millis() as u64,
        budget_micros: max_delay_ms as u32 * 1000,
        time_limit: line.timeout(),
        compares_output: options.value("--same-output").is_some(),
    };
    let start = Instant::now();
    let verdict = explorer.explore();
    let runs_made = runner.bar.position();
    runner.bar.finish_and_clear();
    let verdict = match verdict {
        Err(error) if error.kind() == ErrorKind::Interrupted => {
            say(&format!("gyre: interrupted after {runs_made} runs\n"));
            return Ok(ExitCode::from(INTERRUPTED));
        }
        verdict => verdict.map_err(|error| format!("cannot explore: {error}"))?,
    };
    say(&report(&verdict, &explorer.seeds, start.elapsed()));
    match verdict {
        Verdict::Passes(_) => return Ok(ExitCode::SUCCESS),
        Verdict::FailsUnchanged(_) if options.value("--save").is_none() => {}
        Verdict::FailsUnchanged(finding) | Verdict::Fails { finding, .. } | Verdict::Unrepeatable { finding, .. } => {
            say(&save(&finding, &file, line, &words).unwrap_or_else(|fault| format!("gyre: {fault}\n")));
        }
    }
    Ok(ExitCode::FAILURE)
}

fn number(options: &Options, name: &str, range: RangeInclusive<u64>) -> Result<Option<u64>, String> {
    let parse = |text: &str| {
        let fault = || format!("{name} takes a whole number from {} to {}, not {text}", range.start(), range.end());
        text.parse().ok().filter(|number| range.contains(number)).ok_or_else(fault)
    };
    options.value(name).map(parse).transpose()
}

/// It only shows on a terminal.
fn progress_bar(runs: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("exploring {bar:30} {pos}/{len} runs, {elapsed}");
    ProgressBar::new(runs).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// Returns what to tell the user.
fn save(finding: &Finding, file: &OutputFile, line: &CommandLine, words: &[String]) -> Result<String, String> {
    file.write(|out| out.write_all(finding.schedule.to_json().as_bytes()))?;
    let schedule = if file.name.starts_with('-') { format!("./{}", file.name) } else { file.name.clone() };
    let mut command = vec!["gyre".into(), "--replay".into(), schedule];
    if let (Failure::Overrun(limit), None) = (finding.failure, line.timeout()) {
        command.extend(["--timeout".into(), limit.as_secs_f64().ceil().to_string()]);
    }
    let command =
        shlex::try_join(command.iter().chain(words).map(String::as_str)).map_err(|error| error.to_string())?;
    Ok(format!("\nThe schedule is saved in {}. To replay it:\n  {command}\n", file.name))
}
