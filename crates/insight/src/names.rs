//! What reports call the loop's phases and queues.

use gyre_loop::browser::{RenderStep, Source};
use gyre_loop::{Kind, Phase};

pub fn phase_name(phase: Phase) -> &'static str {
    match phase {
        Phase::Entry => "entry",
        Phase::Pending => "pending",
        Phase::Poll => "poll",
        Phase::Check => "check",
        Phase::Closing => "closing",
        Phase::Timers => "timers",
        Phase::Exit => "exit",
        Phase::Task(_) => "task",
        Phase::Render(step) => render_step_name(step),
        Phase::Idle => "idle",
    }
}

fn render_step_name(step: RenderStep) -> &'static str {
    match step {
        RenderStep::Autofocus => "render: autofocus",
        RenderStep::Resize => "render: resize",
        RenderStep::Scroll => "render: scroll",
        RenderStep::MediaQueries => "render: media queries",
        RenderStep::Animations => "render: animations",
        RenderStep::AnimationFrames => "render: animation frames",
        RenderStep::ResizeObservers => "render: resize observers",
        RenderStep::FocusFixup => "render: focus fixup",
        RenderStep::IntersectionObservers => "render: intersection observers",
        RenderStep::Paint => "render: paint",
    }
}

fn task_name(source: Source) -> &'static str {
    match source {
        Source::UserInput => "input task",
        Source::Timer => "timer task",
        Source::Dom => "DOM task",
        Source::Networking => "networking task",
        Source::Navigation => "navigation task",
        Source::PostedMessage => "posted message task",
        Source::PortMessage => "port message task",
        Source::Scheduler => "scheduler task",
        Source::FileReading => "file reading task",
        Source::Media => "media task",
        Source::ImageDecoding => "image decoding task",
        Source::Geolocation => "geolocation task",
        Source::IntersectionObserver => "intersection observer task",
        Source::IdleTimeout => "idle timeout task",
        Source::Rendering => "rendering task",
    }
}

/// The queue that callbacks of this kind wait in.
pub fn queue_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Script => "script",
        Kind::Timer => "timer",
        Kind::Immediate => "immediate",
        Kind::Tick => "tick",
        Kind::Microtask => "microtask",
        Kind::Job(_) => "pool job",
        Kind::Io(_) => "I/O",
        Kind::Task(_) => "task",
        Kind::AnimationFrame => "animation frame",
        Kind::IdleCallback => "idle callback",
        Kind::Listener => "listener",
        Kind::Observer => "observer",
    }
}

/// The operation if there is one, such as `fs.stat`, or else the queue.
pub fn kind_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Job(name) | Kind::Io(name) => name,
        Kind::Task(source) => task_name(source),
        _ => queue_name(kind),
    }
}

/// Whether it runs in the checkpoint after a callback, not in a turn of its own.
pub fn is_micro(kind: Kind) -> bool {
    matches!(kind, Kind::Tick | Kind::Microtask)
}

pub fn runs_repeatedly(kind: Kind) -> bool {
    matches!(kind, Kind::Io(_) | Kind::Listener | Kind::Observer)
}
