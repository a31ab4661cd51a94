//! Deflates an input that is known whole with libdeflate, which is two to three times as fast as a stream, for output
//! about as small (zlib-sync). The start of a stream is gathered too, so a short one gives the same bytes as one call.

use std::io::{Cursor, Read};

use gyre_engine::room_for;
use libdeflater::{CompressionLvl, Compressor};
use zlib_rs::{DeflateConfig, Strategy};

use super::codec::{Library, Step};
use super::zlib::{Z_FINISH, Z_NO_FLUSH};

/// Below this, setting the library up takes all that it saves.
const LEAST_WHOLE: usize = 4096;
/// About as much text as zlib takes in before it gives its first block.
const MOST_GATHERED: usize = 128 << 10;

#[derive(Clone, Copy)]
enum Wrapping {
    Raw,
    Zlib,
    Gzip,
}

#[derive(Clone, Copy)]
pub struct Format {
    wrapping: Wrapping,
    level: i32,
}

impl Format {
    /// `None` for settings that libdeflate lacks.
    pub fn of(config: &DeflateConfig) -> Option<Self> {
        let wrapping = match config.window_bits {
            -15 => Wrapping::Raw,
            15 => Wrapping::Zlib,
            31 => Wrapping::Gzip,
            _ => return None,
        };
        let level = if config.level < 0 { 6 } else { config.level };
        (config.strategy == Strategy::Default && level != 0).then_some(Self { wrapping, level })
    }

    fn compress(self, input: &[u8]) -> Option<Vec<u8>> {
        let mut compressor = Compressor::new(CompressionLvl::new(self.level).ok()?);
        let longest = compressor.gzip_compress_bound(input.len());
        let mut output = room_for(longest).ok()?;
        output.resize(longest, 0);
        let length = match self.wrapping {
            Wrapping::Raw => compressor.deflate_compress(input, &mut output),
            Wrapping::Zlib => compressor.zlib_compress(input, &mut output),
            Wrapping::Gzip => compressor.gzip_compress(input, &mut output),
        };
        output.truncate(length.ok()?);
        Some(output)
    }

    fn header_length(self) -> usize {
        match self.wrapping {
            Wrapping::Raw => 0,
            Wrapping::Zlib => 2,
            Wrapping::Gzip => 10,
        }
    }
}

enum Stage {
    Gathering(Vec<u8>),
    /// With what was gathered and the stream has yet to take.
    Streaming(Vec<u8>),
    Compressed(Cursor<Vec<u8>>),
}

/// Stands before a stream, which makes the header in any case, and the rest if the input proves long or is flushed.
pub struct Gatherer<Stream> {
    stream: Stream,
    format: Format,
    stage: Stage,
}

impl<Stream> Gatherer<Stream> {
    pub fn new(stream: Stream, format: Format) -> Self {
        Self { stream, format, stage: Stage::Gathering(Vec::new()) }
    }
}

impl<Stream: Library> Library for Gatherer<Stream> {
    fn step(&mut self, input: &[u8], output: &mut [u8], flush: u8) -> Step {
        let (read, written) = match &mut self.stage {
            Stage::Streaming(gathered) if gathered.is_empty() => return self.stream.step(input, output, flush),
            Stage::Streaming(gathered) => {
                let step = self.stream.step(gathered, output, Z_NO_FLUSH);
                *gathered = gathered.split_off(step.read);
                if step.failure.is_some() {
                    return Step { read: 0, ..step };
                }
                (0, step.written)
            }
            Stage::Compressed(rest) => {
                let written = rest.read(output).unwrap_or_default();
                return Step { written, is_end: rest.position() == rest.get_ref().len() as u64, ..Step::default() };
            }
            Stage::Gathering(gathered) => {
                let (header, length) = (self.stream.step(&[], output, Z_NO_FLUSH), gathered.len() + input.len());
                if header.written == output.len() {
                    return header;
                } else if flush == Z_NO_FLUSH && length <= MOST_GATHERED {
                    gathered.extend_from_slice(input);
                    return Step { read: input.len(), ..header };
                }
                let is_whole = flush == Z_FINISH && length >= LEAST_WHOLE;
                let compressed = match gathered.as_slice() {
                    [] if is_whole => self.format.compress(input),
                    start if is_whole && length <= MOST_GATHERED => self.format.compress(&[start, input].concat()),
                    _ => None,
                };
                let read = if compressed.is_some() { input.len() } else { 0 };
                self.stage = compressed.map_or(Stage::Streaming(std::mem::take(gathered)), |bytes| {
                    let mut rest = Cursor::new(bytes);
                    rest.set_position(self.format.header_length() as u64);
                    Stage::Compressed(rest)
                });
                (read, header.written)
            }
        };
        let rest = if written < output.len() {
            self.step(&input[read..], &mut output[written..], flush)
        } else {
            Step::default()
        };
        Step { read: read + rest.read, written: written + rest.written, ..rest }
    }

    /// A flush comes first, so nothing is gathered any more.
    fn set_level(&mut self, level: i32, strategy: i32) -> bool {
        self.stream.set_level(level, strategy)
    }
}
