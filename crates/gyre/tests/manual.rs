//! The manual says what is so: its commands run, and its links lead somewhere.
//!
//! A command in a code block exits with 0, or with the `status N` of its comment. One after a `$` prints the lines that
//! follow it, except those with measurements. One with a PLACEHOLDER is left out.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use libtest_mimic::{Arguments, Failed, Trial};

fn main() -> std::process::ExitCode {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages =
        docs.filter(|path| path.extension().is_some_and(|ending| ending == "md")).chain([root().join("README.md")]);
    let trials = pages.flat_map(|page| {
        let (name, again) = (page.file_stem().unwrap().display().to_string(), page.clone());
        [
            Trial::test(format!("commands/{name}"), move || check_commands(&page)),
            Trial::test(format!("links/{name}"), move || check_links(&again)),
        ]
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn check_commands(page: &Path) -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    fs::create_dir(folder.path().join("examples"))?;
    for example in fs::read_dir(root().join("examples"))? {
        let example = example?;
        fs::copy(example.path(), folder.path().join("examples").join(example.file_name()))?;
    }
    for block in fs::read_to_string(page)?.split("```").skip(1).step_by(2) {
        match block.split_once("\n$ ").and_then(|(_, session)| session.split_once('\n')) {
            Some((command, shown)) => check_output(&run(command, folder.path())?, shown)?,
            None => {
                block.lines().filter(|line| is_command(line)).try_for_each(|line| check_status(line, folder.path()))?
            }
        }
    }
    Ok(())
}

fn is_command(line: &str) -> bool {
    let mut words = line.split_whitespace().take_while(|word| *word != "#").skip_while(|word| word.contains('='));
    words.next() == Some("gyre") && !words.any(|word| word.bytes().all(|byte| byte.is_ascii_uppercase()))
}

fn run(command: &str, folder: &Path) -> Result<Output, Failed> {
    let programs = Path::new(env!("CARGO_BIN_EXE_gyre")).parent().unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("exec 2>&1; {command}")]).current_dir(folder).stdin(Stdio::null());
    shell.env_clear().env("PATH", format!("{}:{}", programs.display(), std::env::var("PATH")?));
    Ok(shell.output()?)
}

fn check_status(command: &str, folder: &Path) -> Result<(), Failed> {
    let promised = command.split_once("status ").and_then(|(_, rest)| rest.split(|c: char| !c.is_ascii_digit()).next());
    let output = run(command, folder)?;
    if output.status.code() != Some(promised.map_or(Ok(0), str::parse)?) {
        return Err(format!("{command}\n{}\n{}", output.status, String::from_utf8_lossy(&output.stdout)).into());
    }
    Ok(())
}

fn check_output(output: &Output, shown: &str) -> Result<(), Failed> {
    let output = String::from_utf8_lossy(&output.stdout);
    let mut printed = output.lines();
    let is_measured = |line: &str| [" ms", " MB", "%"].iter().any(|unit| line.contains(unit));
    match shown.lines().filter(|line| !is_measured(line)).find(|line| !printed.any(|printed| printed == *line)) {
        Some(line) => Err(format!("the manual shows\n{line}\nbut the output is\n{output}").into()),
        None => Ok(()),
    }
}

fn check_links(page: &Path) -> Result<(), Failed> {
    let text = fs::read_to_string(page)?;
    let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
    for link in links.filter(|link| !link.contains("://")) {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let target = if file.is_empty() { page.into() } else { page.with_file_name(file) };
        if !target.exists() || !(anchor.is_empty() || has_heading(&fs::read_to_string(target)?, anchor)) {
            return Err(format!("{link} leads nowhere").into());
        }
    }
    Ok(())
}

fn has_heading(text: &str, anchor: &str) -> bool {
    let mut headings =
        text.lines().filter_map(|line| line.strip_prefix('#')).map(|rest| rest.trim_start_matches('#').trim());
    headings.any(|heading| {
        heading.to_lowercase().replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && c != '-', "") == anchor
    })
}
