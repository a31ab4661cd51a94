//! Starts a thread's engine with a runtime on it. The main thread and workers do it alike, on either loop.

use std::fmt;

use gyre_engine::{Engine, EngineOptions};
use gyre_loop::Host;

use crate::{HeapOptions, Library, Policy, Runtime};

#[derive(Clone, Copy)]
pub struct Setup {
    pub library: Library,
    pub self_hosted_cache: &'static [u8],
    /// How much of the calling thread's stack is free.
    pub stack_size: usize,
    pub heap: HeapOptions,
}

#[derive(Debug)]
pub enum StartError {
    ThreadIsTaken,
    Engine,
    Loop,
}

impl fmt::Display for StartError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::ThreadIsTaken => "cannot start a second runtime on this thread while the first one lives",
            Self::Engine => "cannot start the JavaScript engine: out of memory",
            Self::Loop => "cannot start the event loop: too many open files",
        })
    }
}

impl Setup {
    pub fn start(self, policy: &'static dyn Policy, host: Option<Box<dyn Host>>) -> Result<Engine, StartError> {
        if Engine::is_on_this_thread() {
            return Err(StartError::ThreadIsTaken);
        }
        let options = EngineOptions { self_hosted_cache: Some(self.self_hosted_cache), stack_size: self.stack_size };
        let mut engine = Engine::new(&options).ok_or(StartError::Engine)?;
        engine.scope(|cx| {
            Runtime::install(cx, self.library, policy, host).map_err(|_| StartError::Loop)?;
            self.heap.apply(cx);
            cx.add_state(self);
            Ok(())
        })?;
        Ok(engine)
    }
}
