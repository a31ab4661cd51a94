//! A thread that sends held output on its way when the thread that holds it is too busy to.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread::{self, Thread};
use std::time::Duration;

/// Output that is held back in order to share a system call.
pub trait Held: Send + 'static {
    const LONGEST_HOLD: Duration;

    fn release(&mut self);
}

struct Shared<T> {
    held: Mutex<T>,
    is_called: AtomicBool,
}

impl<T> Shared<T> {
    fn lock(&self) -> MutexGuard<'_, T> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Courier<T> {
    shared: Arc<Shared<T>>,
    /// Dropped second, so that the thread wakes to find nothing left.
    thread: Parked,
}

struct Parked(Thread);

impl Drop for Parked {
    fn drop(&mut self) {
        self.0.unpark();
    }
}

impl<T: Held> Courier<T> {
    /// `None` if no thread can be started.
    pub fn start(name: &str, held: T) -> Option<Self> {
        let shared = Arc::new(Shared { held: Mutex::new(held), is_called: AtomicBool::new(false) });
        let served = Arc::downgrade(&shared);
        let started = thread::Builder::new().name(name.into()).spawn(move || serve(&served)).ok()?;
        Some(Self { shared, thread: Parked(started.thread().clone()) })
    }

    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.shared.lock()
    }

    /// Has what is held now released within [`Held::LONGEST_HOLD`]. It makes no system call while calls keep coming.
    #[inline]
    pub fn call(&self) {
        if !self.shared.is_called.load(SeqCst) {
            self.shared.is_called.store(true, SeqCst);
            self.thread.0.unpark();
        }
    }
}

fn serve<T: Held>(served: &Weak<Shared<T>>) {
    while let Some(shared) = served.upgrade() {
        if shared.is_called.swap(false, SeqCst) {
            thread::sleep(T::LONGEST_HOLD);
            shared.lock().release();
        } else {
            drop(shared);
            thread::park();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{self, RecvTimeoutError, Sender};

    use super::*;

    const PATIENCE: Duration = Duration::from_secs(10);

    struct Letters(Vec<u8>, Sender<u8>);

    impl Held for Letters {
        const LONGEST_HOLD: Duration = Duration::from_millis(1);

        fn release(&mut self) {
            self.0.drain(..).for_each(|letter| self.1.send(letter).unwrap());
        }
    }

    #[test]
    fn each_call_is_served_and_the_thread_ends_with_its_owner() {
        let (sender, delivered) = mpsc::channel();
        let courier = Courier::start("test", Letters(Vec::new(), sender)).unwrap();
        for letter in 0..50 {
            courier.lock().0.push(letter);
            courier.call();
            assert_eq!(delivered.recv_timeout(PATIENCE), Ok(letter));
        }
        drop(courier);
        assert_eq!(delivered.recv_timeout(PATIENCE), Err(RecvTimeoutError::Disconnected));
    }
}
