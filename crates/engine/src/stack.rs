//! Call stacks as data.

use std::cell::RefCell;
use std::mem::MaybeUninit;
use std::ptr::null_mut;

use mozjs::jsapi::{self, JSObject, JSString, SavedFrameResult, SavedFrameSelfHosted};
use mozjs::rooted;

use crate::cx::handle;
use crate::{Cx, Function, IntoJs, Object, Result, Root, Value};

/// Lines and columns count from one.
pub struct Frame {
    /// The engine's name for the function, such as `outer/inner` or `outer/<` for an anonymous one.
    pub function: Option<String>,
    pub file: String,
    pub line: u32,
    pub column: u32,
}

impl IntoJs for Frame {
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        (self.function, self.file, self.line, self.column).into_js(cx)
    }
}

#[derive(Default)]
struct LastThrowSite(RefCell<Option<Root>>);

impl<'s> Cx<'s> {
    /// The current stack in a compact form for [`Cx::frames`], without `below` and what it called.
    pub fn capture_stack(&mut self, limit: u32, below: Option<Function<'_>>) -> Result<Option<Object<'s>>> {
        if limit == 0 {
            return Ok(None);
        }
        handle!(self, below = below.map_or(null_mut(), |function| function.0.raw().to_object()));
        rooted!(in(self.raw) let mut stack = null_mut::<JSObject>());
        let mut capture = MaybeUninit::uninit();
        // SAFETY: the first call fills `capture`, which needs no destructor; the handles are rooted.
        self.check(unsafe {
            jsapi::JS_StackCapture_MaxFrames(limit, capture.as_mut_ptr());
            jsapi::CaptureCurrentStack(self.raw, stack.handle_mut().into(), capture.as_mut_ptr(), below)
        })?;
        Ok(self.adopt(stack.get()).ok())
    }

    /// The stack that an error captured when it was made.
    pub fn stack_of_error(&mut self, error: Object<'_>) -> Option<Object<'s>> {
        handle!(self, error = error.ptr());
        // SAFETY: the object is rooted; one that is no error gives null.
        self.adopt(unsafe { jsapi::ExceptionStackOrNull(error) }).ok()
    }

    /// The stack of the `throw` that [`Cx::catch`] last caught. The engine records it for a realm's first throws only.
    pub fn last_throw_site(&self) -> Option<Object<'s>> {
        self.state::<LastThrowSite>().0.borrow().as_ref()?.get(self).as_object()
    }

    pub(crate) fn remember_throw_site(&self) {
        // SAFETY: the context is live.
        let stack = unsafe { crate::shim::pending_exception_stack(self.raw) };
        let stack = (!stack.is_null()).then(|| Root::from_raw(mozjs::jsval::ObjectValue(stack)));
        self.state::<LastThrowSite>().0.replace(stack);
    }

    /// Innermost first. Empty if `stack` is not a captured stack.
    pub fn frames(&mut self, stack: Object<'_>) -> Vec<Frame> {
        let mut frames = Vec::new();
        rooted!(in(self.raw) let mut current = stack.ptr());
        rooted!(in(self.raw) let mut parent = null_mut::<JSObject>());
        rooted!(in(self.raw) let mut text = null_mut::<JSString>());
        let (raw, all, hide) = (self.raw, null_mut(), SavedFrameSelfHosted::Exclude);
        // SAFETY: every handle is rooted, and the object is checked to be a saved frame before it is read as one.
        unsafe {
            while !current.is_null() && jsapi::IsUnwrappedSavedFrame(current.get()) {
                let frame = current.handle().into();
                if jsapi::GetSavedFrameSource(raw, all, frame, text.handle_mut().into(), hide) != SavedFrameResult::Ok {
                    break;
                }
                let file = self.copy_string(text.get()).unwrap_or_default();
                jsapi::GetSavedFrameFunctionDisplayName(raw, all, frame, text.handle_mut().into(), hide);
                let function = self.copy_string(text.get());
                let (mut line, mut column) = (0, 0u32);
                jsapi::GetSavedFrameLine(raw, all, frame, &mut line, hide);
                jsapi::GetSavedFrameColumn(raw, all, frame, (&raw mut column).cast(), hide);
                frames.push(Frame { function, file, line, column });
                jsapi::GetSavedFrameParent(raw, all, frame, parent.handle_mut().into(), hide);
                current.set(parent.get());
            }
        }
        frames
    }
}
