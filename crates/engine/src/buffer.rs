//! Node's `Buffer`, made without its constructor.
//!
//! An `ArrayBuffer` never lives in the nursery, so only a full collection frees one. A `Buffer` made here owns its bytes,
//! and gets an `ArrayBuffer` only if a script asks for that or for a view (tcp-bulk).

use std::ops::Range;

use mozjs::jsapi;

use crate::cx::handle;
use crate::{Bytes, Cx, Error, FromJs, Function, IntoJs, Result, Root, Value, copy_of, shim};

/// Memory for a larger one may be refused, and only the constructor reports that as a `RangeError`.
const MOST_OWNED: usize = 256 << 20;

/// Up to this size the engine keeps the bytes in the nursery, which beats any allocation.
const MOST_IN_NURSERY: usize = 1024;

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
        if length > MOST_IN_NURSERY {
            self.make_room_for(length);
        }
        handle!(self, template = class.template.raw().to_object());
        // SAFETY: the template is rooted, and `set_buffer_class` checked its class.
        let buffer = unsafe { shim::new_typed_array_like(self.raw, template, length as i32) };
        self.adopt(buffer).map(|buffer| Bytes(buffer.0))
    }

    /// A `Buffer` with a copy of `range` of `view`.
    #[inline]
    pub fn buffer_with_part(&mut self, view: Bytes<'_>, range: Range<usize>) -> Result<Value<'s>> {
        if range.len() > MOST_IN_NURSERY {
            return Buffer(copy_of(view.slice(self, range.start, range.len())?)?).into_js(self);
        }
        let copy = self.buffer(range.len())?;
        view.copy_to(self, range, copy, 0).map(|()| copy.0)
    }

    /// A `Buffer` over `range` of `view`. `None` unless that is a `Uint8Array` of fixed length, and holds the range.
    #[inline]
    pub fn buffer_within(&mut self, view: Bytes<'_>, range: Range<usize>) -> Result<Option<Bytes<'s>>> {
        let holds_range = view.get(self).get(range.clone()).is_some_and(|part| !part.is_empty());
        let Some(view) = view.0.as_object().filter(|&view| holds_range && shim::is_plain_byte_array(view)) else {
            return Ok(None);
        };
        if !shim::has_array_buffer(view) {
            handle!(self, view = view.ptr());
            // SAFETY: the view is rooted. This gives it an `ArrayBuffer`.
            self.non_null(unsafe { jsapi::JS_GetArrayBufferViewBuffer(self.raw, view, &mut false) })?;
        }
        let buffer = self.buffer(0)?;
        // SAFETY: the buffer is new and empty, the view and the range were checked, and no script has run since.
        self.check(unsafe { shim::lay_over(self.raw, buffer.0.raw().to_object(), view.ptr(), range) })?;
        Ok(Some(buffer))
    }
}

impl IntoJs for Buffer<&[u8]> {
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        if cx.try_state::<BufferClass>().is_none() {
            return self.0.into_js(cx);
        } else if self.0.len() > MOST_IN_NURSERY {
            return Buffer(self.0.to_vec()).into_js(cx);
        }
        let buffer = cx.buffer(self.0.len())?;
        buffer.slice_mut(cx, 0, self.0.len())?.copy_from_slice(self.0);
        Ok(buffer.0)
    }
}

/// A long one is adopted without a copy.
impl IntoJs for Buffer<Vec<u8>> {
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        match cx.try_state::<BufferClass>() {
            None => self.0.into_js(cx),
            Some(_) if self.0.len() <= MOST_IN_NURSERY => Buffer(self.0.as_slice()).into_js(cx),
            Some(_) => {
                cx.make_room_for(self.0.len());
                let empty = cx.buffer(0)?;
                // SAFETY: the buffer is new, and the bytes are long.
                unsafe { empty.adopt(cx, self.0) }
            }
        }
    }
}
