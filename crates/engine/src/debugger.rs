//! The engine's `Debugger` API, which slows the scripts that it watches.
//! <https://firefox-source-docs.mozilla.org/js/Debugger/>

use std::cell::Cell;
use std::ffi::c_char;

use mozjs::jsapi;

use crate::cx::{CURRENT, handle};
use crate::{Cx, Object, Result, Root, Value, realm};

#[derive(Default)]
pub(crate) struct Debugging {
    /// How many microtasks have ever been queued, if a debugger is attached. The engine hides its queue from a hook.
    pub(crate) enqueued: Cell<Option<u64>>,
}

impl Debugging {
    #[inline]
    pub(crate) fn count_microtask(&self) {
        if let Some(count) = self.enqueued.get() {
            self.enqueued.set(Some(count + 1));
        }
    }
}

impl<'s> Cx<'s> {
    /// Runs `set_up` in a new realm that has `Debugger` and that the program cannot reach, and keeps what it returns.
    /// Its argument is the program's global object. No other value may pass between the two realms.
    /// Call it once, before any script runs.
    pub fn attach_debugger(
        &mut self,
        set_up: impl for<'d> FnOnce(&mut Cx<'d>, Value<'d>) -> Result<Value<'d>>,
    ) -> Result<()> {
        self.scope(|cx| {
            let debuggee = cx.global();
            // SAFETY: the context is live.
            let global = cx.adopt(unsafe { realm::new_separate_global(cx.raw) })?;
            cx.in_realm(global, |cx| {
                handle!(cx, target = global.ptr());
                // SAFETY: the global is rooted, and its realm is entered.
                cx.check(unsafe { jsapi::JS_DefineDebuggerObject(cx.raw, target) })?;
                let debuggee = cx.wrap(debuggee)?;
                let debugger = Root::new(set_up(cx, debuggee)?);
                cx.add_state(debugger);
                cx.count_microtasks();
                Ok(())
            })
        })
    }

    fn count_microtasks(&mut self) {
        unsafe extern "C" fn job_queued(_: jsapi::mozilla::MarkerCategory, _: *const c_char, _: u64) {
            // SAFETY: the engine calls this on its thread.
            unsafe { (*CURRENT.get()).debugging.count_microtask() }
        }
        self.shared.debugging.enqueued.set(Some(0));
        // The profiler's flow marker, whose one use is in `EnqueueJob`, is the only word of a promise job being queued.
        // SAFETY: all zeroes are an empty profiling stack, which is never freed. The engine skips null markers.
        unsafe {
            jsapi::SetContextProfilingStack(self.raw, Box::into_raw(Box::new(std::mem::zeroed())));
            jsapi::EnableContextProfilingStack(self.raw, true);
            jsapi::RegisterContextProfilerMarkers(self.raw, None, None, Some(job_queued), None);
        }
    }

    /// What stands in the current compartment for an object of another.
    fn wrap(&self, object: Object<'_>) -> Result<Value<'s>> {
        self.output(|out| {
            out.set(object.0.raw());
            // SAFETY: the context is live and in a realm, and the slot is rooted.
            unsafe { jsapi::JS_WrapValue(self.raw, out) }
        })
    }
}
