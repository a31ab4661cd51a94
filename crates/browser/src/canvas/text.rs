//! One line of text, shaped by swash into glyph outlines. Runs go left to right; a right-to-left run is reversed within.

use std::cell::RefCell;
use std::rc::Rc;

use gyre_engine::{Cx, Error, Result};
use kurbo::{Affine, BezPath, Rect};
use rustc_hash::FxHashMap;
use swash::scale::ScaleContext;
use swash::shape::{Direction, ShapeContext};
use swash::text::{Codepoint, Script};

use super::fonts::{Face, Fonts, Glyph};
use super::over_limit;

const LONGEST_TEXT: usize = 1 << 20;
const LONGEST_RECENT_TEXT: usize = 64;
const MOST_RECENT_LINES: usize = 512;
/// The slant of italics that a family lacks.
const SYNTHETIC_SLANT: f64 = 0.25;

#[derive(Default)]
struct Typesetter {
    fonts: Fonts,
    contexts: RefCell<(ShapeContext, ScaleContext)>,
}

pub(super) struct Font {
    primary: Rc<Face>,
    faces: Vec<Rc<Face>>,
    size: f64,
    is_italic: bool,
    is_kerned: bool,
    letter_spacing: f64,
    word_spacing: f64,
    /// A page measures a label and then draws it, frame after frame (bench/pages/canvas.html).
    recent_lines: RefCell<FxHashMap<String, Rc<Line>>>,
}

/// In pixels from the start of the alphabetic baseline, with y downwards.
#[derive(Default)]
pub(super) struct Line {
    pub(super) width: f64,
    glyphs: Vec<(Rc<Glyph>, Affine)>,
}

impl Line {
    pub(super) fn outline(&self) -> BezPath {
        let placed = self.glyphs.iter().flat_map(|(glyph, place)| glyph.outline.iter().map(|element| *place * element));
        placed.collect()
    }

    fn bounds(&self) -> Rect {
        let inked = self.glyphs.iter().filter(|(glyph, _)| !glyph.outline.is_empty());
        let boxes = inked.map(|(glyph, place)| place.transform_rect_bbox(glyph.bounds));
        boxes.reduce(|all, next| all.union(next)).unwrap_or_default()
    }
}

struct Run {
    face: Rc<Face>,
    script: Option<Script>,
    text: String,
}

impl Font {
    pub(super) fn lay_out(&self, cx: &Cx<'_>, text: &str) -> Result<Rc<Line>> {
        if text.len() > LONGEST_TEXT {
            return Err(over_limit("1 MiB of text in one call"));
        }
        let mut recent = self.recent_lines.borrow_mut();
        if let Some(line) = recent.get(text) {
            return Ok(line.clone());
        }
        let typesetter = cx.state::<Typesetter>();
        let mut line = Line::default();
        for run in self.split(&typesetter.fonts, text) {
            self.shape(typesetter, &run, &mut line);
        }
        let line = Rc::new(line);
        if text.len() <= LONGEST_RECENT_TEXT {
            if recent.len() == MOST_RECENT_LINES {
                recent.clear();
            }
            recent.insert(text.into(), line.clone());
        }
        Ok(line)
    }

    /// Into runs of one face and one script.
    fn split(&self, fonts: &Fonts, text: &str) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        for character in text.chars().map(|it| if it.is_ascii_whitespace() || it == '\x0b' { ' ' } else { it }) {
            let listed = self.faces.iter().find(|face| face.has(character)).cloned();
            let face = listed.or_else(|| fonts.fallback(character)).unwrap_or_else(|| self.primary.clone());
            let script = Some(character.script())
                .filter(|script| !matches!(script, Script::Common | Script::Inherited | Script::Unknown));
            match runs.last_mut() {
                Some(run) if Rc::ptr_eq(&run.face, &face) && run.script.or(script) == script.or(run.script) => {
                    run.script = run.script.or(script);
                    run.text.push(character);
                }
                _ => runs.push(Run { face, script, text: character.into() }),
            }
        }
        runs
    }

    fn shape(&self, typesetter: &Typesetter, run: &Run, line: &mut Line) {
        let (shapers, scalers) = &mut *typesetter.contexts.borrow_mut();
        let script = run.script.unwrap_or(Script::Latin);
        let is_reversed = matches!(script, Script::Arabic | Script::Hebrew | Script::Syriac | Script::Thaana);
        let mut shaper = shapers
            .builder(run.face.font())
            .script(script)
            .direction(if is_reversed { Direction::RightToLeft } else { Direction::LeftToRight })
            .features([("kern", self.is_kerned.into()), ("liga", u16::from(self.letter_spacing == 0.0))])
            .build();
        shaper.add_str(&run.text);
        let mut clusters = Vec::new();
        shaper.shape_with(|cluster| clusters.push((cluster.glyphs.to_vec(), cluster.info.is_whitespace())));
        if is_reversed {
            clusters.reverse();
        }
        let scale = self.size / run.face.units_per_em;
        let slant = if self.is_italic && run.face.is_upright { SYNTHETIC_SLANT * scale } else { 0.0 };
        for (glyphs, is_space) in clusters {
            for glyph in glyphs {
                let (x, y) = (line.width + f64::from(glyph.x) * scale, -f64::from(glyph.y) * scale);
                line.glyphs.push((run.face.glyph(glyph.id, scalers), Affine::new([scale, 0.0, slant, -scale, x, y])));
                line.width += f64::from(glyph.advance) * scale;
            }
            line.width += self.letter_spacing + if is_space { self.word_spacing } else { 0.0 };
        }
    }
}

/// The font with its ascent, its descent, and the part of the em square that is above the baseline, all in pixels.
pub(super) fn create_font(
    cx: &mut Cx,
    families: Vec<String>,
    size: f64,
    weight: u16,
    is_italic: bool,
    is_kerned: bool,
    (letter_spacing, word_spacing): (f64, f64),
) -> Result<(Rc<Font>, f64, f64, f64)> {
    let faces = cx.state::<Typesetter>().fonts.choose(&families, weight, is_italic);
    let Some(primary) = faces.first().cloned() else {
        return Err(Error::new("Canvas text needs a font, and this system has none. Install one, such as DejaVu"));
    };
    let metrics = primary.font().metrics(&[]).scale(size as f32);
    let (ascent, descent) = (f64::from(metrics.ascent), f64::from(metrics.descent));
    let (above, below) = typographic_extent(&primary).unwrap_or((ascent, descent));
    let em_ascent = if above + below > 0.0 { size * above / (above + below) } else { size };
    let font = Font {
        primary,
        faces,
        size,
        is_italic,
        is_kerned,
        letter_spacing,
        word_spacing,
        recent_lines: RefCell::default(),
    };
    Ok((Rc::new(font), ascent, descent, em_ascent))
}

/// `sTypoAscender` and `sTypoDescender`, which swash gives only for fonts that ask to have them used.
fn typographic_extent(face: &Face) -> Option<(f64, f64)> {
    let table = face.font().table(swash::tag_from_bytes(b"OS/2"))?;
    let read = |offset: usize| Some(f64::from(i16::from_be_bytes(*table.get(offset..)?.first_chunk()?)));
    Some((read(68)?, -read(70)?)).filter(|extent| extent.0 > 0.0)
}

/// The width, then the left, top, right and bottom of the ink.
pub(super) fn measure_text(cx: &mut Cx, font: Rc<Font>, text: String) -> Result<[f64; 5]> {
    let line = font.lay_out(cx, &text)?;
    let ink = line.bounds();
    Ok([line.width, ink.x0, ink.y0, ink.x1, ink.y1])
}
