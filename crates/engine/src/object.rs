//! Properties, arrays and calls.

use mozjs::jsapi::{self, HandleValueArray};
use mozjs::jsval::JSVal;
use mozjs::rooted;

use crate::cx::handle;
use crate::{Cx, FromJs, IntoArgs, IntoJs, Object, Result, Value};

impl<'s> Cx<'s> {
    pub fn object(&mut self) -> Result<Object<'s>> {
        // SAFETY: the context is live and in a realm, as in every call below; all handles are to rooted slots.
        self.adopt(unsafe { jsapi::JS_NewPlainObject(self.raw) })
    }

    pub fn array<T: IntoJs>(&mut self, items: impl IntoIterator<Item = T>) -> Result<Object<'s>> {
        let items = items.into_iter();
        rooted!(in(self.raw) let mut values = Vec::<JSVal>::with_capacity(items.size_hint().0));
        for item in items {
            let value = self.scope(|cx| item.into_js(cx).map(Value::raw))?;
            values.push(value);
        }
        // SAFETY: see `object`. The elements are rooted in place for the call.
        self.adopt(unsafe { jsapi::NewArrayObject(self.raw, &value_array(&values)) })
    }

    /// May run a getter. The key is a string, a number or a symbol.
    pub fn get<T: FromJs<'s>>(&mut self, object: Object<'_>, key: impl IntoJs) -> Result<T> {
        let raw = self.raw;
        let value = self.with_key(object, key, |cx, target, key| {
            // SAFETY: see `object`.
            cx.output(|out| unsafe { jsapi::JS_GetPropertyById(raw, target, key, out) })
        })?;
        T::from_js(self, value)
    }

    /// Defines an ordinary own property, so no setter runs.
    pub fn set(&mut self, object: Object<'_>, key: impl IntoJs, value: impl IntoJs) -> Result<()> {
        self.scope(|cx| {
            let value = value.into_js(cx)?;
            cx.with_key(object, key, |cx, target, key| {
                // SAFETY: see `object`.
                cx.check(unsafe { jsapi::JS_DefinePropertyById2(cx.raw, target, key, value.handle(), ENUMERABLE) })
            })
        })
    }

    /// Calls with no `this`. `args` is a tuple, or a slice of values.
    #[inline]
    pub fn call<'f>(&mut self, function: impl Into<Value<'f>>, args: impl IntoArgs) -> Result<Value<'s>> {
        let (this, function) = (Value::UNDEFINED.handle(), function.into().handle());
        args.with_args(self, |cx, args| {
            // SAFETY: see `object`. The engine copies the arguments to rooted storage before it can collect.
            cx.output(|out| unsafe { jsapi::Call(cx.raw, this, function, &value_array(args), out) })
        })
    }

    pub fn construct<'f>(&mut self, class: impl Into<Value<'f>>, args: impl IntoArgs) -> Result<Object<'s>> {
        let class = class.into().handle();
        args.with_args(self, |cx, args| {
            rooted!(in(cx.raw) let mut made = std::ptr::null_mut::<jsapi::JSObject>());
            // SAFETY: as in `call`.
            cx.check(unsafe { jsapi::Construct1(cx.raw, class, &value_array(args), made.handle_mut().into()) })?;
            cx.adopt(made.get())
        })
    }

    fn with_key<R>(
        &mut self,
        object: Object<'_>,
        key: impl IntoJs,
        access: impl FnOnce(&mut Self, jsapi::HandleObject, jsapi::HandleId) -> Result<R>,
    ) -> Result<R> {
        let key = key.into_js(self)?;
        rooted!(in(self.raw) let mut id = mozjs::jsid::VoidId());
        // SAFETY: see `object`.
        self.check(unsafe { jsapi::JS_ValueToId(self.raw, key.handle(), id.handle_mut().into()) })?;
        handle!(self, target = object.ptr());
        access(self, target, id.handle().into())
    }
}

const ENUMERABLE: u32 = jsapi::JSPROP_ENUMERATE as u32;

#[inline]
pub(crate) fn value_array(values: &[JSVal]) -> HandleValueArray {
    HandleValueArray { length_: values.len(), elements_: values.as_ptr() }
}
