//! The loop's one inotify instance, made for the first watch. watch.js keeps track of who listens to what.

use std::cell::OnceCell;
use std::rc::Rc;

use gyre_engine::{ArrayBuffer, Cx, Function, Result};
use gyre_runtime::{Callback, Hold, Interest, OrOsError, Readiness, Watch, Watcher};
use gyre_sys::fs::watch::Notifier;

use super::convert::{Path, thrown};

struct Changes {
    notifier: Watch<Notifier>,
    callback: Callback,
    hold: Hold,
}

impl Watcher for Changes {
    fn ready(self: Rc<Self>, cx: &mut Cx<'_>, _: Readiness) {
        for change in self.notifier.descriptor().take_changes() {
            self.callback.run(cx, (change.watch, change.is_modification, change.name.map(ArrayBuffer)));
        }
    }
}

fn changes<'s>(cx: &Cx<'s>) -> &'s OnceCell<Rc<Changes>> {
    cx.state()
}

/// The first `callback` gets the changes of all watches.
pub fn add_watch(cx: &mut Cx, path: Path, callback: Function) -> Result<i32> {
    if let Some(changes) = changes(cx).get() {
        return changes.notifier.descriptor().add(&path).map_err(thrown);
    }
    let notifier = Watch::new(cx, Notifier::new().map_err(thrown)?);
    let (on_change, hold) = (Callback::new(cx, "fs.watch", callback), Hold::new(cx, "FSEventWrap"));
    let made = Rc::new(Changes { notifier, callback: on_change, hold });
    made.notifier.set_interest(&made, Interest::READABLE).or_os_error("watch")?;
    changes(cx).get_or_init(|| made);
    add_watch(cx, path, callback)
}

pub fn remove_watch(cx: &mut Cx, watch: i32) -> Result<()> {
    changes(cx).get().inspect(|changes| changes.notifier.descriptor().remove(watch));
    Ok(())
}

pub fn reference_watches(cx: &mut Cx, is_referenced: bool) -> Result<()> {
    changes(cx).get().inspect(|changes| changes.hold.set(is_referenced));
    Ok(())
}
