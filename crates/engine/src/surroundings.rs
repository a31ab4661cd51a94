//! What the embedder can put in place of the machine: the clock behind `Date`, and a say in each new realm.

use mozjs::jsapi::{self, JSContext, RTPCallerTypeToken};

use crate::{Cx, Object, Result};

#[derive(Clone, Copy)]
pub struct Surroundings {
    /// Milliseconds since 1970, for `Date`, `Temporal` and `Intl`. It gets no means to run a script or to collect.
    pub wall_clock: fn(&Cx<'_>) -> f64,
    /// Gets the global object of the current realm and of each later one, before any script runs there.
    pub prepare_realm: fn(&mut Cx<'_>, Object<'_>) -> Result<()>,
}

impl Cx<'_> {
    pub fn set_surroundings(&mut self, surroundings: Surroundings) -> Result<()> {
        self.add_state(surroundings);
        // SAFETY: the callback is static. It serves the whole process, and `new_global` marks every realm as it needs.
        unsafe { jsapi::SetReduceMicrosecondTimePrecisionCallback(Some(wall_clock_micros)) };
        self.prepare_realm(self.global())
    }

    pub(crate) fn prepare_realm(&mut self, global: Object<'_>) -> Result<()> {
        self.try_state::<Surroundings>().map_or(Ok(()), |surroundings| (surroundings.prepare_realm)(self, global))
    }
}

unsafe extern "C" fn wall_clock_micros(real: f64, _: RTPCallerTypeToken, _: *mut JSContext) -> f64 {
    // SAFETY: the engine calls this on its thread, from a script, and a shared `Cx` cannot collect.
    unsafe { Cx::enter(|cx| cx.try_state::<Surroundings>().map_or(real, |it| (it.wall_clock)(cx) * 1e3)) }
}
