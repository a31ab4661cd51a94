//! Stops a run that has had its time, whether it is sleeping, running a script or stuck in a system call.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use gyre_engine::Cx;

use crate::Runtime;

/// As the `timeout` command has it.
pub(crate) const TIMED_OUT: i32 = 124;
/// How long the loop gets to notice, before the process ends without it.
const GRACE: Duration = Duration::from_secs(1);

/// Whose process the runtime is in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tenancy {
    /// It tells the user of a timeout, and ends the process if the loop is stuck in a native call.
    Owner,
    Guest,
}

impl Runtime {
    /// Counts real time. The run then ends with status 124.
    pub fn stop_after(&self, cx: &Cx<'_>, limit: Duration, tenancy: Tenancy) {
        let (interrupter, remote, has_timed_out) = (cx.interrupter(), self.remote(), self.has_timed_out.clone());
        let (running, ended) = mpsc::channel::<()>();
        self.running.set(Some(running));
        let watch = move || {
            let outlasts = |time| ended.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            if outlasts(limit) {
                has_timed_out.store(true, SeqCst);
                if tenancy == Tenancy::Owner {
                    gyre_sys::say!("gyre: stopped after {} s, as --timeout asks", limit.as_secs_f64());
                }
                remote.post(|cx| drop(Self::of(cx).stop(TIMED_OUT)));
                interrupter.terminate();
                if tenancy == Tenancy::Owner && outlasts(GRACE) {
                    gyre_sys::process::exit(TIMED_OUT);
                }
            }
        };
        if let Err(error) = std::thread::Builder::new().name("timeout".into()).spawn(watch) {
            gyre_sys::say!("gyre: cannot start the thread for --timeout: {error}");
            self.stop(1);
        }
    }
}
