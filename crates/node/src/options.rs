//! Node's command line: the options that gyre knows, and what they ask it to run.

use std::time::Duration;

use gyre_runtime::HeapOptions;

use crate::Entry;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Takes {
    Nothing,
    Value,
    /// Only after an equals sign, as V8's options do.
    JoinedValue,
}

use Takes::{JoinedValue, Nothing, Value};

/// Options that choose what to run, which `NODE_OPTIONS` may not do.
const ENTRY_OPTIONS: &[(&str, Takes)] = &[
    ("--browser", Nothing),
    ("--check", Nothing),
    ("--eval", Value),
    ("--explore-trial", JoinedValue),
    ("--fail-on-error", Nothing),
    ("--geolocation", Value),
    ("--help", Nothing),
    ("--input", Value),
    ("--interactive", Nothing),
    ("--print", Nothing),
    ("--refresh-rate", Value),
    ("--replay", Value),
    ("--test", Nothing),
    ("--timeout", Value),
    ("--version", Nothing),
    ("--virtual-time", Nothing),
];

const OPTIONS: &[(&str, Takes)] = &[
    ("--conditions", Value),
    ("--disable-warning", Value),
    ("--dns-result-order", Value),
    ("--enable-source-maps", Nothing),
    ("--env-file", Value),
    ("--env-file-if-exists", Value),
    ("--experimental-vm-modules", Nothing),
    ("--expose-gc", Nothing),
    ("--expose-internals", Nothing),
    ("--gc-interval", JoinedValue),
    ("--import", Value),
    ("--input-type", Value),
    ("--insecure-http-parser", Nothing),
    ("--max-http-header-size", Value),
    ("--max-old-space-size", JoinedValue),
    ("--network-family-autoselection-attempt-timeout", Value),
    ("--no-deprecation", Nothing),
    ("--no-network-family-autoselection", Nothing),
    ("--no-warnings", Nothing),
    ("--pending-deprecation", Nothing),
    ("--preserve-symlinks", Nothing),
    ("--redirect-warnings", Value),
    ("--require", Value),
    ("--stack-trace-limit", JoinedValue),
    ("--test-concurrency", Value),
    ("--test-force-exit", Nothing),
    ("--test-isolation", Value),
    ("--test-name-pattern", Value),
    ("--test-only", Nothing),
    ("--test-reporter", Value),
    ("--test-reporter-destination", Value),
    ("--test-shard", Value),
    ("--test-skip-pattern", Value),
    ("--test-timeout", Value),
    ("--test-update-snapshots", Nothing),
    ("--throw-deprecation", Nothing),
    ("--title", Value),
    ("--tls-cipher-list", Value),
    ("--tls-keylog", Value),
    ("--tls-max-v1.2", Nothing),
    ("--tls-min-v1.3", Nothing),
    ("--trace-deprecation", Nothing),
    ("--trace-warnings", Nothing),
    ("--unhandled-rejections", Value),
    // These ask for what gyre does anyway, or tune V8 in ways that change no result.
    ("--experimental-detect-module", Nothing),
    ("--experimental-fetch", Nothing),
    ("--experimental-import-meta-resolve", Nothing),
    ("--experimental-json-modules", Nothing),
    ("--experimental-modules", Nothing),
    ("--experimental-require-module", Nothing),
    ("--experimental-strip-types", Nothing),
    ("--harmony", Nothing),
    ("--max-semi-space-size", JoinedValue),
    ("--no-addons", Nothing),
    ("--stack-size", JoinedValue),
    ("--tls-max-v1.3", Nothing),
    ("--tls-min-v1.2", Nothing),
    ("--trace-uncaught", Nothing),
    ("--use-openssl-ca", Nothing),
    ("--use-system-ca", Nothing),
];

const PROCESS_OPTIONS: &[&str] = &["--title", "--tls-cipher-list", "--use-openssl-ca"];

const SHORT_NAMES: &[(&str, &str)] = &[
    ("-c", "--check"),
    ("-C", "--conditions"),
    ("-e", "--eval"),
    ("-h", "--help"),
    ("-i", "--interactive"),
    ("-p", "--print"),
    ("-pe", "--print"),
    ("-r", "--require"),
    ("-v", "--version"),
];

const CHOICES: &[(&str, &[&str])] = &[
    ("--input-type", &["commonjs", "module", "commonjs-typescript", "module-typescript"]),
    ("--unhandled-rejections", &["throw", "strict", "warn", "warn-with-error-code", "none"]),
];

#[derive(Clone, Debug, Default)]
pub struct CommandLine {
    /// Each option's long name and its value, if it takes one.
    pub options: Vec<(String, Option<String>)>,
    /// The options as they were typed: `process.execArgv`.
    pub exec_arguments: Vec<String>,
    /// The file and what follows it.
    pub arguments: Vec<String>,
}

impl CommandLine {
    /// `node_options` is the variable `NODE_OPTIONS`. The error is a message for the user.
    pub fn parse(words: &[String], node_options: &str) -> Result<Self, String> {
        let mut options = Vec::new();
        read_options(&split_words(node_options), &mut options).map_err(|fault| format!("{fault} (in NODE_OPTIONS)"))?;
        if let Some((name, _)) = options.iter().find(|(name, _)| ENTRY_OPTIONS.iter().any(|(known, _)| known == name)) {
            return Err(format!("{name} is not allowed in NODE_OPTIONS"));
        }
        let (typed, rest) = words.split_at(read_options(words, &mut options)?);
        let arguments = if rest.first().is_some_and(|word| word == "--") { &rest[1..] } else { rest };
        let parsed = Self { options, exec_arguments: typed.into(), arguments: arguments.into() };
        if parsed.has("--check") && parsed.has("--eval") {
            return Err("either --check or --eval can be used, not both".into());
        }
        if let Some(text) = parsed.value("--timeout").filter(|_| parsed.timeout().is_none()) {
            return Err(format!("--timeout takes a number of seconds above zero, not {text}"));
        }
        Ok(parsed)
    }

    /// A worker cannot have options that are about the whole process.
    pub(crate) fn parse_for_worker(words: &[String], node_options: &str) -> Result<Self, String> {
        let parsed = Self::parse(words, node_options)?;
        let is_for_process = |word: &&String| PROCESS_OPTIONS.iter().any(|name| word.split('=').next() == Some(name));
        words.iter().find(is_for_process).map_or(Ok(parsed), |word| Err(word.clone()))
    }

    pub fn has(&self, name: &str) -> bool {
        self.options.iter().any(|(given, _)| given == name)
    }

    /// The last one given.
    pub fn value(&self, name: &str) -> Option<&str> {
        self.options.iter().rfind(|(given, _)| given == name)?.1.as_deref()
    }

    pub fn timeout(&self) -> Option<Duration> {
        Duration::try_from_secs_f64(self.value("--timeout")?.parse().ok()?).ok().filter(|limit| !limit.is_zero())
    }

    pub fn heap(&self) -> HeapOptions {
        let number = |option| self.value(option)?.parse().ok();
        HeapOptions { megabytes: number("--max-old-space-size"), stress_interval: number("--gc-interval") }
    }

    pub fn entry(&self) -> Entry {
        let print = self.has("--print");
        match (self.value("--eval"), self.arguments.first().map(String::as_str)) {
            (Some(source), _) => Entry::Eval { source: source.into(), print },
            _ if self.has("--check") => Entry::Check,
            _ if self.has("--test") => Entry::Test,
            (_, None) if self.has("--interactive") => Entry::Repl,
            (_, None | Some("-")) => Entry::Stdin { print },
            _ => Entry::File,
        }
    }
}

pub(crate) fn environment_options() -> impl Iterator<Item = &'static str> {
    OPTIONS.iter().map(|(name, _)| *name)
}

/// Returns how many words were options.
fn read_options(words: &[String], options: &mut Vec<(String, Option<String>)>) -> Result<usize, String> {
    let is_option = |word: &&String| word.starts_with('-') && *word != "-" && *word != "--";
    let mut rest = words.iter().peekable();
    while let Some(word) = rest.next_if(is_option) {
        let (typed, joined) = word.split_once('=').map_or((word.as_str(), None), |(name, value)| (name, Some(value)));
        let long =
            SHORT_NAMES.iter().find(|(short, _)| *short == typed).map_or(typed, |(_, long)| long).replace('_', "-");
        let known = ENTRY_OPTIONS.iter().chain(OPTIONS).find(|(name, _)| *name == long);
        let &(name, takes) = known.ok_or_else(|| format!("bad option: {word}"))?;
        // A southern latitude starts with a dash.
        let is_value = |word: &&String| name == "--geolocation" || !word.starts_with('-');
        let mut next_word = || rest.next_if(is_value).map(|word| unescape_dash(word));
        let missing = || format!("{typed} requires an argument");
        let value = match takes {
            Nothing => None,
            Value => Some(joined.or_else(&mut next_word).ok_or_else(missing)?),
            JoinedValue => Some(joined.ok_or_else(missing)?),
        };
        if CHOICES.iter().any(|(option, choices)| *option == name && !choices.contains(&value.unwrap_or_default())) {
            return Err(format!("invalid value for {name}"));
        }
        options.push((name.into(), value.map(String::from)));
        if name == "--print"
            && let Some(source) = next_word()
        {
            options.push(("--eval".into(), Some(source.into())));
        }
    }
    Ok(words.len() - rest.len())
}

/// A value that starts with a dash is written with a backslash before it.
fn unescape_dash(word: &str) -> &str {
    if word.starts_with("\\-") { &word[1..] } else { word }
}

/// Spaces separate words, except inside double quotes, where a backslash escapes the next character.
fn split_words(text: &str) -> Vec<String> {
    let (mut words, mut word, mut is_quoted) = (Vec::new(), String::new(), false);
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        match character {
            '"' => is_quoted = !is_quoted,
            '\\' if is_quoted => word.extend(characters.next()),
            ' ' if !is_quoted => words.push(std::mem::take(&mut word)),
            other => word.push(other),
        }
    }
    words.into_iter().chain([word]).filter(|word| !word.is_empty()).collect()
}
