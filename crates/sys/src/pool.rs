//! The process's thread pool.
//!
//! By default files, name lookups and CPU jobs each have a lane, so quick I/O never queues behind a hash.
//! With `UV_THREADPOOL_SIZE` set at first use it is libuv's pool: one queue and that many threads.
//! Jobs of one queue start in order. Threads start when there is work for them, and stay.
//!
//! Waking a thread costs more than a dozen cached file operations do, so the file lane leaves a short backlog of quick
//! jobs to the threads that are awake (fs-stat). Any of those may block, so it does this only while a lookout watches.

use std::collections::VecDeque;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::spin::{CORES, Spinner, Waker};

const FILE_THREADS: usize = 4;
/// Lookups mostly wait for the network.
const LOOKUP_THREADS: usize = 16;
const LIBUV_MAX_THREADS: usize = 1024;
/// A backlog that the working threads will clear within this time is not worth another.
const SHORT_BACKLOG: Duration = Duration::from_micros(150);
const LOOKOUT_PERIOD: Duration = Duration::from_micros(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    File,
    Lookup,
    Cpu,
}

type Work = Box<dyn FnOnce() + Send>;

/// A file job that the kernel's caches may be able to answer.
pub trait Attempt: Send {
    /// Gives the job back if it is not done, which it has to be if it may block.
    fn make(self: Box<Self>, patience: Patience) -> Option<Box<dyn Attempt>>;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    MayBlock,
    CachesOnly,
}

#[expect(clippy::large_enum_variant, reason = "there is only one")]
enum Pool {
    Lanes { file: Queue, lookup: Queue, cpu: Queue },
    Libuv(Queue),
}

static POOL: LazyLock<Pool> = LazyLock::new(|| match crate::env::var("UV_THREADPOOL_SIZE").and_then(libuv_size) {
    Some(threads) => Pool::Libuv(Queue::new("pool", threads, threads.div_ceil(2))),
    None => Pool::Lanes {
        file: Queue { is_frugal: true, ..Queue::new("pool-file", FILE_THREADS, 0) },
        lookup: Queue::new("pool-lookup", LOOKUP_THREADS, LOOKUP_THREADS),
        cpu: Queue::new("pool-cpu", *CORES, 0),
    },
});

/// Fails only if the lane has no thread and none can be started.
pub fn submit(lane: Lane, work: Work) -> io::Result<()> {
    queue_of(lane).submit(lane, work)
}

pub fn submit_attempt(attempt: Box<dyn Attempt>) -> io::Result<()> {
    queue_of(Lane::File).admit().map(|mut state| state.entries.push_back(Entry::Ready(Task::Attempt(attempt))))
}

/// For a loop with nothing better to do: takes the file job that is next to start, if that needs no waiting (fs-stat).
pub fn help() {
    queue_of(Lane::File).help();
}

/// Whether the user asked for libuv's pool, in which case every job must take its turn on it.
pub fn is_libuv() -> bool {
    matches!(*POOL, Pool::Libuv(_))
}

/// How many jobs of this lane can run at once.
pub fn width(lane: Lane) -> usize {
    queue_of(lane).width
}

/// The name of the queue that serves this lane, and of its threads.
pub fn name(lane: Lane) -> &'static str {
    queue_of(lane).name
}

fn queue_of(lane: Lane) -> &'static Queue {
    match (&*POOL, lane) {
        (Pool::Libuv(queue), _)
        | (Pool::Lanes { file: queue, .. }, Lane::File)
        | (Pool::Lanes { lookup: queue, .. }, Lane::Lookup)
        | (Pool::Lanes { cpu: queue, .. }, Lane::Cpu) => queue,
    }
}

/// libuv reads the setting into 16 bytes, takes its leading integer as unsigned, and clamps it.
fn libuv_size(setting: String) -> Option<usize> {
    let number = setting.trim_start();
    let digits = number.strip_prefix(['+', '-']).unwrap_or(number);
    let digits = digits.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
    (setting.len() < 16).then(|| match digits.parse().unwrap_or(0) {
        0 => 1,
        _ if number.starts_with('-') => LIBUV_MAX_THREADS,
        size => LIBUV_MAX_THREADS.min(size),
    })
}

enum Task {
    Job(Work),
    Attempt(Box<dyn Attempt>),
}

enum Entry {
    Ready(Task),
    /// The one place that all waiting lookups share, so that slow ones cannot fill the pool.
    LookupTurn,
}

#[derive(Default)]
struct State {
    entries: VecDeque<Entry>,
    lookups: VecDeque<Work>,
    lookups_running: usize,
    threads: usize,
    /// Threads that wait and have not been told to wake.
    idle: usize,
    wake_ups: usize,
    /// Whether a thread spins and has not been called on. Only one does.
    has_spinner: bool,
    has_lookout: bool,
    finished: u64,
    /// A moving average of how long a job takes.
    typical_job: Duration,
}

impl State {
    fn working(&self) -> usize {
        self.threads - self.idle - usize::from(self.has_spinner) - usize::from(self.has_lookout)
    }

    fn has_short_backlog(&self) -> bool {
        self.typical_job.as_nanos() * (self.entries.len() as u128) < SHORT_BACKLOG.as_nanos() * self.working() as u128
    }
}

struct Queue {
    name: &'static str,
    width: usize,
    lookup_width: usize,
    is_frugal: bool,
    state: Mutex<State>,
    work_arrived: Condvar,
    is_spinner_called: AtomicBool,
}

impl Queue {
    fn new(name: &'static str, width: usize, lookup_width: usize) -> Self {
        Self {
            name,
            width,
            lookup_width,
            is_frugal: false,
            state: Mutex::default(),
            work_arrived: Condvar::new(),
            is_spinner_called: AtomicBool::new(false),
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Sees to it that a thread will come for the entry that the caller adds.
    fn admit(&'static self) -> io::Result<MutexGuard<'static, State>> {
        let mut state = self.lock();
        if state.threads == 0 {
            self.add_thread(&mut state)?;
        } else if state.has_spinner || !(state.has_lookout && state.has_short_backlog()) {
            self.recruit(&mut state);
        }
        Ok(state)
    }

    fn help(&'static self) {
        let mut state = self.lock();
        // A thread has been called for the only job, or is about to finish its own.
        let has_backlog = state.entries.len() > 1;
        let next = state.entries.pop_front_if(|entry| has_backlog && matches!(entry, Entry::Ready(Task::Attempt(_))));
        drop(state);
        if let Some(Entry::Ready(Task::Attempt(attempt))) = next
            && let Some(attempt) = attempt.make(Patience::CachesOnly)
        {
            let mut state = self.lock();
            state.entries.push_front(Entry::Ready(Task::Job(Box::new(move || _ = attempt.make(Patience::MayBlock)))));
            self.recruit(&mut state);
        }
    }

    fn submit(&'static self, lane: Lane, work: Work) -> io::Result<()> {
        let mut state = self.admit()?;
        if lane != Lane::Lookup {
            state.entries.push_back(Entry::Ready(Task::Job(work)));
            return Ok(());
        }
        if state.lookups.is_empty() {
            state.entries.push_back(Entry::LookupTurn);
        }
        state.lookups.push_back(work);
        Ok(())
    }

    fn add_thread(&'static self, state: &mut State) -> io::Result<()> {
        thread::Builder::new().name(self.name.into()).spawn(|| self.serve())?;
        state.threads += 1;
        Ok(())
    }

    /// Finds one more thread if it can; otherwise the busy ones get to the job in turn.
    fn recruit(&'static self, state: &mut State) {
        if std::mem::take(&mut state.has_spinner) {
            self.is_spinner_called.store(true, Ordering::Relaxed);
        } else if state.idle > 0 {
            state.idle -= 1;
            state.wake_ups += 1;
            self.work_arrived.notify_one();
        } else if state.threads < self.width {
            let _ = self.add_thread(state);
        }
    }

    fn serve(&'static self) {
        let spinner = Spinner::default();
        let mut state = self.lock();
        loop {
            let Some((task, lookups)) = self.next(&mut state) else {
                self.wait_for_work(state, &spinner);
                state = self.lock();
                continue;
            };
            state.lookups_running += lookups;
            drop(state);
            let start = Instant::now();
            match task {
                Task::Job(work) => work(),
                Task::Attempt(attempt) => _ = attempt.make(Patience::MayBlock),
            }
            let duration = start.elapsed();
            state = self.lock();
            state.typical_job = (state.typical_job * 7 + duration) / 8;
            state.finished += 1;
            state.lookups_running -= lookups;
        }
    }

    fn wait_for_work(&'static self, mut state: MutexGuard<'static, State>, spinner: &Spinner) {
        if self.is_frugal && !state.has_lookout && state.working() + usize::from(state.has_spinner) > 1 {
            state = self.look_out(state);
            if !state.entries.is_empty() {
                return;
            }
        }
        if spinner.is_worthwhile() && !state.has_spinner && !self.is_spinner_called.load(Ordering::Relaxed) {
            state.has_spinner = true;
            drop(state);
            spinner.spin(|| self.is_spinner_called.load(Ordering::Relaxed));
            let mut state = self.lock();
            state.has_spinner = false;
            self.is_spinner_called.store(false, Ordering::Relaxed);
            return;
        }
        spinner.sleep(|| {
            state.idle += 1;
            let woken = self.work_arrived.wait_while(state, |state| state.wake_ups == 0);
            woken.unwrap_or_else(PoisonError::into_inner).wake_ups -= 1;
            Some(Waker::OwnThread)
        });
    }

    /// Returns once the other threads have stalled, fallen behind or run out of work, and calls for help if need be.
    fn look_out(&'static self, mut state: MutexGuard<'static, State>) -> MutexGuard<'static, State> {
        state.has_lookout = true;
        loop {
            let finished = state.finished;
            drop(state);
            thread::sleep(LOOKOUT_PERIOD);
            state = self.lock();
            if state.finished == finished || !(state.entries.is_empty() || state.has_short_backlog()) {
                break;
            }
        }
        state.has_lookout = false;
        for _ in 1..state.entries.len().min(self.width) {
            self.recruit(&mut state);
        }
        state
    }

    /// The next job that may start, and how many lookups it counts as.
    fn next(&'static self, state: &mut State) -> Option<(Task, usize)> {
        loop {
            match state.entries.pop_front()? {
                Entry::Ready(task) => return Some((task, 0)),
                Entry::LookupTurn if state.lookups_running >= self.lookup_width => {
                    state.entries.push_back(Entry::LookupTurn);
                    if state.entries.len() == 1 {
                        return None;
                    }
                }
                Entry::LookupTurn => {
                    let work = state.lookups.pop_front()?;
                    if !state.lookups.is_empty() {
                        state.entries.push_back(Entry::LookupTurn);
                        self.recruit(state);
                    }
                    return Some((Task::Job(work), 1));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn size_is_read_as_libuv_reads_it() {
        let size = |setting: &str| libuv_size(setting.into());
        let settings = ["5", "5x", " 7", "0", "", "many", "2000", "-1"];
        assert_eq!(settings.map(size), [5, 5, 7, 1, 1, 1, 1024, 1024].map(Some));
        assert_eq!(size("0000000000000004"), None);
    }

    #[test]
    fn one_thread_runs_jobs_in_order() {
        let queue = Box::leak(Box::new(Queue::new("test", 1, 1)));
        let (done, order) = mpsc::channel();
        for (n, lane) in [Lane::Cpu, Lane::File, Lane::Lookup, Lane::File].into_iter().enumerate() {
            let done = done.clone();
            queue.submit(lane, Box::new(move || done.send(n).unwrap())).unwrap();
        }
        assert_eq!(order.iter().take(4).collect::<Vec<_>>(), [0, 1, 2, 3]);
    }

    #[test]
    fn a_job_that_blocks_after_many_quick_ones_strands_no_other() {
        let queue = Box::leak(Box::new(Queue { is_frugal: true, ..Queue::new("test", 4, 0) }));
        for _ in 0..50 {
            let meeting = std::sync::Arc::new(std::sync::Barrier::new(5));
            (0..200).for_each(|_| queue.submit(Lane::File, Box::new(|| ())).unwrap());
            for meeting in [(); 4].map(|()| meeting.clone()) {
                queue.submit(Lane::File, Box::new(move || _ = meeting.wait())).unwrap();
            }
            meeting.wait();
        }
        assert!(queue.lock().entries.is_empty());
    }

    struct Named(&'static str, mpsc::Sender<&'static str>);

    impl Attempt for Named {
        fn make(self: Box<Self>, patience: Patience) -> Option<Box<dyn Attempt>> {
            if patience == Patience::CachesOnly && self.0 == "on disk" {
                return Some(self);
            }
            self.1.send(self.0).unwrap();
            None
        }
    }

    #[test]
    fn a_helper_takes_only_the_first_job_and_leaves_it_first_if_it_would_wait() {
        let queue = Box::leak(Box::new(Queue::new("test", 1, 1)));
        let ((done, order), (release, gate)) = (mpsc::channel(), mpsc::channel());
        let started = done.clone();
        queue
            .submit(Lane::File, Box::new(move || started.send("gate").map(|()| gate.recv().unwrap()).unwrap()))
            .unwrap();
        assert_eq!(order.recv(), Ok("gate"));
        for name in ["cached", "on disk", "cached too", "last"] {
            queue.admit().unwrap().entries.push_back(Entry::Ready(Task::Attempt(Box::new(Named(name, done.clone())))));
        }
        (0..4).for_each(|_| queue.help());
        assert_eq!(order.try_iter().collect::<Vec<_>>(), ["cached"]);
        release.send(()).unwrap();
        assert_eq!(order.iter().take(3).collect::<Vec<_>>(), ["on disk", "cached too", "last"]);
    }

    #[test]
    fn slow_lookups_leave_threads_for_other_jobs() {
        let queue = Box::leak(Box::new(Queue::new("test", 2, 1)));
        let (done, order) = mpsc::channel();
        let (release, gate) = mpsc::channel();
        let report = |name: &'static str| -> Work {
            let done = done.clone();
            Box::new(move || done.send(name).unwrap())
        };
        queue.submit(Lane::Lookup, Box::new(move || gate.recv().unwrap())).unwrap();
        queue.submit(Lane::Lookup, report("second lookup")).unwrap();
        queue.submit(Lane::File, report("file")).unwrap();
        assert_eq!(order.recv(), Ok("file"));
        release.send(()).unwrap();
        assert_eq!(order.recv(), Ok("second lookup"));
    }
}
