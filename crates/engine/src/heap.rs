//! The collector's figures and controls, and the limit on the heap.
//!
//! The engine's own limit leaves out what objects hold outside their cells, which is most of a large heap, and
//! reaching it throws a string that any `catch` swallows. Ours is looked at after each collection, and ends the script.

use std::cell::Cell;
use std::ffi::c_void;

use mozjs::jsapi::{self, GCDescription, GCNurseryProgress, GCOptions, GCProgress, GCReason, JSContext, JSGCParamKey};

use crate::Cx;
use crate::cx::CURRENT;

/// The engine counts cells in 32 bits. This leaves room for a full nursery to be tenured.
const MAX_CELL_BYTES: u32 = u32::MAX - (256 << 20);
/// Under a limit below this, collections come earlier, since the usual ones would let the heap triple first.
const TIGHT_LIMIT: u64 = 2 << 30;
const TIGHT_GROWTH_PERCENT: u32 = 150;
/// Only a full collection frees a buffer, and fresh memory is slow to touch, so dead ones may pile up only to a few
/// times this (fs-readfile-small). As collecting costs by the cell, a larger heap gets a larger allowance.
const LEAST_BUFFER_ALLOWANCE_MB: u32 = 4;
/// The engine lets dead young strings and buffers hold up to eight times the nursery's size. That much would overflow
/// the caches, and fresh memory is slow to touch (fs-sync, tcp-bulk).
const MOST_YOUNG_CONTENTS: usize = 6 << 20;
const STRESS_NURSERY_BYTES: u32 = 8 << 10;

/// In bytes.
pub struct HeapStatistics {
    /// By cells.
    pub used: u64,
    /// What objects hold outside their cells, such as elements, long strings and buffers.
    pub outside: u64,
    pub reserved: u64,
    pub nursery: u64,
}

#[derive(Default)]
pub(crate) struct HeapWatch {
    limit: Cell<Option<u64>>,
    find_limit: Cell<Option<fn() -> u64>>,
    /// How many minor collections lead to a full one, and how many there have been.
    stress: Cell<Option<(u32, u32)>>,
    /// Bytes that natives have given to new values since the last minor collection.
    young_contents: Cell<usize>,
    pub(crate) full_collections: Cell<u64>,
    wants_collection: Cell<bool>,
    is_exhausted: Cell<bool>,
    /// The allowance that the engine has yet to be told, which cannot be done during a collection.
    new_buffer_allowance_mb: Cell<Option<u32>>,
}

impl HeapWatch {
    fn is_over_limit(&self, raw: *mut JSContext) -> bool {
        // SAFETY: the context is live, and both calls only add up counters.
        self.limit.get().is_some_and(|limit| unsafe {
            jsapi::GetGCHeapUsage(raw) > limit
                || jsapi::JS_GetGCParameter(raw, JSGCParamKey::JSGC_BYTES) > MAX_CELL_BYTES
        })
    }

    fn is_stress_due(&self) -> bool {
        let Some((interval, count)) = self.stress.get() else { return false };
        self.stress.set(Some((interval, (count + 1) % interval)));
        count + 1 == interval
    }
}

/// Whether this thread's script was ended because it held more than [`Cx::limit_heap`] allows.
pub fn is_heap_exhausted() -> bool {
    // SAFETY: the pointer is null unless the engine is alive.
    unsafe { CURRENT.get().as_ref() }.is_some_and(|shared| shared.heap.is_exhausted.get())
}

impl Cx<'_> {
    pub fn heap_statistics(&self) -> HeapStatistics {
        // SAFETY: the context is live.
        let read = |key| u64::from(unsafe { jsapi::JS_GetGCParameter(self.raw, key) });
        let (used, nursery) = (read(JSGCParamKey::JSGC_BYTES), read(JSGCParamKey::JSGC_NURSERY_BYTES));
        let chunks = read(JSGCParamKey::JSGC_TOTAL_CHUNKS) * read(JSGCParamKey::JSGC_CHUNK_BYTES);
        // SAFETY: a realm is entered for as long as the engine lives, and all realms share its zone.
        let outside =
            unsafe { jsapi::GetMallocHeapSizeForZone(jsapi::GetRealmZone(jsapi::GetCurrentRealmOrNull(self.raw))) };
        HeapStatistics { used, outside: outside as u64, reserved: chunks.max(used) + nursery, nursery }
    }

    /// Call before making a string or a buffer of this many bytes.
    #[inline]
    pub(crate) fn make_room_for(&mut self, bytes: usize) {
        let contents = &self.shared.heap.young_contents;
        if contents.get() > MOST_YOUNG_CONTENTS {
            // SAFETY: the context is live and free to collect, and a duration of zero is all zeros.
            unsafe {
                jsapi::RunNurseryCollection(
                    jsapi::JS_GetRuntime(self.raw),
                    GCReason::NURSERY_MALLOC_BUFFERS,
                    std::mem::zeroed(),
                )
            };
            contents.set(0);
        }
        contents.set(contents.get().saturating_add(bytes));
    }

    pub fn collect_garbage(&mut self) {
        // SAFETY: the context is live, and all that Rust holds is rooted.
        unsafe {
            jsapi::PrepareForFullGC(self.raw);
            jsapi::NonIncrementalGC(self.raw, GCOptions::Shrink, GCReason::API);
        }
    }

    /// A script that still holds more than this after a full collection ends with [`crate::Error::Terminated`], once.
    /// Objects, strings, buffers and compiled code all count.
    pub fn limit_heap(&mut self, bytes: u64) {
        self.shared.heap.limit.set(Some(bytes));
        if bytes < TIGHT_LIMIT {
            self.tune(JSGCParamKey::JSGC_HIGH_FREQUENCY_SMALL_HEAP_GROWTH, TIGHT_GROWTH_PERCENT);
        }
    }

    /// As [`Cx::limit_heap`], but `find` waits for the first collection, which a short run never has.
    pub fn limit_heap_later(&mut self, find: fn() -> u64) {
        self.shared.heap.find_limit.set(Some(find));
    }

    /// The limit in bytes.
    pub fn heap_limit(&mut self) -> u64 {
        if let Some(find) = self.shared.heap.find_limit.take() {
            self.limit_heap(find());
        }
        self.shared.heap.limit.get().unwrap_or(MAX_CELL_BYTES.into())
    }

    /// Shakes out missing roots: the nursery fills every few allocations, and after every `interval` times that it
    /// has, the whole heap is collected and compacted.
    pub fn stress_collector(&mut self, interval: std::num::NonZeroU32) {
        self.shared.heap.stress.set(Some((interval.get(), 0)));
        self.tune(JSGCParamKey::JSGC_MIN_NURSERY_BYTES, STRESS_NURSERY_BYTES);
        self.tune(JSGCParamKey::JSGC_MAX_NURSERY_BYTES, STRESS_NURSERY_BYTES);
        self.collect_garbage();
    }

    fn tune(&mut self, key: JSGCParamKey, value: u32) {
        // SAFETY: the context is live and free to collect.
        unsafe { jsapi::JS_SetGCParameter(self.raw, key, value) }
    }

    /// Answers the interrupt that a collection asked for. False if the script has to end.
    pub(crate) fn check_heap(&mut self) -> bool {
        if let Some(megabytes) = self.shared.heap.new_buffer_allowance_mb.take() {
            self.tune(JSGCParamKey::JSGC_MALLOC_THRESHOLD_BASE, megabytes);
        }
        let heap = &self.shared.heap;
        if !heap.wants_collection.get() {
            return true;
        }
        self.heap_limit();
        if heap.stress.get().is_some() || heap.is_over_limit(self.raw) {
            self.collect_garbage();
        }
        heap.wants_collection.set(false);
        // From then on there is no limit, so that what the script wrote can still be flushed.
        let is_over = heap.is_over_limit(self.raw) && heap.limit.take().is_some();
        heap.is_exhausted.set(heap.is_exhausted.get() || is_over);
        !is_over
    }

    /// Makes dates read the `TZ` variable again.
    pub fn reset_time_zone(&mut self) {
        // SAFETY: the engine is initialised.
        unsafe { jsapi::ResetTimeZone() }
    }
}

/// # Safety
/// Call once, on a new context.
pub(crate) unsafe fn install(raw: *mut JSContext) {
    // SAFETY: the caller's promise; the callbacks are static.
    unsafe {
        jsapi::JS_SetGCParameter(raw, JSGCParamKey::JSGC_MALLOC_THRESHOLD_BASE, LEAST_BUFFER_ALLOWANCE_MB);
        jsapi::AddGCNurseryCollectionCallback(raw, Some(on_minor_collection), std::ptr::null_mut());
        jsapi::SetGCSliceCallback(raw, Some(on_major_collection));
    }
}

/// # Safety
/// Call it on the engine's thread, while the engine is alive.
unsafe fn after_collection(raw: *mut JSContext, is_minor: bool) {
    // SAFETY: the caller's promise.
    let heap = unsafe { &(*CURRENT.get()).heap };
    heap.young_contents.set(0);
    let is_due = is_minor && heap.is_stress_due() || heap.find_limit.get().is_some() || heap.is_over_limit(raw);
    if is_due && !heap.wants_collection.replace(true) {
        // SAFETY: this only sets flags, which may be done at any time.
        unsafe { jsapi::JS_RequestInterruptCallbackCanWait(raw) }
    }
}

/// # Safety
/// Call it on the engine's thread, while the engine is alive.
unsafe fn review_buffer_allowance(raw: *mut JSContext) {
    // SAFETY: the caller's promise. These calls only read counters and set flags, which may be done at any time.
    unsafe {
        let cells_mb = jsapi::JS_GetGCParameter(raw, JSGCParamKey::JSGC_BYTES) >> 20;
        let allowance = (cells_mb / 2).next_power_of_two().max(LEAST_BUFFER_ALLOWANCE_MB);
        if allowance != jsapi::JS_GetGCParameter(raw, JSGCParamKey::JSGC_MALLOC_THRESHOLD_BASE) {
            (*CURRENT.get()).heap.new_buffer_allowance_mb.set(Some(allowance));
            jsapi::JS_RequestInterruptCallbackCanWait(raw);
        }
    }
}

unsafe extern "C" fn on_minor_collection(raw: *mut JSContext, step: GCNurseryProgress, why: GCReason, _: *mut c_void) {
    if step == GCNurseryProgress::GC_NURSERY_COLLECTION_END && why != GCReason::DESTROY_RUNTIME {
        // SAFETY: the collector calls this on the engine's thread.
        unsafe { after_collection(raw, true) }
    }
}

unsafe extern "C" fn on_major_collection(raw: *mut JSContext, step: GCProgress, description: *const GCDescription) {
    // SAFETY: the collector calls this on the engine's thread, with a live description.
    unsafe {
        if step == GCProgress::GC_CYCLE_END && (*description).reason_ != GCReason::DESTROY_RUNTIME {
            (*CURRENT.get()).heap.full_collections.update(|count| count + 1);
            review_buffer_allowance(raw);
            after_collection(raw, false);
        }
    }
}
