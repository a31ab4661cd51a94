//! The Rust side of `node:crypto`, beyond the hashes and randomness that pages have as well.

mod cipher;
mod derivation;
mod failure;
mod keys;

use gyre_engine::{Cx, Function, IntoJs, Result, Value};
use gyre_runtime::{Lane, Runtime, submit};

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
