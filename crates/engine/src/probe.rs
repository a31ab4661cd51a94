//! Lets a profiler see where the script is, and when the collector runs.
//!
//! The engine answers an interrupt only at a loop's head or a function's start, which after a long native call is
//! already the wrong line. So with a probe installed, natives check for one as they return.

use std::cell::Cell;
use std::ffi::{CStr, c_void};
use std::time::{Duration, Instant};

use mozjs::jsapi::{self, GCNurseryProgress, GCReason, JSContext, JSGCParamKey, JSGCStatus};
use mozjs::jsval::{JSVal, ObjectValue};

use crate::cx::{CURRENT, handle};
use crate::object::value_array;
use crate::{Cx, Object, Result};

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

    /// These are the slow functions of the engine's that programs often call and that check for no interrupt: a sort
    /// does not when it recognises its comparator, or needs none.
    pub(crate) fn probe_realm(&mut self) -> Result<()> {
        let json: Object = self.get(self.global(), "JSON")?;
        self.check_after(json, c"parse")?;
        let prototype_of = |cx: &mut Self, class| -> Result<Object<'_>> {
            let class: Object = cx.get(cx.global(), class)?;
            cx.get(class, "prototype")
        };
        let array = prototype_of(self, "Array")?;
        let bytes = prototype_of(self, "Uint8Array")?;
        let typed_array: Object = self.get(bytes, "__proto__")?;
        for owner in [array, typed_array] {
            self.check_after(owner, c"sort")?;
            self.check_after(owner, c"toSorted")?;
        }
        Ok(())
    }

    /// Puts a native of the same name and length in front of a method.
    fn check_after(&mut self, owner: Object<'_>, name: &CStr) -> Result<()> {
        let original: Object = self.get(owner, &*name.to_string_lossy())?;
        let length: u32 = self.get(original, "length")?;
        handle!(self, owner = owner.ptr());
        // SAFETY: the owner and the original are rooted, and nothing can collect before the slot is set.
        unsafe {
            let native = Some(call_original as _);
            let front = jsapi::DefineFunctionWithReserved(self.raw, owner.get(), name.as_ptr(), native, length, 0);
            jsapi::SetFunctionNativeReserved(self.non_null(front)?.as_ptr().cast(), 0, &ObjectValue(original.ptr()));
        }
        Ok(())
    }
}

unsafe extern "C" fn call_original(raw: *mut JSContext, count: u32, frame: *mut JSVal) -> bool {
    // SAFETY: `frame` roots the callee, `this` and the arguments, and takes the result in the callee's place.
    // The callee is one that `check_after` made.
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
