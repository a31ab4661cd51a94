//! The files that a worker has open. They are closed when it ends, since it may be stopped at any point.

use std::cell::RefCell;

use gyre_engine::{Cx, IntoJs, Result, Value};
use gyre_sys::fs::{self, Descriptor, Links, Target};
use rustc_hash::FxHashMap;

/// Each descriptor with its file's identity: a socket or another thread may close it, and its number be used again.
#[derive(Default)]
struct OpenFiles(RefCell<FxHashMap<i32, (u64, u64)>>);

impl Drop for OpenFiles {
    fn drop(&mut self) {
        for (number, opened) in self.0.take() {
            if let Some(file) = Descriptor::new(number).filter(|&file| identity(file) == Some(opened)) {
                let _ = fs::close(file);
            }
        }
    }
}

fn identity(file: Descriptor) -> Option<(u64, u64)> {
    fs::stat(&Target::Open(file), Links::Follow).ok().map(|stat| stat.identity())
}

pub(super) fn track_open_files(cx: &mut Cx) -> Result<()> {
    cx.state::<OpenFiles>();
    Ok(())
}

pub(super) fn forget(cx: &Cx<'_>, file: Descriptor) {
    if let Some(files) = cx.try_state::<OpenFiles>() {
        files.0.borrow_mut().remove(&file.number());
    }
}

/// A descriptor on its way to the script. If the script has ended first, it is closed.
pub(super) struct Opened(pub(super) Descriptor);

impl Drop for Opened {
    fn drop(&mut self) {
        let _ = fs::close(self.0);
    }
}

impl IntoJs for Opened {
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        let file = std::mem::ManuallyDrop::new(self).0;
        if let Some(files) = cx.try_state::<OpenFiles>() {
            files.0.borrow_mut().extend(identity(file).map(|opened| (file.number(), opened)));
        }
        file.number().into_js(cx)
    }
}
