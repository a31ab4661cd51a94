//! Gives each operation of a run the name by which a schedule knows it.

use std::sync::Arc;

use gyre_loop::{Kind, Site, Ticket};
use rustc_hash::FxHashMap;

use crate::Op;

/// A page's task that stands for the network.
pub(crate) const RESPONSE: &str = "response";

/// What a callback of this kind is called, if schedules can speak of it. Ticks, microtasks and immediates have a fixed
/// order, so they cannot.
pub(crate) fn name_of(kind: Kind) -> Option<&'static str> {
    match kind {
        Kind::Script => Some("script"),
        Kind::Timer => Some("timer"),
        Kind::Job(name) | Kind::Io(name) => Some(name),
        Kind::Task(_) => Some("task"),
        Kind::AnimationFrame => Some("frame"),
        Kind::IdleCallback => Some("idle-callback"),
        Kind::Immediate | Kind::Tick | Kind::Microtask | Kind::Listener | Kind::Observer => None,
    }
}

/// Ticks and immediates have no name, but pass their line on to what built-in code starts in them.
pub(crate) fn has_site(kind: Kind) -> bool {
    matches!(kind, Kind::Tick | Kind::Immediate) || (kind != Kind::Script && name_of(kind).is_some())
}

struct Named {
    kind: Kind,
    name: &'static str,
    site: Arc<str>,
    nth: u32,
    events: FxHashMap<&'static str, u32>,
}

#[derive(Default)]
pub(crate) struct Names {
    by_ticket: FxHashMap<Ticket, Named>,
    carriers: FxHashMap<Ticket, Arc<str>>,
    counts: FxHashMap<(&'static str, Arc<str>), u32>,
    /// That of the last callback that had one. Built-in code, which has no line of its own, acts for it.
    running_site: Arc<str>,
}

impl Names {
    pub(crate) fn add(&mut self, ticket: Ticket, kind: Kind, site: Option<&Site>) {
        let site = match site {
            _ if !has_site(kind) => Arc::default(),
            Some(site) => portable(site).into(),
            None => self.running_site.clone(),
        };
        let Some(name) = name_of(kind) else {
            self.carriers.extend(has_site(kind).then_some((ticket, site)));
            return;
        };
        let nth = count(self.counts.entry((name, site.clone())).or_default());
        self.by_ticket.insert(ticket, Named { kind, name, site, nth, events: FxHashMap::default() });
    }

    pub(crate) fn rename(&mut self, ticket: Ticket, name: &'static str) {
        if let Some(named) = self.by_ticket.get_mut(&ticket) {
            (named.name, named.nth) = (name, count(self.counts.entry((name, named.site.clone())).or_default()));
        }
    }

    pub(crate) fn kind(&self, ticket: Ticket) -> Option<Kind> {
        self.by_ticket.get(&ticket).map(|named| named.kind)
    }

    pub(crate) fn enter(&mut self, ticket: Ticket) {
        if let Some(site) = self.carriers.remove(&ticket).or_else(|| Some(self.by_ticket.get(&ticket)?.site.clone())) {
            self.running_site = site;
        }
    }

    pub(crate) fn remove(&mut self, ticket: Ticket) {
        self.by_ticket.remove(&ticket);
        self.carriers.remove(&ticket);
    }

    /// For a callback that runs once.
    pub(crate) fn op(&self, ticket: Ticket) -> Op {
        let Some(Named { name, site, nth, .. }) = self.by_ticket.get(&ticket) else { return Op::default() };
        Op { what: (*name).into(), site: site.to_string(), nth: *nth, event: 0 }
    }

    /// For a handle's next event.
    pub(crate) fn next_event(&mut self, ticket: Ticket, what: &'static str) -> Op {
        let event = self.by_ticket.get_mut(&ticket).map_or(0, |named| count(named.events.entry(what).or_default()));
        Op { what: what.into(), event, ..self.op(ticket) }
    }

    /// For what no callback stands for.
    pub(crate) fn next_unticketed(&mut self, what: &'static str) -> Op {
        Op { what: what.into(), nth: count(self.counts.entry((what, Arc::default())).or_default()), ..Op::default() }
    }
}

/// The value before counting.
fn count(counter: &mut u32) -> u32 {
    std::mem::replace(counter, counter.wrapping_add(1))
}

/// Without the folders that differ from one checkout to the next.
fn portable(site: &Site) -> String {
    let short = site.file.rsplit_once("/node_modules/").or_else(|| site.file.rsplit_once('/'));
    format!("{}:{}", short.map_or(&*site.file, |(_, name)| name), site.line)
}
