//! The contents of buffers and their views.
//!
//! The address and length are read at each access, so a buffer that was moved, shrunk or detached is seen as it is.
//! Another thread may write to a shared buffer meanwhile: treat the bytes as untrusted and check nothing twice.

use std::mem::ManuallyDrop;
use std::ops::Range;

use mozjs::jsapi;

use crate::convert::expected;
use crate::value::typed_value;
use crate::{Chars, Cx, Error, FromJs, IntoJs, Result, Str, Value, shim};

/// Up to this size the engine keeps the bytes inside the object, which beats adopting an allocation.
const INLINE_LIMIT: usize = 96;
/// The engine's limit, in bytes.
const LONGEST_ARRAY: usize = 8 << 30;

typed_value!(
    /// A typed array, a `DataView`, an `ArrayBuffer` or a `SharedArrayBuffer`.
    Bytes
);

/// Bytes that become an `ArrayBuffer`. A `Vec<u8>` is adopted without a copy.
pub struct ArrayBuffer<B>(pub B);

impl<'s> Bytes<'s> {
    /// # Safety
    /// This must be a new, empty `Uint8Array`, and `bytes` must be longer than `INLINE_LIMIT`.
    pub(crate) unsafe fn adopt(self, cx: &mut Cx<'_>, bytes: Vec<u8>) -> Result<Value<'s>> {
        // SAFETY: the caller's promise.
        let is_given = bytes.len() <= LONGEST_ARRAY
            && unsafe { shim::give_bytes(cx.raw, self.0.raw().to_object(), trimmed(bytes)) };
        if is_given { Ok(self.0) } else { Err(allocation_failed()) }
    }

    #[inline]
    pub fn get<'a>(self, _: &'a Cx<'_>) -> &'a [u8] {
        // SAFETY: the borrow of the context rules out a collection, a script and a mutable borrow of any buffer.
        unsafe { &*self.contents() }
    }

    #[inline]
    pub fn get_mut<'a>(self, _: &'a mut Cx<'_>) -> &'a mut [u8] {
        // SAFETY: the borrow of the context rules out a collection, a script and any other borrow of a buffer.
        unsafe { &mut *self.contents() }
    }

    /// `length` bytes from `offset`, or a `RangeError`.
    #[inline]
    pub fn slice<'a>(self, cx: &'a Cx<'_>, offset: usize, length: usize) -> Result<&'a [u8]> {
        self.get(cx).get(span(offset, length)).ok_or_else(out_of_bounds)
    }

    #[inline]
    pub fn slice_mut<'a>(self, cx: &'a mut Cx<'_>, offset: usize, length: usize) -> Result<&'a mut [u8]> {
        self.get_mut(cx).get_mut(span(offset, length)).ok_or_else(out_of_bounds)
    }

    /// Lends a string's characters together with these bytes, for encoding in place.
    #[inline]
    pub fn with_chars<'a>(self, cx: &'a mut Cx<'_>, text: Str<'_>) -> (&'a mut [u8], Chars<'a>) {
        // SAFETY: the borrow of the context lasts for 'a, and a string never shares memory with a buffer.
        let chars = unsafe { text.chars_unbounded() };
        (self.get_mut(cx), chars)
    }

    /// From now on the buffer cannot be detached, transferred or resized.
    pub fn pin(self, _: &mut Cx<'_>) {
        // SAFETY: the object is rooted, and is a buffer or a view; one that is already pinned stays so.
        unsafe { jsapi::PinArrayBufferOrViewLength(self.0.raw().to_object(), true) };
    }

    /// The two may overlap.
    #[inline]
    pub fn copy_to(self, _: &mut Cx<'_>, from: Range<usize>, target: Bytes<'_>, offset: usize) -> Result<()> {
        let (source, target) = (self.contents(), target.contents());
        if span(from.start, from.len()).end > source.len() || span(offset, from.len()).end > target.len() {
            return Err(out_of_bounds());
        }
        // SAFETY: both ranges were just checked, and the borrow of the context rules out a reference to either.
        unsafe { source.cast::<u8>().add(from.start).copy_to(target.cast::<u8>().add(offset), from.len()) };
        Ok(())
    }

    #[inline(always)]
    fn contents(self) -> *mut [u8] {
        let object = self.0.raw().to_object();
        // SAFETY: the object is live.
        let (start, length) =
            unsafe { shim::plain_typed_array_contents(object) }.unwrap_or_else(|| self.other_contents());
        std::ptr::slice_from_raw_parts_mut(if length == 0 { std::ptr::dangling_mut() } else { start }, length)
    }

    #[inline(never)]
    fn other_contents(self) -> (*mut u8, usize) {
        let object = self.0.raw().to_object();
        let (mut length, mut is_shared, mut start) = (0, false, std::ptr::null_mut());
        // SAFETY: `from_js` checked that the object is one of the two.
        unsafe {
            if jsapi::JS_GetObjectAsArrayBufferView(object, &mut length, &mut is_shared, &mut start).is_null() {
                jsapi::GetArrayBufferMaybeSharedLengthAndData(object, &mut length, &mut is_shared, &mut start);
            }
        }
        (start, length)
    }
}

#[inline]
fn span(offset: usize, length: usize) -> Range<usize> {
    offset..offset.saturating_add(length)
}

/// For a length that a script chooses, where `with_capacity` would end the process if the system refused the memory.
pub fn room_for(length: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(length).map_err(|_| allocation_failed())?;
    Ok(bytes)
}

/// See [`room_for`].
pub fn copy_of(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut copy = room_for(bytes.len())?;
    copy.extend_from_slice(bytes);
    Ok(copy)
}

#[cold]
pub fn allocation_failed() -> Error {
    Error::range_error("Failed to allocate memory").with_code("ERR_MEMORY_ALLOCATION_FAILED")
}

/// The collector counts the length, so it must not be far below what is really held.
fn trimmed(mut bytes: Vec<u8>) -> Vec<u8> {
    if bytes.capacity() / 2 > bytes.len() {
        bytes.shrink_to_fit();
    }
    bytes
}

#[cold]
fn out_of_bounds() -> Error {
    Error::range_error("Attempt to access memory outside buffer bounds").with_code("ERR_BUFFER_OUT_OF_BOUNDS")
}

impl<'s> Value<'s> {
    #[inline]
    pub fn as_bytes(self) -> Option<Bytes<'s>> {
        let object = self.as_object()?.ptr();
        // SAFETY: the object is live.
        let is_bytes = unsafe {
            shim::plain_typed_array_contents(object).is_some()
                || jsapi::JS_IsArrayBufferViewObject(object)
                || jsapi::IsArrayBufferObjectMaybeShared(object)
        };
        is_bytes.then_some(Bytes(self))
    }
}

impl<'s> FromJs<'s> for Bytes<'s> {
    #[inline]
    fn from_js(_: &mut Cx<'s>, value: Value<'s>) -> Result<Self> {
        value.as_bytes().ok_or_else(|| expected("an ArrayBuffer or a view of one"))
    }
}

impl IntoJs for ArrayBuffer<&[u8]> {
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        if self.0.len() > INLINE_LIMIT {
            return ArrayBuffer(self.0.to_vec()).into_js(cx);
        }
        // SAFETY: the context is live.
        let buffer = cx.adopt(unsafe { jsapi::NewArrayBuffer(cx.raw, self.0.len()) })?;
        Bytes(buffer.0).get_mut(cx).copy_from_slice(self.0);
        Ok(buffer.0)
    }
}

impl IntoJs for ArrayBuffer<Vec<u8>> {
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        if self.0.len() <= INLINE_LIMIT {
            return ArrayBuffer(self.0.as_slice()).into_js(cx);
        }
        let mut bytes = ManuallyDrop::new(trimmed(self.0));
        // SAFETY: the memory is from `malloc` (see `ALLOCATOR`), and the engine frees it whether or not it succeeds.
        let buffer = unsafe { jsapi::NewArrayBufferWithContents(cx.raw, bytes.len(), bytes.as_mut_ptr().cast()) };
        cx.adopt(buffer).map(Value::from)
    }
}

/// A `Uint8Array`.
impl IntoJs for Vec<u8> {
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        if self.len() <= INLINE_LIMIT {
            return self.as_slice().into_js(cx);
        }
        cx.make_room_for(self.len());
        let empty = byte_array(cx, 0)?;
        // SAFETY: the array is new, and the bytes are long.
        unsafe { empty.adopt(cx, self) }
    }
}

/// A `Uint8Array`.
impl IntoJs for &[u8] {
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        if self.len() > INLINE_LIMIT {
            return self.to_vec().into_js(cx);
        }
        let array = byte_array(cx, self.len())?;
        array.get_mut(cx).copy_from_slice(self);
        Ok(array.0)
    }
}

fn byte_array<'s>(cx: &mut Cx<'s>, length: usize) -> Result<Bytes<'s>> {
    // SAFETY: the context is live.
    cx.adopt(unsafe { jsapi::JS_NewUint8Array(cx.raw, length) }).map(|array| Bytes(array.0))
}
