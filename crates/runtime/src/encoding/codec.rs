//! Node's seven ways between text and bytes, working on the engine's characters where they lie.
//!
//! Decoding never fails: bad UTF-8 becomes U+FFFD. Encoding is as lenient as Node's: base64 skips what is not a digit,
//! and hexadecimal stops there.

use std::borrow::Cow;

use base64_simd::AsOut;
use encoding_rs::mem;
use gyre_engine::{Chars, OwnedChars, unicode};

/// In the order of codecs.js.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf16Le,
    Latin1,
    Ascii,
    Base64,
    Base64Url,
    Hex,
}

/// Where decoded characters wait to become a string. Reusing one spares an allocation for each.
#[derive(Default)]
pub struct Scratch {
    narrow: Vec<u8>,
    wide: Vec<u16>,
}

/// Which half of a [`Scratch`] holds the characters, and how many.
#[derive(Clone, Copy)]
pub enum Filled {
    Narrow(usize),
    Wide(usize),
}

impl Scratch {
    pub fn chars(&self, filled: Filled) -> Chars<'_> {
        match filled {
            Filled::Narrow(length) => Chars::Latin1(&self.narrow[..length]),
            Filled::Wide(length) => Chars::Utf16(&self.wide[..length]),
        }
    }

    pub fn into_chars(mut self, filled: Filled) -> OwnedChars {
        match filled {
            Filled::Narrow(_) => OwnedChars::Latin1(self.narrow),
            Filled::Wide(length) => {
                self.wide.truncate(length);
                OwnedChars::Utf16(self.wide)
            }
        }
    }
}

/// At least `length` elements, without clearing the ones that were there.
fn room<T: Clone + Default>(store: &mut Vec<T>, length: usize) -> &mut [T] {
    if store.len() < length {
        *store = vec![T::default(); length];
    }
    &mut store[..length]
}

pub fn length_of(text: Chars<'_>) -> usize {
    match text {
        Chars::Latin1(bytes) => bytes.len(),
        Chars::Utf16(units) => units.len(),
    }
}

pub fn utf8_length(text: Chars<'_>) -> usize {
    match text {
        Chars::Latin1(bytes) => simdutf::utf8_length_from_latin1(bytes),
        Chars::Utf16(units) => unicode::utf8_length_of(units),
    }
}

fn first_chars(text: Chars<'_>, count: usize) -> Chars<'_> {
    match text {
        Chars::Latin1(bytes) => Chars::Latin1(&bytes[..count.min(bytes.len())]),
        Chars::Utf16(units) => Chars::Utf16(&units[..count.min(units.len())]),
    }
}

/// The low byte of each character.
fn narrowed(text: Chars<'_>) -> Cow<'_, [u8]> {
    match text {
        Chars::Latin1(bytes) => bytes.into(),
        Chars::Utf16(units) => units.iter().map(|&unit| unit as u8).collect(),
    }
}

fn copy_prefix(bytes: &[u8], target: &mut [u8]) -> usize {
    let length = bytes.len().min(target.len());
    target[..length].copy_from_slice(&bytes[..length]);
    length
}

fn write_units(units: impl Iterator<Item = u16>, target: &mut [u8]) -> usize {
    target.as_chunks_mut().0.iter_mut().zip(units).map(|(pair, unit)| *pair = unit.to_le_bytes()).count() * 2
}

fn hex_into(digits: &[u8], target: &mut [u8]) -> usize {
    let digits = &digits[..(digits.len() / 2).min(target.len()) * 2];
    let valid = match hex_simd::check(digits) {
        Ok(()) => digits,
        Err(_) => &digits[..digits.iter().take_while(|digit| digit.is_ascii_hexdigit()).count() & !1],
    };
    hex_simd::decode(valid, target.as_out()).map_or(0, |bytes| bytes.len())
}

fn base64_into(text: &[u8], target: &mut [u8]) -> usize {
    let digits = text.strip_suffix(b"==").or_else(|| text.strip_suffix(b"=")).unwrap_or(text);
    for alphabet in [base64_simd::STANDARD_NO_PAD, base64_simd::URL_SAFE_NO_PAD] {
        // Checked first, because a decoder that gives up has already written.
        if alphabet.decoded_length(digits).is_ok_and(|length| length <= target.len()) && alphabet.check(digits).is_ok()
        {
            return alphabet.decode(digits, target.as_out()).map_or(0, |bytes| bytes.len());
        }
    }
    let standard = |&digit: &u8| match digit {
        b'-' | b'+' => Some(b'+'),
        b'_' | b'/' => Some(b'/'),
        _ => digit.is_ascii_alphanumeric().then_some(digit),
    };
    let mut cleaned: Vec<u8> = digits.iter().take_while(|&&digit| digit != b'=').filter_map(standard).collect();
    if cleaned.len() % 4 == 1 {
        cleaned.pop();
    }
    base64_simd::forgiving_decode_inplace(&mut cleaned).map_or(0, |bytes| copy_prefix(bytes, target))
}

impl Encoding {
    pub const ALL: [Self; 7] =
        [Self::Utf8, Self::Utf16Le, Self::Latin1, Self::Ascii, Self::Base64, Self::Base64Url, Self::Hex];

    /// Writes as many whole characters as fit, and returns the number of bytes.
    pub fn encode_into(self, text: Chars<'_>, target: &mut [u8]) -> usize {
        // In these a character takes a byte or more. Scanning the rest would make writing in pieces quadratic.
        let text = match self {
            Self::Utf8 | Self::Latin1 | Self::Ascii => first_chars(text, target.len()),
            _ => text,
        };
        match (self, text) {
            (Self::Utf8, Chars::Latin1(bytes)) if bytes.is_ascii() => copy_prefix(bytes, target),
            (Self::Utf8, Chars::Latin1(bytes)) => mem::convert_latin1_to_utf8_partial(bytes, target).1,
            (Self::Utf8, Chars::Utf16(units)) => unicode::utf16_to_utf8(units, target),
            (Self::Utf16Le, Chars::Latin1(bytes)) => write_units(bytes.iter().map(|&byte| byte.into()), target),
            (Self::Utf16Le, Chars::Utf16(units)) => write_units(units.iter().copied(), target),
            (Self::Latin1 | Self::Ascii, _) => copy_prefix(&narrowed(text), target),
            (Self::Base64 | Self::Base64Url, _) => base64_into(&narrowed(text), target),
            (Self::Hex, _) => hex_into(&narrowed(text), target),
        }
    }

    pub fn encode(self, text: Chars<'_>) -> Vec<u8> {
        let length = length_of(text);
        let most = match (self, text) {
            (Self::Utf8, Chars::Latin1(bytes)) if bytes.is_ascii() => return bytes.to_vec(),
            (Self::Latin1 | Self::Ascii, _) => return narrowed(text).into_owned(),
            (Self::Utf8, _) => utf8_length(text),
            (Self::Utf16Le, _) => length * 2,
            (Self::Base64 | Self::Base64Url, _) => length * 3 / 4,
            (Self::Hex, _) => length / 2,
        };
        let mut bytes = vec![0; most];
        let written = self.encode_into(text, &mut bytes);
        bytes.truncate(written);
        bytes
    }

    /// The fewest characters that `length` bytes can become.
    pub fn least_decoded_length(self, length: usize) -> usize {
        match self {
            Self::Utf8 => length / 3,
            Self::Utf16Le => length / 2,
            Self::Latin1 | Self::Ascii => length,
            Self::Base64 | Self::Base64Url => length / 3 * 4,
            Self::Hex => length * 2,
        }
    }

    pub(super) fn decode_into(self, bytes: &[u8], Scratch { narrow, wide }: &mut Scratch) -> Filled {
        narrow.clear();
        match self {
            Self::Utf8 if !bytes.is_ascii() => {
                return Filled::Wide(unicode::utf8_to_utf16(bytes, room(wide, bytes.len() + 1)));
            }
            Self::Utf16Le => {
                let units = room(wide, bytes.len() / 2);
                units.iter_mut().zip(bytes.as_chunks().0).for_each(|(unit, &pair)| *unit = u16::from_le_bytes(pair));
                return Filled::Wide(units.len());
            }
            Self::Utf8 | Self::Latin1 => narrow.extend_from_slice(bytes),
            Self::Ascii => narrow.extend(bytes.iter().map(|byte| byte & 0x7f)),
            Self::Base64 => base64_simd::STANDARD.encode_append(bytes, narrow),
            Self::Base64Url => base64_simd::URL_SAFE_NO_PAD.encode_append(bytes, narrow),
            Self::Hex => hex_simd::encode_append(bytes, narrow, hex_simd::AsciiCase::Lower),
        }
        Filled::Narrow(narrow.len())
    }
}

#[test]
fn a_short_target_gets_the_whole_characters_that_fit() {
    let text = "ab🙂é世c🙂";
    let units: Vec<u16> = text.encode_utf16().collect();
    for room in 0..=text.len() {
        let mut target = vec![0; room];
        let written = Encoding::Utf8.encode_into(Chars::Utf16(&units), &mut target);
        assert_eq!(&target[..written], &text.as_bytes()[..text.floor_char_boundary(room)], "{room} bytes");
    }
}
