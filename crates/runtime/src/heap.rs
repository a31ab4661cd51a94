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
        // The default is short of the point where the kernel would kill the process without a word.
        let default = || gyre_sys::os::installed_memory() / 4 * 3;
        cx.limit_heap(self.megabytes.map_or_else(default, |megabytes| u64::from(megabytes.get()) << 20));
        if let Some(interval) = self.stress_interval {
            cx.stress_collector(interval);
        }
    }
}

/// Says that the heap ran out, and gives the exit status: what a shell shows for Node, which aborts.
pub fn report_heap_exhaustion() -> i32 {
    let message = b"gyre: FATAL ERROR: JavaScript heap out of memory. --max-old-space-size=MEGABYTES sets the limit.\n";
    let _ = gyre_sys::net::write_all_waiting(2, message);
    134
}
