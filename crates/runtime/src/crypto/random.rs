//! Cryptographically secure random bytes, integers and UUIDs.

use std::cell::RefCell;

use aws_lc_rs::error::Unspecified;

/// Each call to the generator has a fixed cost far above that of a few bytes, so small requests
/// share one.
const RESERVE_BYTES: usize = 4096;
pub const LARGEST_SHARED_REQUEST: usize = 256;

thread_local! {
    static RESERVE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

pub fn fill(bytes: &mut [u8]) -> Result<(), Unspecified> {
    if bytes.len() > LARGEST_SHARED_REQUEST {
        return aws_lc_rs::rand::fill(bytes);
    }
    RESERVE.with_borrow_mut(|reserve| {
        if reserve.len() < bytes.len() {
            reserve.resize(RESERVE_BYTES, 0);
            aws_lc_rs::rand::fill(reserve).inspect_err(|_| reserve.clear())?;
        }
        let rest = reserve.len() - bytes.len();
        bytes.copy_from_slice(&reserve[rest..]);
        // What has been handed out may be a secret by now, so no copy stays.
        reserve[rest..].fill(0);
        reserve.truncate(rest);
        Ok(())
    })
}

pub fn array<const N: usize>() -> Result<[u8; N], Unspecified> {
    let mut bytes = [0; N];
    fill(&mut bytes).map(|()| bytes)
}

/// Uniform over `0..limit`. Draws that would make the low values likelier are thrown away.
pub fn below(limit: u64) -> Result<u64, Unspecified> {
    let fair_draws = u64::MAX - u64::MAX.checked_rem(limit).ok_or(Unspecified)?;
    loop {
        let draw = u64::from_ne_bytes(array()?);
        if draw < fair_draws {
            return Ok(draw % limit);
        }
    }
}

/// The text of a UUID (RFC 9562): version 7 if given a time, else version 4.
pub fn uuid(unix_milliseconds: Option<u64>) -> Result<[u8; 36], Unspecified> {
    let mut bytes: [u8; 16] = array()?;
    if let Some(time) = unix_milliseconds {
        bytes[..6].copy_from_slice(&time.to_be_bytes()[2..]);
    }
    bytes[6] = (bytes[6] & 0x0f) | if unix_milliseconds.is_some() { 0x70 } else { 0x40 };
    bytes[8] = (bytes[8] & 0x3f) | 0x80;

    const PLACES: [usize; 16] = [0, 2, 4, 6, 9, 11, 14, 16, 19, 21, 24, 26, 28, 30, 32, 34];
    const DIGITS: &[u8; 16] = b"0123456789abcdef";
    let mut text = [b'-'; 36];
    for (byte, place) in bytes.into_iter().zip(PLACES) {
        text[place] = DIGITS[usize::from(byte >> 4)];
        text[place + 1] = DIGITS[usize::from(byte & 0x0f)];
    }
    Ok(text)
}
