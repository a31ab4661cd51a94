//! Starting and stopping the engine.

use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::Duration;

use mozjs::gc::{CustomAutoRooter, CustomAutoRooterGuard, CustomTrace};
use mozjs::glue;
use mozjs::jsapi::{self, JSContext, JSGCParamKey, JSJitCompilerOption, JSTracer};

use crate::cx::{CURRENT, Shared};
use crate::shim::WarmUp;
use crate::{Cx, Error, Result, heap, microtask, probe, promise, realm, roots, shim};

/// The nursery grows between these while many objects survive it. Dead strings and buffers hold on to their contents
/// until the next collection, so the upper limit also bounds how much garbage there can be.
const MIN_NURSERY_BYTES: u32 = 2 << 20;
const MAX_NURSERY_BYTES: u32 = 16 << 20;
/// A smaller heap counts as this large when the engine works out when to collect next.
const LEAST_HEAP_MB: u32 = 12;
/// Bytes of bytecode. The engine's 140 leaves out `emit` and most of a stream's steps (events-emit, stream-pipeline).
const INLINING_LIMIT: u32 = 400;
/// Unoptimised code is several times slower, and a helper thread does the optimising (fetch-client).
const WARM_UP: WarmUp = WarmUp { to_optimize: 700, to_inline: 400, of_inlined: 330, of_call: 55 };
const ENGINE_WARM_UP: WarmUp = WarmUp { to_optimize: 1500, to_inline: 500, of_inlined: 250, of_call: 95 };
/// What natives may use of the stack beyond the point where scripts overflow.
const NATIVE_STACK_RESERVE: usize = 512 << 10;

/// The pauses before a request to stop is repeated.
const FIRST_REPEAT: Duration = Duration::from_millis(5);
const LONGEST_REPEAT: Duration = Duration::from_secs(1);

/// See [`Cx::check_stack_room`].
const STACK_ROOM: usize = 256 << 10;

static LIVE_ENGINES: AtomicUsize = AtomicUsize::new(0);

static IS_INITIALISED: LazyLock<bool> = LazyLock::new(|| {
    unsafe extern "C" fn build_id(id: *mut jsapi::BuildIdCharVector) -> bool {
        // Bytecode is only ever loaded by the build that made it, so any constant serves.
        // SAFETY: the engine passes a live vector, and the length is the literal's.
        unsafe { glue::SetBuildId(id, c"gyre".as_ptr(), 4) }
    }
    /// The engine's static destructors crash a thread that still uses it, be it one of its helpers. So either the
    /// engine is shut down first, or they must not run.
    extern "C" fn shut_down(status: i32, _: *mut c_void) {
        // SAFETY: the process is ending, and the engine is shut down only if no context is left.
        unsafe {
            if LIVE_ENGINES.load(SeqCst) > 0 {
                fflush(std::ptr::null_mut());
                _exit(status);
            }
            jsapi::JS_ShutDown()
        }
    }
    unsafe extern "C" {
        fn on_exit(handler: extern "C" fn(i32, *mut c_void), argument: *mut c_void) -> i32;
        fn fflush(stream: *mut c_void) -> i32;
        fn _exit(status: i32) -> !;
    }
    // SAFETY: this runs once, before any other use of the engine.
    unsafe {
        on_exit(shut_down, std::ptr::null_mut());
        let replaced = shim::replace_warm_up(WARM_UP);
        debug_assert_eq!(replaced, ENGINE_WARM_UP, "the layout of the engine's options has changed");
        jsapi::SetProcessBuildIdOp(Some(build_id));
        without_uptime_probe(|| jsapi::JS_Init()).then(|| crate::helpers::install()).is_some()
    }
});

/// The engine starts and joins a thread just to learn the process's age, unless this variable is set.
fn without_uptime_probe(initialise: impl FnOnce() -> bool) -> bool {
    const NAME: &str = "MOZ_APP_RESTART";
    unsafe extern "C" {
        static __libc_single_threaded: u8;
    }
    // SAFETY: the environment is changed only while this is the one thread, and initialising leaves it so.
    unsafe {
        if (&raw const __libc_single_threaded).read_volatile() == 0 || std::env::var_os(NAME).is_some() {
            return initialise();
        }
        std::env::set_var(NAME, "1");
        let is_initialised = initialise();
        std::env::remove_var(NAME);
        is_initialised
    }
}

pub struct EngineOptions {
    /// From [`Engine::compile_self_hosted`], aligned to four bytes. Without it a start takes 4 ms longer.
    pub self_hosted_cache: Option<&'static [u8]>,
    /// How much of this thread's stack is free.
    pub stack_size: usize,
}

impl Default for EngineOptions {
    fn default() -> Self {
        Self { self_hosted_cache: None, stack_size: 2 << 20 }
    }
}

/// An engine with one entered realm. A thread has at most one at a time.
pub struct Engine {
    shared: *mut Shared,
    job_queue: *mut glue::RustJobQueue,
    rooter: *mut CustomAutoRooter<AllRoots>,
    rooting: Option<CustomAutoRooterGuard<'static, AllRoots>>,
}

struct AllRoots(*const Shared);

// SAFETY: `Shared::trace` visits every value that Rust holds.
unsafe impl CustomTrace for AllRoots {
    fn trace(&self, tracer: *mut JSTracer) {
        // SAFETY: the rooter is unregistered before `Shared` is dropped.
        unsafe { (*self.0).trace(tracer) }
    }
}

impl Engine {
    /// `None` if memory is short, or this thread has an engine already.
    pub fn new(options: &EngineOptions) -> Option<Self> {
        Self::start(options, None)
    }

    pub fn is_on_this_thread() -> bool {
        !CURRENT.get().is_null()
    }

    /// The bytecode of the engine's own library, for [`EngineOptions::self_hosted_cache`].
    pub fn compile_self_hosted() -> Option<Vec<u8>> {
        Self::start(&EngineOptions::default(), Some(shim::keep_self_hosted_cache))?;
        shim::take_self_hosted_cache()
    }

    pub fn scope<R>(&mut self, body: impl FnOnce(&mut Cx<'_>) -> R) -> R {
        // SAFETY: the engine is alive and borrowed mutably.
        unsafe { Cx::enter(body) }
    }

    fn start(options: &EngineOptions, writer: Option<shim::SelfHostedWriter>) -> Option<Self> {
        if !*IS_INITIALISED || Self::is_on_this_thread() {
            return None;
        }
        // SAFETY: the engine's documented order: make a context, configure it, load its library, enter a realm.
        // From the moment that `engine` exists, its `Drop` undoes all of this.
        unsafe {
            let raw = std::ptr::NonNull::new(jsapi::JS_NewContext(u32::MAX, null_mut()))?.as_ptr();
            let interrupter = Interrupter(Arc::new(Interruption {
                context: Mutex::new(raw as usize),
                requested: false.into(),
                is_final: false.into(),
            }));
            let shared = Box::into_raw(Box::new(Shared {
                raw,
                locals: Default::default(),
                heap: Default::default(),
                microtasks: Default::default(),
                rejections: Default::default(),
                interrupter,
                probing: Default::default(),
                debugging: Default::default(),
                stack_room: STACK_ROOM.min(options.stack_size / 8),
                holder: Default::default(),
                states: Default::default(),
            }));
            CURRENT.set(shared);
            LIVE_ENGINES.fetch_add(1, SeqCst);
            let rooter = Box::into_raw(Box::new(CustomAutoRooter::new(AllRoots(shared))));
            let engine =
                Self { shared, job_queue: microtask::install(raw), rooter, rooting: Some((*rooter).root(raw)) };
            configure(raw, options);
            shim::init_self_hosted_code(raw, options.self_hosted_cache.unwrap_or_default(), writer).then_some(())?;
            jsapi::EnterRealm(raw, realm::new_global(raw).as_mut()?);
            Some(engine)
        }
    }
}

/// # Safety
/// The context must be new.
unsafe fn configure(raw: *mut JSContext, options: &EngineOptions) {
    // SAFETY: the caller's promise; the callbacks are static.
    unsafe {
        // Left on, every promise would capture a stack when made and when settled.
        (*jsapi::ContextOptionsRef(raw)).set_asyncStack_(false);
        // Scripts have the process's rights anyway, and flipping page protection slows every compilation.
        jsapi::JS_SetGlobalJitCompilerOption(raw, JSJitCompilerOption::JSJITCOMPILER_WRITE_PROTECT_CODE, 0);
        jsapi::JS_SetGCParameter(raw, JSGCParamKey::JSGC_MIN_NURSERY_BYTES, MIN_NURSERY_BYTES);
        jsapi::JS_SetGlobalJitCompilerOption(
            raw,
            JSJitCompilerOption::JSJITCOMPILER_INLINING_BYTECODE_MAX_LENGTH,
            INLINING_LIMIT,
        );
        jsapi::JS_SetGCParameter(raw, JSGCParamKey::JSGC_MAX_NURSERY_BYTES, MAX_NURSERY_BYTES);
        jsapi::JS_SetGCParameter(raw, JSGCParamKey::JSGC_ALLOCATION_THRESHOLD, LEAST_HEAP_MB);
        jsapi::JS_SetGCParameter(raw, JSGCParamKey::JSGC_SEMISPACE_NURSERY_ENABLED, 0);
        let quota = options.stack_size.saturating_sub(NATIVE_STACK_RESERVE).max(options.stack_size / 2);
        jsapi::JS_SetNativeStackQuota(raw, quota, 0, 0);
        heap::install(raw);
        jsapi::JS_SetFutexCanWait(raw);
        jsapi::JS_AddInterruptCallback(raw, Some(may_continue));
        jsapi::SetPromiseRejectionTrackerCallback(raw, Some(promise::track_rejection), null_mut::<c_void>());
        glue::RegisterScriptEnvironmentPreparer(raw, Some(discard_stray_error));
    }
}

impl Cx<'_> {
    /// Throws as a stack overflow does unless there is room for work that must not be cut off halfway.
    pub fn check_stack_room(&mut self) -> Result<()> {
        // SAFETY: a context starts with its `RootingContext`, and is live.
        unsafe {
            let limit = (*self.raw.cast::<jsapi::RootingContext>()).nativeStackLimit[0];
            if std::ptr::from_ref(&limit).addr().saturating_sub(limit) > self.shared.stack_room {
                return Ok(());
            }
            shim::report_over_recursed(self.raw);
        }
        Err(Error::Pending)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        // SAFETY: the reverse of `start`. Nothing runs scripts any more, and the engine's own tasks have ended
        // before the state that they point to is dropped.
        unsafe {
            let raw = (*self.shared).raw;
            let interrupter = &(*self.shared).interrupter;
            *interrupter.0.context.lock().unwrap_or_else(PoisonError::into_inner) = 0;
            jsapi::ShutdownAsyncTasks(raw);
            (*self.shared).states.clear();
            roots::clear_slab();
            self.rooting = None;
            if !jsapi::GetCurrentRealmOrNull(raw).is_null() {
                jsapi::LeaveRealm(raw, null_mut());
            }
            jsapi::JS_DestroyContext(raw);
            roots::clear_slab();
            glue::DeleteJobQueue(self.job_queue);
            CURRENT.set(std::ptr::null());
            LIVE_ENGINES.fetch_sub(1, SeqCst);
            drop((Box::from_raw(self.rooter), Box::from_raw(self.shared)));
        }
    }
}

struct Interruption {
    /// The context's address, or zero once it is gone.
    context: Mutex<usize>,
    requested: AtomicBool,
    is_final: AtomicBool,
}

#[derive(Clone, Copy)]
pub enum Urgency {
    CanWait,
    /// Also breaks into WebAssembly, `Atomics.wait` and a regular expression, which has to start again.
    Urgent,
}

/// Stops a running script from any thread.
#[derive(Clone)]
pub struct Interrupter(Arc<Interruption>);

impl Interrupter {
    /// The running script, or else the next, ends with [`crate::Error::Terminated`].
    pub fn terminate(&self) {
        self.0.is_final.store(true, SeqCst);
        self.cut_short();
    }

    /// Like [`Self::terminate`], for a caller that means to [`Self::withdraw`] it and go on.
    pub fn cut_short(&self) {
        self.0.requested.store(true, SeqCst);
        self.nudge(Urgency::Urgent);
        // `Atomics.wait` does not look for a request before it sleeps, so one that came just then has to be repeated.
        let interrupter = self.clone();
        let _ = std::thread::Builder::new().name("interrupt".into()).spawn(move || interrupter.insist());
    }

    fn insist(&self) {
        let is_alive = || *self.0.context.lock().unwrap_or_else(PoisonError::into_inner) != 0;
        for pause in std::iter::successors(Some(FIRST_REPEAT), |pause| Some(LONGEST_REPEAT.min(*pause * 2))) {
            std::thread::sleep(pause);
            if !self.0.requested.load(SeqCst) || !is_alive() {
                return;
            }
            self.nudge(Urgency::Urgent);
        }
    }

    /// Has the running script, or else the next, call the [`crate::Probe`] and go on.
    pub fn nudge(&self, urgency: Urgency) {
        let context = self.0.context.lock().unwrap_or_else(PoisonError::into_inner);
        // SAFETY: the lock keeps the context from being destroyed, and these calls are for other threads.
        unsafe {
            match (*context as *mut JSContext, urgency) {
                (raw, _) if raw.is_null() => {}
                (raw, Urgency::CanWait) => jsapi::JS_RequestInterruptCallbackCanWait(raw),
                (raw, Urgency::Urgent) => jsapi::JS_RequestInterruptCallback(raw),
            }
        }
    }

    /// Withdraws a request that came too late for the script that it was meant for.
    /// False if someone has called [`Self::terminate`], and the caller has to pass that on.
    pub fn withdraw(&self) -> bool {
        self.0.requested.store(false, SeqCst);
        !self.0.is_final.load(SeqCst)
    }
}

unsafe extern "C" fn may_continue(_: *mut JSContext) -> bool {
    // SAFETY: the engine calls this on its thread, at a point where it could collect.
    unsafe {
        Cx::enter(|cx| {
            probe::on_interrupt(cx);
            !cx.shared.interrupter.0.requested.swap(false, SeqCst) && cx.check_heap()
        })
    }
}

/// The engine reports through this an error that it has no script to throw to, and aborts if nobody listens.
unsafe extern "C" fn discard_stray_error(
    global: jsapi::HandleObject,
    report: *mut jsapi::ScriptEnvironmentPreparer_Closure,
) {
    // SAFETY: the engine calls this on its thread, with a rooted global and a live closure.
    unsafe {
        let raw = (*CURRENT.get()).raw;
        let _realm = jsapi::JSAutoRealm::new(raw, global.get());
        glue::RunScriptEnvironmentPreparerClosure(raw, report);
        jsapi::JS_ClearPendingException(raw);
    }
}
