//! Node's `Buffer`, made without its constructor.
//!
//! An `ArrayBuffer` never lives in the nursery, so only a full collection frees one, and it lists every view of itself.
//! A `Buffer` made here owns its bytes and gets an `ArrayBuffer` only if a script asks for it (tcp-bulk), or else is an
//! unlisted view of one that cannot be detached (buffer-frames).

use std::ops::Range;

use crate::cx::handle;
use crate::{ArrayBuffer, Bytes, Cx, Error, FromJs, Function, IntoJs, Result, Root, Value, shim};

/// Copying more than this costs more than the full collections that adopting it brings on.
const MOST_COPIED: usize = 128 << 10;
/// The engine's way of refusing a larger one is a `RangeError`, and only its constructor has that.
const MOST_OWNED: usize = 1 << 20;

/// Bytes that become a `Buffer`, or a `Uint8Array` in a page.
pub struct Buffer<B>(pub B);

struct BufferClass {
    constructor: Root,
    /// An instance that no script can reach.
    template: Root,
}

impl<'s> Cx<'s> {
    /// `constructor` makes a subclass of `Uint8Array` from the same arguments, and does nothing else.
    pub fn set_buffer_class(&mut self, constructor: Function<'_>) -> Result<()> {
        let template = self.construct(constructor, (0,))?;
        if !shim::is_plain_byte_array(template) {
            return Err(Error::type_error("Expected a subclass of Uint8Array"));
        }
        self.add_state(BufferClass { constructor: Root::new(constructor), template: Root::new(template) });
        Ok(())
    }

    fn buffer_class(&self) -> Result<&'s BufferClass> {
        self.try_state().ok_or_else(|| Error::new("There is no Buffer class"))
    }

    /// Filled with zeros.
    #[inline]
    pub fn buffer(&mut self, length: usize) -> Result<Bytes<'s>> {
        let class = self.buffer_class()?;
        if length > MOST_OWNED {
            let buffer = self.construct(class.constructor.get(self), (length,))?;
            return Bytes::from_js(self, buffer.0);
        }
        handle!(self, template = class.template.raw().to_object());
        // SAFETY: the template is rooted, and `set_buffer_class` checked its class.
        let buffer = unsafe { shim::new_typed_array_like(self.raw, template, length as i32) };
        self.adopt(buffer).map(|buffer| Bytes(buffer.0))
    }

    /// A `Buffer` over `range` of `view`. `None` unless that is a `Uint8Array` over [pinned](Bytes::pin) memory.
    #[inline]
    pub fn buffer_within(&mut self, view: Bytes<'_>, range: Range<usize>) -> Result<Option<Bytes<'s>>> {
        let is_pinned = view.0.as_object().is_some_and(shim::is_pinned_byte_array);
        if !is_pinned || view.get(self).get(range.clone()).is_none() {
            return Ok(None);
        }
        let buffer = self.buffer(0)?;
        // SAFETY: the buffer is new and empty, and the view and the range were checked. Pinning is for good.
        unsafe { shim::lay_over(buffer.0.raw().to_object(), view.0.raw().to_object(), range) };
        Ok(Some(buffer))
    }
}

impl IntoJs for Buffer<&[u8]> {
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        if cx.try_state::<BufferClass>().is_none() {
            return self.0.into_js(cx);
        }
        let buffer = cx.buffer(self.0.len())?;
        buffer.slice_mut(cx, 0, self.0.len())?.copy_from_slice(self.0);
        Ok(buffer.0)
    }
}

impl IntoJs for Buffer<Vec<u8>> {
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        match cx.try_state::<BufferClass>() {
            None => self.0.into_js(cx),
            Some(_) if self.0.len() <= MOST_COPIED => Buffer(self.0.as_slice()).into_js(cx),
            Some(class) => cx.construct(class.constructor.get(cx), (ArrayBuffer(self.0),)).map(Value::from),
        }
    }
}
