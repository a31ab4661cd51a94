//! The environment as the program has changed it.
//!
//! Changes are kept here, not in the C library, whose `setenv` races with `getaddrinfo` on the pool.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

static CHANGES: Mutex<BTreeMap<String, Option<String>>> = Mutex::new(BTreeMap::new());

pub fn var(name: &str) -> Option<String> {
    match CHANGES.lock().unwrap_or_else(PoisonError::into_inner).get(name) {
        Some(changed) => changed.clone(),
        None => std::env::var_os(name).map(|value| value.to_string_lossy().into_owned()),
    }
}

pub fn vars() -> BTreeMap<String, String> {
    let text = |string: std::ffi::OsString| string.to_string_lossy().into_owned();
    let mut all: BTreeMap<_, _> = std::env::vars_os().map(|(name, value)| (text(name), Some(text(value)))).collect();
    all.extend(CHANGES.lock().unwrap_or_else(PoisonError::into_inner).clone());
    all.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

/// `None` removes the variable.
pub fn set_var(name: String, value: Option<String>) {
    if name == "TZ" {
        set_time_zone(value.as_deref().filter(|zone| !zone.contains('\0')));
    }
    CHANGES.lock().unwrap_or_else(PoisonError::into_inner).insert(name, value);
}

/// The engine reads the zone from the C library, so this one variable has to go there.
fn set_time_zone(zone: Option<&str>) {
    // SAFETY: Rust readers are excluded by std's lock. A C reader on another thread is at risk only if glibc moves
    // an array that it allocated itself, and the one name that we add never makes that array grow.
    unsafe {
        match zone {
            Some(zone) => std::env::set_var("TZ", zone),
            None => std::env::remove_var("TZ"),
        }
    }
}
