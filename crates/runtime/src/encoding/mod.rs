//! Text to bytes and back: the natives under Buffer, TextEncoder, TextDecoder, atob and btoa.

mod codec;

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use encoding_rs::{CoderResult, Decoder, DecoderResult};
use gyre_engine::{
    ArrayBuffer, Binding, Bytes, Chars, Cx, Error, FromJs, Index, IntoJs, Latin1, Result, Str, Value, binding, unicode,
};

pub use codec::Encoding;
use codec::{Filled, Scratch};

pub(crate) const BINDING: Binding = binding!(
    pure "encoding",
    [
        encode,
        encode_into,
        decode,
        utf8_length,
        utf16_length,
        is_ascii,
        is_utf8,
        decode_utf8,
        encoding_for_label,
        create_decoder,
        decode_chunk,
        atob,
        btoa,
    ]
);

/// Node's limit, which programs test for by its error code.
const MAX_STRING_LENGTH: usize = (1 << 29) - 24;
/// A string of more characters takes the scratch memory for its own.
const MOST_COPIED: usize = 32 << 10;
const UTF8_BOM: &[u8] = b"\xef\xbb\xbf";

impl<'s> FromJs<'s> for Encoding {
    fn from_js(cx: &mut Cx<'s>, value: Value<'s>) -> Result<Self> {
        Self::ALL.get(usize::from_js(cx, value)?).copied().ok_or_else(|| Error::type_error("Expected an encoding"))
    }
}

/// The part of `start..end` that lies within `length` bytes.
#[inline]
pub fn clamped(start: usize, end: usize, length: usize) -> Range<usize> {
    let end = end.min(length);
    start.min(end)..end
}

fn check_string_length(length: usize) -> Result<()> {
    if length <= MAX_STRING_LENGTH {
        return Ok(());
    }
    let message = format!("Cannot create a string longer than {MAX_STRING_LENGTH:#x} characters");
    Err(Error::new(message).with_code("ERR_STRING_TOO_LONG"))
}

fn encode(cx: &mut Cx, text: Str, encoding: Encoding) -> Result<ArrayBuffer<Vec<u8>>> {
    Ok(ArrayBuffer(encoding.encode(text.chars(cx))))
}

fn encode_into(cx: &mut Cx, text: Str, encoding: Encoding, target: Bytes, offset: Index, room: Index) -> Result<usize> {
    let (bytes, chars) = target.with_chars(cx, text);
    let range = clamped(offset.0, offset.0.saturating_add(room.0), bytes.len());
    Ok(encoding.encode_into(chars, &mut bytes[range]))
}

/// Bytes that become a string.
pub struct Decoded<'a>(Encoding, &'a [u8]);

impl Encoding {
    pub fn decode(self, bytes: &[u8]) -> Decoded<'_> {
        Decoded(self, bytes)
    }
}

impl IntoJs for Decoded<'_> {
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        let Self(encoding, bytes) = self;
        check_string_length(encoding.least_decoded_length(bytes.len()))?;
        if encoding == Encoding::Utf8 && bytes.len() <= MAX_STRING_LENGTH && bytes.is_ascii() {
            return Latin1(bytes).into_js(cx);
        }
        make_string(cx, |_, scratch| Ok(encoding.decode_into(bytes, scratch)))
    }
}

/// The engine may move a buffer while it makes a string, so the characters wait in scratch memory.
fn make_string<'s>(cx: &mut Cx<'s>, fill: impl FnOnce(&Cx<'s>, &mut Scratch) -> Result<Filled>) -> Result<Value<'s>> {
    let kept = cx.state::<Cell<Scratch>>();
    let mut scratch = kept.take();
    let filled = fill(cx, &mut scratch)?;
    let length = codec::length_of(scratch.chars(filled));
    check_string_length(length)?;
    if length > MOST_COPIED {
        return scratch.into_chars(filled).into_js(cx);
    }
    let string = scratch.chars(filled).into_js(cx)?;
    kept.set(scratch);
    Ok(string)
}

fn decode<'s>(cx: &mut Cx<'s>, source: Bytes<'s>, encoding: Encoding, start: Index, end: Index) -> Result<Value<'s>> {
    make_string(cx, |cx, scratch| {
        let bytes = source.get(cx);
        let bytes = &bytes[clamped(start.0, end.0, bytes.len())];
        check_string_length(encoding.least_decoded_length(bytes.len()))?;
        Ok(encoding.decode_into(bytes, scratch))
    })
}

fn utf8_length(cx: &mut Cx, text: Str) -> Result<usize> {
    Ok(codec::utf8_length(text.chars(cx)))
}

fn utf16_length(cx: &mut Cx, utf8: Bytes, length: usize) -> Result<usize> {
    utf8.slice(cx, 0, length).map(simdutf::utf16_length_from_utf8)
}

fn is_ascii(cx: &mut Cx, bytes: Bytes) -> Result<bool> {
    Ok(bytes.get(cx).is_ascii())
}

fn is_utf8(cx: &mut Cx, bytes: Bytes) -> Result<bool> {
    Ok(simdutf::validate_utf8(bytes.get(cx)))
}

/// `undefined` for bad bytes when `is_fatal`, here and in `decode_chunk`.
fn decode_utf8<'s>(cx: &mut Cx<'s>, bytes: Bytes<'s>, is_fatal: bool, keeps_bom: bool) -> Result<Option<Value<'s>>> {
    if is_fatal && !is_utf8(cx, bytes)? {
        return Ok(None);
    }
    let start = if !keeps_bom && bytes.get(cx).starts_with(UTF8_BOM) { UTF8_BOM.len() } else { 0 };
    decode(cx, bytes, Encoding::Utf8, Index(start), Index(usize::MAX)).map(Some)
}

fn standard_encoding(label: &str) -> Option<&'static encoding_rs::Encoding> {
    encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
}

fn encoding_for_label(_: &mut Cx, label: String) -> Result<Option<String>> {
    Ok(standard_encoding(&label).map(|encoding| encoding.name().to_ascii_lowercase()))
}

struct TextStream {
    /// `None` after the last chunk, since the library must not be called again.
    decoder: RefCell<Option<Decoder>>,
    is_fatal: bool,
}

impl TextStream {
    /// Adds to the first `length` of `units`. False for bad bytes, if those are fatal.
    fn feed(&self, decoder: &mut Decoder, bytes: &[u8], units: &mut [u16], length: &mut usize, is_last: bool) -> bool {
        let (is_whole, count) = if self.is_fatal {
            let (outcome, _, count) =
                decoder.decode_to_utf16_without_replacement(bytes, &mut units[*length..], is_last);
            (outcome == DecoderResult::InputEmpty, count)
        } else {
            let (outcome, _, count, _) = decoder.decode_to_utf16(bytes, &mut units[*length..], is_last);
            (outcome == CoderResult::InputEmpty, count)
        };
        *length += count;
        is_whole
    }
}

fn create_decoder(_: &mut Cx, label: String, is_fatal: bool, keeps_bom: bool) -> Result<Rc<TextStream>> {
    let encoding = standard_encoding(&label).ok_or_else(|| Error::range_error("Unknown encoding"))?;
    let decoder =
        if keeps_bom { encoding.new_decoder_without_bom_handling() } else { encoding.new_decoder_with_bom_removal() };
    Ok(Rc::new(TextStream { decoder: RefCell::new(Some(decoder)), is_fatal }))
}

fn decode_chunk<'s>(
    cx: &mut Cx<'s>,
    stream: Rc<TextStream>,
    chunk: Bytes<'s>,
    is_last: bool,
) -> Result<Option<Value<'s>>> {
    let mut decoder = stream.decoder.take().ok_or_else(|| Error::type_error("The decoder has finished"))?;
    let bytes = chunk.get(cx);
    check_string_length(Encoding::Utf8.least_decoded_length(bytes.len()))?;
    let mut units = vec![0; decoder.max_utf16_buffer_length(bytes.len()).unwrap_or_default()];
    // Characters may be cut at both ends. Well-formed UTF-8 between them goes through vector lanes.
    let is_start = |&byte: &u8| byte & 0xc0 != 0x80;
    let starts = bytes.iter().position(is_start).zip(bytes.iter().rposition(is_start));
    let (first, last) = starts.filter(|_| decoder.encoding() == encoding_rs::UTF_8).unwrap_or_default();
    let (mut length, mut rest) = (0, &bytes[first..]);
    let mut is_whole = stream.feed(&mut decoder, &bytes[..first], &mut units, &mut length, false);
    let is_between_characters = is_whole && decoder.latin1_byte_compatible_up_to(&[]).is_some();
    if first < last && is_between_characters && simdutf::validate_utf8(&bytes[first..last]) {
        length += unicode::utf8_to_utf16(&bytes[first..last], &mut units[length..]);
        rest = &bytes[last..];
    }
    is_whole = is_whole && stream.feed(&mut decoder, rest, &mut units, &mut length, is_last);
    stream.decoder.replace((!is_last).then_some(decoder));
    is_whole.then(|| Chars::Utf16(&units[..length]).into_js(cx)).transpose()
}

/// `None` if a character is beyond Latin-1.
fn latin1_of(text: Chars<'_>) -> Option<Vec<u8>> {
    let fits = !matches!(text, Chars::Utf16(units) if !encoding_rs::mem::is_utf16_latin1(units));
    fits.then(|| Encoding::Latin1.encode(text))
}

fn btoa(cx: &mut Cx, text: Str) -> Result<Option<Latin1<String>>> {
    Ok(latin1_of(text.chars(cx)).map(|bytes| Latin1(base64_simd::STANDARD.encode_to_string(bytes))))
}

fn atob(cx: &mut Cx, text: Str) -> Result<Option<Latin1<Vec<u8>>>> {
    Ok(latin1_of(text.chars(cx)).and_then(|digits| base64_simd::forgiving_decode_to_vec(&digits).ok()).map(Latin1))
}
