//! The bytecode that the build script made, run in place from the program's image.

mod promotion;
mod source;

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use gyre_engine::{Cx, Origin, Result, Script};
use source::Audience;

include!(concat!(env!("OUT_DIR"), "/index.rs"));

#[repr(C, align(8))]
struct Aligned<Bytes: ?Sized>(Bytes);

static BYTECODE: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/bytecode.bin")));

pub(crate) fn self_hosted_cache() -> &'static [u8] {
    &BYTECODE.0[SELF_HOSTED]
}

pub(crate) fn for_node(cx: &mut Cx<'_>, id: &str) -> Result<Option<Script>> {
    load(cx, Audience::Node, id)
}

pub(crate) fn for_pages(cx: &mut Cx<'_>, id: &str) -> Result<Option<Script>> {
    load(cx, Audience::Pages, id)
}

fn load(cx: &mut Cx<'_>, audience: Audience, id: &str) -> Result<Option<Script>> {
    if option_env!("GYRE_LIVE_JS").is_some_and(|value| !value.is_empty()) {
        return load_live(cx, audience, id);
    }
    let found = MODULES.binary_search_by_key(&(audience, id), |&(audience, id, _)| (audience, id));
    found.ok().map(|index| cx.load_bytecode(&BYTECODE.0[MODULES[index].2.clone()])).transpose()
}

fn load_live(cx: &mut Cx<'_>, audience: Audience, id: &str) -> Result<Option<Script>> {
    static LOADED: AtomicUsize = AtomicUsize::new(0);
    let Some((name, path)) = id.split_once('/').filter(|(name, _)| audience.crates().contains(name)) else {
        return Ok(None);
    };
    let read = |ending| std::fs::read_to_string(format!("{}/../{name}/src/{path}{ending}", env!("CARGO_MANIFEST_DIR")));
    let Ok(text) = read(".js").or_else(|_| read("/index.js")) else { return Ok(None) };
    let script = audience.script(&text, LOADED.fetch_add(1, Ordering::Relaxed));
    cx.compile(&script, Origin::file(&source::file_name(id))).map(Some)
}
