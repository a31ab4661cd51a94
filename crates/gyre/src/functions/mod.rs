//! An embedder's Rust functions, as globals of the program.

mod futures;

use std::cell::RefCell;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use gyre_engine::{Binding, Cx, Error, FromJs, Function, IntoJs, Result, Root, Value, binding};
use gyre_runtime::call_export;

const BINDING: Binding = binding!("functions", [call]);

type Arguments<'s> = [Value<'s>; 6];
/// The lone value is the callback that settles an async function's promise.
type Body = Box<dyn for<'s> Fn(&mut Cx<'s>, Value<'s>, Arguments<'s>) -> Result<Value<'s>>>;

/// A closure or function of up to six parameters, each a [value](crate#values) that can come from JavaScript.
pub trait Handler<Parameters>: 'static {
    /// What it returns.
    type Output;

    /// `Err` if an argument is of the wrong type. Reading one can run a getter, so `this` is borrowed only afterwards.
    #[doc(hidden)]
    fn handle<'s>(this: &RefCell<Self>, cx: &mut Cx<'s>, arguments: Arguments<'s>) -> Result<Self::Output>;
}

macro_rules! handler {
    ($($type:ident $index:tt)*) => {
        impl<Body, Output, $($type: for<'s> FromJs<'s>),*> Handler<($($type,)*)> for Body
        where
            Body: FnMut($($type),*) -> Output + 'static,
        {
            type Output = Output;

            fn handle<'s>(this: &RefCell<Self>, _cx: &mut Cx<'s>, _arguments: Arguments<'s>) -> Result<Output> {
                let _values = ($($type::from_js(_cx, _arguments[$index])?,)* 0,);
                let outcome = catch_unwind(AssertUnwindSafe(|| this.borrow_mut()($(_values.$index),*)));
                outcome.map_err(|_| Error::new("The native function panicked"))
            }
        }
    };
}

handler!();
handler!(A 0);
handler!(A 0 B 1);
handler!(A 0 B 1 C 2);
handler!(A 0 B 1 C 2 D 3);
handler!(A 0 B 1 C 2 D 3 E 4);
handler!(A 0 B 1 C 2 D 3 E 4 F 5);

/// What a function may give JavaScript: a [value](crate#values), or a `Result` whose error becomes an `Error` with
/// the same text. `Shape` only tells the two apart, and is inferred.
pub trait Returned<Shape> {
    #[doc(hidden)]
    fn into_value<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>>;
}

impl<T: IntoJs> Returned<()> for T {
    fn into_value<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        self.into_js(cx)
    }
}

impl<T: IntoJs, E: Display> Returned<Result<(), ()>> for Result<T, E> {
    fn into_value<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        self.map_err(|error| Error::new(error.to_string()))?.into_js(cx)
    }
}

pub(crate) struct Global {
    name: &'static str,
    is_async: bool,
    body: Body,
}

impl Global {
    pub(crate) fn new<P, S, H: Handler<P, Output: Returned<S>>>(name: &'static str, handler: H) -> Self {
        let handler = RefCell::new(handler);
        let body: Body = Box::new(move |cx, _, arguments| H::handle(&handler, cx, arguments)?.into_value(cx));
        Self { name, is_async: false, body }
    }

    pub(crate) fn new_async<P, S, H>(name: &'static str, handler: H) -> Self
    where
        H: Handler<P, Output: Future<Output: Returned<S> + Send> + Send + 'static>,
    {
        let handler = RefCell::new(handler);
        let body: Body = Box::new(move |cx, settle, arguments| {
            let (settle, future) = (Function::from_js(cx, settle)?, H::handle(&handler, cx, arguments)?);
            futures::spawn(cx, name, settle, async {
                let output = future.await;
                Box::new(move |cx: &mut Cx<'_>| output.into_value(cx).map(Root::new)) as futures::Answer
            });
            Ok(Value::UNDEFINED)
        });
        Self { name, is_async: true, body }
    }
}

struct Globals(Vec<Global>);

/// Call it once, before the program runs.
pub(crate) fn define(cx: &mut Cx<'_>, globals: Vec<Global>) -> Result<()> {
    let list: Vec<_> = globals.iter().map(|global| (global.name, global.is_async)).collect();
    cx.add_state(Globals(globals));
    let natives = cx.instantiate_binding(&BINDING)?;
    call_export(cx, "gyre/functions", "define", (natives, list)).map(drop)
}

#[expect(clippy::too_many_arguments, reason = "an array would be made for each call")]
fn call<'s>(
    cx: &mut Cx<'s>,
    index: usize,
    settle: Value<'s>,
    a: Value<'s>,
    b: Value<'s>,
    c: Value<'s>,
    d: Value<'s>,
    e: Value<'s>,
    f: Value<'s>,
) -> Result<Value<'s>> {
    let global = cx.try_state::<Globals>().and_then(|globals| globals.0.get(index));
    (global.ok_or_else(|| Error::range_error("No such function"))?.body)(cx, settle, [a, b, c, d, e, f])
}
