//! The Rust side of the `crypto` global and of `node:crypto`. Hashes and randomness are bound here.

mod cipher;
mod derivation;
mod failure;
pub mod hash;
mod keys;
mod primes;
pub mod random;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use aws_lc_rs::error::Unspecified;
use gyre_engine::{
    ArrayBuffer, Binding, Buffer, Bytes, Cx, Error, FromJs, Function, IntoJs, Latin1, Result, Value, allocation_failed,
    binding,
};
use gyre_loop::Expense;

pub(crate) use self::cipher::binding::BINDING as CIPHER_BINDING;
pub(crate) use self::derivation::BINDING as DERIVATION_BINDING;
use self::hash::{ALGORITHMS, Algorithm, Hasher};
pub(crate) use self::keys::binding::BINDING as KEYS_BINDING;
pub(crate) use self::primes::BINDING as PRIMES_BINDING;
use crate::encoding::Encoding;
use crate::{Data, Job, Lane, Runtime, submit};

pub(crate) const BINDING: Binding = binding!(
    pure "crypto",
    [
        find_hash,
        hash_names,
        digest_once,
        digest_later,
        start_hash,
        update_hash,
        fork_hash,
        finish_hash,
        equal_in_constant_time,
        fill_random,
        random_bytes_later,
        random_below,
        random_uuid,
    ]
);

/// A hash function, which JS gives by its position in [`ALGORITHMS`].
#[derive(Clone, Copy)]
pub struct HashId(pub &'static Algorithm);

impl<'s> FromJs<'s> for HashId {
    fn from_js(cx: &mut Cx<'s>, value: Value<'s>) -> Result<Self> {
        ALGORITHMS.get(usize::from_js(cx, value)?).map(Self).ok_or_else(|| Error::range_error("Unknown hash"))
    }
}

impl HashId {
    pub fn keyed(self) -> Result<&'static dyn hash::Keyed> {
        self.0.keyed.ok_or_else(|| Error::type_error("An extendable hash takes no key"))
    }

    /// An HMAC if given a key.
    fn start(self, cx: &Cx<'_>, key: Option<Data>, data: Data) -> Result<Box<dyn Hasher>> {
        let mut hasher = match key {
            Some(key) => self.keyed()?.hmac(&key.get(cx)),
            None => (self.0.start)(),
        };
        hasher.update(&data.get(cx));
        Ok(hasher)
    }
}

/// Does `work` on the pool if there is a callback, and otherwise at once for its result.
fn now_or_later<'s, T: IntoJs + Send + 'static>(
    cx: &mut Cx<'s>,
    name: &'static str,
    callback: Option<Function>,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<Value<'s>> {
    match callback {
        Some(callback) => submit(cx, Lane::Cpu, name, callback, work)?.into_js(cx),
        None => {
            Runtime::of(cx).note_long_call(cx);
            work()?.into_js(cx)
        }
    }
}

/// The same for work that is slow by design. A virtual clock gives it `duration`.
fn slowly_now_or_later<'s, T: IntoJs + Send + 'static>(
    cx: &mut Cx<'s>,
    name: &'static str,
    duration: Duration,
    callback: Option<Function>,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<Value<'s>> {
    let Some(callback) = callback else {
        Runtime::of(cx).spend(Expense::Work(duration));
        return now_or_later(cx, name, None, work);
    };
    let job = Job::new(cx, Lane::Cpu, name, callback).lasting(duration);
    job.submit(cx, work, |cx, value| value.into_js(cx))?.into_js(cx)
}

/// For lengths that a script chooses, where `vec!` would end the process if memory ran out.
fn reserved(length: usize) -> std::result::Result<Vec<u8>, std::collections::TryReserveError> {
    let mut bytes = Vec::new();
    // The allocator grants address space that the machine cannot back, and the kernel would kill us for using it.
    let fits = u32::try_from(length).is_ok() || (length as u64) < gyre_sys::os::usable_memory();
    bytes.try_reserve_exact(if fits { length } else { usize::MAX })?;
    Ok(bytes)
}

pub fn zeroed(length: usize) -> std::result::Result<Vec<u8>, std::collections::TryReserveError> {
    let mut bytes = reserved(length)?;
    bytes.resize(length, 0);
    Ok(bytes)
}

fn no_randomness(_: Unspecified) -> Error {
    Error::new("Failed to generate random bytes").with_code("ERR_CRYPTO_OPERATION_FAILED")
}

type HashHandle = Rc<RefCell<Box<dyn Hasher>>>;

/// Its position, its size, and whether it is extendable.
fn find_hash(_: &mut Cx, name: String) -> Result<Option<(usize, usize, bool)>> {
    Ok(Algorithm::position(&name).map(|at| (at, ALGORITHMS[at].size, ALGORITHMS[at].keyed.is_none())))
}

fn hash_names(_: &mut Cx) -> Result<Vec<&'static str>> {
    Ok(ALGORITHMS.iter().flat_map(Algorithm::names).collect())
}

/// Text if there is an encoding, otherwise bytes.
fn output<'s>(
    cx: &mut Cx<'s>,
    hasher: Box<dyn Hasher>,
    length: usize,
    encoding: Option<Encoding>,
) -> Result<Value<'s>> {
    let mut digest = zeroed(length).map_err(|_| allocation_failed())?;
    hasher.finish(&mut digest);
    match encoding {
        Some(encoding) => encoding.decode(&digest).into_js(cx),
        None => Buffer(digest).into_js(cx),
    }
}

fn digest_once<'s>(
    cx: &mut Cx<'s>,
    hash: HashId,
    key: Option<Data>,
    data: Data,
    length: usize,
    encoding: Option<Encoding>,
) -> Result<Value<'s>> {
    let hasher = hash.start(cx, key, data)?;
    output(cx, hasher, length, encoding)
}

/// Hashing or encrypting this much takes less time than handing it to another thread.
const BRIEF_BYTES: usize = 4096;

/// An HMAC if given a key.
fn digest_later(cx: &mut Cx, hash: HashId, key: Option<Data>, data: Data, callback: Function) -> Result<()> {
    let (key, data) = (key.map(|key| key.to_vec(cx)).transpose()?, data.to_vec(cx)?);
    let is_brief = data.len() + key.as_ref().map_or(0, Vec::len) <= BRIEF_BYTES;
    Job::new(cx, Lane::Cpu, "crypto.subtle.digest", callback).run(cx, is_brief, move || {
        let Some(key) = key else { return Ok(ArrayBuffer(hash.0.digest(&data))) };
        Ok(ArrayBuffer(hash.0.mac(&key, &data).ok_or(failure::Failure::InvalidDigest)?))
    })
}

fn start_hash(cx: &mut Cx, hash: HashId, key: Option<Data>, data: Data) -> Result<HashHandle> {
    Ok(Rc::new(hash.start(cx, key, data)?.into()))
}

fn update_hash(cx: &mut Cx, hasher: HashHandle, data: Data) -> Result<()> {
    hasher.borrow_mut().update(&data.get(cx));
    Ok(())
}

fn fork_hash(_: &mut Cx, hasher: HashHandle) -> Result<HashHandle> {
    Ok(Rc::new(hasher.borrow().fork().into()))
}

/// Leaves the hash as it is, since one that has ended as a stream may still be asked for its digest.
fn finish_hash<'s>(
    cx: &mut Cx<'s>,
    hasher: HashHandle,
    length: usize,
    encoding: Option<Encoding>,
) -> Result<Value<'s>> {
    let copy = hasher.borrow().fork();
    output(cx, copy, length, encoding)
}

fn equal_in_constant_time(cx: &mut Cx, first: Bytes, second: Bytes) -> Result<bool> {
    Ok(aws_lc_rs::constant_time::verify_slices_are_equal(first.get(cx), second.get(cx)).is_ok())
}

fn fill_random(cx: &mut Cx, target: Bytes) -> Result<()> {
    random::fill(target.get_mut(cx)).map_err(no_randomness)
}

fn random_bytes_later(cx: &mut Cx, length: usize, callback: Function) -> Result<()> {
    let is_brief = length <= random::LARGEST_SHARED_REQUEST;
    Job::new(cx, Lane::Cpu, "crypto.randomFill", callback).run(cx, is_brief, move || {
        let mut bytes = zeroed(length).map_err(|_| allocation_failed())?;
        random::fill(&mut bytes).map_err(no_randomness)?;
        Ok(Buffer(bytes))
    })
}

fn random_below(_: &mut Cx, limit: u64) -> Result<u64> {
    random::below(limit).map_err(no_randomness)
}

fn random_uuid(_: &mut Cx, unix_milliseconds: Option<u64>) -> Result<Latin1<[u8; 36]>> {
    random::uuid(unix_milliseconds).map(Latin1).map_err(no_randomness)
}
