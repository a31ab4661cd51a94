//! The loop's two readings of one monotonic clock, and its waits.

use std::time::Duration;

/// Nanoseconds since the runtime started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(pub u64);

/// Whole milliseconds since the runtime started: the resolution of timers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Millis(pub u64);

impl Instant {
    #[inline]
    pub fn millis(self) -> Millis {
        Millis(self.0 / 1_000_000)
    }

    pub fn after(self, delay: Duration) -> Self {
        Self(self.0.saturating_add(delay.as_nanos().try_into().unwrap_or(u64::MAX)))
    }

    /// Zero if `later` has passed.
    pub fn until(self, later: Self) -> Duration {
        Duration::from_nanos(later.0.saturating_sub(self.0))
    }

    pub fn fractional_millis(self) -> f64 {
        self.0 as f64 / 1e6
    }
}

impl Millis {
    #[inline]
    pub fn after(self, delay_ms: u32) -> Self {
        Self(self.0.saturating_add(delay_ms.into()))
    }

    /// Zero if `later` has passed.
    pub fn until(self, later: Self) -> Duration {
        Duration::from_millis(later.0.saturating_sub(self.0))
    }
}

/// How long a turn may sleep, if the policy would have it sleep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    AsNeeded,
    AtMost(Duration),
}

impl Wait {
    /// A `timeout` of `None` is without limit.
    #[inline]
    pub fn limit(self, timeout: Option<Duration>) -> Option<Duration> {
        match self {
            Self::AsNeeded => timeout,
            Self::AtMost(limit) => Some(timeout.map_or(limit, |timeout| timeout.min(limit))),
        }
    }
}
