//! Global objects. All of a program's realms share one compartment, so their objects mix without wrappers.

use mozjs::jsapi::{self, CompartmentSpecifier, JSContext, JSObject, OnNewGlobalHookOption};
use mozjs::rust::RealmOptions;

use crate::lazy::GLOBAL_CLASS;
use crate::{Cx, Object, Result};

/// Standard classes are made when first named, which keeps a realm cheap. Null on failure.
///
/// # Safety
/// The context must be live.
pub(crate) unsafe fn new_global(raw: *mut JSContext) -> *mut JSObject {
    // SAFETY: the caller's promise.
    unsafe { new_global_beside(raw, jsapi::GetCurrentRealmOrNull(raw)) }
}

/// In a compartment of its own, as the engine requires of a debugger.
///
/// # Safety
/// The context must be live.
pub(crate) unsafe fn new_separate_global(raw: *mut JSContext) -> *mut JSObject {
    // SAFETY: the caller's promise.
    unsafe { new_global_beside(raw, std::ptr::null_mut()) }
}

/// # Safety
/// The context must be live, and `current` null or the realm that it is in.
unsafe fn new_global_beside(raw: *mut JSContext, current: *mut jsapi::Realm) -> *mut JSObject {
    let mut options = RealmOptions::default();
    let creation = &mut options.creationOptions_;
    creation.sharedMemoryAndAtomics_ = true;
    creation.coopAndCoep_ = true;
    // Otherwise a full collection between two callbacks throws all compiled code away.
    creation.preserveJitCode_ = true;
    // SAFETY: the caller's promise; the current realm, if there is one, keeps its compartment alive.
    unsafe {
        if !current.is_null() {
            creation.compSpec_ = CompartmentSpecifier::ExistingCompartment;
            creation.__bindgen_anon_1.comp_ = (*current.cast::<jsapi::shadow::Realm>()).compartment_;
        }
        let hook = OnNewGlobalHookOption::DontFireOnNewGlobalHook;
        let global = jsapi::JS_NewGlobalObject(raw, &GLOBAL_CLASS, std::ptr::null_mut(), hook, &*options);
        if !global.is_null() {
            // The hook of `Surroundings` is handed this, and the engine aborts in a realm that has none.
            let realm = jsapi::GetObjectRealmOrNull(global);
            jsapi::SetRealmReduceTimerPrecisionCallerType(realm, jsapi::RTPCallerTypeToken { value: 0 });
        }
        global
    }
}

impl<'s> Cx<'s> {
    /// The global object of a new realm.
    pub fn new_realm(&mut self) -> Result<Object<'s>> {
        self.shared.microtasks.has_other_realms.set(true);
        // SAFETY: the context is live.
        let global = self.adopt(unsafe { new_global(self.raw) })?;
        if self.shared.probing.get().is_some() {
            self.in_realm(global, Self::probe_realm)?;
        }
        self.prepare_realm(global).map(|()| global)
    }

    /// In a native: the global object of the script that called it, if a script did.
    pub fn callers_global(&self) -> Option<Object<'s>> {
        // SAFETY: the context is live; the result is null or is rooted at once.
        self.adopt(unsafe { jsapi::GetScriptedCallerGlobal(self.raw) }).ok()
    }

    /// Runs `body` in the realm that `global` belongs to.
    pub fn in_realm<R>(&mut self, global: Object<'_>, body: impl FnOnce(&mut Self) -> R) -> R {
        let _realm = jsapi::JSAutoRealm::new(self.raw, global.ptr());
        body(self)
    }
}
