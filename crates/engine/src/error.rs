//! How a native or a call fails.

use std::borrow::Cow;
use std::fmt;

use mozjs::jsapi::{self, ExceptionStackBehavior, JSProtoKey};
use mozjs::rooted;

use crate::{Cx, IntoJs, Value};

pub type Result<T, E = Error> = std::result::Result<T, E>;

pub enum Error {
    /// An exception is pending in the engine. Pass it on, or take it with [`Cx::catch`].
    Pending,
    /// The script is being stopped, and no `catch` or `finally` runs. Always pass it on.
    Terminated,
    /// Not yet made or thrown, so it can come from another thread.
    Throw(Box<dyn Throwable>),
}

/// Describes a value to throw.
pub trait Throwable: Send {
    fn to_value<'s>(&self, cx: &mut Cx<'s>) -> Result<Value<'s>>;
}

#[derive(Clone, Copy, Debug)]
pub enum ErrorClass {
    Error,
    TypeError,
    RangeError,
    SyntaxError,
}

/// An error of a standard class.
pub struct Exception {
    pub class: ErrorClass,
    pub message: Cow<'static, str>,
}

struct Coded(Box<dyn Throwable>, Cow<'static, str>);

impl Error {
    pub fn new(message: impl Into<Cow<'static, str>>) -> Self {
        Self::of(ErrorClass::Error, message)
    }

    pub fn type_error(message: impl Into<Cow<'static, str>>) -> Self {
        Self::of(ErrorClass::TypeError, message)
    }

    pub fn range_error(message: impl Into<Cow<'static, str>>) -> Self {
        Self::of(ErrorClass::RangeError, message)
    }

    pub fn of(class: ErrorClass, message: impl Into<Cow<'static, str>>) -> Self {
        Exception { class, message: message.into() }.into()
    }

    /// Adds a `code` property.
    pub fn with_code(self, code: impl Into<Cow<'static, str>>) -> Self {
        match self {
            Self::Throw(error) => Coded(error, code.into()).into(),
            other => other,
        }
    }
}

impl<T: Throwable + 'static> From<T> for Error {
    #[cold]
    fn from(error: T) -> Self {
        Self::Throw(Box::new(error))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(if matches!(self, Self::Terminated) { "terminated" } else { "a JavaScript exception" })
    }
}

impl Throwable for Exception {
    fn to_value<'s>(&self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        let key = match self.class {
            ErrorClass::Error => JSProtoKey::JSProto_Error,
            ErrorClass::TypeError => JSProtoKey::JSProto_TypeError,
            ErrorClass::RangeError => JSProtoKey::JSProto_RangeError,
            ErrorClass::SyntaxError => JSProtoKey::JSProto_SyntaxError,
        };
        rooted!(in(cx.raw) let mut class = std::ptr::null_mut::<jsapi::JSObject>());
        // SAFETY: the context is live and the output is rooted.
        cx.check(unsafe { jsapi::JS_GetClassObject(cx.raw, key, class.handle_mut().into()) })?;
        let class = cx.adopt(class.get())?;
        cx.construct(class, (&*self.message,)).map(Value::from)
    }
}

impl Throwable for Coded {
    fn to_value<'s>(&self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        let error = self.0.to_value(cx)?;
        if let Some(error) = error.as_object() {
            cx.set(error, "code", &*self.1)?;
        }
        Ok(error)
    }
}

/// The error as a value, for a callback's first argument.
impl IntoJs for Error {
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        cx.catch(self).ok_or(Self::Terminated)
    }
}

impl<'s> Cx<'s> {
    /// Makes `value` the pending exception.
    pub fn throw(&mut self, value: Value<'_>) -> Error {
        // SAFETY: the context is live and the value is rooted.
        unsafe { jsapi::JS_SetPendingException(self.raw, value.handle(), ExceptionStackBehavior::Capture) };
        Error::Pending
    }

    /// The thrown value, which is no longer pending; `None` for a termination.
    pub fn catch(&mut self, error: Error) -> Option<Value<'s>> {
        match error {
            Error::Terminated => None,
            Error::Throw(error) => error.to_value(self).map_or_else(|failure| self.catch(failure), Some),
            // SAFETY: the context is live and the output is rooted.
            Error::Pending => unsafe {
                if !jsapi::JS_IsExceptionPending(self.raw) {
                    return Some(Value::UNDEFINED);
                }
                self.remember_throw_site();
                let thrown = self.output(|out| jsapi::JS_GetPendingException(self.raw, out));
                jsapi::JS_ClearPendingException(self.raw);
                thrown.ok()
            },
        }
    }

    /// Gives `error` again after `undo`, which may not run while an exception is pending.
    pub fn rethrow_after(&mut self, error: Error, undo: impl FnOnce(&mut Self) -> Result<()>) -> Error {
        let thrown = self.catch(error);
        undo(self).err().unwrap_or_else(|| thrown.map_or(Error::Terminated, |thrown| self.throw(thrown)))
    }

    /// Reports a result the way the engine wants it from a callback of ours.
    #[inline]
    pub(crate) fn settle(&mut self, result: Result<()>) -> bool {
        result.map_err(|error| self.raise(error)).is_ok()
    }

    #[cold]
    fn raise(&mut self, error: Error) {
        match error {
            Error::Pending => {}
            // SAFETY: the context is live.
            Error::Terminated => unsafe { jsapi::ReportUncatchableException(self.raw) },
            Error::Throw(error) => {
                let thrown = error.to_value(self).map_or_else(|failure| failure, |value| self.throw(value));
                self.raise(thrown);
            }
        }
    }
}
