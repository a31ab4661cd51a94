//! Properties that come into being when first looked up, so that start-up pays for none of them.
//! Unlike a getter that replaces itself this cannot be observed, which matters to tools that stub globals.

use std::cell::RefCell;

use mozjs::jsapi::{self, HandleId, HandleObject, JSAtomState, JSClass, JSClassOps, JSContext, JSObject, PropertyKey};
use mozjs::jsval::{ObjectValue, StringValue, UndefinedValue};

use crate::cx::handle;
use crate::{Chars, Cx, Error, FromJs, Function, Object, Result, Str, Value};

/// Every name that is or was lazy on some object.
#[derive(Default)]
struct LazyNames(RefCell<rustc_hash::FxHashSet<Box<str>>>);

/// Holds an object's table, which has the defining function of each pending name. A root in its place would keep
/// every realm alive for ever.
const TABLE_SLOT: u32 = 0;

const OPERATIONS: JSClassOps = JSClassOps {
    addProperty: None,
    delProperty: None,
    enumerate: Some(enumerate),
    newEnumerate: None,
    resolve: Some(resolve),
    mayResolve: Some(may_resolve),
    finalize: None,
    call: None,
    construct: None,
    trace: None,
};

const PLAIN: JSClass = JSClass {
    name: c"Object".as_ptr(),
    flags: 0,
    cOps: &OPERATIONS,
    spec: std::ptr::null(),
    ext: std::ptr::null(),
    oOps: std::ptr::null(),
};

static OBJECT_CLASS: JSClass = JSClass { flags: 1 << jsapi::JSCLASS_RESERVED_SLOTS_SHIFT, ..PLAIN };

pub(crate) static GLOBAL_CLASS: JSClass = JSClass {
    flags: mozjs::JSCLASS_IS_GLOBAL | mozjs::JSCLASS_GLOBAL_SLOT_COUNT << jsapi::JSCLASS_RESERVED_SLOTS_SHIFT,
    cOps: &JSClassOps { trace: Some(jsapi::JS_GlobalObjectTraceHook), ..OPERATIONS },
    ..PLAIN
};

impl<'s> Cx<'s> {
    /// An object that, like a global one, can take lazy properties.
    pub fn lazy_object(&mut self, prototype: Object<'_>) -> Result<Object<'s>> {
        handle!(self, prototype = prototype.ptr());
        // SAFETY: the class is static and the prototype is rooted.
        self.adopt(unsafe { jsapi::JS_NewObjectWithGivenProto(self.raw, &OBJECT_CLASS, prototype) })
    }

    /// `define(name)` is called at the first use of each of `names`, which are ASCII, and defines that property.
    pub fn define_lazily<'n>(
        &mut self,
        object: Object<'_>,
        names: impl Iterator<Item = &'n str>,
        define: Function<'_>,
    ) -> Result<()> {
        if ![&OBJECT_CLASS, &GLOBAL_CLASS].into_iter().any(|class| std::ptr::eq(object.class(), class)) {
            return Err(Error::type_error("this object cannot take lazy properties"));
        }
        let table = self.table_of(object).map_or_else(|| self.new_table(object), Ok)?;
        for name in names {
            self.state::<LazyNames>().0.borrow_mut().insert(name.into());
            self.set(table, name, define)?;
        }
        Ok(())
    }

    /// `object` is of one of this file's classes.
    fn table_of(&self, object: Object<'_>) -> Option<Object<'s>> {
        let mut table = UndefinedValue();
        // SAFETY: both classes have the slot, and its value is rooted at once.
        unsafe { mozjs::glue::JS_GetReservedSlot(object.ptr(), TABLE_SLOT, &mut table) };
        self.local(table).as_object()
    }

    fn new_table(&mut self, object: Object<'_>) -> Result<Object<'s>> {
        // SAFETY: no class gives a plain object, here with no prototype. Both classes have the slot.
        unsafe {
            let table =
                self.adopt(jsapi::JS_NewObjectWithGivenProto(self.raw, std::ptr::null(), HandleObject::null()))?;
            jsapi::JS_SetReservedSlot(object.ptr(), TABLE_SLOT, &table.0.raw());
            Ok(table)
        }
    }

    fn define_now(&mut self, object: Object<'_>, name: &str) -> Result<bool> {
        let Some(table) = self.table_of(object) else { return Ok(false) };
        let Some(define) = self.get::<Option<Function>>(table, name)? else { return Ok(false) };
        self.set(table, name, Value::UNDEFINED)?;
        // After a failure, such as a stack overflow, the next use tries again.
        let put_back = |cx: &mut Self| cx.set(table, name, define);
        self.call(define, (name,)).map(|_| true).map_err(|error| self.rethrow_after(error, put_back))
    }

    /// In the order in which the names were given.
    fn define_all(&mut self, object: Object<'_>) -> Result<()> {
        let Some(table) = self.table_of(object) else { return Ok(()) };
        for key in self.own_non_index_keys(table, false)? {
            let name = String::from_js(self, key)?;
            self.define_now(object, &name)?;
        }
        Ok(())
    }

    /// `None` for a key that is neither lazy nor a standard class, as all of those are ASCII.
    fn resolvable_name(&self, key: PropertyKey) -> Option<&str> {
        // SAFETY: a string key is a live atom, and atoms are linear.
        match Str(self.local(key.is_string().then(|| StringValue(unsafe { &*key.to_string() }))?)).chars(self) {
            Chars::Latin1(name) if name.is_ascii() => str::from_utf8(name).ok(),
            _ => None,
        }
    }

    fn is_lazy_name(&self, name: &str) -> bool {
        self.try_state::<LazyNames>().is_some_and(|names| names.0.borrow().contains(name))
    }
}

unsafe extern "C" fn resolve(raw: *mut JSContext, object: HandleObject, key: HandleId, resolved: *mut bool) -> bool {
    // SAFETY: the engine calls this on its thread, with rooted handles, where scripts may run.
    unsafe {
        Cx::enter(|cx| {
            let object_value = Object(cx.local(ObjectValue(object.get())));
            let Some(name) = cx.resolvable_name(key.get()) else { return true };
            if name == "WeakRef" {
                cx.shared.microtasks.may_have_weak_refs.set(true);
            }
            let defined = cx
                .is_lazy_name(name)
                .then(|| name.to_owned())
                .map_or(Ok(false), |name| cx.define_now(object_value, &name));
            let checked = defined.and_then(|defined| match defined {
                // The engine relies on the answer being true, so ask the object.
                true => cx.check(jsapi::JS_AlreadyHasOwnPropertyById(raw, object, key, resolved)),
                false if std::ptr::eq(object_value.class(), &GLOBAL_CLASS) => {
                    cx.check(jsapi::JS_ResolveStandardClass(raw, object, key, resolved))
                }
                false => Ok(()),
            });
            cx.settle(checked)
        })
    }
}

unsafe extern "C" fn may_resolve(names: *const JSAtomState, key: PropertyKey, _: *mut JSObject) -> bool {
    // SAFETY: the engine calls this on its thread, and nothing here collects or runs a script.
    unsafe {
        Cx::enter(|cx| {
            let is_standard = || jsapi::JS_MayResolveStandardClass(names, key, std::ptr::null_mut());
            cx.resolvable_name(key).is_some_and(|name| is_standard() || cx.is_lazy_name(name))
        })
    }
}

unsafe extern "C" fn enumerate(raw: *mut JSContext, object: HandleObject) -> bool {
    // SAFETY: as in `resolve`.
    unsafe {
        Cx::enter(|cx| {
            let object_value = Object(cx.local(ObjectValue(object.get())));
            let is_global = std::ptr::eq(object_value.class(), &GLOBAL_CLASS);
            cx.shared.microtasks.may_have_weak_refs.update(|may| may || is_global);
            if is_global && !jsapi::JS_EnumerateStandardClasses(raw, object) {
                return false;
            }
            let defined = cx.define_all(object_value);
            cx.settle(defined)
        })
    }
}
