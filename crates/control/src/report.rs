//! What `gyre explore` tells its user.

use std::ops::Range;
use std::time::Duration;

use crate::{Coverage, Finding, Verdict};

/// Of each of the failing run's two outputs.
const LINES_SHOWN: usize = 30;

pub fn report(verdict: &Verdict, seeds: &Range<u64>, took: Duration) -> String {
    let run = |seed: &u64| format!("run {} (seed {seed})", seed - seeds.start + 1);
    let (headline, finding) = match verdict {
        Verdict::Passes(coverage) => return covered(coverage, seeds, took),
        Verdict::FailsUnchanged(finding) => {
            ("the program fails with no delay at all, so there is nothing to explore".into(), finding)
        }
        Verdict::Fails { seed, finding } if finding.causes.is_empty() => {
            let cause =
                format!("It fails with no delay at all when Math.random has the seed {}", finding.schedule.seed);
            (format!("{} failed\n\n{cause}", run(seed)), finding)
        }
        Verdict::Fails { seed, finding } => {
            let causes = finding.causes.join(",\nand ");
            (format!("found a race in {}\n\nThe program fails when {causes}", run(seed)), finding)
        }
        Verdict::Unrepeatable { seed, finding } => {
            let cause = "The program depends on something that gyre does not control, such as files that an earlier \
                         run left,\nrandom bytes from crypto, or the timing within a worker or another process";
            (format!("{} failed, and its replay did not\n\n{cause}", run(seed)), finding)
        }
    };
    format!("gyre: {headline}.\nThen {}.\n{}", finding.failure, outputs(finding))
}

fn outputs(Finding { outcome, .. }: &Finding) -> String {
    let shown = |(name, bytes): (&str, &Vec<u8>)| {
        let text = String::from_utf8_lossy(bytes);
        let lines: Vec<_> = text.trim_end().lines().collect();
        let heading = if lines.len() > LINES_SHOWN { "The end of its" } else { "Its" };
        let last = &lines[lines.len().saturating_sub(LINES_SHOWN)..];
        (!last.is_empty()).then(|| format!("\n{heading} standard {name}:\n  {}\n", last.join("\n  ")))
    };
    [("output", &outcome.stdout), ("error", &outcome.stderr)].into_iter().filter_map(shown).collect()
}

fn covered(coverage: &Coverage, seeds: &Range<u64>, took: Duration) -> String {
    let Coverage { orders, sites, sites_changed, changes, has_collided } = *coverage;
    let mut text = format!(
        "gyre: no failure in {} (seeds {} to {}, {:.1} s).\n\
         They made {} and gave {}, varying {sites_changed} of the {} where the program waits.\n",
        count((seeds.end - seeds.start) as usize, "run"),
        seeds.start,
        seeds.end - 1,
        took.as_secs_f64(),
        count(changes, "change"),
        count(orders, "distinct order"),
        count(sites, "place"),
    );
    if has_collided {
        text += "One run failed beside others and passed alone, so the rest went one at a time. \
                 Runs may share a port or a file.\n";
    }
    text
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
