//! The byte work of Buffer's methods. Ranges are clamped here, since a buffer may shrink after JavaScript checked them.

use gyre_engine::{Binding, Buffer, Bytes, Cx, Error, Function, Index, Result, Str, Value, binding};
use gyre_runtime::Data;
use gyre_runtime::encoding::{Encoding, clamped};
use memchr::memmem;

pub(crate) const BINDING: Binding = binding!(pure "buffer", [set_buffer_class, new_buffer, buffer_within, copy_of_part, join_bytes, buffer_of_text, compare_bytes, copy_bytes, fill_bytes, find_byte, find_bytes, pin, swap_bytes, mask_bytes]);

fn part<'a>(cx: &'a Cx<'_>, view: Bytes<'_>, start: Index, end: Index) -> &'a [u8] {
    let bytes = view.get(cx);
    &bytes[clamped(start.0, end.0, bytes.len())]
}

fn set_buffer_class(cx: &mut Cx, constructor: Function) -> Result<()> {
    cx.set_buffer_class(constructor)
}

fn new_buffer<'s>(cx: &mut Cx<'s>, length: usize) -> Result<Bytes<'s>> {
    cx.buffer(length)
}

/// `undefined` for an empty range, and for a view that is not plain.
fn buffer_within<'s>(cx: &mut Cx<'s>, view: Bytes, start: usize, end: usize) -> Result<Option<Bytes<'s>>> {
    cx.buffer_within(view, start..end)
}

fn copy_of_part<'s>(cx: &mut Cx<'s>, view: Bytes, start: Index, end: Index) -> Result<Value<'s>> {
    cx.buffer_with_part(view, clamped(start.0, end.0, view.get(cx).len()))
}

fn join_bytes(cx: &mut Cx, parts: Vec<Bytes>, length: usize) -> Result<Buffer<Vec<u8>>> {
    gyre_runtime::join_bytes(cx, parts, length).map(Buffer)
}

fn buffer_of_text(cx: &mut Cx, text: Str, encoding: Encoding) -> Result<Buffer<Vec<u8>>> {
    Ok(Buffer(encoding.encode(text.chars(cx))))
}

fn compare_bytes(
    cx: &mut Cx,
    a: Bytes,
    a_start: Index,
    a_end: Index,
    b: Bytes,
    b_start: Index,
    b_end: Index,
) -> Result<i32> {
    Ok(part(cx, a, a_start, a_end).cmp(part(cx, b, b_start, b_end)) as i32)
}

/// Copies what fits, and returns how much that was.
fn copy_bytes(cx: &mut Cx, source: Bytes, start: Index, end: Index, target: Bytes, offset: Index) -> Result<usize> {
    let from = clamped(start.0, end.0, source.get(cx).len());
    let to = clamped(offset.0, offset.0.saturating_add(from.len()), target.get(cx).len());
    source.copy_to(cx, from.start..from.start + to.len(), target, to.start)?;
    Ok(to.len())
}

fn fill_bytes(cx: &mut Cx, target: Bytes, pattern: Bytes, start: Index, end: Index) -> Result<()> {
    let mut filled = copy_bytes(cx, pattern, Index(0), Index(end.0.saturating_sub(start.0)), target, start)?;
    let bytes = target.get_mut(cx);
    let range = clamped(start.0, end.0, bytes.len());
    let bytes = &mut bytes[range];
    while filled > 0 && filled < bytes.len() {
        let count = filled.min(bytes.len() - filled);
        bytes.copy_within(..count, filled);
        filled += count;
    }
    Ok(())
}

/// Searches the bytes before `end` from `start`, which counts from the back if it is negative.
fn search(haystack: &[u8], needle: &[u8], start: f64, end: f64, is_forward: bool, step: usize) -> Option<usize> {
    let haystack = &haystack[..haystack.len() / step * step];
    let start = if start < 0.0 { start + haystack.len() as f64 } else { start };
    let haystack = &haystack[clamped(0, end as usize, haystack.len())];
    if needle.is_empty() {
        return Some((start as usize).min(haystack.len()));
    }
    let needle = Some(&needle[..needle.len() / step * step]).filter(|needle| !needle.is_empty())?;
    let mut from = start as usize / step * step;
    if !is_forward && start < 0.0 {
        return None;
    }
    loop {
        let found = if is_forward {
            from + memmem::find(haystack.get(from..)?, needle)?
        } else {
            memmem::rfind(&haystack[..from.saturating_add(needle.len()).min(haystack.len())], needle)?
        };
        if found % step == 0 {
            return Some(found);
        }
        from = if is_forward { found + 1 } else { found - 1 };
    }
}

fn index(found: Option<usize>) -> Result<i64> {
    Ok(found.map_or(-1, |index| index as i64))
}

fn find_byte(cx: &mut Cx, haystack: Bytes, byte: u8, start: f64, end: f64, is_forward: bool) -> Result<i64> {
    let length = haystack.get(cx).len() as f64;
    let start = if start < 0.0 { start + length } else { start };
    index(if is_forward {
        memchr::memchr(byte, part(cx, haystack, Index(start as usize), Index(end as usize)))
            .map(|found| found + start as usize)
    } else {
        memchr::memrchr(byte, part(cx, haystack, Index(0), Index(end.min(start + 1.0) as usize)))
    })
}

/// With `is_wide` the bytes are UTF-16, and a match must start on a character.
fn find_bytes(
    cx: &mut Cx,
    haystack: Bytes,
    needle: Data,
    start: f64,
    end: f64,
    is_forward: bool,
    is_wide: bool,
) -> Result<i64> {
    index(search(haystack.get(cx), &needle.get(cx), start, end, is_forward, if is_wide { 2 } else { 1 }))
}

fn pin(cx: &mut Cx, memory: Bytes) -> Result<()> {
    memory.pin(cx);
    Ok(())
}

fn swap_bytes(cx: &mut Cx, view: Bytes, width: u8) -> Result<()> {
    fn reverse_each<const WIDTH: usize>(bytes: &mut [u8]) {
        bytes.as_chunks_mut::<WIDTH>().0.iter_mut().for_each(|word| word.reverse());
    }
    let reverse = match width {
        2 => reverse_each::<2>,
        4 => reverse_each::<4>,
        8 => reverse_each::<8>,
        _ => return Err(Error::range_error("Expected a width of 2, 4 or 8")),
    };
    reverse(view.get_mut(cx));
    Ok(())
}

/// Takes the exclusive or of a range and `key`, repeated with its low byte first.
fn mask_bytes(cx: &mut Cx, view: Bytes, start: usize, length: usize, key: i32) -> Result<()> {
    let (words, rest) = view.slice_mut(cx, start, length)?.as_chunks_mut();
    words.iter_mut().for_each(|word| *word = (i32::from_le_bytes(*word) ^ key).to_le_bytes());
    rest.iter_mut().zip(key.to_le_bytes()).for_each(|(byte, mask)| *byte ^= mask);
    Ok(())
}
