//! Rust values owned by JavaScript: an `Rc<T>` crosses over as an opaque object and comes back with its type checked.
//!
//! The object's reference is dropped during a collection, so a `Drop` must not expect a `Cx`.

use std::any::Any;
use std::rc::Rc;

use mozjs::jsapi::{self, GCContext, JSClass, JSClassOps, JSObject, MemoryUse};
use mozjs::jsval::{DoubleValue, JSVal, PrivateValue, UndefinedValue};

use crate::convert::expected;
use crate::shim::fixed_slots;
use crate::{Cx, FromJs, IntoJs, Result, Value};

/// An `Rc<T>` with the bytes that it holds, which count towards the next collection for as long as the object lives.
pub struct Weighed<T>(pub Rc<T>, pub usize);

const WEIGHT_SLOT: u32 = 1;
/// A guess at what a value points to. Only a full collection frees these objects, so they have to bring one on.
const USUAL_WEIGHT: usize = 256;

static OPERATIONS: JSClassOps = JSClassOps {
    addProperty: None,
    delProperty: None,
    enumerate: None,
    newEnumerate: None,
    resolve: None,
    mayResolve: None,
    finalize: Some(finalize),
    call: None,
    construct: None,
    trace: None,
};

static CLASS: JSClass = JSClass {
    name: c"External".as_ptr(),
    flags: 2 << jsapi::JSCLASS_RESERVED_SLOTS_SHIFT | jsapi::JSCLASS_FOREGROUND_FINALIZE,
    cOps: &OPERATIONS,
    spec: std::ptr::null(),
    ext: std::ptr::null(),
    oOps: std::ptr::null(),
};

/// # Safety
/// `object` must be of `CLASS`.
#[inline]
unsafe fn contents(object: *mut JSObject) -> *mut Rc<dyn Any> {
    // SAFETY: the class has this slot, and it is filled before anything else sees the object.
    unsafe { *fixed_slots::<JSVal>(object) }.to_private().cast_mut().cast()
}

unsafe extern "C" fn finalize(_: *mut GCContext, object: *mut JSObject) {
    // SAFETY: this runs once, on the engine's thread, and the box was leaked by `into_js`.
    unsafe {
        drop(Box::from_raw(contents(object)));
        remove_weight(object);
    }
}

/// # Safety
/// `object` must be of `CLASS`, and its weight must not be removed twice.
unsafe fn remove_weight(object: *mut JSObject) {
    // SAFETY: the class has this slot, which is empty or holds the amount that was added for this object.
    unsafe {
        let weight = *fixed_slots::<JSVal>(object).add(WEIGHT_SLOT as usize);
        if weight.is_double() {
            jsapi::RemoveAssociatedMemory(object, weight.to_double() as usize, MemoryUse::Embedding1);
        }
    }
}

impl Cx<'_> {
    /// For a [`Weighed`] value that has let go of its bytes early.
    pub fn drop_weight(&mut self, value: Value<'_>) {
        if let Some(object) = value.as_object().filter(|object| std::ptr::eq(object.class(), &CLASS)) {
            // SAFETY: the object is rooted and of `CLASS`, and an empty slot stops a second removal.
            unsafe {
                remove_weight(object.ptr());
                jsapi::JS_SetReservedSlot(object.ptr(), WEIGHT_SLOT, &UndefinedValue());
            }
        }
    }
}

impl<T: Any> IntoJs for Weighed<T> {
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        // SAFETY: the class is static and has the slots. The first takes a pointer that only `finalize` frees, and
        // having a finalizer keeps the object out of the nursery, as associated memory requires.
        unsafe {
            let object = cx.adopt(jsapi::JS_NewObject(cx.raw, &CLASS))?;
            let boxed: *mut Rc<dyn Any> = Box::into_raw(Box::new(self.0));
            jsapi::JS_SetReservedSlot(object.ptr(), 0, &PrivateValue(boxed.cast()));
            jsapi::JS_SetReservedSlot(object.ptr(), WEIGHT_SLOT, &DoubleValue(self.1 as f64));
            jsapi::AddAssociatedMemory(object.ptr(), self.1, MemoryUse::Embedding1);
            Ok(object.0)
        }
    }
}

impl<T: Any> IntoJs for Rc<T> {
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        Weighed(self, size_of::<T>() + USUAL_WEIGHT).into_js(cx)
    }
}

impl<'s, T: Any> FromJs<'s> for Rc<T> {
    #[inline]
    fn from_js(_: &mut Cx<'s>, value: Value<'s>) -> Result<Self> {
        let object = value.as_object().filter(|object| std::ptr::eq(object.class(), &CLASS));
        // SAFETY: the object is rooted and of `CLASS`.
        let held = object.map(|object| unsafe { (*contents(object.ptr())).clone() });
        held.and_then(|held| held.downcast().ok()).ok_or_else(|| expected("a native handle of another kind"))
    }
}
