//! Says what a change did, in the terms of the user's program.

use std::time::Duration;

use crate::names::RESPONSE;
use crate::{Change, Changed, Op};

/// A clause such as "the stat at upload.js:14 finishes after the mkdir at upload.js:22".
/// `rival` is the step that came first because of the change.
pub(crate) fn describe(Changed { op, change }: &Changed, rival: Option<&Op>) -> String {
    let (subject, time) = (name(op), milliseconds(change.delay()));
    let lateness = rival.map_or(format!("{time} late"), |rival| format!("after {}", name(rival)));
    match change {
        Change::StartLate(_) => format!("{subject} takes effect {lateness}"),
        Change::FinishLate(_) if op.what.contains(' ') || op.what == RESPONSE => format!("{subject} comes {lateness}"),
        Change::FinishLate(_) => format!("{subject} finishes {lateness}"),
        Change::Early if op.site.is_empty() => "the loop starts before a zero timer is due".into(),
        Change::Early => format!("{subject} takes effect before its caller goes on"),
        Change::StallBefore(_) => format!("{time} pass before {subject} is scheduled"),
        Change::StallAfter(_) => format!("{time} pass after {subject}"),
        Change::Split(bytes) => format!("{subject} gets its bytes in two pieces, split after byte {bytes}"),
        Change::Pick(_) => format!("{} runs ahead of others that are ready too", rival.map_or(subject, name)),
    }
}

fn name(op: &Op) -> String {
    let what = ["fs.", "crypto."].iter().find_map(|module| op.what.strip_prefix(module)).unwrap_or(&op.what);
    match (op.site.as_str(), op.what.split_once(' ')) {
        ("", _) => format!("the {}{what}", ordinal(op.nth)),
        (site, Some((handle, event))) => {
            format!("the {}{event} of the {}{handle} at {site}", ordinal(op.event), ordinal(op.nth))
        }
        (site, None) => format!("the {}{what} at {site}", ordinal(op.nth)),
    }
}

/// With a space after it. The first goes without saying.
fn ordinal(index: u32) -> String {
    let number = u64::from(index) + 1;
    let suffix = match (number % 10, number % 100) {
        _ if index == 0 => return String::new(),
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{number}{suffix} ")
}

fn milliseconds(time: Duration) -> String {
    let millis = time.as_secs_f64() * 1e3;
    format!("{millis:.*} ms", if millis < 10.0 { 2 } else { 0 })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn op(what: &str, site: &str, nth: u32, event: u32) -> Op {
        Op { what: what.into(), site: site.into(), nth, event }
    }

    #[test]
    fn a_late_job_is_told_by_what_overtook_it() {
        let changed = Changed { op: op("fs.stat", "upload.js:14", 0, 0), change: Change::FinishLate(50_000) };
        assert_eq!(
            describe(&changed, Some(&op("fs.mkdir", "upload.js:22", 0, 0))),
            "the stat at upload.js:14 finishes after the mkdir at upload.js:22"
        );
        assert_eq!(describe(&changed, None), "the stat at upload.js:14 finishes 50 ms late");
    }

    #[test]
    fn an_event_is_counted_within_its_handle() {
        assert_eq!(name(&op("socket read", "a.js:3", 11, 1)), "the 2nd read of the 12th socket at a.js:3");
    }
}
