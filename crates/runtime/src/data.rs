//! An argument that may be given as bytes or as text.

use std::borrow::Cow;

use gyre_engine::{Bytes, Cx, FromJs, Result, Str, Value, copy_of};

/// Bytes, or a string that stands for its UTF-8.
#[derive(Clone, Copy)]
pub enum Data<'s> {
    Text(Str<'s>),
    Bytes(Bytes<'s>),
}

impl Data<'_> {
    pub fn get<'a>(self, cx: &'a Cx<'_>) -> Cow<'a, [u8]> {
        match self {
            Self::Bytes(bytes) => bytes.get(cx).into(),
            Self::Text(text) => match text.to_utf8(cx) {
                Cow::Borrowed(text) => text.as_bytes().into(),
                Cow::Owned(text) => text.into_bytes().into(),
            },
        }
    }

    pub fn to_vec(self, cx: &Cx<'_>) -> Result<Vec<u8>> {
        match self.get(cx) {
            Cow::Owned(bytes) => Ok(bytes),
            Cow::Borrowed(bytes) => copy_of(bytes),
        }
    }
}

impl<'s> FromJs<'s> for Data<'s> {
    fn from_js(cx: &mut Cx<'s>, value: Value<'s>) -> Result<Self> {
        if value.is_string() {
            Str::from_js(cx, value).map(Self::Text)
        } else {
            Bytes::from_js(cx, value).map(Self::Bytes)
        }
    }
}
