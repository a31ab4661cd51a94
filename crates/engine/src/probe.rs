//! Lets a profiler see where the script is, and when the collector runs.
//!
//! The engine answers an interrupt only at a loop's head or a function's start, which after a long native call is
//! already the wrong line. So with a probe installed, natives check for one as they return.

use std::cell::Cell;
use std::ffi::c_void;
use std::time::{Duration, Instant};

use mozjs::jsapi::{self, GCNurseryProgress, GCReason, JSContext, JSGCParamKey, JSGCStatus};
use mozjs::jsval::JSVal;

use crate::cx::{CURRENT, handle};
use crate::object::value_array;
use crate::{Cx, Object, Result, Value};

pub trait Probe {
    /// Answers [`crate::Interrupter::nudge`]. It is also called when nobody asked. It must run no JavaScript.
    fn interrupted(&self, cx: &mut Cx<'_>, is_after_native: bool);
    /// Called from inside the collector.
    fn collected(&self, is_major: bool, took: Duration, heap_bytes: u64);
    /// Called as a `then`, an `await` or a `queueMicrotask` makes a job. [`crate::Microtask::origin`] gives it back.
    fn origin_of_job<'s>(&self, cx: &mut Cx<'s>) -> Option<Object<'s>>;
}

pub(crate) struct Probing {
    pub(crate) probe: Box<dyn Probe>,
    is_after_native: Cell<bool>,
    /// Of the minor collection and of the major one, which contains a minor.
    collection_starts: [Cell<Instant>; 2],
}

impl Cx<'_> {
    /// Call it once, before any binding is made or any script runs.
    pub fn install_probe(&mut self, probe: Box<dyn Probe>) -> Result<()> {
        let collection_starts = [Instant::now(); 2].map(Cell::new);
        self.shared.probing.get_or_init(|| Probing { probe, is_after_native: Cell::new(false), collection_starts });
        self.shared.microtasks.carry_origins();
        // SAFETY: the context is live, and the callbacks are static.
        self.check(unsafe {
            jsapi::JS_SetGCCallback(self.raw, Some(on_major_collection), std::ptr::null_mut());
            jsapi::AddGCNurseryCollectionCallback(self.raw, Some(on_minor_collection), std::ptr::null_mut())
        })?;
        self.probe_realm()
    }

    /// `JSON.parse` is the one slow function of the engine's that programs often call and that never checks for an
    /// interrupt. A native of the same name and length stands in front of it.
    pub(crate) fn probe_realm(&mut self) -> Result<()> {
        let json: Object = self.get(self.global(), "JSON")?;
        let original: Value = self.get(json, "parse")?;
        handle!(self, json = json.ptr());
        // SAFETY: the object and the original are rooted, and nothing can collect before the slot is set.
        unsafe {
            let native = Some(call_original as _);
            let parse = jsapi::DefineFunctionWithReserved(self.raw, json.get(), c"parse".as_ptr(), native, 2, 0);
            jsapi::SetFunctionNativeReserved(self.non_null(parse)?.as_ptr().cast(), 0, &original.raw());
        }
        Ok(())
    }
}

unsafe extern "C" fn call_original(raw: *mut JSContext, count: u32, frame: *mut JSVal) -> bool {
    // SAFETY: `frame` roots the callee, `this` and the arguments, and takes the result in the callee's place.
    // The callee is one that `probe_realm` made.
    unsafe {
        mozjs::rooted!(in(raw) let original = *jsapi::GetFunctionNativeReserved((*frame).to_object(), 0));
        let this = jsapi::HandleValue::from_marked_location(frame.add(1));
        let args = value_array(std::slice::from_raw_parts(frame.add(2), count as usize));
        let result = jsapi::MutableHandleValue::from_marked_location(frame);
        jsapi::Call(raw, this, original.handle().into(), &args, result) && check_after_native(raw)
    }
}

/// # Safety
/// Call it from a native that has succeeded, once its result is rooted.
pub(crate) unsafe fn check_after_native(raw: *mut JSContext) -> bool {
    // SAFETY: the caller's promise.
    unsafe {
        let Some(probing) = (*CURRENT.get()).probing.get() else { return true };
        probing.is_after_native.set(true);
        let may_continue = jsapi::JS_CheckForInterrupt(raw);
        probing.is_after_native.set(false);
        may_continue
    }
}

pub(crate) fn on_interrupt(cx: &mut Cx<'_>) {
    if let Some(probing) = cx.shared.probing.get() {
        probing.probe.interrupted(cx, probing.is_after_native.get());
    }
}

/// # Safety
/// Call it on the engine's thread.
unsafe fn on_collection(raw: *mut JSContext, is_major: bool, is_start: bool) {
    // SAFETY: the caller's promise.
    let Some(probing) = (unsafe { &*CURRENT.get() }).probing.get() else { return };
    let start = &probing.collection_starts[usize::from(is_major)];
    if is_start {
        return start.set(Instant::now());
    }
    // SAFETY: this reads a counter, under a lock that the collector does not hold around its callbacks.
    let heap_bytes = unsafe { jsapi::JS_GetGCParameter(raw, JSGCParamKey::JSGC_BYTES) };
    probing.probe.collected(is_major, start.get().elapsed(), heap_bytes.into());
}

unsafe extern "C" fn on_major_collection(raw: *mut JSContext, status: JSGCStatus, _: GCReason, _: *mut c_void) {
    // SAFETY: the collector calls this on the engine's thread.
    unsafe { on_collection(raw, true, status == JSGCStatus::JSGC_BEGIN) }
}

unsafe extern "C" fn on_minor_collection(raw: *mut JSContext, step: GCNurseryProgress, _: GCReason, _: *mut c_void) {
    // SAFETY: the collector calls this on the engine's thread.
    unsafe { on_collection(raw, false, step == GCNurseryProgress::GC_NURSERY_COLLECTION_START) }
}
