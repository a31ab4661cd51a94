//! Fills a [`Record`].

use std::sync::Arc;

use gyre_loop::code::{Code, Following};
use gyre_loop::{Detail, Event, HandleId, Instant, Kind, Phase, Site, StackFrame, Ticket};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Sink;
use crate::names::runs_repeatedly;
use crate::record::{Callback, CallbackId, Handle, Output, PoolJob, Record, Run, RunId, Span};

/// Output and source count towards the limit as one event for this many bytes.
const BYTES_PER_EVENT: usize = 64;

pub struct Recorder {
    record: Record,
    events_left: usize,
    is_stopped: bool,
    tickets: FxHashMap<Ticket, CallbackId>,
    handles: FxHashMap<HandleId, usize>,
    sites: FxHashSet<Arc<Site>>,
    stacks: FxHashSet<Arc<[StackFrame]>>,
    running: Vec<RunId>,
    /// When poll returned, or the phase began.
    woke: Instant,
    following: Option<Following>,
}

impl Recorder {
    /// Recording stops after `limit` events. A callback makes three or four, each of which takes about 60 bytes.
    pub fn new(limit: usize) -> Self {
        Self {
            record: Record::default(),
            events_left: limit,
            is_stopped: false,
            tickets: FxHashMap::default(),
            handles: FxHashMap::default(),
            sites: FxHashSet::default(),
            stacks: FxHashSet::default(),
            running: Vec::new(),
            woke: Instant(0),
            following: None,
        }
    }

    /// Also fills [`Record::code`], which has limits of its own.
    pub fn with_code(self, following: Following) -> Self {
        Self { following: Some(following), ..self }
    }

    /// The run up to `now`.
    pub fn record(&mut self, now: Instant) -> &Record {
        if !self.record.is_truncated && !self.is_stopped {
            self.record.end = now;
        }
        &self.record
    }

    fn has_room(&mut self, at: Instant, events: usize) -> bool {
        self.record.is_truncated |= self.events_left < events;
        if !self.record.is_truncated {
            self.events_left -= events;
            self.record.end = at;
        }
        !self.record.is_truncated
    }

    fn callback(&mut self, ticket: Ticket) -> Option<&mut Callback> {
        Some(&mut self.record.callbacks[self.tickets.get(&ticket)?.0 as usize])
    }

    fn handle(&mut self, handle: HandleId) -> Option<&mut Handle> {
        Some(&mut self.record.handles[*self.handles.get(&handle)?])
    }

    fn intern(&mut self, site: &Site) -> Arc<Site> {
        self.sites.get(site).cloned().unwrap_or_else(|| {
            let site = Arc::new(site.clone());
            self.sites.insert(site.clone());
            site
        })
    }

    fn own_or_inherited(&mut self, site: Option<&Site>) -> Option<Arc<Site>> {
        match site {
            Some(site) => Some(self.intern(site)),
            None => self.record.callback(self.record.run(*self.running.last()?).callback).site.clone(),
        }
    }

    fn schedule(&mut self, at: Instant, ticket: Ticket, kind: Kind, site: Option<&Site>) {
        let callback = Callback {
            kind,
            is_site_inherited: site.is_none(),
            site: self.own_or_inherited(site),
            cause: self.running.last().copied(),
            queued: at,
            due: None,
            is_referenced: true,
            job: None,
            first_run: None,
            withdrawn: None,
        };
        self.tickets.insert(ticket, CallbackId(self.record.callbacks.len() as u32));
        self.record.callbacks.push(callback);
    }

    fn start(&mut self, at: Instant, ticket: Ticket) -> Option<()> {
        let (id, run) = (*self.tickets.get(&ticket)?, RunId(self.record.runs.len() as u32));
        let (woke, parent) = (self.woke, self.running.last().copied());
        let callback = self.callback(ticket)?;
        callback.first_run.get_or_insert(run);
        let ready = match callback.kind {
            Kind::Io(_) if parent.is_none() => woke.max(callback.queued),
            kind if runs_repeatedly(kind) => at,
            _ => callback.due.or_else(|| callback.job?.work?.1.end).unwrap_or(callback.queued).min(at),
        };
        let phase = self.record.phases.last().map_or(Phase::Entry, |&(_, phase)| phase);
        self.record.runs.push(Run { callback: id, phase, parent, ready, span: Span { start: at, end: None } });
        self.running.push(run);
        Some(())
    }

    /// Runs inside it end too: one that was cut short by an exit never says so itself.
    fn end(&mut self, at: Instant, ticket: Ticket) -> Option<()> {
        let id = *self.tickets.get(&ticket)?;
        let depth = self.running.iter().rposition(|&run| self.record.run(run).callback == id)?;
        for run in self.running.drain(depth..) {
            self.record.runs[run.0 as usize].span.end = Some(at);
        }
        if !runs_repeatedly(self.record.callback(id).kind) {
            self.tickets.remove(&ticket);
        }
        Some(())
    }

    fn withdraw(&mut self, at: Instant, ticket: Ticket) -> Option<()> {
        let callback = self.callback(ticket)?;
        if callback.first_run.is_none() || runs_repeatedly(callback.kind) {
            callback.withdrawn.get_or_insert(at);
        }
        Some(())
    }

    fn add_code(&mut self, at: Instant, code: Code) {
        let followed = &mut self.record.code;
        match code {
            Code::Script(script) => followed.scripts.push(script),
            Code::Function(function) => followed.functions.push(function),
            Code::Move(change) => followed.moves.push((at, change)),
            Code::PassedOver(name) => followed.passed_over.push(name),
            Code::LimitReached => followed.stopped = Some(at),
        }
    }

    /// `None` if it is about something unknown.
    fn add_detail(&mut self, at: Instant, detail: &Detail<'_>) -> Option<()> {
        let from_now = Span { start: at, end: None };
        match *detail {
            Detail::Due(ticket, delay) => self.callback(ticket)?.due = Some(at.after(delay)),
            Detail::Referenced(ticket, is_referenced) => self.callback(ticket)?.is_referenced = is_referenced,
            Detail::Located(ticket, ref site) => {
                let site = self.intern(site);
                let callback = self.callback(ticket)?;
                (callback.site, callback.is_site_inherited) = (Some(site), false);
            }
            Detail::Retired(ticket) => self.withdraw(at, ticket)?,
            Detail::Sleeping => self.record.sleeps.push(from_now),
            Detail::Woke => {
                self.woke = at;
                self.record.sleeps.last_mut()?.end.get_or_insert(at);
            }
            Detail::JobQueued { ticket, queue, threads } => {
                self.callback(ticket)?.job = Some(PoolJob { queue, threads, work: None });
            }
            Detail::JobStarted { ticket, thread } => {
                self.callback(ticket)?.job.as_mut()?.work = Some((thread, from_now))
            }
            Detail::JobFinished(ticket) => self.callback(ticket)?.job.as_mut()?.work.as_mut()?.1.end = Some(at),
            Detail::HandleOpened { handle, resource, ref site } => {
                let site = self.own_or_inherited(site.as_ref());
                self.handles.insert(handle, self.record.handles.len());
                self.record.handles.push(Handle { resource, site, open: from_now, holds: Vec::new() });
            }
            Detail::HandleHolds(handle, true) => self.handle(handle)?.holds.push(from_now),
            Detail::HandleHolds(handle, false) => self.handle(handle)?.holds.last_mut()?.end = Some(at),
            Detail::HandleClosed(handle) => self.record.handles[self.handles.remove(&handle)?].open.end = Some(at),
            Detail::Output(stream, bytes) => {
                let (text, run) = (String::from_utf8_lossy(bytes).into_owned(), self.running.last().copied());
                self.record.output.push(Output { at, stream, text, run });
            }
            Detail::Collected { collection, took } => {
                let start = Instant(at.0.saturating_sub(took.as_nanos() as u64));
                self.record.collections.push((Span { start, end: Some(at) }, collection));
            }
            Detail::Heap(bytes) => self.record.heap.push((at, bytes)),
            Detail::Sample(ref stack) => {
                let stack = self.stacks.get(&stack[..]).cloned().unwrap_or_else(|| stack[..].into());
                self.stacks.insert(stack.clone());
                self.record.samples.push((at, stack));
            }
            Detail::LongCall(_) => {}
            Detail::Code(ref code) => self.add_code(at, code.clone()),
            Detail::Stopped { .. } => self.is_stopped = true,
        }
        Some(())
    }
}

impl Sink for Recorder {
    fn event(&mut self, at: Instant, event: &Event) {
        if !self.has_room(at, 1) {
            return;
        }
        match *event {
            Event::Phase(phase) => {
                self.woke = at;
                self.record.phases.push((at, phase));
            }
            Event::Scheduled { ticket, kind, ref site } => self.schedule(at, ticket, kind, site.as_ref()),
            Event::Cancelled(ticket) => _ = self.withdraw(at, ticket),
            Event::Started(ticket) => _ = self.start(at, ticket),
            Event::Ended(ticket) => _ = self.end(at, ticket),
            Event::Frame(_) => self.record.frames.push(at),
            Event::FrameDropped(_) => self.record.dropped_frames.push(at),
        }
    }

    fn detail(&mut self, at: Instant, detail: &Detail<'_>) {
        let events = match detail {
            Detail::Output(_, bytes) => 1 + bytes.len() / BYTES_PER_EVENT,
            Detail::Code(Code::Script(script)) => 1 + script.text.len() / BYTES_PER_EVENT,
            Detail::Code(Code::Move(_)) => 0,
            _ => 1,
        };
        if !self.is_stopped && self.has_room(at, events) {
            self.add_detail(at, detail);
        }
    }

    fn wants_site(&mut self, _: Kind) -> bool {
        !self.record.is_truncated
    }

    fn following(&self) -> Option<Following> {
        self.following
    }
}
