//! Finding, reading and compiling the program's modules.
//!
//! Resolution is written here, not taken from a library, because `Module` lets programs supply the search paths and
//! extensions for each call, and because packages match on the exact errors.

mod exports;
mod packages;
mod resolve;
mod syntax;
mod typescript;

use std::path::Path;

use gyre_engine::{Binding, Cx, IntoJs, Origin, Result, Str, Value, binding};
use gyre_runtime::OrOsError;

use crate::parser_stack;
use packages::Packages;
use typescript::Refusal;

pub(crate) const BINDING: Binding = binding!(
    "module",
    [
        absolute,
        is_file,
        read_source,
        compile_function,
        package_scope,
        resolve::configure,
        resolve::find_path,
        resolve::resolve_in_scope,
        resolve::resolve_import,
        join_url,
        syntax::has_top_level_await,
        strip_types,
        commonjs_exports,
    ]
);

fn absolute(cx: &mut Cx, path: String) -> Result<String> {
    let base = if path.starts_with('/') { String::new() } else { crate::process::cwd(cx)? };
    Ok(resolve::join(&base, &path))
}

fn join_url(_: &mut Cx, reference: String, base: String) -> Result<Option<String>> {
    let url = ada_url::Url::parse(&reference, Some(&base)).or_else(|_| ada_url::Url::parse(&reference, None));
    Ok(url.ok().map(|url| url.href().into()))
}

fn is_file(_: &mut Cx, path: String) -> Result<bool> {
    Ok(Path::new(&path).is_file())
}

/// The JavaScript, or `[code, message, index]`.
fn strip_types<'s>(cx: &mut Cx<'s>, source: String) -> Result<Value<'s>> {
    match parser_stack::run_within_limits(&source, || typescript::strip(&source))? {
        Ok(stripped) => stripped.into_js(cx),
        Err(Refusal { code, message, offset }) => {
            (code, message, source[..source.floor_char_boundary(offset)].encode_utf16().count()).into_js(cx)
        }
    }
}

fn read_text(path: &str) -> std::io::Result<String> {
    Ok(encoding_rs::UTF_8.decode(&std::fs::read(path)?).0.into_owned())
}

fn read_source(_: &mut Cx, path: String) -> Result<String> {
    read_text(&path).or_file_error("open", &path)
}

/// The function's head takes line zero, so the body's lines and columns are its own.
fn compile_function<'s>(cx: &mut Cx<'s>, parameters: Str, body: Str, file: String) -> Result<Value<'s>> {
    let (parameters, body) = (parameters.to_utf8(cx), body.to_utf8(cx));
    let (comment, body) = body.strip_prefix("#!").map_or(("", &*body), |rest| ("//", rest));
    let source = ["(function (", &parameters, ") {\n", comment, body, "\n})"].concat();
    cx.evaluate(&source, Origin { file: &file, line: 0, column: 1 })
}

/// The path and the `type` of the `package.json` that governs a file.
fn package_scope(cx: &mut Cx, file: String) -> Result<Option<(String, Option<String>)>> {
    Ok(cx.state::<Packages>().scope_of(&file)?.map(|package| (package.manifest.clone(), package.kind.clone())))
}

/// The names that a CommonJS module can be seen to export, and the modules that it re-exports.
fn commonjs_exports(_: &mut Cx, source: String) -> Result<(Vec<String>, Vec<String>)> {
    let Ok(found) = merve::parse_commonjs(&source) else { return Ok(Default::default()) };
    let names = |exports: merve::ExportIter| exports.map(|export| export.name.to_owned()).collect();
    Ok((names(found.exports()), names(found.reexports())))
}
