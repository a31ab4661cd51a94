//! Typed arrays and their buffers.

use std::ffi::c_void;
use std::ops::Range;

use mozjs::jsapi::{self, HandleObject, JSClass, JSContext, JSObject, MemoryUse};
use mozjs::jsval::JSVal;

use super::fixed_slots;
use crate::Object;

#[allow(improper_ctypes, reason = "the engine's opaque types are only passed by pointer")]
unsafe extern "C" {
    /// The result has the template's class and prototype, and owns its bytes.
    #[link_name = "_ZN2js34NewTypedArrayWithTemplateAndLengthEP9JSContextN2JS6HandleIP8JSObjectEEi"]
    pub(crate) fn new_typed_array_like(raw: *mut JSContext, template: HandleObject, length: i32) -> *mut JSObject;
    #[link_name = "_ZN2js21ArrayBufferViewObject4initEP9JSContextPNS_28ArrayBufferObjectMaybeSharedEmmj"]
    fn init_view(
        view: *mut JSObject,
        raw: *mut JSContext,
        buffer: *mut JSObject,
        offset: usize,
        length: usize,
        width: u32,
    ) -> bool;
    #[link_name = "_ZN2js28FixedLengthArrayBufferObject6class_E"]
    static FIXED_LENGTH_ARRAY_BUFFER: JSClass;
    #[link_name = "_ZN2JS15TypedArray_base18fixedLengthClassesE"]
    static FIXED_LENGTH_TYPED_ARRAYS: *const JSClass;
    #[link_name = "_ZN2js7Nursery22registerMallocedBufferEPvm"]
    fn free_with_nursery(nursery: *mut c_void, memory: *mut u8, size: usize) -> bool;
}

/// Whether the object is a typed array that has its elements and no other property of its own.
pub(crate) fn is_bare_typed_array(object: Object<'_>) -> bool {
    const PROPERTY_MAP_LENGTH_MASK: u32 = 0b1111;
    // SAFETY: the object is live, and starts with a pointer to its shape (`js/shadow/Object.h`). A native object's
    // shape has a map length of zero just when it has no properties (`vm/Shape.h`).
    unsafe {
        let shape = (*object.ptr().cast::<mozjs::jsapi::shadow::Object>()).shape;
        mozjs::jsapi::JS_IsTypedArrayObject(object.ptr()) && (*shape).immutableFlags & PROPERTY_MAP_LENGTH_MASK == 0
    }
}

/// The bytes of a typed array over a buffer that cannot be resized, as nearly every `Buffer` is.
/// Their address means nothing if there are none.
///
/// # Safety
/// The object must be live.
#[inline]
pub(crate) unsafe fn plain_typed_array_contents(object: *mut JSObject) -> Option<(*mut u8, usize)> {
    /// In the order of `js/ScalarType.h`, which is also that of the classes.
    const ELEMENT_SIZES: [u8; 12] = [1, 1, 2, 2, 4, 4, 4, 8, 1, 8, 8, 2];
    // SAFETY: the caller's promise, and an object of one of these classes has the slots.
    unsafe {
        let offset = mozjs::rust::get_object_class(object).addr().wrapping_sub(FIXED_LENGTH_TYPED_ARRAYS.addr());
        let element_size = *ELEMENT_SIZES.get(offset / size_of::<JSClass>())?;
        let view = fixed_slots::<ViewSlots>(object);
        Some(((*view).data, (*view).length * usize::from(element_size)))
    }
}

/// A fixed-length typed array's slots, the last three of which hold bare words (`vm/ArrayBufferViewObject.h`).
#[repr(C)]
struct ViewSlots {
    /// An `ArrayBuffer`, or a boolean while the array owns its bytes.
    buffer: JSVal,
    length: usize,
    byte_offset: usize,
    data: *mut u8,
}

/// Whether it is a `Uint8Array` whose length is fixed.
#[inline]
pub(crate) fn is_plain_byte_array(object: Object<'_>) -> bool {
    const UINT8: usize = 1;
    // SAFETY: the static is a constant.
    std::ptr::eq(object.class(), unsafe { FIXED_LENGTH_TYPED_ARRAYS }.wrapping_add(UINT8))
}

/// Whether it is a plain `Uint8Array` that does not own its bytes.
#[inline]
pub(crate) fn has_array_buffer(object: Object<'_>) -> bool {
    // SAFETY: the class has these slots.
    is_plain_byte_array(object) && unsafe { (*fixed_slots::<ViewSlots>(object.ptr())).buffer.is_object() }
}

/// Makes `array` a view of `range` of `whole`. False if memory is short.
///
/// # Safety
/// `array` must be a new, empty `Uint8Array`. [`has_array_buffer`] must hold of `whole`, and `range` must be a part of
/// it that is not empty. A buffer that has been pinned must stay so.
#[inline]
pub(crate) unsafe fn lay_over(
    raw: *mut JSContext,
    array: *mut JSObject,
    whole: *mut JSObject,
    range: Range<usize>,
) -> bool {
    const FLAGS_SLOT: usize = 3;
    const PINNED_LENGTH: i32 = 1 << 6;
    // SAFETY: the caller's promise, and the buffer's class is checked before its flags (`vm/ArrayBufferObject.h`) are
    // read. A buffer lists its views only in order to detach them, which a pinned one never does (buffer-frames). No
    // barrier is due: a buffer is never in the nursery, no slot held a pointer, and collections are not incremental.
    unsafe {
        let ViewSlots { buffer, byte_offset, data, .. } = fixed_slots::<ViewSlots>(whole).read();
        let (memory, byte_offset) = (buffer.to_object(), byte_offset + range.start);
        let is_pinned = mozjs::rust::get_object_class(memory) == &raw const FIXED_LENGTH_ARRAY_BUFFER
            && (*fixed_slots::<JSVal>(memory).add(FLAGS_SLOT)).to_int32() & PINNED_LENGTH != 0;
        if !is_pinned {
            return init_view(array, raw, memory, byte_offset, range.len(), 1);
        }
        let slots = ViewSlots { buffer, length: range.len(), byte_offset, data: data.add(range.start) };
        fixed_slots::<ViewSlots>(array).write(slots);
        true
    }
}

/// Makes `bytes` the contents of `array`, as if it had allocated them. False if memory is short.
///
/// # Safety
/// `array` must be a new, empty `Uint8Array` with no buffer, and `bytes` must be too long to lie inside it.
pub(crate) unsafe fn give_bytes(raw: *mut JSContext, array: *mut JSObject, mut bytes: Vec<u8>) -> bool {
    const CHUNK_SIZE: usize = 1 << 20;
    // The engine counts whole words (`vm/TypedArrayObject.cpp`).
    let size = bytes.len().next_multiple_of(size_of::<JSVal>());
    // SAFETY: the caller's promise. A cell's chunk starts with a pointer that is null unless it is in the nursery
    // (`js/HeapAPI.h`). The memory is from `malloc`, which is also our allocator, and from here on is freed by the
    // nursery or by the array's finalizer.
    unsafe {
        if array.map_addr(|address| address & !(CHUNK_SIZE - 1)).cast::<*const c_void>().read().is_null() {
            jsapi::AddAssociatedMemory(array, size, MemoryUse::Embedding1);
        } else {
            let nursery = (*raw.cast::<jsapi::RootingContext>()).nursery_;
            if !free_with_nursery(nursery.cast(), bytes.as_mut_ptr(), size) {
                return false;
            }
        }
        let slots = fixed_slots::<ViewSlots>(array);
        ((*slots).length, (*slots).data) = (bytes.len(), bytes.leak().as_mut_ptr());
        true
    }
}
