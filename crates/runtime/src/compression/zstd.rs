//! Zstandard.

use std::cell::Cell;

use zstd_safe::zstd_sys::ZSTD_EndDirective;
use zstd_safe::{CCtx, CParameter, DCtx, DParameter, InBuffer, OutBuffer, ResetDirective, SafeResult};

use super::codec::{Failure, Library, Settings, Step};

const END: u8 = 2;
const WINDOW_LOG_MAX: i32 = 100;

/// A larger context is not worth keeping.
const MOST_KEPT: usize = 4 << 20;

thread_local! {
    /// The last of each to be dropped. Making one takes longer than a short input does.
    static SPARE_COMPRESSOR: Cell<Option<CCtx<'static>>> = const { Cell::new(None) };
    static SPARE_DECOMPRESSOR: Cell<Option<DCtx<'static>>> = const { Cell::new(None) };
}

/// Runs one call of the library. It answers 0 when it has nothing left to give.
fn run(
    input: &[u8],
    output: &mut [u8],
    call: impl FnOnce(&mut OutBuffer<'_, [u8]>, &mut InBuffer<'_>) -> SafeResult,
) -> Step {
    let (mut source, mut target) = (InBuffer::around(input), OutBuffer::around(output));
    let outcome = call(&mut target, &mut source);
    // An error is the negative of its number.
    let failure = outcome.err().map(|code| Failure::new(zstd_safe::get_error_name(code), code.wrapping_neg() as i32));
    Step { read: source.pos(), written: target.pos(), is_end: outcome == Ok(0), failure }
}

fn compression_parameter(key: i32, value: i32) -> Option<CParameter> {
    use CParameter::*;
    use zstd_safe::Strategy::*;
    let strategies = [
        ZSTD_fast,
        ZSTD_dfast,
        ZSTD_greedy,
        ZSTD_lazy,
        ZSTD_lazy2,
        ZSTD_btlazy2,
        ZSTD_btopt,
        ZSTD_btultra,
        ZSTD_btultra2,
    ];
    let (number, flag) = (value as u32, value != 0);
    Some(match key {
        100 => CompressionLevel(value),
        101 => WindowLog(number),
        102 => HashLog(number),
        103 => ChainLog(number),
        104 => SearchLog(number),
        105 => MinMatch(number),
        106 => TargetLength(number),
        107 => Strategy(strategies.into_iter().find(|&strategy| strategy as u32 == number)?),
        130 => TargetCBlockSize(number),
        160 => EnableLongDistanceMatching(flag),
        161 => LdmHashLog(number),
        162 => LdmMinMatch(number),
        163 => LdmBucketSizeLog(number),
        164 => LdmHashRateLog(number),
        200 => ContentSizeFlag(flag),
        201 => ChecksumFlag(flag),
        202 => DictIdFlag(flag),
        400 => NbWorkers(number),
        401 => JobSize(number),
        402 => OverlapSizeLog(number),
        _ => return None,
    })
}

pub struct Compressor {
    /// `None` only while it is dropped.
    context: Option<CCtx<'static>>,
    /// A frame has just been ended, and ending again would add an empty one.
    is_between_frames: bool,
}

impl Compressor {
    pub fn new(settings: &Settings) -> Option<Self> {
        let mut context = SPARE_COMPRESSOR.take().or_else(CCtx::try_create)?;
        context.reset(ResetDirective::SessionAndParameters).ok()?;
        // A strategy of 0 asks for the default.
        for &(key, value) in settings.params.iter().filter(|&&param| param != (107, 0)) {
            context.set_parameter(compression_parameter(key, value)?).ok()?;
        }
        context.load_dictionary(&settings.dictionary).ok()?;
        context.set_pledged_src_size(settings.pledged_size).ok()?;
        Some(Self { context: Some(context), is_between_frames: false })
    }
}

impl Drop for Compressor {
    fn drop(&mut self) {
        let context = self.context.take().filter(|context| context.sizeof() <= MOST_KEPT);
        let _ = SPARE_COMPRESSOR.try_with(|spare| spare.set(context));
    }
}

impl Library for Compressor {
    fn step(&mut self, input: &[u8], output: &mut [u8], flush: u8) -> Step {
        let Some(context) = self.context.as_mut().filter(|_| !(self.is_between_frames && input.is_empty())) else {
            return Step { is_end: true, ..Step::default() };
        };
        let directive = match flush {
            0 => ZSTD_EndDirective::ZSTD_e_continue,
            1 => ZSTD_EndDirective::ZSTD_e_flush,
            _ => ZSTD_EndDirective::ZSTD_e_end,
        };
        let step = run(input, output, |target, source| context.compress_stream2(target, source, directive));
        self.is_between_frames = step.is_end && flush >= END;
        Step { is_end: self.is_between_frames, ..step }
    }
}

pub struct Decompressor {
    /// `None` only while it is dropped.
    context: Option<DCtx<'static>>,
    takes_frames: bool,
    is_between_frames: bool,
}

impl Decompressor {
    pub fn new(settings: &Settings) -> Option<Self> {
        let mut context = SPARE_DECOMPRESSOR.take().or_else(DCtx::try_create)?;
        context.reset(ResetDirective::SessionAndParameters).ok()?;
        for &(key, value) in &settings.params {
            (key == WINDOW_LOG_MAX).then_some(())?;
            context.set_parameter(DParameter::WindowLogMax(value as u32)).ok()?;
        }
        context.load_dictionary(&settings.dictionary).ok()?;
        Some(Self { context: Some(context), takes_frames: !settings.is_single, is_between_frames: false })
    }
}

/// Whether `input` can be the start of a frame, ordinary or skippable (RFC 8878, section 3.1).
fn starts_frame(input: &[u8]) -> bool {
    let agrees = |rest: &[u8], magic: &[u8]| rest.iter().zip(magic).all(|(byte, wanted)| byte == wanted);
    match input {
        [0x28, rest @ ..] => agrees(rest, &[0xb5, 0x2f, 0xfd]),
        [0x50..=0x5f, rest @ ..] => agrees(rest, &[0x2a, 0x4d, 0x18]),
        _ => false,
    }
}

impl Drop for Decompressor {
    fn drop(&mut self) {
        let context = self.context.take().filter(|context| context.sizeof() <= MOST_KEPT);
        let _ = SPARE_DECOMPRESSOR.try_with(|spare| spare.set(context));
    }
}

impl Library for Decompressor {
    fn step(&mut self, input: &[u8], output: &mut [u8], _: u8) -> Step {
        let goes_on = !self.is_between_frames || (self.takes_frames && starts_frame(input));
        let Some(context) = self.context.as_mut().filter(|_| goes_on) else {
            return Step { is_end: true, ..Step::default() };
        };
        let step = run(input, output, |target, source| context.decompress_stream(target, source));
        self.is_between_frames = step.is_end;
        step
    }

    fn expects_end(&self, flush: u8) -> bool {
        flush == END
    }
}
