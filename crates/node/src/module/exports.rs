//! The `exports` and `imports` maps of a package: <https://nodejs.org/api/esm.html#resolution-algorithm-specification>

use gyre_engine::{Error, Result};
use serde_json::{Map, Value};

use super::packages::{Package, invalid_config};

pub(super) enum Target {
    /// Inside the package, starting with `./`, and still in the form of a URL.
    Relative(String),
    /// Another package, which only `imports` may name.
    Bare(String),
}

/// What a target, or a tree of conditions, comes to.
enum Found {
    Target(Target),
    /// `null`: the package hides this path.
    Excluded,
    NoCondition,
    /// Not a legal target. In a list of fallbacks the next one is tried.
    Invalid(String),
}

pub(super) struct Lookup<'a> {
    pub(super) package: &'a Package,
    pub(super) is_active: &'a dyn Fn(&str) -> bool,
    /// ` imported from FILE`, or nothing.
    pub(super) importer: &'a str,
}

impl Lookup<'_> {
    /// `subpath` is `.` or starts with `./`.
    pub(super) fn export(&self, subpath: &str) -> Result<Target> {
        let (Package { exports, manifest, .. }, importer) = (self.package, self.importer);
        let subpaths = exports.as_object().filter(|map| map.keys().any(|key| key.starts_with('.')));
        let found = match subpaths {
            Some(map) if !map.keys().all(|key| key.starts_with('.')) => {
                let reason = r#""exports" cannot mix keys that start with '.' and keys that do not."#;
                return Err(invalid_config(manifest, reason));
            }
            Some(map) => self.best_match(map, subpath)?,
            None if subpath == "." => self.target(exports, None, subpath)?,
            None => Found::Excluded,
        };
        self.conclude(found, "exports", subpath)?.ok_or_else(|| {
            let fault = match subpath {
                "." => r#"No "exports" main defined"#.into(),
                _ => format!(r#"Package subpath '{subpath}' is not defined by "exports""#),
            };
            Error::new(format!("{fault} in {manifest}{importer}")).with_code("ERR_PACKAGE_PATH_NOT_EXPORTED")
        })
    }

    /// `name` starts with `#`.
    pub(super) fn import(&self, name: &str) -> Result<Target> {
        if name == "#" || name.ends_with('/') {
            return Err(invalid_specifier(name, "is not a valid internal imports specifier name", self.importer));
        }
        let found = self.package.imports.as_object().map_or(Ok(Found::Excluded), |map| self.best_match(map, name))?;
        let place = format!(" in package {}{}", self.package.manifest, self.importer);
        self.conclude(found, "imports", name)?.ok_or_else(|| import_not_defined(name, &place))
    }

    fn conclude(&self, found: Found, field: &str, key: &str) -> Result<Option<Target>> {
        match found {
            Found::Target(target) => Ok(Some(target)),
            Found::Excluded | Found::NoCondition => Ok(None),
            Found::Invalid(target) => {
                let place = format!("in the package config {}{}", self.package.manifest, self.importer);
                let message = format!(r#"Invalid "{field}" target {target} defined for '{key}' {place}"#);
                Err(Error::new(message).with_code("ERR_INVALID_PACKAGE_TARGET"))
            }
        }
    }

    /// An exact key wins, then the pattern with the longest text before its star, then the longest.
    fn best_match(&self, map: &Map<String, Value>, request: &str) -> Result<Found> {
        if let Some(target) = map.get(request).filter(|_| !request.contains('*') && !request.ends_with('/')) {
            return self.target(target, None, request);
        }
        let matches = map.iter().rev().filter_map(|(pattern, target)| {
            let (head, tail) = pattern.split_once('*').filter(|(_, tail)| !tail.contains('*'))?;
            let star = request.strip_prefix(head)?.strip_suffix(tail).filter(|star| !star.is_empty())?;
            Some(((head.len(), pattern.len()), star, target))
        });
        match matches.max_by_key(|(rank, ..)| *rank) {
            Some((_, star, target)) => self.target(target, Some(star), request),
            None => Ok(Found::Excluded),
        }
    }

    fn target(&self, target: &Value, star: Option<&str>, request: &str) -> Result<Found> {
        match target {
            Value::Null => Ok(Found::Excluded),
            Value::String(text) => self.text_target(text, star, request),
            Value::Array(fallbacks) => {
                let mut last = if fallbacks.is_empty() { Found::Excluded } else { Found::NoCondition };
                for fallback in fallbacks {
                    match self.target(fallback, star, request)? {
                        found @ Found::Target(_) => return Ok(found),
                        Found::NoCondition => {}
                        other => last = other,
                    }
                }
                Ok(last)
            }
            Value::Object(conditions) if conditions.keys().any(|key| key.parse::<u32>().is_ok()) => {
                Err(invalid_config(&self.package.manifest, r#""exports" cannot contain numeric property keys."#))
            }
            Value::Object(conditions) => {
                let active = conditions.iter().filter(|(name, _)| *name == "default" || (self.is_active)(name));
                let mut results = active.map(|(_, target)| self.target(target, star, request));
                results.find(|found| !matches!(found, Ok(Found::NoCondition))).unwrap_or(Ok(Found::NoCondition))
            }
            other => Ok(Found::Invalid(other.to_string())),
        }
    }

    fn text_target(&self, text: &str, star: Option<&str>, request: &str) -> Result<Found> {
        let filled = star.map_or_else(|| text.into(), |star| text.replace('*', star));
        let Some(inside) = text.strip_prefix("./") else {
            let is_bare =
                request.starts_with('#') && !text.starts_with(['.', '/']) && !ada_url::Url::can_parse(text, None);
            return Ok(if is_bare { Found::Target(Target::Bare(filled)) } else { Found::Invalid(format!("{text:?}")) });
        };
        if leaves_package(inside) {
            return Ok(Found::Invalid(format!("{text:?}")));
        }
        if star.is_some_and(leaves_package) {
            let reason = format!("is not a valid match for the resolution of {}", self.package.manifest);
            return Err(invalid_specifier(request, &reason, self.importer));
        }
        Ok(Found::Target(Target::Relative(filled)))
    }
}

fn leaves_package(path: &str) -> bool {
    path.split(['/', '\\']).any(|segment| {
        let segment = percent_encoding::percent_decode_str(segment).decode_utf8_lossy();
        segment == "." || segment == ".." || segment.eq_ignore_ascii_case("node_modules")
    })
}

pub(super) fn invalid_specifier(specifier: &str, reason: &str, importer: &str) -> Error {
    Error::type_error(format!(r#"Invalid module "{specifier}" {reason}{importer}"#))
        .with_code("ERR_INVALID_MODULE_SPECIFIER")
}

pub(super) fn import_not_defined(name: &str, place: &str) -> Error {
    Error::type_error(format!(r#"Package import specifier "{name}" is not defined{place}"#))
        .with_code("ERR_PACKAGE_IMPORT_NOT_DEFINED")
}
