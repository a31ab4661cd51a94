//! Reads a command line as Node does, and says what it asks to run.

mod table;

use std::time::Duration;

use gyre_runtime::HeapOptions;

pub use table::{OPTIONS, OptionSpec, Scope, Takes};

use crate::Entry;

/// The words after `gyre`, parsed.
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
        if let Some((name, _)) = options.iter().find(|(name, _)| !environment_options().any(|known| known == name)) {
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
        let is_for_process = |word: &&String| option_in(word).0.is_some_and(|option| option.scope == Scope::Process);
        words.iter().find(is_for_process).map_or(Ok(parsed), |word| Err(word.clone()))
    }

    /// `name` is the long one, such as `--eval`.
    pub fn has(&self, name: &str) -> bool {
        self.options.iter().any(|(given, _)| given == name)
    }

    /// For a run that is watched or steered, which reaches no child process.
    pub fn run_tests_in_this_process(&mut self) {
        if self.has("--test") {
            self.options.push(("--test-isolation".into(), Some("none".into())));
        }
    }

    /// The last one given.
    pub fn value(&self, name: &str) -> Option<&str> {
        self.options.iter().rfind(|(given, _)| given == name)?.1.as_deref()
    }

    /// What `--timeout` asks for.
    pub fn timeout(&self) -> Option<Duration> {
        Duration::try_from_secs_f64(self.value("--timeout")?.parse().ok()?).ok().filter(|limit| !limit.is_zero())
    }

    /// What the options say about the heap.
    pub fn heap(&self) -> HeapOptions {
        let number = |option| self.value(option)?.parse().ok();
        HeapOptions { megabytes: number("--max-old-space-size"), stress_interval: number("--gc-interval") }
    }

    /// What there is to run.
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
    OPTIONS.iter().filter(|option| matches!(option.scope, Scope::Process | Scope::Thread)).map(|option| option.name)
}

/// The option that `word` names, and what follows its equals sign.
fn option_in(word: &str) -> (Option<&'static OptionSpec>, Option<&str>) {
    let (typed, joined) = word.split_once('=').map_or((word, None), |(name, value)| (name, Some(value)));
    (OPTIONS.iter().find(|option| option.is_called(if typed == "-pe" { "-p" } else { typed })), joined)
}

/// Returns how many words were options.
fn read_options(words: &[String], options: &mut Vec<(String, Option<String>)>) -> Result<usize, String> {
    let is_option = |word: &&String| word.starts_with('-') && *word != "-" && *word != "--";
    let mut rest = words.iter().peekable();
    while let Some(word) = rest.next_if(is_option) {
        let (option, joined) = option_in(word);
        let &OptionSpec { name, takes, .. } = option.ok_or_else(|| format!("bad option: {word}"))?;
        // A southern latitude starts with a dash.
        let is_value = |word: &&String| name == "--geolocation" || !word.starts_with('-');
        let mut next_word = || rest.next_if(is_value).map(|word| unescape_dash(word));
        let missing = || format!("{word} requires an argument");
        let value = match takes {
            Takes::Nothing | Takes::OptionalCode => None,
            Takes::Value(_) | Takes::File(_) | Takes::OneOf(..) => {
                Some(joined.or_else(&mut next_word).ok_or_else(missing)?)
            }
            Takes::JoinedValue(label) => Some(joined.ok_or_else(|| format!("{}, as in {name}={label}", missing()))?),
        };
        if let (Takes::OneOf(_, choices), Some(value)) = (takes, value)
            && !choices.contains(&value)
        {
            return Err(format!("invalid value for {name}: it takes one of {}", choices.join(", ")));
        }
        options.push((name.into(), value.map(String::from)));
        if takes == Takes::OptionalCode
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
