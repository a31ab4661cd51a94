//! The names of elements and attributes, each kept once. JavaScript passes their numbers and converts no string.

use html5ever::{LocalName, QualName, local_name, ns};
use rustc_hash::{FxHashMap, FxHashSet};

/// An element's or attribute's name. The first few stand for the other kinds of node, and equal their `nodeType`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Name(pub(super) u32);

impl Name {
    pub(super) const FREED: Self = Self(0);
    pub(super) const TEXT: Self = Self(3);
    pub(super) const INSTRUCTION: Self = Self(7);
    pub(super) const COMMENT: Self = Self(8);
    pub(super) const DOCUMENT: Self = Self(9);
    pub(super) const DOCTYPE: Self = Self(10);
    pub(super) const FRAGMENT: Self = Self(11);
    pub(super) const SHADOW_ROOT: Self = Self(12);
    pub(super) const ID: Self = Self(13);
    pub(super) const CLASS: Self = Self(14);
    pub(super) const TEMPLATE: Self = Self(15);
    /// The attribute in which a doctype keeps its name, and a processing instruction its target.
    pub(super) const NAME: Self = Self(16);

    pub(super) fn is_element(self) -> bool {
        self.0 > Self::SHADOW_ROOT.0
    }
}

pub(super) struct Entry {
    pub(super) name: QualName,
    /// Whether JavaScript has to hear of such an element when it is made, connected or disconnected.
    pub(super) is_noticed: bool,
    /// Whether such an attribute may be an event handler.
    pub(super) is_handler: bool,
}

pub(super) struct Names {
    entries: Vec<Entry>,
    numbers: FxHashMap<QualName, Name>,
    pub(super) noticed: FxHashSet<LocalName>,
}

pub(super) fn plain(local: LocalName) -> QualName {
    QualName::new(None, ns!(), local)
}

impl Default for Names {
    fn default() -> Self {
        let unnamed = || Entry { name: plain(local_name!("")), is_noticed: false, is_handler: false };
        let entries = (0..Name::ID.0).map(|_| unnamed()).collect();
        let mut names = Self { entries, numbers: FxHashMap::default(), noticed: FxHashSet::default() };
        let template = QualName::new(None, ns!(html), local_name!("template"));
        for name in [plain(local_name!("id")), plain(local_name!("class")), template, plain(local_name!("name"))] {
            names.intern(name);
        }
        names
    }
}

impl Names {
    pub(super) fn intern(&mut self, name: QualName) -> Name {
        *self.numbers.entry(name).or_insert_with_key(|name| {
            let is_noticed = name.ns == ns!(html) && (name.local.contains('-') || self.noticed.contains(&name.local));
            let is_handler = name.ns == ns!() && name.local.starts_with("on");
            self.entries.push(Entry { name: name.clone(), is_noticed, is_handler });
            Name(self.entries.len() as u32 - 1)
        })
    }

    pub(super) fn find(&self, name: &QualName) -> Option<Name> {
        self.numbers.get(name).copied()
    }

    pub(super) fn get(&self, name: Name) -> &Entry {
        &self.entries[name.0 as usize]
    }

    pub(super) fn contains(&self, name: Name) -> bool {
        (name.0 as usize) < self.entries.len()
    }

    /// Whether `getAttribute` with the plain name `asked` finds an attribute called `actual`.
    pub(super) fn is_spelled(&self, actual: Name, asked: Name) -> bool {
        actual == asked || {
            let (actual, asked) = (&self.get(actual).name, &self.get(asked).name);
            actual.ns != ns!()
                && asked.ns == ns!()
                && match actual.prefix.as_deref().filter(|prefix| !prefix.is_empty()) {
                    Some(prefix) => asked.local.split_once(':') == Some((prefix, &actual.local)),
                    None => asked.local == actual.local,
                }
        }
    }
}
