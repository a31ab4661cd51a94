//! Deflate, in its zlib, gzip and raw wrappings.

use std::cell::Cell;

use zlib_rs::{
    Deflate, DeflateConfig, DeflateFlush, Inflate, InflateError, InflateFlush, ReturnCode, Status, Strategy,
};

use super::codec::{Failure, Library, Mode, Settings, Step};
use super::whole::{Format, Gatherer};

const WINDOW_BITS: i32 = 0;
pub const LEVEL: i32 = 1;
const MEMORY_LEVEL: i32 = 2;
pub const STRATEGY: i32 = 3;

pub const Z_NO_FLUSH: u8 = 0;
pub const Z_FINISH: u8 = 4;
/// Added to the window bits to ask for a gzip header, or for either header.
const GZIP: u8 = 16;
const DETECT: u8 = 32;
const GZIP_FIRST_BYTE: u8 = 0x1f;

fn param(settings: &Settings, key: i32) -> Option<i32> {
    settings.params.iter().find(|param| param.0 == key).map(|param| param.1)
}

thread_local! {
    /// The last compressor to be dropped. Making one takes as long as compressing a few kilobytes (zlib-small).
    static SPARE: Cell<Option<(DeflateConfig, Deflate)>> = const { Cell::new(None) };
}

pub struct Compressor {
    /// `None` only while it is dropped.
    stream: Option<Deflate>,
    /// `None` once the level has been changed.
    config: Option<DeflateConfig>,
    is_finished: bool,
}

impl Compressor {
    pub fn start(settings: &Settings) -> Option<Box<dyn Library>> {
        // The library panics on a value out of range.
        let within = |key, default, range: std::ops::RangeInclusive<i32>| {
            Some(param(settings, key).unwrap_or(default)).filter(|value| range.contains(value))
        };
        // A window of 256 bytes was never implemented in zlib, which takes it for 512.
        let window_bits = within(WINDOW_BITS, 15, 8..=15)?.max(9);
        let config = DeflateConfig {
            window_bits: match settings.mode {
                Mode::Gzip => window_bits + i32::from(GZIP),
                Mode::DeflateRaw => -window_bits,
                _ => window_bits,
            },
            level: within(LEVEL, -1, -1..=9)?,
            mem_level: within(MEMORY_LEVEL, 8, 1..=9)?,
            strategy: Strategy::try_from(param(settings, STRATEGY).unwrap_or(0)).ok()?,
            ..DeflateConfig::default()
        };
        let mut stream = match SPARE.take() {
            Some((spare_config, mut spare)) if spare_config == config => {
                spare.reset();
                spare
            }
            _ => Deflate::new_with_config(config),
        };
        let has_dictionary = !settings.dictionary.is_empty() && settings.mode != Mode::Gzip;
        if has_dictionary {
            stream.set_dictionary(&settings.dictionary).ok()?;
        }
        let compressor = Self { stream: Some(stream), config: Some(config), is_finished: false };
        Some(match Format::of(&config).filter(|_| !has_dictionary) {
            Some(format) => Box::new(Gatherer::new(compressor, format)),
            None => Box::new(compressor),
        })
    }
}

impl Drop for Compressor {
    fn drop(&mut self) {
        let _ = SPARE.try_with(|spare| spare.set(self.config.zip(self.stream.take())));
    }
}

impl Library for Compressor {
    fn step(&mut self, input: &[u8], output: &mut [u8], flush: u8) -> Step {
        let Some(stream) = self.stream.as_mut().filter(|_| !self.is_finished) else {
            return Step { is_end: true, ..Step::default() };
        };
        // The library takes at most 4 GiB at a time, and must not finish before the last of them.
        let flush = if u32::try_from(input.len()).is_ok() { i32::from(flush) } else { 0 };
        let before = (stream.total_in(), stream.total_out());
        let status = stream.compress(input, output, DeflateFlush::try_from(flush).unwrap_or_default());
        self.is_finished = status == Ok(Status::StreamEnd);
        Step {
            read: (stream.total_in() - before.0) as usize,
            written: (stream.total_out() - before.1) as usize,
            is_end: self.is_finished,
            failure: status.err().map(|error| Failure::new(error.as_str(), error as i32)),
        }
    }

    /// The library's safe interface can change only to the default strategy.
    fn set_level(&mut self, level: i32, strategy: i32) -> bool {
        self.config = None;
        strategy == 0 && self.stream.as_mut().is_some_and(|stream| stream.set_level(level).is_ok())
    }
}

pub struct Decompressor {
    stream: Inflate,
    window_bits: u8,
    dictionary: Vec<u8>,
    /// Whether another gzip member may follow; `None` until the first byte tells the format.
    takes_members: Option<bool>,
    is_finished: bool,
}

impl Decompressor {
    pub fn new(settings: &Settings) -> Option<Self> {
        let is_raw = settings.mode == Mode::InflateRaw;
        let bits = u8::try_from(param(settings, WINDOW_BITS).unwrap_or(15)).ok();
        let bits = bits.filter(|&bits| (8..=15).contains(&bits) || (bits == 0 && !is_raw))?;
        let (header, takes_members) = match settings.mode {
            Mode::Gunzip => (GZIP, Some(!settings.is_single)),
            Mode::Unzip => (DETECT, settings.is_single.then_some(false)),
            _ => (0, Some(false)),
        };
        let (window_bits, dictionary) = (bits + header, settings.dictionary.clone());
        let mut stream = Inflate::new(!is_raw, window_bits);
        if is_raw && !dictionary.is_empty() {
            stream.set_dictionary(&dictionary).ok()?;
        }
        Some(Self { stream, window_bits, dictionary, takes_members, is_finished: false })
    }

    fn recover(&mut self, error: InflateError) -> Option<Failure> {
        let message = match error {
            InflateError::NeedDict { .. } if self.dictionary.is_empty() => "Missing dictionary",
            InflateError::NeedDict { .. } if self.stream.set_dictionary(&self.dictionary).is_ok() => return None,
            InflateError::NeedDict { .. } => "Bad dictionary",
            _ => self.stream.error_message().unwrap_or(error.as_str()),
        };
        Some(Failure::new(message, ReturnCode::from(error) as i32))
    }
}

impl Library for Decompressor {
    fn step(&mut self, input: &[u8], output: &mut [u8], _: u8) -> Step {
        self.takes_members = self.takes_members.or(input.first().map(|&byte| byte == GZIP_FIRST_BYTE));
        if self.is_finished {
            // Zeros after a member are padding.
            if self.takes_members != Some(true) || input.first().is_none_or(|&byte| byte == 0) {
                return Step { is_end: true, ..Step::default() };
            }
            self.stream = Inflate::new(true, self.window_bits);
        }
        let before = (self.stream.total_in(), self.stream.total_out());
        let status = self.stream.decompress(input, output, InflateFlush::NoFlush);
        self.is_finished = status == Ok(Status::StreamEnd);
        let read = (self.stream.total_in() - before.0) as usize;
        let written = (self.stream.total_out() - before.1) as usize;
        match status.err().map(|error| self.recover(error)) {
            Some(None) => {
                let rest = self.step(&input[read..], &mut output[written..], 0);
                Step { read: read + rest.read, written: written + rest.written, ..rest }
            }
            failure => Step { read, written, is_end: self.is_finished, failure: failure.flatten() },
        }
    }

    fn expects_end(&self, flush: u8) -> bool {
        flush == Z_FINISH
    }
}
