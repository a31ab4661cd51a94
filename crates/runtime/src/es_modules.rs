//! The engine's side of ES modules. Finding and fetching them differs between Node and pages, and is theirs.

use gyre_engine::{Binding, Cx, ModuleHooks, ModuleRecord, Object, Promise, PromiseState, Result, Root, binding};

pub(crate) const BINDING: Binding =
    binding!("es_modules", [set_hooks, compile, link, evaluate, throw_if_rejected, namespace]);

fn set_hooks(cx: &mut Cx, load: Root, import: Root, meta: Root) -> Result<()> {
    cx.set_module_hooks(ModuleHooks { load, import, meta });
    Ok(())
}

fn compile<'s>(cx: &mut Cx<'s>, source: String, url: String) -> Result<ModuleRecord<'s>> {
    cx.compile_module(&source, &url)
}

fn link(cx: &mut Cx, module: ModuleRecord) -> Result<()> {
    module.link(cx)
}

fn evaluate<'s>(cx: &mut Cx<'s>, module: ModuleRecord) -> Result<Promise<'s>> {
    module.evaluate(cx)
}

fn throw_if_rejected(cx: &mut Cx, evaluation: Promise) -> Result<()> {
    match evaluation.state(cx)? {
        PromiseState::Rejected(reason) => Err(cx.throw(reason)),
        _ => Ok(()),
    }
}

fn namespace<'s>(cx: &mut Cx<'s>, module: ModuleRecord) -> Result<Object<'s>> {
    module.namespace(cx)
}
