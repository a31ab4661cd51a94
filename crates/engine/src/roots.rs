//! What keeps values alive for Rust: a stack of locals that scopes pop, and a slab of long-lived roots.
//!
//! Both are traced as stack roots, so neither needs a write barrier. A minor collection visits only the slab's
//! slots that were filled since the last one, which keeps a million waiting timers from slowing it down.

use std::cell::{Cell, RefCell, UnsafeCell};
use std::marker::PhantomData;
use std::num::NonZeroU32;

use mozjs::glue::CallValueRootTracer;
use mozjs::jsapi::{self, HeapState, JSTracer};
use mozjs::jsval::{JSVal, UndefinedValue};

use crate::{Cx, Value};

const CHUNK: usize = 512;

/// Slots never move, so a [`Value`] can point at one.
#[derive(Default)]
pub(crate) struct Locals {
    chunks: UnsafeCell<Vec<*mut [JSVal; CHUNK]>>,
    pub(crate) len: Cell<usize>,
}

impl Locals {
    #[inline]
    pub(crate) fn push(&self, value: JSVal) -> *mut JSVal {
        let index = self.len.replace(self.len.get() + 1);
        // SAFETY: only this thread uses `chunks`, and no borrow of it outlasts a method of this type.
        unsafe {
            if index / CHUNK == (*self.chunks.get()).len() {
                self.grow();
            }
            let slot = self.slot(index);
            *slot = value;
            slot
        }
    }

    #[cold]
    fn grow(&self) {
        // SAFETY: as in `push`.
        unsafe { (*self.chunks.get()).push(Box::into_raw(Box::new([UndefinedValue(); CHUNK]))) }
    }

    #[inline]
    fn slot(&self, index: usize) -> *mut JSVal {
        // SAFETY: as in `push`; the offset lies within the chunk.
        unsafe { (&*self.chunks.get())[index / CHUNK].cast::<JSVal>().add(index % CHUNK) }
    }

    pub(crate) fn trace(&self, tracer: *mut JSTracer) {
        (0..self.len.get()).for_each(|index| trace_slot(tracer, self.slot(index)));
    }
}

impl Drop for Locals {
    fn drop(&mut self) {
        // SAFETY: each pointer came from `Box::into_raw` in `grow`.
        self.chunks.get_mut().drain(..).for_each(|chunk| drop(unsafe { Box::from_raw(chunk) }));
    }
}

pub(crate) fn trace_slot(tracer: *mut JSTracer, slot: *mut JSVal) {
    // SAFETY: callers pass the collector's tracer and a slot that has been traced since it was filled.
    unsafe {
        if (*slot).is_gcthing() {
            CallValueRootTracer(tracer, slot, c"gyre".as_ptr());
        }
    }
}

struct Slab {
    values: Vec<JSVal>,
    is_young: Vec<bool>,
    young: Vec<u32>,
    free: Vec<u32>,
}

thread_local! {
    /// Outlives the thread's engine, so a root that is dropped late does no harm.
    static SLAB: RefCell<Slab> =
        const { RefCell::new(Slab { values: Vec::new(), is_young: Vec::new(), young: Vec::new(), free: Vec::new() }) };
}

pub(crate) fn trace_slab(tracer: *mut JSTracer) {
    SLAB.with_borrow_mut(|Slab { values, is_young, young, .. }| {
        // SAFETY: this only reads the state of the collector that called us.
        if unsafe { jsapi::RuntimeHeapState() } != HeapState::MinorCollecting {
            return values.iter_mut().for_each(|value| trace_slot(tracer, value));
        }
        // One minor collection tenures all that survives: `Engine::new` keeps the semispace nursery off.
        for index in young.drain(..) {
            is_young[index as usize] = false;
            trace_slot(tracer, &mut values[index as usize]);
        }
    });
}

pub(crate) fn clear_slab() {
    SLAB.with_borrow_mut(|slab| slab.values.fill(UndefinedValue()));
}

/// Keeps a value alive until dropped. The collector cannot see cycles through Rust, so an object that is
/// reachable from a root which it owns must drop that root itself, as a handle does when it closes.
pub struct Root {
    /// The slot's index plus one.
    position: NonZeroU32,
    not_send: PhantomData<*const ()>,
}

impl Root {
    #[inline]
    pub fn new<'s>(value: impl Into<Value<'s>>) -> Self {
        Self::from_raw(value.into().raw())
    }

    #[inline]
    pub fn get<'s>(&self, cx: &Cx<'s>) -> Value<'s> {
        cx.local(self.raw())
    }

    #[inline]
    pub(crate) fn from_raw(value: JSVal) -> Self {
        SLAB.with_borrow_mut(|slab| {
            let index = slab.free.pop().unwrap_or_else(|| {
                slab.values.push(value);
                slab.is_young.push(false);
                slab.values.len() as u32 - 1
            });
            slab.values[index as usize] = value;
            if !std::mem::replace(&mut slab.is_young[index as usize], true) {
                slab.young.push(index);
            }
            Self { position: NonZeroU32::MIN.saturating_add(index), not_send: PhantomData }
        })
    }

    #[inline]
    pub(crate) fn raw(&self) -> JSVal {
        SLAB.with_borrow(|slab| slab.values[self.position.get() as usize - 1])
    }
}

impl Clone for Root {
    fn clone(&self) -> Self {
        Self::from_raw(self.raw())
    }
}

impl Drop for Root {
    #[inline]
    fn drop(&mut self) {
        let index = self.position.get() - 1;
        // At the thread's end the slab may go first, and then there is nothing to release.
        let _ = SLAB.try_with(|slab| {
            let mut slab = slab.borrow_mut();
            slab.values[index as usize] = UndefinedValue();
            slab.free.push(index);
        });
    }
}
