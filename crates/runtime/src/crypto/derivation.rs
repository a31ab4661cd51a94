//! PBKDF2, scrypt and HKDF.

use std::num::NonZeroU32;
use std::sync::LazyLock;
use std::time::Duration;

use crate::crypto::HashId;
use crate::{Completion, Data, Job, Lane};
use gyre_engine::{ArrayBuffer, Binding, Cx, Error, Function, IntoJs, Result, Value, binding};
use gyre_pbkdf2::{Backlog, Cost, Hash, Level, Request};
use gyre_sys::crypto::ScryptCost;
use gyre_sys::pool;

use super::failure::Failure;
use super::{now_or_later, slowly_now_or_later};

pub const BINDING: Binding = binding!("derivation", [pbkdf2, scrypt, hkdf]);

const PBKDF2: &str = "crypto.pbkdf2";
/// For a virtual clock: about what a round of PBKDF2 and a unit of scrypt's N * r * p take.
const PBKDF2_ROUND: Duration = Duration::from_nanos(200);
const SCRYPT_UNIT: Duration = Duration::from_nanos(250);

/// One for the process, like the pool.
static BACKLOG: LazyLock<Backlog<Completion<Vec<u8>>>> =
    LazyLock::new(|| Backlog::new(Level::best(), pool::width(Lane::Cpu)));

fn zeroed(length: usize) -> Result<Vec<u8>> {
    Ok(crate::crypto::zeroed(length).map_err(Failure::from)?)
}

fn hash_with_lanes(hash: HashId) -> Option<Hash> {
    Some(match hash.0.name() {
        "sha1" => Hash::Sha1,
        "sha224" => Hash::Sha224,
        "sha256" => Hash::Sha256,
        "sha384" => Hash::Sha384,
        "sha512" => Hash::Sha512,
        "sha512-224" => Hash::Sha512_224,
        "sha512-256" => Hash::Sha512_256,
        _ => return None,
    })
}

fn pbkdf2<'s>(
    cx: &mut Cx<'s>,
    hash: HashId,
    password: Data,
    salt: Data,
    iterations: u32,
    length: usize,
    callback: Option<Function>,
) -> Result<Value<'s>> {
    let iterations = NonZeroU32::new(iterations).ok_or(Failure::Other)?;
    let cost = hash_with_lanes(hash).map(|hash| Cost { hash, iterations });
    let mut request = Request { password: password.to_vec(cx)?, salt: salt.to_vec(cx)?, key: zeroed(length)? };
    match (cost, callback) {
        // In libuv's pool each job takes its own turn.
        (Some(cost), Some(callback)) if length > 0 && !pool::is_libuv() => {
            share_lanes(cx, cost, request, callback);
            Ok(Value::UNDEFINED)
        }
        _ => slowly_now_or_later(cx, PBKDF2, PBKDF2_ROUND * iterations.get(), callback, move || {
            match cost {
                _ if length == 0 => return Err(Error::new("PBKDF2 derivation failed")),
                Some(cost) => gyre_pbkdf2::derive(Level::best(), cost, std::slice::from_mut(&mut request)),
                None => hash.keyed()?.pbkdf2(&request.password, &request.salt, iterations.get(), &mut request.key),
            }
            Ok(ArrayBuffer(request.key))
        }),
    }
}

fn share_lanes(cx: &mut Cx, cost: Cost, request: Request, callback: Function) {
    let job = Job::new(cx, Lane::Cpu, PBKDF2, callback).lasting(PBKDF2_ROUND * cost.iterations.get());
    let completion = job.detach(cx, |cx, key| ArrayBuffer(key).into_js(cx));
    let ticket = BACKLOG.add(cost, request, completion);
    let work = move || {
        for (completion, key) in BACKLOG.run(ticket, Completion::start) {
            completion.finish(Ok(key));
        }
    };
    // With no thread to be had, the request must still leave the backlog and its callback still be called.
    if pool::submit(Lane::Cpu, Box::new(work)).is_err() {
        work();
    }
}

/// JS has checked the parameters and their need for memory against the caller's limit.
#[allow(clippy::too_many_arguments)]
fn scrypt<'s>(
    cx: &mut Cx<'s>,
    password: Data,
    salt: Data,
    cost: u32,
    block_size: u32,
    parallelization: u32,
    length: usize,
    callback: Option<Function>,
) -> Result<Value<'s>> {
    let (password, salt) = (password.to_vec(cx)?, salt.to_vec(cx)?);
    let parameters =
        ScryptCost { rounds: cost.into(), block_size: block_size.into(), parallelization: parallelization.into() };
    let duration = SCRYPT_UNIT * cost.saturating_mul(block_size).saturating_mul(parallelization);
    slowly_now_or_later(cx, "crypto.scrypt", duration, callback, move || {
        let mut key = zeroed(length)?;
        if length > 0 {
            // The library would take more memory than the machine has, so ask first.
            let memory = (128 * block_size as usize).saturating_mul(cost as usize + parallelization as usize);
            drop(std::hint::black_box(crate::crypto::reserved(memory).map_err(Failure::from)?));
            gyre_sys::crypto::scrypt(&password, &salt, &parameters, &mut key).map_err(Failure::from)?;
        }
        Ok(ArrayBuffer(key))
    })
}

fn hkdf<'s>(
    cx: &mut Cx<'s>,
    hash: HashId,
    key: Data,
    salt: Data,
    info: Data,
    length: usize,
    callback: Option<Function>,
) -> Result<Value<'s>> {
    let [key, salt, info] = [key.to_vec(cx)?, salt.to_vec(cx)?, info.to_vec(cx)?];
    now_or_later(cx, "crypto.hkdf", callback, move || {
        let mut output = zeroed(length)?;
        if length == 0 || hash.keyed()?.hkdf(&key, &salt, &info, &mut output).is_err() {
            return Err(Error::new("HKDF derivation failed"));
        }
        Ok(ArrayBuffer(output))
    })
}
