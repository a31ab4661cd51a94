//! One test for each program under `tests/cases` or `examples` that has a recorded answer: `NAME.out` is its standard
//! output on Node, or for a page in Chromium, and `NAME.exit` its exit status if that is not zero.

use std::io::{Read, Seek};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use libtest_mimic::{Arguments, Failed, Trial};

const TIME_LIMIT: Duration = Duration::from_secs(60);
/// These also run with very frequent collections. For the rest: `cargo test --test cases -- --ignored`.
const ALWAYS_STRESSED: [&str; 5] = ["async_hooks/", "buffer/long-results", "engine/", "vm/", "worker_threads/clon"];

fn main() -> std::process::ExitCode {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let (cases, examples) = (root.join("tests/cases"), root.join("examples"));
    let programs =
        entries(&cases).into_iter().chain([examples]).flat_map(|group| entries(&group)).filter(|path| is_case(path));
    let trials = programs.flat_map(|path| {
        let name = path
            .strip_prefix(&cases)
            .or_else(|_| path.strip_prefix(&root))
            .unwrap()
            .with_extension("")
            .display()
            .to_string();
        let again = path.clone();
        let stressed = Trial::test(format!("collecting/{name}"), move || check(&again, "--gc-interval=20"))
            .with_ignored_flag(!ALWAYS_STRESSED.iter().any(|group| name.starts_with(group)));
        [Trial::test(name, move || check(&path, "")), stressed]
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn is_case(path: &Path) -> bool {
    path.extension().is_some_and(|extension| ["js", "mjs", "cjs", "ts", "html"].iter().any(|known| extension == *known))
        && path.with_extension("out").exists()
}

/// A page gets the steps in `NAME.input`, and if its name starts with `geo-`, the position that Chromium was given.
fn page_options(program: &Path) -> Vec<String> {
    let steps = program.with_extension("input");
    let input = steps.exists().then(|| format!("--input={}", steps.display()));
    let is_located = program.file_name().unwrap().to_string_lossy().starts_with("geo-");
    input.into_iter().chain(is_located.then(|| "--geolocation=52.52,13.405".into())).collect()
}

fn check(program: &Path, options: &str) -> Result<(), Failed> {
    let mut errors = tempfile::tempfile()?;
    let child = Command::new(env!("CARGO_BIN_EXE_gyre"))
        .args(page_options(program))
        .arg(program.file_name().unwrap())
        .current_dir(program.parent().unwrap())
        .env("NODE_OPTIONS", options)
        .env_remove("UV_THREADPOOL_SIZE")
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(errors.try_clone()?)
        .process_group(0)
        .spawn()?;
    let group = -(child.id() as i32);
    let (finished, waiting) = std::sync::mpsc::channel();
    thread::spawn(move || finished.send(child.wait_with_output()));
    let output = waiting.recv_timeout(TIME_LIMIT).inspect_err(|_| drop(gyre_sys::signal::send(group, 9)));
    let output = output.map_err(|_| format!("still running after {TIME_LIMIT:?}"))??;

    let mut stderr = Vec::new();
    errors.rewind().and_then(|()| errors.read_to_end(&mut stderr))?;
    let stderr = String::from_utf8_lossy(&stderr);
    let (got, want) = (String::from_utf8_lossy(&output.stdout), fs::read(program.with_extension("out"))?);
    let want = String::from_utf8_lossy(&want);
    if got != want {
        let line = got.lines().zip(want.lines()).take_while(|(got, want)| got == want).count();
        let (got, want) = (got.lines().nth(line), want.lines().nth(line));
        return Err(format!("line {}:\n   got {got:?}\n  want {want:?}\n{stderr}", line + 1).into());
    }
    let status = fs::read_to_string(program.with_extension("exit")).map_or(Ok(0), |text| text.trim().parse())?;
    if output.status.code() != Some(status) {
        return Err(format!("{}, want {status}\n{stderr}", output.status).into());
    }
    Ok(())
}
