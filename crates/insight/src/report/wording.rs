//! What each finding says: the figures, who was delayed, and the cure.

use std::time::Duration;

use gyre_loop::Kind;

use crate::findings::{Finding, Origin, Place, Problem, Stall, Victim};
use crate::names::kind_name;
use crate::source::{Sources, printable};
use crate::words::{count, span};

const VICTIMS_NAMED: usize = 3;
/// The name of the queue that `UV_THREADPOOL_SIZE` asks for.
const SHARED_QUEUE: &str = "pool";

pub(super) struct Words {
    pub title: String,
    /// Beside the source line.
    pub label: String,
    pub notes: Vec<String>,
    pub cure: String,
}

pub(super) fn of(finding: &Finding, sources: &Sources) -> Words {
    let mut words = match &finding.problem {
        Problem::BlockedLoop { stall, place, scheduled } => blocked(stall, place.as_ref(), scheduled, sources),
        &Problem::MicrotaskFlood { ref stall, ticks, promise_jobs } => flood(stall, ticks, promise_jobs),
        &Problem::PoolWait { holder, longest_hold, queue, threads, longest_wait, its_work, .. } => {
            let then = its_work.map_or(String::new(), |work| format!(", then ran for {}", span(work)));
            let (holder, threads) = (kind_name(holder), count(threads as u64, "thread"));
            Words {
                title: format!("a job waited {} for a thread{then}", span(longest_wait)),
                label: format!(
                    "{holder} jobs from here held the pool's {threads}, for up to {} each",
                    span(longest_hold)
                ),
                notes: Vec::new(),
                cure: pool_cure(queue).into(),
            }
        }
        Problem::DroppedFrames { frames, place } => Words {
            title: format!("the page dropped {}", count(*frames, "frame")),
            label: time_went(place, finding.cost, sources),
            notes: Vec::new(),
            cure: "do less in each frame: spread this work over several, or move it to a Worker".into(),
        },
        Problem::KeptAlive { holders, oldest } => kept_alive(holders, *oldest),
    };
    if let Problem::BlockedLoop { stall, .. } | Problem::MicrotaskFlood { stall, .. } = &finding.problem
        && stall.times > 1
    {
        words.notes.push(format!("this happened {} times, for {} in all", stall.times, span(finding.cost)));
    }
    if finding.site.is_none() {
        words.notes.push("only built-in code was involved, so there is no line to show".into());
    }
    if finding.is_in_worker {
        words.title.insert_str(0, "in a worker, ");
        if let Problem::BlockedLoop { .. } = finding.problem {
            words.cure = "split this work into pieces, and let the worker's loop turn between them".into();
        }
    }
    let victims = finding.problem.victims();
    words.notes.extend(victims.iter().take(VICTIMS_NAMED).map(|victim| delay_of(victim, sources)));
    if victims.len() > VICTIMS_NAMED {
        words
            .notes
            .push(format!("callbacks of {} waited too", count((victims.len() - VICTIMS_NAMED) as u64, "more line")));
    }
    words
}

fn length_of(stall: &Stall) -> String {
    format!("{}{}", span(stall.longest), if stall.is_unfinished { ", and had not finished" } else { "" })
}

fn blocked(stall: &Stall, place: Option<&(Place, Duration)>, scheduled: &Origin, sources: &Sources) -> Words {
    let callee = place.and_then(|(place, _)| place.callee.as_ref()).filter(|callee| callee.site.is_built_in());
    let cure = match callee.and_then(|callee| function_name(callee.function.as_deref())) {
        Some(name) if name.ends_with("Sync") => {
            format!("call the asynchronous form of {name}, which leaves the loop free")
        }
        _ => "move this work to a Worker, or split it into pieces and let the loop turn between them".into(),
    };
    let unsampled = || "this led to the callback; no sample shows a line inside it".into();
    Words {
        title: format!("{} held the loop for {}", callback_name(scheduled.kind), length_of(stall)),
        label: place.map_or_else(unsampled, |(place, time)| time_went(place, *time, sources)),
        notes: Vec::new(),
        cure,
    }
}

fn flood(stall: &Stall, ticks: u64, promise_jobs: u64) -> Words {
    let jobs = [(ticks, "tick"), (promise_jobs, "promise job")].into_iter().filter(|&(number, _)| number > 0);
    let jobs: Vec<_> = jobs.map(|(number, noun)| count(number, noun)).collect();
    Words {
        title: format!("{} kept the loop from turning for {}", jobs.join(" and "), length_of(stall)),
        label: "this keeps scheduling them".into(),
        notes: Vec::new(),
        cure: "the loop goes on only once these queues are empty: every so often, wait for setImmediate or a timer"
            .into(),
    }
}

fn pool_cure(queue: &str) -> &'static str {
    if queue == SHARED_QUEUE {
        "submit fewer of these at once, raise UV_THREADPOOL_SIZE, or unset it so that each kind of job has its own threads"
    } else {
        "submit fewer of these at once, or make each cheaper"
    }
}

fn kept_alive(holders: &[(&str, usize)], oldest: Duration) -> Words {
    let names: Vec<_> = holders.iter().map(|&(name, number)| count(number as u64, name)).collect();
    let is_single = matches!(holders, [(_, 1)]);
    let cure = match holders.first().map_or("", |&(name, _)| name) {
        "timer" | "repeating timer" | "immediate" => {
            "clear it when the work is done; in Node, unref() lets it run without holding the loop"
        }
        "animation frame request" | "idle callback" => "stop asking for the next one when the work is done",
        "child process" | "worker" => "end it when the work is done, or unref() it",
        "pool job" => "a job on the pool cannot be called off: see that what it waits for arrives",
        _ => "close it when the work is done, or unref() it",
    };
    let is_recurring = holders.iter().any(|&(name, _)| name == "repeating timer");
    Words {
        title: format!("{} kept the loop alive", names.join(" and ")),
        label: match (is_recurring, is_single) {
            (true, _) => "made here".into(),
            (false, true) => format!("made here, {} earlier", span(oldest)),
            (false, false) => format!("made here, the oldest {} earlier", span(oldest)),
        },
        notes: Vec::new(),
        cure: cure.into(),
    }
}

pub(super) fn scheduled_here(origin: &Origin) -> String {
    if origin.is_inherited { "the callback goes back to this" } else { "the callback was scheduled here" }.into()
}

fn callback_name(kind: Kind) -> String {
    match kind {
        Kind::Script => "the script".into(),
        Kind::Microtask => "one promise job".into(),
        Kind::Tick => "one tick".into(),
        Kind::Task(_) | Kind::Listener | Kind::IdleCallback => format!("one {}", kind_name(kind)),
        kind => format!("one {} callback", kind_name(kind)),
    }
}

/// The engine calls a function `outer/inner`, or `outer/<` if it has no name of its own.
fn function_name(engines_name: Option<&str>) -> Option<String> {
    engines_name?.rsplit('/').next().filter(|name| !name.is_empty() && !name.ends_with('<')).map(printable)
}

fn time_went(place: &Place, time: Duration, sources: &Sources) -> String {
    let inside = function_name(place.function.as_deref()).map_or(String::new(), |name| format!(", in {name}"));
    let calling = place.callee.as_ref().and_then(|callee| match function_name(callee.function.as_deref()) {
        name if callee.site.is_built_in() => name,
        Some(name) => Some(format!("{name} ({})", sources.place(&callee.site))),
        None => Some(sources.place(&callee.site)),
    });
    format!("{} went here{inside}{}", span(time), calling.map_or(String::new(), |name| format!(", calling {name}")))
}

fn delay_of(Victim { origin, times, longest }: &Victim, sources: &Sources) -> String {
    let from = origin.site.as_ref().map_or(String::new(), |site| format!(" from {}", sources.place(site)));
    let (noun, verb) = match origin.kind {
        Kind::Io(_) => ("callback", "may have waited up to"),
        Kind::Job(_) => ("job", if *times > 1 { "waited up to" } else { "waited" }),
        _ => ("callback", if *times > 1 { "waited up to" } else { "waited" }),
    };
    format!("{}{from} {verb} {}", count(*times, &format!("{} {noun}", kind_name(origin.kind))), span(*longest))
}
