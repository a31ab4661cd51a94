//! Every option of a plain run. The parser, `--help` and the shell completions all read this table.

/// What follows an option's name. The text is what help calls it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    Nothing,
    Value(&'static str),
    File(&'static str),
    OneOf(&'static str, &'static [&'static str]),
    /// Only after an equals sign, as V8's options do.
    JoinedValue(&'static str),
    /// A value for `--eval`, if the next word can be one.
    OptionalCode,
}

/// What an option is about, and so where it may be given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// What to run, which `NODE_OPTIONS` may not choose.
    Entry,
    /// The same, and only for a page.
    Page,
    /// The whole process, so a worker cannot have it.
    Process,
    Thread,
}

pub struct OptionSpec {
    pub name: &'static str,
    pub short: Option<char>,
    pub takes: Takes,
    pub scope: Scope,
    /// Empty for one that help leaves out.
    pub help: &'static str,
}

impl OptionSpec {
    pub const fn new(name: &'static str, takes: Takes) -> Self {
        Self { name, short: None, takes, scope: Thread, help: "" }
    }

    pub const fn short(self, letter: char) -> Self {
        Self { short: Some(letter), ..self }
    }

    pub const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    /// `typed` is a word of the command line, up to any equals sign. Node takes `_` for `-`.
    pub fn is_called(&self, typed: &str) -> bool {
        let as_dash = |byte| if byte == b'_' { b'-' } else { byte };
        typed.bytes().map(as_dash).eq(self.name.bytes())
            || self.short.is_some_and(|short| typed.chars().eq(['-', short]))
    }
}

use Scope::{Entry, Page, Process, Thread};
use Takes::{File, JoinedValue, Nothing, OneOf, OptionalCode, Value};

const fn option(scope: Scope, name: &'static str, takes: Takes) -> OptionSpec {
    OptionSpec { scope, ..OptionSpec::new(name, takes) }
}

const INPUT_TYPES: &[&str] = &["commonjs", "module", "commonjs-typescript", "module-typescript"];
const REJECTION_MODES: &[&str] = &["throw", "strict", "warn", "warn-with-error-code", "none"];

#[rustfmt::skip]
pub const OPTIONS: &[OptionSpec] = &[
    option(Entry, "--eval", Value("CODE")).short('e').help("Run CODE"),
    option(Entry, "--print", OptionalCode).short('p').help("Run CODE and print its value"),
    option(Entry, "--check", Nothing).short('c').help("Check the syntax and run nothing"),
    option(Entry, "--interactive", Nothing).short('i').help("Start the REPL even if standard input is no terminal"),
    option(Entry, "--test", Nothing).help("Run test files written for node:test"),
    option(Entry, "--timeout", Value("SECONDS")).help("Stop after this long, with exit status 124"),
    option(Entry, "--virtual-time", Nothing).help("Jump the clock to the next deadline when there is nothing else to wait for"),
    option(Entry, "--replay", File("SCHEDULE")).help("Repeat a run that explore saved: its order, its clocks and Math.random"),
    option(Entry, "--explore-trial", JoinedValue("FILE")),
    option(Entry, "--completions", OneOf("SHELL", &["bash", "fish", "zsh"])).help("Print the completion script for bash, fish or zsh"),
    option(Entry, "--version", Nothing).short('v').help("Print the version"),
    option(Entry, "--help", Nothing).short('h').help("Print this text"),

    option(Page, "--browser", Nothing).help("Run FILE, a script, in an empty page"),
    option(Page, "--input", File("STEPS")).help("After load, perform the click, type, press and wait steps in this file"),
    option(Page, "--geolocation", Value("LAT,LON")).help("The page's position. Without it, permission is denied"),
    option(Page, "--refresh-rate", Value("HZ")).help("Frames a second (default 60)"),
    option(Page, "--fail-on-error", Nothing).help("Exit with status 1 if an error or a rejection went uncaught"),

    option(Thread, "--require", File("MODULE")).short('r').help("Load a CommonJS module first"),
    option(Thread, "--import", File("MODULE")).help("Load an ES module first"),
    option(Thread, "--conditions", Value("NAME")).short('C').help("Add a condition for the exports and imports of packages"),
    option(Thread, "--input-type", OneOf("TYPE", INPUT_TYPES)).help("commonjs or module, with or without -typescript"),
    option(Thread, "--env-file", File("FILE")).help("Set environment variables from FILE"),
    option(Thread, "--enable-source-maps", Nothing).help("Show original positions in stacks"),
    option(Thread, "--unhandled-rejections", OneOf("MODE", REJECTION_MODES)).help("throw (default), strict, warn, warn-with-error-code or none"),
    option(Thread, "--max-old-space-size", JoinedValue("MB")).help("Limit the heap"),
    option(Thread, "--expose-gc", Nothing).help("Define gc()"),
    option(Thread, "--no-warnings", Nothing).help("Print no process warnings"),
    option(Thread, "--disable-warning", Value("CODE")),
    option(Thread, "--dns-result-order", Value("ORDER")),
    option(Thread, "--env-file-if-exists", File("FILE")),
    option(Thread, "--experimental-vm-modules", Nothing),
    option(Thread, "--expose-internals", Nothing),
    option(Thread, "--gc-interval", JoinedValue("N")),
    option(Thread, "--insecure-http-parser", Nothing),
    option(Thread, "--max-http-header-size", Value("BYTES")),
    option(Thread, "--network-family-autoselection-attempt-timeout", Value("MS")),
    option(Thread, "--no-deprecation", Nothing),
    option(Thread, "--no-network-family-autoselection", Nothing),
    option(Thread, "--pending-deprecation", Nothing),
    option(Thread, "--preserve-symlinks", Nothing),
    option(Thread, "--redirect-warnings", File("FILE")),
    option(Thread, "--stack-trace-limit", JoinedValue("N")),
    option(Thread, "--test-concurrency", Value("N")),
    option(Thread, "--test-force-exit", Nothing),
    option(Thread, "--test-isolation", Value("MODE")),
    option(Thread, "--test-name-pattern", Value("PATTERN")),
    option(Thread, "--test-only", Nothing),
    option(Thread, "--test-reporter", Value("NAME")),
    option(Thread, "--test-reporter-destination", File("FILE")),
    option(Thread, "--test-shard", Value("K/N")),
    option(Thread, "--test-skip-pattern", Value("PATTERN")),
    option(Thread, "--test-timeout", Value("MS")),
    option(Thread, "--test-update-snapshots", Nothing),
    option(Thread, "--throw-deprecation", Nothing),
    option(Process, "--title", Value("NAME")),
    option(Process, "--tls-cipher-list", Value("CIPHERS")),
    option(Thread, "--tls-keylog", File("FILE")),
    option(Thread, "--tls-max-v1.2", Nothing),
    option(Thread, "--tls-min-v1.3", Nothing),
    option(Thread, "--trace-deprecation", Nothing),
    option(Thread, "--trace-warnings", Nothing),

    // These ask for what gyre does anyway, or tune V8 in ways that change no result.
    option(Thread, "--experimental-detect-module", Nothing),
    option(Thread, "--experimental-fetch", Nothing),
    option(Thread, "--experimental-import-meta-resolve", Nothing),
    option(Thread, "--experimental-json-modules", Nothing),
    option(Thread, "--experimental-modules", Nothing),
    option(Thread, "--experimental-require-module", Nothing),
    option(Thread, "--experimental-strip-types", Nothing),
    option(Thread, "--harmony", Nothing),
    option(Thread, "--max-semi-space-size", JoinedValue("MB")),
    option(Thread, "--no-addons", Nothing),
    option(Thread, "--stack-size", JoinedValue("KB")),
    option(Thread, "--tls-max-v1.3", Nothing),
    option(Thread, "--tls-min-v1.2", Nothing),
    option(Thread, "--trace-uncaught", Nothing),
    option(Process, "--use-openssl-ca", Nothing),
    option(Thread, "--use-system-ca", Nothing),
];
