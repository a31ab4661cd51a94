//! Reads from the ready sockets of a crowded poll together, a few callbacks before the turn of each (http-hello).
//!
//! The bytes wait in the stream as they would have in the kernel, however long it is paused for.

use std::cell::{OnceCell, RefCell};
use std::io;
use std::os::fd::{AsRawFd, RawFd};
use std::rc::Rc;

use gyre_engine::Cx;
use gyre_sys::net::{Errno, RING_SIZE, ReadBatch};

use super::stream::{Role, State, Stream};
use crate::{Readiness, Runtime, Watcher};

#[derive(Default)]
pub(super) struct EarlyReader(OnceCell<Option<RefCell<ReadBatch>>>);

impl EarlyReader {
    /// Reads from the stream, starting with what was read early.
    pub fn read(&self, state: &mut State, buffer: &mut [u8]) -> io::Result<usize> {
        let socket = state.port.as_ref().ok_or(Errno::BADF)?.watch.descriptor();
        match self.0.get() {
            Some(Some(batch)) => batch.borrow_mut().finish(&mut state.early_read, socket, buffer),
            _ => socket.read(buffer),
        }
    }
}

impl State {
    fn descriptor_to_read_early(&self) -> Option<RawFd> {
        let is_clear = matches!(self.role, Role::Connected)
            && self.early_read.is_none()
            && self.read_limit.is_none()
            && !self.takes_descriptors;
        self.port.as_ref().filter(|port| is_clear && port.is_free_tcp()).map(|port| port.watch.descriptor().as_raw_fd())
    }
}

/// `upcoming` are about to be served.
pub(crate) fn read_early(cx: &Cx<'_>, upcoming: impl Iterator<Item = (Rc<dyn Watcher>, Readiness)>) {
    let mut streams = Vec::with_capacity(RING_SIZE);
    streams.extend(upcoming.filter(|(_, readiness)| readiness.readable && !readiness.hung_up).filter_map(
        |(watcher, _)| {
            let stream = (watcher as Rc<dyn std::any::Any>).downcast::<Stream>().ok()?;
            let fd = stream.state().descriptor_to_read_early()?;
            Some((stream, fd))
        },
    ));
    if streams.len() > 1
        && let Some(batch) = cx.state::<EarlyReader>().0.get_or_init(|| ReadBatch::new().map(RefCell::new))
    {
        let sockets = streams.iter().map(|&(_, fd)| fd);
        batch.borrow_mut().read(sockets, |index, read| streams[index].0.state().early_read = Some(read));
    }
}

impl Stream {
    /// The descriptor will say nothing of bytes that were read early and then left.
    pub(super) fn recall_early_read(self: &Rc<Self>, cx: &Cx<'_>, state: &State) {
        if state.early_read.is_some() && state.wants_input() {
            let stream = self.clone();
            let readiness = Readiness { readable: true, writable: false, hung_up: false };
            Runtime::of(cx).defer_poll(move |cx| stream.ready(cx, readiness));
        }
    }
}
