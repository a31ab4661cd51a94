//! Structured cloning within the process, shared memory included.
//!
//! What the engine cannot clone is offered to a JavaScript function, which refuses it or gives it an index;
//! the reader supplies the objects for those indices.

use std::ffi::{CStr, c_char, c_void};

use mozjs::jsapi::{
    self, CloneDataPolicy, HandleObject, JSClass, JSContext, JSObject, JSStructuredCloneCallbacks,
    JSStructuredCloneReader, JSStructuredCloneWriter, StructuredCloneScope,
};
use mozjs::jsval::ObjectValue;
use mozjs::rust::JSAutoStructuredCloneBufferWrapper;

use crate::cx::handle;
use crate::{Cx, Error, FromJs, Function, Object, Result, Value, shim};

/// `JS_SCTAG_USER_MIN`.
const HOST_OBJECT_TAG: u32 = 0xffff_8000;
const SCOPE: StructuredCloneScope = StructuredCloneScope::SameProcess;
const POLICY: CloneDataPolicy =
    CloneDataPolicy { allowIntraClusterClonableSharedObjects_: true, allowSharedMemoryObjects_: true };

static CALLBACKS: JSStructuredCloneCallbacks = JSStructuredCloneCallbacks {
    read: Some(read_host_object),
    write: Some(write_host_object),
    reportError: Some(report_error),
    readTransfer: None,
    writeTransfer: None,
    freeTransfer: None,
    canTransfer: None,
    sabCloned: None,
};

static HOST_CLASS: JSClass = JSClass {
    name: c"Object".as_ptr(),
    flags: 0,
    cOps: std::ptr::null(),
    spec: std::ptr::null(),
    ext: std::ptr::null(),
    oOps: std::ptr::null(),
};

/// A value in transit. One that carries transferred buffers can be read once, any other many times.
pub struct Serialized(JSAutoStructuredCloneBufferWrapper);

// SAFETY: the buffer is made for passing between threads, and refers to nothing in either's heap.
unsafe impl Send for Serialized {}

impl Serialized {
    /// For one that may have to wait in a queue.
    pub fn trim(&mut self) {
        // SAFETY: the buffer is live, and is borrowed mutably.
        unsafe { shim::trim_clone(&raw mut (*self.0.as_raw_ptr()).data_) }
    }
}

impl<'s> Cx<'s> {
    /// An ordinary object, except that cloning offers it to the caller instead of copying its properties.
    pub fn host_object(&mut self, prototype: Object<'_>) -> Result<Object<'s>> {
        handle!(self, prototype = prototype.ptr());
        // SAFETY: the class is static and the prototype is rooted.
        self.adopt(unsafe { jsapi::JS_NewObjectWithGivenProto(self.raw, &HOST_CLASS, prototype) })
    }

    /// `transfer` is an array of buffers to detach, or undefined. The engine's own refusals have the code `DataCloneError`.
    pub fn serialize(&mut self, value: Value<'_>, transfer: Value<'_>, index_of: Function<'_>) -> Result<Serialized> {
        let index_of = std::ptr::from_ref(&index_of.0).cast_mut().cast();
        // SAFETY: the handles are rooted, and `index_of` is used only during the call: no callback frees transfers.
        unsafe {
            let buffer = JSAutoStructuredCloneBufferWrapper::new(SCOPE, &CALLBACKS);
            let (data, value, transfer) = (&raw mut (*buffer.as_raw_ptr()).data_, value.handle(), transfer.handle());
            self.check(jsapi::JS_WriteStructuredClone(
                self.raw, value, data, SCOPE, &POLICY, &CALLBACKS, index_of, transfer,
            ))?;
            Ok(Serialized(buffer))
        }
    }

    /// `host_objects` is an array, or undefined if the value has none.
    pub fn deserialize(&mut self, serialized: &mut Serialized, host_objects: Value<'_>) -> Result<Value<'s>> {
        let host_objects = std::ptr::from_ref(&host_objects).cast_mut().cast();
        // SAFETY: the data is what `serialize` wrote, and `host_objects` is used only during the call.
        self.output(|out| unsafe {
            let buffer = serialized.0.as_raw_ptr();
            let (data, version) = (&raw mut (*buffer).data_, (*buffer).version_);
            jsapi::JS_ReadStructuredClone(self.raw, data, version, SCOPE, out, &POLICY, &CALLBACKS, host_objects)
        })
    }
}

unsafe extern "C" fn write_host_object(
    _: *mut JSContext,
    writer: *mut JSStructuredCloneWriter,
    object: HandleObject,
    _same_process: *mut bool,
    index_of: *mut c_void,
) -> bool {
    // SAFETY: the engine calls this on its thread, during `serialize`, with that call's closure.
    unsafe {
        Cx::enter(|cx| {
            let index = cx.call(*index_of.cast::<Value>(), (cx.local(ObjectValue(object.get())),));
            let index = index.and_then(|index| u32::from_js(cx, index));
            let written =
                index.and_then(|index| cx.check(jsapi::JS_WriteUint32PairUnchecked(writer, HOST_OBJECT_TAG, index)));
            cx.settle(written)
        })
    }
}

unsafe extern "C" fn read_host_object(
    _: *mut JSContext,
    _: *mut JSStructuredCloneReader,
    _: *const CloneDataPolicy,
    _tag: u32,
    index: u32,
    host_objects: *mut c_void,
) -> *mut JSObject {
    // SAFETY: the engine calls this on its thread, during `deserialize`, with that call's closure.
    unsafe {
        Cx::enter(|cx| {
            let list = cx.local((*host_objects.cast::<Value>()).raw());
            let mut found = std::ptr::null_mut();
            let object = Object::from_js(cx, list).and_then(|list| cx.get::<Object>(list, index));
            cx.settle(object.map(|object| found = object.ptr()));
            found
        })
    }
}

unsafe extern "C" fn report_error(_: *mut JSContext, _: u32, _: *mut c_void, message: *const c_char) {
    // SAFETY: the engine calls this on its thread, with a C string.
    unsafe {
        let error = Error::new(CStr::from_ptr(message).to_string_lossy().into_owned()).with_code("DataCloneError");
        Cx::enter(|cx| cx.settle(Err(error)));
    }
}
