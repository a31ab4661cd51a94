//! A 2D context: its stack of drawing states, and the operations that draw with the top one.

use std::cell::RefCell;
use std::rc::Rc;

use gyre_engine::{Cx, Error, Result};
use kurbo::{Affine, BezPath, ParamCurveNearest, Point, Rect, Shape as _};
use tiny_skia::{BlendMode, Color, FillRule, FilterQuality, LineCap, LineJoin, Mask, Shader, Stroke, StrokeDash};

use super::bitmap::Bitmap;
use super::far::{FAR, is_near};
use super::over_limit;
use super::paint::{PackedColor, Paint, unpack};
use super::path::{Matrix, Path, invert, rectangle, to_affine, to_closed_outline, to_skia, to_transform};
use super::raster::{Drawing, Ink, Shape, narrow};
use super::shadow::Shadow;
use super::text::Font;

const MOST_SAVED_STATES: usize = 1 << 20;
const MOST_SAVED_CLIP_BYTES: usize = 1 << 30;

/// In the order of the names in `style.js`, as are the caps and the joins.
const BLEND_MODES: [BlendMode; 26] = {
    use BlendMode::*;
    [
        SourceOver,
        SourceIn,
        SourceOut,
        SourceAtop,
        DestinationOver,
        DestinationIn,
        DestinationOut,
        DestinationAtop,
        Plus,
        Source,
        Xor,
        Multiply,
        Screen,
        Overlay,
        Darken,
        Lighten,
        ColorDodge,
        ColorBurn,
        HardLight,
        SoftLight,
        Difference,
        Exclusion,
        Hue,
        Saturation,
        Color,
        Luminosity,
    ]
};
const CAPS: [LineCap; 3] = [LineCap::Butt, LineCap::Round, LineCap::Square];
const JOINS: [LineJoin; 3] = [LineJoin::Miter, LineJoin::Round, LineJoin::Bevel];
const QUALITIES: [FilterQuality; 3] = [FilterQuality::Nearest, FilterQuality::Bilinear, FilterQuality::Bicubic];

#[derive(Clone)]
enum Style {
    Color(Color),
    Paint(Rc<Paint>),
}

#[derive(Clone)]
struct State {
    transform: Affine,
    clip: Option<Rc<Mask>>,
    /// How many masks this state and those saved under it hold.
    clip_count: usize,
    fill: Style,
    stroke: Style,
    pen: Stroke,
    alpha: f32,
    blend_mode: BlendMode,
    quality: FilterQuality,
    shadow: Option<Shadow>,
}

impl Default for State {
    fn default() -> Self {
        Self {
            transform: Affine::IDENTITY,
            clip: None,
            clip_count: 0,
            fill: Style::Color(Color::BLACK),
            stroke: Style::Color(Color::BLACK),
            pen: Stroke { miter_limit: 10.0, ..Stroke::default() },
            alpha: 1.0,
            blend_mode: BlendMode::SourceOver,
            quality: FilterQuality::Bilinear,
            shadow: None,
        }
    }
}

pub(super) struct Context {
    bitmap: Rc<Bitmap>,
    path: Rc<Path>,
    state: State,
    saved: Vec<State>,
}

type Handle = Rc<RefCell<Context>>;

impl Context {
    fn set_transform(&mut self, transform: Affine) {
        self.state.transform = transform;
        self.path.transform.set(transform);
    }

    fn size(&self) -> (u32, u32) {
        (self.bitmap.width, self.bitmap.height)
    }

    /// `path` in the bitmap's coordinates. The context's own is in them already.
    fn placed(&self, path: Option<&Path>) -> Option<tiny_skia::Path> {
        match path {
            Some(path) => to_skia(&path.outline(), self.state.transform),
            None => to_skia(&self.path.outline(), Affine::IDENTITY),
        }
    }

    /// `path` in the coordinates of the current transform.
    fn unplaced(&self, path: Option<&Path>) -> Option<tiny_skia::Path> {
        match path {
            Some(path) => to_skia(&path.outline(), Affine::IDENTITY),
            None => to_skia(&self.path.outline(), invert(self.state.transform)?),
        }
    }

    fn fill(&self, shape: Option<Shape>) -> Result<()> {
        shape.map_or(Ok(()), |shape| self.paint(&shape, &self.state.fill))
    }

    fn traced(&self, path: Option<tiny_skia::Path>) -> Option<Shape> {
        Some(Shape::Stroke(path?, self.state.pen.clone(), to_transform(self.state.transform)))
    }

    fn stroke(&self, path: Option<tiny_skia::Path>) -> Result<()> {
        self.traced(path).map_or(Ok(()), |shape| self.paint(&shape, &self.state.stroke))
    }

    fn paint(&self, shape: &Shape, style: &Style) -> Result<()> {
        let State { transform, quality, clip, .. } = &self.state;
        let paint = match style {
            Style::Color(color) => return self.draw(shape, Ink::Shader(Shader::SolidColor(*color)), clip.as_deref()),
            Style::Paint(paint) => paint,
        };
        let mut shader = paint.shader(*quality).unwrap_or(Shader::SolidColor(Color::TRANSPARENT));
        shader.transform(to_transform(*transform));
        // The limits are checked before a mask of the bitmap's size is made.
        self.bitmap.pixels()?;
        let band = paint.extent().and_then(|(band, placement)| {
            let band = to_skia(&band.to_path(0.0), *transform * placement);
            narrow(clip.as_deref(), self.size(), band, FillRule::Winding)
        });
        self.draw(shape, Ink::Shader(shader), band.as_ref().or(clip.as_deref()))
    }

    fn draw(&self, shape: &Shape, ink: Ink<'_>, clip: Option<&Mask>) -> Result<()> {
        let State { alpha, blend_mode, transform, ref shadow, .. } = self.state;
        if transform.determinant() == 0.0 {
            return Ok(());
        }
        let shadow = shadow.as_ref().filter(|_| blend_mode != BlendMode::Source);
        self.bitmap.edit(|target| {
            Drawing { shape, ink, alpha, blend_mode, shadow, clip }.draw(target);
            if self.bitmap.is_opaque && blend_mode != BlendMode::SourceOver {
                target.data_mut().iter_mut().skip(3).step_by(4).for_each(|alpha| *alpha = u8::MAX);
            }
        })
    }
}

fn pick<T: Copy>(choices: &[T], index: usize) -> Result<T> {
    choices.get(index).copied().ok_or_else(|| Error::range_error("There is no such choice"))
}

fn fill_rule(is_even_odd: bool) -> FillRule {
    if is_even_odd { FillRule::EvenOdd } else { FillRule::Winding }
}

pub(super) fn create_context(_: &mut Cx, bitmap: Rc<Bitmap>, path: Rc<Path>) -> Result<Handle> {
    Ok(Rc::new(Context { bitmap, path, state: State::default(), saved: Vec::new() }.into()))
}

/// Goes on with `bitmap`. The state and the path start afresh unless `keeps_state`.
pub(super) fn reset(_: &mut Cx, context: Handle, bitmap: Rc<Bitmap>, keeps_state: bool) -> Result<()> {
    let mut context = context.borrow_mut();
    context.bitmap = bitmap;
    if !keeps_state {
        (context.state, context.saved) = Default::default();
        context.set_transform(Affine::IDENTITY);
        context.path.clear();
    }
    Ok(())
}

pub(super) fn save(_: &mut Cx, context: Handle) -> Result<()> {
    let Context { state, saved, .. } = &mut *context.borrow_mut();
    if saved.len() >= MOST_SAVED_STATES {
        return Err(over_limit(&format!("{MOST_SAVED_STATES} calls of save() without restore()")));
    }
    saved.push(state.clone());
    Ok(())
}

pub(super) fn restore(_: &mut Cx, context: Handle) -> Result<()> {
    let mut context = context.borrow_mut();
    if let Some(state) = context.saved.pop() {
        context.set_transform(state.transform);
        context.state = state;
    }
    Ok(())
}

#[expect(clippy::too_many_arguments, reason = "an array would be allocated at each call")]
pub(super) fn transform(_: &mut Cx, context: Handle, a: f64, b: f64, c: f64, d: f64, e: f64, f: f64) -> Result<()> {
    let mut context = context.borrow_mut();
    let product = context.state.transform * Affine::new([a, b, c, d, e, f]);
    context.set_transform(product);
    Ok(())
}

pub(super) fn set_transform(_: &mut Cx, context: Handle, matrix: Option<Matrix>) -> Result<()> {
    context.borrow_mut().set_transform(matrix.map_or(Affine::IDENTITY, to_affine));
    Ok(())
}

pub(super) fn get_transform(_: &mut Cx, context: Handle) -> Result<[f64; 6]> {
    Ok(context.borrow().state.transform.as_coeffs())
}

pub(super) fn set_compositing(_: &mut Cx, context: Handle, alpha: f64, blend_mode: usize) -> Result<()> {
    let state = &mut context.borrow_mut().state;
    (state.alpha, state.blend_mode) = (alpha as f32, pick(&BLEND_MODES, blend_mode)?);
    Ok(())
}

pub(super) fn set_smoothing(_: &mut Cx, context: Handle, quality: usize) -> Result<()> {
    context.borrow_mut().state.quality = pick(&QUALITIES, quality)?;
    Ok(())
}

fn set_style(context: &Handle, is_stroke: bool, style: Style) -> Result<()> {
    let state = &mut context.borrow_mut().state;
    *(if is_stroke { &mut state.stroke } else { &mut state.fill }) = style;
    Ok(())
}

pub(super) fn set_color(_: &mut Cx, context: Handle, is_stroke: bool, color: PackedColor) -> Result<()> {
    set_style(&context, is_stroke, Style::Color(unpack(color)))
}

pub(super) fn set_paint(_: &mut Cx, context: Handle, is_stroke: bool, paint: Rc<Paint>) -> Result<()> {
    set_style(&context, is_stroke, Style::Paint(paint))
}

pub(super) fn set_line(_: &mut Cx, context: Handle, width: f64, cap: usize, join: usize, limit: f64) -> Result<()> {
    let pen = &mut context.borrow_mut().state.pen;
    (pen.width, pen.miter_limit) = (width as f32, limit as f32);
    (pen.line_cap, pen.line_join) = (pick(&CAPS, cap)?, pick(&JOINS, join)?);
    Ok(())
}

pub(super) fn set_dashes(_: &mut Cx, context: Handle, lengths: Vec<f64>, offset: f64) -> Result<()> {
    let lengths = lengths.into_iter().map(|length| length as f32).collect();
    context.borrow_mut().state.pen.dash = StrokeDash::new(lengths, offset as f32);
    Ok(())
}

pub(super) fn set_shadow(_: &mut Cx, context: Handle, color: PackedColor, blur: f64, x: f64, y: f64) -> Result<()> {
    let shadow = Shadow { color: unpack(color), blur: blur as f32, offset: (x as f32, y as f32) };
    let is_drawn = shadow.color.alpha() > 0.0 && [blur, x, y] != [0.0; 3];
    context.borrow_mut().state.shadow = is_drawn.then_some(shadow);
    Ok(())
}

pub(super) fn clear_rect(_: &mut Cx, context: Handle, x: f64, y: f64, width: f64, height: f64) -> Result<()> {
    let Context { bitmap, state, .. } = &*context.borrow();
    let Some(shape) = &Shape::rectangle(Rect::new(x, y, x + width, y + height), state.transform) else { return Ok(()) };
    let blend_mode = if bitmap.is_opaque { BlendMode::SourceOver } else { BlendMode::DestinationOut };
    let (ink, clip) = (Ink::Shader(Shader::SolidColor(Color::BLACK)), state.clip.as_deref());
    bitmap.edit(|target| Drawing { shape, ink, alpha: 1.0, blend_mode, shadow: None, clip }.draw(target))
}

pub(super) fn fill_rect(_: &mut Cx, context: Handle, x: f64, y: f64, width: f64, height: f64) -> Result<()> {
    let context = context.borrow();
    context.fill(Shape::rectangle(Rect::new(x, y, x + width, y + height), context.state.transform))
}

pub(super) fn stroke_rect(_: &mut Cx, context: Handle, x: f64, y: f64, width: f64, height: f64) -> Result<()> {
    let outline = BezPath::from_iter(rectangle(x, y, width, height));
    context.borrow().stroke(to_skia(&outline, Affine::IDENTITY).filter(|_| width != 0.0 || height != 0.0))
}

pub(super) fn fill(_: &mut Cx, context: Handle, path: Option<Rc<Path>>, is_even_odd: bool) -> Result<()> {
    let context = context.borrow();
    context.fill(context.placed(path.as_deref()).map(|path| Shape::Fill(path, fill_rule(is_even_odd))))
}

pub(super) fn stroke(_: &mut Cx, context: Handle, path: Option<Rc<Path>>) -> Result<()> {
    let context = context.borrow();
    context.stroke(context.unplaced(path.as_deref()))
}

pub(super) fn clip(_: &mut Cx, context: Handle, path: Option<Rc<Path>>, is_even_odd: bool) -> Result<()> {
    let mut context = context.borrow_mut();
    let Some(area) = context.bitmap.pixels()?.map(|pixmap| pixmap.pixels().len()) else { return Ok(()) };
    let clip_count = context.saved.last().map_or(0, |state| state.clip_count) + 1;
    if clip_count * area > MOST_SAVED_CLIP_BYTES {
        return Err(over_limit("1 GiB in clips that are saved and not restored"));
    }
    let inside = context.placed(path.as_deref());
    let mask = narrow(context.state.clip.as_deref(), context.size(), inside, fill_rule(is_even_odd));
    (context.state.clip, context.state.clip_count) = (mask.map(Rc::new), clip_count);
    Ok(())
}

/// A point on the edge is inside.
fn contains(path: &tiny_skia::Path, point: Point, is_even_odd: bool) -> bool {
    let outline = to_closed_outline(path);
    // The solver behind `nearest` overflows on huge numbers.
    let is_modest = is_near(path.bounds()) && point.to_vec2().hypot() <= FAR;
    let winding = outline.winding(point);
    (if is_even_odd { winding % 2 } else { winding }) != 0
        || is_modest && outline.segments().any(|segment| segment.nearest(point, 1e-6).distance_sq < 1e-10)
}

pub(super) fn is_point_in_path(
    _: &mut Cx,
    context: Handle,
    path: Option<Rc<Path>>,
    point: (f64, f64),
    is_even_odd: bool,
) -> Result<bool> {
    Ok(context.borrow().placed(path.as_deref()).is_some_and(|path| contains(&path, point.into(), is_even_odd)))
}

pub(super) fn is_point_in_stroke(_: &mut Cx, context: Handle, path: Option<Rc<Path>>, at: (f64, f64)) -> Result<bool> {
    let context = context.borrow();
    let outline = context.traced(context.unplaced(path.as_deref())).and_then(|shape| shape.outline());
    Ok(outline.is_some_and(|(outline, _)| contains(&outline, at.into(), false)))
}

/// `from` and `to` are x, y, width and height.
pub(super) fn draw_image(
    _: &mut Cx,
    context: Handle,
    image: Rc<Bitmap>,
    from: (f64, f64, f64, f64),
    to: (f64, f64, f64, f64),
) -> Result<()> {
    let context = context.borrow();
    let State { transform, quality, ref clip, .. } = context.state;
    let [from, to] = [from, to].map(|(x, y, width, height)| Rect::new(x, y, x + width, y + height).abs());
    let scale = Affine::scale_non_uniform(to.width() / from.width(), to.height() / from.height());
    let placement = transform * scale.pre_translate(-from.origin().to_vec2()).then_translate(to.origin().to_vec2());
    let present = from.intersect(Rect::new(0.0, 0.0, image.width.into(), image.height.into()));
    let shape = Shape::rectangle(present, placement).filter(|_| placement.is_finite());
    let (Some(pixels), Some(shape)) = (image.pixels()?, shape) else { return Ok(()) };
    context.draw(&shape, Ink::Image(&pixels, to_transform(placement), quality), clip.as_deref())
}

/// `place` is x, y, the part of the width that lies left of x, and the greatest width.
pub(super) fn draw_text(
    cx: &mut Cx,
    context: Handle,
    font: Rc<Font>,
    text: String,
    place: (f64, f64, f64, f64),
    is_stroke: bool,
) -> Result<()> {
    let ((x, y, alignment, max_width), context) = (place, context.borrow());
    let line = font.lay_out(cx, &text)?;
    let squeeze = if line.width > max_width { max_width / line.width } else { 1.0 };
    let placement = Affine::new([squeeze, 0.0, 0.0, 1.0, x - alignment * line.width * squeeze, y]);
    if is_stroke {
        return context.stroke(to_skia(&line.outline(), placement));
    }
    let glyphs = to_skia(&line.outline(), context.state.transform * placement);
    context.fill(glyphs.map(|path| Shape::Fill(path, FillRule::Winding)))
}
