//! Strings, read in place as Latin-1 or UTF-16.

use std::borrow::Cow;
use std::cell::RefCell;

use encoding_rs::mem;
use mozjs::jsapi::{self, JSString};
use mozjs::jsval::StringValue;
use rustc_hash::FxHashMap;

use crate::convert::expected;
use crate::value::typed_value;
use crate::{Cx, FromJs, IntoJs, Result, Value, shim, unicode};

typed_value!(
    /// A string whose characters lie in one piece.
    Str
);

#[derive(Clone, Copy)]
pub enum Chars<'a> {
    Latin1(&'a [u8]),
    Utf16(&'a [u16]),
}

/// Bytes that become a string of one character each. For ASCII that skips a check.
pub struct Latin1<B>(pub B);

/// Characters that become a string without a copy.
pub enum OwnedChars {
    Latin1(Vec<u8>),
    Utf16(Vec<u16>),
}

/// One of a few fixed ASCII names. Its string is made once.
pub struct Pinned(pub &'static str);

#[derive(Default)]
struct PinnedStrings(RefCell<FxHashMap<*const str, *mut JSString>>);

/// A short ASCII name that recurs. Equal ones share one string, which is quick to compare and to use as a key.
pub struct Interned<'a>(pub &'a str);

impl<'a> Chars<'a> {
    /// Borrows if the text is ASCII. A lone surrogate becomes U+FFFD.
    #[inline]
    pub fn to_utf8(self) -> Cow<'a, str> {
        match self {
            // SAFETY: ASCII is UTF-8. The standard library's test of it is the quicker one.
            Self::Latin1(bytes) if bytes.is_ascii() => Cow::Borrowed(unsafe { str::from_utf8_unchecked(bytes) }),
            Self::Latin1(bytes) => mem::decode_latin1(bytes),
            Self::Utf16(units) => {
                let mut bytes = vec![0; units.len() * 3];
                let length = unicode::utf16_to_utf8(units, &mut bytes);
                bytes.truncate(length);
                // SAFETY: the conversion writes well-formed UTF-8.
                Cow::Owned(unsafe { String::from_utf8_unchecked(bytes) })
            }
        }
    }
}

impl Str<'_> {
    #[inline]
    pub fn chars<'a>(self, _: &'a Cx<'_>) -> Chars<'a> {
        // SAFETY: the string is linear and rooted, and the borrow of the context rules out a collection.
        unsafe { self.chars_unbounded() }
    }

    #[inline]
    pub fn to_utf8<'a>(self, cx: &'a Cx<'_>) -> Cow<'a, str> {
        self.chars(cx).to_utf8()
    }

    /// # Safety
    /// Nothing may collect garbage during `'a`.
    #[inline]
    pub(crate) unsafe fn chars_unbounded<'a>(self) -> Chars<'a> {
        // SAFETY: the string is linear and rooted; the caller bounds the life of its characters.
        unsafe { shim::linear_chars(self.ptr()) }
    }

    pub(crate) fn ptr(self) -> *mut JSString {
        self.0.raw().to_string()
    }
}

impl<'s> Cx<'s> {
    #[inline]
    pub(crate) fn adopt_string(&self, string: *mut JSString) -> Result<Value<'s>> {
        // SAFETY: a string that the engine has just returned is live, and is rooted at once.
        Ok(self.local(StringValue(unsafe { self.non_null(string)?.as_ref() })))
    }

    /// A copy of a string that the engine returned, if it did.
    pub(crate) fn copy_string(&mut self, string: *mut JSString) -> Option<String> {
        let value = self.adopt_string(string).ok()?;
        String::from_js(self, value).ok()
    }
}

impl<'s> FromJs<'s> for Str<'s> {
    #[inline]
    fn from_js(cx: &mut Cx<'s>, value: Value<'s>) -> Result<Self> {
        if !value.is_string() {
            return Err(expected("a string"));
        }
        // SAFETY: the string is rooted, and a rope is flattened in place.
        unsafe {
            let string = value.raw().to_string();
            if !shim::is_linear(string) {
                cx.non_null(jsapi::JS_EnsureLinearString(cx.raw, string))?;
            }
        }
        Ok(Self(value))
    }
}

impl<'s> FromJs<'s> for String {
    #[inline]
    fn from_js(cx: &mut Cx<'s>, value: Value<'s>) -> Result<Self> {
        Ok(Str::from_js(cx, value)?.to_utf8(cx).into_owned())
    }
}

impl IntoJs for Chars<'_> {
    #[inline]
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        cx.make_room_for(match self {
            Self::Latin1(bytes) => bytes.len(),
            Self::Utf16(units) => size_of_val(units),
        });
        // SAFETY: the engine copies from a live slice, which is not its own since `cx` is borrowed mutably.
        cx.adopt_string(unsafe {
            match self {
                Self::Latin1(bytes) => jsapi::JS_NewStringCopyN(cx.raw, bytes.as_ptr().cast(), bytes.len()),
                Self::Utf16(units) => jsapi::JS_NewUCStringCopyN(cx.raw, units.as_ptr(), units.len()),
            }
        })
    }
}

impl<B: AsRef<[u8]>> IntoJs for Latin1<B> {
    #[inline]
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        Chars::Latin1(self.0.as_ref()).into_js(cx)
    }
}

impl IntoJs for OwnedChars {
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        cx.make_room_for(match &self {
            Self::Latin1(bytes) => bytes.len(),
            Self::Utf16(units) => size_of_val(units.as_slice()),
        });
        // SAFETY: the context is borrowed mutably, and there are characters.
        let string = unsafe {
            match self {
                Self::Latin1(bytes) if !bytes.is_empty() => {
                    shim::adopt_chars(cx.raw, bytes.into(), shim::new_latin1_string)
                }
                Self::Utf16(units) if !units.is_empty() => {
                    shim::adopt_chars(cx.raw, units.into(), shim::new_utf16_string)
                }
                _ => return "".into_js(cx),
            }
        };
        cx.adopt_string(string)
    }
}

impl IntoJs for Pinned {
    #[inline]
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        let strings = &cx.state::<PinnedStrings>().0;
        if let Some(&string) = strings.borrow().get(&std::ptr::from_ref(self.0)) {
            return cx.adopt_string(string);
        }
        // SAFETY: the engine copies from a live slice. It neither moves nor frees a pinned atom.
        let string =
            cx.non_null(unsafe { jsapi::JS_AtomizeAndPinStringN(cx.raw, self.0.as_ptr().cast(), self.0.len()) })?;
        strings.borrow_mut().insert(self.0, string.as_ptr());
        cx.adopt_string(string.as_ptr())
    }
}

impl IntoJs for Interned<'_> {
    #[inline]
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        // SAFETY: the engine copies from a live slice.
        cx.adopt_string(unsafe { jsapi::JS_AtomizeStringN(cx.raw, self.0.as_ptr().cast(), self.0.len()) })
    }
}

impl IntoJs for &str {
    #[inline]
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        if self.is_ascii() {
            return Latin1(self).into_js(cx);
        }
        let mut units = vec![0; self.len() + 1];
        let length = unicode::utf8_to_utf16(self.as_bytes(), &mut units);
        Chars::Utf16(&units[..length]).into_js(cx)
    }
}

impl IntoJs for String {
    #[inline]
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        self.as_str().into_js(cx)
    }
}

impl IntoJs for Cow<'_, str> {
    #[inline]
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        (*self).into_js(cx)
    }
}
