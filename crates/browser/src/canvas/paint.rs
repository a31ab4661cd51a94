//! What shapes are painted with: CSS colours, gradients and patterns.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use color::Srgb;
use gyre_engine::{Cx, Error, Result, Weighed};
use kurbo::Affine;
use tiny_skia::{
    Color, FilterQuality, GradientStop, LinearGradient, Pixmap, Point, RadialGradient, Shader, SpreadMode,
    SweepGradient, Transform,
};

use super::bitmap::Bitmap;
use super::path::{Matrix, to_affine, to_transform};

/// Red, green, blue and alpha, from the highest byte down.
pub(super) type PackedColor = u32;

pub(super) fn unpack(color: PackedColor) -> Color {
    let [red, green, blue, alpha] = color.to_be_bytes();
    Color::from_rgba8(red, green, blue, alpha)
}

pub(super) enum Paint {
    Gradient(Gradient),
    Pattern(Pattern),
}

pub(super) struct Gradient {
    /// Three for a conic gradient, four for a linear one and six for a radial one, in the order of their arguments.
    numbers: Vec<f32>,
    stops: RefCell<Vec<(f32, Color)>>,
}

pub(super) struct Pattern {
    pixels: Rc<Pixmap>,
    repeats_x: bool,
    repeats_y: bool,
    transform: Cell<Affine>,
}

impl Paint {
    /// Nothing if it paints nothing.
    pub(super) fn shader(&self, quality: FilterQuality) -> Option<Shader<'_>> {
        match self {
            Self::Gradient(gradient) => gradient.shader(),
            Self::Pattern(pattern) => {
                let spread = if pattern.repeats_x || pattern.repeats_y { SpreadMode::Repeat } else { SpreadMode::Pad };
                let transform = to_transform(pattern.transform.get());
                Some(tiny_skia::Pattern::new((*pattern.pixels).as_ref(), spread, quality, 1.0, transform))
            }
        }
    }

    /// The band that a pattern keeps to unless it repeats both ways, with the transform of its coordinates.
    pub(super) fn extent(&self) -> Option<(kurbo::Rect, Affine)> {
        const FAR: f64 = 1e6;
        let Self::Pattern(Pattern { pixels, repeats_x, repeats_y, transform }) = self else { return None };
        let span = |repeats, length: u32| if repeats { (-FAR, FAR) } else { (0.0, length.into()) };
        let ((left, right), (top, bottom)) = (span(*repeats_x, pixels.width()), span(*repeats_y, pixels.height()));
        (!(*repeats_x && *repeats_y)).then(|| (kurbo::Rect::new(left, top, right, bottom), transform.get()))
    }
}

impl Gradient {
    fn shader(&self) -> Option<Shader<'static>> {
        let stops = self.stops.borrow().iter().map(|&(offset, color)| GradientStop::new(offset, color)).collect();
        let (at, pad, unmoved) = (Point::from_xy, SpreadMode::Pad, Transform::identity());
        match self.numbers[..] {
            [angle, x, y] => SweepGradient::new(
                at(x, y),
                0.0,
                360.0,
                stops,
                pad,
                Transform::from_rotate_at(angle.to_degrees(), x, y),
            ),
            [x0, y0, x1, y1] if (x0, y0) != (x1, y1) => {
                LinearGradient::new(at(x0, y0), at(x1, y1), stops, pad, unmoved)
            }
            [x0, y0, r0, x1, y1, r1] if (x0, y0, r0) != (x1, y1, r1) => {
                RadialGradient::new(at(x0, y0), r0, at(x1, y1), r1, stops, pad, unmoved)
            }
            _ => None,
        }
    }
}

/// The colour in sRGB, and how CSS writes it if that is in a colour space of its own.
pub(super) fn parse_color(_: &mut Cx, text: String) -> Result<Option<(PackedColor, Option<String>)>> {
    Ok(color::parse_color(&text).ok().map(|color| {
        let packed = u32::from_be_bytes(color.to_alpha_color::<Srgb>().to_rgba8().to_u8_array());
        let is_legacy = color.flags.named()
            && matches!(color.cs, color::ColorSpaceTag::Srgb | color::ColorSpaceTag::Hsl | color::ColorSpaceTag::Hwb);
        (packed, (!is_legacy).then(|| color.to_string()))
    }))
}

pub(super) fn create_gradient(_: &mut Cx, numbers: Vec<f64>) -> Result<Rc<Paint>> {
    let numbers = numbers.into_iter().map(|number| number as f32).collect();
    Ok(Rc::new(Paint::Gradient(Gradient { numbers, stops: RefCell::default() })))
}

pub(super) fn add_color_stop(_: &mut Cx, paint: Rc<Paint>, offset: f64, color: PackedColor) -> Result<()> {
    let Paint::Gradient(gradient) = &*paint else { return Err(Error::type_error("Expected a gradient")) };
    let (mut stops, offset) = (gradient.stops.borrow_mut(), offset as f32);
    let place = stops.partition_point(|stop| stop.0 <= offset);
    stops.insert(place, (offset, unpack(color)));
    Ok(())
}

pub(super) fn create_pattern(
    _: &mut Cx,
    image: Rc<Bitmap>,
    repeats_x: bool,
    repeats_y: bool,
) -> Result<Option<Weighed<Paint>>> {
    Ok(image.pixels()?.map(|pixels| {
        let weight = pixels.data().len();
        Weighed(Rc::new(Paint::Pattern(Pattern { pixels, repeats_x, repeats_y, transform: Cell::default() })), weight)
    }))
}

pub(super) fn set_pattern_transform(_: &mut Cx, paint: Rc<Paint>, matrix: Matrix) -> Result<()> {
    let Paint::Pattern(pattern) = &*paint else { return Err(Error::type_error("Expected a pattern")) };
    pattern.transform.set(to_affine(matrix));
    Ok(())
}
