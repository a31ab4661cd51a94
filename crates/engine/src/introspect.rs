//! What `util.inspect` and `util.types` need and the language hides. Nothing here runs user code.

use std::ffi::CStr;

use mozjs::jsapi::{self, JSObject};
use mozjs::rooted;

use crate::cx::handle;
use crate::{Cx, Object, Result, Value};

impl<'s> Cx<'s> {
    /// The engine's name for the object's kind, such as `Map` or `Uint8Array`. Every error's is `Error`.
    pub fn class_of(&mut self, object: Object<'_>) -> &'static str {
        // SAFETY: a class's name is a static C string.
        let name = unsafe { CStr::from_ptr(object.class().name) }.to_str().unwrap_or("Object");
        match name {
            "Proxy" if crate::shim::is_scripted_proxy(object) => "Proxy",
            "Proxy" => "Module",
            "BoundFunctionObject" => "Function",
            _ if name.ends_with("Error") => "Error",
            _ if name.ends_with(".prototype") => "Object",
            _ => name,
        }
    }

    /// The target and the handler, which are null once the proxy is revoked.
    pub fn proxy_parts(&mut self, proxy: Object<'_>) -> Option<(Value<'s>, Value<'s>)> {
        if self.class_of(proxy) != "Proxy" {
            return None;
        }
        let (mut target, mut handler) = Default::default();
        // SAFETY: a scripted proxy keeps its target in the private slot and its handler in the first reserved one.
        unsafe {
            mozjs::glue::GetProxyPrivate(proxy.ptr(), &mut target);
            mozjs::glue::GetProxyReservedSlot(proxy.ptr(), 0, &mut handler);
        }
        Some((self.local(target), self.local(handler)))
    }

    /// Of a `Map` or `Set` iterator: its collection (undefined once it has ended), what it yields (0 for keys, 1 for
    /// values, 2 for entries), and how many of the collection's entries it has passed.
    pub fn iterator_state(&mut self, iterator: Object<'_>) -> Option<(Value<'s>, Value<'s>, Value<'s>)> {
        if !matches!(self.class_of(iterator), "Map Iterator" | "Set Iterator") {
            return None;
        }
        let [collection, kind, passed] = [0, 1, 3].map(|index| {
            let mut slot = Default::default();
            // SAFETY: both classes are `TableIteratorObject`s, where these slots hold an object or undefined, and two
            // 32-bit integers (`builtin/OrderedHashTableObject.h`).
            unsafe { mozjs::glue::JS_GetReservedSlot(iterator.ptr(), index, &mut slot) };
            self.local(slot)
        });
        Some((collection, kind, passed))
    }

    /// An array of the keys of a `WeakMap` or a `WeakSet`.
    pub fn weak_keys(&mut self, collection: Object<'_>) -> Result<Option<Object<'s>>> {
        let list = match self.class_of(collection) {
            "WeakMap" => jsapi::JS_NondeterministicGetWeakMapKeys,
            "WeakSet" => jsapi::JS_NondeterministicGetWeakSetKeys,
            _ => return Ok(None),
        };
        handle!(self, collection = collection.ptr());
        rooted!(in(self.raw) let mut keys = std::ptr::null_mut::<JSObject>());
        // SAFETY: the handles are rooted and the object is of the right kind.
        self.check(unsafe { list(self.raw, collection, keys.handle_mut().into()) })?;
        self.adopt(keys.get()).map(Some)
    }

    /// Own keys, symbols included, other than array indices.
    pub fn own_non_index_keys(&mut self, object: Object<'_>, include_hidden: bool) -> Result<Vec<Value<'s>>> {
        // The engine would first list every index, at eight bytes each.
        if crate::shim::is_bare_typed_array(object) {
            return Ok(Vec::new());
        }
        let hidden = if include_hidden { jsapi::JSITER_HIDDEN } else { 0 };
        self.non_index_keys(object, jsapi::JSITER_OWNONLY | jsapi::JSITER_SYMBOLS | hidden)
    }

    pub(crate) fn non_index_keys(&mut self, object: Object<'_>, flags: u32) -> Result<Vec<Value<'s>>> {
        handle!(self, target = object.ptr());
        let raw = self.non_null(self.raw)?;
        // SAFETY: the context is live, and the vector roots the keys that it holds.
        unsafe {
            let mut keys = mozjs::rust::IdVector::new(&mut mozjs::context::JSContext::from_ptr(raw));
            self.check(jsapi::GetPropertyKeys(self.raw, target, flags, keys.handle_mut()))?;
            let named = keys.iter().filter(|key| !key.is_int());
            named.map(|&key| self.output(|out| jsapi::JS_IdToValue(self.raw, key, out))).collect()
        }
    }
}
