//! Polls an embedder's futures on the pool, and brings what they give back to the loop's poll phase.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use gyre_engine::{Cx, Error, Function, Null, Result, Root};
use gyre_loop::Party;
use gyre_runtime::{Callback, Courier, Hold, Lane, Runtime};
use gyre_sys::pool;
use slab::Slab;

/// Makes the promise's value, on the loop's thread.
pub(super) type Answer = Box<dyn FnOnce(&mut Cx<'_>) -> Result<Root> + Send>;

#[derive(Default)]
struct Waiting(RefCell<Slab<(Callback, Hold)>>);

/// Answers when it is dropped, so a future that panics or is forgotten still settles its promise.
struct Reply {
    key: usize,
    courier: Option<Courier>,
    answer: Option<Answer>,
    /// A virtual clock waits for the future as it does for a worker.
    _presence: Option<Box<dyn Send>>,
}

impl Drop for Reply {
    fn drop(&mut self) {
        let (key, answer) = (self.key, self.answer.take());
        if let Some(courier) = self.courier.take() {
            courier.post(move |cx| deliver(cx, key, answer));
        }
    }
}

/// Calls `settle(error)` or `settle(null, value)`.
pub(super) fn spawn(
    cx: &mut Cx<'_>,
    name: &'static str,
    settle: Function<'_>,
    future: impl Future<Output = Answer> + Send + 'static,
) {
    let (runtime, settle, hold) = (Runtime::of(cx), Callback::new(cx, name, settle), Hold::on(cx, name));
    let mut reply = Reply {
        courier: Some(runtime.courier(settle.ticket(), "native result", Party::Outside)),
        key: cx.state::<Waiting>().0.borrow_mut().insert((settle, hold)),
        answer: None,
        _presence: runtime.seam.steering().map(|steering| steering.fork().presence),
    };
    let answer = async move {
        reply.answer = Some(future.await);
        drop(reply);
    };
    // A poll that gets no thread is dropped, and the reply with it.
    let schedule = |poll: async_task::Runnable| {
        let _ = pool::submit(Lane::Cpu, Box::new(|| drop(catch_unwind(AssertUnwindSafe(|| poll.run())))));
    };
    let (first_poll, task) = async_task::spawn(answer, schedule);
    task.detach();
    first_poll.schedule();
}

fn deliver(cx: &mut Cx<'_>, key: usize, answer: Option<Answer>) {
    let (settle, _) = cx.state::<Waiting>().0.borrow_mut().remove(key);
    if Runtime::of(cx).is_stopped() {
        return;
    }
    let unfinished = || Err(Error::new("The native function panicked, or its future can never finish"));
    match answer.map_or_else(unfinished, |answer| answer(cx)) {
        Ok(value) => settle.run(cx, (Null, value)),
        Err(error) => settle.run(cx, (error,)),
    };
}
