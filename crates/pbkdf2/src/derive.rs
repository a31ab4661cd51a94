//! From passwords and salts to keys: starts a chain for each block of output and collects them.

use std::num::NonZeroU32;

use hmac::digest::Digest;
use hmac::{EagerHash, Hmac, KeyInit, Mac};

use crate::compression::{Compression, Sha1, Sha256, Sha512, State};
use crate::constants::{
    SHA1_INITIAL, SHA224_INITIAL, SHA256_INITIAL, SHA384_INITIAL, SHA512_224_INITIAL, SHA512_256_INITIAL,
    SHA512_INITIAL,
};
use crate::dispatch::Level;
use crate::kernel::{Chain, LARGEST_BLOCK, Shape};
use crate::word::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hash {
    Sha1,
    Sha224,
    Sha256,
    Sha384,
    Sha512,
    Sha512_224,
    Sha512_256,
}

/// Requests can share lanes when their costs are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cost {
    pub hash: Hash,
    pub iterations: NonZeroU32,
}

pub struct Request {
    pub password: Vec<u8>,
    pub salt: Vec<u8>,
    /// Overwritten with the derived key, so its length says how much to derive.
    pub key: Vec<u8>,
}

/// Fills in the `key` of every request.
pub fn derive(level: Level, cost: Cost, requests: &mut [Request]) {
    let run = Run { level, links: cost.iterations.get() - 1, requests };
    match cost.hash {
        Hash::Sha1 => run.with::<sha1::Sha1, Sha1>(SHA1_INITIAL),
        Hash::Sha224 => run.with::<sha2::Sha224, Sha256>(SHA224_INITIAL),
        Hash::Sha256 => run.with::<sha2::Sha256, Sha256>(SHA256_INITIAL),
        Hash::Sha384 => run.with::<sha2::Sha384, Sha512>(SHA384_INITIAL),
        Hash::Sha512 => run.with::<sha2::Sha512, Sha512>(SHA512_INITIAL),
        Hash::Sha512_224 => run.with::<sha2::Sha512_224, Sha512>(SHA512_224_INITIAL),
        Hash::Sha512_256 => run.with::<sha2::Sha512_256, Sha512>(SHA512_256_INITIAL),
    }
}

/// How a hash fits a level's vectors.
pub(crate) struct Fit {
    pub digest_bytes: usize,
    pub lanes: usize,
    pub break_even: usize,
}

impl Hash {
    pub(crate) fn fit(self, level: Level) -> Fit {
        fn fit<C: Compression>(level: Level, digest_bytes: usize) -> Fit {
            Fit { digest_bytes, lanes: level.lanes::<C>(), break_even: level.break_even::<C>() }
        }
        match self {
            Self::Sha1 => fit::<Sha1>(level, 20),
            Self::Sha224 => fit::<Sha256>(level, 28),
            Self::Sha256 => fit::<Sha256>(level, 32),
            Self::Sha384 => fit::<Sha512>(level, 48),
            Self::Sha512 => fit::<Sha512>(level, 64),
            Self::Sha512_224 => fit::<Sha512>(level, 28),
            Self::Sha512_256 => fit::<Sha512>(level, 32),
        }
    }
}

struct Run<'a> {
    level: Level,
    links: u32,
    requests: &'a mut [Request],
}

impl Run<'_> {
    /// `D` is the whole hash, `C` its compression function and `initial` its initial state.
    fn with<D: EagerHash, C: Compression>(self, initial: State<C>) {
        let shape = Shape { digest_bytes: <D as Digest>::output_size(), links: self.links };
        let mut blocks = self.requests.iter_mut().flat_map(|request| start::<D, C>(request, initial));
        loop {
            let (mut chains, outputs): (Vec<_>, Vec<_>) = blocks.by_ref().take(self.level.lanes::<C>()).unzip();
            if chains.is_empty() {
                return;
            }
            self.level.run(&mut chains, shape);
            for (chain, output) in chains.iter().zip(outputs) {
                Word::write(&chain.value, output);
            }
        }
    }
}

/// Each block of the request's key, with its chain at the first link.
fn start<D: EagerHash, C: Compression>(
    request: &mut Request,
    initial: State<C>,
) -> impl Iterator<Item = (Chain<C>, &mut [u8])> {
    let key_block = key_block::<D, C>(&request.password);
    let key = &key_block[..C::BLOCK_BYTES];
    let keys = [0x36, 0x5c].map(|pad| {
        let mut state = initial;
        C::library(&mut state, &key_block.map(|byte| byte ^ pad)[..C::BLOCK_BYTES]);
        state
    });
    let mac = Hmac::<D>::new_from_slice(key).expect("HMAC takes a key of any length");
    let salted = mac.chain_update(&request.salt);
    let outputs = request.key.chunks_mut(<D as Digest>::output_size());
    outputs.zip(1..=u32::MAX).map(move |(output, number)| {
        let first_link = salted.clone().chain_update(number.to_be_bytes()).finalize();
        (Chain { keys, value: Word::read(first_link.as_bytes()) }, output)
    })
}

/// RFC 2104, section 2: a key longer than a block is hashed, and any key is padded with zeros.
fn key_block<D: Digest, C: Compression>(password: &[u8]) -> [u8; LARGEST_BLOCK] {
    let mut block = [0; LARGEST_BLOCK];
    if password.len() > C::BLOCK_BYTES {
        block[..<D as Digest>::output_size()].copy_from_slice(&D::digest(password));
    } else {
        block[..password.len()].copy_from_slice(password);
    }
    block
}
