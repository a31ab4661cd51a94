//! The natives under node:fs. Each takes `done` first and has both forms: see forms.js.

mod convert;
mod owned;
mod shared_reads;
mod watch;

use std::time::Duration;

use gyre_engine::{ArrayBuffer, Binding, Buffer, Bytes, Cx, FromJs, Function, IntoJs, Result, Root, Value, binding};
use gyre_loop::Expense;
use gyre_runtime::encoding::Encoding;
use gyre_runtime::{Data, Job, Lane, Runtime, run_task, submit};
use gyre_sys::fs::{self, Contents, CopyMode, Links, Listing, cached};
use gyre_sys::pool::Patience;

use convert::{Fd, Fields, Path, PathOrFd, Position, thrown};
use owned::Opened;
use shared_reads::READ_ONLY;

pub(crate) const BINDING: Binding = binding!(
    "fs",
    [
        constants,
        sleep,
        exists,
        access,
        stat,
        statfs,
        chmod,
        chown,
        utimes,
        open,
        close,
        read,
        write,
        fsync,
        fdatasync,
        truncate,
        write_file,
        mkdir,
        mkdir_all,
        mkdtemp,
        opendir,
        read_entries,
        readdir,
        rmdir,
        remove,
        unlink,
        rename,
        link,
        symlink,
        readlink,
        realpath,
        copy_file,
        owned::track_open_files,
        watch::add_watch,
        watch::remove_watch,
        watch::reference_watches,
    ],
    pure[read_file]
);

type Done<'s> = Option<Function<'s>>;

/// Runs `work` at once, or with a callback as a job.
fn perform<'s, Output: IntoJs + Send + 'static>(
    cx: &mut Cx<'s>,
    done: Done<'s>,
    name: &'static str,
    work: impl FnOnce() -> fs::Result<Output> + Send + 'static,
) -> Result<Value<'s>> {
    let Some(callback) = done else {
        Runtime::of(cx).spend(Expense::Glance);
        return work().map_err(thrown)?.into_js(cx);
    };
    submit(cx, Lane::File, name, callback, move || work().map_err(thrown))?.into_js(cx)
}

/// As `perform`, where a job may be done by `from_cache`, which never blocks.
fn perform_cached<'s, Input: Send + 'static, Output: IntoJs + Send + 'static>(
    cx: &mut Cx<'s>,
    done: Done<'s>,
    name: &'static str,
    input: Input,
    from_cache: impl Fn(&Input) -> Option<fs::Result<Output>> + Send + 'static,
    work: impl Fn(&Input) -> fs::Result<Output> + Send + 'static,
) -> Result<Value<'s>> {
    let Some(callback) = done else { return perform(cx, None, name, move || work(&input)) };
    let attempt = move |patience| match patience {
        Patience::CachesOnly => Some(from_cache(&input)?.map_err(thrown)),
        Patience::MayBlock => Some(work(&input).map_err(thrown)),
    };
    Job::new(cx, Lane::File, name, callback).run_cached(cx, attempt)?.into_js(cx)
}

/// Defines natives that always take a job: the arguments after `done`, the job's name, and the work.
macro_rules! operations {
    ($(fn $native:ident($($argument:ident: $type:ty),*) $name:literal => $work:expr;)*) => {$(
        fn $native<'s>(cx: &mut Cx<'s>, done: Done<'s>, $($argument: $type),*) -> Result<Value<'s>> {
            perform(cx, done, $name, move || $work)
        }
    )*};
}

operations! {
    fn statfs(path: Path, is_big: bool) "fs.statfs" => fs::statfs(&path).map(|values| Fields::new(values, is_big));
    fn chmod(file: PathOrFd, mode: u32) "fs.chmod" => fs::set_mode(&file, mode);
    fn chown(file: PathOrFd, follows: bool, user: u32, group: u32) "fs.chown" =>
        fs::set_owner(&file, links(follows), user, group);
    fn utimes(file: PathOrFd, follows: bool, accessed: f64, modified: f64) "fs.utimes" =>
        fs::set_times(&file, links(follows), accessed, modified);
    fn fsync(file: Fd) "fs.fsync" => fs::sync(*file, true);
    fn fdatasync(file: Fd) "fs.fdatasync" => fs::sync(*file, false);
    fn truncate(file: PathOrFd, length: u64) "fs.truncate" => fs::truncate(&file, length);
    fn mkdir(path: Path, mode: u32) "fs.mkdir" => fs::make_directory(&path, mode);
    fn mkdir_all(path: Path, mode: u32) "fs.mkdir" => fs::make_all(&path, mode).map(|first| first.map(ArrayBuffer));
    fn mkdtemp(prefix: Path) "fs.mkdtemp" => fs::make_temporary(&prefix).map(ArrayBuffer);
    fn opendir(path: Path) "fs.opendir" => fs::open_directory(&path).map(Opened);
    fn read_entries(directory: Fd) "fs.Dir.read" => fs::read_entries(*directory).map(|listing| listing.map(packed));
    fn readdir(path: Path, is_recursive: bool) "fs.readdir" => fs::list(&path, is_recursive).map(packed);
    fn rmdir(path: Path) "fs.rmdir" => fs::remove_directory(&path);
    fn remove(path: Path, is_recursive: bool) "fs.rm" => fs::remove(&path, is_recursive);
    fn unlink(path: Path) "fs.unlink" => fs::unlink(&path);
    fn rename(from: Path, to: Path) "fs.rename" => fs::rename(&from, &to);
    fn link(from: Path, to: Path) "fs.link" => fs::link(&from, &to);
    fn symlink(target: Path, path: Path) "fs.symlink" => fs::symlink(&target, &path);
    fn readlink(path: Path) "fs.readlink" => fs::read_link(&path).map(ArrayBuffer);
    fn realpath(path: Path, is_native: bool) "fs.realpath" => fs::real_path(&path, is_native).map(ArrayBuffer);
    fn copy_file(from: Path, to: Path, mode: u32) "fs.copyFile" => fs::copy_file(&from, &to, CopyMode(mode));
}

fn links(follows: bool) -> Links {
    if follows { Links::Follow } else { Links::Keep }
}

fn packed(listing: Listing) -> [Buffer<Vec<u8>>; 2] {
    [listing.names, listing.types].map(Buffer)
}

fn constants(_: &mut Cx) -> Result<Vec<(&'static str, i32)>> {
    Ok(fs::CONSTANTS.to_vec())
}

fn sleep(_: &mut Cx, milliseconds: u64) -> Result<()> {
    std::thread::sleep(Duration::from_millis(milliseconds));
    Ok(())
}

fn exists(cx: &mut Cx, path: Path) -> Result<bool> {
    Runtime::of(cx).spend(Expense::Glance);
    Ok(fs::access(&path, 0).is_ok())
}

fn access<'s>(cx: &mut Cx<'s>, done: Done<'s>, path: Path, mode: u32) -> Result<Value<'s>> {
    let from_cache = move |path: &Path| if mode == 0 { cached::exists(path) } else { None };
    perform_cached(cx, done, "fs.access", path, from_cache, move |path| fs::access(path, mode))
}

fn stat<'s>(
    cx: &mut Cx<'s>,
    done: Done<'s>,
    file: PathOrFd,
    follows: bool,
    is_big: bool,
    may_be_missing: bool,
) -> Result<Value<'s>> {
    let links = links(follows);
    let fields = move |outcome: fs::Result<fs::Stat>| match outcome {
        Err(error) if may_be_missing && error.is_missing() => Ok(None),
        outcome => outcome.map(|stat| Some(Fields::new(stat.fields(), is_big))),
    };
    let from_cache = move |file: &PathOrFd| cached::stat(file, links).map(fields);
    perform_cached(cx, done, "fs.stat", file, from_cache, move |file| fields(fs::stat(file, links)))
}

fn open<'s>(cx: &mut Cx<'s>, done: Done<'s>, path: Path, flags: i32, mode: u32) -> Result<Value<'s>> {
    let from_cache = move |path: &Path| cached::open(path, flags).map(|outcome| outcome.map(Opened));
    perform_cached(cx, done, "fs.open", path, from_cache, move |path| fs::open(path, flags, mode).map(Opened))
}

fn close<'s>(cx: &mut Cx<'s>, done: Done<'s>, file: Fd) -> Result<Value<'s>> {
    owned::forget(cx, *file);
    perform_cached(cx, done, "fs.close", *file, |&file| cached::close(file), |&file| fs::close(file))
}

fn read<'s>(
    cx: &mut Cx<'s>,
    done: Done<'s>,
    file: Fd,
    target: Bytes<'s>,
    offset: usize,
    length: usize,
    at: Position,
) -> Result<Value<'s>> {
    let Some(callback) = done else {
        return fs::read_into(*file, target.slice_mut(cx, offset, length)?, *at).map_err(thrown)?.into_js(cx);
    };
    let job = Job::new(cx, Lane::File, "fs.read", callback);
    if job.may_run_inline(cx)
        && let Some(count) = cached::read(*file, target.slice_mut(cx, offset, length)?, *at)
    {
        job.complete(cx, move |cx| count.into_js(cx));
        return Ok(Value::UNDEFINED);
    }
    // The job has memory of its own, so a buffer that is detached or shrunk meanwhile gets only what still fits.
    let target = Root::new(target);
    job.submit(
        cx,
        move || fs::read(*file, length, *at).map_err(thrown),
        move |cx, bytes| {
            let target = Bytes::from_js(cx, target.get(cx))?.get_mut(cx).get_mut(offset..).unwrap_or_default();
            let count = bytes.len().min(target.len());
            target[..count].copy_from_slice(&bytes[..count]);
            count.into_js(cx)
        },
    )?;
    Ok(Value::UNDEFINED)
}

fn write<'s>(
    cx: &mut Cx<'s>,
    done: Done<'s>,
    file: Fd,
    source: Bytes<'s>,
    offset: usize,
    length: usize,
    at: Position,
) -> Result<Value<'s>> {
    let bytes = source.slice(cx, offset, length)?;
    if done.is_none() {
        return fs::write(*file, bytes, *at).map_err(thrown)?.into_js(cx);
    }
    let bytes = gyre_engine::copy_of(bytes)?;
    perform(cx, done, "fs.write", move || fs::write(*file, &bytes, *at))
}

/// The bytes or their text, or a descriptor and a size for JavaScript to go on with.
enum Read {
    Whole(Vec<u8>, Option<Encoding>),
    Opened(Opened, u64),
    Given(Fd, u64),
}

impl IntoJs for Read {
    fn into_js<'s>(self, cx: &mut Cx<'s>) -> Result<Value<'s>> {
        match self {
            Self::Whole(bytes, None) => Buffer(bytes).into_js(cx),
            Self::Whole(bytes, Some(encoding)) => encoding.decode(&bytes).into_js(cx),
            Self::Opened(file, size) => (file, size).into_js(cx),
            Self::Given(file, size) => (file, size).into_js(cx),
        }
    }
}

fn read_file<'s>(
    cx: &mut Cx<'s>,
    done: Done<'s>,
    file: PathOrFd,
    flags: i32,
    limit: u64,
    encoding: Option<Encoding>,
) -> Result<Value<'s>> {
    let is_given = matches!(file.0, fs::Target::Open(_));
    let read = move |outcome: fs::Result<Contents>| {
        outcome.map(|contents| match contents {
            Contents::Whole(bytes) => Read::Whole(bytes, encoding),
            Contents::Unread(file, size) if is_given => Read::Given(Fd(file), size),
            Contents::Unread(file, size) => Read::Opened(Opened(file), size),
        })
    };
    let work = move |file: &fs::Target| read(fs::read_file(file, flags, limit));
    if let (Some(callback), fs::Target::Path(path), READ_ONLY) = (done, &*file, flags)
        && Runtime::of(cx).has_idle_file_lane()
    {
        if let Some(shared) = shared_reads::join(cx, path, limit) {
            let job = Job::new(cx, Lane::File, "fs.readFile", callback);
            Runtime::of(cx).defer_poll(move |cx| match shared.bytes() {
                Some(_) => job.deliver(cx, |cx| shared.contents(cx, encoding)),
                None => {
                    let file = shared.file.clone();
                    run_task(cx, |cx| job.run(cx, false, move || work(&file).map_err(thrown)));
                }
            });
            return Ok(Value::UNDEFINED);
        }
    } else {
        cx.prepare_for_effect();
    }
    let from_cache = move |file: &fs::Target| cached::read_file(file, flags, limit).map(read);
    perform_cached(cx, done, "fs.readFile", file.0, from_cache, work)
}

fn write_file<'s>(
    cx: &mut Cx<'s>,
    done: Done<'s>,
    file: PathOrFd,
    data: Data<'s>,
    flags: i32,
    mode: u32,
) -> Result<Value<'s>> {
    if done.is_none() {
        fs::write_file(&file, &data.get(cx), flags, mode).map_err(thrown)?;
        return Ok(Value::UNDEFINED);
    }
    let bytes = data.to_vec(cx)?;
    perform(cx, done, "fs.writeFile", move || fs::write_file(&file, &bytes, flags, mode))
}
