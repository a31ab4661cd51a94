//! `gyre explain` and `gyre trace`, run as a user runs them.
//!
//! Every slow thing here is slow by several times the limit that it is judged by, so a busy machine changes no verdict.

mod explain;
mod order;
mod trace;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};

use libtest_mimic::{Arguments, Trial};
use serde_json::Value;
use tempfile::TempDir;

/// Makes trials of plain functions.
macro_rules! trials {
    ($($test:ident),* $(,)?) => {
        [$(libtest_mimic::Trial::test(stringify!($test), || Ok($test()))),*]
    };
}
use trials;

fn main() -> std::process::ExitCode {
    let trials: Vec<Trial> = [explain::all(), order::all(), trace::all()].into_iter().flatten().collect();
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

/// A folder to run programs in.
struct Project(TempDir);

impl Project {
    fn with(name: &str, source: &str) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        project.add(name, source);
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join(name)
    }

    fn add(&self, name: &str, source: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), source).unwrap();
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gyre"));
        command.args(words.split_whitespace()).current_dir(self.path("")).stdin(Stdio::null());
        command.env_remove("NODE_OPTIONS").env_remove("UV_THREADPOOL_SIZE");
        command
    }

    fn run(&self, words: &str) -> Output {
        self.command(words).output().unwrap()
    }

    /// Returns once the program has printed a line.
    fn start(&self, words: &str) -> Child {
        let mut child = self.command(words).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        child
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&fs::read(self.path(name)).unwrap()).unwrap()
    }

    fn files(&self) -> Vec<String> {
        names_in(&self.path(""))
    }
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

fn signal(child: &Child, signal: i32) {
    gyre_sys::signal::send(child.id() as i32, signal).unwrap();
}
