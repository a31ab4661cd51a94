//! Properties that come into being when first looked up, so that start-up pays for none of them.
//! Unlike a getter that replaces itself this cannot be observed, which matters to tools that stub globals.

use std::cell::RefCell;
use std::rc::Rc;

use mozjs::jsapi::{self, HandleId, HandleObject, JSAtomState, JSClass, JSClassOps, JSContext, JSObject, PropertyKey};
use mozjs::jsval::{ObjectValue, StringValue};

use crate::cx::handle;
use crate::{Chars, Cx, Function, Object, Result, Root, Str};

struct Group {
    object: Root,
    define: Root,
}

/// The number keeps the order in which names were given.
type Entry = (usize, Rc<Group>);

/// Names that are still to be defined, each perhaps on several objects.
#[derive(Default)]
struct Pending(RefCell<rustc_hash::FxHashMap<Box<str>, Vec<Entry>>>);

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

static OBJECT_CLASS: JSClass = PLAIN;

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
    pub fn define_lazily<'n>(&self, object: Object<'_>, names: impl Iterator<Item = &'n str>, define: Function<'_>) {
        let group = Rc::new(Group { object: Root::new(object), define: Root::new(define) });
        let mut pending = self.state::<Pending>().0.borrow_mut();
        for name in names {
            let number = pending.len();
            pending.entry(name.into()).or_default().push((number, group.clone()));
        }
    }

    fn define_now(&mut self, object: Object<'_>, name: &str) -> Result<bool> {
        let pending = &self.state::<Pending>().0;
        let taken = pending.borrow_mut().get_mut(name).and_then(|groups| {
            let index = groups.iter().position(|(_, group)| group.object.raw() == object.0.raw())?;
            Some(groups.swap_remove(index))
        });
        let Some((number, group)) = taken else { return Ok(false) };
        // After a failure, such as a stack overflow, the next use tries again.
        let put_back = |_: &_| pending.borrow_mut().entry(name.into()).or_default().push((number, group.clone()));
        self.call(group.define.get(self), (name,)).inspect_err(put_back).map(|_| true)
    }

    /// `None` for a key that is neither lazy nor a standard class, as all of those are ASCII.
    fn resolvable_name(&self, key: PropertyKey) -> Option<&str> {
        // SAFETY: a string key is a live atom, and atoms are linear.
        match Str(self.local(key.is_string().then(|| StringValue(unsafe { &*key.to_string() }))?)).chars(self) {
            Chars::Latin1(name) if name.is_ascii() => str::from_utf8(name).ok(),
            _ => None,
        }
    }

    fn is_pending(&self, name: &str) -> bool {
        let pending = self.try_state::<Pending>();
        pending.is_some_and(|pending| pending.0.borrow().get(name).is_some_and(|groups| !groups.is_empty()))
    }
}

unsafe extern "C" fn resolve(raw: *mut JSContext, object: HandleObject, key: HandleId, resolved: *mut bool) -> bool {
    // SAFETY: the engine calls this on its thread, with rooted handles, where scripts may run.
    unsafe {
        Cx::enter(|cx| {
            let object_value = Object(cx.local(ObjectValue(object.get())));
            let Some(name) = cx.resolvable_name(key.get()) else { return true };
            let defined = cx
                .is_pending(name)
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
            cx.resolvable_name(key).is_some_and(|name| is_standard() || cx.is_pending(name))
        })
    }
}

unsafe extern "C" fn enumerate(raw: *mut JSContext, object: HandleObject) -> bool {
    // SAFETY: as in `resolve`.
    unsafe {
        Cx::enter(|cx| {
            let object_value = Object(cx.local(ObjectValue(object.get())));
            if std::ptr::eq(object_value.class(), &GLOBAL_CLASS) && !jsapi::JS_EnumerateStandardClasses(raw, object) {
                return false;
            }
            let pending = cx.state::<Pending>().0.borrow();
            let mut names: Vec<_> =
                pending.iter().filter_map(|(name, groups)| Some((groups.first()?.0, name.clone()))).collect();
            drop(pending);
            names.sort_unstable();
            let defined = names.iter().try_for_each(|(_, name)| cx.define_now(object_value, name).map(drop));
            cx.settle(defined)
        })
    }
}
