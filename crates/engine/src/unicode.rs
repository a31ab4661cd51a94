//! Between UTF-8 and the engine's UTF-16, in vector lanes. Ill-formed text takes a slower way, and gets U+FFFD.

use encoding_rs::mem;

/// Returns the number of units. `units` must be longer than `bytes`.
pub fn utf8_to_utf16(bytes: &[u8], units: &mut [u16]) -> usize {
    assert!(units.len() > bytes.len());
    // SAFETY: no byte becomes more than one unit, whatever the bytes are.
    match unsafe { simdutf::convert_utf8_to_utf16(bytes.as_ptr(), bytes.len(), units.as_mut_ptr()) } {
        0 => mem::convert_utf8_to_utf16(bytes, units),
        length => length,
    }
}

/// Writes as many whole characters as fit, and returns the number of bytes.
pub fn utf16_to_utf8(units: &[u16], bytes: &mut [u8]) -> usize {
    let fits = bytes.len() / 3 >= units.len() || bytes.len() >= utf8_length_of(units);
    // SAFETY: the result fits, and the library writes nothing past its end.
    let convert = || unsafe { simdutf::convert_utf16_to_utf8(units.as_ptr(), units.len(), bytes.as_mut_ptr()) };
    match fits.then(convert) {
        None | Some(0) => mem::convert_utf16_to_utf8_partial(units, bytes).1,
        Some(length) => length,
    }
}

pub fn utf8_length_of(units: &[u16]) -> usize {
    if simdutf::validate_utf16(units) {
        return simdutf::utf8_length_from_utf16(units);
    }
    let characters = char::decode_utf16(units.iter().copied());
    characters.map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER).len_utf8()).sum()
}

#[test]
fn agrees_with_the_standard_library_and_writes_nothing_further() {
    let well_formed: Vec<u16> = "plain, grüße, 世界 🙂 ".repeat(9).encode_utf16().collect();
    // Some cuts leave half of a surrogate pair.
    for units in (0..40).flat_map(|start| (start..well_formed.len()).map(move |end| start..end)) {
        let units = &well_formed[units];
        let text = String::from_utf16_lossy(units);
        for room in [text.len(), units.len() * 3 + 64] {
            let mut bytes = vec![0xff; room];
            assert_eq!((utf16_to_utf8(units, &mut bytes), utf8_length_of(units)), (text.len(), text.len()));
            assert!(bytes.starts_with(text.as_bytes()) && bytes[text.len()..].iter().all(|&byte| byte == 0xff));
        }
        let cut = &text.as_bytes()[..text.len().saturating_sub(1)];
        let mut back = vec![0; cut.len() + 1];
        let length = utf8_to_utf16(cut, &mut back);
        assert_eq!(String::from_utf16_lossy(&back[..length]), String::from_utf8_lossy(cut));
    }
}
