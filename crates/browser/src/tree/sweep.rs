//! Frees the trees that no script can reach.
//!
//! JavaScript finds a node's object in a table, which would keep every node for ever. So from time to time each tree
//! that nothing pins is *parked*: its objects leave the table and hold one another and a [`Parked`] instead. Using any
//! of them puts them back. If the collector gets there first, it drops the `Parked`, and the tree is freed.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gyre_engine::{Cx, Result};

use super::arena::{NodeId, Reach};
use super::{read, write};

/// Fewer new nodes than this are not worth a sweep.
const SMALLEST_SWEEP: usize = 1 << 15;
/// The collector cannot see how large parked trees are. We ask for a collection when they have grown by this many nodes.
const SMALLEST_COLLECTION: usize = 1 << 17;
/// A frame's document keeps a whole realm alive, which weighs about as much as this many nodes.
const REALM_WEIGHT: usize = 1 << 12;

#[derive(Default)]
struct Sweeper {
    unreachable: Rc<RefCell<Vec<NodeId>>>,
    live_after_collection: Cell<usize>,
}

pub(super) struct Parked {
    root: Cell<Option<NodeId>>,
    unreachable: Rc<RefCell<Vec<NodeId>>>,
}

impl Drop for Parked {
    fn drop(&mut self) {
        self.unreachable.borrow_mut().extend(self.root.get());
    }
}

/// A sweep looks at every slot, so it waits until an eighth as many nodes have been made. Those count as live at the
/// next collection, so with a larger share garbage alone would keep the arena growing.
pub(super) fn is_sweep_due(cx: &mut Cx) -> Result<bool> {
    let arena = read(cx)?;
    Ok(arena.made_since_sweep > SMALLEST_SWEEP.max(arena.capacity() / 8))
}

pub(super) fn note_dropped_realm(cx: &mut Cx) -> Result<()> {
    write(cx)?.made_since_sweep += REALM_WEIGHT;
    Ok(())
}

/// Returns the trees to park or free, one after another: each is its size and then its nodes, the root first.
pub(super) fn start_sweep(cx: &mut Cx) -> Result<Vec<u32>> {
    let sweeper = cx.state::<Sweeper>();
    let is_crowded = read(cx)?.live_count() > SMALLEST_COLLECTION + 2 * sweeper.live_after_collection.get();
    if is_crowded {
        cx.collect_garbage();
    }
    let mut arena = write(cx)?;
    sweeper.unreachable.take().into_iter().for_each(|root| arena.free_tree(root));
    if is_crowded {
        sweeper.live_after_collection.set(arena.live_count());
    }
    arena.made_since_sweep = 0;
    let mut trees = Vec::new();
    for root in arena.roots().filter(|&root| !arena[root].is_parked) {
        if arena.walk(root, Reach::All).all(|id| arena[id].pins == 0) {
            let start = trees.len();
            trees.push(0);
            trees.extend(arena.walk(root, Reach::All).map(|id| id.0.get()));
            trees[start] = (trees.len() - start - 1) as u32;
        }
    }
    Ok(trees)
}

pub(super) fn park(cx: &mut Cx, root: NodeId) -> Result<Rc<Parked>> {
    write(cx)?[root].is_parked = true;
    Ok(Rc::new(Parked { root: Cell::new(Some(root)), unreachable: cx.state::<Sweeper>().unreachable.clone() }))
}

pub(super) fn unpark(cx: &mut Cx, parked: Rc<Parked>) -> Result<()> {
    if let Some(root) = parked.root.take() {
        write(cx)?[root].is_parked = false;
    }
    Ok(())
}

/// For a tree of which no node has an object.
pub(super) fn free_tree(cx: &mut Cx, root: NodeId) -> Result<()> {
    write(cx)?.free_tree(root);
    Ok(())
}

pub(super) fn set_pinned(cx: &mut Cx, id: NodeId, is_pinned: bool) -> Result<()> {
    let pins = &mut write(cx)?[id].pins;
    *pins = pins.saturating_add_signed(if is_pinned { 1 } else { -1 });
    Ok(())
}
