//! What keeps the loop alive, by the line that made it.

use std::sync::Arc;
use std::time::Duration;

use gyre_loop::{HandleId, Instant, Kind, Site};
use rustc_hash::FxHashMap;

use super::{Pending, PendingCallbacks};
use crate::findings::{Finding, LineKey, Origin, Problem, line_key};
use crate::names::kind_name;

/// A job ends by itself, so it is named only if it has been out for this long.
const STUCK_JOB: Duration = Duration::from_millis(500);

#[derive(Clone)]
struct Handle {
    resource: &'static str,
    site: Option<Arc<Site>>,
    opened: Instant,
    holds: bool,
}

#[derive(Clone, Default)]
pub(super) struct Holders {
    handles: FxHashMap<HandleId, Handle>,
    /// The callback that the loop started last.
    latest: Option<Pending>,
    /// It has scheduled itself again.
    has_recurred: bool,
}

impl Holders {
    pub fn open(&mut self, at: Instant, handle: HandleId, resource: &'static str, site: Option<Arc<Site>>) {
        self.handles.insert(handle, Handle { resource, site, opened: at, holds: false });
    }

    pub fn set(&mut self, handle: HandleId, holds: bool) {
        self.handles.entry(handle).and_modify(|handle| handle.holds = holds);
    }

    pub fn close(&mut self, handle: HandleId) {
        self.handles.remove(&handle);
    }

    pub fn note_start(&mut self, callback: &Pending) {
        (self.latest, self.has_recurred) = (Some(callback.clone()), false);
    }

    /// Whether the callback that started last is scheduling itself again.
    pub fn is_recurrence(&mut self, origin: &Origin) -> bool {
        let is_same = |latest: &Pending| latest.origin.kind == origin.kind && latest.origin.site == origin.site;
        let is_recurrence = self.latest.as_ref().is_some_and(is_same);
        self.has_recurred |= is_recurrence;
        is_recurrence
    }

    /// The loop has moved on, so the latest callback has scheduled all that it will.
    pub fn forget_latest(&mut self) {
        self.latest = None;
    }

    pub fn findings(&self, now: Instant, pending: &PendingCallbacks) -> impl Iterator<Item = Finding> + use<> {
        let handles = self.handles.values().filter(|handle| handle.holds);
        let handles = handles.map(|handle| (resource_name(handle.resource), &handle.site, handle.opened));
        // An interval that is caught in its callback is in no queue, yet holds the loop as much as ever.
        let caught = self.latest.iter().filter(|latest| latest.is_recurring && !self.has_recurred);
        let callbacks = pending.values().chain(caught).filter(|callback| callback.is_referenced);
        let callbacks = callbacks
            .filter_map(|callback| Some((holder_name(callback, now)?, &callback.origin.site, callback.queued)));
        let mut lines: FxHashMap<LineKey, (Option<Arc<Site>>, Vec<_>)> = FxHashMap::default();
        for (name, site, since) in handles.chain(callbacks) {
            lines.entry(line_key(site.as_deref())).or_insert_with(|| (site.clone(), Vec::new())).1.push((name, since));
        }
        lines.into_values().map(move |(site, mut holders)| {
            holders.sort_unstable();
            let oldest = holders.iter().map(|(_, since)| since.until(now)).max().unwrap_or_default();
            let holders = holders.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0, same.len())).collect();
            Finding::new(site, Duration::ZERO, Problem::KeptAlive { holders, oldest })
        })
    }
}

fn holder_name(callback: &Pending, now: Instant) -> Option<&'static str> {
    match callback.origin.kind {
        Kind::Timer if callback.is_recurring => Some("repeating timer"),
        Kind::Timer | Kind::Immediate => Some(kind_name(callback.origin.kind)),
        Kind::AnimationFrame => Some("animation frame request"),
        Kind::IdleCallback => Some("idle callback"),
        Kind::Job(_) if callback.ready.is_none() && callback.queued.until(now) > STUCK_JOB => Some("pool job"),
        _ => None,
    }
}

fn resource_name(resource: &'static str) -> &'static str {
    match resource {
        "TCPServerWrap" => "server",
        "TCPSocketWrap" => "socket",
        "UDPWrap" => "UDP socket",
        "PipeWrap" => "pipe",
        "TTYWrap" => "terminal",
        "ProcessWrap" => "child process",
        "FSEventWrap" => "file watcher",
        "MessagePort" => "message port",
        "Worker" => "worker",
        "Page" => "unfinished request, worker or playback",
        other => other,
    }
}
