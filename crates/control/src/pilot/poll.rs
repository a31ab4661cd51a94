//! The poll phase on the virtual clock: find what is due, or else let time pass at the pace that the world allows.

use std::thread;
use std::time::{self, Duration};

use gyre_loop::{Admission, Arrival, Choice, Instant, Party, Place, Steering, World};

use super::{Pilot, choose};
use crate::gate::Waiting;
use crate::record::{Rivals, Role};
use crate::script::Script;
use crate::timeline::{PATIENCE, Pace, Rest};

/// What a turn of the loop costs, so that a chain of immediates cannot keep a timer from coming due.
const TURN: Duration = Duration::from_micros(10);
/// How long to sleep when what we wait for cannot wake us: another loop's rest, or more than an event that we hold.
const NAP: Duration = Duration::from_millis(1);
/// How long a replay waits for another process to do what it did in the recorded run.
const PIN_PATIENCE: Duration = Duration::from_secs(10);
/// How long a program with nothing to wait for may still be woken, as by a signal, before it counts as hung.
const STUCK_PATIENCE: Duration = Duration::from_millis(100);

/// A step that poll has admitted.
struct Due {
    admission: Admission,
    place: Place,
    event: Option<Waiting>,
}

impl Pilot {
    pub(super) fn wait_for_batch(&self, world: &dyn World, timeout: Option<Duration>) -> Vec<Admission> {
        let deadline = timeout.map(|timeout| self.now().after(timeout));
        self.charge_turn(world);
        let (mut missing_since, mut stuck_since) = (None, None);
        loop {
            let (epoch, now) = (self.seat.epoch(), self.now());
            let has_other_work = self.look(world, now);
            let is_over = has_other_work || deadline.is_some_and(|deadline| deadline <= now);
            let has_work = is_over || self.pool.borrow().has_done();
            let awaits_transit = (self.seed.is_some() || !has_work) && self.awaits_transit(world);
            if awaits_transit || self.awaits_pin(world, epoch, &mut missing_since) {
                self.sleep(world, Some(NAP));
                continue;
            }
            let timer_in = deadline.filter(|_| timeout != Some(Duration::ZERO)).map(|deadline| now.until(deadline));
            let admitted = self.admit(world, now, timer_in);
            if is_over || !admitted.is_empty() {
                return admitted;
            }
            if let Err(reason) = self.pass_time(world, epoch, deadline, &mut stuck_since) {
                self.with_script(|script| script.note_hang(reason));
                world.give_up();
                return Vec::new();
            }
        }
    }

    fn hears_outside(&self, world: &dyn World) -> bool {
        self.pool.borrow().has_strays() || self.in_transit_since.get().is_some() || world.hears_outside()
    }

    /// While another process is heard, even a loop that never sleeps must not outrun it.
    fn charge_turn(&self, world: &dyn World) {
        match (self.hears_outside(world), self.seed) {
            (true, None) => return self.keep_up_with_real_time(None),
            (true, Some(_)) => thread::sleep(TURN.saturating_sub(self.anchor.get().1.elapsed())),
            (false, _) => {}
        }
        self.seat.advance_by(TURN);
    }

    /// Brings the pool and the gate up to date. Returns whether there is work besides theirs.
    fn look(&self, world: &dyn World, now: Instant) -> bool {
        let mut pool = self.pool.borrow_mut();
        pool.catch_up(world, now);
        let survey = world.survey();
        let events = survey.arrivals.into_iter().filter_map(|arrival| match pool.knows(arrival.ticket) {
            true => pool.is_stray(arrival.ticket).then_some(Arrival { party: Party::Outside, ..arrival }),
            false => Some(arrival),
        });
        self.gate.borrow_mut().update(events.collect(), self.script.borrow_mut().as_mut(), now, self.seat.furthest());
        survey.has_other_work
    }

    /// What is in transit for longer than our patience counts as outside.
    fn awaits_transit(&self, world: &dyn World) -> bool {
        let since = world.is_in_transit().then(|| self.in_transit_since.get().unwrap_or_else(time::Instant::now));
        self.in_transit_since.set(since);
        since.is_some_and(|since| since.elapsed() < PATIENCE)
    }

    fn awaits_pin(&self, world: &dyn World, epoch: u64, since: &mut Option<time::Instant>) -> bool {
        let awaits = |script: &mut Script| {
            let missing = self.gate.borrow().missing(script, self.now())?;
            if since.get_or_insert_with(time::Instant::now).elapsed() < PIN_PATIENCE {
                return Some(());
            }
            script.diverge(&format!("waited {} s in vain for the {}", PIN_PATIENCE.as_secs(), missing.label()));
            None
        };
        let awaits = self.with_script(awaits).flatten().is_some();
        if awaits && self.has_workers() {
            // The worker that is to send it may have a deadline just past the pin.
            self.seat.rest(Rest { epoch, wake: None, hears_outside: self.hears_outside(world) });
        }
        awaits
    }

    fn admit(&self, world: &dyn World, now: Instant, timer_in: Option<Duration>) -> Vec<Admission> {
        let mut script = self.script.borrow_mut();
        let jobs = self.pool.borrow_mut().take_done().into_iter().map(|ticket| Due {
            admission: Admission { ticket, byte_limit: None },
            place: Place::Mail,
            event: None,
        });
        let events = self.gate.borrow_mut().open(script.as_mut(), now).into_iter().map(|event| Due {
            admission: Admission { ticket: event.arrival.ticket, byte_limit: event.byte_limit },
            place: event.arrival.place,
            event: Some(event),
        });
        let mut batch: Vec<_> = jobs.chain(events).collect();
        batch.sort_by_key(|due| due.place);
        if let Some(script) = script.as_mut().filter(|_| !batch.is_empty()) {
            let rivals = Rivals {
                jobs: false,
                events: self.gate.borrow().is_holding(),
                outside: self.has_workers() || self.hears_outside(world),
                timer_in_micros: timer_in.map(|wait| wait.as_micros() as u64),
            };
            self.record_batch(script, &mut batch, now, rivals);
        }
        batch.iter().for_each(|due| self.pool.borrow_mut().forget(due.admission.ticket));
        batch.into_iter().map(|due| due.admission).collect()
    }

    fn record_batch(&self, script: &mut Script, batch: &mut [Due], now: Instant, rivals: Rivals) {
        // Pins come before the choice, so that a replay sees the batch in the order that this run did.
        for Due { admission, event, .. } in &mut *batch {
            if let Some(Waiting { arrival, op, .. }) = event.as_ref().filter(|it| it.arrival.party == Party::Outside) {
                let bytes = arrival.bytes.min(admission.byte_limit.unwrap_or(usize::MAX));
                admission.byte_limit = Some(bytes).filter(|&bytes| bytes > 0);
                script.pin(op, now, bytes);
            }
        }
        if let descriptors @ 2.. = batch.iter().filter(|due| due.place == Place::Descriptors).count() {
            batch[..=choose(script, Choice::ReadyDescriptor, descriptors, now)].rotate_right(1);
        }
        let mut pool = self.pool.borrow_mut();
        for (index, Due { admission, place, event }) in batch.iter().enumerate() {
            pool.forget(admission.ticket);
            let rivals = Rivals {
                jobs: pool.has_jobs(),
                events: rivals.events || index + 1 < batch.len(),
                // A child that exits is not its own rival.
                outside: rivals.outside && *place != Place::Last,
                ..rivals
            };
            match event {
                Some(event) => script.step(event.op.clone(), Role::Event { bytes: event.arrival.bytes }, now, rivals),
                None => script.step(script.names.op(admission.ticket), Role::Job, now, rivals),
            }
        }
    }

    /// The error says why the run has hung.
    fn pass_time(
        &self,
        world: &dyn World,
        epoch: u64,
        deadline: Option<Instant>,
        stuck_since: &mut Option<time::Instant>,
    ) -> Result<(), &'static str> {
        let next_event = self.gate.borrow().next_moment(self.script.borrow().as_ref());
        let wake = [deadline, self.pool.borrow().next_moment(), next_event].into_iter().flatten().min();
        // Only a replay holds an event with no moment: one that the recorded run never had.
        if wake.is_none() && self.gate.borrow().is_holding() {
            self.with_script(|script| script.diverge("was sent something more from outside"));
            return Ok(());
        }
        let before = self.now();
        self.seat.catch_up(wake);
        if self.now() > before && Some(self.now()) == wake {
            return Ok(());
        }
        let pace = self.seat.rest(Rest { epoch, wake, hears_outside: self.hears_outside(world) });
        if pace != Pace::Stuck {
            *stuck_since = None;
        }
        match (pace, self.jumps_left.get()) {
            (Pace::Jumped, Some(0)) => return Err("its timers go on and on"),
            (Pace::Jumped, left) => self.jumps_left.set(left.map(|left| left - 1)),
            (Pace::Still, _) => self.sleep(world, Some(NAP)),
            (Pace::Stuck, Some(_)) if stuck_since.get_or_insert_with(time::Instant::now).elapsed() > STUCK_PATIENCE => {
                return Err("it waits, and nothing is left that could wake it");
            }
            (Pace::Stuck, Some(_)) => self.sleep(world, Some(NAP)),
            (Pace::Real | Pace::Stuck, _) => {
                self.drop_anchor();
                self.sleep(world, wake.map(|wake| self.now().until(wake)));
                self.keep_up_with_real_time(wake);
            }
        }
        Ok(())
    }

    fn sleep(&self, world: &dyn World, limit: Option<Duration>) {
        let nap = limit.map_or(NAP, |limit| limit.min(NAP));
        if self.gate.borrow().is_holding() {
            thread::sleep(nap);
        } else {
            world.wait(if self.has_workers() { Some(nap) } else { limit });
        }
    }
}
