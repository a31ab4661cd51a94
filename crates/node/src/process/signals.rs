//! Delivers caught signals in the poll phase. Listening for one does not keep the loop alive.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::os::fd::BorrowedFd;
use std::rc::Rc;

use gyre_engine::{Binding, Cx, Function, Result, binding};
use gyre_runtime::{Callback, Interest, OrOsError, Readiness, Watch, Watcher};
use gyre_sys::signal;

pub(crate) const BINDING: Binding = binding!("signals", [numbers, watch, start_catching, stop_catching, send]);

struct Signals {
    pipe: Watch<BorrowedFd<'static>>,
    callback: Callback,
}

impl Watcher for Signals {
    fn ready(self: Rc<Self>, cx: &mut Cx<'_>, _: Readiness) {
        for number in signal::take_caught() {
            self.callback.run(cx, (number,));
        }
    }

    fn comes_last(&self) -> bool {
        true
    }
}

/// An embedder's process outlives the program, and gets these signals back.
#[derive(Default)]
struct Caught(RefCell<BTreeSet<i32>>);

impl Drop for Caught {
    fn drop(&mut self) {
        self.0.take().into_iter().for_each(|number| drop(signal::release(number)));
    }
}

fn numbers(_: &mut Cx) -> Result<Vec<(&'static str, i32)>> {
    Ok(signal::SIGNALS.to_vec())
}

fn watch(cx: &mut Cx, callback: Function) -> Result<()> {
    let pipe = Watch::new(cx, signal::descriptor().or_os_error("uv_signal_start")?);
    let signals = Rc::new(Signals { pipe, callback: Callback::new(cx, "signal", callback) });
    signals.pipe.set_interest(&signals, Interest::READABLE).or_os_error("uv_signal_start")
}

fn start_catching(cx: &mut Cx, number: i32) -> Result<()> {
    cx.state::<Caught>().0.borrow_mut().insert(number);
    signal::catch(number).or_os_error("uv_signal_start")
}

fn stop_catching(cx: &mut Cx, number: i32) -> Result<()> {
    cx.state::<Caught>().0.borrow_mut().remove(&number);
    signal::release(number).or_os_error("uv_signal_stop")
}

fn send(_: &mut Cx, pid: i32, number: i32) -> Result<()> {
    signal::send(pid, number).or_os_error("kill")
}
