//! Selectors, matched against the arena. What a pseudo-class such as `:checked` means is left to JavaScript.

use std::borrow::Borrow;
use std::cell::{Cell, RefCell};
use std::fmt;

use cssparser::{ParseError, ToCss};
use gyre_engine::{Cx, Error, Function, Result};
use html5ever::{LocalName, Namespace, local_name, ns};
use precomputed_hash::PrecomputedHash;
use rustc_hash::FxHashMap;
use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::bloom::BloomFilter;
use selectors::context::{MatchingForInvalidation, MatchingMode, NeedsSelectorFlags, QuirksMode, SelectorCaches};
use selectors::matching::{ElementSelectorFlags, MatchingContext, matches_selector, matches_selector_list};
use selectors::parser::{ParseRelative, SelectorParseErrorKind};
use selectors::{OpaqueElement, SelectorImpl, SelectorList};

use super::arena::{Arena, NodeId, Reach};
use super::names::Name;
use super::read;

/// Those that `tree/states.js` answers.
const PSEUDO_CLASSES: &str = "active any-link autofill checked default defined disabled enabled focus focus-visible \
    focus-within fullscreen hover in-range indeterminate invalid link modal open optional out-of-range \
    placeholder-shown popover-open read-only read-write required target valid visited";
const PSEUDO_ELEMENTS: &str = "after backdrop before first-letter first-line marker placeholder selection";
const REMEMBERED_SELECTORS: usize = 4096;
/// The matcher recurses over combinators and inside `:has()`. This is half of what the engine reserves for natives.
const STACK_BUDGET: usize = 256 << 10;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Word(LocalName);

impl From<&str> for Word {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl AsRef<str> for Word {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl Borrow<LocalName> for Word {
    fn borrow(&self) -> &LocalName {
        &self.0
    }
}

impl PrecomputedHash for Word {
    fn precomputed_hash(&self) -> u32 {
        self.0.precomputed_hash()
    }
}

impl ToCss for Word {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        cssparser::serialize_identifier(&self.0, out)
    }
}

impl selectors::parser::PseudoElement for Word {}

impl selectors::parser::NonTSPseudoClass for Word {
    fn is_active_or_hover(&self) -> bool {
        matches!(&*self.0, "active" | "hover")
    }

    fn is_user_action_state(&self) -> bool {
        self.is_active_or_hover() || self.0.starts_with("focus")
    }
}

#[derive(Clone, Debug)]
struct Grammar;

impl SelectorImpl for Grammar {
    type ExtraMatchingData<'a> = ();
    type AttrValue = Word;
    type Identifier = Word;
    type LocalName = Word;
    type NamespaceUrl = Namespace;
    type NamespacePrefix = Word;
    type BorrowedNamespaceUrl = Namespace;
    type BorrowedLocalName = LocalName;
    type NonTSPseudoClass = Word;
    type PseudoElement = Word;
}

fn one_of(known: &str, name: &str) -> Result<Word, ParseError<SelectorParseErrorKind>> {
    let found = known.split(' ').find(|known| known.eq_ignore_ascii_case(name));
    found.map(Word::from).ok_or_else(|| ParseError::custom(SelectorParseErrorKind::UnsupportedPseudoClassOrElement))
}

impl selectors::Parser<'_> for Grammar {
    type Impl = Self;
    type Error = SelectorParseErrorKind;

    fn parse_nth_child_of(&self) -> bool {
        true
    }

    fn parse_is_and_where(&self) -> bool {
        true
    }

    fn parse_has(&self) -> bool {
        true
    }

    fn parse_host(&self) -> bool {
        true
    }

    fn parse_non_ts_pseudo_class(&self, name: &str) -> Result<Word, ParseError<Self::Error>> {
        one_of(PSEUDO_CLASSES, name)
    }

    fn parse_pseudo_element(&self, name: &str) -> Result<Word, ParseError<Self::Error>> {
        one_of(PSEUDO_ELEMENTS, name)
    }
}

/// What the elements of one query share.
struct Query<'a> {
    arena: &'a Arena,
    is_in_state: &'a dyn Fn(NodeId, &str) -> bool,
    stack_start: usize,
    is_too_deep: Cell<bool>,
}

fn stack_position() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}

#[derive(Clone, Copy)]
struct Element<'a> {
    query: &'a Query<'a>,
    id: NodeId,
}

impl fmt::Debug for Element<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id.fmt(out)
    }
}

impl<'a> Element<'a> {
    fn node(&self) -> &'a super::arena::Node {
        &self.query.arena[self.id]
    }

    fn name(&self) -> &'a html5ever::QualName {
        &self.query.arena.names.get(self.node().name).name
    }

    /// Every step of the matcher's recursion comes through here.
    fn step_to(&self, id: Option<NodeId>) -> Option<Self> {
        if self.query.stack_start.abs_diff(stack_position()) > STACK_BUDGET {
            self.query.is_too_deep.set(true);
        }
        let id = id.filter(|&id| self.query.arena[id].name.is_element() && !self.query.is_too_deep.get())?;
        Some(Self { id, ..*self })
    }

    fn parent_name(&self) -> Option<Name> {
        Some(self.query.arena[self.node().parent?].name)
    }
}

impl selectors::Element for Element<'_> {
    type Impl = Grammar;

    fn opaque(&self) -> OpaqueElement {
        OpaqueElement::new(self.node())
    }

    fn parent_element(&self) -> Option<Self> {
        self.step_to(self.node().parent)
    }

    fn parent_node_is_shadow_root(&self) -> bool {
        self.parent_name() == Some(Name::SHADOW_ROOT)
    }

    fn containing_shadow_host(&self) -> Option<Self> {
        let root = &self.query.arena[self.query.arena.root(self.id)];
        self.step_to(root.link.filter(|_| root.name == Name::SHADOW_ROOT))
    }

    fn is_pseudo_element(&self) -> bool {
        false
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.step_to(self.query.arena.element_from(self.node().previous, |node| node.previous))
    }

    fn next_sibling_element(&self) -> Option<Self> {
        self.step_to(self.query.arena.element_from(self.node().next, |node| node.next))
    }

    fn first_element_child(&self) -> Option<Self> {
        self.step_to(self.query.arena.element_from(self.node().first_child, |node| node.next))
    }

    fn first_element_child_in_shadow_tree(&self) -> Option<Self> {
        let arena = &self.query.arena;
        let root = self.node().link.filter(|&linked| arena[linked].name == Name::SHADOW_ROOT)?;
        self.step_to(arena.element_from(arena[root].first_child, |node| node.next))
    }

    fn is_html_element_in_html_document(&self) -> bool {
        self.name().ns == ns!(html)
    }

    fn has_local_name(&self, name: &LocalName) -> bool {
        self.name().local == *name
    }

    fn has_namespace(&self, namespace: &Namespace) -> bool {
        self.name().ns == *namespace
    }

    fn is_same_type(&self, other: &Self) -> bool {
        self.name().expanded() == other.name().expanded()
    }

    fn attr_matches(
        &self,
        namespace: &NamespaceConstraint<&Namespace>,
        local: &Word,
        operation: &AttrSelectorOperation<&Word>,
    ) -> bool {
        self.node().attributes.iter().any(|attribute| {
            let name = &self.query.arena.names.get(attribute.name).name;
            let is_elsewhere = matches!(namespace, NamespaceConstraint::Specific(wanted) if **wanted != name.ns);
            name.local == local.0 && !is_elsewhere && operation.eval_str(&attribute.value)
        })
    }

    fn match_non_ts_pseudo_class(&self, state: &Word, _: &mut MatchingContext<Grammar>) -> bool {
        (self.query.is_in_state)(self.id, &state.0)
    }

    fn match_pseudo_element(&self, _: &Word, _: &mut MatchingContext<Grammar>) -> bool {
        false
    }

    fn apply_selector_flags(&self, _: ElementSelectorFlags) {}

    fn is_link(&self) -> bool {
        (self.query.is_in_state)(self.id, "link")
    }

    fn is_html_slot_element(&self) -> bool {
        self.is_html_element_in_html_document() && self.has_local_name(&local_name!("slot"))
    }

    fn has_id(&self, id: &Word, case: CaseSensitivity) -> bool {
        self.node().attribute(Name::ID).is_some_and(|own| case.eq(own.as_bytes(), id.0.as_bytes()))
    }

    fn has_class(&self, class: &Word, case: CaseSensitivity) -> bool {
        let classes = self.node().attribute(Name::CLASS).map_or("", |classes| classes);
        classes.split_ascii_whitespace().any(|own| case.eq(own.as_bytes(), class.0.as_bytes()))
    }

    fn has_custom_state(&self, _: &Word) -> bool {
        false
    }

    fn imported_part(&self, _: &Word) -> Option<Word> {
        None
    }

    fn is_part(&self, _: &Word) -> bool {
        false
    }

    fn is_empty(&self) -> bool {
        let arena = self.query.arena;
        let is_content =
            |id: NodeId| arena[id].name.is_element() || arena[id].name == Name::TEXT && !arena[id].text.is_empty();
        !arena.children(self.id).any(is_content)
    }

    fn is_root(&self) -> bool {
        self.parent_name() == Some(Name::DOCUMENT)
    }

    fn add_element_unique_hashes(&self, _: &mut BloomFilter) -> bool {
        false
    }
}

#[derive(Default)]
struct Parsed(RefCell<FxHashMap<String, Option<SelectorList<Grammar>>>>);

fn parse(cx: &Cx<'_>, text: String) -> Option<SelectorList<Grammar>> {
    let mut parsed = cx.state::<Parsed>().0.borrow_mut();
    if parsed.len() >= REMEMBERED_SELECTORS {
        parsed.clear();
    }
    let parse =
        |text: &String| SelectorList::parse(&Grammar, &mut cssparser::Parser::new(text), ParseRelative::No).ok();
    parsed.entry(text).or_insert_with_key(parse).clone()
}

struct Matcher<'a, 'c> {
    query: &'a Query<'a>,
    list: SelectorList<Grammar>,
    context: MatchingContext<'c, Grammar>,
}

impl Matcher<'_, '_> {
    fn matches(&mut self, id: NodeId) -> bool {
        self.query.arena[id].name.is_element()
            && matches_selector_list(&self.list, Element { query: self.query, id }, &mut self.context)
    }
}

/// Nothing if the selector is not valid. `states(id, pseudoClass)` must not change the tree.
fn with_matcher<T>(
    cx: &mut Cx<'_>,
    scope: NodeId,
    selector: String,
    states: Function<'_>,
    search: impl FnOnce(&Arena, &mut Matcher<'_, '_>) -> T,
) -> Result<Option<T>> {
    let Some(list) = parse(cx, selector) else { return Ok(None) };
    let (arena, cx, failure) = (read(cx)?, RefCell::new(cx), RefCell::new(None));
    let is_in_state = |id: NodeId, state: &str| {
        let ask = || cx.borrow_mut().scope(|cx| Ok(cx.call(states, (id, state))?.as_bool() == Some(true)));
        let has_failed = failure.borrow().is_some();
        !has_failed && ask().map_err(|error| failure.replace(Some(error))).unwrap_or(false)
    };
    let query = Query {
        arena: &arena,
        is_in_state: &is_in_state,
        stack_start: stack_position(),
        is_too_deep: Cell::new(false),
    };
    let mut caches = SelectorCaches::default();
    let (flags, invalidation) = (NeedsSelectorFlags::No, MatchingForInvalidation::No);
    let mut context =
        MatchingContext::new(MatchingMode::Normal, None, &mut caches, QuirksMode::NoQuirks, flags, invalidation);
    context.scope_element = arena[scope].name.is_element().then(|| OpaqueElement::new(&arena[scope]));
    let found = search(&arena, &mut Matcher { query: &query, list, context });
    if query.is_too_deep.get() {
        return Err(Error::range_error("The selector and the tree are too deeply nested to match"));
    }
    failure.take().map_or(Ok(Some(found)), Err)
}

pub(super) fn select_all(cx: &mut Cx, root: NodeId, selector: String, states: Function) -> Result<Option<Vec<NodeId>>> {
    with_matcher(cx, root, selector, states, |arena, matcher| {
        arena.walk(root, Reach::Children).skip(1).filter(|&id| matcher.matches(id)).collect()
    })
}

pub(super) fn select_first(cx: &mut Cx, root: NodeId, selector: String, states: Function) -> Result<Option<u32>> {
    with_matcher(cx, root, selector, states, |arena, matcher| {
        super::number(arena.walk(root, Reach::Children).skip(1).find(|&id| matcher.matches(id)))
    })
}

pub(super) fn closest(cx: &mut Cx, id: NodeId, selector: String, states: Function) -> Result<Option<u32>> {
    with_matcher(cx, id, selector, states, |arena, matcher| {
        super::number(arena.ancestry(id, Reach::Children).find(|&id| matcher.matches(id)))
    })
}

/// That of the most specific selector in the list that matches the element, or -1 if none does.
pub(super) fn specificity(cx: &mut Cx, id: NodeId, selector: String, states: Function) -> Result<Option<i64>> {
    with_matcher(cx, id, selector, states, |_, Matcher { query, list, context }| {
        let matching =
            list.slice().iter().filter(|each| matches_selector(each, 0, None, Element { query, id }, context));
        matching.map(|each| each.specificity().into()).max().unwrap_or(-1)
    })
}
