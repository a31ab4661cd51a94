//! What the engine's library exports and `mozjs` does not bind, declared by linker name, and the layouts that its
//! headers read inline.
//! `tests/engine.rs` exercises each, so an upgrade that changes one fails there.

use std::cell::Cell;
use std::ffi::c_void;

use mozjs::jsapi::{Dispatchable_MaybeShuttingDown, JSClass, JSContext, JSObject, JSString, Stencil, TranscodeResult};

use crate::{Chars, Object};

/// `JS::Dispatchable`.
pub(crate) enum Dispatchable {}

/// `JS::HelperThreadTask`.
pub(crate) enum HelperTask {}

/// `mozilla::Span<const uint8_t>`.
#[repr(C)]
pub(crate) struct Span {
    length: usize,
    start: *const u8,
}

/// `mozilla::Vector<uint8_t>`, which has no inline storage and allocates with `malloc`.
#[repr(C)]
struct ByteVector {
    start: *mut u8,
    length: usize,
    capacity: usize,
}

pub(crate) type SelfHostedWriter = unsafe extern "C" fn(*mut JSContext, Span) -> bool;
/// The second parameter is a `UniquePtr&&`.
type Post = unsafe extern "C" fn(*mut c_void, *mut *mut Dispatchable) -> bool;
type PostLater = unsafe extern "C" fn(*mut c_void, *mut *mut Dispatchable, u32) -> bool;
type Notify = unsafe extern "C" fn(*mut c_void, *mut Dispatchable);

#[allow(improper_ctypes, reason = "the engine's opaque types are only passed by pointer")]
unsafe extern "C" {
    #[link_name = "_ZN2JS13EncodeStencilEP9JSContextPN2js8frontend32InitialStencilAndDelazificationsERN7mozilla6VectorIhLm0ENS6_17MallocAllocPolicyEEE"]
    fn EncodeStencil(raw: *mut JSContext, stencil: *mut Stencil, out: *mut ByteVector) -> TranscodeResult;
    #[link_name = "_ZN2JS18InitSelfHostedCodeEP9JSContextN7mozilla4SpanIKhLm18446744073709551615EEEPFbS1_S5_E"]
    fn InitSelfHostedCode(raw: *mut JSContext, cache: Span, writer: Option<SelfHostedWriter>) -> bool;
    #[link_name = "_ZN2JS22InitAsyncTaskCallbacksEP9JSContextPFbPvOSt10unique_ptrINS_12DispatchableENS_12DeletePolicyIS4_EEEEPFbS2_S8_jEPFvS2_PS4_ESF_S2_"]
    pub(crate) fn init_async_task_callbacks(
        raw: *mut JSContext,
        post: Post,
        post_later: PostLater,
        started: Notify,
        finished: Notify,
        closure: *mut c_void,
    );
    #[link_name = "_ZN2JS12Dispatchable3RunEP9JSContextOSt10unique_ptrIS0_NS_12DeletePolicyIS0_EEENS0_17MaybeShuttingDownE"]
    pub(crate) fn run_dispatchable(
        raw: *mut JSContext,
        task: &mut *mut Dispatchable,
        how: Dispatchable_MaybeShuttingDown,
    );
    #[link_name = "_ZN2JS12Dispatchable17ReleaseFailedTaskEOSt10unique_ptrIS0_NS_12DeletePolicyIS0_EEE"]
    pub(crate) fn release_failed_task(task: &mut *mut Dispatchable);
    #[link_name = "_ZN2JS27SetHelperThreadTaskCallbackEPFvPNS_16HelperThreadTaskEEmm"]
    pub(crate) fn set_helper_callback(dispatch: extern "C" fn(*mut HelperTask), threads: usize, stack_size: usize);
    #[link_name = "_ZN2JS19RunHelperThreadTaskEPNS_16HelperThreadTaskE"]
    pub(crate) fn run_helper_task(task: *mut HelperTask);
    #[link_name = "_ZN2js18ReportOverRecursedEP9JSContext"]
    pub(crate) fn report_over_recursed(raw: *mut JSContext);
    #[link_name = "_ZN9JSContext24getPendingExceptionStackEv"]
    pub(crate) fn pending_exception_stack(raw: *mut JSContext) -> *mut JSObject;
    #[link_name = "_ZN2js20ScriptedProxyHandler9singletonE"]
    static SCRIPTED_PROXY_HANDLER: u8;
    #[link_name = "_ZTVN2js19WaitAsyncNotifyTaskE"]
    static ATOMICS_WAIT_VTABLE: [usize; 2];
    #[link_name = "_ZN2JS15TypedArray_base18fixedLengthClassesE"]
    static FIXED_LENGTH_TYPED_ARRAYS: *const JSClass;
}

thread_local! {
    static SELF_HOSTED_CACHE: Cell<Option<Vec<u8>>> = const { Cell::new(None) };
}

/// # Safety
/// Both pointers must be live.
pub(crate) unsafe fn encode_stencil(raw: *mut JSContext, stencil: *mut Stencil) -> Option<Vec<u8>> {
    // An empty vector points at its element's alignment, as Rust's does.
    let mut out = ByteVector { start: std::ptr::dangling_mut(), length: 0, capacity: 0 };
    // SAFETY: the caller's promise. The vector's memory is from `malloc`, which is also our allocator.
    unsafe {
        let result = EncodeStencil(raw, stencil, &mut out);
        (result == TranscodeResult::Ok).then_some(Vec::from_raw_parts(out.start, out.length, out.capacity))
    }
}

/// # Safety
/// Call once, on a new context.
pub(crate) unsafe fn init_self_hosted_code(
    raw: *mut JSContext,
    cache: &'static [u8],
    writer: Option<SelfHostedWriter>,
) -> bool {
    // SAFETY: the caller's promise; the cache outlives the engine.
    unsafe { InitSelfHostedCode(raw, Span { length: cache.len(), start: cache.as_ptr() }, writer) }
}

pub(crate) unsafe extern "C" fn keep_self_hosted_cache(_: *mut JSContext, cache: Span) -> bool {
    // SAFETY: the span is live during this call.
    SELF_HOSTED_CACHE.set(Some(unsafe { std::slice::from_raw_parts(cache.start, cache.length) }.to_vec()));
    true
}

pub(crate) fn take_self_hosted_cache() -> Option<Vec<u8>> {
    SELF_HOSTED_CACHE.take()
}

/// Whether a proxy was made by `new Proxy`, not by the engine.
pub(crate) fn is_scripted_proxy(object: Object<'_>) -> bool {
    if object.class().flags & mozjs::jsapi::JSCLASS_IS_PROXY == 0 {
        return false;
    }
    // SAFETY: a proxy starts with its shape and then a pointer to its handler (`js/Proxy.h`).
    let handler = unsafe { *object.ptr().cast::<*const u8>().add(1) };
    handler == &raw const SCRIPTED_PROXY_HANDLER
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

/// # Safety
/// The task must be fully constructed.
pub(crate) unsafe fn is_atomics_wait(task: *mut Dispatchable) -> bool {
    // SAFETY: a C++ object starts with a pointer just past its vtable's two-word header.
    unsafe { *task.cast::<*const [usize; 2]>() == (&raw const ATOMICS_WAIT_VTABLE).wrapping_add(1) }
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
    const HEADER_WORDS: usize = 3;
    const LENGTH_SLOT: usize = 1;
    const DATA_SLOT: usize = 3;
    // SAFETY: the caller's promise. Fixed slots follow the header (`js/shadow/Object.h`), and in these classes the two
    // slots hold bare words (`js/experimental/TypedData.h`).
    unsafe {
        let offset = mozjs::rust::get_object_class(object).addr().wrapping_sub(FIXED_LENGTH_TYPED_ARRAYS.addr());
        let element_size = *ELEMENT_SIZES.get(offset / size_of::<JSClass>())?;
        let slots = object.cast::<usize>().add(HEADER_WORDS);
        Some((*slots.add(DATA_SLOT).cast(), *slots.add(LENGTH_SLOT) * usize::from(element_size)))
    }
}

/// `JS::shadow::String`.
#[repr(C)]
struct StringHead {
    flags: u32,
    length: u32,
    /// Or the first of the characters themselves.
    chars: *const u8,
}

impl StringHead {
    const LINEAR: u32 = 1 << 4;
    const INLINE_CHARS: u32 = 1 << 6;
    const LATIN1: u32 = 1 << 10;
}

/// # Safety
/// The string must be live.
#[inline]
pub(crate) unsafe fn is_linear(string: *mut JSString) -> bool {
    // SAFETY: the caller's promise.
    unsafe { (*string.cast::<StringHead>()).flags & StringHead::LINEAR != 0 }
}

/// # Safety
/// The string must be live and linear, and nothing may collect garbage during `'a`.
#[inline]
pub(crate) unsafe fn linear_chars<'a>(string: *mut JSString) -> Chars<'a> {
    let head = string.cast::<StringHead>();
    // SAFETY: the caller's promise; this is what `js/shadow/String.h` does.
    unsafe {
        let (flags, length) = ((*head).flags, (*head).length as usize);
        let start =
            if flags & StringHead::INLINE_CHARS == 0 { (*head).chars } else { (&raw const (*head).chars).cast() };
        if flags & StringHead::LATIN1 == 0 {
            Chars::Utf16(std::slice::from_raw_parts(start.cast(), length))
        } else {
            Chars::Latin1(std::slice::from_raw_parts(start, length))
        }
    }
}
