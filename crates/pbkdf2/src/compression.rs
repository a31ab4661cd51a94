//! The three compression functions of FIPS 180-4, each in two forms: the library's, which is the
//! fastest for one block, and straight-line code that the compiler spreads over vector lanes.

use crate::constants::{SHA1_ROUNDS, SHA256_ROUNDS, SHA512_ROUNDS};
use crate::kernel::Chain;
use crate::word::Word;

/// A hash state. SHA-1 uses the first five words and keeps the rest zero.
pub type State<C> = [<C as Compression>::Word; 8];
pub type Block<C> = [<C as Compression>::Word; 16];
/// Room for the longest table of round constants.
pub type Constants<C> = [<C as Compression>::Word; 80];

pub trait Compression: Sized {
    type Word: Word + 'static;
    const STATE_WORDS: usize;
    const ROUNDS: &[Self::Word];
    const BLOCK_BYTES: usize = 16 * size_of::<Self::Word>();

    /// Has no loop or branch once inlined, which is what lets a loop over lanes vectorise.
    fn unrolled(state: State<Self>, block: Block<Self>, constants: &Constants<Self>) -> State<Self>;
    /// Uses the processor's SHA instructions where it has them.
    fn library(state: &mut State<Self>, block: &[u8]);

    /// SHA-256 has a kernel of its own.
    fn as_sha256(_chains: &mut [Chain<Self>]) -> Option<&mut [Chain<Sha256>]> {
        None
    }
}

/// Runs `$body` once for each round, in groups of 16, with `$round` bound to its number.
macro_rules! unroll {
    ($round:ident in groups [$($group:literal)*] $body:block) => {$(
        unroll!($round in $group, [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] $body);
    )*};
    ($round:ident in $group:literal, [$($step:literal)*] $body:block) => {$({
        let $round: usize = 16 * $group + $step;
        $body
    })*};
}

#[inline(always)]
fn choose<W: Word>(selector: W, if_set: W, if_clear: W) -> W {
    ((if_set ^ if_clear) & selector) ^ if_clear
}

#[inline(always)]
fn majority<W: Word>(x: W, y: W, z: W) -> W {
    (x & y) | ((x | y) & z)
}

#[inline(always)]
fn add_states<W: Word>(mut state: [W; 8], other: [W; 8]) -> [W; 8] {
    for (word, addend) in state.iter_mut().zip(other) {
        *word = word.plus(addend);
    }
    state
}

pub struct Sha1;

/// Section 6.1.3. `schedule` holds the latest 16 words of the message schedule.
#[inline(always)]
fn sha1_round(round: usize, constant: u32, [a, b, c, d, e, ..]: [u32; 8], schedule: &mut [u32; 16]) -> [u32; 8] {
    if round >= 16 {
        let back = |distance: usize| schedule[(round - distance) % 16];
        schedule[round % 16] = (back(16) ^ back(14) ^ back(8) ^ back(3)).rotate_left(1);
    }
    let mixed = match round / 20 {
        0 => choose(b, c, d),
        2 => majority(b, c, d),
        _ => b ^ c ^ d,
    };
    let input = schedule[round % 16].plus(constant).plus(e);
    [input.plus(mixed).plus(a.rotate_left(5)), a, b.rotate_left(30), c, d, 0, 0, 0]
}

impl Compression for Sha1 {
    type Word = u32;
    const ROUNDS: &[u32] = &SHA1_ROUNDS;
    const STATE_WORDS: usize = 5;

    #[inline(always)]
    fn unrolled(state: [u32; 8], mut block: [u32; 16], constants: &Constants<Self>) -> [u32; 8] {
        let mut working = state;
        unroll!(round in groups [0 1 2 3 4] { working = sha1_round(round, constants[round / 20], working, &mut block) });
        add_states(state, working)
    }

    #[inline]
    fn library(state: &mut [u32; 8], block: &[u8]) {
        let state = state.first_chunk_mut().expect("five words are fewer than eight");
        sha1::block_api::compress(state, block.as_chunks().0);
    }
}

/// What tells SHA-256 from SHA-512: round constants, and the distances of sections 4.1.2 and 4.1.3.
trait Sha2: Compression {
    /// Three rotations each, for Σ0 and Σ1.
    const BIG_SIGMAS: [[u32; 3]; 2];
    /// Two rotations and a shift each, for σ0 and σ1.
    const SMALL_SIGMAS: [[u32; 3]; 2];

    #[inline(always)]
    fn big_sigma(which: usize, word: Self::Word) -> Self::Word {
        let [first, second, third] = Self::BIG_SIGMAS[which];
        word.rotate_right(first) ^ word.rotate_right(second) ^ word.rotate_right(third)
    }

    #[inline(always)]
    fn small_sigma(which: usize, word: Self::Word) -> Self::Word {
        let [first, second, shift] = Self::SMALL_SIGMAS[which];
        word.rotate_right(first) ^ word.rotate_right(second) ^ (word >> shift)
    }

    /// Sections 6.2.2 and 6.4.2. `schedule` holds the latest 16 words of the message schedule.
    #[inline(always)]
    fn round(round: usize, constant: Self::Word, working: State<Self>, schedule: &mut Block<Self>) -> State<Self> {
        if round >= 16 {
            let back = |distance: usize| schedule[(round - distance) % 16];
            let older = back(16).plus(Self::small_sigma(0, back(15))).plus(back(7));
            schedule[round % 16] = older.plus(Self::small_sigma(1, back(2)));
        }
        let [a, b, c, d, e, f, g, h] = working;
        let input = schedule[round % 16].plus(constant).plus(h);
        let t1 = input.plus(choose(e, f, g)).plus(Self::big_sigma(1, e));
        let t2 = majority(a, b, c).plus(Self::big_sigma(0, a));
        [t1.plus(t2), a, b, c, d.plus(t1), e, f, g]
    }
}

pub struct Sha256;

impl Sha2 for Sha256 {
    const BIG_SIGMAS: [[u32; 3]; 2] = [[2, 13, 22], [6, 11, 25]];
    const SMALL_SIGMAS: [[u32; 3]; 2] = [[7, 18, 3], [17, 19, 10]];
}

impl Compression for Sha256 {
    type Word = u32;
    const ROUNDS: &[u32] = &SHA256_ROUNDS;
    const STATE_WORDS: usize = 8;

    #[inline(always)]
    fn unrolled(state: [u32; 8], mut block: [u32; 16], constants: &Constants<Self>) -> [u32; 8] {
        let mut working = state;
        unroll!(round in groups [0 1 2 3] { working = Self::round(round, constants[round], working, &mut block) });
        add_states(state, working)
    }

    #[inline]
    fn library(state: &mut [u32; 8], block: &[u8]) {
        sha2::block_api::compress256(state, block.as_chunks().0);
    }

    fn as_sha256(chains: &mut [Chain<Self>]) -> Option<&mut [Chain<Self>]> {
        Some(chains)
    }
}

pub struct Sha512;

impl Sha2 for Sha512 {
    const BIG_SIGMAS: [[u32; 3]; 2] = [[28, 34, 39], [14, 18, 41]];
    const SMALL_SIGMAS: [[u32; 3]; 2] = [[1, 8, 7], [19, 61, 6]];
}

impl Compression for Sha512 {
    type Word = u64;
    const ROUNDS: &[u64] = &SHA512_ROUNDS;
    const STATE_WORDS: usize = 8;

    #[inline(always)]
    fn unrolled(state: [u64; 8], mut block: [u64; 16], constants: &Constants<Self>) -> [u64; 8] {
        let mut working = state;
        unroll!(round in groups [0 1 2 3 4] { working = Self::round(round, constants[round], working, &mut block) });
        add_states(state, working)
    }

    #[inline]
    fn library(state: &mut [u64; 8], block: &[u8]) {
        sha2::block_api::compress512(state, block.as_chunks().0);
    }
}
