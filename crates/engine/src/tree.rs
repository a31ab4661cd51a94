//! Cloning of the values that most messages are: trees of ordinary objects and arrays, with primitives, dates and short
//! byte arrays as leaves. The engine's cloning looks up and writes out each key of each object, and is several times
//! slower (message-ports). It is left everything else, such as a getter, a hole or an object that is reached twice.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use mozjs::jsapi::{self, JSObject};
use mozjs::jsval::{JSVal, ObjectValue};
use mozjs::rooted;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::object::value_array;
use crate::shim::plain::{self, ARRAY_CLASS, DATE_CLASS, OBJECT_CLASS, Ordinary};
use crate::{Bytes, Chars, Cx, FromJs, IntoJs, Object, Result, Root, Str, Value, shim};

const MOST_DEPTH: usize = 64;
/// The engine shares a longer string with the receiver, and is as quick with longer bytes.
const LONGEST_LEAF: usize = 16 << 10;
/// For each of the two caches, and for what a [`Writer`] keeps from one tree to the next.
const MOST_KEPT: usize = 1024;

/// The keys of an object, in order.
type Keys = Arc<[Box<[u16]>]>;

/// The parts of a value come before it. Each number is a count of items, unless it says otherwise.
#[derive(Clone, Copy)]
enum Step {
    /// The bits of a value that refers to nothing.
    Immediate(u64),
    Latin1(u32),
    Utf16(u32),
    Bytes(u32),
    Date(f64),
    Array(u32),
    /// An index in [`Tree::keys`].
    Object(u32),
}

/// A value in transit, which can be read on any thread, any number of times.
#[derive(Default)]
pub struct Tree {
    steps: Vec<Step>,
    bytes: Vec<u8>,
    units: Vec<u16>,
    keys: Vec<Keys>,
}

#[derive(Default)]
struct Writer {
    tree: Tree,
    seen: FxHashSet<*mut JSObject>,
    /// `None` for a shape that is left to the engine. The index is where some tree last had these keys.
    keys_by_shape: FxHashMap<usize, Option<(Keys, u32)>>,
    /// How many there had been when those shapes were seen.
    full_collections: u64,
}

impl Writer {
    fn write(&mut self, cx: &mut Cx<'_>, value: Value<'_>) -> Option<Tree> {
        let collections = cx.shared.heap.full_collections.get();
        if std::mem::replace(&mut self.full_collections, collections) != collections {
            self.keys_by_shape.clear();
        }
        // SAFETY: the value is rooted, and the context is borrowed mutably.
        let is_whole = unsafe { self.add(cx, value.raw(), 0) }.is_some();
        let Tree { steps, bytes, units, keys } = &mut self.tree;
        if steps.len() + bytes.len() + units.len() + self.seen.len() > MOST_KEPT {
            self.seen = FxHashSet::default();
            return is_whole.then_some(std::mem::take(&mut self.tree));
        }
        let tree =
            Tree { steps: steps.clone(), bytes: bytes.clone(), units: units.clone(), keys: std::mem::take(keys) };
        steps.clear();
        bytes.clear();
        units.clear();
        self.seen.clear();
        is_whole.then_some(tree)
    }

    /// # Safety
    /// The value must be live. Nothing here runs a script or collects garbage, so its parts stay live and in place.
    unsafe fn add(&mut self, cx: &mut Cx<'_>, value: JSVal, depth: usize) -> Option<()> {
        let step = if value.is_object() {
            (depth < MOST_DEPTH && self.seen.insert(value.to_object())).then_some(())?;
            // SAFETY: the caller's promise.
            cx.scope(|cx| unsafe { self.add_parts(cx, Object(cx.local(value)), depth + 1) })?
        } else if value.is_string() {
            cx.scope(|cx| self.add_chars(cx, cx.local(value)))?
        } else if value.is_gcthing() || value.is_magic() {
            return None;
        } else {
            Step::Immediate(value.asBits_)
        };
        self.tree.steps.try_reserve(1).ok()?;
        self.tree.steps.push(step);
        Some(())
    }

    fn add_chars<'s>(&mut self, cx: &mut Cx<'s>, string: Value<'s>) -> Option<Step> {
        match Str::from_js(cx, string).map_err(|error| cx.catch(error)).ok()?.chars(cx) {
            Chars::Latin1(bytes) => append(&mut self.tree.bytes, bytes).map(Step::Latin1),
            Chars::Utf16(units) => append(&mut self.tree.units, units).map(Step::Utf16),
        }
    }

    /// # Safety
    /// As for [`Self::add`].
    unsafe fn add_parts(&mut self, cx: &mut Cx<'_>, object: Object<'_>, depth: usize) -> Option<Step> {
        let class = std::ptr::from_ref(object.class());
        // SAFETY: the caller's promise, and each layout is read only after its class was checked.
        unsafe {
            if class == &raw const OBJECT_CLASS {
                let ordinary = Ordinary::new(object.ptr());
                let mut slots = ordinary.slots().filter(|_| ordinary.elements().0.is_empty())?;
                let keys = self.find_keys(cx, object, ordinary.shape(), slots.len())?;
                // An accessor's slot holds something that is no value, and is refused.
                slots.try_for_each(|slot| self.add(cx, slot, depth)).map(|()| Step::Object(keys))
            } else if class == &raw const ARRAY_CLASS {
                let ordinary = Ordinary::new(object.ptr());
                let (items, length) = ordinary.elements();
                (ordinary.slots()?.len() == 0 && items.len() == length).then_some(())?;
                items.iter().try_for_each(|&item| self.add(cx, item, depth)).map(|()| Step::Array(length as u32))
            } else if class == &raw const DATE_CLASS {
                crate::cx::handle!(cx, date = object.ptr());
                let mut time = 0.0;
                jsapi::DateGetMsecSinceEpoch(cx.raw, date, &mut time).then_some(Step::Date(time))
            } else if shim::is_plain_byte_array(object) && !shim::has_array_buffer(object) {
                append(&mut self.tree.bytes, Bytes(object.0).get(cx)).map(Step::Bytes)
            } else {
                None
            }
        }
    }

    /// Gives their index in the tree.
    fn find_keys(&mut self, cx: &mut Cx<'_>, object: Object<'_>, shape: usize, count: usize) -> Option<u32> {
        if self.keys_by_shape.len() == MOST_KEPT {
            self.keys_by_shape.clear();
        }
        let list = || Some((list_keys(cx, object).filter(|keys| keys.len() == count)?, 0));
        let (keys, index) = self.keys_by_shape.entry(shape).or_insert_with(list).as_mut()?;
        if !self.tree.keys.get(*index as usize).is_some_and(|known| Arc::ptr_eq(known, keys)) {
            *index = self.tree.keys.len() as u32;
            self.tree.keys.push(keys.clone());
        }
        Some(*index)
    }
}

fn append<Item: Copy>(store: &mut Vec<Item>, items: &[Item]) -> Option<u32> {
    (items.len() <= LONGEST_LEAF && store.try_reserve(items.len()).is_ok()).then_some(())?;
    store.extend_from_slice(items);
    Some(items.len() as u32)
}

/// The enumerable names of an ordinary object. `None` if one may be an index, since those are listed out of turn.
fn list_keys(cx: &mut Cx<'_>, object: Object<'_>) -> Option<Keys> {
    let keys = cx.non_index_keys(object, jsapi::JSITER_OWNONLY).map_err(|error| cx.catch(error)).ok()?;
    let spell = |key| {
        let units: Box<[u16]> = match Str::from_js(cx, key).ok()?.chars(cx) {
            Chars::Latin1(bytes) => bytes.iter().map(|&byte| byte.into()).collect(),
            Chars::Utf16(units) => units.into(),
        };
        (!matches!(*units, [0x30..=0x39, ..])).then_some(units)
    };
    keys.into_iter().map(spell).collect()
}

/// The engine's own strings for the keys that have been received. Holding the keys keeps their address from reuse.
#[derive(Default)]
struct Atoms(RefCell<FxHashMap<*const (), (Keys, AtomList)>>);

type AtomList = Rc<[Root]>;

impl Atoms {
    fn of(&self, cx: &mut Cx<'_>, keys: &Keys) -> Result<AtomList> {
        let address = Arc::as_ptr(keys).cast();
        if let Some((_, atoms)) = self.0.borrow().get(&address) {
            return Ok(atoms.clone());
        }
        let atom = |cx: &mut Cx<'_>, key: &[u16]| {
            // SAFETY: the engine copies from a live slice.
            cx.adopt_string(unsafe { jsapi::JS_AtomizeUCStringN(cx.raw, key.as_ptr(), key.len()) }).map(Root::new)
        };
        let atoms: AtomList = keys.iter().map(|key| cx.scope(|cx| atom(cx, key))).collect::<Result<_>>()?;
        let mut known = self.0.borrow_mut();
        if known.len() == MOST_KEPT {
            known.clear();
        }
        known.insert(address, (keys.clone(), atoms.clone()));
        Ok(atoms)
    }
}

impl Tree {
    /// `None` if the value is not such a tree.
    pub fn of(cx: &mut Cx<'_>, value: Value<'_>) -> Option<Self> {
        cx.state::<RefCell<Writer>>().borrow_mut().write(cx, value)
    }

    pub fn read<'s>(&self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        let known = cx.state::<Atoms>();
        let atoms = self.keys.iter().map(|keys| known.of(cx, keys)).collect::<Result<Vec<_>>>()?;
        let (mut bytes, mut units) = (self.bytes.as_slice(), self.units.as_slice());
        rooted!(in(cx.raw) let mut made = Vec::<JSVal>::with_capacity(self.steps.len().min(MOST_KEPT) * 2));
        for &step in &self.steps {
            // SAFETY: the parts of an array or an object are the last that were made, and are rooted in place. An atom's
            // address is its key, which never moves and which the collector takes for a number.
            let (value, parts) = cx.scope(|cx| unsafe {
                let leaf = |value: Result<Value<'_>>| value.map(|value| (value.raw(), 0));
                let whole = |cx: &Cx<'_>, object, parts| Ok((ObjectValue(cx.non_null(object)?.as_ptr()), parts));
                match step {
                    Step::Immediate(bits) => Ok((JSVal { asBits_: bits }, 0)),
                    Step::Latin1(count) => leaf(Chars::Latin1(take(&mut bytes, count)).into_js(cx)),
                    Step::Utf16(count) => leaf(Chars::Utf16(take(&mut units, count)).into_js(cx)),
                    Step::Bytes(count) => leaf(take(&mut bytes, count).into_js(cx)),
                    Step::Date(time) => whole(cx, jsapi::NewDateObject(cx.raw, jsapi::ClippedTime { t: time }), 0),
                    Step::Array(count) => {
                        let items = &made[made.len() - count as usize..];
                        whole(cx, jsapi::NewArrayObject(cx.raw, &value_array(items)), items.len())
                    }
                    Step::Object(index) => {
                        let atoms = &atoms[index as usize];
                        let start = made.len() - atoms.len();
                        for (at, atom) in atoms.iter().enumerate() {
                            let value = made[start + at];
                            made.push(value);
                            made.push(JSVal { asBits_: atom.raw().to_string().addr() as u64 });
                        }
                        whole(cx, plain::new_object(cx.raw, &made[start + atoms.len()..]), atoms.len() * 3)
                    }
                }
            })?;
            let kept = made.len() - parts;
            // SAFETY: the vector stays rooted, and nothing collects meanwhile.
            unsafe { made.as_mut() }.truncate(kept);
            made.push(value);
        }
        Ok(cx.local(made[0]))
    }
}

fn take<'a, Item>(store: &mut &'a [Item], count: u32) -> &'a [Item] {
    store.split_off(..count as usize).unwrap_or_default()
}
