//! Promises, and the rejections that nothing has handled.

use std::cell::RefCell;
use std::ffi::c_void;

use mozjs::jsapi::{self, JSContext, PromiseRejectionHandlingState};
use mozjs::jsval::ObjectValue;

use crate::convert::expected;
use crate::cx::handle;
use crate::value::typed_value;
use crate::{Cx, FromJs, Result, Root, Value};

typed_value!(Promise);

pub enum PromiseState<'s> {
    Pending,
    Fulfilled(Value<'s>),
    Rejected(Value<'s>),
}

pub enum Rejection {
    /// Rejected with no handler, in this async context. It may have got one since.
    Unhandled { promise: Root, context: Option<Root> },
    /// Got its first handler after it was rejected.
    Handled { promise: Root },
}

#[derive(Default)]
pub(crate) struct Rejections(RefCell<Vec<Rejection>>);

impl Promise<'_> {
    pub fn state<'s>(self, cx: &Cx<'s>) -> Result<PromiseState<'s>> {
        handle!(cx, promise = self.0.raw().to_object());
        // SAFETY: the object is a rooted promise, and its result is read only once it has settled.
        unsafe {
            let settled = match jsapi::GetPromiseState(promise) {
                jsapi::PromiseState::Pending => return Ok(PromiseState::Pending),
                jsapi::PromiseState::Fulfilled => PromiseState::Fulfilled,
                jsapi::PromiseState::Rejected => PromiseState::Rejected,
            };
            cx.output(|out| {
                mozjs::glue::JS_GetPromiseResult(promise, out);
                true
            })
            .map(settled)
        }
    }

    pub fn is_handled(self, cx: &Cx<'_>) -> bool {
        handle!(cx, promise = self.0.raw().to_object());
        // SAFETY: the object is a rooted promise.
        unsafe { jsapi::GetPromiseIsHandled(promise) }
    }

    pub fn mark_handled(self, cx: &mut Cx<'_>) -> Result<()> {
        handle!(cx, promise = self.0.raw().to_object());
        // SAFETY: the object is a rooted promise.
        cx.check(unsafe { jsapi::SetAnyPromiseIsHandled(cx.raw, promise) })
    }
}

impl<'s> FromJs<'s> for Promise<'s> {
    fn from_js(cx: &mut Cx<'s>, value: Value<'s>) -> Result<Self> {
        handle!(cx, object = value.as_object().ok_or_else(|| expected("a promise"))?.ptr());
        // SAFETY: the object is rooted.
        unsafe { jsapi::IsPromiseObject(object) }.then_some(Self(value)).ok_or_else(|| expected("a promise"))
    }
}

impl Cx<'_> {
    /// What has happened since the last call, in order.
    #[inline]
    pub fn take_rejections(&self) -> Vec<Rejection> {
        self.shared.rejections.0.take()
    }
}

pub(crate) unsafe extern "C" fn track_rejection(
    _: *mut JSContext,
    _muted: bool,
    promise: jsapi::HandleObject,
    state: PromiseRejectionHandlingState,
    _: *mut c_void,
) {
    let value = ObjectValue(promise.get());
    let track = |cx: &mut Cx<'_>| {
        let mut events = cx.shared.rejections.0.borrow_mut();
        if state == PromiseRejectionHandlingState::Unhandled {
            return events
                .push(Rejection::Unhandled { promise: Root::from_raw(value), context: cx.context().map(Root::new) });
        }
        // The usual case, a handler attached straight after the rejection, leaves no trace.
        let just_rejected =
            |last: &mut Rejection| matches!(last, Rejection::Unhandled { promise, .. } if promise.raw() == value);
        if events.pop_if(just_rejected).is_none() {
            events.push(Rejection::Handled { promise: Root::from_raw(value) });
        }
    };
    // SAFETY: the engine calls this on its thread, from running code.
    unsafe { Cx::enter(track) }
}
