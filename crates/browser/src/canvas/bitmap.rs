//! The pixels of a canvas or an image: premultiplied RGBA, made on first use and shared until one side draws.

use std::cell::RefCell;
use std::rc::Rc;

use gyre_engine::{ArrayBuffer, Bytes, Cx, Error, Result, Weighed};
use tiny_skia::{ColorU8, IntRect, Pixmap, PremultipliedColorU8};

use super::{codec, over_limit};

pub(super) const LONGEST_SIDE: u32 = 32_767;
const LARGEST_AREA: u64 = 1 << 26;

pub(super) struct Bitmap {
    pub(super) width: u32,
    pub(super) height: u32,
    /// Whether the alpha channel stays at its maximum.
    pub(super) is_opaque: bool,
    contents: RefCell<Contents>,
}

#[derive(Clone)]
enum Contents {
    Blank,
    /// Most images on a page are never drawn, so they are never decoded.
    Encoded(Rc<[u8]>),
    Pixels(Rc<Pixmap>),
}

/// The bytes that so many pixels take.
fn checked_size(width: u32, height: u32) -> Result<usize> {
    let area = u64::from(width) * u64::from(height);
    if width.max(height) > LONGEST_SIDE || area > LARGEST_AREA {
        return Err(over_limit(&format!("{LONGEST_SIDE} pixels a side and {LARGEST_AREA} in all: {width} x {height}")));
    }
    Ok(area as usize * 4)
}

impl Bitmap {
    fn weighed(width: u32, height: u32, is_opaque: bool, contents: Contents) -> Weighed<Self> {
        let bitmap = Self { width, height, is_opaque, contents: contents.into() };
        Weighed(Rc::new(bitmap), checked_size(width, height).unwrap_or(0))
    }

    /// Nothing if it has no area, or is a damaged image.
    pub(super) fn pixels(&self) -> Result<Option<Rc<Pixmap>>> {
        let mut contents = self.contents.borrow_mut();
        let made = match &*contents {
            Contents::Pixels(pixels) => return Ok(Some(pixels.clone())),
            Contents::Encoded(file) => checked_size(self.width, self.height).map(|_| codec::decode(file))?,
            Contents::Blank => checked_size(self.width, self.height).map(|_| self.blank())?,
        };
        Ok(made.map(Rc::new).inspect(|pixels| *contents = Contents::Pixels(pixels.clone())))
    }

    fn blank(&self) -> Option<Pixmap> {
        let mut pixmap = Pixmap::new(self.width, self.height)?;
        if self.is_opaque {
            pixmap.fill(tiny_skia::Color::BLACK);
        }
        Some(pixmap)
    }

    #[inline]
    pub(super) fn edit(&self, change: impl FnOnce(&mut Pixmap)) -> Result<()> {
        self.pixels()?;
        if let Contents::Pixels(pixels) = &mut *self.contents.borrow_mut() {
            change(Rc::make_mut(pixels));
        }
        Ok(())
    }

    pub(super) fn clear(&self) {
        self.contents.replace(Contents::Blank);
    }
}

pub(super) fn whole(pixmap: &Pixmap) -> Option<IntRect> {
    IntRect::from_xywh(0, 0, pixmap.width(), pixmap.height())
}

/// Where each row of `area` lies in an image that covers `frame`, in pixels. `area` is inside `frame`.
pub(super) fn rows(area: IntRect, frame: IntRect) -> impl Iterator<Item = std::ops::Range<usize>> {
    let (left, stride) = (area.x().abs_diff(frame.x()) as usize, frame.width() as usize);
    (area.top()..area.bottom()).map(move |y| {
        let start = y.abs_diff(frame.y()) as usize * stride + left;
        start..start + area.width() as usize
    })
}

pub(super) fn premultiply(&[red, green, blue, alpha]: &[u8; 4]) -> PremultipliedColorU8 {
    ColorU8::from_rgba(red, green, blue, alpha).premultiply()
}

pub(super) fn demultiply(pixel: PremultipliedColorU8) -> [u8; 4] {
    let color = pixel.demultiply();
    [color.red(), color.green(), color.blue(), color.alpha()]
}

pub(super) fn create_bitmap(_: &mut Cx, width: u32, height: u32, is_opaque: bool) -> Result<Weighed<Bitmap>> {
    Ok(Bitmap::weighed(width, height, is_opaque, Contents::Blank))
}

/// Reads only the header. Nothing if it is neither PNG's nor JPEG's.
pub(super) fn open_image(cx: &mut Cx, file: Bytes) -> Result<Option<(Weighed<Bitmap>, u32, u32)>> {
    let file = file.get(cx);
    let Some((width, height)) = codec::size_of(file) else { return Ok(None) };
    checked_size(width, height)?;
    Ok(Some((Bitmap::weighed(width, height, false, Contents::Encoded(file.into())), width, height)))
}

/// Whether there are pixels to draw.
pub(super) fn decode_image(_: &mut Cx, bitmap: Rc<Bitmap>) -> Result<bool> {
    Ok(bitmap.pixels()?.is_some())
}

pub(super) fn snapshot(_: &mut Cx, bitmap: Rc<Bitmap>) -> Result<Weighed<Bitmap>> {
    Ok(Bitmap::weighed(bitmap.width, bitmap.height, bitmap.is_opaque, bitmap.contents.borrow().clone()))
}

/// Frees the pixels without waiting for a collection.
pub(super) fn release(_: &mut Cx, bitmap: Rc<Bitmap>) -> Result<()> {
    bitmap.clear();
    Ok(())
}

/// Straight RGBA. What lies outside the bitmap, or all of it if there is none, is transparent.
pub(super) fn read_pixels(
    _: &mut Cx,
    bitmap: Option<Rc<Bitmap>>,
    (x, y): (i32, i32),
    width: u32,
    height: u32,
) -> Result<ArrayBuffer<Vec<u8>>> {
    let mut bytes = vec![0; checked_size(width, height)?];
    if let Some(pixmap) = bitmap.map(|bitmap| bitmap.pixels()).transpose()?.flatten()
        && let (Some(wanted), Some(frame)) = (IntRect::from_xywh(x, y, width, height), whole(&pixmap))
        && let Some(area) = wanted.intersect(&frame)
    {
        let output = bytes.as_chunks_mut().0;
        for (to, from) in rows(area, wanted).zip(rows(area, frame)) {
            for (straight, &pixel) in output[to].iter_mut().zip(&pixmap.pixels()[from]) {
                *straight = demultiply(pixel);
            }
        }
    }
    Ok(ArrayBuffer(bytes))
}

/// `frame` is where all of `bytes` would go, and `dirty` the part of the bitmap to change.
pub(super) fn write_pixels(
    cx: &mut Cx,
    bitmap: Rc<Bitmap>,
    bytes: Bytes,
    frame: (f64, f64, u32, u32),
    dirty: (f64, f64, f64, f64),
) -> Result<()> {
    let input: &[[u8; 4]] = bytes.get(cx).as_chunks().0;
    if input.len() as u64 != u64::from(frame.2) * u64::from(frame.3) {
        return Err(Error::range_error("The image data does not have the length that its size needs"));
    }
    let clamp = |edge: f64, side: u32| edge.clamp(0.0, side.into()) as i32;
    let (width, height) = (bitmap.width, bitmap.height);
    let dirty = IntRect::from_ltrb(
        clamp(dirty.0, width),
        clamp(dirty.1, height),
        clamp(dirty.2, width),
        clamp(dirty.3, height),
    );
    let frame = IntRect::from_xywh(frame.0 as i32, frame.1 as i32, frame.2, frame.3);
    let (Some(dirty), Some(frame)) = (dirty, frame) else { return Ok(()) };
    let least_alpha = if bitmap.is_opaque { u8::MAX } else { 0 };
    bitmap.edit(|pixmap| {
        let (Some(area), Some(target)) = (dirty.intersect(&frame), whole(pixmap)) else { return };
        for (to, from) in rows(area, target).zip(rows(area, frame)) {
            for (pixel, &[red, green, blue, alpha]) in pixmap.pixels_mut()[to].iter_mut().zip(&input[from]) {
                *pixel = premultiply(&[red, green, blue, alpha.max(least_alpha)]);
            }
        }
    })
}

/// Nothing if the bitmap is empty or over the limit, which is how the callers report both.
pub(super) fn encode_png(_: &mut Cx, bitmap: Rc<Bitmap>) -> Result<Option<Vec<u8>>> {
    Ok(bitmap.pixels().ok().flatten().and_then(|pixels| codec::encode(&pixels)))
}
