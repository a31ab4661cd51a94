//! From a specifier to a file, by the rules of `require` and of `import`. Paths here are absolute.

use std::cell::{Cell, RefCell};
use std::fs;

use gyre_engine::{Cx, Error, Result};
use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;

use super::exports::{Lookup, Target, import_not_defined, invalid_specifier};
use super::packages::{Package, Packages, ancestors};

const MAIN_EXTENSIONS: [&str; 3] = [".js", ".json", ".node"];

#[derive(Default)]
struct Settings {
    extra_conditions: RefCell<Vec<String>>,
    preserves_symlinks: Cell<bool>,
    real_folders: RefCell<FxHashMap<String, String>>,
}

struct Resolver<'a> {
    packages: &'a Packages,
    settings: &'a Settings,
    /// `require` or `import`.
    condition: &'static str,
    /// ` imported from FILE`, or nothing.
    importer: String,
}

pub(super) fn configure(cx: &mut Cx, conditions: Vec<String>, preserves_symlinks: bool) -> Result<()> {
    cx.state::<Settings>().extra_conditions.replace(conditions);
    cx.state::<Settings>().preserves_symlinks.set(preserves_symlinks);
    Ok(())
}

/// `Module._findPath`: tries each of `folders` in turn.
pub(super) fn find_path(
    cx: &mut Cx,
    request: String,
    folders: Vec<String>,
    extensions: Vec<String>,
) -> Result<Option<String>> {
    let resolver = Resolver::new(cx, "require", None);
    let package = split_package(&request);
    let names_folder = matches!(request.rsplit('/').next(), Some("" | "." | ".."));
    for folder in &folders {
        if let Some((name, subpath)) = &package
            && let Some(package) = resolver.packages.in_folder(&join(folder, name))?.filter(|it| !it.exports.is_null())
        {
            return resolver.required(&package, resolver.lookup(&package, |lookup| lookup.export(subpath))?).map(Some);
        }
        let path = join(folder, &request);
        let file = if names_folder { None } else { resolver.file_or_extended(&path, &extensions) };
        if let Some(found) = file.map_or_else(|| resolver.folder_main(&path, &extensions), |file| Ok(Some(file)))? {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

/// For `require`: a `#name` of the requiring file's package, or that package's own name.
pub(super) fn resolve_in_scope(cx: &mut Cx, request: String, parent: String) -> Result<Option<String>> {
    let resolver = Resolver::new(cx, "require", request.starts_with('#').then_some(parent.as_str()));
    let Some(package) = resolver.packages.scope_of(&parent)? else { return Ok(None) };
    let target = match split_package(&request) {
        _ if request.starts_with('#') && !package.imports.is_null() => {
            resolver.lookup(&package, |it| it.import(&request))?
        }
        Some((name, subpath)) if is_named(&package, name) => resolver.lookup(&package, |it| it.export(&subpath))?,
        _ => return Ok(None),
    };
    resolver.required(&package, target).map(Some)
}

/// For `import`: a bare specifier, a `#name`, or the path of a file URL. An `imports` entry may give a bare name back.
pub(super) fn resolve_import(cx: &mut Cx, specifier: String, parent: String) -> Result<String> {
    let resolver = Resolver::new(cx, "import", Some(&parent));
    let importer = &resolver.importer;
    let path = if specifier.starts_with('/') {
        specifier
    } else if specifier.starts_with('#') {
        let package = resolver.packages.scope_of(&parent)?.ok_or_else(|| import_not_defined(&specifier, importer))?;
        match resolver.lookup(&package, |lookup| lookup.import(&specifier))? {
            Target::Relative(target) => resolver.inside(&package.folder, &target)?,
            Target::Bare(name) => return Ok(name),
        }
    } else {
        resolver.package_path(&specifier, &parent)?
    };
    resolver.file(&path).ok_or_else(|| match fs::metadata(&path) {
        Ok(_) => Error::new(format!("Directory import '{path}' is not supported resolving ES modules{importer}"))
            .with_code("ERR_UNSUPPORTED_DIR_IMPORT"),
        Err(_) => resolver.not_found("module", &path),
    })
}

impl<'a> Resolver<'a> {
    fn new(cx: &Cx<'a>, condition: &'static str, parent: Option<&str>) -> Self {
        let importer = parent.map(|parent| format!(" imported from {parent}")).unwrap_or_default();
        Self { packages: cx.state(), settings: cx.state(), condition, importer }
    }

    fn lookup(&self, package: &Package, find: impl FnOnce(&Lookup) -> Result<Target>) -> Result<Target> {
        let is_active = |name: &str| {
            [self.condition, "node", "module-sync"].contains(&name)
                || self.settings.extra_conditions.borrow().iter().any(|extra| extra == name)
        };
        find(&Lookup { package, is_active: &is_active, importer: &self.importer })
    }

    /// The file of a map's target, or for a bare one the name for `require` to look up.
    fn required(&self, package: &Package, target: Target) -> Result<String> {
        let path = match target {
            Target::Relative(target) => self.inside(&package.folder, &target)?,
            Target::Bare(name) => return Ok(name),
        };
        self.file(&path).ok_or_else(|| Error::new(format!("Cannot find module '{path}'")).with_code("MODULE_NOT_FOUND"))
    }

    fn package_path(&self, specifier: &str, parent: &str) -> Result<String> {
        let invalid = || invalid_specifier(specifier, "is not a valid package name", &self.importer);
        let (name, subpath) = split_package(specifier).ok_or_else(invalid)?;
        let folder = match self.packages.scope_of(parent)?.filter(|package| is_named(package, name)) {
            Some(own) => own.folder.clone(),
            None => ancestors(parent)
                .map(|folder| format!("{folder}/node_modules/{name}"))
                .find(|folder| fs::metadata(folder).is_ok_and(|found| found.is_dir()))
                .ok_or_else(|| self.not_found("package", name))?,
        };
        match self.packages.in_folder(&folder)?.filter(|package| !package.exports.is_null()) {
            Some(package) => match self.lookup(&package, |lookup| lookup.export(&subpath))? {
                Target::Relative(target) | Target::Bare(target) => self.inside(&folder, &target),
            },
            None if subpath == "." => self
                .folder_main(&folder, &MAIN_EXTENSIONS)
                .ok()
                .flatten()
                .ok_or_else(|| self.not_found("package", &folder)),
            None => self.inside(&folder, &subpath),
        }
    }

    /// `target` is relative and in the form of a URL.
    fn inside(&self, folder: &str, target: &str) -> Result<String> {
        let lower = target.to_ascii_lowercase();
        if lower.contains("%2f") || lower.contains("%5c") {
            return Err(invalid_specifier(target, r#"must not include encoded "/" or "\" characters"#, &self.importer));
        }
        Ok(join(folder, &percent_decode_str(target).decode_utf8_lossy()))
    }

    fn folder_main(&self, folder: &str, extensions: &[impl AsRef<str>]) -> Result<Option<String>> {
        if !fs::metadata(folder).is_ok_and(|found| found.is_dir()) {
            return Ok(None);
        }
        let index = |folder: &str| self.extended(&format!("{folder}/index"), extensions);
        let main =
            self.packages.in_folder(folder)?.and_then(|package| package.main.clone()).filter(|main| !main.is_empty());
        let Some(main) = main.map(|main| join(folder, &main)) else { return Ok(index(folder)) };
        let found = self.file_or_extended(&main, extensions).or_else(|| index(&main)).or_else(|| index(folder));
        found.map(Some).ok_or_else(|| {
            let advice = r#"Please verify that the package.json has a valid "main" entry"#;
            Error::new(format!("Cannot find module '{main}'. {advice}")).with_code("MODULE_NOT_FOUND")
        })
    }

    fn file_or_extended(&self, path: &str, extensions: &[impl AsRef<str>]) -> Option<String> {
        self.file(path).or_else(|| self.extended(path, extensions))
    }

    fn extended(&self, path: &str, extensions: &[impl AsRef<str>]) -> Option<String> {
        extensions.iter().find_map(|extension| self.file(&format!("{path}{}", extension.as_ref())))
    }

    /// The real path, if there is a file. A folder's real path is looked up once for all its files.
    fn file(&self, path: &str) -> Option<String> {
        let entry = fs::symlink_metadata(path).ok()?;
        if entry.is_dir() || (entry.is_symlink() && fs::metadata(path).ok()?.is_dir()) {
            return None;
        }
        if self.settings.preserves_symlinks.get() {
            return Some(path.into());
        }
        let real = |path: &str| {
            fs::canonicalize(path).map_or_else(|_| path.into(), |real| real.to_string_lossy().into_owned())
        };
        if entry.is_symlink() {
            return Some(real(path));
        }
        let (folder, name) = path.rsplit_once('/')?;
        let mut real_folders = self.settings.real_folders.borrow_mut();
        let folder = real_folders.entry(folder.into()).or_insert_with(|| real(folder));
        Some(format!("{}/{name}", folder.trim_end_matches('/')))
    }

    fn not_found(&self, what: &str, name: &str) -> Error {
        Error::new(format!("Cannot find {what} '{name}'{}", self.importer)).with_code("ERR_MODULE_NOT_FOUND")
    }
}

fn is_named(package: &Package, name: &str) -> bool {
    package.name.as_deref() == Some(name) && !package.exports.is_null()
}

/// `@scope/name/x` is `@scope/name` and `./x`.
fn split_package(specifier: &str) -> Option<(&str, String)> {
    let is_scoped = specifier.starts_with('@');
    let end = specifier.match_indices('/').nth(usize::from(is_scoped)).map_or(specifier.len(), |(index, _)| index);
    let (name, rest) = specifier.split_at(end);
    let is_valid =
        !name.is_empty() && !name.starts_with('.') && !name.contains(['%', '\\']) && is_scoped == name.contains('/');
    is_valid.then(|| (name, format!(".{rest}")))
}

/// As `path.resolve`: by the text alone, whatever links lie on the way.
pub(super) fn join(folder: &str, path: &str) -> String {
    let mut joined = String::with_capacity(folder.len() + path.len() + 1);
    let folder = if path.starts_with('/') { "" } else { folder };
    for segment in folder.split('/').chain(path.split('/')) {
        match segment {
            "" | "." => {}
            ".." => joined.truncate(joined.rfind('/').unwrap_or(0)),
            name => joined.extend(["/", name]),
        }
    }
    if joined.is_empty() { "/".into() } else { joined }
}
