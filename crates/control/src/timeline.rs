//! The one virtual clock of a process, and the rule for when it may jump.
//!
//! Each loop has a seat. A loop that has worked starts a new epoch, because it may have sent something to another.
//! The clock jumps only when every loop has looked for work in the current epoch and found none.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{self, Duration};

use gyre_loop::Instant;

/// How long the clock stands still for work that might never end, such as a worker or a read of a FIFO.
/// After that it runs at real speed, since a timer may be what ends the work.
pub(crate) const PATIENCE: Duration = Duration::from_secs(1);

/// Why a loop has nothing to do.
#[derive(Clone, Copy)]
pub(crate) struct Rest {
    /// From before it looked for work.
    pub epoch: u64,
    pub wake: Option<Instant>,
    pub hears_outside: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Pace {
    Jumped,
    /// Another loop is at work.
    Still,
    Real,
    /// No loop has a deadline.
    Stuck,
}

enum Activity {
    Busy { since: time::Instant },
    Resting(Rest),
}

#[derive(Default)]
struct Seats {
    epoch: u64,
    given: u64,
    by_number: BTreeMap<u64, Activity>,
}

#[derive(Default)]
struct Timeline {
    nanos: AtomicU64,
    seats: Mutex<Seats>,
}

/// A loop's place on the timeline.
pub(crate) struct Seat {
    timeline: Arc<Timeline>,
    /// The time as a loop that must repeat sees it. Workers move the clock at moments that differ from run to run,
    /// so this follows them only while the loop waits.
    own_nanos: Option<AtomicU64>,
    /// Zero for the main thread.
    pub number: u64,
}

impl Seat {
    pub(crate) fn first() -> Self {
        Self::on(Arc::default())
    }

    pub(crate) fn repeatable() -> Self {
        let mut seat = Self::first();
        seat.own_nanos = Some(AtomicU64::new(0));
        seat
    }

    pub(crate) fn another(&self) -> Self {
        Self::on(self.timeline.clone())
    }

    fn on(timeline: Arc<Timeline>) -> Self {
        let mut seats = timeline.seats.lock().unwrap_or_else(PoisonError::into_inner);
        let number = seats.given;
        seats.given += 1;
        seats.by_number.insert(number, Activity::Busy { since: time::Instant::now() });
        drop(seats);
        Self { timeline, own_nanos: None, number }
    }

    fn seats(&self) -> MutexGuard<'_, Seats> {
        self.timeline.seats.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn now(&self) -> Instant {
        Instant(self.own_nanos.as_ref().unwrap_or(&self.timeline.nanos).load(SeqCst))
    }

    /// The latest time that any loop has seen.
    pub(crate) fn furthest(&self) -> Instant {
        Instant(self.timeline.nanos.load(SeqCst))
    }

    /// The clock never goes back.
    pub(crate) fn advance_to(&self, time: Instant) {
        for nanos in self.own_nanos.iter().chain([&self.timeline.nanos]) {
            nanos.fetch_max(time.0, SeqCst);
        }
    }

    pub(crate) fn catch_up(&self, limit: Option<Instant>) {
        self.advance_to(limit.map_or(self.furthest(), |limit| limit.min(self.furthest())));
    }

    pub(crate) fn advance_by(&self, duration: Duration) {
        self.advance_to(self.now().after(duration));
    }

    pub(crate) fn is_alone(&self) -> bool {
        self.seats().by_number.len() == 1
    }

    pub(crate) fn epoch(&self) -> u64 {
        self.seats().epoch
    }

    pub(crate) fn start_work(&self) {
        if let Some(activity @ Activity::Resting(_)) = self.seats().by_number.get_mut(&self.number) {
            *activity = Activity::Busy { since: time::Instant::now() };
        }
    }

    pub(crate) fn end_work(&self) {
        self.seats().epoch += 1;
    }

    pub(crate) fn rest(&self, rest: Rest) -> Pace {
        let mut seats = self.seats();
        seats.by_number.insert(self.number, Activity::Resting(rest));
        let (mut wake, mut are_all_resting) = (None, true);
        for activity in seats.by_number.values() {
            match activity {
                Activity::Busy { since } if since.elapsed() > PATIENCE => return Pace::Real,
                Activity::Resting(rest) if rest.hears_outside => return Pace::Real,
                Activity::Resting(rest) if rest.epoch == seats.epoch => wake = wake.into_iter().chain(rest.wake).min(),
                _ => are_all_resting = false,
            }
        }
        match wake {
            _ if !are_all_resting => Pace::Still,
            None => Pace::Stuck,
            Some(wake) => {
                self.advance_to(wake);
                seats.epoch += 1;
                Pace::Jumped
            }
        }
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        let mut seats = self.seats();
        seats.by_number.remove(&self.number);
        seats.epoch += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rest(seat: &Seat, wake: u64) -> Pace {
        seat.rest(Rest { epoch: seat.epoch(), wake: Some(Instant(wake)), hears_outside: false })
    }

    #[test]
    fn the_clock_jumps_to_the_first_deadline_once_every_loop_rests() {
        let main = Seat::first();
        let worker = main.another();
        assert_eq!((rest(&main, 50), main.now()), (Pace::Still, Instant(0)));
        assert_eq!((rest(&worker, 90), main.now()), (Pace::Jumped, Instant(50)));
    }

    #[test]
    fn a_loop_must_look_again_after_another_has_worked() {
        let main = Seat::first();
        let worker = main.another();
        rest(&main, 50);
        worker.end_work();
        assert_eq!(rest(&worker, 90), Pace::Still);
        assert_eq!(rest(&main, 50), Pace::Jumped);
    }

    #[test]
    fn a_loop_that_must_repeat_sees_a_workers_time_only_when_it_catches_up() {
        let main = Seat::repeatable();
        main.another().advance_to(Instant(90));
        assert_eq!(main.now(), Instant(0));
        main.catch_up(Some(Instant(50)));
        assert_eq!((main.now(), main.furthest()), (Instant(50), Instant(90)));
    }

    #[test]
    fn one_loop_that_hears_outside_slows_all() {
        let main = Seat::first();
        let worker = main.another();
        worker.rest(Rest { epoch: worker.epoch(), wake: None, hears_outside: true });
        assert_eq!((rest(&main, 50), main.now()), (Pace::Real, Instant(0)));
    }
}
