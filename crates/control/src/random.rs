//! SplitMix64. Saved schedules depend on this exact sequence, so it cannot be left to a library's next version.

#[derive(Clone)]
pub(crate) struct Random(u64);

impl Random {
    /// Each `purpose` has a sequence of its own.
    pub(crate) fn new(seed: u64, purpose: u64) -> Self {
        Self(Self(seed).next() ^ Self(!purpose).next())
    }

    pub(crate) fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// From 0 up to, not including, 1.
    pub(crate) fn fraction(&mut self) -> f64 {
        (self.next() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub(crate) fn chance(&mut self, probability: f64) -> bool {
        self.fraction() < probability
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        (self.fraction() * bound as f64) as usize
    }

    /// From `low`, which is above zero, to `high`, with each order of magnitude as likely as the next.
    pub(crate) fn magnitude(&mut self, low: u32, high: u32) -> u32 {
        let ratio = (f64::from(high) + 1.0) / f64::from(low);
        ((f64::from(low) * ratio.powf(self.fraction())) as u32).min(high)
    }

    /// An index, each as likely as its weight. `None` if all are zero.
    pub(crate) fn weighted(&mut self, weights: &[f64]) -> Option<usize> {
        let mut left = self.fraction() * weights.iter().sum::<f64>();
        weights.iter().position(|weight| {
            left -= weight;
            left < 0.0
        })
    }
}
