//! The report for programs. docs/diagnosing.md lists its fields.

use std::time::Duration;

use gyre_loop::Site;
use serde_json::{Value, json};

use super::wording;
use crate::findings::{Diagnosis, Finding, Origin, PoolUse, Problem, Stall, Summary, Victim};
use crate::names::kind_name;
use crate::source::Sources;

pub fn to_json(diagnosis: &Diagnosis, sources: &Sources) -> String {
    let findings: Vec<_> = diagnosis.findings.iter().map(|each| finding(each, sources)).collect();
    format!("{:#}\n", json!({ "findings": findings, "summary": summary(&diagnosis.summary) }))
}

fn ms(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e3
}

fn merged<const N: usize>(objects: [Value; N]) -> Value {
    let members =
        objects.into_iter().filter_map(|object| if let Value::Object(members) = object { Some(members) } else { None });
    members.flatten().collect::<serde_json::Map<_, _>>().into()
}

fn position(site: Option<&Site>, sources: &Sources) -> Value {
    let (file, line, column) = (site.map(|s| sources.path(&s.file)), site.map(|s| s.line), site.map(|s| s.column));
    json!({ "file": file, "line": line, "column": column })
}

fn callback(origin: &Origin, sources: &Sources) -> Value {
    merged([json!({ "callback": kind_name(origin.kind) }), position(origin.site.as_deref(), sources)])
}

fn finding(finding: &Finding, sources: &Sources) -> Value {
    let words = wording::of(finding, sources);
    let victim = |victim: &Victim| {
        merged([callback(&victim.origin, sources), json!({ "times": victim.times, "longestMs": ms(victim.longest) })])
    };
    let delayed: Vec<_> = finding.problem.victims().into_iter().map(victim).collect();
    merged([
        json!({ "kind": finding.problem.kind() }),
        position(finding.site.as_deref(), sources),
        json!({ "message": words.title, "help": words.cure, "inWorker": finding.is_in_worker }),
        figures(finding, sources),
        json!({ "delayed": delayed }),
    ])
}

fn figures(finding: &Finding, sources: &Sources) -> Value {
    let stall = |&Stall { times, longest, is_unfinished, .. }| json!({ "longestMs": ms(longest), "totalMs": ms(finding.cost), "times": times, "unfinished": is_unfinished });
    match &finding.problem {
        Problem::BlockedLoop { stall: block, place, scheduled } => {
            merged([stall(block), json!({ "sampled": place.is_some(), "scheduled": callback(scheduled, sources) })])
        }
        Problem::MicrotaskFlood { stall: flood, ticks, promise_jobs } => {
            merged([stall(flood), json!({ "ticks": ticks, "promiseJobs": promise_jobs })])
        }
        &Problem::PoolWait { holder, longest_hold, queue, threads, longest_wait, its_work, .. } => json!({
            "queuedMs": ms(longest_wait),
            "runningMs": its_work.map(ms),
            "heldBy": kind_name(holder),
            "heldMs": ms(longest_hold),
            "queue": queue,
            "threads": threads,
        }),
        Problem::DroppedFrames { frames, .. } => json!({ "frames": frames, "totalMs": ms(finding.cost) }),
        Problem::KeptAlive { holders, .. } => {
            json!({ "holders": holders.iter().map(|&(name, number)| (name, number)).collect::<Value>() })
        }
    }
}

fn summary(summary: &Summary) -> Value {
    let pool = |&PoolUse { queue, threads, jobs, busy, longest_wait }| json!({ "queue": queue, "threads": threads, "jobs": jobs, "busyMs": ms(busy), "longestWaitMs": ms(longest_wait) });
    json!({
        "finished": summary.has_finished,
        "lengthMs": ms(summary.length),
        "busyMs": ms(summary.busy),
        "callbacks": summary.callbacks,
        "loopDelayMs": { "median": ms(summary.median_delay), "p99": ms(summary.p99_delay), "longest": ms(summary.longest_delay) },
        "pool": summary.pool.iter().map(pool).collect::<Value>(),
        "frames": { "drawn": summary.frames, "dropped": summary.dropped_frames },
        "heap": {
            "bytes": summary.heap_bytes,
            "peakBytes": summary.peak_heap_bytes,
            "collections": summary.collections,
            "longestCollectionMs": ms(summary.longest_collection),
        },
    })
}
