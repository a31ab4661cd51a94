//! PNG and JPEG in, PNG out. Colour profiles and orientation tags are not applied.

use std::io::Cursor;

use png::{BitDepth, ColorType, Transformations};
use tiny_skia::Pixmap;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::bitmap::{demultiply, premultiply};

enum Decoder<'a> {
    Png(Box<png::Reader<Cursor<&'a [u8]>>>),
    Jpeg(Box<JpegDecoder<ZCursor<&'a [u8]>>>),
}

impl<'a> Decoder<'a> {
    fn open(file: &'a [u8]) -> Option<Self> {
        if file.starts_with(b"\x89PNG") {
            let mut decoder = png::Decoder::new(Cursor::new(file));
            decoder.set_transformations(Transformations::normalize_to_color8());
            decoder.set_ignore_text_chunk(true);
            decoder.set_ignore_iccp_chunk(true);
            return Some(Self::Png(decoder.read_info().ok()?.into()));
        }
        // The caller applies the limits, so that it can name them.
        let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
        let options = options.jpeg_set_out_colorspace(ColorSpace::RGB);
        let mut decoder = JpegDecoder::new_with_options(ZCursor::new(file), options);
        decoder.decode_headers().ok()?;
        Some(Self::Jpeg(decoder.into()))
    }

    fn size(&self) -> Option<(u32, u32)> {
        match self {
            Self::Png(reader) => Some(reader.info().size()),
            Self::Jpeg(decoder) => decoder.info().map(|info| (info.width.into(), info.height.into())),
        }
    }

    /// One byte for each channel of each pixel.
    fn samples(self) -> Option<Vec<u8>> {
        match self {
            Self::Png(mut reader) => {
                let mut samples = vec![0; reader.output_buffer_size()?];
                reader.next_frame(&mut samples).ok().map(|_| samples)
            }
            Self::Jpeg(mut decoder) => decoder.decode().ok(),
        }
    }
}

pub(super) fn size_of(file: &[u8]) -> Option<(u32, u32)> {
    Decoder::open(file)?.size().filter(|&(width, height)| width > 0 && height > 0)
}

pub(super) fn decode(file: &[u8]) -> Option<Pixmap> {
    let decoder = Decoder::open(file)?;
    let (width, height) = decoder.size()?;
    let (mut pixmap, samples) = (Pixmap::new(width, height)?, decoder.samples()?);
    let channels = (samples.len() / pixmap.pixels().len()).max(1);
    for (pixel, sample) in pixmap.pixels_mut().iter_mut().zip(samples.chunks_exact(channels)) {
        *pixel = premultiply(&match *sample {
            [gray] => [gray, gray, gray, u8::MAX],
            [gray, alpha] => [gray, gray, gray, alpha],
            [red, green, blue] => [red, green, blue, u8::MAX],
            _ => sample.try_into().ok()?,
        });
    }
    Some(pixmap)
}

pub(super) fn encode(pixmap: &Pixmap) -> Option<Vec<u8>> {
    let straight: Vec<[u8; 4]> = pixmap.pixels().iter().map(|&pixel| demultiply(pixel)).collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixmap.width(), pixmap.height());
    encoder.set_color(ColorType::Rgba);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header().ok()?;
    writer.write_image_data(straight.as_flattened()).ok()?;
    writer.finish().ok()?;
    Some(file)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::damage::damaged_copies;

    #[test]
    fn a_damaged_image_is_refused_or_has_the_size_in_its_header() {
        for file in ["halves.png", "blue.jpg"].into_iter().flat_map(damaged_copies) {
            let Some(size) = size_of(&file).filter(|&(width, height)| width.max(height) < 300) else { continue };
            assert!(decode(&file).is_none_or(|pixmap| (pixmap.width(), pixmap.height()) == size));
        }
    }
}
