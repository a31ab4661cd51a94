//! A diagnosis for people, drawn as a compiler draws its warnings, and for programs, as JSON.

mod json;
mod wording;

use std::ops::Range;
use std::time::Duration;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use gyre_loop::Site;
pub use json::to_json;

use crate::findings::{Diagnosis, Finding, Problem, Summary};
use crate::source::{Sources, printable};
use crate::words::{count, span};

/// A longer line is minified code, of which only the blamed column is marked.
const LONGEST_MARKED_LINE: usize = 160;

pub fn to_text(diagnosis: &Diagnosis, sources: &Sources, in_colour: bool) -> String {
    let renderer = if in_colour { Renderer::styled() } else { Renderer::plain() };
    let draw = |finding| renderer.render(&[group(finding, sources)]) + "\n\n";
    diagnosis.findings.iter().map(draw).collect::<String>() + &summary(&diagnosis.summary, diagnosis.findings.len())
}

fn group(finding: &Finding, sources: &Sources) -> Group<'static> {
    let words = wording::of(finding, sources);
    let mut group = Group::with_title(Level::WARNING.primary_title(words.title).id(finding.problem.kind()));
    if let Some(site) = &finding.site {
        group = show(group, site, AnnotationKind::Primary, words.label, sources);
    }
    if let Problem::BlockedLoop { scheduled, .. } = &finding.problem
        && let Some(site) = scheduled.site.as_ref().filter(|&site| Some(site) != finding.site.as_ref())
    {
        group = show(group, site, AnnotationKind::Context, wording::scheduled_here(scheduled), sources);
    }
    let notes = words.notes.into_iter().map(|note| Level::NOTE.message(note));
    group.elements(notes).element(Level::HELP.message(words.cure))
}

fn show(group: Group<'static>, site: &Site, kind: AnnotationKind, label: String, sources: &Sources) -> Group<'static> {
    let Some(text) = sources.line(site) else {
        let origin = Origin::path(sources.name(site)).line(site.line as usize).char_column(site.column as usize);
        return group.element(origin).element(Level::NOTE.message(label));
    };
    let text = printable(&text.replace('\t', "    "));
    let mark = kind.span(marked_part(&text, site.column)).label(label);
    group.element(Snippet::source(text).path(sources.name(site)).line_start(site.line as usize).annotation(mark))
}

fn marked_part(text: &str, column: u32) -> Range<usize> {
    if text.len() <= LONGEST_MARKED_LINE {
        let start = text.len() - text.trim_start().len();
        return start..text.trim_end().len().max(start);
    }
    let marked = text.char_indices().nth(column.saturating_sub(1) as usize);
    marked.map_or(0..0, |(start, character)| start..start + character.len_utf8())
}

fn summary(summary: &Summary, findings: usize) -> String {
    let verdict = if findings == 0 { "no findings".into() } else { count(findings as u64, "finding") };
    let so_far = if summary.has_finished { "" } else { " so far" };
    let share = |part: Duration| format!("{:.0}%", 100.0 * part.div_duration_f64(summary.length));
    let megabytes = |bytes| format!("{:.1} MB", bytes as f64 / 1e6);
    let [median, p99, longest] = [summary.median_delay, summary.p99_delay, summary.longest_delay].map(span);
    let mut rows = vec![
        ("loop delay", format!("median {median}, 99th percentile {p99}, longest {longest}")),
        ("busy", format!("{} of the time, with {}", share(summary.busy), count(summary.callbacks, "callback"))),
    ];
    rows.extend(summary.pool.iter().map(|pool| {
        let (jobs, threads) = (count(pool.jobs, "job"), count(pool.threads as u64, "thread"));
        (
            pool.queue,
            format!("{jobs} on {threads}, {} of work, longest wait {}", span(pool.busy), span(pool.longest_wait)),
        )
    }));
    if summary.pool.is_empty() {
        rows.push(("pool", "not used".into()));
    }
    if summary.frames + summary.dropped_frames > 0 {
        rows.push(("frames", format!("{} drawn, {} dropped", summary.frames, summary.dropped_frames)));
    }
    let mut heap = format!("{}, at most {}", megabytes(summary.heap_bytes), megabytes(summary.peak_heap_bytes));
    if summary.collections > 0 {
        heap +=
            &format!("; {}, longest {}", count(summary.collections, "collection"), span(summary.longest_collection));
    }
    rows.push(("heap", heap));
    let rows: String = rows.iter().map(|(name, figures)| format!("  {name:<12} {figures}\n")).collect();
    format!("gyre explain: {verdict} in {}{so_far}\n{rows}", span(summary.length))
}
