//! The collector's figures and controls.

use mozjs::jsapi::{self, GCOptions, GCReason, JSGCParamKey};

use crate::Cx;

/// Bytes of the collected heap. What objects hold outside it, such as long strings and buffers, is not counted.
pub struct HeapStatistics {
    pub used: u64,
    pub reserved: u64,
    pub nursery: u64,
    pub limit: u64,
}

impl Cx<'_> {
    pub fn heap_statistics(&self) -> HeapStatistics {
        // SAFETY: the context is live.
        let read = |key| u64::from(unsafe { jsapi::JS_GetGCParameter(self.raw, key) });
        let (used, nursery) = (read(JSGCParamKey::JSGC_BYTES), read(JSGCParamKey::JSGC_NURSERY_BYTES));
        let chunks = read(JSGCParamKey::JSGC_TOTAL_CHUNKS) * read(JSGCParamKey::JSGC_CHUNK_BYTES);
        HeapStatistics {
            used,
            reserved: chunks.max(used) + nursery,
            nursery,
            limit: read(JSGCParamKey::JSGC_MAX_BYTES),
        }
    }

    pub fn collect_garbage(&mut self) {
        // SAFETY: the context is live, and all that Rust holds is rooted.
        unsafe {
            jsapi::PrepareForFullGC(self.raw);
            jsapi::NonIncrementalGC(self.raw, GCOptions::Shrink, GCReason::API);
        }
    }

    /// Makes dates read the `TZ` variable again.
    pub fn reset_time_zone(&mut self) {
        // SAFETY: the engine is initialised.
        unsafe { jsapi::ResetTimeZone() }
    }
}
