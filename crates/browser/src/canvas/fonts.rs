//! The system's fonts. They are listed when a page first uses text, and a file is read when a glyph of it is needed.

use std::cell::{LazyCell, RefCell};
use std::rc::Rc;

use fontdb::{Database, Family, ID, Query, Style, Weight};
use kurbo::{BezPath, Point, Rect, Shape};
use rustc_hash::FxHashMap;
use swash::scale::ScaleContext;
use swash::zeno::{Command, PathData};
use swash::{CacheKey, FontRef, GlyphId};

const SERIF: &[&str] = &["Times New Roman", "Liberation Serif", "DejaVu Serif", "Noto Serif"];
const SANS_SERIF: &[&str] = &["Arial", "Liberation Sans", "DejaVu Sans", "Noto Sans"];

/// What stands in for a generic family, and for the common fonts that have a free twin with the same metrics.
fn substitutes(lowercase_family: &str) -> &'static [&'static str] {
    match lowercase_family {
        "serif" | "ui-serif" | "times" | "times new roman" => SERIF,
        "sans-serif" | "ui-sans-serif" | "system-ui" | "arial" | "helvetica" => SANS_SERIF,
        "monospace" | "ui-monospace" => &["DejaVu Sans Mono", "Liberation Mono", "Noto Sans Mono"],
        "courier" | "courier new" => &["Liberation Mono", "DejaVu Sans Mono"],
        _ => &[],
    }
}

pub(super) struct Face {
    data: Vec<u8>,
    offset: u32,
    key: CacheKey,
    pub(super) is_upright: bool,
    pub(super) units_per_em: f64,
    glyphs: RefCell<FxHashMap<GlyphId, Rc<Glyph>>>,
}

/// In the font's units, with y upwards.
pub(super) struct Glyph {
    pub(super) outline: BezPath,
    pub(super) bounds: Rect,
}

impl Face {
    pub(super) fn font(&self) -> FontRef<'_> {
        FontRef { data: &self.data, offset: self.offset, key: self.key }
    }

    pub(super) fn has(&self, character: char) -> bool {
        self.font().charmap().map(character) != 0
    }

    pub(super) fn glyph(&self, id: GlyphId, scaler: &mut ScaleContext) -> Rc<Glyph> {
        let trace = || {
            let at = |point: swash::zeno::Point| Point::new(point.x.into(), point.y.into());
            let source = scaler.builder(self.font()).build().scale_outline(id).unwrap_or_default();
            let commands = source.path().commands().map(|command| match command {
                Command::MoveTo(to) => kurbo::PathEl::MoveTo(at(to)),
                Command::LineTo(to) => kurbo::PathEl::LineTo(at(to)),
                Command::QuadTo(via, to) => kurbo::PathEl::QuadTo(at(via), at(to)),
                Command::CurveTo(first, second, to) => kurbo::PathEl::CurveTo(at(first), at(second), at(to)),
                Command::Close => kurbo::PathEl::ClosePath,
            });
            let outline: BezPath = commands.collect();
            Rc::new(Glyph { bounds: outline.bounding_box(), outline })
        };
        self.glyphs.borrow_mut().entry(id).or_insert_with(trace).clone()
    }
}

pub(super) struct Fonts {
    database: LazyCell<Database>,
    faces: RefCell<FxHashMap<ID, Option<Rc<Face>>>>,
    fallbacks: RefCell<FxHashMap<char, Option<Rc<Face>>>>,
}

impl Default for Fonts {
    fn default() -> Self {
        let list = || {
            let mut database = Database::new();
            database.load_system_fonts();
            database
        };
        Self { database: LazyCell::new(list), faces: RefCell::default(), fallbacks: RefCell::default() }
    }
}

impl Fonts {
    /// The installed ones among `families`, then the default. Empty only on a system with no fonts.
    pub(super) fn choose(&self, families: &[String], weight: u16, is_italic: bool) -> Vec<Rc<Face>> {
        let style = if is_italic { Style::Italic } else { Style::Normal };
        let find = |wanted: &str| {
            let mut names = self.database.faces().flat_map(|face| &face.families);
            let families = &[Family::Name(&names.find(|(name, _)| name.eq_ignore_ascii_case(wanted))?.0)];
            self.load(self.database.query(&Query { families, weight: Weight(weight), style, ..Query::default() })?)
        };
        let resolve = |family: &str| {
            find(family).or_else(|| substitutes(&family.to_ascii_lowercase()).iter().find_map(|name| find(name)))
        };
        let mut faces: Vec<_> = families.iter().filter_map(|family| resolve(family)).collect();
        if faces.is_empty() {
            let any = || self.database.faces().find_map(|face| self.load(face.id));
            faces.extend(resolve("serif").or_else(|| resolve("sans-serif")).or_else(any));
        }
        faces
    }

    /// Any face that has `character`, a plain one if possible.
    pub(super) fn fallback(&self, character: char) -> Option<Rc<Face>> {
        let search = || {
            let mut faces: Vec<_> = self.database.faces().collect();
            faces
                .sort_by_key(|face| (face.style != Style::Normal, face.weight.0.abs_diff(400), &face.post_script_name));
            let has = |data: &[u8], index: u32| {
                FontRef::from_index(data, index as usize).is_some_and(|font| font.charmap().map(character) != 0)
            };
            self.load(faces.iter().find(|face| self.database.with_face_data(face.id, has) == Some(true))?.id)
        };
        self.fallbacks.borrow_mut().entry(character).or_insert_with(search).clone()
    }

    fn load(&self, id: ID) -> Option<Rc<Face>> {
        let read = |data: &[u8], index: u32| {
            let font = FontRef::from_index(data, index as usize)?;
            Some(Rc::new(Face {
                data: data.into(),
                offset: font.offset,
                key: font.key,
                is_upright: self.database.face(id)?.style == Style::Normal,
                units_per_em: font.metrics(&[]).units_per_em.max(1).into(),
                glyphs: RefCell::default(),
            }))
        };
        self.faces.borrow_mut().entry(id).or_insert_with(|| self.database.with_face_data(id, read).flatten()).clone()
    }
}
