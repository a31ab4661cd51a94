//! The arguments, results and errors of file operations, to and from JavaScript.

use std::ffi::{CString, OsStr};
use std::io;
use std::ops::Deref;
use std::os::unix::ffi::OsStrExt;

use gyre_engine::{ArrayBuffer, Cx, Error, FromJs, IntoJs, Numbers, Result, Value};
use gyre_runtime::{Data, OsError};
use gyre_sys::fs::{Descriptor, FileError, Target};

#[cold]
pub fn thrown(error: FileError) -> Error {
    fn as_path(path: &Option<CString>) -> Option<&std::path::Path> {
        path.as_ref().map(|path| OsStr::from_bytes(path.as_bytes()).as_ref())
    }
    OsError::new(io::Error::from_raw_os_error(-error.errno), error.syscall)
        .on_file(as_path(&error.path), as_path(&error.destination))
        .into()
}

/// Defines an argument type that stands for one from another crate.
macro_rules! argument {
    ($(#[$doc:meta])* $name:ident($inner:ty), |$cx:ident, $value:ident| $convert:expr) => {
        $(#[$doc])*
        pub struct $name(pub $inner);

        impl Deref for $name {
            type Target = $inner;

            fn deref(&self) -> &$inner {
                &self.0
            }
        }

        impl<'s> FromJs<'s> for $name {
            fn from_js($cx: &mut Cx<'s>, $value: Value<'s>) -> Result<Self> {
                $convert.map(Self)
            }
        }
    };
}

argument!(Path(CString), |cx, value| {
    CString::new(&*Data::from_js(cx, value)?.get(cx)).map_err(|_| Error::type_error("A path must not hold a null byte"))
});

argument!(Fd(Descriptor), |cx, value| {
    Descriptor::new(i32::from_js(cx, value)?).ok_or_else(|| Error::range_error("A descriptor must not be negative"))
});

argument!(PathOrFd(Target), |cx, value| match value.as_number() {
    Some(_) => Fd::from_js(cx, value).map(|file| Target::Open(file.0)),
    None => Path::from_js(cx, value).map(|path| Target::Path(path.0)),
});

argument!(
    /// A number, or the digits of one too large to be exact. A negative one is the descriptor's own position.
    Position(Option<u64>),
    |cx, value| match value.as_number() {
        Some(_) => i64::from_js(cx, value).map(|position| position.try_into().ok()),
        None => String::from_js(cx, value)?.parse().map(Some).map_err(|_| Error::type_error("Expected a position")),
    }
);

impl IntoJs for Fd {
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        self.0.number().into_js(cx)
    }
}

/// An array of numbers, or the memory of 64-bit integers.
pub enum Fields<const N: usize> {
    Rounded([f64; N]),
    Exact([i64; N]),
}

impl<const N: usize> Fields<N> {
    pub fn new(values: [i128; N], is_big: bool) -> Self {
        if is_big {
            return Self::Exact(values.map(|value| value as i64));
        }
        // Converting 64 bits is one instruction, where 128 is a call.
        Self::Rounded(values.map(|value| if value < 0 { value as i64 as f64 } else { value as u64 as f64 }))
    }
}

impl<const N: usize> IntoJs for Fields<N> {
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        match self {
            Self::Rounded(values) => Numbers(values).into_js(cx),
            Self::Exact(values) => ArrayBuffer(values.map(i64::to_ne_bytes).as_flattened()).into_js(cx),
        }
    }
}
