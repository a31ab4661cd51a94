//! The fields of `package.json` that resolution reads, cached by folder.

use std::cell::RefCell;
use std::rc::Rc;

use gyre_engine::{Error, Result};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

pub(super) struct Package {
    pub(super) folder: String,
    pub(super) manifest: String,
    pub(super) name: Option<String>,
    pub(super) main: Option<String>,
    /// The `type` field.
    pub(super) kind: Option<String>,
    pub(super) exports: Value,
    pub(super) imports: Value,
}

#[derive(Default)]
pub(super) struct Packages {
    by_folder: RefCell<FxHashMap<String, Rc<Package>>>,
    /// Folders above loaded files that had no `package.json`. Node does not look there again either.
    bare_folders: RefCell<FxHashSet<String>>,
}

impl Packages {
    /// A miss is not remembered, since the program may yet install the package.
    pub(super) fn in_folder(&self, folder: &str) -> Result<Option<Rc<Package>>> {
        if let Some(package) = self.by_folder.borrow().get(folder) {
            return Ok(Some(package.clone()));
        }
        let manifest = format!("{}/package.json", folder.trim_end_matches('/'));
        let Ok(text) = super::read_text(&manifest) else { return Ok(None) };
        let mut fields: Value =
            serde_json::from_str(&text).map_err(|fault| invalid_config(&manifest, &fault.to_string()))?;
        let mut take = |name: &str| fields.get_mut(name).map(Value::take).unwrap_or_default();
        let [name, main, kind] = ["name", "main", "type"].map(|name| take(name).as_str().map(String::from));
        let kind = kind.filter(|kind| kind == "module" || kind == "commonjs");
        let (exports, imports) = (take("exports"), take("imports"));
        let package = Rc::new(Package { folder: folder.into(), manifest, name, main, kind, exports, imports });
        self.by_folder.borrow_mut().insert(folder.into(), package.clone());
        Ok(Some(package))
    }

    /// The nearest package above a file, not looking beyond a `node_modules` folder.
    pub(super) fn scope_of(&self, file: &str) -> Result<Option<Rc<Package>>> {
        for folder in ancestors(file).take_while(|folder| !folder.ends_with("/node_modules")) {
            if self.bare_folders.borrow().contains(folder) {
                continue;
            }
            match self.in_folder(folder)? {
                None => self.bare_folders.borrow_mut().insert(folder.into()),
                package => return Ok(package),
            };
        }
        Ok(None)
    }
}

/// The folders above an absolute path, innermost first. The root is the empty string.
pub(super) fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(index, _)| &path[..index])
}

pub(super) fn invalid_config(manifest: &str, reason: &str) -> Error {
    Error::new(format!("Invalid package config {manifest}. {reason}")).with_code("ERR_INVALID_PACKAGE_CONFIG")
}
