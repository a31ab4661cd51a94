//! Big unsigned numbers, which come and go as big-endian bytes.

use std::ptr::{null, null_mut};

use aws_lc_sys as lc;

use super::{Owned, Result, check};

struct Number(Owned<lc::BIGNUM>);

impl Number {
    fn new(bytes: &[u8]) -> Result<Self> {
        // SAFETY: the pointer and the length are those of one slice, and the result is a new number.
        unsafe { Owned::new(lc::BN_bin2bn(bytes.as_ptr(), bytes.len(), null_mut()), lc::BN_clear_free).map(Self) }
    }

    fn raw(&self) -> *mut lc::BIGNUM {
        self.0.0
    }

    /// With leading zeros up to `size`.
    fn to_bytes(&self, size: usize) -> Result<Vec<u8>> {
        let mut bytes = vec![0; size];
        // SAFETY: the call writes `size` bytes, or fails.
        check(unsafe { lc::BN_bn2bin_padded(bytes.as_mut_ptr(), size, self.raw()) })?;
        Ok(bytes)
    }
}

fn scratch() -> Result<Owned<lc::BN_CTX>> {
    // SAFETY: the result is a new context.
    unsafe { Owned::new(lc::BN_CTX_new(), lc::BN_CTX_free) }
}

/// In constant time, and as long as the modulus, which must be odd and greater than the base.
pub fn power_mod(base: &[u8], exponent: &[u8], modulus: &[u8]) -> Result<Vec<u8>> {
    let (result, scratch) = (Number::new(&[])?, scratch()?);
    let (base, exponent, divisor) = (Number::new(base)?, Number::new(exponent)?, Number::new(modulus)?);
    // SAFETY: every object is live, and the last argument may be null.
    check(unsafe {
        lc::BN_mod_exp_mont_consttime(result.raw(), base.raw(), exponent.raw(), divisor.raw(), scratch.0, null())
    })?;
    result.to_bytes(modulus.len())
}

/// `congruence` is a modulus, and the remainder that the prime must leave.
pub fn generate_prime(bits: u16, is_safe: bool, congruence: Option<(&[u8], &[u8])>) -> Result<Vec<u8>> {
    let prime = Number::new(&[])?;
    let congruence = congruence.map(|(step, rest)| Ok((Number::new(step)?, Number::new(rest)?))).transpose()?;
    let (step, rest) = congruence.as_ref().map_or((null_mut(), null_mut()), |(step, rest)| (step.raw(), rest.raw()));
    // SAFETY: every number is live, and the last three arguments may be null.
    check(unsafe { lc::BN_generate_prime_ex(prime.raw(), bits.into(), is_safe.into(), step, rest, null_mut()) })?;
    prime.to_bytes(usize::from(bits).div_ceil(8))
}

/// With no `checks`, as many as a candidate chosen by an adversary needs.
pub fn is_prime(candidate: &[u8], checks: i32) -> Result<bool> {
    const FOR_VALIDATION: i32 = 64;
    let (candidate, scratch, mut verdict) = (Number::new(candidate)?, scratch()?, 0);
    let checks = if checks > 0 { checks } else { FOR_VALIDATION };
    // SAFETY: every object is live, and the callback may be null.
    check(unsafe { lc::BN_primality_test(&mut verdict, candidate.raw(), checks, scratch.0, 1, null_mut()) })?;
    Ok(verdict == 1)
}
