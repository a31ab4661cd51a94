//! The DOM tree. JavaScript names a node by its number, zero for none, and keeps the rules about what may go where.

mod arena;
mod names;
mod parse;
mod select;
mod serialize;
mod sweep;

use std::cell::{Ref, RefCell, RefMut};
use std::num::NonZeroU32;
use std::rc::Rc;

use arena::{Arena, NodeId, Reach};
use gyre_engine::{Binding, Cx, Error, FromJs, IntoJs, Result, Str, Value, binding};
use html5ever::QualName;
use html5ever::tendril::StrTendril;
use names::Name;
pub(crate) use parse::BINDING as PARSER_BINDING;

pub(crate) const BINDING: Binding = binding!(
    "tree",
    [
        set_noticed_names,
        intern_name,
        describe_name,
        create,
        attach_shadow,
        describe,
        parent,
        first_child,
        last_child,
        previous_sibling,
        next_sibling,
        element_at_or_after,
        element_at_or_before,
        link,
        root,
        is_connected,
        contains,
        precedes,
        index_of,
        child_at,
        child_count,
        children,
        subtree,
        noticed_in,
        insert,
        remove,
        text,
        set_text,
        text_below,
        attribute,
        attribute_names,
        spelled_attribute,
        set_attribute,
        remove_attribute,
        element_by_id,
        is_only_an_id,
        clone_node,
        clone_children,
        to_html,
        select::select_all,
        select::select_first,
        select::closest,
        select::specificity,
        sweep::is_sweep_due,
        sweep::note_dropped_realm,
        sweep::start_sweep,
        sweep::park,
        sweep::unpark,
        sweep::free_tree,
        sweep::set_pinned
    ]
);

#[derive(Default)]
struct Tree(Rc<RefCell<Arena>>);

#[cold]
fn in_use<T>(_: T) -> Error {
    Error::new("The document cannot change while a selector is being matched")
}

#[inline]
fn read<'s>(cx: &Cx<'s>) -> Result<Ref<'s, Arena>> {
    cx.state::<Tree>().0.try_borrow().map_err(in_use)
}

#[inline]
fn write<'s>(cx: &Cx<'s>) -> Result<RefMut<'s, Arena>> {
    cx.state::<Tree>().0.try_borrow_mut().map_err(in_use)
}

#[inline]
fn number(id: Option<NodeId>) -> u32 {
    id.map_or(0, |id| id.0.get())
}

impl<'s> FromJs<'s> for NodeId {
    #[inline]
    fn from_js(cx: &mut Cx<'s>, value: Value<'s>) -> Result<Self> {
        let (id, arena) = (NonZeroU32::new(u32::from_js(cx, value)?).map(Self), read(cx)?);
        id.filter(|&id| arena.is_live(id)).ok_or_else(|| Error::range_error("No such node"))
    }
}

impl IntoJs for NodeId {
    #[inline]
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        self.0.get().into_js(cx)
    }
}

impl<'s> FromJs<'s> for Name {
    #[inline]
    fn from_js(cx: &mut Cx<'s>, value: Value<'s>) -> Result<Self> {
        let name = Self(u32::from_js(cx, value)?);
        read(cx)?.names.contains(name).then_some(name).ok_or_else(|| Error::range_error("No such name"))
    }
}

fn tendril(cx: &Cx<'_>, text: Str<'_>) -> StrTendril {
    StrTendril::from_slice(&text.to_utf8(cx))
}

fn reach(level: u8) -> Reach {
    [Reach::Children, Reach::ShadowRoots].get(usize::from(level)).copied().unwrap_or(Reach::All)
}

/// `names` are separated by spaces. It must be called before any of them is used.
fn set_noticed_names(cx: &mut Cx, names: String) -> Result<()> {
    write(cx)?.names.noticed = names.split_ascii_whitespace().map(Into::into).collect();
    Ok(())
}

/// While a selector is being matched no name can be added. A new one then gets zero, which nothing is called.
fn intern_name(cx: &mut Cx, namespace: String, prefix: Option<String>, local: String) -> Result<u32> {
    let name = QualName::new(prefix.map(Into::into), namespace.into(), local.into());
    match cx.state::<Tree>().0.try_borrow_mut() {
        Ok(mut arena) => Ok(arena.names.intern(name).0),
        Err(_) => Ok(read(cx)?.names.find(&name).unwrap_or_default().0),
    }
}

fn describe_name(cx: &mut Cx, name: Name) -> Result<(String, String, String)> {
    let arena = read(cx)?;
    let QualName { ns, prefix, local } = &arena.names.get(name).name;
    Ok((ns.to_string(), prefix.as_deref().unwrap_or_default().into(), local.to_string()))
}

fn create(cx: &mut Cx, name: Name, text: Option<Str>) -> Result<NodeId> {
    if name == Name::FREED {
        return Err(Error::range_error("No such name"));
    }
    let id = write(cx)?.create(name, text.map(|text| tendril(cx, text)).unwrap_or_default());
    write(cx)?[id].is_connected = name == Name::DOCUMENT;
    Ok(id)
}

fn attach_shadow(cx: &mut Cx, host: NodeId) -> Result<NodeId> {
    let mut arena = write(cx)?;
    if !arena[host].name.is_element() || arena[host].link.is_some() {
        return Err(Error::new("This node cannot have a shadow root"));
    }
    Ok(arena.attach(host, Name::SHADOW_ROOT))
}

/// The number of the node's name, negated if the node may have event handler attributes.
fn describe(cx: &mut Cx, id: NodeId) -> Result<i32> {
    let arena = read(cx)?;
    let has_handlers = arena[id].attributes.iter().any(|attribute| arena.names.get(attribute.name).is_handler);
    Ok(arena[id].name.0 as i32 * if has_handlers { -1 } else { 1 })
}

macro_rules! neighbours {
    ($($native:ident: $field:ident),*) => {$(
        fn $native(cx: &mut Cx, id: NodeId) -> Result<u32> {
            Ok(number(read(cx)?[id].$field))
        }
    )*};
}

neighbours!(parent: parent, first_child: first_child, last_child: last_child, previous_sibling: previous, next_sibling: next, link: link);

fn element_at_or_after(cx: &mut Cx, id: NodeId) -> Result<u32> {
    Ok(number(read(cx)?.element_from(Some(id), |node| node.next)))
}

fn element_at_or_before(cx: &mut Cx, id: NodeId) -> Result<u32> {
    Ok(number(read(cx)?.element_from(Some(id), |node| node.previous)))
}

fn root(cx: &mut Cx, id: NodeId) -> Result<NodeId> {
    Ok(read(cx)?.root(id))
}

fn is_connected(cx: &mut Cx, id: NodeId) -> Result<bool> {
    Ok(read(cx)?[id].is_connected)
}

fn contains(cx: &mut Cx, ancestor: NodeId, id: NodeId, level: u8) -> Result<bool> {
    Ok(read(cx)?.contains(ancestor, id, reach(level)))
}

fn precedes(cx: &mut Cx, a: NodeId, b: NodeId) -> Result<bool> {
    Ok(read(cx)?.precedes(a, b))
}

fn index_of(cx: &mut Cx, id: NodeId) -> Result<usize> {
    Ok(read(cx)?.index_of(id))
}

fn child_at(cx: &mut Cx, parent: NodeId, index: usize) -> Result<u32> {
    Ok(number(read(cx)?.children(parent).nth(index)))
}

fn child_count(cx: &mut Cx, parent: NodeId) -> Result<u32> {
    Ok(read(cx)?[parent].child_count)
}

fn children(cx: &mut Cx, parent: NodeId, only_elements: bool) -> Result<Vec<NodeId>> {
    let arena = read(cx)?;
    Ok(arena.children(parent).filter(|&id| !only_elements || arena[id].name.is_element()).collect())
}

fn subtree(cx: &mut Cx, root: NodeId, level: u8) -> Result<Vec<NodeId>> {
    Ok(read(cx)?.walk(root, reach(level)).collect())
}

fn noticed_in(cx: &mut Cx, root: NodeId, level: u8) -> Result<Vec<NodeId>> {
    let arena = read(cx)?;
    Ok(arena.walk(root, reach(level)).filter(|&id| arena.is_noticed(id)).collect())
}

/// Returns whether a noticed element was connected. Scripts that ran since JavaScript's checks may have undone them.
fn insert(cx: &mut Cx, parent: NodeId, id: NodeId, before: Option<NodeId>) -> Result<bool> {
    let mut arena = write(cx)?;
    let is_misplaced = before.is_some_and(|before| arena[before].parent != Some(parent));
    if is_misplaced || !arena.is_root(id) || arena.contains(id, parent, Reach::All) {
        return Err(Error::new("The tree changed while a node was being inserted"));
    }
    Ok(arena.insert(parent, id, before))
}

/// Returns whether a noticed element was disconnected.
fn remove(cx: &mut Cx, id: NodeId) -> Result<bool> {
    Ok(write(cx)?.remove(id))
}

fn text<'s>(cx: &mut Cx<'s>, id: NodeId) -> Result<Value<'s>> {
    (*read(cx)?[id].text).into_js(cx)
}

fn set_text(cx: &mut Cx, id: NodeId, text: Str) -> Result<()> {
    write(cx)?[id].text = tendril(cx, text);
    Ok(())
}

fn text_below(cx: &mut Cx, id: NodeId) -> Result<String> {
    Ok(read(cx)?.text_below(id))
}

/// Null if there is none.
fn attribute<'s>(cx: &mut Cx<'s>, id: NodeId, name: Name) -> Result<Value<'s>> {
    match read(cx)?[id].attribute(name) {
        Some(value) => (**value).into_js(cx),
        None => gyre_engine::Null.into_js(cx),
    }
}

fn attribute_names(cx: &mut Cx, id: NodeId) -> Result<Vec<u32>> {
    Ok(read(cx)?[id].attributes.iter().map(|attribute| attribute.name.0).collect())
}

/// The name of the first attribute that is written as `asked`, whatever its namespace; or else `asked`.
fn spelled_attribute(cx: &mut Cx, id: NodeId, asked: Name) -> Result<u32> {
    let arena = read(cx)?;
    let mut names = arena[id].attributes.iter().map(|attribute| attribute.name);
    Ok(names.find(|&name| arena.names.is_spelled(name, asked)).unwrap_or(asked).0)
}

fn set_attribute(cx: &mut Cx, id: NodeId, name: Name, value: Str) -> Result<()> {
    write(cx)?.set_attribute(id, name, tendril(cx, value));
    Ok(())
}

fn remove_attribute(cx: &mut Cx, id: NodeId, name: Name) -> Result<()> {
    write(cx)?.remove_attribute(id, name);
    Ok(())
}

fn element_by_id(cx: &mut Cx, root: NodeId, value: Str) -> Result<u32> {
    Ok(number(read(cx)?.element_by_id(root, &value.to_utf8(cx))))
}

fn is_only_an_id(cx: &mut Cx, value: Str) -> Result<bool> {
    Ok(read(cx)?.is_only_an_id(&value.to_utf8(cx)))
}

fn clone_node(cx: &mut Cx, id: NodeId) -> Result<NodeId> {
    Ok(write(cx)?.clone_node(id))
}

fn clone_children(cx: &mut Cx, original: NodeId, copy: NodeId) -> Result<()> {
    let mut arena = write(cx)?;
    if arena.contains(original, copy, Reach::All) {
        return Err(Error::new("A node cannot be copied into itself"));
    }
    arena.clone_children(original, copy);
    Ok(())
}

fn to_html(cx: &mut Cx, id: NodeId, includes_root: bool) -> Result<String> {
    read(cx)?.to_html(id, includes_root).map_err(|error| Error::new(error.to_string()))
}
