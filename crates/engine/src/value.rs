//! Rooted references to JavaScript values.

use std::marker::PhantomData;

use mozjs::jsapi::{self, JSObject};
use mozjs::jsval::JSVal;

/// Any value. Copying one is free, and it stays valid for the scope `'s`.
#[derive(Clone, Copy)]
pub struct Value<'s> {
    slot: *const JSVal,
    scope: PhantomData<&'s JSVal>,
}

impl<'s> Value<'s> {
    /// The bits are those of `JS::UndefinedValue()` on 64-bit targets, which a test checks.
    pub const UNDEFINED: Self = Self { slot: &JSVal { asBits_: 0xfff9_8000_0000_0000 }, scope: PhantomData };

    /// # Safety
    /// `slot` must stay in place and be traced for `'s`.
    #[inline]
    pub(crate) unsafe fn at(slot: *const JSVal) -> Self {
        Self { slot, scope: PhantomData }
    }

    #[inline]
    pub(crate) fn raw(self) -> JSVal {
        // SAFETY: the promise made to `at`.
        unsafe { *self.slot }
    }

    #[inline]
    pub(crate) fn handle(self) -> jsapi::HandleValue {
        // SAFETY: the promise made to `at`.
        unsafe { jsapi::HandleValue::from_marked_location(self.slot) }
    }

    #[inline]
    pub fn is_undefined(self) -> bool {
        self.raw().is_undefined()
    }

    #[inline]
    pub fn is_nullish(self) -> bool {
        self.raw().is_null_or_undefined()
    }

    #[inline]
    pub fn as_bool(self) -> Option<bool> {
        self.raw().is_boolean().then(|| self.raw().to_boolean())
    }

    #[inline]
    pub fn as_number(self) -> Option<f64> {
        self.raw().is_number().then(|| self.raw().to_number())
    }

    #[inline]
    pub fn is_string(self) -> bool {
        self.raw().is_string()
    }

    #[inline]
    pub fn as_object(self) -> Option<Object<'s>> {
        self.raw().is_object().then_some(Object(self))
    }

    #[inline]
    pub fn as_function(self) -> Option<Function<'s>> {
        // SAFETY: the object is live.
        self.as_object().filter(|object| unsafe { jsapi::IsCallable(object.ptr()) }).map(|_| Function(self))
    }
}

/// Declares a `Value` that is known to be of one type.
macro_rules! typed_value {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<'s>(pub(crate) $crate::Value<'s>);

        impl<'s> From<$name<'s>> for $crate::Value<'s> {
            #[inline]
            fn from(typed: $name<'s>) -> Self {
                typed.0
            }
        }

        impl $crate::IntoJs for $name<'_> {
            #[inline]
            fn into_js<'s>(self, cx: &mut $crate::Cx<'s>) -> $crate::Result<$crate::Value<'s>> {
                self.0.into_js(cx)
            }
        }
    };
}
pub(crate) use typed_value;

typed_value!(Object);
typed_value!(
    /// Anything callable.
    Function
);

impl Object<'_> {
    #[inline]
    pub(crate) fn ptr(self) -> *mut JSObject {
        self.0.raw().to_object()
    }

    #[inline]
    pub(crate) fn class(self) -> &'static jsapi::JSClass {
        // SAFETY: every object has a class, and classes are static.
        unsafe { &*mozjs::rust::get_object_class(self.ptr()) }
    }
}

#[test]
fn the_undefined_constant_matches_the_engine() {
    assert!(Value::UNDEFINED.is_undefined());
}
