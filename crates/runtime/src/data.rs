//! An argument that may be given as bytes or as text.

use std::borrow::Cow;

use gyre_engine::{Bytes, Cx, Error, FromJs, Result, Str, Value};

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

/// For a length that a script chooses, where `to_vec` would end the process if the system refused the memory.
pub fn copy_of(bytes: &[u8]) -> Result<Vec<u8>> {
    let refused = |_| Error::range_error("Failed to allocate memory").with_code("ERR_MEMORY_ALLOCATION_FAILED");
    let mut copy = Vec::new();
    copy.try_reserve_exact(bytes.len()).map_err(refused)?;
    copy.extend_from_slice(bytes);
    Ok(copy)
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
