//! Built-in JavaScript and the natives beneath it, each made on first use.

use std::cell::{Cell, OnceCell};

use gyre_engine::{Binding, Cx, Error, Function, IntoArgs, Object, Result, Root, Script, Str, Value, binding};

use crate::Runtime;

pub(crate) const BINDING: Binding =
    binding!("builtins", [load, run_or_forget, bind, binding_names, define_lazily, lazy_object]);

/// Finds a built-in module by its id, such as `node/fs`. The script's value is the function
/// `(module, exports, require, native)`.
pub type Library = fn(&mut Cx<'_>, &str) -> Result<Option<Script>>;

pub(crate) struct Builtins {
    library: Library,
    bindings: &'static [Binding],
    require: OnceCell<Root>,
    is_loading: Cell<bool>,
}

impl Builtins {
    pub(crate) fn new(library: Library, bindings: &'static [Binding]) -> Self {
        Self { library, bindings, require: OnceCell::new(), is_loading: Cell::new(false) }
    }
}

/// The exports of a built-in module.
pub fn require<'s>(cx: &mut Cx<'s>, id: &str) -> Result<Object<'s>> {
    let require = &Runtime::of(cx).builtins.require;
    let require = match require.get() {
        Some(require) => require.get(cx),
        None => {
            let made = Root::new(new_require(cx)?);
            require.get_or_init(|| made).get(cx)
        }
    };
    cx.call(require, (id,))?.as_object().ok_or_else(|| Error::type_error(format!("{id} exports no object")))
}

/// A function that a built-in module exports.
pub fn exported<'s>(cx: &mut Cx<'s>, id: &str, name: &str) -> Result<Function<'s>> {
    let module = require(cx, id)?;
    cx.get(module, name)
}

pub fn call_export<'s>(cx: &mut Cx<'s>, id: &str, name: &str, args: impl IntoArgs) -> Result<Value<'s>> {
    let function = exported(cx, id, name)?;
    cx.call(function, args)
}

/// A `require` that loads its own copies of the modules, into the current realm.
pub fn new_require<'s>(cx: &mut Cx<'s>) -> Result<Function<'s>> {
    let (module, natives) = (cx.object()?, cx.instantiate_binding(&BINDING)?);
    let loader = load(cx, "runtime/builtins".into())?;
    cx.call(loader, (module, (), (), natives))?;
    cx.get(module, "exports")
}

pub(crate) fn load<'s>(cx: &mut Cx<'s>, id: String) -> Result<Value<'s>> {
    let script = (Runtime::of(cx).builtins.library)(cx, &id)?;
    cx.run(&script.ok_or_else(|| Error::new(format!("No such built-in module: {id}")))?)
}

/// A module that was cut off halfway could leave marks that fail the next attempt, so the outermost of a nest of loads
/// does not start near the end of the stack. If one fails all the same it is forgotten. A `catch` would not do for
/// that, as the engine skips one in optimised code if it has too little stack to leave that code.
fn run_or_forget(cx: &mut Cx, modules: Object, id: Value, run: Function) -> Result<()> {
    let is_loading = &Runtime::of(cx).builtins.is_loading;
    let is_nested = is_loading.get();
    if !is_nested {
        cx.check_stack_room()?;
    }
    is_loading.set(true);
    let outcome = cx.call(run, ());
    is_loading.set(is_nested);
    outcome.map(drop).map_err(|error| cx.rethrow_after(error, |cx| cx.set(modules, id, Value::UNDEFINED)))
}

fn bindings(cx: &Cx<'_>) -> impl Iterator<Item = &'static Binding> + use<> {
    crate::BINDINGS.iter().chain(Runtime::of(cx).builtins.bindings)
}

fn binding_names(cx: &mut Cx) -> Result<Vec<&'static str>> {
    Ok(bindings(cx).map(|binding| binding.name).collect())
}

fn bind<'s>(cx: &mut Cx<'s>, name: String) -> Result<Object<'s>> {
    let binding = bindings(cx).find(|binding| binding.name == name);
    cx.instantiate_binding(binding.ok_or_else(|| Error::new(format!("No such binding: {name}")))?)
}

/// `names` are separated by spaces.
fn define_lazily(cx: &mut Cx, object: Object, names: Str, define: Function) -> Result<()> {
    let names = names.to_utf8(cx).into_owned();
    cx.define_lazily(object, names.split_ascii_whitespace(), define)
}

fn lazy_object<'s>(cx: &mut Cx<'s>, prototype: Object) -> Result<Object<'s>> {
    cx.lazy_object(prototype)
}
