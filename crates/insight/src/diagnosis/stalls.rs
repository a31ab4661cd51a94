//! Times when the loop could not turn: one callback that runs long, or a checkpoint that keeps finding more to do.

use std::sync::Arc;
use std::time::Duration;

use gyre_loop::browser::Source;
use gyre_loop::{Instant, Kind, Phase, Site};
use rustc_hash::FxHashMap;

use super::PendingCallbacks;
use super::profile::Profile;
use crate::findings::{Finding, LineKey, Origin, Place, Problem, Stall, line_key};
use crate::names::is_micro;

/// Fewer jobs than this are a sequence of steps, not something that keeps scheduling.
const SMALLEST_FLOOD: u64 = 3;
/// A line is blamed for a flood if it scheduled at least this much of what the busiest line did.
const FLOOD_SHARE: f64 = 0.5;
/// I/O that poll finds after sleeping for longer than this did not wait for the stall before it.
const NO_SLEEP: Duration = Duration::from_millis(1);
/// With less of the page's own work than this in a turn, a missed frame is not the page's doing.
const LEAST_FRAME_WORK: Duration = Duration::from_millis(12);
const LEAST_DELAY: Duration = Duration::from_millis(1);

/// The outermost callback that is running, or the tick or promise job.
#[derive(Clone)]
struct Timed {
    origin: Origin,
    depth: usize,
    start: Instant,
    /// Of the jobs that ran inside it.
    inner_time: Duration,
    has_scheduled_job: bool,
    /// The listener that is running inside it, with its depth and its start.
    listener: Option<(Origin, usize, Instant)>,
    profile: Profile,
}

/// How many ticks, and how many promise jobs.
type Counts = [u64; 2];

/// The ticks and promise jobs since the loop last turned, apart from any that is a block by itself.
#[derive(Clone, Default)]
struct Checkpoint {
    start: Instant,
    end: Instant,
    /// Of that span, what went on other things.
    excused: Duration,
    jobs: Counts,
    /// For the jobs whose line is known: all of them, and those that scheduled another.
    lines: FxHashMap<Arc<Site>, [Counts; 2]>,
    last_site: Option<Arc<Site>>,
}

#[derive(Clone, Default)]
struct Turn {
    profile: Profile,
    flood: Option<Arc<Site>>,
    has_dropped_frame: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cause {
    Block,
    Flood,
    Frames,
}

type Key = (Cause, LineKey);

#[derive(Clone)]
pub(super) struct Stalls {
    limit: Duration,
    phase: Phase,
    task: Option<Timed>,
    job: Option<Timed>,
    checkpoint: Checkpoint,
    /// Since the loop last polled, for a page's dropped frames.
    turn: Turn,
    has_drawn: bool,
    found: FxHashMap<Key, Finding>,
    /// The latest stalls with their lengths, and how many polls have returned since.
    latest: Vec<(Key, Duration)>,
    polls_since: u32,
    /// The stalls that nothing has run after. A callback that is stopped from outside ends just before the run does.
    last_of_all: Vec<Key>,
}

impl Stalls {
    pub fn new(limit: Duration) -> Self {
        Self {
            limit,
            phase: Phase::Entry,
            task: None,
            job: None,
            checkpoint: Checkpoint::default(),
            turn: Turn::default(),
            has_drawn: false,
            found: FxHashMap::default(),
            latest: Vec::new(),
            polls_since: 0,
            last_of_all: Vec::new(),
        }
    }

    pub fn into_findings(self) -> impl Iterator<Item = Finding> {
        self.found.into_values()
    }

    /// A page or a worker that has nothing left to do sleeps without entering a phase.
    pub fn fall_asleep(&mut self) {
        self.last_of_all.clear();
    }

    pub fn enter(&mut self, phase: Phase) {
        self.last_of_all.clear();
        self.phase = phase;
        if phase == Phase::Poll {
            self.turn = Turn::default();
        }
    }

    pub fn woke(&mut self, slept: Duration) {
        self.polls_since = self.polls_since.saturating_add(1);
        if self.polls_since > 1 || slept > NO_SLEEP {
            self.latest.clear();
        }
    }

    pub fn frame_began(&mut self) {
        self.has_drawn = true;
    }

    pub fn frame_dropped(&mut self, pending: &PendingCallbacks) {
        self.settle(pending);
        let Turn { profile, flood, has_dropped_frame } = &mut self.turn;
        let hottest = profile.culprits(Duration::MAX).pop().filter(|_| profile.sampled() >= LEAST_FRAME_WORK);
        let Some(hottest) = hottest else { return };
        let (place, time) = match flood.clone() {
            Some(site) => (Place { site, function: None, callee: None }, profile.sampled()),
            None => (hottest.place.clone(), hottest.time),
        };
        let finding = self.found.entry((Cause::Frames, line_key(Some(&place.site)))).or_insert_with(|| {
            Finding::new(Some(place.site.clone()), Duration::ZERO, Problem::DroppedFrames { frames: 0, place })
        });
        if !std::mem::replace(has_dropped_frame, true) {
            finding.cost += time;
        }
        if let Problem::DroppedFrames { frames, .. } = &mut finding.problem {
            *frames += 1;
        }
    }

    /// A program's entry script, or the tasks in which a page is parsed and its scripts are run before its first frame.
    fn is_starting_up(&self, origin: &Origin) -> bool {
        let is_parsing =
            matches!(origin.kind, Kind::Task(source) if source != Source::UserInput) && origin.site.is_none();
        self.phase == Phase::Entry || (is_parsing && !self.has_drawn)
    }

    pub fn profile(&mut self) -> Option<&mut Profile> {
        self.job.as_mut().or(self.task.as_mut()).map(|timed| &mut timed.profile)
    }

    pub fn job_was_scheduled(&mut self) {
        self.job.iter_mut().for_each(|job| job.has_scheduled_job = true);
    }

    pub fn start(&mut self, at: Instant, origin: &Origin, depth: usize) {
        let profile = Profile::new(at, self.is_starting_up(origin));
        if let (Kind::Listener | Kind::Observer, Some(task)) = (origin.kind, &mut self.task) {
            task.listener.get_or_insert_with(|| (origin.clone(), depth, at));
        }
        let slot = match (is_micro(origin.kind), &self.job) {
            (true, None) => &mut self.job,
            (false, None) if depth == 0 => &mut self.task,
            _ => return,
        };
        self.last_of_all.clear();
        let (origin, inner_time) = (origin.clone(), Duration::ZERO);
        let timed = slot.insert(Timed {
            origin,
            depth,
            start: at,
            inner_time,
            has_scheduled_job: false,
            listener: None,
            profile,
        });
        if let (Kind::Io(_), Phase::Poll) = (timed.origin.kind, self.phase) {
            for (key, length) in &self.latest {
                let stall = self.found.get_mut(key).and_then(|finding| finding.problem.stall());
                stall.into_iter().for_each(|stall| stall.delayed.add(&timed.origin, *length));
            }
        }
    }

    pub fn end(&mut self, at: Instant, depth: usize, pending: &PendingCallbacks) {
        if let Some(mut job) = self.job.take_if(|job| job.depth >= depth) {
            if let Some(task) = &mut self.task {
                task.inner_time += job.start.until(at);
                task.profile.skip_to(at);
            }
            let has_blocked = self.judge(&mut job, at, pending);
            self.checkpoint.add(job, at, has_blocked);
        }
        if let Some(task) = &mut self.task
            && let Some((listener, _, start)) = task.listener.take_if(|&mut (_, its_depth, _)| its_depth >= depth)
            && start.until(at) > self.limit.min(LEAST_FRAME_WORK)
        {
            // The user added the listener, and knows nothing of the task that dispatches to it.
            task.origin = listener;
        }
        if let Some(mut task) = self.task.take_if(|_| depth == 0) {
            self.judge(&mut task, at, pending);
        }
    }

    /// Ends whatever is going on. Whether that is a stall.
    pub fn cut_short(&mut self, at: Instant, pending: &PendingCallbacks, has_finished: bool) -> bool {
        self.end(at, 0, pending);
        self.settle(pending);
        for key in self.last_of_all.iter().filter(|_| !has_finished) {
            let stall = self.found.get_mut(key).and_then(|finding| finding.problem.stall());
            stall.into_iter().for_each(|stall| stall.is_unfinished = true);
        }
        !self.last_of_all.is_empty()
    }

    /// Whether it blocked the loop.
    fn judge(&mut self, timed: &mut Timed, at: Instant, pending: &PendingCallbacks) -> bool {
        timed.profile.finish(at);
        if !self.is_starting_up(&timed.origin) {
            self.turn.profile.absorb(&timed.profile);
        }
        let length = timed.start.until(at).saturating_sub(timed.inner_time + timed.profile.loading);
        if length <= self.limit {
            return false;
        }
        let mut culprits: Vec<_> = timed.profile.culprits(self.limit).into_iter().map(Some).collect();
        // A few samples from before a call that has not returned say nothing about it.
        if timed.profile.sampled() < length / 4 {
            culprits = vec![None];
        }
        let is_shared = culprits.len() > 1;
        for line in culprits {
            let site = line.map(|line| line.place.site.clone()).or_else(|| timed.origin.site.clone());
            let (place, scheduled) = (line.map(|line| (line.place.clone(), line.time)), timed.origin.clone());
            let cost = line.filter(|_| is_shared).map_or(length, |line| line.time);
            let problem = |stall| Problem::BlockedLoop { stall, place, scheduled };
            self.blame(Cause::Block, site, (at, length, cost), pending, problem);
        }
        true
    }

    /// The checkpoint is over, as the loop goes on to something else.
    pub fn settle(&mut self, pending: &PendingCallbacks) {
        if self.checkpoint.jobs == [0; 2] {
            return;
        }
        let [ticks, promise_jobs] = self.checkpoint.jobs;
        let Checkpoint { start, end, excused, .. } = self.checkpoint;
        let length = start.until(end).saturating_sub(excused);
        if length > self.limit && ticks + promise_jobs >= SMALLEST_FLOOD {
            for site in self.checkpoint.culprits() {
                self.turn.flood = Some(site.clone());
                let problem = |stall| Problem::MicrotaskFlood { stall, ticks, promise_jobs };
                self.blame(Cause::Flood, Some(site), (end, length, length), pending, problem);
            }
        }
        self.checkpoint.jobs = [0; 2];
        self.checkpoint.lines.clear();
    }

    /// A finding describes the longest of its line's stalls.
    fn blame(
        &mut self,
        cause: Cause,
        site: Option<Arc<Site>>,
        (end, length, cost): (Instant, Duration, Duration),
        pending: &PendingCallbacks,
        problem: impl FnOnce(Stall) -> Problem,
    ) {
        let key = (cause, line_key(site.as_deref()));
        let mut earlier = self.found.remove(&key);
        let cost = cost + earlier.as_ref().map_or(Duration::ZERO, |finding| finding.cost);
        let mut stall = earlier.as_mut().and_then(|finding| finding.problem.stall().cloned()).unwrap_or_default();
        let is_longest = length > stall.longest;
        (stall.times, stall.longest) = (stall.times + 1, stall.longest.max(length));
        for callback in pending.values().filter(|callback| !is_micro(callback.origin.kind)) {
            let is_housekeeping = !callback.is_referenced && callback.origin.is_inherited;
            if let Some(ready) = callback.ready.filter(|ready| ready.until(end) >= LEAST_DELAY && !is_housekeeping) {
                stall.delayed.add(&callback.origin, ready.until(end).min(length));
            }
        }
        let finding = match earlier.filter(|_| !is_longest) {
            Some(mut finding) => {
                finding.problem.stall().into_iter().for_each(|known| *known = std::mem::take(&mut stall));
                Finding { cost, ..finding }
            }
            None => Finding::new(site, cost, problem(stall)),
        };
        self.found.insert(key.clone(), finding);
        if std::mem::take(&mut self.polls_since) > 0 {
            self.latest.clear();
        }
        self.latest.retain(|(known, _)| *known != key);
        self.last_of_all.push(key.clone());
        self.latest.push((key, length));
    }
}

impl Checkpoint {
    fn add(&mut self, job: Timed, end: Instant, has_blocked: bool) {
        if self.jobs == [0; 2] {
            (self.start, self.excused) = (job.start, Duration::ZERO);
        } else if job.depth > 0 {
            // Between the jobs that run inside a callback, the time is that callback's.
            self.excused += self.end.until(job.start);
        }
        self.end = end;
        self.excused += if has_blocked { job.start.until(end) } else { job.profile.loading };
        let queue = usize::from(job.origin.kind == Kind::Microtask);
        self.jobs[queue] += 1;
        if let Some(site) = job.origin.site.clone().filter(|_| !job.origin.is_inherited && !has_blocked) {
            let [all, fertile] = self.lines.entry(site).or_default();
            all[queue] += 1;
            fertile[queue] += u64::from(job.has_scheduled_job);
        }
        self.last_site = job.origin.site;
    }

    /// The lines whose jobs keep it going. If no job schedules another, one callback queued them all.
    fn culprits(&self) -> Vec<Arc<Site>> {
        let total = |which: usize, queue: usize| self.lines.values().map(|counts| counts[which][queue]).sum::<u64>();
        let which = usize::from(total(1, 0) + total(1, 1) >= SMALLEST_FLOOD);
        // Each queue's lines are sampled at a rate of its own.
        let scales = [0, 1].map(|queue| self.jobs[queue] as f64 / total(0, queue).max(1) as f64);
        let mut lines: FxHashMap<LineKey, (f64, &Arc<Site>)> = FxHashMap::default();
        for (site, counts) in &self.lines {
            let estimate = counts[which][0] as f64 * scales[0] + counts[which][1] as f64 * scales[1];
            lines.entry(line_key(Some(site))).or_insert((0.0, site)).0 += estimate;
        }
        if lines.values().any(|(estimate, site)| *estimate > 0.0 && !site.is_in_package()) {
            lines.retain(|_, (_, site)| !site.is_in_package());
        }
        let most = lines.values().map(|(estimate, _)| *estimate).fold(0.0, f64::max);
        let busiest = lines.values().filter(|(estimate, _)| *estimate >= most * FLOOD_SHARE);
        let culprits: Vec<_> = busiest.map(|&(_, site)| site.clone()).collect();
        if culprits.is_empty() { self.last_site.iter().cloned().collect() } else { culprits }
    }
}
