//! The context that natives and the loop work through, and the state that its scopes share.

use std::any::Any;
use std::cell::{Cell, OnceCell};
use std::ptr::NonNull;

use mozjs::jsapi::{self, JSContext, JSObject, JSTracer};
use mozjs::jsval::{JSVal, ObjectValue, UndefinedValue};

use crate::debugger::Debugging;
use crate::heap::HeapWatch;
use crate::microtask::Microtasks;
use crate::probe::Probing;
use crate::promise::Rejections;
use crate::roots::{Locals, trace_slab};
use crate::states::States;
use crate::{Error, Holder, Interrupter, Object, Result, Value};

thread_local! {
    /// Set for as long as this thread's engine lives.
    pub(crate) static CURRENT: Cell<*const Shared> = const { Cell::new(std::ptr::null()) };
}

pub(crate) struct Shared {
    pub(crate) raw: *mut JSContext,
    pub(crate) locals: Locals,
    pub(crate) heap: HeapWatch,
    pub(crate) microtasks: Microtasks,
    pub(crate) rejections: Rejections,
    pub(crate) interrupter: Interrupter,
    pub(crate) probing: OnceCell<Probing>,
    pub(crate) debugging: Debugging,
    pub(crate) stack_room: usize,
    pub(crate) holder: Cell<Option<&'static Holder>>,
    pub(crate) states: States,
}

impl Shared {
    pub(crate) fn trace(&self, tracer: *mut JSTracer) {
        self.locals.trace(tracer);
        self.microtasks.trace(tracer);
        trace_slab(tracer);
    }
}

/// A scope on the thread's engine. Values made through it stay rooted until it ends.
pub struct Cx<'s> {
    pub(crate) raw: *mut JSContext,
    pub(crate) shared: &'s Shared,
}

impl<'s> Cx<'s> {
    /// Opens a scope for code that the engine has called.
    ///
    /// # Safety
    /// The thread's engine must be alive, and no borrow of a string's or buffer's contents may be outstanding.
    #[inline]
    pub(crate) unsafe fn enter<R>(body: impl FnOnce(&mut Cx<'_>) -> R) -> R {
        // SAFETY: the caller's promise.
        let shared = unsafe { &*CURRENT.get() };
        Cx { raw: shared.raw, shared }.scope(body)
    }

    /// Releases the values that `body` makes. A loop that makes values without bound needs one for each round.
    #[inline]
    pub fn scope<R>(&mut self, body: impl FnOnce(&mut Cx<'_>) -> R) -> R {
        let locals = self.shared.locals.len.get();
        let result = body(&mut Cx { raw: self.raw, shared: self.shared });
        self.shared.locals.len.set(locals);
        result
    }

    /// This engine's one `T`, made on first use.
    #[inline]
    pub fn state<T: Any + Default>(&self) -> &'s T {
        self.try_state().unwrap_or_else(|| self.add_state(T::default()))
    }

    #[inline]
    pub fn try_state<T: Any>(&self) -> Option<&'s T> {
        // SAFETY: states are dropped only with the engine, which outlives 's.
        self.shared.states.find().map(|state| unsafe { state.as_ref() })
    }

    /// For a state with no default. The first of each type is the one that is found.
    pub fn add_state<T: Any>(&self, state: T) -> &'s T {
        // SAFETY: as in `try_state`.
        unsafe { self.shared.states.add(state).as_ref() }
    }

    pub fn global(&self) -> Object<'s> {
        // SAFETY: a realm is entered for as long as the engine lives.
        Object(self.local(ObjectValue(unsafe { jsapi::CurrentGlobalOrNull(self.raw) })))
    }

    pub fn interrupter(&self) -> Interrupter {
        self.shared.interrupter.clone()
    }

    #[inline]
    pub(crate) fn local(&self, value: JSVal) -> Value<'s> {
        // SAFETY: the slot is traced until this scope ends.
        unsafe { Value::at(self.shared.locals.push(value)) }
    }

    /// Roots what an engine call returned, where null means that it failed.
    #[inline]
    pub(crate) fn adopt(&self, object: *mut JSObject) -> Result<Object<'s>> {
        Ok(Object(self.local(ObjectValue(self.non_null(object)?.as_ptr()))))
    }

    /// Makes an engine call that writes a value.
    #[inline]
    pub(crate) fn output(&self, call: impl FnOnce(jsapi::MutableHandleValue) -> bool) -> Result<Value<'s>> {
        let slot = self.shared.locals.push(UndefinedValue());
        // SAFETY: the slot is traced until this scope ends.
        unsafe {
            self.check(call(jsapi::MutableHandleValue::from_marked_location(slot)))?;
            Ok(Value::at(slot))
        }
    }

    #[inline]
    pub(crate) fn check(&self, succeeded: bool) -> Result<()> {
        if succeeded { Ok(()) } else { Err(self.failure()) }
    }

    #[inline]
    pub(crate) fn non_null<T>(&self, pointer: *mut T) -> Result<NonNull<T>> {
        NonNull::new(pointer).ok_or_else(|| self.failure())
    }

    #[cold]
    fn failure(&self) -> Error {
        // SAFETY: the context is live.
        if unsafe { jsapi::JS_IsExceptionPending(self.raw) } { Error::Pending } else { Error::Terminated }
    }
}

/// Binds `$name` to a raw handle that roots `$value` until the end of the block.
macro_rules! handle {
    ($cx:expr, $name:ident = $value:expr) => {
        mozjs::rooted!(in($cx.raw) let rooted = $value);
        let $name = mozjs::jsapi::Handle::from(rooted.handle());
    };
}
pub(crate) use handle;
