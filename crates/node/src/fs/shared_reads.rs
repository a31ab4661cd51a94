//! Lets requests for the same whole file that wait for the same poll share one read (http-json).
//!
//! That read is made after all of them were asked for, and before anything else that the program does outside itself.
//! So each gets what a read of its own might have got on Node's pool, and nothing is kept from one poll to the next.

use std::cell::{OnceCell, RefCell};
use std::ffi::CStr;
use std::hash::BuildHasher;
use std::rc::Rc;

use gyre_engine::{Buffer, Cx, Holder, IntoJs, Result, Root, Value};
use gyre_runtime::encoding::Encoding;
use gyre_sys::fs::{Contents, Target, cached};
use rustc_hash::FxBuildHasher;

/// How many of the latest paths are looked through for a repeat.
const RECENT: usize = 16;

static HOLDER: Holder = Holder { catch_up: read_all, outlasts_task: true };

pub(super) struct SharedRead {
    pub file: Target,
    limit: u64,
    bytes: OnceCell<Option<Vec<u8>>>,
    /// A string cannot be changed, so those who ask for the same encoding share that too.
    text: OnceCell<(Encoding, Root)>,
}

impl SharedRead {
    /// `None` if the kernel's caches could not give the file, and each request has to try by itself.
    pub fn bytes(&self) -> Option<&[u8]> {
        let read = || match cached::read_file(&self.file, READ_ONLY, self.limit) {
            Some(Ok(Contents::Whole(bytes))) => Some(bytes),
            _ => None,
        };
        self.bytes.get_or_init(read).as_deref()
    }

    pub fn contents<'s>(&self, cx: &mut Cx<'s>, encoding: Option<Encoding>) -> Result<Value<'s>> {
        let bytes = self.bytes().unwrap_or_default();
        let Some(encoding) = encoding else { return Buffer(bytes).into_js(cx) };
        if let Some((_, text)) = self.text.get().filter(|(known, _)| *known == encoding) {
            return Ok(text.get(cx));
        }
        let text = encoding.decode(bytes).into_js(cx)?;
        self.text.get_or_init(|| (encoding, Root::new(text)));
        Ok(text)
    }
}

pub(super) const READ_ONLY: i32 = 0;

/// For each path asked for since the last effect, a hash, and the read that repeats of it wait for.
#[derive(Default)]
struct Requests(RefCell<Vec<(u64, Option<Rc<SharedRead>>)>>);

/// `None` for the first request, which is not made to wait for company.
pub(super) fn join(cx: &Cx<'_>, path: &CStr, limit: u64) -> Option<Rc<SharedRead>> {
    cx.hold_until_effect(&HOLDER);
    let (mut requests, hash) = (cx.state::<Requests>().0.borrow_mut(), FxBuildHasher.hash_one(path));
    let Some((_, waiting)) = requests.iter_mut().rev().take(RECENT).find(|(known, _)| *known == hash) else {
        requests.push((hash, None));
        return None;
    };
    let start = || {
        Rc::new(SharedRead { file: Target::Path(path.into()), limit, bytes: OnceCell::new(), text: OnceCell::new() })
    };
    let read = waiting.get_or_insert_with(start);
    (matches!(&read.file, Target::Path(known) if **known == *path) && read.limit == limit).then(|| read.clone())
}

fn read_all(cx: &Cx<'_>) {
    for read in cx.state::<Requests>().0.borrow_mut().drain(..).filter_map(|(_, read)| read) {
        read.bytes();
    }
}
