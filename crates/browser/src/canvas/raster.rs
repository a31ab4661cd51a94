//! The drawing model: a shape and its shadow are composited onto the pixels, within the clip.
//!
//! Everything here is in the bitmap's coordinates.

use kurbo::Affine;
use tiny_skia::{
    BlendMode, FillRule, FilterQuality, IntRect, Mask, Paint, Path, PathBuilder, PathStroker, Pixmap, PixmapPaint,
    Rect, Shader, SpreadMode, Stroke, Transform,
};

use super::bitmap::{rows, whole};
use super::far::{FAR, bring_near, is_near};
use super::path::{rectangle, to_skia};
use super::shadow::Shadow;

/// The stroker subdivides curves to suit the scale, and would take seconds over an absurd one.
const FINEST_STROKE_SCALE: f32 = 1024.0;

pub(super) enum Shape {
    Rect(Rect),
    Fill(Path, FillRule),
    /// The path and the pen are transformed together, after stroking.
    Stroke(Path, Stroke, Transform),
}

impl Shape {
    pub(super) fn rectangle(rect: kurbo::Rect, transform: Affine) -> Option<Self> {
        let [_, skew_y, skew_x, ..] = transform.as_coeffs();
        if skew_x != 0.0 || skew_y != 0.0 {
            let outline = rectangle(rect.x0, rect.y0, rect.width(), rect.height()).into_iter().collect();
            return Some(Self::Fill(to_skia(&outline, transform)?, FillRule::Winding));
        }
        let placed = transform.transform_rect_bbox(rect);
        let [left, top, right, bottom] =
            [placed.x0, placed.y0, placed.x1, placed.y1].map(|edge| edge.clamp(-FAR, FAR) as f32);
        (left < right && top < bottom).then(|| Rect::from_ltrb(left, top, right, bottom)).flatten().map(Self::Rect)
    }

    /// The pixels that it covers, if it covers none in part.
    fn whole_pixels(&self) -> Option<IntRect> {
        let Self::Rect(rect) = self else { return None };
        let edges = [rect.left(), rect.top(), rect.right(), rect.bottom()];
        let [left, top, right, bottom] = edges.map(|edge| edge as i32);
        (edges == [left, top, right, bottom].map(|edge| edge as f32))
            .then(|| IntRect::from_ltrb(left, top, right, bottom))
            .flatten()
    }

    pub(super) fn bounds(&self) -> Option<Rect> {
        match self {
            Self::Rect(rect) => Some(*rect),
            Self::Fill(path, _) => Some(path.bounds()),
            Self::Stroke(path, pen, transform) => {
                let reach = pen.width * pen.miter_limit.max(2.0) / 2.0;
                path.bounds().outset(reach, reach)?.transform(*transform)
            }
        }
    }

    /// The edge of what it covers.
    pub(super) fn outline(&self) -> Option<(Path, FillRule)> {
        match self {
            Self::Rect(rect) => Some((PathBuilder::from_rect(*rect), FillRule::Winding)),
            Self::Fill(path, rule) => Some((path.clone(), *rule)),
            Self::Stroke(path, pen, transform) => {
                let scale = PathStroker::compute_resolution_scale(transform).min(FINEST_STROKE_SCALE);
                let dashed = pen.dash.as_ref().map(|dashes| path.dash(dashes, scale));
                let outline = dashed.unwrap_or_else(|| Some(path.clone()))?.stroke(pen, scale)?;
                Some((outline.transform(*transform)?, FillRule::Winding))
            }
        }
    }

    /// `shift` is a translation.
    pub(super) fn paint(&self, target: &mut Pixmap, paint: &Paint<'_>, shift: Transform, mask: Option<&Mask>) {
        let shifted_paint = || {
            let mut paint = paint.clone();
            paint.shader.transform(shift);
            paint
        };
        match self {
            Self::Rect(rect) => {
                // The rasteriser's fixed-point numbers do not reach far beyond the bitmap.
                let Some(frame) = whole(target) else { return };
                let Some(visible) = rect.transform(shift).and_then(|rect| rect.intersect(&frame.to_rect())) else {
                    return;
                };
                target.fill_rect(visible, &shifted_paint(), Transform::identity(), mask);
            }
            _ if !self.bounds().and_then(|bounds| bounds.transform(shift)).is_some_and(is_near) => {
                let Some((outline, rule)) = self.outline() else { return };
                let Some(near) = outline.transform(shift).and_then(|outline| bring_near(&outline)) else { return };
                target.fill_path(&near, &shifted_paint(), rule, Transform::identity(), mask);
            }
            Self::Fill(path, rule) => target.fill_path(path, paint, *rule, shift, mask),
            Self::Stroke(path, pen, transform) => {
                // The library applies the pen's transform to the shader as well.
                let (mut paint, Some(undo)) = (paint.clone(), transform.invert()) else { return };
                paint.shader.transform(undo);
                target.stroke_path(path, &paint, pen, transform.post_concat(shift), mask);
            }
        }
    }
}

/// The part of `clip`, or of all the pixels, that is inside `path`.
pub(super) fn narrow(clip: Option<&Mask>, size: (u32, u32), path: Option<Path>, rule: FillRule) -> Option<Mask> {
    let mut mask = Mask::new(size.0, size.1)?;
    let near = path.and_then(|path| if is_near(path.bounds()) { Some(path) } else { bring_near(&path) });
    let Some(path) = near else { return Some(mask) };
    mask.fill_path(&path, rule, true, Transform::identity());
    if let Some(clip) = clip {
        for (inside, &allowed) in mask.data_mut().iter_mut().zip(clip.data()) {
            *inside = mix(0, *inside, allowed);
        }
    }
    Some(mask)
}

fn mix(from: u8, to: u8, amount: u8) -> u8 {
    ((u16::from(from) * u16::from(!amount) + u16::from(to) * u16::from(amount) + 127) / 255) as u8
}

pub(super) enum Ink<'a> {
    Shader(Shader<'a>),
    Image(&'a Pixmap, Transform, FilterQuality),
}

pub(super) struct Drawing<'a> {
    pub(super) shape: &'a Shape,
    pub(super) ink: Ink<'a>,
    pub(super) alpha: f32,
    pub(super) blend_mode: BlendMode,
    pub(super) shadow: Option<&'a Shadow>,
    pub(super) clip: Option<&'a Mask>,
}

impl Drawing<'_> {
    pub(super) fn draw(&self, target: &mut Pixmap) {
        if self.draw_whole_pixels(target).is_some() {
            return;
        }
        let mut paint = Paint { shader: self.shader(), ..Paint::default() };
        if let Some((layer, x, y)) = self.shadow.and_then(|shadow| shadow.cast(self.shape, &paint, target)) {
            self.composite(target, |target, blend_mode, mask| {
                let paint = PixmapPaint { blend_mode, ..PixmapPaint::default() };
                target.draw_pixmap(x, y, layer.as_ref(), &paint, Transform::identity(), mask);
            });
        }
        self.composite(target, |target, blend_mode, mask| {
            paint.blend_mode = blend_mode;
            self.shape.paint(target, &paint, Transform::identity(), mask);
        });
    }

    fn shader(&self) -> Shader<'_> {
        let mut shader = match self.ink {
            Ink::Shader(ref shader) => shader.clone(),
            Ink::Image(image, transform, quality) => {
                tiny_skia::Pattern::new(image.as_ref(), SpreadMode::Pad, quality, 1.0, transform)
            }
        };
        shader.apply_opacity(self.alpha);
        shader
    }

    /// Some modes also change the pixels that the shape misses, so they go through a layer as large as the target.
    fn composite(&self, target: &mut Pixmap, paint: impl FnOnce(&mut Pixmap, BlendMode, Option<&Mask>)) {
        use BlendMode::{DestinationAtop, DestinationIn, Source, SourceIn, SourceOut};
        let blend_mode = self.blend_mode;
        if !matches!(blend_mode, Source | SourceIn | SourceOut | DestinationIn | DestinationAtop) {
            return paint(target, blend_mode, self.clip);
        }
        let Some(mut layer) = Pixmap::new(target.width(), target.height()) else { return };
        paint(&mut layer, BlendMode::SourceOver, None);
        // The library's mask makes the source transparent, and in these modes that would erase what is clipped out.
        let kept = self.clip.map(|clip| (clip, target.clone()));
        let paint = PixmapPaint { blend_mode, ..PixmapPaint::default() };
        target.draw_pixmap(0, 0, layer.as_ref(), &paint, Transform::identity(), None);
        let Some((clip, before)) = kept else { return };
        for (index, (channel, &old)) in target.data_mut().iter_mut().zip(before.data()).enumerate() {
            *channel = mix(old, *channel, clip.data()[index / 4]);
        }
    }

    /// Plain rectangles and unscaled images need no pipeline (bench/pages/canvas.html), and round as in Chromium.
    fn draw_whole_pixels(&self, target: &mut Pixmap) -> Option<()> {
        if self.shadow.is_some() || self.clip.is_some() {
            return None;
        }
        let frame = whole(target)?;
        let Some(area) = self.shape.whole_pixels()?.intersect(&frame) else {
            return (self.blend_mode == BlendMode::SourceOver).then_some(());
        };
        let pixels: &mut [[u8; 4]] = target.data_mut().as_chunks_mut().0;
        match (&self.ink, self.blend_mode) {
            (&Ink::Shader(Shader::SolidColor(mut color)), BlendMode::SourceOver) => {
                color.apply_opacity(self.alpha);
                let color = color.premultiply().to_color_u8();
                let source = [color.red(), color.green(), color.blue(), color.alpha()];
                if color.is_opaque() {
                    rows(area, frame).for_each(|row| pixels[row].fill(source));
                } else {
                    rows(area, frame).for_each(|row| pixels[row].iter_mut().for_each(|pixel| lay_over(pixel, source)));
                }
            }
            (&Ink::Shader(Shader::SolidColor(color)), BlendMode::DestinationOut)
                if color.alpha() * self.alpha == 1.0 =>
            {
                rows(area, frame).for_each(|row| pixels[row].fill([0; 4]));
            }
            (&Ink::Image(image, transform, _), BlendMode::SourceOver) if self.alpha == 1.0 => {
                let (x, y) = (transform.tx as i32, transform.ty as i32);
                let placed = IntRect::from_xywh(x, y, image.width(), image.height())?;
                if transform != Transform::from_translate(x as f32, y as f32) || !placed.contains(&area) {
                    return None;
                }
                let sources: &[[u8; 4]] = image.data().as_chunks().0;
                for (to, from) in rows(area, frame).zip(rows(area, placed)) {
                    pixels[to].iter_mut().zip(&sources[from]).for_each(|(pixel, &source)| lay_over(pixel, source));
                }
            }
            _ => return None,
        }
        Some(())
    }
}

/// Source-over, two channels to a multiplication.
#[inline]
fn lay_over(pixel: &mut [u8; 4], source: [u8; 4]) {
    const EVEN: u32 = 0x00ff_00ff;
    let (under, kept) = (u32::from_le_bytes(*pixel), 256 - u32::from(source[3]));
    let faded = ((((under & EVEN) * kept) >> 8) & EVEN) | ((((under >> 8) & EVEN) * kept) & !EVEN);
    *pixel = u32::from_le_bytes(source).wrapping_add(faded).to_le_bytes();
}
