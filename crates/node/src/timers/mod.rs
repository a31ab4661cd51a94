//! Puts `Timeout` and `Immediate` objects on the loop's queues.

use std::time::Duration;

use gyre_engine::{Binding, Cx, Result, Root, binding};
use gyre_loop::{Detail, Event, ImmediateId, Kind, Liveness, Millis, TimerId};
use gyre_runtime::Runtime;

use crate::driver::{NodeState, Scheduled};

pub(crate) const BINDING: Binding = binding!(
    pure "timers",
    [
        set_runners,
        loop_now,
        start_timer,
        refresh_timer,
        cancel_timer,
        reference_timer,
        push_immediate,
        cancel_immediate,
        reference_immediate,
    ]
);

fn set_runners(cx: &mut Cx, timers: Root, immediates: Root) -> Result<()> {
    cx.state::<NodeState>().runners.get_or_init(|| (timers, immediates));
    Ok(())
}

fn loop_now(cx: &mut Cx) -> Result<u64> {
    Ok(Runtime::of(cx).now_millis().0)
}

fn start_timer(cx: &mut Cx, object: Root, duration_ms: u32, referenced: bool, from: Option<u64>) -> Result<u32> {
    let runtime = Runtime::of(cx);
    let timer = Scheduled { object, ticket: runtime.schedule(cx, Kind::Timer) };
    let from = from.map_or_else(|| runtime.now_millis(), Millis);
    runtime.seam.note(|| Detail::Due(timer.ticket, runtime.now_millis().until(from.after(duration_ms))));
    if !referenced {
        runtime.seam.note(|| Detail::Referenced(timer.ticket, false));
    }
    let mut timers = cx.state::<NodeState>().queues.timers.borrow_mut();
    Ok(timers.start(from, duration_ms, Liveness::referenced_if(referenced), timer).0)
}

fn refresh_timer(cx: &mut Cx, id: u32) -> Result<()> {
    let (runtime, mut timers) = (Runtime::of(cx), cx.state::<NodeState>().queues.timers.borrow_mut());
    timers.refresh(TimerId(id), runtime.now_millis());
    if let Some((timer, duration_ms)) = runtime.seam.observer().and_then(|_| timers.get(TimerId(id))) {
        runtime.seam.note(|| Detail::Due(timer.ticket, Duration::from_millis(duration_ms.into())));
    }
    Ok(())
}

fn cancel_timer(cx: &mut Cx, id: u32) -> Result<()> {
    let timer = cx.state::<NodeState>().queues.timers.borrow_mut().cancel(TimerId(id));
    report_cancelled(cx, timer);
    Ok(())
}

fn reference_timer(cx: &mut Cx, id: u32, referenced: bool) -> Result<()> {
    let mut timers = cx.state::<NodeState>().queues.timers.borrow_mut();
    timers.set_liveness(TimerId(id), Liveness::referenced_if(referenced));
    report_referenced(cx, timers.get(TimerId(id)).map(|(timer, _)| timer), referenced);
    Ok(())
}

fn push_immediate(cx: &mut Cx, object: Root) -> Result<u64> {
    let immediate = Scheduled { object, ticket: Runtime::of(cx).schedule(cx, Kind::Immediate) };
    Ok(cx.state::<NodeState>().queues.immediates.borrow_mut().push(immediate).0)
}

fn cancel_immediate(cx: &mut Cx, id: u64) -> Result<()> {
    let immediate = cx.state::<NodeState>().queues.immediates.borrow_mut().cancel(ImmediateId(id));
    report_cancelled(cx, immediate);
    Ok(())
}

fn reference_immediate(cx: &mut Cx, id: u64, referenced: bool) -> Result<()> {
    let mut immediates = cx.state::<NodeState>().queues.immediates.borrow_mut();
    immediates.set_liveness(ImmediateId(id), Liveness::referenced_if(referenced));
    report_referenced(cx, immediates.get(ImmediateId(id)), referenced);
    Ok(())
}

fn report_referenced(cx: &Cx<'_>, scheduled: Option<&Scheduled>, referenced: bool) {
    if let Some(&Scheduled { ticket, .. }) = scheduled {
        Runtime::of(cx).seam.note(|| Detail::Referenced(ticket, referenced));
    }
}

fn report_cancelled(cx: &Cx<'_>, cancelled: Option<Scheduled>) {
    if let Some(Scheduled { ticket, .. }) = cancelled {
        Runtime::of(cx).seam.tell(|| Event::Cancelled(ticket));
    }
}
