//! Compiles the kernel once for each instruction set, and picks one at run time.

use crate::compression::Compression;
#[cfg(target_arch = "x86_64")]
use crate::interleaved;
use crate::kernel::{Chain, Shape, run_alone, run_in_lanes};

/// An instruction set that this processor has. Only detection makes one.
#[derive(Clone, Copy, Debug)]
pub struct Level(InstructionSet);

#[derive(Clone, Copy, Debug)]
enum InstructionSet {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    Portable,
}

impl Level {
    /// Every level that this processor has, the widest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let detected = [
            #[cfg(target_arch = "x86_64")]
            (InstructionSet::Avx512, is_x86_feature_detected!("avx512f")),
            #[cfg(target_arch = "x86_64")]
            (InstructionSet::Avx2, is_x86_feature_detected!("avx2")),
            (InstructionSet::Portable, true),
        ];
        detected.into_iter().filter_map(|(set, present)| present.then_some(Self(set)))
    }

    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self(InstructionSet::Portable))
    }

    /// How many chains of this hash take turns in the SHA instructions, if that beats vector lanes.
    fn interleaving<C: Compression>(self) -> Option<usize> {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 if has_sha_instructions() => C::as_sha256(&mut []).map(|_| interleaved::CHAINS),
            _ => None,
        }
    }

    pub(crate) fn lanes<C: Compression>(self) -> usize {
        let vector_bytes = match self.0 {
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => 64,
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => 32,
            InstructionSet::Portable => 16,
        };
        self.interleaving::<C>().unwrap_or(vector_bytes / size_of::<C::Word>())
    }

    /// The fewest chains for which a pass of the kernel beats running each alone, as measured on
    /// Zen 5. SHA instructions, which exist for 32-bit words only, make running alone cheap.
    pub(crate) fn break_even<C: Compression>(self) -> usize {
        let (with_sha, without_sha) = match self.0 {
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => (4, 2),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => (7, 3),
            InstructionSet::Portable => (usize::MAX, 3),
        };
        let in_lanes = if size_of::<C::Word>() == 4 && has_sha_instructions() { with_sha } else { without_sha };
        self.interleaving::<C>().unwrap_or(in_lanes)
    }

    /// Completes any number of chains up to `lanes()`, in whichever way is faster.
    pub(crate) fn run<C: Compression>(self, chains: &mut [Chain<C>], shape: Shape) {
        if chains.len() >= self.break_even::<C>() {
            self.run_in_lanes(chains, shape);
        } else {
            chains.iter_mut().for_each(|chain| run_alone(chain, shape));
        }
    }

    /// Completes up to `lanes()` chains in one pass of the kernel.
    #[allow(unsafe_code)]
    fn run_in_lanes<C: Compression>(self, chains: &mut [Chain<C>], shape: Shape) {
        match self.0 {
            // SAFETY: `available` made this level only after detecting AVX-512F.
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => unsafe { run_avx512(chains, shape) },
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2
                if has_sha_instructions()
                    && let Some(chains) = C::as_sha256(chains) =>
            {
                // SAFETY: the SHA instructions were just detected, and AVX2, which implies the rest, by `available`.
                unsafe { interleaved::run(chains, shape) }
            }
            // SAFETY: `available` made this level only after detecting AVX2.
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => unsafe { run_avx2(chains, shape) },
            InstructionSet::Portable => run_in_vectors::<C, 4, 2>(chains, shape),
        }
    }
}

fn has_sha_instructions() -> bool {
    cfg_select! {
        target_arch = "x86_64" => is_x86_feature_detected!("sha"),
        target_arch = "aarch64" => std::arch::is_aarch64_feature_detected!("sha2"),
        _ => false,
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f")]
fn run_avx512<C: Compression>(chains: &mut [Chain<C>], shape: Shape) {
    run_in_vectors::<C, 16, 8>(chains, shape);
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn run_avx2<C: Compression>(chains: &mut [Chain<C>], shape: Shape) {
    run_in_vectors::<C, 8, 4>(chains, shape);
}

/// Takes both lane counts, because a const argument cannot yet be computed from a type's size.
#[inline(always)]
fn run_in_vectors<C: Compression, const OF_32_BITS: usize, const OF_64_BITS: usize>(
    chains: &mut [Chain<C>],
    shape: Shape,
) {
    if const { size_of::<C::Word>() == 4 } {
        run_in_lanes::<C, OF_32_BITS>(chains, shape);
    } else {
        run_in_lanes::<C, OF_64_BITS>(chains, shape);
    }
}

#[cfg(test)]
mod tests {
    use std::array;

    use super::*;
    use crate::compression::{Sha1, Sha256, Sha512, State};
    use crate::word::Word;

    fn state<C: Compression>(seed: usize) -> State<C> {
        let bytes: [u8; 64] = array::from_fn(|index| (seed * 131 + index * index * 7) as u8);
        Word::read(&bytes[..C::STATE_WORDS * size_of::<C::Word>()])
    }

    fn chain<C: Compression>(lane: usize) -> Chain<C> {
        Chain { keys: [state::<C>(3 * lane), state::<C>(3 * lane + 1)], value: state::<C>(3 * lane + 2) }
    }

    /// Calls the kernel directly, since `run` avoids it where it would be slower.
    fn check<C: Compression>(digest_bytes: usize) {
        let shape = Shape { digest_bytes, links: 5 };
        for level in Level::available() {
            for count in 1..=level.lanes::<C>() {
                let mut chains: Vec<_> = (0..count).map(chain::<C>).collect();
                level.run_in_lanes(&mut chains, shape);
                for (lane, together) in chains.iter().enumerate() {
                    let mut alone = chain::<C>(lane);
                    run_alone(&mut alone, shape);
                    assert!(together.value == alone.value, "{level:?}, lane {lane} of {count}");
                }
            }
        }
    }

    #[test]
    fn every_lane_of_every_level_agrees_with_the_library() {
        check::<Sha1>(20);
        [28, 32].into_iter().for_each(check::<Sha256>);
        [28, 32, 48, 64].into_iter().for_each(check::<Sha512>);
    }
}
