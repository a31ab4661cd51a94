//! How large the heap may grow, and what is said when it has.

use std::num::NonZeroU32;

use gyre_engine::Cx;

#[derive(Clone, Copy, Debug, Default)]
pub struct HeapOptions {
    pub megabytes: Option<NonZeroU32>,
    /// See [`Cx::stress_collector`].
    pub stress_interval: Option<NonZeroU32>,
}

impl HeapOptions {
    pub(crate) fn apply(self, cx: &mut Cx<'_>) {
        match self.megabytes {
            Some(megabytes) => cx.limit_heap(u64::from(megabytes.get()) << 20),
            None => cx.limit_heap_later(|| default_limit(gyre_sys::os::usable_memory())),
        }
        if let Some(interval) = self.stress_interval {
            cx.stress_collector(interval);
        }
    }
}

/// Short of the point where the kernel would kill the process without a word.
fn default_limit(usable: u64) -> u64 {
    /// The nursery, the program itself, and what is allocated between two collections.
    const BESIDE_THE_HEAP: u64 = 64 << 20;
    usable / 4 * 3 - BESIDE_THE_HEAP.min(usable / 4)
}

/// Says that the heap ran out, and gives the exit status: what a shell shows for Node, which aborts.
pub fn report_heap_exhaustion() -> i32 {
    gyre_sys::say!("gyre: FATAL ERROR: JavaScript heap out of memory. --max-old-space-size=MEGABYTES sets the limit.");
    134
}
