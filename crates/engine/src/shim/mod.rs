//! What the engine's library exports and `mozjs` does not bind, declared by linker name, and the layouts that its
//! headers read inline.
//! `tests/engine.rs` exercises each, so an upgrade that changes one fails there.

pub(crate) mod plain;
mod views;

use std::cell::Cell;
use std::ffi::c_void;

use mozjs::jsapi::{
    Dispatchable_MaybeShuttingDown, JSContext, JSObject, JSString, JSStructuredCloneData, Stencil, TranscodeResult,
};

pub(crate) use views::*;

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

/// The start of `js::jit::DefaultJitOptions`, for the counts of calls that no function sets.
#[repr(C)]
struct JitOptions {
    _switches_and_baseline: [u32; 15],
    warm_up_to_inline: u32,
    warm_up_of_inlined: u32,
    _monomorphic_inlining: u32,
    warm_up_to_optimize: u32,
    _bailouts_and_limits: [u32; 6],
    calls_to_be_inlined: u32,
}

/// After how many runs a function is optimised, and its calls are chosen for inlining before that.
#[derive(Debug, PartialEq)]
pub(crate) struct WarmUp {
    pub(crate) to_optimize: u32,
    pub(crate) to_inline: u32,
    /// Where the count of an inlined function starts, on its own way to `to_inline`.
    pub(crate) of_inlined: u32,
    /// How often a call must have been made by then.
    pub(crate) of_call: u32,
}

/// Gives the counts that were in force.
///
/// # Safety
/// No context may exist.
pub(crate) unsafe fn replace_warm_up(counts: WarmUp) -> WarmUp {
    use std::mem::replace;
    // SAFETY: the caller's promise, so nothing else reads the options.
    let options = unsafe { (&raw mut JIT_OPTIONS).as_mut_unchecked() };
    WarmUp {
        to_optimize: replace(&mut options.warm_up_to_optimize, counts.to_optimize),
        to_inline: replace(&mut options.warm_up_to_inline, counts.to_inline),
        of_inlined: replace(&mut options.warm_up_of_inlined, counts.of_inlined),
        of_call: replace(&mut options.calls_to_be_inlined, counts.of_call),
    }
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
    #[link_name = "_Z18JS_NewLatin1StringP9JSContextSt10unique_ptrIA_hN2JS10FreePolicyEEm"]
    pub(crate) fn new_latin1_string(raw: *mut JSContext, chars: &mut *mut u8, length: usize) -> *mut JSString;
    #[link_name = "_Z14JS_NewUCStringP9JSContextSt10unique_ptrIA_DsN2JS10FreePolicyEEm"]
    pub(crate) fn new_utf16_string(raw: *mut JSContext, chars: &mut *mut u16, length: usize) -> *mut JSString;
    #[link_name = "_ZN2js3jit10JitOptionsE"]
    static mut JIT_OPTIONS: JitOptions;
    #[link_name = "_ZN2js20ScriptedProxyHandler9singletonE"]
    static SCRIPTED_PROXY_HANDLER: u8;
    #[link_name = "_ZTVN2js19WaitAsyncNotifyTaskE"]
    static ATOMICS_WAIT_VTABLE: [usize; 2];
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

/// # Safety
/// The task must be fully constructed.
pub(crate) unsafe fn is_atomics_wait(task: *mut Dispatchable) -> bool {
    // SAFETY: a C++ object starts with a pointer just past its vtable's two-word header.
    unsafe { *task.cast::<*const [usize; 2]>() == (&raw const ATOMICS_WAIT_VTABLE).wrapping_add(1) }
}

/// They follow a native object's header (`js/shadow/Object.h`).
#[inline]
pub(crate) fn fixed_slots<T>(object: *mut JSObject) -> *mut T {
    const HEADER_WORDS: usize = 3;
    object.cast::<usize>().wrapping_add(HEADER_WORDS).cast()
}

/// `mozilla::BufferList`, which `JSStructuredCloneData` starts with, as far as its segments.
#[repr(C)]
struct Segments {
    is_owning: bool,
    first: *mut ByteVector,
    count: usize,
}

/// Gives back the unused part of the 4 KB that even the shortest clone gets.
///
/// # Safety
/// `data` must be live, and nothing may be reading or writing it.
pub(crate) unsafe fn trim_clone(data: *mut JSStructuredCloneData) {
    // SAFETY: the caller's promise. A segment has a vector's three words, and its memory is from `malloc`, which is also
    // our allocator and aligns the copy as well as the original.
    unsafe {
        let Segments { is_owning: true, first, count: 1 } = data.cast::<Segments>().read() else { return };
        let ByteVector { start, length: length @ 1.., capacity } = first.read() else { return };
        let trimmed = Vec::from_raw_parts(start, length, capacity).into_boxed_slice();
        first.write(ByteVector { start: Box::into_raw(trimmed).cast(), length, capacity: length });
    }
}

/// The characters become the string's own, unless it is short.
///
/// # Safety
/// The context must be live and free to collect, and `chars` must not be empty.
pub(crate) unsafe fn adopt_chars<Unit>(
    raw: *mut JSContext,
    chars: Box<[Unit]>,
    make: unsafe extern "C" fn(*mut JSContext, &mut *mut Unit, usize) -> *mut JSString,
) -> *mut JSString {
    let whole = Box::into_raw(chars);
    let mut owner = whole.cast::<Unit>();
    // SAFETY: a `UniquePtr` is passed by its address, and its caller frees whatever is left in it. The memory is from
    // `malloc`, which is also our allocator.
    unsafe {
        let string = make(raw, &mut owner, whole.len());
        if !owner.is_null() {
            drop(Box::from_raw(whole));
        }
        string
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
