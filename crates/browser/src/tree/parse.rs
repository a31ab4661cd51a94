//! HTML parsing. `html5ever` makes nodes and a list of edits, which are then applied one by one, so that a document's
//! parser can hand an edit to JavaScript where a page could observe it.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use gyre_engine::{Binding, Cx, Error, Result, binding};
use html5ever::interface::{ElementFlags, NodeOrText, QuirksMode, TreeSink};
use html5ever::tendril::StrTendril;
use html5ever::{Attribute, ParseOpts, QualName, TokenizerResult, local_name};

use super::arena::{Arena, NodeId, Reach};
use super::names::{Name, plain};
use super::{Tree, number, read, write};

pub(crate) const BINDING: Binding =
    binding!("parser", [create_parser, feed, take_unread, end, next_edit, release, parse_fragment]);

/// The parser's time grows with the square of the depth. Chromium flattens what is deeper than 512.
const DEEPEST_NESTING: u32 = 4096;
/// How much is parsed between two looks at the depth.
const CHUNK_BYTES: usize = 16 << 10;

/// A node that the tree builder holds.
struct Held {
    id: NodeId,
    name: QualName,
    depth: Cell<u32>,
    is_integration_point: bool,
}

type Handle = Rc<Held>;

enum Place {
    LastIn(NodeId),
    Before(NodeId),
    /// Before a table if that has a parent, or else last in the other node.
    Fostered(NodeId, NodeId),
}

enum Edit {
    Insert(Place, NodeId),
    Text(Place, StrTendril),
    Remove(NodeId),
    MoveChildren(NodeId, NodeId),
    AddAttribute(NodeId, Name, StrTendril),
}

/// What JavaScript is asked to do, with up to three numbers and a text.
type Request = (&'static str, u32, u32, u32, Option<String>);

struct Sink {
    arena: Rc<RefCell<Arena>>,
    document: Handle,
    edits: RefCell<VecDeque<Edit>>,
    /// The nodes made, if scripts run meanwhile: a sweep must leave them alone.
    pinned: Option<RefCell<Vec<NodeId>>>,
    deepest: Cell<u32>,
    is_quirks: Cell<bool>,
    line: Cell<u64>,
    script_line: Cell<u64>,
}

fn hold_unnamed(id: NodeId, depth: u32) -> Handle {
    Rc::new(Held { id, name: plain(local_name!("")), depth: Cell::new(depth), is_integration_point: false })
}

impl Sink {
    fn new(cx: &Cx<'_>, document: NodeId, pins_nodes: bool) -> Self {
        let (edits, deepest, is_quirks) = Default::default();
        let (arena, pinned) = (cx.state::<Tree>().0.clone(), pins_nodes.then(RefCell::default));
        let (line, script_line) = (Cell::new(1), Cell::new(1));
        Self { arena, document: hold_unnamed(document, 0), edits, pinned, deepest, is_quirks, line, script_line }
    }

    fn create(
        &self,
        name: Name,
        text: StrTendril,
        attributes: impl IntoIterator<Item = (QualName, StrTendril)>,
    ) -> NodeId {
        let mut arena = self.arena.borrow_mut();
        let id = arena.create(name, text);
        for (name, value) in attributes {
            let name = arena.names.intern(name);
            arena.set_attribute(id, name, value);
        }
        if let Some(pinned) = &self.pinned {
            arena[id].pins += 1;
            pinned.borrow_mut().push(id);
        }
        id
    }

    fn place(&self, place: Place, depth: u32, child: NodeOrText<Handle>) {
        self.deepest.set(self.deepest.get().max(depth));
        self.edits.borrow_mut().push_back(match child {
            NodeOrText::AppendText(text) => Edit::Text(place, text),
            NodeOrText::AppendNode(node) => {
                node.depth.set(depth);
                Edit::Insert(place, node.id)
            }
        });
    }

    /// Applies edits until one is for JavaScript: any if `is_observed`, or else those that `asks` about.
    fn apply(&self, is_observed: bool, asks: impl Fn(&Arena, NodeId) -> bool) -> Option<Request> {
        let arena = &mut *self.arena.borrow_mut();
        while let Some(edit) = self.edits.borrow_mut().pop_front() {
            match edit {
                Edit::Insert(place, id) => {
                    let Some((parent, before)) = locate(arena, place) else { continue };
                    // A script may have moved the parent into the node.
                    if !arena.is_live(id) || arena.contains(id, parent, Reach::All) {
                        continue;
                    }
                    if is_observed || asks(arena, id) {
                        return Some(("insert", id.0.get(), parent.0.get(), number(before), None));
                    }
                    arena.remove(id);
                    arena.insert(parent, id, before);
                }
                Edit::Text(place, text) => {
                    let Some((parent, before)) = locate(arena, place) else { continue };
                    let previous = before.map_or(arena[parent].last_child, |before| arena[before].previous);
                    let previous = previous.filter(|&previous| arena[previous].name == Name::TEXT);
                    if is_observed {
                        return Some(("text", number(previous), parent.0.get(), number(before), Some(text.into())));
                    }
                    if let Some(previous) = previous {
                        arena[previous].text.push_tendril(&text);
                    } else {
                        let id = arena.create(Name::TEXT, text);
                        arena.insert(parent, id, before);
                    }
                }
                Edit::Remove(id) if is_observed => return Some(("remove", id.0.get(), 0, 0, None)),
                Edit::Remove(id) => _ = arena.remove(id),
                Edit::MoveChildren(from, to) if arena.contains(from, to, Reach::All) => {}
                Edit::MoveChildren(from, to) if is_observed => {
                    return Some(("move", from.0.get(), to.0.get(), 0, None));
                }
                Edit::MoveChildren(from, to) => arena.move_children(from, to),
                Edit::AddAttribute(id, name, _) if arena[id].attribute(name).is_some() => {}
                Edit::AddAttribute(id, name, value) if self.pinned.is_some() => {
                    return Some(("attribute", id.0.get(), name.0, 0, Some(value.into())));
                }
                Edit::AddAttribute(id, name, value) => arena.set_attribute(id, name, value),
            }
        }
        None
    }
}

fn locate(arena: &Arena, place: Place) -> Option<(NodeId, Option<NodeId>)> {
    match place {
        Place::LastIn(parent) => arena.is_live(parent).then_some((parent, None)),
        Place::Before(sibling) => Some((arena[sibling].parent?, Some(sibling))),
        Place::Fostered(table, other) => {
            locate(arena, Place::Before(table)).or_else(|| locate(arena, Place::LastIn(other)))
        }
    }
}

impl TreeSink for Sink {
    type Handle = Handle;
    type Output = ();
    type ElemName<'a> = &'a QualName;

    fn finish(self) {}

    fn parse_error(&self, _: Cow<'static, str>) {}

    fn get_document(&self) -> Handle {
        self.document.clone()
    }

    fn elem_name<'a>(&'a self, element: &'a Handle) -> &'a QualName {
        &element.name
    }

    fn create_element(&self, name: QualName, attributes: Vec<Attribute>, flags: ElementFlags) -> Handle {
        if name.local == local_name!("script") {
            self.script_line.set(self.line.get());
        }
        let interned = self.arena.borrow_mut().names.intern(name.clone());
        let id = self.create(interned, StrTendril::new(), attributes.into_iter().map(|each| (each.name, each.value)));
        let is_integration_point = flags.mathml_annotation_xml_integration_point;
        Rc::new(Held { id, name, depth: Cell::new(0), is_integration_point })
    }

    fn create_comment(&self, text: StrTendril) -> Handle {
        hold_unnamed(self.create(Name::COMMENT, text, []), 0)
    }

    fn create_pi(&self, target: StrTendril, text: StrTendril) -> Handle {
        hold_unnamed(self.create(Name::INSTRUCTION, text, [(plain(local_name!("name")), target)]), 0)
    }

    fn append(&self, parent: &Handle, child: NodeOrText<Handle>) {
        self.place(Place::LastIn(parent.id), parent.depth.get() + 1, child);
    }

    fn append_before_sibling(&self, sibling: &Handle, child: NodeOrText<Handle>) {
        self.place(Place::Before(sibling.id), sibling.depth.get(), child);
    }

    fn append_based_on_parent_node(&self, table: &Handle, other: &Handle, child: NodeOrText<Handle>) {
        self.place(Place::Fostered(table.id, other.id), table.depth.get(), child);
    }

    fn append_doctype_to_document(&self, name: StrTendril, public_id: StrTendril, system_id: StrTendril) {
        let fields = [("name", name), ("publicId", public_id), ("systemId", system_id)];
        let id =
            self.create(Name::DOCTYPE, StrTendril::new(), fields.map(|(field, value)| (plain(field.into()), value)));
        self.append(&self.document, NodeOrText::AppendNode(hold_unnamed(id, 0)));
    }

    fn get_template_contents(&self, template: &Handle) -> Handle {
        hold_unnamed(self.arena.borrow()[template.id].link.unwrap_or(template.id), template.depth.get())
    }

    fn same_node(&self, a: &Handle, b: &Handle) -> bool {
        a.id == b.id
    }

    fn set_quirks_mode(&self, mode: QuirksMode) {
        self.is_quirks.set(mode == QuirksMode::Quirks);
    }

    fn add_attrs_if_missing(&self, element: &Handle, attributes: Vec<Attribute>) {
        let names = &mut self.arena.borrow_mut().names;
        let edits =
            attributes.into_iter().map(|each| Edit::AddAttribute(element.id, names.intern(each.name), each.value));
        self.edits.borrow_mut().extend(edits);
    }

    fn remove_from_parent(&self, node: &Handle) {
        self.edits.borrow_mut().push_back(Edit::Remove(node.id));
    }

    fn reparent_children(&self, from: &Handle, to: &Handle) {
        self.edits.borrow_mut().push_back(Edit::MoveChildren(from.id, to.id));
    }

    fn is_mathml_annotation_xml_integration_point(&self, element: &Handle) -> bool {
        element.is_integration_point
    }

    fn set_current_line(&self, line: u64) {
        self.line.set(line);
    }

    fn allow_declarative_shadow_roots(&self, _: &Handle) -> bool {
        false
    }
}

struct Parser {
    html: html5ever::Parser<Sink>,
    unread: RefCell<StrTendril>,
    /// `html5ever` panics if it is used after its end.
    has_ended: Cell<bool>,
}

impl Parser {
    fn new(html: html5ever::Parser<Sink>) -> Self {
        Self { html, unread: RefCell::default(), has_ended: Cell::new(false) }
    }

    fn sink(&self) -> &Sink {
        &self.html.tokenizer.sink.sink
    }

    /// Parses up to the end tag of a script, which it returns, or else all that is unread.
    fn run(&self) -> Result<Option<NodeId>> {
        let (input, mut unread) = (&self.html.input_buffer, self.unread.borrow_mut());
        loop {
            let result = self.html.tokenizer.feed(input);
            if self.sink().deepest.get() > DEEPEST_NESTING {
                return Err(Error::range_error(format!("HTML may nest at most {DEEPEST_NESTING} elements")));
            }
            match result {
                TokenizerResult::Script(script) => return Ok(Some(script.id)),
                TokenizerResult::EncodingIndicator(_) => {}
                TokenizerResult::Done if unread.is_empty() => return Ok(None),
                TokenizerResult::Done => {
                    let length = unread.floor_char_boundary(CHUNK_BYTES) as u32;
                    input.push_back(unread.subtendril(0, length));
                    unread.pop_front(length);
                }
            }
        }
    }
}

fn options(has_scripting: bool) -> ParseOpts {
    let mut options = ParseOpts::default();
    options.tokenizer.discard_bom = false;
    options.tree_builder.scripting_enabled = has_scripting;
    options
}

fn create_parser(cx: &mut Cx, document: NodeId, has_scripting: bool) -> Result<Rc<Parser>> {
    Ok(Rc::new(Parser::new(html5ever::parse_document(Sink::new(cx, document, true), options(has_scripting)))))
}

/// Adds `text` to what is unread and parses. Gives the script that it stopped after, and the line on which that starts.
fn feed(_: &mut Cx, parser: Rc<Parser>, text: String) -> Result<Option<(NodeId, u64)>> {
    if parser.has_ended.get() {
        return Err(Error::new("The parser has ended"));
    }
    parser.unread.borrow_mut().push_slice(&text);
    Ok(parser.run()?.map(|script| (script, parser.sink().script_line.get())))
}

/// Takes back the text that has not been parsed, so that `document.write` can put its own first.
fn take_unread(_: &mut Cx, parser: Rc<Parser>) -> Result<String> {
    let pieces = std::iter::from_fn(|| parser.html.input_buffer.pop_front()).chain([parser.unread.take()]);
    Ok(pieces.fold(String::new(), |text, piece| text + &piece))
}

/// Returns whether the document is in quirks mode.
fn end(_: &mut Cx, parser: Rc<Parser>) -> Result<bool> {
    if !parser.has_ended.replace(true) {
        parser.html.tokenizer.end();
    }
    Ok(parser.sink().is_quirks.get())
}

fn next_edit(_: &mut Cx, parser: Rc<Parser>, is_observed: bool) -> Result<Option<Request>> {
    Ok(parser.sink().apply(is_observed, Arena::is_noticed))
}

/// Lets go of the parser's nodes. It must not be used again.
fn release(cx: &mut Cx, parser: Rc<Parser>) -> Result<()> {
    let mut arena = write(cx)?;
    for id in parser.sink().pinned.iter().flat_map(RefCell::take) {
        arena[id].pins = arena[id].pins.saturating_sub(1);
    }
    Ok(())
}

/// A new fragment with what `html` means inside an element called `context`.
fn parse_fragment(cx: &mut Cx, context: Name, html: String, has_scripting: bool) -> Result<NodeId> {
    let name = read(cx)?.names.get(context).name.clone();
    let fragment = write(cx)?.create(Name::FRAGMENT, StrTendril::new());
    let sink = Sink::new(cx, fragment, false);
    let parser = Parser::new(html5ever::parse_fragment(sink, options(has_scripting), name, Vec::new(), has_scripting));
    parser.unread.replace(html.into());
    while parser.run()?.is_some() {}
    parser.html.tokenizer.end();
    parser.sink().apply(false, |_, _| false);
    // The tree builder puts a fragment's nodes inside an `html` element of its own.
    let mut arena = write(cx)?;
    if let Some(root) = arena[fragment].first_child {
        arena.remove(root);
        arena.move_children(root, fragment);
        arena.free_tree(root);
    }
    Ok(fragment)
}
