//! Two SHA-256 chains through the processor's SHA instructions. Each round waits for the one before, which leaves the
//! unit idle half the time, and a second chain fills the gaps. That beats eight AVX2 lanes (pbkdf2-logins).

use std::arch::x86_64::{
    __m128i, _mm_add_epi32, _mm_alignr_epi8, _mm_and_si128, _mm_extract_epi32, _mm_or_si128, _mm_set_epi32,
    _mm_sha256msg1_epu32, _mm_sha256msg2_epu32, _mm_sha256rnds2_epu32, _mm_shuffle_epi32, _mm_unpackhi_epi64,
    _mm_unpacklo_epi64, _mm_xor_si128,
};
use std::array;

use crate::compression::Sha256;
use crate::constants::SHA256_ROUNDS;
use crate::kernel::{Chain, Framing, Shape};

pub const CHAINS: usize = 2;

/// Words in order, four to a vector.
#[target_feature(enable = "sse4.1")]
fn vectors<const COUNT: usize>(words: &[u32]) -> [__m128i; COUNT] {
    array::from_fn(|index| {
        let word = |offset: usize| words[4 * index + offset].cast_signed();
        _mm_set_epi32(word(3), word(2), word(1), word(0))
    })
}

#[target_feature(enable = "sse4.1")]
fn words(vectors: [__m128i; 2]) -> [u32; 8] {
    let split = |x| {
        [_mm_extract_epi32::<0>(x), _mm_extract_epi32::<1>(x), _mm_extract_epi32::<2>(x), _mm_extract_epi32::<3>(x)]
    };
    let halves = vectors.map(split);
    array::from_fn(|index| halves[index / 4][index % 4].cast_unsigned())
}

/// Swaps the words of each pair.
const SWAP_PAIRS: i32 = 0b10_11_00_01;

/// The instructions keep a state as F, E, B, A and H, G, D, C.
#[target_feature(enable = "sse4.1")]
fn to_working_order([abcd, efgh]: [__m128i; 2]) -> [__m128i; 2] {
    [_mm_unpacklo_epi64(efgh, abcd), _mm_unpackhi_epi64(efgh, abcd)].map(|half| _mm_shuffle_epi32::<SWAP_PAIRS>(half))
}

#[target_feature(enable = "sse4.1")]
#[inline]
fn from_working_order([feba, hgdc]: [__m128i; 2]) -> [__m128i; 2] {
    let (efab, ghcd) = (_mm_shuffle_epi32::<SWAP_PAIRS>(feba), _mm_shuffle_epi32::<SWAP_PAIRS>(hgdc));
    [_mm_unpackhi_epi64(efab, ghcd), _mm_unpacklo_epi64(efab, ghcd)]
}

/// Four rounds. `schedule` holds the next 16 words of the message schedule, and moves on by four.
#[target_feature(enable = "sha,sse4.1")]
#[inline]
fn four_rounds(state: &mut [__m128i; 2], schedule: &mut [__m128i; 4], constants: __m128i) {
    let [first, second, third, fourth] = *schedule;
    let input = _mm_add_epi32(first, constants);
    state[1] = _mm_sha256rnds2_epu32(state[1], state[0], input);
    state[0] = _mm_sha256rnds2_epu32(state[0], state[1], _mm_unpackhi_epi64(input, input));
    let partial = _mm_add_epi32(_mm_sha256msg1_epu32(first, second), _mm_alignr_epi8::<4>(fourth, third));
    *schedule = [second, third, fourth, _mm_sha256msg2_epu32(partial, fourth)];
}

/// Completes up to [`CHAINS`] chains.
#[target_feature(enable = "sha,sse4.1,avx")]
pub fn run(chains: &mut [Chain<Sha256>], shape: Shape) {
    let framing = Framing::<Sha256>::new(shape.digest_bytes);
    let (mask, padding) = (vectors::<2>(&framing.mask), vectors::<4>(&framing.padding));
    let constants = vectors::<16>(&SHA256_ROUNDS);
    let chain = |lane: usize| &chains[lane % chains.len()];
    let keys: [[_; CHAINS]; 2] =
        [0, 1].map(|pad| array::from_fn(|lane| to_working_order(vectors(&chain(lane).keys[pad]))));
    let mut links: [[__m128i; 2]; CHAINS] = array::from_fn(|lane| vectors(&chain(lane).value));
    let mut sums = links;
    for _ in 0..shape.links {
        for keys in &keys {
            let framed =
                |link: [__m128i; 2], half: usize| _mm_or_si128(_mm_and_si128(link[half], mask[half]), padding[half]);
            let mut schedules = links.map(|link| [framed(link, 0), framed(link, 1), padding[2], padding[3]]);
            let mut states = *keys;
            // Unrolled, so that the compiler drops the words of the schedule that come too late to be used.
            unroll!(group in groups [0] {
                for lane in 0..CHAINS {
                    four_rounds(&mut states[lane], &mut schedules[lane], constants[group]);
                }
            });
            for lane in 0..CHAINS {
                links[lane] =
                    from_working_order([0, 1].map(|half| _mm_add_epi32(states[lane][half], keys[lane][half])));
            }
        }
        for (sum, link) in sums.as_flattened_mut().iter_mut().zip(links.as_flattened()) {
            *sum = _mm_xor_si128(*sum, *link);
        }
    }
    chains.iter_mut().zip(sums).for_each(|(chain, sum)| chain.value = words(sum));
}
