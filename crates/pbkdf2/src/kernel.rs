//! The inner loop of PBKDF2 (RFC 8018, section 5.2, step 3), for one chain or for a chain a lane.
//!
//! Each link of a chain is the HMAC of the one before. With the key's two pad blocks compressed
//! beforehand, that is two compressions, each of a block that holds a digest and fixed padding.

use std::array;
use std::hint::black_box;

use crate::compression::{Block, Compression, Constants, State};
use crate::word::Word;

/// The work behind one block of output.
pub struct Chain<C: Compression> {
    /// The hash states after the key's inner and outer pad blocks.
    pub keys: [State<C>; 2],
    /// The first link. Afterwards, the exclusive or of all links: the block of output.
    pub value: State<C>,
}

/// What a group of chains has in common.
#[derive(Clone, Copy)]
pub struct Shape {
    pub digest_bytes: usize,
    /// How many links follow the first.
    pub links: u32,
}

pub const LARGEST_BLOCK: usize = 128;

/// The last block of a message that is one pad block and a digest, with the digest left zero.
fn padding<C: Compression>(digest_bytes: usize) -> [u8; LARGEST_BLOCK] {
    let message_bits = 8 * (C::BLOCK_BYTES + digest_bytes) as u64;
    let mut block = [0; LARGEST_BLOCK];
    block[digest_bytes] = 0x80;
    block[C::BLOCK_BYTES - 8..C::BLOCK_BYTES].copy_from_slice(&message_bits.to_be_bytes());
    block
}

/// Turns a hash state into the block that holds its digest. SHA-224, SHA-384 and SHA-512/t drop
/// part of the state, hence the mask.
pub struct Framing<C: Compression> {
    pub mask: State<C>,
    pub padding: Block<C>,
}

impl<C: Compression> Framing<C> {
    pub fn new(digest_bytes: usize) -> Self {
        Self {
            mask: Word::read(&[0xff; LARGEST_BLOCK][..digest_bytes]),
            padding: Word::read(&padding::<C>(digest_bytes)[..C::BLOCK_BYTES]),
        }
    }

    /// Words that are zero for every digest size are left as constants, for the compiler to fold.
    #[inline(always)]
    fn block(&self, state: State<C>) -> Block<C> {
        let mut block = Block::<C>::default();
        for word in 0..C::STATE_WORDS {
            block[word] = (state[word] & self.mask[word]) | self.padding[word];
        }
        block[C::STATE_WORDS] = self.padding[C::STATE_WORDS];
        block[15] = self.padding[15];
        block
    }
}

/// Completes one chain with the library's compression function.
pub fn run_alone<C: Compression>(chain: &mut Chain<C>, shape: Shape) {
    let framing = Framing::<C>::new(shape.digest_bytes);
    let mut bytes = padding::<C>(shape.digest_bytes);
    let mut link = chain.value;
    for _ in 0..shape.links {
        for key in &chain.keys {
            Word::write(&framing.block(link)[..8], &mut bytes[..C::BLOCK_BYTES / 2]);
            link = *key;
            C::library(&mut link, &bytes[..C::BLOCK_BYTES]);
        }
        chain.value = array::from_fn(|word| chain.value[word] ^ link[word]);
    }
}

/// One state a lane, stored word by word so that each row is a vector register.
#[repr(align(64))]
struct Lanes<C: Compression, const LANES: usize>([[C::Word; LANES]; 8]);

impl<C: Compression, const LANES: usize> Lanes<C, LANES> {
    /// Lanes beyond the last chain compute on zeros.
    fn gather(chains: &[Chain<C>], part: impl Fn(&Chain<C>) -> State<C>) -> Self {
        let mut lanes = Self([[C::Word::default(); LANES]; 8]);
        for (lane, chain) in chains.iter().enumerate() {
            lanes.set(lane, part(chain));
        }
        lanes
    }

    #[inline(always)]
    fn get(&self, lane: usize) -> State<C> {
        let mut state = State::<C>::default();
        for (word, row) in state.iter_mut().zip(&self.0) {
            *word = row[lane];
        }
        state
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, state: State<C>) {
        for (word, row) in state.iter().zip(&mut self.0) {
            row[lane] = *word;
        }
    }
}

/// Completes up to `LANES` chains at once. Inlined so that it takes on its caller's instruction set.
#[inline(always)]
pub fn run_in_lanes<C: Compression, const LANES: usize>(chains: &mut [Chain<C>], shape: Shape) {
    let framing = Framing::<C>::new(shape.digest_bytes);
    // The compiler adds a literal last, on the round's critical path. A variable it adds early.
    let constants: Constants<C> = black_box(array::from_fn(|round| C::ROUNDS.get(round).copied().unwrap_or_default()));
    let keys = [0, 1].map(|pad| Lanes::<C, LANES>::gather(chains, |chain| chain.keys[pad]));
    let mut link = Lanes::<C, LANES>::gather(chains, |chain| chain.value);
    let mut sum = Lanes::<C, LANES>(link.0);
    for _ in 0..shape.links {
        for key in &keys {
            for lane in 0..LANES {
                link.set(lane, C::unrolled(key.get(lane), framing.block(link.get(lane)), &constants));
            }
        }
        for (total, word) in sum.0.as_flattened_mut().iter_mut().zip(link.0.as_flattened()) {
            *total = *total ^ *word;
        }
    }
    for (lane, chain) in chains.iter_mut().enumerate() {
        chain.value = sum.get(lane);
    }
}
