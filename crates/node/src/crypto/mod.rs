//! The Rust side of `node:crypto`, beyond the hashes and randomness that pages have as well.

mod cipher;
mod derivation;
mod failure;
mod keys;

use std::time::Duration;

use gyre_engine::{Cx, Function, IntoJs, Result, Value};
use gyre_loop::Expense;
use gyre_runtime::{Job, Lane, Runtime, submit};

pub use self::cipher::binding::BINDING as CIPHER_BINDING;
pub use self::derivation::BINDING as DERIVATION_BINDING;
pub use self::keys::binding::BINDING as KEYS_BINDING;

/// Does `work` on the pool if there is a callback, and otherwise at once for its result.
fn now_or_later<'s, T: IntoJs + Send + 'static>(
    cx: &mut Cx<'s>,
    name: &'static str,
    callback: Option<Function>,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<Value<'s>> {
    match callback {
        Some(callback) => submit(cx, Lane::Cpu, name, callback, work)?.into_js(cx),
        None => {
            Runtime::of(cx).note_long_call(cx);
            work()?.into_js(cx)
        }
    }
}

/// The same for work that is slow by design. A virtual clock gives it `duration`.
fn slowly_now_or_later<'s, T: IntoJs + Send + 'static>(
    cx: &mut Cx<'s>,
    name: &'static str,
    duration: Duration,
    callback: Option<Function>,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<Value<'s>> {
    let Some(callback) = callback else {
        Runtime::of(cx).spend(Expense::Work(duration));
        return now_or_later(cx, name, None, work);
    };
    let job = Job::new(cx, Lane::Cpu, name, callback).lasting(duration);
    job.submit(cx, work, |cx, value| value.into_js(cx))?.into_js(cx)
}
