//! A run's output, line by line, each with the reason that it came when it did.

use std::fmt::Write;
use std::time::Duration;

use gyre_loop::{Kind, Phase};

use crate::names::{is_micro, phase_name, queue_name};
use crate::record::{Callback, Record, Run, RunId};
use crate::source::{Sources, printable};
use crate::words::span;

/// Output that is wider pushes its own reason to the right.
const WIDEST_COLUMN: usize = 32;
/// How many earlier steps each is checked against for a race.
const RACE_WINDOW: usize = 16;
/// A timer this short may or may not be due when the loop first looks.
const ZERO_DELAY: Duration = Duration::from_micros(1500);
/// Work that came this close to a timer could well have come on its other side.
const CLOSE_CALL: Duration = Duration::from_millis(20);

/// The lines that one run printed in a row.
struct Step {
    run: Option<RunId>,
    /// The callback whose checkpoint the run is part of, or the run itself.
    task: Option<RunId>,
    text: String,
    race: Option<&'static str>,
}

pub fn to_text(record: &Record, sources: &Sources) -> String {
    let steps = steps(record);
    let lines = |step: &Step| step.text.lines().map(printable).collect::<Vec<_>>();
    let widths = steps.iter().flat_map(lines).map(|line| line.chars().count());
    let width = widths.filter(|&width| width <= WIDEST_COLUMN).fold("output".len(), usize::max);
    let names = |step: &Step| {
        let run = step.run.map(|run| record.run(run));
        run.map_or(("", ""), |run| (phase_name(run.phase), queue_name(record.callback(run.callback).kind)))
    };
    let phase_width = steps.iter().map(|step| names(step).0.len()).fold("phase".len(), usize::max);
    let queue_width = steps.iter().map(|step| names(step).1.len()).fold("queue".len(), usize::max);
    let mut text = String::new();
    let mut row = |number: &str, (phase, queue): (&str, &str), line: &str, why: &str| {
        let row = format!("{number:>4}  {phase:<phase_width$}  {queue:<queue_width$}  {line:<width$}  {why}");
        let _ = writeln!(text, "{}", row.trim_end());
    };
    row("step", ("phase", "queue"), "output", "why then");
    for (number, step) in (1..).zip(&steps) {
        let mut why = step.run.map_or("gyre wrote it between callbacks".into(), |run| reason(record, run, sources));
        why.extend(step.race.map(|race| format!(" [usual order only: {race}]")));
        for (index, line) in lines(step).iter().enumerate() {
            row(&number.to_string(), names(step), line, if index == 0 { &why } else { "the same callback goes on" });
        }
    }
    if record.is_truncated {
        text += "The run went on, but no more of it was recorded.\n";
    }
    text + "\n"
}

fn steps(record: &Record) -> Vec<Step> {
    let is_task = |run: &Run| run.parent.is_none() && !is_micro(record.callback(run.callback).kind);
    let tasks: Vec<u32> = (0..).zip(&record.runs).filter(|(_, run)| is_task(run)).map(|(index, _)| index).collect();
    let task_of = |run: RunId| tasks[..tasks.partition_point(|&task| task <= run.0)].last().map(|&task| RunId(task));
    let mut steps: Vec<Step> = Vec::new();
    for output in record.output.iter().filter(|output| !output.text.is_empty()) {
        match steps.last_mut().filter(|step| step.run == output.run) {
            Some(step) => step.text += &output.text,
            None => {
                steps.push(Step {
                    run: output.run,
                    task: output.run.and_then(task_of),
                    text: output.text.clone(),
                    race: None,
                });
            }
        }
    }
    for later in 0..steps.len() {
        for earlier in later.saturating_sub(RACE_WINDOW)..later {
            let tasks = steps[earlier].task.zip(steps[later].task).filter(|(first, second)| first != second);
            if let Some(race) = tasks.and_then(|(first, second)| race(record, record.run(first), record.run(second))) {
                steps[earlier].race.get_or_insert(race);
                steps[later].race.get_or_insert(race);
            }
        }
    }
    steps
}

fn delay_of(timer: &Callback) -> Duration {
    timer.due.map_or(Duration::ZERO, |due| timer.queued.until(due))
}

/// Why `second` could have come before `first`, if it could.
fn race(record: &Record, first: &Run, second: &Run) -> Option<&'static str> {
    let (a, b) = (record.callback(first.callback), record.callback(second.callback));
    if b.queued > first.span.start {
        return None;
    }
    // From any other phase, the check phase comes before the next look at the timers.
    let passes_timers = |immediate: &Callback| {
        let phase = immediate.cause.map(|cause| record.run(cause).phase);
        matches!(phase, Some(Phase::Entry | Phase::Check | Phase::Closing | Phase::Exit))
    };
    let timer_against_immediate = |timer: &Callback, immediate: &Callback| {
        (timer.kind, immediate.kind) == (Kind::Timer, Kind::Immediate)
            && delay_of(timer) <= ZERO_DELAY
            && passes_timers(immediate)
    };
    let is_close = first.span.start.until(second.span.start) < CLOSE_CALL;
    match (a.kind, b.kind) {
        _ if timer_against_immediate(a, b) || timer_against_immediate(b, a) => {
            Some("a zero timer and an immediate can swap")
        }
        (Kind::Job(_), Kind::Job(_)) => Some("jobs that are out together can finish in either order"),
        (Kind::Job(_), Kind::Timer | Kind::Immediate) | (Kind::Timer | Kind::Immediate, Kind::Job(_)) if is_close => {
            let comes_before_poll = a.kind == Kind::Immediate && !passes_timers(a) && a.cause == b.cause;
            (!comes_before_poll).then_some("it depends on how long the job takes")
        }
        _ => None,
    }
}

/// Why the run came when it did.
pub fn reason(record: &Record, id: RunId, sources: &Sources) -> String {
    let run = record.run(id);
    let callback = record.callback(run.callback);
    let at = callback.site.as_ref().map_or(String::new(), |site| {
        format!(" {} {}", if callback.is_site_inherited { "by way of" } else { "at" }, sources.place(site))
    });
    let kind_of = |run: RunId| record.callback(record.run(run).callback).kind;
    let (cause, previous) = (callback.cause.map(kind_of), id.0.checked_sub(1).map(|run| kind_of(RunId(run))));
    match callback.kind {
        Kind::Script if run.phase == Phase::Exit => "the loop had nothing left to wait for".into(),
        Kind::Task(_) => format!("queued{at}; the most urgent task runs first, and of those the oldest"),
        Kind::AnimationFrame => format!("requested{at}; a frame runs the callbacks requested before it began"),
        Kind::IdleCallback => format!("requested{at}; idle callbacks run when no task is ready"),
        Kind::Listener => format!("added{at}; its event is being dispatched"),
        Kind::Observer => format!("made{at}; what it observes has changed"),
        Kind::Script => "the script runs to its end before any callback".into(),
        Kind::Tick if cause == Some(Kind::Microtask) || previous == Some(Kind::Microtask) => {
            format!("queued{at}; a tick waits while the microtask queue is being emptied")
        }
        Kind::Tick => format!("queued{at}; ticks run when the stack is empty, before promise jobs"),
        Kind::Microtask if previous == Some(Kind::Tick) => {
            format!("asked for{at}; promise jobs run once no tick is left")
        }
        Kind::Microtask if previous == Some(Kind::Microtask) => {
            format!("asked for{at}; promise jobs run in the order queued")
        }
        Kind::Microtask => format!("asked for{at}; promise jobs run when the stack is empty"),
        Kind::Timer => {
            let (delay, late) = (delay_of(callback).as_secs_f64() * 1e3, span(run.ready.until(run.span.start)));
            format!("set{at} for {delay:.0} ms; timers run in order once due, this one {late} late")
        }
        Kind::Immediate => format!("set{at}; immediates run in the check phase, which follows poll"),
        Kind::Job(name) => match callback.job.and_then(|job| job.work) {
            Some((_, work)) => {
                let (waited, took) =
                    (span(callback.queued.until(work.start)), span(work.start.until(record.end_of(work))));
                format!("{name}{at} waited {waited} for a thread and took {took}; poll delivers finished jobs")
            }
            None => format!("{name}{at} was done at once; poll delivers finished jobs"),
        },
        Kind::Io(name) => match run.phase {
            _ if run.parent.is_some() => format!("the {name} opened{at} was served inside another callback"),
            Phase::Pending => format!("the {name} opened{at} had a completion put off to the pending phase"),
            Phase::Closing => format!("the {name} opened{at} was closed; that is reported after the check phase"),
            _ => format!("poll found the {name} opened{at} ready"),
        },
    }
}
