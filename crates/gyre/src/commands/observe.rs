//! Runs a program under an observer, and has it report however the run ends.

use std::process::ExitCode;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use gyre::Program;
use gyre_insight::source::Sources;
use gyre_loop::Observer;
use gyre_sys::process;
use gyre_sys::signal::{self, Overheard, SIGINT, SIGTERM, SIGUSR2};

/// How long a program that listens for an interrupt has to end by itself, before it gets the report so far.
const PATIENCE: Duration = Duration::from_secs(1);

/// `report` is called at the exit, on Ctrl-C, and on each `SIGUSR2`, from any thread. Its error is for the user.
pub fn run_observed(
    program: Program,
    observer: Arc<dyn Observer>,
    report: impl Fn() -> Result<(), String> + Send + Sync + 'static,
) -> Result<ExitCode, String> {
    let line = program.command_line();
    if line.arguments.is_empty() && !line.has("--eval") && !line.has("--test") {
        return Err("this command needs a program: give a file, or - for standard input".into());
    }
    let turn = Mutex::new(());
    let report = Arc::new(move |is_last: bool| {
        let turn = turn.lock().unwrap_or_else(PoisonError::into_inner);
        let outcome = report().inspect_err(|fault| super::output::say(&format!("gyre: {fault}\n")));
        if is_last {
            // No other report may start, for the end of the process to cut short.
            std::mem::forget(turn);
        }
        outcome.is_ok()
    });
    let on_signal = report.clone();
    let listen = |signals: Overheard| {
        std::thread::Builder::new().name("reports".into()).spawn(move || answer_signals(&signals, &*on_signal))
    };
    Overheard::start(&[SIGINT, SIGTERM, SIGUSR2])
        .and_then(listen)
        .map_err(|error| format!("cannot listen for signals: {error}"))?;
    process::before_exit(move |status| if report(true) || status != 0 { status } else { 1 });
    super::exec(program.observer(observer))
}

fn answer_signals(signals: &Overheard, report: &dyn Fn(bool) -> bool) {
    while let Ok((signal, program_listens)) = signals.next() {
        if signal != SIGUSR2 && !program_listens {
            report(true);
            signal::die_of(signal);
        }
        if signal != SIGUSR2 {
            std::thread::sleep(PATIENCE);
        }
        report(false);
    }
}

pub fn sources_of(program: &Program) -> Sources {
    let page = program.as_page().and_then(|page| Some(page.file.canonicalize().ok()?.parent()?.into()));
    Sources::new(std::env::current_dir().unwrap_or_default(), page.map(|folder| (gyre_browser::ORIGIN, folder)))
}

/// What reports call the program.
pub fn title_of(program: &Program) -> String {
    program.command_line().arguments.first().map_or("gyre", String::as_str).into()
}
