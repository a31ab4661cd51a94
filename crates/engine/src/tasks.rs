//! Work that the engine finishes on other threads and hands back to the loop:
//! WebAssembly compilation and `Atomics.waitAsync`.

use std::ffi::c_void;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use mozjs::jsapi;

use crate::shim::{self, Dispatchable};
use crate::{Cx, Result};

/// The loop's side. Only `started` is sure to be called on the engine's thread.
pub trait TaskQueue: Send + Sync {
    /// Gives the task back if the loop has ended.
    fn post(&self, task: EngineTask, delay: Duration) -> Result<(), EngineTask>;
    /// A compilation has begun, which should keep the loop alive.
    fn started(&self, cx: &Cx<'_>);
    fn finished(&self);
}

/// Must be run or cancelled on its engine's thread before that engine is dropped.
pub struct EngineTask(*mut Dispatchable);

// SAFETY: a dispatchable is made to cross threads, and is only used through its own engine's context.
unsafe impl Send for EngineTask {}

impl EngineTask {
    /// Settles the task's promise.
    pub fn run(mut self, cx: &mut Cx<'_>) {
        // SAFETY: we own the task.
        unsafe { shim::run_dispatchable(cx.raw, &mut self.0, jsapi::Dispatchable_MaybeShuttingDown::NotShuttingDown) }
    }

    pub fn cancel(mut self, cx: &mut Cx<'_>) {
        // SAFETY: we own the task.
        unsafe { shim::run_dispatchable(cx.raw, &mut self.0, jsapi::Dispatchable_MaybeShuttingDown::ShuttingDown) }
    }
}

struct Tasks {
    queue: Box<dyn TaskQueue>,
    /// The addresses of those that `queue` was told had started. A wait on `Atomics` holds no loop, as in Node.
    compilations: Mutex<Vec<usize>>,
}

impl Cx<'_> {
    /// Only the first call counts.
    pub fn set_task_queue(&mut self, queue: Box<dyn TaskQueue>) {
        if self.try_state::<Tasks>().is_none() {
            let tasks = std::ptr::from_ref(self.add_state(Tasks { queue, compilations: Mutex::default() }));
            // SAFETY: the state outlives the engine's tasks: see `Engine::drop`.
            unsafe {
                shim::init_async_task_callbacks(self.raw, post, post_later, started, finished, tasks.cast_mut().cast())
            }
        }
    }
}

unsafe extern "C" fn post(closure: *mut c_void, task: *mut *mut Dispatchable) -> bool {
    // SAFETY: the same arguments.
    unsafe { post_later(closure, task, 0) }
}

unsafe extern "C" fn post_later(closure: *mut c_void, task: *mut *mut Dispatchable, delay_ms: u32) -> bool {
    // SAFETY: `task` is a `UniquePtr&&`: we take it by leaving null, and must release it if we refuse it.
    unsafe {
        let posted = (*closure.cast::<Tasks>())
            .queue
            .post(EngineTask(task.replace(std::ptr::null_mut())), Duration::from_millis(delay_ms.into()));
        posted.map_err(|mut refused| shim::release_failed_task(&mut refused.0)).is_ok()
    }
}

unsafe extern "C" fn started(closure: *mut c_void, task: *mut Dispatchable) {
    // SAFETY: the engine passes our closure and a live task, on its own thread.
    unsafe {
        if !shim::is_atomics_wait(task) {
            let tasks = &*closure.cast::<Tasks>();
            tasks.compilations.lock().unwrap_or_else(PoisonError::into_inner).push(task as usize);
            Cx::enter(|cx| tasks.queue.started(cx));
        }
    }
}

unsafe extern "C" fn finished(closure: *mut c_void, task: *mut Dispatchable) {
    // SAFETY: the engine passes our closure.
    let tasks = unsafe { &*closure.cast::<Tasks>() };
    let mut compilations = tasks.compilations.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(index) = compilations.iter().position(|&address| address == task as usize) {
        compilations.swap_remove(index);
        tasks.queue.finished();
    }
}
