//! Compiling and running scripts, and their bytecode.

use std::ffi::CString;
use std::ptr::{NonNull, null_mut};

use mozjs::jsapi::{self, InstantiateOptions, ReadOnlyCompileOptions, Stencil, TranscodeResult};
use mozjs::rust::transform_str_to_source_text;

use crate::cx::handle;
use crate::{Cx, Error, Object, Result, Value, shim};

/// Where source text is from, for stacks and errors.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    pub file: &'a str,
    /// The number of the text's first line.
    pub line: u32,
    /// The number of the first line's first column.
    pub column: u32,
}

impl<'a> Origin<'a> {
    pub fn file(file: &'a str) -> Self {
        Self { file, line: 1, column: 1 }
    }
}

pub(crate) struct CompileOptions(pub(crate) *mut ReadOnlyCompileOptions);

impl CompileOptions {
    pub(crate) fn new(cx: &Cx<'_>, origin: Origin<'_>) -> Result<Self> {
        let file = CString::new(origin.file.replace('\0', "")).unwrap_or_default();
        // SAFETY: the options copy the name, and are ours alone until dropped. A column is one positive `u32`.
        unsafe {
            let options = cx.non_null(mozjs::glue::NewCompileOptions(cx.raw, file.as_ptr(), origin.line))?.as_ptr();
            (&raw mut (*options).column).cast::<u32>().write_unaligned(origin.column.clamp(1, 1 << 29));
            Ok(Self(options))
        }
    }
}

impl Drop for CompileOptions {
    fn drop(&mut self) {
        // SAFETY: made by `NewCompileOptions`.
        unsafe { mozjs::glue::DeleteCompileOptions(self.0) }
    }
}

/// Compiled code that belongs to no realm, and can be run any number of times.
pub struct Script {
    stencil: NonNull<Stencil>,
    is_for_scope: bool,
}

impl Script {
    fn adopt(stencil: NonNull<Stencil>) -> Self {
        Self { stencil, is_for_scope: false }
    }
}

impl Drop for Script {
    fn drop(&mut self) {
        // SAFETY: we own one reference.
        unsafe { jsapi::StencilRelease(self.stencil.as_ptr()) }
    }
}

impl<'s> Cx<'s> {
    pub fn compile(&mut self, source: &str, origin: Origin<'_>) -> Result<Script> {
        self.compile_with(source, &CompileOptions::new(self, origin)?)
    }

    /// For [`Cx::run_within`].
    pub fn compile_for_scope(&mut self, source: &str, origin: Origin<'_>) -> Result<Script> {
        let options = CompileOptions::new(self, origin)?;
        // SAFETY: the options are ours.
        unsafe { (*options.0)._base.nonSyntacticScope = true };
        let mut script = self.compile_with(source, &options)?;
        script.is_for_scope = true;
        Ok(script)
    }

    /// Bytecode for every function, without the source text. Only this build of the engine can load it.
    pub fn compile_to_bytecode(&mut self, source: &str, origin: Origin<'_>) -> Result<Vec<u8>> {
        let options = CompileOptions::new(self, origin)?;
        // SAFETY: the options are ours.
        unsafe {
            (*options.0)._base.discardSource = true;
            (*options.0)._base.eagerDelazificationStrategy_ = jsapi::DelazificationOption::ParseEverythingEagerly;
        }
        let script = self.compile_with(source, &options)?;
        // SAFETY: the context and the stencil are live.
        unsafe { shim::encode_stencil(self.raw, script.stencil.as_ptr()) }
            .ok_or_else(|| Error::new("Cannot encode bytecode"))
    }

    /// Runs in place what [`Cx::compile_to_bytecode`] made. The engine trusts it, so it must be part of the program.
    pub fn load_bytecode(&mut self, bytecode: &'static [u8]) -> Result<Script> {
        assert!(bytecode.as_ptr().cast::<u32>().is_aligned(), "bytecode must be aligned to four bytes");
        let mut stencil = null_mut();
        // SAFETY: all zeroes are the default options. The bytes live for ever, so the engine may borrow them,
        // and a range is a pair of pointers.
        let result = unsafe {
            let mut options: jsapi::ReadOnlyDecodeOptions = std::mem::zeroed();
            (options.borrowBuffer, options.usePinnedBytecode) = (true, true);
            let range = [bytecode.as_ptr_range().start, bytecode.as_ptr_range().end];
            jsapi::DecodeStencil(self.raw, &options, range.as_ptr().cast(), &mut stencil)
        };
        match result {
            TranscodeResult::Ok | TranscodeResult::Throw => self.non_null(stencil).map(Script::adopt),
            _ => Err(Error::new("The bytecode is from another build of the engine")),
        }
    }

    /// Runs a script in the current realm, for its completion value.
    pub fn run(&mut self, script: &Script) -> Result<Value<'s>> {
        handle!(self, script = self.instantiate(script)?);
        // SAFETY: the script is rooted and of this realm.
        self.output(|out| unsafe { jsapi::JS_ExecuteScript(self.raw, script, out) })
    }

    /// Runs a script from [`Cx::compile_for_scope`] with `scope` between it and the global object:
    /// names are looked up there first, `var` declares there, and it is the top-level `this`.
    pub fn run_within(&mut self, script: &Script, scope: Object<'_>) -> Result<Value<'s>> {
        if !script.is_for_scope {
            return Err(Error::type_error("The script was not compiled to run within a scope"));
        }
        handle!(self, script = self.instantiate(script)?);
        // SAFETY: the script is of the kind that the engine insists on. The chain roots the object, and is deleted after its one use.
        unsafe {
            let chain = jsapi::NewEnvironmentChain(self.raw, jsapi::SupportUnscopables::No);
            let result = self.output(|out| {
                jsapi::AppendToEnvironmentChain(chain, scope.ptr())
                    && jsapi::JS_ExecuteScript2(self.raw, chain, script, out)
            });
            jsapi::DeleteEnvironmentChain(chain);
            result
        }
    }

    pub fn evaluate(&mut self, source: &str, origin: Origin<'_>) -> Result<Value<'s>> {
        let script = self.compile(source, origin)?;
        self.run(&script)
    }

    fn compile_with(&mut self, source: &str, options: &CompileOptions) -> Result<Script> {
        let mut text = transform_str_to_source_text(source);
        // SAFETY: the engine copies what it keeps of the text, and gives us one reference to the stencil.
        let stencil = unsafe { jsapi::CompileGlobalScriptToStencil(self.raw, options.0, &mut text) };
        self.non_null(stencil.mRawPtr).map(Script::adopt)
    }

    fn instantiate(&mut self, script: &Script) -> Result<*mut jsapi::JSScript> {
        // SAFETY: all zeroes are the default options, and the stencil is live.
        let script = unsafe {
            let options: InstantiateOptions = std::mem::zeroed();
            jsapi::InstantiateGlobalStencil(self.raw, &options, script.stencil.as_ptr(), null_mut())
        };
        self.non_null(script).map(NonNull::as_ptr)
    }
}
