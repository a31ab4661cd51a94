//! The record as the JSON that `page/record.js` reads. Times are milliseconds, and references are indexes.

use std::collections::HashMap;
use std::fmt::Write;

use gyre_loop::browser::{RenderStep, Source};
use gyre_loop::code::{Exit, Move, UserScript};
use gyre_loop::{Instant, Kind, Phase, Stream};
use serde_json::{Value, json};

use super::{About, omissions};
use crate::names::{kind_name, phase_name, queue_name, runs_repeatedly};
use crate::order::reason;
use crate::record::{Callback, FollowedCode, Record, RunId};
use crate::source::Sources;

pub(super) fn to_json(record: &Record, about: &About<'_>) -> String {
    let mut json = json!({
        "title": about.title,
        "isPage": about.is_page,
        "end": ms(record.end),
        "followedUntil": record.code.stopped.map_or(f64::MAX, ms),
        "notes": omissions(record, about),
        "passesPerLine": about.following.passes_per_line,
    })
    .to_string();
    json.pop();
    let files = add_code(&mut json, &record.code, about.sources);
    add_callbacks(&mut json, record, &files, about.sources);
    add_surroundings(&mut json, record);
    json + "}"
}

/// Item by item, since a tree of a whole long run would take many times the memory of its text.
fn add_list(json: &mut String, name: &str, items: impl Iterator<Item = Value>) {
    let _ = write!(json, ",\"{name}\":[");
    for (index, item) in items.enumerate() {
        let _ = write!(json, "{}{}", if index == 0 { "" } else { "," }, without_blanks(item));
    }
    json.push(']');
}

fn without_blanks(mut value: Value) -> Value {
    if let Value::Object(fields) = &mut value {
        fields.retain(|_, field| !matches!(field, Value::Null | Value::Bool(false)));
    }
    value
}

/// Returns the number of each file, by the engine's name for it.
fn add_code<'r>(json: &mut String, code: &'r FollowedCode, sources: &Sources) -> HashMap<&'r str, usize> {
    let (mut files, mut numbers, mut on_disk) = (Vec::new(), HashMap::new(), HashMap::new());
    let mut add_file = |file: &'r str, text: String| {
        numbers.insert(file, files.len());
        files.push(json!({ "name": sources.file_name(file), "text": text }));
        files.len() - 1
    };
    // The scripts of one page share its file.
    let file_of_script = code.scripts.iter().map(|script| {
        let file = script.file.as_str();
        let shared = *on_disk.entry(file).or_insert_with(|| sources.text(file).map(|text| add_file(file, text)));
        shared.unwrap_or_else(|| add_file(file, from_line_one(script)))
    });
    let file_of_script: Vec<usize> = file_of_script.collect();
    add_list(json, "files", files.into_iter());
    let functions = code.functions.iter().map(|function| {
        let file = file_of_script.get(function.script as usize);
        json!({ "file": file, "name": function.name, "isTopLevel": function.is_top_level })
    });
    add_list(json, "functions", functions);
    add_list(json, "moves", code.moves.iter().map(|&(at, change)| describe_move(ms(at), change)));
    numbers
}

fn from_line_one(script: &UserScript) -> String {
    /// A program can say that a script starts on any line.
    const MOST_BLANK_LINES: u32 = 100_000;
    match script.first_line.checked_sub(1) {
        Some(blank_lines) => "\n".repeat(blank_lines.min(MOST_BLANK_LINES) as usize) + &script.text,
        None => script.text.split_once('\n').and_then(|(_, rest)| rest.rsplit_once('\n')).unwrap_or_default().0.into(),
    }
}

fn describe_move(time: f64, change: Move) -> Value {
    match change {
        Move::Enter { function, line, column, resumes } => {
            json!({ "time": time, "type": "enter", "func": function, "line": line, "column": column, "resumes": resumes })
        }
        Move::Line(line) => json!({ "time": time, "type": "line", "line": line }),
        Move::Skip { function, line } => json!({ "time": time, "type": "skip", "func": function, "line": line }),
        Move::Leave(exit) => {
            let how = match exit {
                Exit::Return => "return",
                Exit::Throw => "throw",
                Exit::Await => "await",
                Exit::Yield => "yield",
                Exit::Stop => "stop",
            };
            json!({ "time": time, "type": "leave", "how": how })
        }
    }
}

fn add_callbacks(json: &mut String, record: &Record, files: &HashMap<&str, usize>, sources: &Sources) {
    add_list(json, "callbacks", record.callbacks.iter().map(|callback| describe_callback(callback, files)));
    let mut reasons = HashMap::new();
    let runs = record.runs.iter().zip(0..).map(|(run, id)| {
        let count = reasons.len();
        // Only poll finds I/O ready. In another phase the handle's callback has waited in no queue that is shown.
        let is_unqueued = runs_repeatedly(record.callback(run.callback).kind) && run.phase != Phase::Poll;
        json!({
            "callback": run.callback.0,
            "parent": run.parent.map(|parent| parent.0),
            "ready": ms(if is_unqueued { run.span.start } else { run.ready }),
            "start": ms(run.span.start),
            "end": run.span.end.map(ms),
            "reason": *reasons.entry(reason(record, RunId(id), sources)).or_insert(count),
        })
    });
    add_list(json, "runs", runs);
    let mut reasons: Vec<_> = reasons.into_iter().collect();
    reasons.sort_unstable_by_key(|&(_, index)| index);
    add_list(json, "reasons", reasons.into_iter().map(|(reason, _)| reason.into()));
}

fn describe_callback(callback: &Callback, files: &HashMap<&str, usize>) -> Value {
    let site = callback.site.as_deref().filter(|_| !callback.is_site_inherited);
    let job = callback.job.map(|job| {
        without_blanks(json!({
            "queue": job.queue,
            "threads": job.threads,
            "thread": job.work.map(|(thread, _)| thread),
            "start": job.work.map(|(_, span)| ms(span.start)),
            "end": job.work.and_then(|(_, span)| span.end).map(ms),
        }))
    });
    json!({
        "kind": page_kind(callback.kind),
        "name": kind_name(callback.kind),
        "repeats": runs_repeatedly(callback.kind),
        "file": site.and_then(|site| files.get(site.file.as_str())),
        "line": site.map(|site| site.line),
        "queued": ms(callback.queued),
        "due": callback.due.map(ms),
        "withdrawn": callback.withdrawn.map(ms),
        "job": job,
    })
}

fn add_surroundings(json: &mut String, record: &Record) {
    let phases = record.phases.iter();
    let phases =
        phases.map(|&(at, phase)| json!({ "time": ms(at), "name": phase_name(phase), "stop": stop_on_ring(phase) }));
    add_list(json, "phases", phases);
    let sleeps =
        record.sleeps.iter().map(|&sleep| json!({ "start": ms(sleep.start), "end": ms(record.end_of(sleep)) }));
    add_list(json, "sleeps", sleeps);
    let output = record.output.iter();
    let output =
        output.map(|each| json!({ "time": ms(each.at), "text": each.text, "isError": each.stream == Stream::Stderr }));
    add_list(json, "output", output);
    add_list(json, "heap", record.heap.iter().map(|&(at, bytes)| json!([ms(at), bytes])));
    add_list(json, "frames", record.frames.iter().map(|&at| ms(at).into()));
    add_list(json, "droppedFrames", record.dropped_frames.iter().map(|&at| ms(at).into()));
}

/// Decides a callback's lanes and its colour.
fn page_kind(kind: Kind) -> &'static str {
    match kind {
        Kind::Job(_) => "pool",
        Kind::Io(_) => "io",
        Kind::Task(Source::UserInput) => "input",
        Kind::AnimationFrame => "frame",
        Kind::IdleCallback => "idle",
        _ => queue_name(kind),
    }
}

fn stop_on_ring(phase: Phase) -> &'static str {
    match phase {
        Phase::Task(_) => "task",
        Phase::Render(
            RenderStep::Autofocus
            | RenderStep::Resize
            | RenderStep::Scroll
            | RenderStep::MediaQueries
            | RenderStep::Animations,
        ) => "events",
        Phase::Render(RenderStep::AnimationFrames) => "frame",
        Phase::Render(RenderStep::Paint) => "paint",
        Phase::Render(_) => "observers",
        _ => phase_name(phase),
    }
}

fn ms(at: Instant) -> f64 {
    at.fractional_millis()
}
