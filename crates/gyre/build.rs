//! Compiles the built-in JavaScript, and the engine's own, to bytecode.
//!
//! With `GYRE_LIVE_JS` set, the program reads that JavaScript from this checkout instead, so a change needs no build.

#[path = "src/library/promotion.rs"]
mod promotion;
#[path = "src/library/source.rs"]
mod source;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use gyre_engine::{Cx, Engine, EngineOptions, Origin};
use source::Audience;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    println!("cargo::rerun-if-env-changed=GYRE_LIVE_JS");
    let crates = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("..");
    let mut modules = Vec::new();
    if env::var_os("GYRE_LIVE_JS").is_none_or(|value| value.is_empty()) {
        for audience in [Audience::Node, Audience::Pages] {
            for name in audience.crates() {
                let folder = crates.join(name).join("src");
                println!("cargo::rerun-if-changed={}", folder.display());
                modules.extend(find_modules(&folder, name)?.into_iter().map(|(id, path)| (audience, id, path)));
            }
        }
    }
    modules.sort();

    let mut bytecode = Engine::compile_self_hosted().ok_or("the engine does not start")?;
    let mut index = format!("const SELF_HOSTED: Range<usize> = 0..{};\n", bytecode.len());
    index += "const MODULES: &[(Audience, &str, Range<usize>)] = &[\n";
    let mut engine = Engine::new(&EngineOptions::default()).ok_or("the engine does not start")?;
    for (number, (audience, id, path)) in modules.into_iter().enumerate() {
        let script = audience.script(&fs::read_to_string(&path)?, number);
        bytecode.resize(bytecode.len().next_multiple_of(8), 0);
        let start = bytecode.len();
        bytecode.extend(engine.scope(|cx| compile(cx, &script, &id, &path))?);
        index += &format!("    (Audience::{audience:?}, {id:?}, {start}..{}),\n", bytecode.len());
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    link_for_quick_start(&out)?;
    seed_from_the_kernel();
    fs::write(out.join("bytecode.bin"), bytecode)?;
    Ok(fs::write(out.join("index.rs"), index + "];\n")?)
}

/// `cargo install` does not read the setting in `.cargo/config.toml`, and AWS-LC has no feature for it. It picks the same
/// source of entropy when this function, which it calls for nothing else, gives 1. `RAND_status` always does.
fn seed_from_the_kernel() {
    // The link fails if an upgrade changes this, which is the time to read `entropy_sources.c` again.
    const PREFIX: &str = "aws_lc_0_48_0";
    if env::var_os("AWS_LC_SYS_NO_JITTER_ENTROPY").is_none() {
        let question = format!("{PREFIX}_CRYPTO_get_vm_ube_supported");
        println!("cargo::rustc-link-arg-bins=-Wl,--wrap={question},--defsym=__wrap_{question}={PREFIX}_RAND_status");
    }
}

/// Relocating the engine's tables and binding the C++ libraries would be a third of a start.
fn link_for_quick_start(out: &Path) -> Outcome {
    // The linker takes a library from the first folder that has it, and these are scripts that name the static ones.
    fs::write(out.join("libstdc++.so"), "INPUT(-l:libstdc++.a)")?;
    fs::write(out.join("libgcc_s.so"), "INPUT(-l:libgcc_eh.a -l:libgcc.a)")?;
    println!("cargo::rustc-link-arg-bins=-L{}", out.display());
    println!("cargo::rustc-link-arg-bins=-no-pie");
    Ok(())
}

fn find_modules(folder: &Path, id: &str) -> Outcome<Vec<(String, PathBuf)>> {
    let mut modules = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        match name.strip_suffix(".js") {
            Some("index") => modules.push((id.into(), path)),
            Some(stem) => modules.push((format!("{id}/{stem}"), path)),
            None if path.is_dir() => modules.extend(find_modules(&path, &format!("{id}/{name}"))?),
            None => {}
        }
    }
    Ok(modules)
}

fn compile(cx: &mut Cx<'_>, script: &str, id: &str, path: &Path) -> Outcome<Vec<u8>> {
    cx.compile_to_bytecode(script, Origin::file(&source::file_name(id))).map_err(|error| {
        let error = cx.catch(error).and_then(|error| error.as_object());
        let line = error.and_then(|error| cx.get::<u32>(error, "lineNumber").ok()).unwrap_or_default();
        let message = error.and_then(|error| cx.get::<String>(error, "message").ok()).unwrap_or_default();
        format!("{}:{line}: {message}", path.display()).into()
    })
}
