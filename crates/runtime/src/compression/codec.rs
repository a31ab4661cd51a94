//! One interface over the three libraries, and the loop that drives any of them.

use super::{brotli, zlib, zstd};

const FIRST_OUTPUT_SIZE: usize = 1024;
/// Room is cleared a little at a time, so that it is still in the cache when it is filled.
const MOST_ZEROED: usize = 256 << 10;
const Z_MEM_ERROR: i32 = -4;
const Z_BUF_ERROR: i32 = -5;

/// node:zlib's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Deflate = 1,
    Inflate,
    Gzip,
    Gunzip,
    DeflateRaw,
    InflateRaw,
    Unzip,
    BrotliDecode,
    BrotliEncode,
    ZstdCompress,
    ZstdDecompress,
}

impl Mode {
    pub fn from_number(number: u8) -> Option<Self> {
        use Mode::*;
        let all = [Deflate, Inflate, Gzip, Gunzip, DeflateRaw, InflateRaw, Unzip];
        all.into_iter()
            .chain([BrotliDecode, BrotliEncode, ZstdCompress, ZstdDecompress])
            .find(|&mode| mode as u8 == number)
    }
}

pub struct Settings {
    pub mode: Mode,
    /// Keys and values; see `Codec` in codec.js.
    pub params: Vec<(i32, i32)>,
    pub dictionary: Vec<u8>,
    pub pledged_size: Option<u64>,
    /// Stop after one gzip member or Zstandard frame, where others may otherwise follow.
    pub is_single: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Failure {
    pub message: &'static str,
    /// The library's own number.
    pub errno: i32,
}

impl Failure {
    pub fn new(message: &'static str, errno: i32) -> Self {
        Self { message, errno }
    }
}

#[derive(Default)]
pub struct Step {
    pub read: usize,
    pub written: usize,
    /// The compressed stream is complete.
    pub is_end: bool,
    pub failure: Option<Failure>,
}

pub trait Library: Send {
    /// Goes on until the input is used up and `flush`, in the library's own numbers, is done, or the output is full.
    fn step(&mut self, input: &[u8], output: &mut [u8], flush: u8) -> Step;

    /// Whether `flush` says that no input will follow, to a decompressor.
    fn expects_end(&self, _flush: u8) -> bool {
        false
    }

    /// Changes the level in mid-stream, if the library can.
    fn set_level(&mut self, _level: i32, _strategy: i32) -> bool {
        true
    }
}

/// Why a run stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    InputUsed,
    OutputFull,
    Ended,
    Failed,
}

pub struct Run {
    pub output: Vec<u8>,
    pub read: usize,
    pub stop: Stop,
}

pub struct Codec {
    settings: Settings,
    library: Box<dyn Library>,
    is_started: bool,
    pub failure: Option<Failure>,
}

/// `None` if the library refuses a setting.
fn start(settings: &Settings) -> Option<Box<dyn Library>> {
    Some(match settings.mode {
        Mode::Deflate | Mode::Gzip | Mode::DeflateRaw => zlib::Compressor::start(settings)?,
        Mode::Inflate | Mode::Gunzip | Mode::InflateRaw | Mode::Unzip => Box::new(zlib::Decompressor::new(settings)?),
        Mode::BrotliEncode => Box::new(brotli::Compressor::new(settings)?),
        Mode::BrotliDecode => Box::new(brotli::Decompressor::new(settings)?),
        Mode::ZstdCompress => Box::new(zstd::Compressor::new(settings)?),
        Mode::ZstdDecompress => Box::new(zstd::Decompressor::new(settings)?),
    })
}

impl Codec {
    pub fn new(settings: Settings) -> Option<Self> {
        Some(Self { library: start(&settings)?, settings, is_started: false, failure: None })
    }

    pub fn reset(&mut self) {
        if let Some(library) = start(&self.settings) {
            (self.library, self.is_started, self.failure) = (library, false, None);
        }
    }

    /// For zlib's compressor; the others have nothing to tune.
    pub fn tune(&mut self, level: i32, strategy: i32) -> bool {
        if !matches!(self.settings.mode, Mode::Deflate | Mode::Gzip | Mode::DeflateRaw) {
            return true;
        }
        self.settings.params.retain(|&(key, _)| key != zlib::LEVEL && key != zlib::STRATEGY);
        self.settings.params.extend([(zlib::LEVEL, level), (zlib::STRATEGY, strategy)]);
        if !self.is_started {
            self.reset();
            return true;
        }
        self.library.set_level(level, strategy)
    }

    /// Whether a run on this many bytes takes some tens of microseconds at most, given a limit on its output.
    pub fn is_quick_on(&self, length: usize) -> bool {
        match self.settings.mode {
            // One that has started may have much more than this to catch up on.
            Mode::Deflate | Mode::Gzip | Mode::DeflateRaw => !self.is_started && length <= 1024,
            Mode::Inflate | Mode::Gunzip | Mode::InflateRaw | Mode::Unzip => length <= 4096,
            _ => false,
        }
    }

    /// Generous, since memory that is never touched costs nothing, and growing copies.
    fn foresee_output(&self, input_length: usize) -> usize {
        match self.settings.mode {
            Mode::Deflate | Mode::Gzip | Mode::DeflateRaw | Mode::BrotliEncode | Mode::ZstdCompress => input_length / 2,
            _ => input_length.saturating_mul(6),
        }
    }

    /// Makes at most `limit` bytes.
    pub fn run(&mut self, input: &[u8], flush: u8, limit: usize) -> Run {
        self.is_started = true;
        let (mut output, mut read, mut written) = (Vec::new(), 0, 0);
        let stop = loop {
            if self.failure.is_some() {
                break Stop::Failed;
            }
            if written == limit {
                break Stop::OutputFull;
            }
            if written == output.len() {
                let size =
                    written + (written.max(input.len() / 2).clamp(FIRST_OUTPUT_SIZE, MOST_ZEROED)).min(limit - written);
                let foreseen = self.foresee_output(input.len()).min(limit).max(size);
                if output.try_reserve(foreseen - written).or_else(|_| output.try_reserve_exact(size - written)).is_err()
                {
                    self.failure = Some(Failure::new("Out of memory", Z_MEM_ERROR));
                    continue;
                }
                output.resize(size, 0);
            }
            let step = self.library.step(&input[read..], &mut output[written..], flush);
            read += step.read;
            written += step.written;
            self.failure = step.failure;
            if self.failure.is_some() {
                continue;
            }
            if step.is_end && (read == input.len() || step.read + step.written == 0) {
                break Stop::Ended;
            }
            if written < output.len() && (read == input.len() || step.read + step.written == 0) {
                if !self.library.expects_end(flush) {
                    break Stop::InputUsed;
                }
                self.failure = Some(Failure::new("unexpected end of file", Z_BUF_ERROR));
            }
        };
        output.truncate(written);
        Run { output, read, stop }
    }
}
