//! Primes and modular powers, as big-endian bytes.

use gyre_engine::{ArrayBuffer, Binding, Bytes, Cx, Function, Result, Value, binding};
use gyre_sys::crypto;

use super::failure::Failure;
use super::now_or_later;

pub const BINDING: Binding = binding!("primes", [generate_prime, is_prime, power_mod]);

fn generate_prime<'s>(
    cx: &mut Cx<'s>,
    bits: u16,
    is_safe: bool,
    congruence: Option<(Bytes, Bytes)>,
    callback: Option<Function>,
) -> Result<Value<'s>> {
    let congruence = congruence.map(|(step, rest)| (step.get(cx).to_vec(), rest.get(cx).to_vec()));
    now_or_later(cx, "crypto.generatePrime", callback, move || {
        let congruence = congruence.as_ref().map(|(step, rest)| (step.as_slice(), rest.as_slice()));
        Ok(ArrayBuffer(crypto::generate_prime(bits, is_safe, congruence).map_err(Failure::from)?))
    })
}

fn is_prime<'s>(cx: &mut Cx<'s>, candidate: Bytes, checks: i32, callback: Option<Function>) -> Result<Value<'s>> {
    let candidate = candidate.get(cx).to_vec();
    now_or_later(cx, "crypto.checkPrime", callback, move || {
        Ok(crypto::is_prime(&candidate, checks).map_err(Failure::from)?)
    })
}

fn power_mod(cx: &mut Cx, base: Bytes, exponent: Bytes, modulus: Bytes) -> Result<ArrayBuffer<Vec<u8>>> {
    Ok(ArrayBuffer(crypto::power_mod(base.get(cx), exponent.get(cx), modulus.get(cx)).map_err(Failure::from)?))
}
