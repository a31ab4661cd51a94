//! The runtime's side of [`gyre_loop::Steering`]: it shows the host what is ready, and runs what the host admits.

mod desk;

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use gyre_engine::{Binding, Cx, Object, Result, Surroundings, binding};
use gyre_loop::{Arrival, Detail, Expense, Party, Place, PoolJob, Steering, Survey, Ticket, World};
use gyre_sys::pool::{self, Lane};

pub use desk::Courier;
use desk::Desk;

use crate::{Readiness, Runtime, call_export};

pub(crate) const BINDING: Binding = binding!("steering", [has_workers, is_seeded, pass_time, random]);

/// Node's default. A lane's real width follows the machine, which a schedule must not.
const LANE_WIDTH: usize = 4;
/// A job that names no duration of its own is done by the next turn of the loop, or a little later if it computes.
const QUICK_JOB: Duration = Duration::from_micros(10);
const COMPUTING_JOB: Duration = Duration::from_micros(100);

/// A watcher whose events could as well come later. Those of any other run as soon as they are ready.
pub trait Steerable {
    fn party(&self) -> Party;
    fn arrival(&self, readiness: Readiness) -> Option<Arrival>;

    /// Asked while it is not ready: whether it is about to be, with no further act of the program.
    fn is_in_transit(&self) -> bool {
        false
    }

    fn limit_next_read(&self, _bytes: usize) {}
}

type Work = Box<dyn FnOnce() + Send>;

#[derive(Default)]
pub(crate) struct Steered {
    desk: Arc<Desk>,
    /// Jobs that are not yet to take effect, oldest first.
    held_work: RefCell<VecDeque<(Ticket, Lane, Work)>>,
    /// What the last survey found. Descriptors that are not steerable have no ticket.
    ready: RefCell<Vec<(u64, Readiness, Option<Ticket>)>>,
}

impl Runtime {
    /// Call once, before any script runs.
    pub(crate) fn start_steering(&self, cx: &mut Cx<'_>) -> Result<()> {
        if self.steered.is_none() { Ok(()) } else { cx.set_surroundings(Surroundings { wall_clock, prepare_realm }) }
    }

    #[inline]
    pub fn is_steered(&self) -> bool {
        self.steered.is_some()
    }

    #[inline]
    fn steer(&self) -> Option<(&dyn Steering, Scene<'_>)> {
        let steered = self.steered.as_deref()?;
        Some((self.seam.steering()?, Scene { runtime: self, steered }))
    }

    /// Lets a virtual clock move within a callback. A real one does so by itself.
    #[inline]
    pub fn spend(&self, expense: Expense) {
        if let Some((steering, scene)) = self.steer() {
            steering.spend(&scene, expense);
        }
    }

    /// For one piece of mail, which leads to the callback with this ticket. `what` is such as `worker exit`.
    #[inline]
    pub fn courier(&self, ticket: Ticket, what: &'static str, party: Party) -> Courier {
        let arrival = Arrival { ticket, what, party, place: Place::Mail, bytes: 0 };
        Courier { remote: self.remote(), steered: self.steered.as_ref().map(|it| (it.desk.clone(), arrival)) }
    }

    /// `duration` is about how long the job takes, if that is known.
    #[inline]
    pub(crate) fn announce_job(&self, ticket: Ticket, lane: Lane, duration: Option<Duration>) {
        let Some((steering, scene)) = self.steer() else { return };
        let (queue, width) = if pool::is_libuv() { (0, pool::width(lane)) } else { (lane as usize, LANE_WIDTH) };
        let is_pure = lane == Lane::Cpu;
        let usual_duration = duration.unwrap_or_default().max(if is_pure { COMPUTING_JOB } else { QUICK_JOB });
        steering.add_job(&scene, PoolJob { ticket, queue, width, usual_duration, is_pure });
    }

    /// Puts `work` on the pool, at once unless a steering host is to choose when it takes effect.
    #[inline]
    pub(crate) fn hand_over(&self, ticket: Ticket, lane: Lane, work: Work) -> std::io::Result<()> {
        match &self.steered {
            Some(steered) if lane != Lane::Cpu || pool::is_libuv() => {
                steered.held_work.borrow_mut().push_back((ticket, lane, work));
                Ok(())
            }
            _ => pool::submit(lane, work),
        }
    }

    /// Stands in for poll's wait, if the run is steered: fills `ready` and the arrivals with what the host admits.
    #[inline]
    pub(crate) fn steered_wait(&self, timeout: Option<Duration>, ready: &mut VecDeque<(u64, Readiness)>) -> bool {
        self.steer().map(|(steering, scene)| scene.admit(steering, timeout, ready)).is_some()
    }

    /// What the program asked of the pool is still done, as in a plain run.
    pub(crate) fn stop_steering(&self, cx: &mut Cx<'_>) {
        let Some((steering, scene)) = self.steer() else { return };
        steering.finish();
        scene.steered.held_work.take().into_iter().for_each(|(_, lane, work)| start(lane, work));
        scene.steered.desk.take_all().into_iter().for_each(|(_, mail)| mail(cx));
    }
}

/// With no thread to be had, the job's callback must still be called.
fn start(lane: Lane, work: Work) {
    let work = Arc::new(Mutex::new(Some(work)));
    let run = move || work.lock().ok().and_then(|mut work| work.take()).map_or((), |work| work());
    if pool::submit(lane, Box::new(run.clone())).is_err() {
        run();
    }
}

struct Scene<'a> {
    runtime: &'a Runtime,
    steered: &'a Steered,
}

impl Scene<'_> {
    #[cold]
    fn admit(&self, steering: &dyn Steering, timeout: Option<Duration>, ready: &mut VecDeque<(u64, Readiness)>) {
        let Runtime { io, clock, seam, .. } = self.runtime;
        if timeout != Some(Duration::ZERO) {
            seam.note(|| Detail::Sleeping);
        }
        let admitted = clock.idle_on(|| steering.now(), || steering.poll(self, timeout));
        let (steerable, fixed): (Vec<_>, Vec<_>) = self.steered.ready.take().into_iter().partition(|it| it.2.is_some());
        let by_ticket: HashMap<_, _> = steerable.into_iter().map(|it| (it.2, (it.0, it.1))).collect();
        ready.extend(fixed.into_iter().map(|(token, readiness, _)| (token, readiness)));
        for admission in admitted {
            if let Some(&(token, readiness)) = by_ticket.get(&Some(admission.ticket)) {
                let watcher = io.watcher_for(token, readiness).map(|(watcher, _)| watcher);
                if let Some((stream, bytes)) = watcher.as_ref().and_then(|it| it.steerable()).zip(admission.byte_limit)
                {
                    stream.limit_next_read(bytes);
                }
                ready.push_back((token, readiness));
            } else if let Some(mail) = self.steered.desk.take(admission.ticket) {
                self.runtime.defer_poll(mail);
            }
        }
    }

    /// A failure of the poller shows as nothing being ready.
    fn ready_within(&self, timeout: Option<Duration>) -> VecDeque<(u64, Readiness)> {
        let mut ready = VecDeque::new();
        let _ = self.runtime.io.wait(self.runtime, timeout, &mut ready);
        ready
    }
}

impl World for Scene<'_> {
    fn survey(&self) -> Survey {
        let (io, mut survey) = (&self.runtime.io, Survey::default());
        let mut found = self.steered.ready.borrow_mut();
        found.clear();
        for (token, readiness) in self.ready_within(Some(Duration::ZERO)) {
            let Some((watcher, readiness)) = io.watcher_for(token, readiness) else { continue };
            let arrival = watcher.steerable().and_then(|steerable| steerable.arrival(readiness));
            found.push((token, readiness, arrival.map(|arrival| arrival.ticket)));
            survey.has_other_work |= arrival.is_none();
            survey.arrivals.extend(arrival);
        }
        // After the poller, which silences the bell that a later letter has to ring.
        survey.arrivals.extend(self.steered.desk.arrivals());
        survey.has_other_work |= io.has_mail();
        survey
    }

    fn hears_outside(&self) -> bool {
        self.runtime.io.any_steerable(|_, steerable| steerable.party() == Party::Outside)
    }

    fn is_in_transit(&self) -> bool {
        let ready = self.steered.ready.borrow();
        let is_coming = |token, it: &dyn Steerable| it.is_in_transit() && ready.iter().all(|ready| ready.0 != token);
        self.runtime.io.any_steerable(is_coming)
            || (self.runtime.holds.has(crate::engine_tasks::COMPILATION) && !self.runtime.io.has_mail())
    }

    fn wait(&self, limit: Option<Duration>) {
        self.ready_within(limit);
    }

    fn run_job(&self, ticket: Ticket, patience: Option<Duration>) -> bool {
        let mut held = self.steered.held_work.borrow_mut();
        let index = held.iter().position(|(held, ..)| *held == ticket);
        if let Some((_, lane, work)) = index.and_then(|index| held.remove(index)) {
            start(lane, work);
        }
        self.steered.desk.await_letter(ticket, patience)
    }

    fn give_up(&self) {
        self.runtime.stop(crate::deadline::TIMED_OUT);
    }
}

fn wall_clock(cx: &Cx<'_>) -> f64 {
    let runtime = Runtime::of(cx);
    runtime.clock.origin_unix_ms() + runtime.read_clock().fractional_millis()
}

fn prepare_realm(cx: &mut Cx<'_>, global: Object<'_>) -> Result<()> {
    call_export(cx, "runtime/steering", "prepareRealm", (global,)).map(drop)
}

fn has_workers(cx: &mut Cx) -> Result<bool> {
    Ok(Runtime::of(cx).seam.steering().is_some_and(Steering::has_workers))
}

fn is_seeded(cx: &mut Cx) -> Result<bool> {
    Ok(Runtime::of(cx).seam.steering().is_some_and(Steering::is_seeded))
}

fn pass_time(cx: &mut Cx, millis: f64) -> Result<()> {
    Runtime::of(cx).spend(Expense::Work(Duration::from_nanos((millis * 1e6).ceil() as u64)));
    Ok(())
}

fn random(cx: &mut Cx) -> Result<f64> {
    Ok(Runtime::of(cx).seam.steering().map_or(0.0, Steering::random))
}
