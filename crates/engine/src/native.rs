//! Rust functions as JavaScript functions.

use std::ffi::CString;
use std::panic::{AssertUnwindSafe, catch_unwind};

use mozjs::jsapi::{self, JSContext};
use mozjs::jsval::JSVal;

use crate::{Cx, Error, FromJs, IntoJs, Object, Result, Value};

/// A named group of natives, which built-in JavaScript gets as an object.
#[derive(Clone, Copy)]
pub struct Binding {
    pub name: &'static str,
    pub natives: &'static [NativeEntry],
}

/// Makes a [`Binding`] of plain functions. `read_file` is `readFile` in JavaScript.
///
/// ```
/// use gyre_engine::{Binding, Bytes, Cx, Result, binding};
///
/// fn count_byte(cx: &mut Cx, bytes: Bytes, wanted: u8) -> Result<usize> {
///     Ok(bytes.get(cx).iter().filter(|&&byte| byte == wanted).count())
/// }
///
/// const BINDING: Binding = binding!("counting", [count_byte]);
/// ```
///
/// The natives in a list marked `pure` promise to do nothing that can be seen outside the thread's own memory, or
/// else to call [`Cx::prepare_for_effect`] themselves.
#[macro_export]
macro_rules! binding {
    (pure $name:literal, $pure:tt) => { $crate::binding!($name, [], pure $pure) };
    ($name:literal, $functions:tt $(,)?) => { $crate::binding!($name, $functions, pure []) };
    ($name:literal, [$($function:path),* $(,)?], pure [$($pure:path),* $(,)?] $(,)?) => {
        $crate::binding!(@entries $name, $(false $function,)* $(true $pure,)*)
    };
    (@entries $name:literal, $($is_pure:literal $function:path,)*) => {
        $crate::Binding { name: $name, natives: const { &[$({
            struct Entry;
            impl $crate::Native for Entry {
                const IS_PURE: bool = $is_pure;

                #[inline]
                fn call<'s>(cx: &mut $crate::Cx<'s>, args: $crate::Args<'s>) -> $crate::Result<$crate::Value<'s>> {
                    $crate::Callable::call_with($function, cx, args)
                }
            }
            $crate::NativeEntry::of::<Entry>(stringify!($function))
        }),*] } }
    };
}

#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Args<'s> {
    first: *const JSVal,
    count: usize,
    scope: std::marker::PhantomData<&'s JSVal>,
}

impl<'s> Args<'s> {
    #[inline]
    fn get(self, index: usize) -> Value<'s> {
        // SAFETY: the engine roots a call's arguments in place until it returns.
        if index < self.count { unsafe { Value::at(self.first.add(index)) } } else { Value::UNDEFINED }
    }
}

#[doc(hidden)]
pub trait Native {
    const IS_PURE: bool;

    fn call<'s>(cx: &mut Cx<'s>, args: Args<'s>) -> Result<Value<'s>>;
}

#[doc(hidden)]
pub trait Callable<'s, Parameters> {
    fn call_with(self, cx: &mut Cx<'s>, args: Args<'s>) -> Result<Value<'s>>;
}

macro_rules! callable {
    ($($type:ident $index:tt)*) => {
        impl<'s, Body, Output: IntoJs, $($type: FromJs<'s>),*> Callable<'s, ($($type,)*)> for Body
        where
            Body: FnOnce(&mut Cx<'s>, $($type),*) -> Result<Output>,
        {
            #[inline]
            fn call_with(self, cx: &mut Cx<'s>, _args: Args<'s>) -> Result<Value<'s>> {
                let _values = ($($type::from_js(cx, _args.get($index))?,)* 0,);
                self(cx, $(_values.$index),*)?.into_js(cx)
            }
        }
    };
}

callable!();
callable!(A 0);
callable!(A 0 B 1);
callable!(A 0 B 1 C 2);
callable!(A 0 B 1 C 2 D 3);
callable!(A 0 B 1 C 2 D 3 E 4);
callable!(A 0 B 1 C 2 D 3 E 4 F 5);
callable!(A 0 B 1 C 2 D 3 E 4 F 5 G 6);
callable!(A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7);

#[derive(Clone, Copy)]
pub struct NativeEntry {
    rust_path: &'static str,
    entry: Entry,
    /// Used instead under a probe, so that a plain run pays nothing for one.
    probed_entry: Entry,
}

type Entry = unsafe extern "C" fn(*mut JSContext, u32, *mut JSVal) -> bool;

impl NativeEntry {
    #[doc(hidden)]
    pub const fn of<N: Native>(rust_path: &'static str) -> Self {
        Self { rust_path, entry: trampoline::<N>, probed_entry: probed::<N> }
    }

    fn js_name(&self) -> CString {
        let rust_name = self.rust_path.rsplit([':', ' ', '#', '\n']).next().unwrap_or_default();
        let mut name = Vec::with_capacity(rust_name.len() + 1);
        for word in rust_name.split('_') {
            let start = name.len();
            name.extend_from_slice(word.as_bytes());
            if start > 0 && !word.is_empty() {
                name[start].make_ascii_uppercase();
            }
        }
        CString::new(name).unwrap_or_default()
    }
}

unsafe extern "C" fn probed<N: Native>(raw: *mut JSContext, count: u32, frame: *mut JSVal) -> bool {
    // SAFETY: as in `trampoline`, which leaves the result rooted in `frame`.
    unsafe { trampoline::<N>(raw, count, frame) && crate::probe::check_after_native(raw) }
}

#[inline(never)]
unsafe extern "C" fn trampoline<N: Native>(_: *mut JSContext, count: u32, frame: *mut JSVal) -> bool {
    // SAFETY: the engine calls natives on its own thread, with the callee, `this` and the arguments in `frame`,
    // and takes the result from the callee's place.
    unsafe {
        Cx::enter(|cx| {
            if !N::IS_PURE {
                cx.prepare_for_effect();
            }
            let args = Args { first: frame.add(2), count: count as usize, scope: std::marker::PhantomData };
            let result = catch_unwind(AssertUnwindSafe(|| N::call(cx, args))).unwrap_or_else(|_| Err(panicked()));
            cx.settle(result.map(|value| *frame = value.raw()))
        })
    }
}

#[cold]
fn panicked() -> Error {
    Error::new("A native function of gyre failed. This is a fault in gyre").with_code("ERR_INTERNAL_ASSERTION")
}

impl<'s> Cx<'s> {
    pub fn instantiate_binding(&mut self, binding: &Binding) -> Result<Object<'s>> {
        let object = self.object()?;
        crate::cx::handle!(self, target = object.ptr());
        for native in binding.natives {
            let (name, flags) = (native.js_name(), jsapi::JSPROP_ENUMERATE.into());
            let entry = if self.shared.probing.get().is_some() { native.probed_entry } else { native.entry };
            // SAFETY: the object is rooted, and the engine copies the name.
            self.non_null(unsafe { jsapi::JS_DefineFunction(self.raw, target, name.as_ptr(), Some(entry), 0, flags) })?;
        }
        Ok(object)
    }
}
