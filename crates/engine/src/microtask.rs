//! The microtask queue, which the engine stores and the loop steps, and the async context that jobs carry.
//!
//! A reaction to a pending promise gets its context through the engine. For a job that is queued at once (a reaction
//! to a settled promise, a thenable, `queueMicrotask`) the engine stores nothing, so we note the context against the
//! job's position in the queue. Under a probe, what a job carries is a pair: its context and its origin.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use mozjs::glue::{self, JobQueueTraps};
use mozjs::jsapi::{self, JSContext, JSObject, JSTracer, MutableHandleObject};
use mozjs::jsval::{JSVal, ObjectValue, UndefinedValue};
use mozjs::rooted;

use crate::cx::{CURRENT, handle};
use crate::roots::trace_slot;
use crate::{Cx, Function, Object, Result, Root, Value};

#[derive(Default)]
pub(crate) struct Microtasks {
    /// An object, or undefined.
    context: Cell<JSVal>,
    /// Most programs never set a context, and then jobs skip looking for one.
    has_had_context: Cell<bool>,
    carries_origins: Cell<bool>,
    dequeued: Cell<u64>,
    contexts_by_position: RefCell<VecDeque<(u64, Root)>>,
    pub(crate) has_other_realms: Cell<bool>,
    /// No realm has the class until a script names it, or lists the globals.
    pub(crate) may_have_weak_refs: Cell<bool>,
    cleanups: RefCell<Vec<Root>>,
}

impl Microtasks {
    pub(crate) fn trace(&self, tracer: *mut JSTracer) {
        trace_slot(tracer, self.context.as_ptr());
    }

    pub(crate) fn carry_origins(&self) {
        self.carries_origins.set(true);
        self.has_had_context.set(true);
    }

    /// What a job that is made now has to carry: an object, or undefined. It is not rooted.
    ///
    /// # Safety
    /// The engine must be free to collect.
    #[inline]
    unsafe fn cargo(&self) -> JSVal {
        // SAFETY: the caller's promise.
        if self.carries_origins.get() { unsafe { Cx::enter(pack) } } else { self.context.get() }
    }

    #[inline]
    fn queued(&self, raw: *mut JSContext) -> u64 {
        // SAFETY: the context is live.
        self.dequeued.get() + unsafe { jsapi::GetRegularMicroTaskCount(raw) } as u64
    }

    fn note_cargo_of_next_job(&self, raw: *mut JSContext, cargo: JSVal) {
        let position = self.queued(raw);
        let mut noted = self.contexts_by_position.borrow_mut();
        // `new FinalizationRegistry` makes a note and queues nothing.
        noted.pop_back_if(|(last, _)| *last == position);
        if cargo.is_object() {
            noted.push_back((position, Root::from_raw(cargo)));
        }
    }
}

#[cold]
fn pack(cx: &mut Cx<'_>) -> JSVal {
    let pair = [cx.context(), cx.shared.probing.get().and_then(|probing| probing.probe.origin_of_job(cx))];
    if pair.iter().all(Option::is_none) {
        return UndefinedValue();
    }
    cx.array(pair).map_err(|error| cx.catch(error)).map_or(UndefinedValue(), |pair| pair.0.raw())
}

/// Makes the context of a packed pair the current one, and gives the origin.
#[cold]
fn unpack<'s>(cx: &mut Cx<'s>) -> Option<Object<'s>> {
    let pair = cx.context()?;
    let [context, origin] = [0u32, 1].map(|index| cx.get::<Value>(pair, index).ok()?.as_object());
    cx.set_context(context);
    origin
}

/// How many jobs wait on this thread's engine.
pub fn queued_microtasks() -> usize {
    // SAFETY: the pointer is null unless the engine is alive.
    let Some(shared) = (unsafe { CURRENT.get().as_ref() }) else { return 0 };
    match shared.debugging.enqueued.get() {
        Some(enqueued) => enqueued.saturating_sub(shared.microtasks.dequeued.get()) as usize,
        // SAFETY: the context is live, and the count is only read.
        None => unsafe { jsapi::GetRegularMicroTaskCount(shared.raw) },
    }
}

/// A job taken off the queue.
pub struct Microtask<'s>(Value<'s>, Option<Object<'s>>);

impl<'s> Microtask<'s> {
    /// What [`crate::Probe::origin_of_job`] gave for it.
    #[inline]
    pub fn origin(&self) -> Option<Object<'s>> {
        self.1
    }
}

impl<'s> Cx<'s> {
    /// What `AsyncLocalStorage` keeps its stores in.
    #[inline]
    pub fn context(&self) -> Option<Object<'s>> {
        let context = self.shared.microtasks.context.get();
        context.is_object().then(|| Object(self.local(context)))
    }

    #[inline]
    pub fn set_context(&self, context: Option<Object<'_>>) {
        let microtasks = &self.shared.microtasks;
        microtasks.context.set(context.map_or(UndefinedValue(), |context| context.0.raw()));
        if context.is_some() {
            microtasks.has_had_context.set(true);
        }
    }

    #[inline]
    pub fn enqueue_microtask(&mut self, callback: Function<'_>) -> Result<()> {
        let microtasks = &self.shared.microtasks;
        if microtasks.has_had_context.get() {
            // SAFETY: the context is borrowed mutably.
            microtasks.note_cargo_of_next_job(self.raw, unsafe { microtasks.cargo() });
        }
        self.shared.debugging.count_microtask();
        // SAFETY: the context is live, and the queue roots what it holds.
        self.check(unsafe { jsapi::EnqueueMicroTask(self.raw, &callback.0.raw()) })
    }

    /// Puts `callback` first, in the place of the job that is running, with no async context.
    pub fn prepend_microtask(&mut self, callback: Function<'_>) -> Result<()> {
        let dequeued = &self.shared.microtasks.dequeued;
        // SAFETY: the context is live, and the queue roots what it holds.
        self.check(unsafe { jsapi::PrependMicroTask(self.raw, &callback.0.raw()) })?;
        dequeued.set(dequeued.get().saturating_sub(1));
        Ok(())
    }

    /// How many jobs have ever been queued.
    #[inline]
    pub fn microtasks_queued(&self) -> u64 {
        self.shared.microtasks.queued(self.raw)
    }

    #[inline]
    pub fn has_microtasks(&self) -> bool {
        // SAFETY: the context is live.
        unsafe { jsapi::HasAnyMicroTasks(self.raw) }
    }

    /// Takes the next job and makes its context the current one.
    #[inline]
    pub fn next_microtask(&mut self) -> Option<Microtask<'s>> {
        let job = self.output(|out| {
            // SAFETY: the context is live and the output is rooted; an empty queue gives null.
            unsafe { glue::JS_DequeueNextMicroTask(self.raw, out) };
            true
        });
        let job = job.ok()?.as_object()?;
        let microtasks = &self.shared.microtasks;
        let position = microtasks.dequeued.replace(microtasks.dequeued.get() + 1);
        if !microtasks.has_had_context.get() {
            return Some(Microtask(job.0, None));
        }
        microtasks.context.set(self.context_of(job, position));
        Some(Microtask(job.0, if microtasks.carries_origins.get() { unpack(self) } else { None }))
    }

    fn context_of(&self, job: Object<'_>, position: u64) -> JSVal {
        let noted = self.shared.microtasks.contexts_by_position.borrow_mut().pop_front_if(|(at, _)| *at == position);
        let noted = noted.map_or(UndefinedValue(), |(_, context)| context.raw());
        rooted!(in(self.raw) let mut global = std::ptr::null_mut::<JSObject>());
        rooted!(in(self.raw) let mut data = std::ptr::null_mut::<JSObject>());
        // SAFETY: the job is live, the outputs are rooted, and neither call collects.
        unsafe {
            if !jsapi::IsJSMicroTask(&job.0.raw()) {
                return noted;
            }
            jsapi::MaybeGetHostDefinedDataFromJSMicroTask(
                job.ptr(),
                global.handle_mut().into(),
                data.handle_mut().into(),
            );
        }
        match (global.is_null(), data.is_null()) {
            (_, false) => ObjectValue(data.get()),
            (false, true) => noted,
            (true, true) => UndefinedValue(),
        }
    }

    /// With `may_skip_awaits`, the last job goes on past an `await` of a settled value without a job for it.
    #[inline]
    pub fn run_microtask(&mut self, Microtask(job, _): Microtask<'_>, may_skip_awaits: bool) -> Result<()> {
        // SAFETY: the job is rooted. The engine's flag and the realm are put back before we return.
        unsafe {
            if !jsapi::IsJSMicroTask(&job.raw()) {
                return self.call(job, ()).map(drop);
            }
            handle!(self, job = job.raw().to_object());
            let is_last = may_skip_awaits && !self.has_microtasks();
            if is_last {
                jsapi::JobQueueIsEmpty(self.raw);
            }
            let succeeded = if self.shared.microtasks.has_other_realms.get() {
                let global = jsapi::GetExecutionGlobalFromJSMicroTask(job.get());
                let _realm = (!global.is_null()).then(|| jsapi::JSAutoRealm::new(self.raw, global));
                jsapi::RunJSMicroTask(self.raw, job)
            } else {
                jsapi::RunJSMicroTask(self.raw, job)
            };
            if is_last {
                jsapi::JobQueueMayNotBeEmpty(self.raw);
            }
            self.check(succeeded)
        }
    }

    /// Lets go of the `WeakRef` targets that this checkpoint kept alive.
    #[inline]
    pub fn end_checkpoint(&mut self) {
        if self.shared.microtasks.may_have_weak_refs.get() {
            // SAFETY: the context is live.
            unsafe { jsapi::ClearKeptObjects(self.raw) }
        }
    }

    /// Functions that run the callbacks of `FinalizationRegistry` objects. Each is a task of its own.
    #[inline]
    pub fn take_finalization_cleanups(&self) -> Vec<Root> {
        self.shared.microtasks.cleanups.take()
    }
}

/// # Safety
/// Call once, on a new context. The queue must be deleted after the context.
pub(crate) unsafe fn install(raw: *mut JSContext) -> *mut glue::RustJobQueue {
    static TRAPS: JobQueueTraps = JobQueueTraps {
        getHostDefinedData: Some(context_for_later_job),
        getHostDefinedGlobal: Some(context_for_next_job),
        runJobs: Some(no_debugger_jobs),
        traceNonGCThingMicroTask: Some(no_primitive_jobs),
    };
    // SAFETY: the caller's promise.
    unsafe {
        let queue = glue::CreateJobQueue(&TRAPS);
        jsapi::SetJobQueue(raw, queue.cast());
        jsapi::SetHostCleanupFinalizationRegistryCallback(raw, Some(queue_cleanup), std::ptr::null_mut());
        queue
    }
}

unsafe extern "C" fn context_for_later_job(
    raw: *mut JSContext,
    global: MutableHandleObject,
    data: MutableHandleObject,
) -> bool {
    // SAFETY: the engine calls this on its thread, in a realm, with rooted outputs that start as null.
    // It has rooted all that it holds, as it allocates next.
    unsafe {
        let context = (*CURRENT.get()).microtasks.cargo();
        if context.is_object() {
            global.set(jsapi::CurrentGlobalOrNull(raw));
            data.set(context.to_object());
        }
    }
    true
}

unsafe extern "C" fn context_for_next_job(raw: *mut JSContext, global: MutableHandleObject) -> bool {
    // SAFETY: as in `context_for_later_job`.
    unsafe {
        let microtasks = &(*CURRENT.get()).microtasks;
        let cargo = microtasks.cargo();
        if cargo.is_object() {
            microtasks.note_cargo_of_next_job(raw, cargo);
            global.set(jsapi::CurrentGlobalOrNull(raw));
        }
    }
    true
}

unsafe extern "C" fn no_debugger_jobs(_: *mut JSContext) {}

unsafe extern "C" fn no_primitive_jobs(_: *mut JSTracer, _: *mut JSVal) {}

unsafe extern "C" fn queue_cleanup(cleanup: *mut jsapi::JSFunction, _: *mut JSObject, _: *mut std::ffi::c_void) {
    // SAFETY: the collector calls this on the engine's thread, with a function that it has kept alive.
    unsafe { (*CURRENT.get()).microtasks.cleanups.borrow_mut().push(Root::from_raw(ObjectValue(cleanup.cast()))) }
}
