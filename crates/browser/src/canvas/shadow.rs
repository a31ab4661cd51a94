//! Shadows: a shape's alpha, moved, blurred and coloured.

use tiny_skia::{Color, Paint, Pixmap, PremultipliedColorU8, Rect, Transform};

use super::raster::Shape;

/// The layer grows with the blur, so a larger `shadowBlur` counts as this.
const WIDEST_BLUR: f32 = 256.0;
/// Three box blurs come within a few percent of a Gaussian.
const PASSES: usize = 3;

#[derive(Clone)]
pub(super) struct Shadow {
    pub(super) color: Color,
    pub(super) blur: f32,
    pub(super) offset: (f32, f32),
}

impl Shadow {
    /// A layer with the shadow in it, and where that goes on `target`.
    pub(super) fn cast(&self, shape: &Shape, paint: &Paint<'_>, target: &Pixmap) -> Option<(Pixmap, i32, i32)> {
        let radii = box_radii(self.blur.min(WIDEST_BLUR) / 2.0);
        let margin = radii.iter().sum::<usize>() as f32 + 1.0;
        let (x, y) = self.offset;
        let visible =
            Rect::from_xywh(0.0, 0.0, target.width() as f32, target.height() as f32)?.outset(margin, margin)?;
        let moved = shape.bounds().and_then(|bounds| bounds.transform(Transform::from_translate(x, y)));
        let area = moved.unwrap_or(visible).outset(margin, margin)?.intersect(&visible)?.round_out()?;

        let mut layer = Pixmap::new(area.width(), area.height())?;
        shape.paint(&mut layer, paint, Transform::from_translate(x - area.x() as f32, y - area.y() as f32), None);
        let mut alphas: Vec<u8> = layer.pixels().iter().map(|pixel| pixel.alpha()).collect();
        if radii != [0; PASSES] {
            for row_length in [area.width(), area.height()] {
                alphas = blur_and_transpose(&alphas, row_length as usize, radii);
            }
        }
        let shades: [PremultipliedColorU8; 256] = std::array::from_fn(|alpha| {
            let mut color = self.color;
            color.apply_opacity(alpha as f32 / 255.0);
            color.premultiply().to_color_u8()
        });
        for (pixel, alpha) in layer.pixels_mut().iter_mut().zip(alphas) {
            *pixel = shades[usize::from(alpha)];
        }
        Some((layer, area.x(), area.y()))
    }
}

/// Radii whose variances add up to about the Gaussian's. A box of radius r has a variance of r(r + 1) / 3.
fn box_radii(deviation: f32) -> [usize; PASSES] {
    let mut variance = deviation * deviation;
    std::array::from_fn(|pass| {
        let share = variance / (PASSES - pass) as f32;
        let radius = ((3.0 * share + 0.25).sqrt() - 0.5).round().max(0.0);
        variance -= radius * (radius + 1.0) / 3.0;
        radius as usize
    })
}

/// Blurs each row and writes it as a column, so that a second call blurs the other way and turns the image back.
fn blur_and_transpose(image: &[u8], row_length: usize, radii: [usize; PASSES]) -> Vec<u8> {
    let (mut output, row_count) = (vec![0; image.len()], image.len() / row_length);
    let (mut row, mut blurred) = (vec![0; row_length], vec![0; row_length]);
    for (y, source) in image.chunks_exact(row_length).enumerate() {
        row.copy_from_slice(source);
        for radius in radii {
            box_blur(&row, &mut blurred, radius);
            std::mem::swap(&mut row, &mut blurred);
        }
        for (cell, &value) in output[y..].iter_mut().step_by(row_count).zip(&row) {
            *cell = value;
        }
    }
    output
}

fn box_blur(row: &[u8], output: &mut [u8], radius: usize) {
    let at = |index: usize| row.get(index).map_or(0, |&value| u32::from(value));
    let reciprocal = (1 << 24) / (2 * radius as u32 + 1);
    let mut sum: u32 = (0..radius).map(at).sum();
    for (x, cell) in output.iter_mut().enumerate() {
        sum += at(x + radius);
        *cell = ((sum * reciprocal + (1 << 23)) >> 24) as u8;
        sum -= at(x.wrapping_sub(radius));
    }
}
