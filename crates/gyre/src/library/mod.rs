//! The bytecode that the build script made, run in place from the program's image.

mod source;

use std::ops::Range;

use gyre_engine::{Cx, Origin, Result, Script};

include!(concat!(env!("OUT_DIR"), "/index.rs"));

#[repr(C, align(8))]
struct Aligned<Bytes: ?Sized>(Bytes);

static BYTECODE: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/bytecode.bin")));

pub(crate) fn self_hosted_cache() -> &'static [u8] {
    &BYTECODE.0[SELF_HOSTED]
}

pub(crate) fn load(cx: &mut Cx<'_>, id: &str) -> Result<Option<Script>> {
    if option_env!("GYRE_LIVE_JS").is_some_and(|value| !value.is_empty()) {
        return load_live(cx, id);
    }
    let Ok(index) = MODULES.binary_search_by_key(&id, |(id, _)| id) else { return Ok(None) };
    cx.load_bytecode(&BYTECODE.0[MODULES[index].1.clone()]).map(Some)
}

fn load_live(cx: &mut Cx<'_>, id: &str) -> Result<Option<Script>> {
    let Some((name, path)) = id.split_once('/').filter(|(name, _)| source::CRATES.contains(name)) else {
        return Ok(None);
    };
    let read = |ending| std::fs::read_to_string(format!("{}/../{name}/src/{path}{ending}", env!("CARGO_MANIFEST_DIR")));
    let Ok(text) = read(".js").or_else(|_| read("/index.js")) else { return Ok(None) };
    cx.compile(&source::wrap(&text), Origin::file(&source::file_name(id))).map(Some)
}
