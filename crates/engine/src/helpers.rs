//! The threads on which the engine compiles and collects in the background. Left to itself it would start them all
//! with the first context; ours start when there is work, which for a short script is never.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use crate::shim::{self, HelperTask};

const STACK_SIZE: usize = 2 << 20;
/// The engine needs two, since a WebAssembly compilation occupies one while it waits for another.
const LEAST_THREADS: usize = 2;
const MOST_THREADS: usize = 8;

struct Task(*mut HelperTask);

// SAFETY: the engine hands a task over in order to have it run on another thread.
unsafe impl Send for Task {}

struct State {
    tasks: VecDeque<Task>,
    idle: usize,
    /// How many more threads may be started.
    unstarted: usize,
}

static STATE: Mutex<State> = Mutex::new(State { tasks: VecDeque::new(), idle: 0, unstarted: 0 });
static TASK_ARRIVED: Condvar = Condvar::new();

/// # Safety
/// Call once, after the engine is initialised and before its first context.
pub(crate) unsafe fn install() {
    unsafe extern "C" {
        fn get_nprocs() -> i32;
    }
    // SAFETY: the call takes nothing and cannot fail.
    let threads = (unsafe { get_nprocs() } as usize).clamp(LEAST_THREADS, MOST_THREADS);
    STATE.lock().unwrap_or_else(PoisonError::into_inner).unstarted = threads;
    // SAFETY: the caller's promise.
    unsafe { shim::set_helper_callback(dispatch, threads, STACK_SIZE) }
}

/// The engine never has more tasks out than the number of threads that it was promised.
extern "C" fn dispatch(task: *mut HelperTask) {
    let mut state = STATE.lock().unwrap_or_else(PoisonError::into_inner);
    state.tasks.push_back(Task(task));
    if state.tasks.len() > state.idle && state.unstarted > 0 {
        // If none can be started, the task waits for one that is busy or for the next attempt.
        let started = thread::Builder::new().name("engine-helper".into()).stack_size(STACK_SIZE).spawn(serve);
        state.unstarted -= usize::from(started.is_ok());
    }
    drop(state);
    TASK_ARRIVED.notify_one();
}

fn serve() {
    loop {
        let mut state = STATE.lock().unwrap_or_else(PoisonError::into_inner);
        state.idle += 1;
        state = TASK_ARRIVED.wait_while(state, |state| state.tasks.is_empty()).unwrap_or_else(PoisonError::into_inner);
        state.idle -= 1;
        let task = state.tasks.pop_front();
        drop(state);
        // SAFETY: the task came from the engine, and is run once.
        task.into_iter().for_each(|Task(task)| unsafe { shim::run_helper_task(task) });
    }
}
