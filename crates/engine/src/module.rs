//! ES modules. The engine links and evaluates; hooks find the modules. A module's file name is its URL.

use std::cell::OnceCell;
use std::ffi::CStr;

use mozjs::jsapi::{self, HandleObject, HandleValue, JSContext, JSScript, ModuleType};
use mozjs::jsval::ObjectValue;
use mozjs::rust::transform_str_to_source_text;

use crate::convert::expected;
use crate::cx::handle;
use crate::script::CompileOptions;
use crate::value::typed_value;
use crate::{Cx, Error, FromJs, Object, Origin, Promise, Result, Root, Value};

typed_value!(ModuleRecord);

/// Three JavaScript functions. `referrer` is the importing code's file name, and `type` its import attribute.
/// Each also gets, last, the global object of that code's realm.
pub struct ModuleHooks {
    /// `(specifier, referrer, type)` returns a module record, at once.
    pub load: Root,
    /// `(specifier, referrer, type)` returns what the promise of `import()` resolves with.
    pub import: Root,
    /// `(meta, url)` fills `import.meta`.
    pub meta: Root,
}

#[derive(Default)]
struct Hooks(OnceCell<ModuleHooks>);

impl<'s> FromJs<'s> for ModuleRecord<'s> {
    fn from_js(_: &mut Cx<'s>, value: Value<'s>) -> Result<Self> {
        // SAFETY: a class's name is a static C string.
        let is_module = |object: &Object| unsafe { CStr::from_ptr(object.class().name) } == c"Module";
        value.as_object().filter(is_module).map(|_| Self(value)).ok_or_else(|| expected("a module record"))
    }
}

impl<'s> Cx<'s> {
    /// Only the first call counts.
    pub fn set_module_hooks(&mut self, hooks: ModuleHooks) {
        self.state::<Hooks>().0.get_or_init(|| hooks);
        // SAFETY: the context is live. A column number is passed as the `u32` that it wraps.
        unsafe {
            let runtime = jsapi::JS_GetRuntime(self.raw);
            jsapi::SetModuleLoadHook(runtime, Some(load_hook));
            jsapi::SetModuleMetadataHook(runtime, Some(meta_hook));
        }
    }

    pub fn compile_module(&mut self, source: &str, url: &str) -> Result<ModuleRecord<'s>> {
        let options = CompileOptions::new(self, Origin::file(url))?;
        // SAFETY: the engine copies what it keeps of the text.
        let module = unsafe { jsapi::CompileModule1(self.raw, options.0, &mut transform_str_to_source_text(source)) };
        Ok(ModuleRecord(self.adopt(module)?.0))
    }
}

impl ModuleRecord<'_> {
    /// Loads all that the module imports, through the hook, and binds the names.
    pub fn link(self, cx: &mut Cx<'_>) -> Result<()> {
        unsafe extern "C" fn loaded(_: *mut JSContext, _: HandleValue) -> bool {
            true
        }
        unsafe extern "C" fn failed(_: *mut JSContext, outcome: HandleValue, error: HandleValue) -> bool {
            // SAFETY: the engine calls this on its thread, with rooted values; `outcome` is the object made below.
            unsafe {
                Cx::enter(|cx| {
                    let kept = cx.set(Object(cx.local(outcome.get())), "error", (cx.local(error.get()),));
                    cx.settle(kept)
                })
            }
        }
        let outcome = cx.object()?;
        cx.set(outcome, "error", ())?;
        handle!(cx, module = self.0.raw().to_object());
        // SAFETY: the object is a rooted module. Our hook answers at once, so one callback has run on return.
        cx.check(unsafe {
            jsapi::LoadRequestedModules(cx.raw, module, outcome.0.handle(), Some(loaded), Some(failed))
        })?;
        if let Some((error,)) = cx.get::<Option<(Value,)>>(outcome, "error")? {
            return Err(cx.throw(error));
        }
        // SAFETY: the module and its dependencies are loaded.
        cx.check(unsafe { jsapi::ModuleLink(cx.raw, module) })
    }

    /// Runs as much as needs no `await`. The promise is the same for every call.
    pub fn evaluate<'s>(self, cx: &mut Cx<'s>) -> Result<Promise<'s>> {
        handle!(cx, module = self.0.raw().to_object());
        // SAFETY: the object is a rooted module; the engine throws if it is not linked or is being evaluated.
        let promise = cx.output(|out| unsafe { jsapi::ModuleEvaluate(cx.raw, module, out) })?;
        Promise::from_js(cx, promise)
    }

    pub fn namespace<'s>(self, cx: &mut Cx<'s>) -> Result<Object<'s>> {
        handle!(cx, module = self.0.raw().to_object());
        // SAFETY: the object is a rooted module, and is checked to be linked before its names are read.
        unsafe {
            if !jsapi::ModuleIsLinked(module.get()) {
                return Err(Error::new("The module is not linked"));
            }
            cx.adopt(jsapi::GetModuleNamespace(cx.raw, module))
        }
    }
}

fn hooks<'s>(cx: &Cx<'s>) -> Result<&'s ModuleHooks> {
    cx.state::<Hooks>().0.get().ok_or_else(|| Error::new("No module loader is set"))
}

/// # Safety
/// `script` must be null or live.
unsafe fn file_of(script: *mut JSScript) -> Option<String> {
    // SAFETY: the caller's promise; the name is a C string or null.
    unsafe {
        let name = jsapi::JS_GetScriptFilename(script.as_mut()?).as_ref()?;
        Some(CStr::from_ptr(name).to_string_lossy().into_owned())
    }
}

unsafe extern "C" fn load_hook(
    raw: *mut JSContext,
    referrer: jsapi::HandleScript,
    request: HandleObject,
    _host_defined: HandleValue,
    payload: HandleValue,
    _line: u32,
    _column: jsapi::ColumnNumberOneOrigin,
) -> bool {
    // SAFETY: the engine calls this on its thread, with rooted handles. The payload of `import()` is its promise,
    // which is ours to settle. When the hook fails, the engine passes the pending exception on to the payload.
    unsafe {
        let load = |cx: &mut Cx<'_>| {
            let specifier = cx.adopt_string(jsapi::GetModuleRequestSpecifier(raw, request))?;
            let kind = match jsapi::GetModuleRequestType(raw, request) {
                ModuleType::JavaScript => None,
                ModuleType::JSON => Some("json"),
                _ => Some("unsupported"),
            };
            if jsapi::ModuleRequestIsSourcePhase(raw, request) {
                return Err(Error::new("Source phase imports are not implemented in gyre yet"));
            }
            let args = (specifier, file_of(referrer.get()), kind, cx.global());
            handle!(cx, waiting = payload.get().to_object());
            if jsapi::IsPromiseObject(waiting) {
                let imported = cx.call(hooks(cx)?.import.get(cx), args)?;
                return cx.check(jsapi::ResolvePromise(raw, waiting, imported.handle()));
            }
            let module = cx.call(hooks(cx)?.load.get(cx), args)?;
            handle!(cx, module = ModuleRecord::from_js(cx, module)?.0.raw().to_object());
            cx.check(jsapi::FinishLoadingImportedModule(raw, referrer, request, payload, module, false))
        };
        Cx::enter(|cx| {
            let loaded = load(cx);
            cx.settle(loaded)
        })
    }
}

unsafe extern "C" fn meta_hook(_: *mut JSContext, module: HandleObject, meta: HandleObject) -> bool {
    // SAFETY: the engine calls this on its thread, with rooted handles, for a module that is running.
    unsafe {
        Cx::enter(|cx| {
            let args = (cx.local(ObjectValue(meta.get())), file_of(jsapi::GetModuleScript(module)), cx.global());
            let filled = hooks(cx).and_then(|hooks| cx.call(hooks.meta.get(cx), args));
            cx.settle(filled.map(drop))
        })
    }
}
