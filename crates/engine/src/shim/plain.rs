//! Ordinary objects and arrays, as `js/shadow/Object.h`, `vm/Shape.h` and `vm/NativeObject.h` lay them out.

use mozjs::jsapi::{JSClass, JSContext, JSObject, shadow};
use mozjs::jsval::JSVal;

use super::fixed_slots;

/// The start of a `GCVector<IdValuePair>`.
#[repr(C)]
struct Properties {
    _allocation_policy: usize,
    first: *const JSVal,
    count: usize,
}

#[allow(improper_ctypes, reason = "the engine's opaque types are only passed by pointer")]
unsafe extern "C" {
    #[link_name = "_ZN2js11PlainObject6class_E"]
    pub(crate) static OBJECT_CLASS: JSClass;
    #[link_name = "_ZN2js11ArrayObject6class_E"]
    pub(crate) static ARRAY_CLASS: JSClass;
    #[link_name = "_ZN2js10DateObject6class_E"]
    pub(crate) static DATE_CLASS: JSClass;
    #[link_name = "_ZN2js29NewPlainObjectWithUniqueNamesEP9JSContextN2JS6HandleINS2_8GCVectorINS_11IdValuePairELm8ENS_15TempAllocPolicyEEEEENS_13NewObjectKindE"]
    fn new_object_with(raw: *mut JSContext, properties: *const Properties, kind: u32) -> *mut JSObject;
}

#[repr(C)]
struct Head {
    shape: *const shadow::Shape,
    other_slots: *const JSVal,
    elements: *const JSVal,
}

/// It lies just before the elements.
#[repr(C)]
struct ElementsHead {
    _flags: u32,
    initialised: u32,
    _capacity: u32,
    length: u32,
}

/// An object of one of the classes above. Nothing may change it or collect garbage while this is in use.
#[derive(Clone, Copy)]
pub(crate) struct Ordinary<'a>(&'a Head);

impl<'a> Ordinary<'a> {
    /// # Safety
    /// See the type.
    #[inline]
    pub(crate) unsafe fn new(object: *mut JSObject) -> Self {
        // SAFETY: the caller's promise.
        Self(unsafe { &*object.cast() })
    }

    /// Objects with the same one have the same properties. A full collection may reuse it.
    #[inline]
    pub(crate) fn shape(self) -> usize {
        self.0.shape.addr()
    }

    #[inline]
    fn flags(self) -> u32 {
        // SAFETY: a live object has a live shape.
        unsafe { (*self.0.shape).immutableFlags }
    }

    /// One for each named property, in the order in which they were added, but none for an array's `length`.
    /// `None` where deletions or sheer number have left them in some other arrangement.
    #[inline]
    pub(crate) fn slots(self) -> Option<impl ExactSizeIterator<Item = JSVal> + 'a> {
        const SHARED: u32 = 1;
        const UNKNOWN_COUNT: usize = 0x3ff;
        let (kind, fixed) = (self.flags() >> 4 & 0b11, self.flags() as usize >> 6 & 0x1f);
        let count = self.flags() as usize >> 11 & UNKNOWN_COUNT;
        let inside = fixed_slots::<JSVal>(std::ptr::from_ref(self.0).cast_mut().cast()).cast_const();
        // SAFETY: the first slots lie inside the object, and the rest together.
        let slot = move |at| unsafe { if at < fixed { *inside.add(at) } else { *self.0.other_slots.add(at - fixed) } };
        (kind == SHARED && count < UNKNOWN_COUNT).then(|| (0..count).map(slot))
    }

    /// Those that lie together, holes included, and an array's `length`.
    #[inline]
    pub(crate) fn elements(self) -> (&'a [JSVal], usize) {
        // SAFETY: every such object has elements with a head, if only the engine's empty ones.
        unsafe {
            let head = &*self.0.elements.cast::<ElementsHead>().sub(1);
            (std::slice::from_raw_parts(self.0.elements, head.initialised as usize), head.length as usize)
        }
    }
}

/// `pairs` are each a value and then the bits of a key.
///
/// # Safety
/// The values must be rooted in place. The keys must be live, all different, and no index.
#[inline]
pub(crate) unsafe fn new_object(raw: *mut JSContext, pairs: &[JSVal]) -> *mut JSObject {
    const IN_NURSERY_IF_POSSIBLE: u32 = 0;
    let properties = Properties { _allocation_policy: 0, first: pairs.as_ptr(), count: pairs.len() / 2 };
    // SAFETY: the caller's promise, and the vector is only read.
    unsafe { new_object_with(raw, &properties, IN_NURSERY_IF_POSSIBLE) }
}
