//! The natives under codec.js.

mod brotli;
mod codec;
mod whole;
mod zlib;
mod zstd;

use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};

use gyre_engine::{
    Binding, Buffer, Bytes, Cx, Error, FromJs, Function, IntoJs, Result, Value, Weighed, binding, copy_of,
};

use crate::{Job, Lane};
use codec::{Codec, Mode, Run, Settings};

pub(crate) const BINDING: Binding =
    binding!("compression", [create, run, run_later, failure, reset, tune, close, crc32, crc32c]);

/// About what deflate holds by default. It makes the collector look for streams that were dropped unclosed.
const CODEC_WEIGHT: usize = 320 << 10;

/// The most that a job makes on the loop's own thread.
const BRIEF_OUTPUT: usize = 64 << 10;

/// Shared with the job that is running it, if any. Empty once closed.
#[derive(Clone)]
struct Shared(Arc<Mutex<Option<Codec>>>);

impl Shared {
    fn with<T>(&self, action: impl FnOnce(&mut Codec) -> T) -> Result<T> {
        let mut codec = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        codec.as_mut().map(action).ok_or_else(|| Error::new("zlib binding closed"))
    }
}

impl IntoJs for Run {
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        (Buffer(self.output), self.read, self.stop as i32).into_js(cx)
    }
}

fn create(
    cx: &mut Cx,
    mode: u8,
    params: Vec<i32>,
    dictionary: Option<Bytes>,
    pledged_size: Option<u64>,
    is_single: bool,
) -> Result<Weighed<Shared>> {
    let params = params.as_chunks().0.iter().map(|&[key, value]| (key, value)).collect();
    let dictionary = dictionary.map(|bytes| bytes.get(cx).to_vec()).unwrap_or_default();
    let codec = Mode::from_number(mode)
        .and_then(|mode| Codec::new(Settings { mode, params, dictionary, pledged_size, is_single }));
    let codec = codec.ok_or_else(|| Error::range_error("The compression library refused these settings"))?;
    Ok(Weighed(Rc::new(Shared(Arc::new(Mutex::new(Some(codec))))), CODEC_WEIGHT))
}

fn run(cx: &mut Cx, shared: Rc<Shared>, input: Bytes, flush: u8, limit: usize) -> Result<Run> {
    shared.with(|codec| codec.run(input.get(cx), flush, limit))
}

fn run_later(cx: &mut Cx, shared: Rc<Shared>, input: Bytes, flush: u8, limit: usize, callback: Function) -> Result<()> {
    let (shared, input) = (Shared::clone(&shared), copy_of(input.get(cx))?);
    let job = Job::new(cx, Lane::Cpu, "zlib", callback);
    let is_quick = |codec: &Codec| codec.is_quick_on(input.len());
    let is_brief =
        job.may_run_inline(cx) && shared.0.try_lock().is_ok_and(|codec| codec.as_ref().is_some_and(is_quick));
    let limit = if is_brief { limit.min(BRIEF_OUTPUT) } else { limit };
    job.run(cx, is_brief, move || shared.with(|codec| codec.run(&input, flush, limit)))
}

fn failure(_: &mut Cx, shared: Rc<Shared>) -> Result<Option<(&'static str, i32)>> {
    shared.with(|codec| codec.failure.map(|failure| (failure.message, failure.errno)))
}

fn reset(_: &mut Cx, shared: Rc<Shared>) -> Result<()> {
    shared.with(Codec::reset)
}

fn tune(_: &mut Cx, shared: Rc<Shared>, level: i32, strategy: i32) -> Result<bool> {
    shared.with(|codec| codec.tune(level, strategy))
}

/// A codec that a job still holds is left to the collector, so that the loop does not wait for the job.
fn close<'s>(cx: &mut Cx<'s>, handle: Value<'s>) -> Result<()> {
    if let Ok(mut codec) = Rc::<Shared>::from_js(cx, handle)?.0.try_lock() {
        *codec = None;
        cx.drop_weight(handle);
    }
    Ok(())
}

fn crc32(cx: &mut Cx, bytes: Bytes, start: u32) -> Result<u32> {
    Ok(zlib_rs::crc32::crc32(start, bytes.get(cx)))
}

fn crc32c(cx: &mut Cx, bytes: Bytes, start: u32) -> Result<u32> {
    Ok(::crc32c::crc32c_append(start, bytes.get(cx)))
}
