//! Canvas 2D (<https://html.spec.whatwg.org/multipage/canvas.html>), drawn by tiny-skia.
//!
//! JavaScript converts and checks arguments, answers the context's getters and knows what is tainted. Rust has the
//! pixels, the paths and the part of the drawing state that painting needs. Drawing is done at the call.

mod bitmap;
mod codec;
mod context;
mod far;
mod fonts;
mod paint;
mod path;
mod raster;
mod shadow;
mod text;

use gyre_engine::{Binding, binding};

pub(crate) const BINDING: Binding = binding!(
    "canvas",
    [
        bitmap::create_bitmap,
        bitmap::open_image,
        bitmap::decode_image,
        bitmap::snapshot,
        bitmap::release,
        bitmap::read_pixels,
        bitmap::write_pixels,
        bitmap::encode_png,
        context::create_context,
        context::reset,
        context::save,
        context::restore,
        context::transform,
        context::set_transform,
        context::get_transform,
        context::set_compositing,
        context::set_smoothing,
        context::set_color,
        context::set_paint,
        context::set_line,
        context::set_dashes,
        context::set_shadow,
        context::clear_rect,
        context::fill_rect,
        context::stroke_rect,
        context::fill,
        context::stroke,
        context::clip,
        context::is_point_in_path,
        context::is_point_in_stroke,
        context::draw_image,
        context::draw_text,
        paint::parse_color,
        paint::create_gradient,
        paint::add_color_stop,
        paint::create_pattern,
        paint::set_pattern_transform,
        path::create_path,
        path::begin_path,
        path::close_path,
        path::move_to,
        path::line_to,
        path::quadratic_curve_to,
        path::bezier_curve_to,
        path::arc_to,
        path::ellipse,
        path::rect,
        path::add_path,
        text::create_font,
        text::measure_text,
    ]
);

fn over_limit(what: &str) -> gyre_engine::Error {
    gyre_engine::Error::range_error(format!("Over gyre's limit of {what}"))
}
