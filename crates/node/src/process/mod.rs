//! The natives of `process`.

mod signals;

use std::path::PathBuf;

use gyre_engine::{BigInt, Binding, Cx, Result, binding};
use gyre_runtime::{OrOsError, OsError, Runtime};
use gyre_sys::process::{self, Usage};

pub(crate) use signals::BINDING as SIGNALS_BINDING;

use crate::driver::NodeState;

pub(crate) const BINDING: Binding = binding!(
    "process",
    [
        stop,
        abort,
        exec_path,
        argv0,
        pid,
        parent_pid,
        cwd,
        chdir,
        environment,
        shared_environment,
        get_env,
        set_env,
        hrtime,
        hrtime_parts,
        umask,
        identity,
        set_identity,
        groups,
        set_groups,
        init_groups,
        execute,
        user_named,
        group_named,
        set_name,
        resident_bytes,
        heap_statistics,
        memory_allowance,
        resource_usage,
        collect_garbage,
        active_resources,
        build_facts,
    ]
);

fn stop(cx: &mut Cx, exit_code: i32) -> Result<()> {
    Err(Runtime::of(cx).stop(exit_code))
}

fn abort(_: &mut Cx) -> Result<()> {
    process::abort()
}

fn text(path: PathBuf) -> String {
    path.to_string_lossy().into_owned()
}

fn exec_path(cx: &mut Cx) -> Result<String> {
    std::env::current_exe().map_or_else(|_| argv0(cx), |path| Ok(text(path)))
}

fn argv0(_: &mut Cx) -> Result<String> {
    Ok(text(std::env::args_os().next().unwrap_or_default().into()))
}

fn pid(_: &mut Cx) -> Result<u32> {
    Ok(std::process::id())
}

fn parent_pid(_: &mut Cx) -> Result<u32> {
    Ok(process::parent_id())
}

pub(crate) fn cwd(_: &mut Cx) -> Result<String> {
    std::env::current_dir().map(text).map_err(|error| OsError::new(error, "uv_cwd").on_file(None, None).into())
}

fn chdir(_: &mut Cx, directory: String) -> Result<()> {
    std::env::set_current_dir(&directory).map_err(|error| {
        let from = std::env::current_dir().unwrap_or_default();
        OsError::new(error, "chdir").on_file(Some(&from), Some(directory.as_ref())).into()
    })
}

/// Names and values by turns, as the process was started.
fn environment(_: &mut Cx) -> Result<Vec<String>> {
    Ok(std::env::vars_os().flat_map(|(name, value)| [text(name.into()), text(value.into())]).collect())
}

/// Names and values by turns, with the changes that threads have made.
fn shared_environment(_: &mut Cx) -> Result<Vec<String>> {
    Ok(gyre_sys::env::vars().into_iter().flat_map(<[String; 2]>::from).collect())
}

fn get_env(_: &mut Cx, name: String) -> Result<Option<String>> {
    Ok(gyre_sys::env::var(&name))
}

fn set_env(cx: &mut Cx, name: String, value: Option<String>) -> Result<()> {
    let is_time_zone = name == "TZ";
    gyre_sys::env::set_var(name, value);
    if is_time_zone {
        cx.reset_time_zone();
    }
    Ok(())
}

fn hrtime(cx: &mut Cx) -> Result<BigInt<u64>> {
    Ok(BigInt(Runtime::of(cx).monotonic_nanos()))
}

fn hrtime_parts(cx: &mut Cx) -> Result<(u64, u64)> {
    let nanos = Runtime::of(cx).monotonic_nanos();
    Ok((nanos / 1_000_000_000, nanos % 1_000_000_000))
}

/// The only way to read the mask is to set it.
fn umask(_: &mut Cx, mask: Option<u32>) -> Result<u32> {
    let previous = process::set_umask(mask.unwrap_or(0o022));
    if mask.is_none() {
        process::set_umask(previous);
    }
    Ok(previous)
}

fn identity(_: &mut Cx) -> Result<[u32; 4]> {
    Ok(process::identity())
}

fn set_identity(_: &mut Cx, index: usize, id: u32) -> Result<()> {
    process::set_identity(index, id).or_os_error(["setuid", "seteuid", "setgid", "setegid"][index % 4])
}

fn groups(_: &mut Cx) -> Result<Vec<u32>> {
    process::groups().or_os_error("getgroups")
}

fn set_groups(_: &mut Cx, groups: Vec<u32>) -> Result<()> {
    process::set_groups(&groups).or_os_error("setgroups")
}

fn init_groups(_: &mut Cx, user: String, extra: u32) -> Result<()> {
    process::init_groups(&user, extra).or_os_error("initgroups")
}

fn execute(_: &mut Cx, path: String, arguments: Vec<String>, environment: Vec<String>) -> Result<()> {
    process::execute(&path, &arguments, &environment).or_file_error("execve", &path)
}

fn user_named(_: &mut Cx, name: String) -> Result<Option<u32>> {
    Ok(process::user_named(&name))
}

fn group_named(_: &mut Cx, name: String) -> Result<Option<u32>> {
    Ok(process::group_named(&name))
}

fn set_name(_: &mut Cx, name: String) -> Result<()> {
    process::set_name(&name);
    Ok(())
}

fn resident_bytes(_: &mut Cx) -> Result<u64> {
    process::resident_bytes().or_os_error("uv_resident_set_memory")
}

fn heap_statistics(cx: &mut Cx) -> Result<[u64; 5]> {
    let heap = cx.heap_statistics();
    Ok([heap.used, heap.reserved, heap.nursery, cx.heap_limit(), heap.outside])
}

/// The limit and the use, in bytes.
fn memory_allowance(_: &mut Cx) -> Result<Option<(u64, u64)>> {
    Ok(gyre_sys::os::memory_allowance().map(|allowance| (allowance.limit, allowance.used)))
}

fn resource_usage(_: &mut Cx, of_thread: bool) -> Result<[i64; 16]> {
    Ok(process::resource_usage(if of_thread { Usage::Thread } else { Usage::Process }))
}

fn collect_garbage(cx: &mut Cx) -> Result<()> {
    cx.collect_garbage();
    Ok(())
}

fn active_resources(cx: &mut Cx) -> Result<Vec<&'static str>> {
    let queues = &cx.state::<NodeState>().queues;
    let mut kinds = Runtime::of(cx).active_holds();
    kinds.extend(std::iter::repeat_n("Timeout", queues.timers.borrow().referenced()));
    kinds.extend(std::iter::repeat_n("Immediate", queues.immediates.borrow().referenced()));
    Ok(kinds)
}

/// gyre's version, and the processor by Node's name for it.
fn build_facts(_: &mut Cx) -> Result<(&'static str, &'static str)> {
    let processor = match std::env::consts::ARCH {
        "x86_64" => "x64",
        "aarch64" => "arm64",
        other => other,
    };
    Ok((env!("CARGO_PKG_VERSION"), processor))
}
