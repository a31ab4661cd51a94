//! Every node of a thread, in one vector. No walk recurses, so a tree may be of any depth.

use std::iter::successors;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use html5ever::tendril::StrTendril;
use rustc_hash::{FxHashMap, FxHashSet};

use super::names::{Name, Names};

/// Above this many elements with one id, a walk finds the first sooner than comparing them does.
const FEW_DUPLICATE_IDS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct NodeId(pub(super) NonZeroU32);

#[derive(Clone)]
pub(super) struct Attribute {
    pub(super) name: Name,
    pub(super) value: StrTendril,
}

#[derive(Default)]
pub(super) struct Node {
    pub(super) name: Name,
    pub(super) parent: Option<NodeId>,
    pub(super) first_child: Option<NodeId>,
    pub(super) last_child: Option<NodeId>,
    pub(super) previous: Option<NodeId>,
    pub(super) next: Option<NodeId>,
    /// An element's shadow root or a template's contents; for those, their host.
    pub(super) link: Option<NodeId>,
    pub(super) child_count: u32,
    pub(super) is_connected: bool,
    /// How many holders besides scripts it has. See `sweep`.
    pub(super) pins: u8,
    pub(super) is_parked: bool,
    pub(super) attributes: Vec<Attribute>,
    pub(super) text: StrTendril,
}

impl Node {
    pub(super) fn attribute(&self, name: Name) -> Option<&StrTendril> {
        self.attributes.iter().find(|attribute| attribute.name == name).map(|attribute| &attribute.value)
    }

    /// The tree that hangs from it besides its children.
    fn inner(&self) -> Option<NodeId> {
        self.link.filter(|_| self.name.is_element())
    }

    fn host(&self) -> Option<NodeId> {
        self.link.filter(|_| !self.name.is_element())
    }
}

/// Which of the trees that hang from elements a walk enters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    Children,
    ShadowRoots,
    /// Template contents too.
    All,
}

/// For each value of an attribute, the nodes that have it.
type Holders = FxHashMap<Box<str>, FxHashSet<NodeId>>;

#[derive(Default)]
pub(super) struct Arena {
    nodes: Vec<Node>,
    free: Vec<NodeId>,
    pub(super) names: Names,
    /// Of all trees, so that moving a node changes nothing here.
    by_id: Holders,
    by_name: Holders,
    pub(super) made_since_sweep: usize,
}

impl Index<NodeId> for Arena {
    type Output = Node;

    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0.get() as usize - 1]
    }
}

impl IndexMut<NodeId> for Arena {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0.get() as usize - 1]
    }
}

impl Arena {
    pub(super) fn create(&mut self, name: Name, text: StrTendril) -> NodeId {
        let id = self.allocate(Node { name, text, ..Node::default() });
        if name == Name::TEMPLATE {
            self.attach(id, Name::FRAGMENT);
        }
        id
    }

    /// Gives `host` a shadow root or its template contents.
    pub(super) fn attach(&mut self, host: NodeId, name: Name) -> NodeId {
        let is_connected = name == Name::SHADOW_ROOT && self[host].is_connected;
        let inner = self.allocate(Node { name, link: Some(host), is_connected, ..Node::default() });
        self[host].link = Some(inner);
        inner
    }

    fn allocate(&mut self, node: Node) -> NodeId {
        self.made_since_sweep += 1;
        if let Some(id) = self.free.pop() {
            self[id] = node;
            return id;
        }
        self.nodes.push(node);
        NodeId(NonZeroU32::MIN.saturating_add(self.nodes.len() as u32 - 1))
    }

    /// Does nothing unless `root` is one.
    pub(super) fn free_tree(&mut self, root: NodeId) {
        if !self.is_root(root) {
            return;
        }
        for id in self.walk(root, Reach::All).collect::<Vec<_>>() {
            self.unindex(id, Name::ID);
            self.unindex(id, Name::NAME);
            self[id] = Node::default();
            self.free.push(id);
        }
    }

    pub(super) fn is_live(&self, id: NodeId) -> bool {
        self.nodes.get(id.0.get() as usize - 1).is_some_and(|node| node.name != Name::FREED)
    }

    pub(super) fn live_count(&self) -> usize {
        self.nodes.len() - self.free.len()
    }

    pub(super) fn capacity(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn roots(&self) -> impl Iterator<Item = NodeId> {
        let ids = (1..=self.nodes.len() as u32).filter_map(NonZeroU32::new).map(NodeId);
        ids.filter(|&id| self.is_root(id))
    }

    pub(super) fn is_root(&self, id: NodeId) -> bool {
        self.is_live(id) && self[id].parent.is_none() && self[id].host().is_none()
    }

    pub(super) fn children(&self, parent: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self[parent].first_child, |&child| self[child].next)
    }

    /// The first element among `start` and the nodes that `step` leads to.
    pub(super) fn element_from(&self, start: Option<NodeId>, step: impl Fn(&Node) -> Option<NodeId>) -> Option<NodeId> {
        successors(start, |&id| step(&self[id])).find(|&id| self[id].name.is_element())
    }

    /// The node and its ancestors, going on from a shadow root or a template's contents to the host if `reach` says so.
    pub(super) fn ancestry(&self, id: NodeId, reach: Reach) -> impl Iterator<Item = NodeId> {
        successors(Some(id), move |&id| self[id].parent.or(self[id].host().filter(|_| self.is_within(id, reach))))
    }

    fn is_within(&self, inner: NodeId, reach: Reach) -> bool {
        reach == Reach::All || reach == Reach::ShadowRoots && self[inner].name == Name::SHADOW_ROOT
    }

    pub(super) fn root(&self, id: NodeId) -> NodeId {
        self.ancestry(id, Reach::Children).last().unwrap_or(id)
    }

    pub(super) fn contains(&self, ancestor: NodeId, id: NodeId, reach: Reach) -> bool {
        let is_leaf = self[ancestor].first_child.is_none() && self[ancestor].inner().is_none();
        if is_leaf { ancestor == id } else { self.ancestry(id, reach).any(|id| id == ancestor) }
    }

    /// `root` and all below it in tree order. What hangs from an element precedes its children.
    pub(super) fn walk(&self, root: NodeId, reach: Reach) -> impl Iterator<Item = NodeId> {
        successors(Some(root), move |&id| self.following(id, root, reach))
    }

    #[inline]
    fn following(&self, mut id: NodeId, root: NodeId, reach: Reach) -> Option<NodeId> {
        if let Some(below) = self[id].inner().filter(|&inner| self.is_within(inner, reach)).or(self[id].first_child) {
            return Some(below);
        }
        while id != root {
            let node = &self[id];
            match node.next.or_else(|| self[node.host()?].first_child) {
                Some(next) => return Some(next),
                None => id = node.parent.or(node.host())?,
            }
        }
        None
    }

    pub(super) fn index_of(&self, id: NodeId) -> usize {
        successors(self[id].previous, |&id| self[id].previous).count()
    }

    /// Whether `a` comes before `b`, which is another node of the same tree.
    pub(super) fn precedes(&self, a: NodeId, b: NodeId) -> bool {
        let [mut above_a, mut above_b] = [a, b].map(|id| self.ancestry(id, Reach::Children).collect::<Vec<_>>());
        loop {
            match (above_a.pop(), above_b.pop()) {
                (Some(a), Some(b)) if a == b => {}
                (Some(a), Some(b)) => return successors(Some(a), |&id| self[id].next).any(|id| id == b),
                (a, _) => return a.is_none(),
            }
        }
    }

    /// `id` has no parent and does not contain `parent`; `before` is a child of `parent`.
    /// Returns whether a noticed element was connected.
    pub(super) fn insert(&mut self, parent: NodeId, id: NodeId, before: Option<NodeId>) -> bool {
        let previous = before.map_or(self[parent].last_child, |before| self[before].previous);
        let node = &mut self[id];
        (node.parent, node.previous, node.next) = (Some(parent), previous, before);
        *self.slot_after(parent, previous) = Some(id);
        *self.slot_before(parent, before) = Some(id);
        self[parent].child_count += 1;
        self[parent].is_connected && self.set_connected(id, true)
    }

    /// Returns whether a noticed element was disconnected.
    pub(super) fn remove(&mut self, id: NodeId) -> bool {
        let node = &mut self[id];
        let (Some(parent), previous, next) = (node.parent.take(), node.previous.take(), node.next.take()) else {
            return false;
        };
        *self.slot_after(parent, previous) = next;
        *self.slot_before(parent, next) = previous;
        self[parent].child_count -= 1;
        self[parent].is_connected && self.set_connected(id, false)
    }

    fn slot_after(&mut self, parent: NodeId, sibling: Option<NodeId>) -> &mut Option<NodeId> {
        match sibling {
            Some(sibling) => &mut self[sibling].next,
            None => &mut self[parent].first_child,
        }
    }

    fn slot_before(&mut self, parent: NodeId, sibling: Option<NodeId>) -> &mut Option<NodeId> {
        match sibling {
            Some(sibling) => &mut self[sibling].previous,
            None => &mut self[parent].last_child,
        }
    }

    pub(super) fn move_children(&mut self, from: NodeId, to: NodeId) {
        while let Some(child) = self[from].first_child {
            self.remove(child);
            self.insert(to, child, None);
        }
    }

    fn set_connected(&mut self, root: NodeId, is_connected: bool) -> bool {
        let (mut next, mut has_noticed) = (Some(root), false);
        while let Some(id) = next {
            self[id].is_connected = is_connected;
            has_noticed |= self.is_noticed(id);
            next = self.following(id, root, Reach::ShadowRoots);
        }
        has_noticed
    }

    pub(super) fn is_noticed(&self, id: NodeId) -> bool {
        self.names.get(self[id].name).is_noticed
    }

    pub(super) fn set_attribute(&mut self, id: NodeId, name: Name, value: StrTendril) {
        self.unindex(id, name);
        if let Some(index) = self.index_by(name) {
            index.entry((*value).into()).or_default().insert(id);
        }
        let attributes = &mut self[id].attributes;
        match attributes.iter_mut().find(|attribute| attribute.name == name) {
            Some(attribute) => attribute.value = value,
            None => attributes.push(Attribute { name, value }),
        }
    }

    pub(super) fn remove_attribute(&mut self, id: NodeId, name: Name) {
        self.unindex(id, name);
        self[id].attributes.retain(|attribute| attribute.name != name);
    }

    fn index_by(&mut self, name: Name) -> Option<&mut Holders> {
        match name {
            Name::ID => Some(&mut self.by_id),
            Name::NAME => Some(&mut self.by_name),
            _ => None,
        }
    }

    fn unindex(&mut self, id: NodeId, name: Name) {
        let Some((value, index)) = self[id].attribute(name).cloned().zip(self.index_by(name)) else { return };
        if index.get_mut(&*value).is_some_and(|holders| holders.remove(&id) && holders.is_empty()) {
            index.remove(&*value);
        }
    }

    /// Whether the value is no node's `name` and at most one node's `id`, in whatever tree.
    pub(super) fn is_only_an_id(&self, value: &str) -> bool {
        !self.by_name.contains_key(value) && self.by_id.get(value).is_none_or(|holders| holders.len() == 1)
    }

    pub(super) fn element_by_id(&self, root: NodeId, value: &str) -> Option<NodeId> {
        let holders = self.by_id.get(value).filter(|_| !value.is_empty())?;
        if holders.len() > FEW_DUPLICATE_IDS {
            return self.walk(root, Reach::Children).find(|id| holders.contains(id));
        }
        let in_tree = holders.iter().copied().filter(|&id| self.root(id) == root);
        in_tree.reduce(|first, other| if self.precedes(first, other) { first } else { other })
    }

    pub(super) fn text_below(&self, root: NodeId) -> String {
        let texts = self.walk(root, Reach::Children).filter(|&id| self[id].name == Name::TEXT);
        texts.map(|id| &*self[id].text).collect()
    }

    pub(super) fn clone_node(&mut self, id: NodeId) -> NodeId {
        let copy = self.create(self[id].name, self[id].text.clone());
        for Attribute { name, value } in self[id].attributes.clone() {
            self.set_attribute(copy, name, value);
        }
        copy
    }

    /// Gives `copy` copies of the descendants and template contents of `original`.
    pub(super) fn clone_children(&mut self, original: NodeId, copy: NodeId) {
        let mut unfilled = vec![(original, copy)];
        while let Some((original, copy)) = unfilled.pop() {
            if self[original].name == Name::TEMPLATE {
                unfilled.extend(self[original].link.zip(self[copy].link));
            }
            let mut next = self[original].first_child;
            while let Some(child) = next {
                let child_copy = self.clone_node(child);
                self.insert(copy, child_copy, None);
                unfilled.push((child, child_copy));
                next = self[child].next;
            }
        }
    }
}
