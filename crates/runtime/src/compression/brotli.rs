//! Brotli.

use ::brotli::enc::StandardAlloc;
use ::brotli::enc::encode::{BrotliEncoderOperation, BrotliEncoderParameter, BrotliEncoderStateStruct};
use ::brotli::{BrotliDecompressStream, BrotliResult, BrotliState};

use super::codec::{Failure, Library, Settings, Step};

const FINISH: u8 = 2;
const DECODER_LARGE_WINDOW: i32 = 1;

pub struct Compressor(BrotliEncoderStateStruct<StandardAlloc>);

impl Compressor {
    pub fn new(settings: &Settings) -> Option<Self> {
        use BrotliEncoderParameter::*;
        let mut state = BrotliEncoderStateStruct::new(StandardAlloc::default());
        for &(key, value) in &settings.params {
            let (parameter, value) = match (key, value as u32) {
                // Higher modes are the library's own experiments.
                (0, mode) => (BROTLI_PARAM_MODE, if mode <= 2 { mode } else { 0 }),
                (1, quality) => (BROTLI_PARAM_QUALITY, quality),
                (2, bits) => (BROTLI_PARAM_LGWIN, bits),
                (3, bits) => (BROTLI_PARAM_LGBLOCK, bits),
                (4, flag @ 0..=1) => (BROTLI_PARAM_DISABLE_LITERAL_CONTEXT_MODELING, flag),
                (5, size) => (BROTLI_PARAM_SIZE_HINT, size),
                (6, flag) => (BROTLI_PARAM_LARGE_WINDOW, flag),
                // The library chooses its own distance codes, as the reference does when it dislikes the given ones.
                (7 | 8, _) => continue,
                _ => return None,
            };
            state.set_parameter(parameter, value).then_some(())?;
        }
        if !settings.dictionary.is_empty() {
            state.set_custom_dictionary(settings.dictionary.len(), &settings.dictionary);
        }
        Some(Self(state))
    }
}

impl Library for Compressor {
    fn step(&mut self, input: &[u8], output: &mut [u8], flush: u8) -> Step {
        use BrotliEncoderOperation::*;
        let operation = match flush {
            0 => BROTLI_OPERATION_PROCESS,
            1 => BROTLI_OPERATION_FLUSH,
            FINISH => BROTLI_OPERATION_FINISH,
            _ => BROTLI_OPERATION_EMIT_METADATA,
        };
        let mut step = Step::default();
        let succeeded = self.0.compress_stream(
            operation,
            &mut input.len(),
            input,
            &mut step.read,
            &mut output.len(),
            output,
            &mut step.written,
            &mut None,
            &mut |_, _, _, _| (),
        );
        Step {
            is_end: self.0.is_finished(),
            failure: (!succeeded).then(|| Failure::new("Compression failed", -1)),
            ..step
        }
    }
}

pub struct Decompressor {
    state: BrotliState<StandardAlloc, StandardAlloc, StandardAlloc>,
    is_finished: bool,
}

impl Decompressor {
    pub fn new(settings: &Settings) -> Option<Self> {
        let allocator = StandardAlloc::default();
        let mut state = BrotliState::new_strict(allocator, allocator, allocator);
        for &(key, value) in &settings.params {
            match key {
                DECODER_LARGE_WINDOW => state.large_window = value != 0,
                // Whether the ring buffer grows or is made whole at once changes no result.
                0 => {}
                _ => return None,
            }
        }
        if !settings.dictionary.is_empty() {
            state.attach_dictionary(settings.dictionary.clone().into()).then_some(())?;
        }
        Some(Self { state, is_finished: false })
    }
}

impl Library for Decompressor {
    fn step(&mut self, input: &[u8], output: &mut [u8], _: u8) -> Step {
        let mut step = Step::default();
        if !self.is_finished {
            let outcome = BrotliDecompressStream(
                &mut input.len().min(u32::MAX as usize - 1),
                &mut step.read,
                input,
                &mut output.len(),
                &mut step.written,
                output,
                &mut 0,
                &mut self.state,
            );
            self.is_finished = matches!(outcome, BrotliResult::ResultSuccess);
            let failed = matches!(outcome, BrotliResult::ResultFailure);
            step.failure = failed.then(|| Failure::new("Decompression failed", self.state.error_code as i32));
        }
        Step { is_end: self.is_finished, ..step }
    }

    fn expects_end(&self, flush: u8) -> bool {
        flush == FINISH
    }
}
