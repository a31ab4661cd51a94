//! A record as a trace in Chrome's JSON format, which Perfetto opens.
//!
//! The format nests the slices of a track by their times, so slices that merely overlap need tracks of their own.

use std::collections::BTreeMap;
use std::io::{self, Write};

use gyre_loop::{Collection, Instant, Kind, StackFrame, Stream};
use serde_json::{Value, json};

use crate::names::{kind_name, phase_name, queue_name, runs_repeatedly};
use crate::record::{Callback, Record, Run, Span};

const PHASES: u32 = 1;
const CALLBACKS: u32 = 2;
const STACKS: u32 = 3;
const FRAMES: u32 = 4;
const COLLECTIONS: u32 = 5;
const FIRST_POOL_TRACK: u32 = 100;

/// `title` names the process.
pub fn write_trace(record: &Record, title: &str, out: &mut dyn Write) -> io::Result<()> {
    let mut trace = Trace { record, out, arrows: 0 };
    let process = json!({ "ph": "M", "pid": 1, "name": "process_name", "args": { "name": title } });
    write!(trace.out, "{{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n{process}")?;
    trace.phases()?;
    trace.callbacks()?;
    trace.pool()?;
    trace.stacks()?;
    trace.frames()?;
    trace.memory()?;
    trace.queue_depths()?;
    writeln!(trace.out, "\n],\"otherData\":{}}}", json!({ "truncated": record.is_truncated }))
}

struct Trace<'a> {
    record: &'a Record,
    out: &'a mut dyn Write,
    arrows: u64,
}

/// With every nanosecond, since rounding could let a slice overhang its parent.
fn micros(nanos: u64) -> String {
    format!("{}.{:03}", nanos / 1000, nanos % 1000)
}

fn millis_between(start: Instant, end: Instant) -> f64 {
    Instant(end.0.saturating_sub(start.0)).fractional_millis()
}

fn label(callback: &Callback) -> String {
    let kind = kind_name(callback.kind);
    let Some(site) = &callback.site else { return kind.into() };
    format!("{kind} {}:{}", site.file.rsplit('/').next().unwrap_or_default(), site.line)
}

impl Trace<'_> {
    /// `rest` is further members, each with a comma before it.
    fn event(&mut self, form: char, track: u32, at: Instant, name: &str, rest: std::fmt::Arguments) -> io::Result<()> {
        let (at, name) = (micros(at.0), Value::from(name));
        write!(self.out, ",\n{{\"ph\":\"{form}\",\"pid\":1,\"tid\":{track},\"ts\":{at},\"name\":{name}{rest}}}")
    }

    fn name_track(&mut self, track: u32, name: &str) -> io::Result<()> {
        self.event('M', track, Instant(0), "thread_name", format_args!(",\"args\":{}", json!({ "name": name })))?;
        self.event('M', track, Instant(0), "thread_sort_index", format_args!(",\"args\":{{\"sort_index\":{track}}}"))
    }

    fn slice(&mut self, track: u32, span: Span, category: &str, name: &str, args: Value) -> io::Result<()> {
        let length = micros(self.record.end_of(span).0.saturating_sub(span.start.0));
        self.event(
            'X',
            track,
            span.start,
            name,
            format_args!(",\"dur\":{length},\"cat\":\"{category}\",\"args\":{args}"),
        )
    }

    fn mark(&mut self, track: u32, at: Instant, name: &str, args: Value) -> io::Result<()> {
        self.event('i', track, at, name, format_args!(",\"s\":\"t\",\"args\":{args}"))
    }

    fn count(&mut self, at: Instant, name: &str, unit: &str, value: i64) -> io::Result<()> {
        self.event('C', PHASES, at, name, format_args!(",\"args\":{{\"{unit}\":{value}}}"))
    }

    /// Each end binds to the innermost slice that is open on its track at its time.
    fn arrow(&mut self, from: (u32, Instant), to: (u32, Instant)) -> io::Result<()> {
        self.arrows += 1;
        let id = self.arrows;
        self.event('s', from.0, from.1, "cause", format_args!(",\"cat\":\"cause\",\"id\":{id}"))?;
        self.event('f', to.0, to.1, "cause", format_args!(",\"cat\":\"cause\",\"id\":{id},\"bp\":\"e\""))
    }

    fn phases(&mut self) -> io::Result<()> {
        let Record { phases, sleeps, .. } = self.record;
        self.name_track(PHASES, "Phases")?;
        for (index, &(start, phase)) in phases.iter().enumerate() {
            let end = phases.get(index + 1).map(|&(next, _)| next);
            self.slice(PHASES, Span { start, end }, "phase", phase_name(phase), json!({}))?;
        }
        sleeps.iter().try_for_each(|&sleep| self.slice(PHASES, sleep, "sleep", "asleep", json!({})))
    }

    fn callbacks(&mut self) -> io::Result<()> {
        self.name_track(CALLBACKS, "Callbacks")?;
        self.record.runs.iter().try_for_each(|run| self.callback(run))?;
        self.record.output.iter().try_for_each(|output| {
            let name = if output.stream == Stream::Stdout { "stdout" } else { "stderr" };
            self.mark(CALLBACKS, output.at, name, json!({ "text": output.text }))
        })
    }

    fn callback(&mut self, run: &Run) -> io::Result<()> {
        let callback = self.record.callback(run.callback);
        let args = json!({
            "queue": queue_name(callback.kind),
            "phase": phase_name(run.phase),
            "scheduled_at": callback.site.as_ref().map(|site| format!("{}:{}:{}", site.file, site.line, site.column)),
            "queued_ms": callback.queued.fractional_millis(),
            "ready_ms": run.ready.fractional_millis(),
            "waited_ms": millis_between(run.ready, run.span.start),
        });
        self.slice(CALLBACKS, run.span, "callback", &label(callback), args)?;
        let is_first = callback.first_run.is_some_and(|first| self.record.run(first).span == run.span);
        match callback.job.and_then(|job| job.work) {
            Some((thread, work)) => self.arrow((FIRST_POOL_TRACK + thread, work.start), (CALLBACKS, run.span.start)),
            None if callback.cause.is_some() && is_first => {
                self.arrow((CALLBACKS, callback.queued), (CALLBACKS, run.span.start))
            }
            None => Ok(()),
        }
    }

    fn pool(&mut self) -> io::Result<()> {
        let mut threads: BTreeMap<u32, Vec<(Span, &Callback, &str)>> = BTreeMap::new();
        for callback in &self.record.callbacks {
            if let Some((job, (thread, work))) = callback.job.and_then(|job| Some((job, job.work?))) {
                threads.entry(thread).or_default().push((work, callback, job.queue));
            }
        }
        for (thread, mut jobs) in threads {
            let track = FIRST_POOL_TRACK + thread;
            self.name_track(track, &format!("Pool thread {thread} ({})", jobs[0].2))?;
            jobs.sort_by_key(|(work, ..)| work.start);
            let mut enclosing_end = Instant(0);
            for (work, callback, _) in jobs {
                // Jobs that one thread does together start and end within microseconds of each other: nest them.
                let end = self.record.end_of(work);
                enclosing_end = if work.start < enclosing_end { end.min(enclosing_end) } else { end };
                let args = json!({ "waited_ms": millis_between(callback.queued, work.start) });
                self.slice(track, Span { end: Some(enclosing_end), ..work }, "job", &label(callback), args)?;
                if callback.cause.is_some() {
                    self.arrow((CALLBACKS, callback.queued), (track, work.start))?;
                }
            }
        }
        Ok(())
    }

    fn stacks(&mut self) -> io::Result<()> {
        self.name_track(STACKS, "Stack samples")?;
        for (at, stack) in &self.record.samples {
            let describe = |StackFrame { function, site }: &StackFrame| {
                format!("{} ({}:{})", function.as_deref().unwrap_or("anonymous"), site.file, site.line)
            };
            let Some(own) = stack.get(StackFrame::users(stack).unwrap_or(0)) else { continue };
            let frames: Vec<_> = stack.iter().map(describe).collect();
            self.mark(STACKS, *at, &describe(own), json!({ "stack": frames.join("\n") }))?;
        }
        Ok(())
    }

    fn frames(&mut self) -> io::Result<()> {
        let Record { frames, dropped_frames, .. } = self.record;
        if !frames.is_empty() || !dropped_frames.is_empty() {
            self.name_track(FRAMES, "Frames")?;
        }
        for (index, &start) in frames.iter().enumerate() {
            let end = frames.get(index + 1).copied();
            self.slice(FRAMES, Span { start, end }, "frame", "frame", json!({ "number": index + 1 }))?;
        }
        dropped_frames.iter().try_for_each(|&at| self.mark(FRAMES, at, "dropped frame", json!({})))
    }

    fn memory(&mut self) -> io::Result<()> {
        self.name_track(COLLECTIONS, "GC")?;
        for &(span, collection) in &self.record.collections {
            let name = if collection == Collection::Minor { "minor GC" } else { "major GC" };
            self.slice(COLLECTIONS, span, "gc", name, json!({}))?;
        }
        self.record.heap.iter().try_for_each(|&(at, bytes)| self.count(at, "heap", "bytes", bytes as i64))
    }

    fn queue_depths(&mut self) -> io::Result<()> {
        let mut changes: BTreeMap<(&str, &str), Vec<(Instant, i64)>> = BTreeMap::new();
        let mut add = |counter, start, end: Option<Instant>| {
            changes.entry(counter).or_default().extend([(start, 1)].into_iter().chain(end.map(|end| (end, -1))));
        };
        for callback in &self.record.callbacks {
            if callback.kind != Kind::Script && !runs_repeatedly(callback.kind) {
                let left = callback.first_run.map(|run| self.record.run(run).span.start).or(callback.withdrawn);
                add((queue_name(callback.kind), "waiting"), callback.queued, left);
            }
            if let Some(job) = callback.job {
                add((job.queue, "waiting"), callback.queued, job.work.map(|(_, work)| work.start));
            }
        }
        for hold in self.record.handles.iter().flat_map(|handle| &handle.holds) {
            add(("handles", "holding"), hold.start, hold.end);
        }
        for ((name, unit), mut changes) in changes {
            changes.sort_unstable();
            let mut depth = 0;
            for (at, change) in changes {
                depth += change;
                self.count(at, name, unit, depth)?;
            }
        }
        Ok(())
    }
}
