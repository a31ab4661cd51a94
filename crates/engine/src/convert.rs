//! Conversions between Rust and JavaScript values.
//!
//! Those from JavaScript are strict: a wrong type is a `TypeError`, and nothing is coerced, so no user code runs.
//! Only reading an array or a tuple can reach a getter.

use mozjs::jsapi;
use mozjs::jsval::{BigIntValue, BooleanValue, DoubleValue, Int32Value, JSVal, NullValue};

use crate::object::value_array;
use crate::{Cx, Error, Function, Object, Result, Root, Value};

/// The most elements that become a `Vec`, so that a sparse array cannot exhaust memory.
const MAX_LIST_LENGTH: u32 = 1 << 24;

pub trait FromJs<'s>: Sized {
    fn from_js(cx: &mut Cx<'s>, value: Value<'s>) -> Result<Self>;
}

pub trait IntoJs {
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>>;
}

/// The arguments of a call.
pub trait IntoArgs {
    /// The slice is not rooted: `call` must hand it to the engine before anything can collect.
    #[doc(hidden)]
    fn with_args<'s, R>(self, cx: &mut Cx<'s>, call: impl FnOnce(&Cx<'s>, &[JSVal]) -> Result<R>) -> Result<R>;
}

/// `null`. Both `()` and `None` become `undefined`.
pub struct Null;

pub struct BigInt<T>(pub T);

/// Any number as a position: a fraction is cut off, NaN and what is negative become 0, and infinity the largest.
#[derive(Clone, Copy)]
pub struct Index(pub usize);

#[cold]
pub(crate) fn expected(what: &str) -> Error {
    Error::type_error(format!("Expected {what}")).with_code("ERR_INVALID_ARG_TYPE")
}

macro_rules! from_js {
    ($($type:ty, $what:literal, $convert:expr;)*) => {$(
        impl<'s> FromJs<'s> for $type {
            #[inline]
            fn from_js(_: &mut Cx<'s>, value: Value<'s>) -> Result<Self> {
                $convert(value).ok_or_else(|| expected($what))
            }
        }
    )*};
}

from_js! {
    Value<'s>, "a value", Some;
    Root, "a value", |value| Some(Root::new(value));
    Object<'s>, "an object", Value::as_object;
    Function<'s>, "a function", Value::as_function;
    bool, "a boolean", Value::as_bool;
    f64, "a number", Value::as_number;
    u8, "an 8-bit unsigned integer", integer;
    u16, "a 16-bit unsigned integer", integer;
    u32, "a 32-bit unsigned integer", integer;
    i32, "a 32-bit integer", integer;
    u64, "an unsigned integer", integer;
    i64, "an integer", integer;
    usize, "an unsigned integer", integer;
    Index, "a number", index;
}

#[inline]
fn index(value: Value<'_>) -> Option<Index> {
    if value.raw().is_int32() {
        return Some(Index(value.raw().to_int32().max(0) as usize));
    }
    value.as_number().map(|number| Index(number as usize))
}

#[inline]
fn integer<T: TryFrom<i64>>(value: Value<'_>) -> Option<T> {
    if value.raw().is_int32() {
        return T::try_from(value.raw().to_int32().into()).ok();
    }
    let number = value.as_number()?;
    T::try_from(Some(number as i64).filter(|&whole| whole as f64 == number)?).ok()
}

/// Takes any value, and keeps nothing of it.
impl<'s> FromJs<'s> for () {
    fn from_js(_: &mut Cx<'s>, _: Value<'s>) -> Result<Self> {
        Ok(())
    }
}

/// `null` and `undefined` are `None`.
impl<'s, T: FromJs<'s>> FromJs<'s> for Option<T> {
    #[inline]
    fn from_js(cx: &mut Cx<'s>, value: Value<'s>) -> Result<Self> {
        if value.is_nullish() { Ok(None) } else { T::from_js(cx, value).map(Some) }
    }
}

/// From an array. For the contents of a buffer, take `Bytes`.
impl<'s, T: FromJs<'s>> FromJs<'s> for Vec<T> {
    fn from_js(cx: &mut Cx<'s>, value: Value<'s>) -> Result<Self> {
        let array = Object::from_js(cx, value)?;
        let length: u32 = cx.get(array, crate::Interned("length"))?;
        if length > MAX_LIST_LENGTH {
            return Err(Error::range_error(format!("A list may have at most {MAX_LIST_LENGTH} elements")));
        }
        (0..length).map(|index| cx.get(array, index)).collect()
    }
}

macro_rules! into_js {
    ($($type:ty, $convert:expr;)*) => {$(
        impl IntoJs for $type {
            #[inline]
            fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
                Ok(cx.local($convert(self)))
            }
        }
    )*};
}

into_js! {
    Value<'_>, Value::raw;
    &Root, Root::raw;
    Root, |root: Root| root.raw();
    Null, |_| NullValue();
    bool, BooleanValue;
    f64, number;
    i32, Int32Value;
    u16, |n: u16| Int32Value(n.into());
    u32, |n: u32| i32::try_from(n).map_or_else(|_| DoubleValue(n.into()), Int32Value);
    u64, |n: u64| i32::try_from(n).map_or_else(|_| large(|| n as f64), Int32Value);
    i64, |n: i64| i32::try_from(n).map_or_else(|_| large(|| n as f64), Int32Value);
    usize, |n: usize| i32::try_from(n).map_or_else(|_| large(|| n as f64), Int32Value);
}

#[cold]
fn large(number: impl FnOnce() -> f64) -> JSVal {
    DoubleValue(number())
}

/// Whole numbers stay integers for the JIT, and a NaN's payload must not be taken for a pointer.
#[inline]
fn number(number: f64) -> JSVal {
    let whole = number as i32;
    if f64::from(whole).to_bits() == number.to_bits() {
        Int32Value(whole)
    } else {
        DoubleValue(if number.is_nan() { f64::NAN } else { number })
    }
}

impl IntoJs for () {
    #[inline]
    fn into_js<'s>(self, _: &mut Cx<'s>) -> Result<Value<'s>> {
        Ok(Value::UNDEFINED)
    }
}

impl<T: IntoJs> IntoJs for Option<T> {
    #[inline]
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        self.map_or(Ok(Value::UNDEFINED), |value| value.into_js(cx))
    }
}

/// An array. A `Vec<u8>` becomes a `Uint8Array` instead.
impl<T: IntoJs> IntoJs for Vec<T> {
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        cx.array(self).map(Value::from)
    }
}

impl<T: IntoJs, const N: usize> IntoJs for [T; N] {
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        cx.array(self).map(Value::from)
    }
}

/// An array, made in one step.
pub struct Numbers<const N: usize>(pub [f64; N]);

impl<const N: usize> IntoJs for Numbers<N> {
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        // SAFETY: the context is live, and numbers need no rooting.
        cx.adopt(unsafe { jsapi::NewArrayObject(cx.raw, &value_array(&self.0.map(number))) }).map(Value::from)
    }
}

macro_rules! big_int {
    ($($type:ty, $make:ident, $read:ident;)*) => {$(
        impl IntoJs for BigInt<$type> {
            fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
                // SAFETY: the context is live, and the new number is rooted at once.
                unsafe { Ok(cx.local(BigIntValue(cx.non_null(jsapi::$make(cx.raw, self.0))?.as_ref()))) }
            }
        }

        /// Wraps around, as a typed array's element does.
        impl<'s> FromJs<'s> for BigInt<$type> {
            fn from_js(_: &mut Cx<'s>, value: Value<'s>) -> Result<Self> {
                // SAFETY: the value is a live BigInt.
                let read = || Self(unsafe { jsapi::$read(value.raw().to_bigint()) });
                value.raw().is_bigint().then(read).ok_or_else(|| expected("a bigint"))
            }
        }
    )*};
}

big_int! {
    i64, BigIntFromInt64, ToBigInt64;
    u64, BigIntFromUint64, ToBigUint64;
}

impl IntoArgs for () {
    #[inline]
    fn with_args<'s, R>(self, cx: &mut Cx<'s>, call: impl FnOnce(&Cx<'s>, &[JSVal]) -> Result<R>) -> Result<R> {
        call(cx, &[])
    }
}

impl IntoArgs for &[Value<'_>] {
    fn with_args<'s, R>(self, cx: &mut Cx<'s>, call: impl FnOnce(&Cx<'s>, &[JSVal]) -> Result<R>) -> Result<R> {
        call(cx, &self.iter().map(|value| value.raw()).collect::<Vec<_>>())
    }
}

/// A tuple is a call's arguments, or an array.
macro_rules! tuples {
    ($($type:ident $index:tt)+) => {
        impl<$($type: IntoJs),+> IntoArgs for ($($type,)+) {
            #[inline]
            fn with_args<'s, R>(
                self,
                cx: &mut Cx<'s>,
                call: impl FnOnce(&Cx<'s>, &[JSVal]) -> Result<R>,
            ) -> Result<R> {
                let values = [$(self.$index.into_js(cx)?),+];
                call(cx, &values.map(Value::raw))
            }
        }

        impl<$($type: IntoJs),+> IntoJs for ($($type,)+) {
            fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
                let values = [$(self.$index.into_js(cx)?),+];
                mozjs::rooted!(in(cx.raw) let items = mozjs::gc::ValueArray::new(values.map(Value::raw)));
                // SAFETY: the elements are rooted in place for the call.
                let array = unsafe {
                    let items = std::slice::from_raw_parts(items.get_ptr(), values.len());
                    jsapi::NewArrayObject(cx.raw, &value_array(items))
                };
                cx.adopt(array).map(Value::from)
            }
        }

        impl<'s, $($type: FromJs<'s>),+> FromJs<'s> for ($($type,)+) {
            fn from_js(cx: &mut Cx<'s>, value: Value<'s>) -> Result<Self> {
                let array = Object::from_js(cx, value)?;
                Ok(($(cx.get::<$type>(array, $index)?,)+))
            }
        }
    };
}

tuples!(A 0);
tuples!(A 0 B 1);
tuples!(A 0 B 1 C 2);
tuples!(A 0 B 1 C 2 D 3);
tuples!(A 0 B 1 C 2 D 3 E 4);
tuples!(A 0 B 1 C 2 D 3 E 4 F 5);
tuples!(A 0 B 1 C 2 D 3 E 4 F 5 G 6);
tuples!(A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7);
