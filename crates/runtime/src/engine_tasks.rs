//! Brings the engine's background work back to the loop.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use gyre_engine::{Binding, Cx, EngineTask, Result, TaskQueue, binding};

use crate::{Hold, Remote, Runtime, call_export, run_task};

pub(crate) const BINDING: Binding = binding!("engine_tasks", [run_delayed]);

pub(crate) const COMPILATION: &str = "WebAssemblyCompilation";

pub(crate) struct Queue(pub(crate) Remote);

#[derive(Default)]
struct Compilations(RefCell<Vec<Hold>>);

type Delayed = Cell<Option<EngineTask>>;

impl TaskQueue for Queue {
    fn post(&self, task: EngineTask, delay: Duration) -> Result<(), EngineTask> {
        // Shared, so that we still have the task if the loop refuses the mail.
        let parcel = Arc::new(Mutex::new(Some(task)));
        let open = |parcel: &Mutex<Option<EngineTask>>| parcel.lock().ok()?.take();
        let sent = parcel.clone();
        let is_posted = self.0.post(move |cx| open(&sent).into_iter().for_each(|task| receive(cx, task, delay)));
        if is_posted { Ok(()) } else { open(&parcel).map_or(Ok(()), Err) }
    }

    fn started(&self, cx: &Cx<'_>) {
        cx.state::<Compilations>().0.borrow_mut().push(Hold::for_request(cx, COMPILATION));
    }

    fn finished(&self) {
        self.0.post(|cx| drop(cx.state::<Compilations>().0.borrow_mut().pop()));
    }
}

fn receive(cx: &mut Cx<'_>, task: EngineTask, delay: Duration) {
    if Runtime::of(cx).is_stopped() {
        return task.cancel(cx);
    }
    run_task(cx, |cx| {
        let task = Rc::new(Delayed::new(Some(task)));
        if delay.is_zero() {
            return run_delayed(cx, task);
        }
        call_export(cx, "runtime/platform", "delayEngineTask", (task, delay.as_secs_f64() * 1e3)).map(drop)
    });
}

fn run_delayed(cx: &mut Cx, task: Rc<Delayed>) -> Result<()> {
    if let Some(task) = task.take() {
        task.run(cx);
    }
    Ok(())
}
