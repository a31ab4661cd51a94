//! Findings, and the ways in which a report comes about.

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};

use gyre_sys::signal::{SIGINT, SIGUSR2};
use libtest_mimic::Trial;
use serde_json::json;

use crate::{Project, names_in, signal, stderr, trials};

const EXPLAIN: &str = "explain --blocked-ms 300 --json out.json";
const BLOCKS: &str = "const end = Date.now() + 800;\nwhile (Date.now() < end);\n";
const IDLES: &str = "setInterval(() => {}, 50);\nsetTimeout(() => console.log('ready'), 1);\n";

pub fn all() -> Vec<Trial> {
    let programs = names_in(&fixtures()).into_iter().filter(|name| name != "packages");
    let cases = programs.map(|name| {
        Trial::test(format!("findings/{name}"), move || {
            blames_the_marked_lines(&name);
            Ok(())
        })
    });
    let others = trials![
        a_block_names_its_callback_and_its_victims,
        a_pool_wait_tells_waiting_from_running,
        a_slow_frame_is_blamed_for_the_frames_dropped,
        a_pages_workers_are_watched,
        a_test_file_is_watched_in_this_process,
        a_missing_file_gets_a_hint_and_no_report,
        the_limit_is_the_users,
        an_interrupt_gives_the_report_and_ends_the_run,
        an_interrupt_still_reaches_a_listener,
        sigusr2_gives_the_report_and_lets_the_run_go_on,
        a_program_prints_the_same_and_ends_the_same,
        odd_files_read_as_clean_ones,
        a_bad_command_line_runs_nothing,
        words_after_the_file_are_the_programs,
        memory_stays_flat,
    ];
    cases.chain(others).collect()
}

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/explain/fixtures")
}

fn fixture(name: &str) -> (Project, String) {
    let source = fs::read_to_string(fixtures().join(name)).unwrap();
    let project = Project::with(name, &source);
    for package in names_in(&fixtures().join("packages")) {
        let code = fs::read_to_string(fixtures().join(format!("packages/{package}/index.js"))).unwrap();
        project.add(&format!("node_modules/{package}/index.js"), &code);
    }
    (project, source)
}

/// Each finding's kind, file and line.
fn blamed(project: &Project) -> BTreeSet<(String, PathBuf, u64)> {
    let report = project.json("out.json");
    let findings = report["findings"].as_array().unwrap().iter();
    let text = |value: &serde_json::Value| value.as_str().unwrap_or("none").to_owned();
    findings.map(|each| (text(&each["kind"]), text(&each["file"]).into(), each["line"].as_u64().unwrap_or(0))).collect()
}

/// A fixture marks lines with `// finding: KIND, ...`, and may have a line `// options: ...`.
fn blames_the_marked_lines(name: &str) {
    let (project, source) = fixture(name);
    let options = source.lines().find_map(|line| line.trim_start().strip_prefix("// options:")).unwrap_or_default();
    let output = project.run(&format!("{EXPLAIN} {options} {name}"));
    let marks =
        (1..).zip(source.lines()).filter_map(|(number, line)| Some((number, line.split_once("// finding: ")?.1)));
    let marks = marks.flat_map(|(number, kinds)| kinds.split(", ").map(move |kind| (kind.to_owned(), number)));
    let marked = marks.map(|(kind, number)| (kind, project.path(name), number)).collect();
    assert_eq!(blamed(&project), marked, "{}", stderr(&output));
    assert_eq!(output.status.code(), Some(if options.contains("--timeout") { 124 } else { 0 }), "{}", stderr(&output));
}

fn a_block_names_its_callback_and_its_victims() {
    let source = "setTimeout(() => {}, 2);\nsetTimeout(function render() {\n  const end = Date.now() + 800;\n  while (Date.now() < end);\n  setTimeout(() => {}, 50);\n}, 1);\nsetTimeout(() => {}, 1);";
    let project = Project::with("app.js", source);
    let report = stderr(&project.run(&format!("{EXPLAIN} app.js")));
    for words in
        ["warning[blocked-loop]", "app.js:4", "while (Date.now() < end);", "in render", "scheduled here", "help:"]
    {
        assert!(report.contains(words), "{words} is not in {report}");
    }
    let finding = &project.json("out.json")["findings"][0];
    assert_eq!(finding["scheduled"]["line"], 2);
    assert!(finding["longestMs"].as_f64().unwrap() > 700.0);
    let victim = |line: u64| finding["delayed"].as_array().unwrap().iter().find(|victim| victim["line"] == line);
    assert!(victim(7).unwrap()["longestMs"].as_f64().unwrap() > 700.0);
    assert_eq!(victim(5), None);
}

fn a_pool_wait_tells_waiting_from_running() {
    let source = "process.env.UV_THREADPOOL_SIZE = '1';\nrequire('crypto').pbkdf2('a', 'b', 5e6, 32, 'sha256', () => {});\nrequire('fs').stat('.', () => {});";
    let project = Project::with("app.js", source);
    project.run(&format!("{EXPLAIN} app.js"));
    let finding = &project.json("out.json")["findings"][0];
    assert_eq!((&finding["heldBy"], &finding["delayed"][0]["line"]), (&"crypto.pbkdf2".into(), &3.into()));
    assert!(finding["queuedMs"].as_f64().unwrap() > finding["runningMs"].as_f64().unwrap());
}

/// A busy machine can drop a frame anywhere, so only the worst finding is checked.
fn a_slow_frame_is_blamed_for_the_frames_dropped() {
    let page = "<!doctype html><script src='js/caf%C3%A9.js'></script>";
    let project = Project::with("page.html", page);
    let script = "let frames = 0;\nrequestAnimationFrame(function draw() {\n  const end = performance.now() + (++frames === 5 ? 500 : 0);\n  while (performance.now() < end);\n  if (frames < 10) requestAnimationFrame(draw);\n});";
    project.add("js/café.js", script);
    let report = stderr(&project.run("explain --blocked-ms 60000 --json out.json page.html"));
    assert!(report.contains("while (performance.now() < end);"), "{report}");
    let json = project.json("out.json");
    let finding = &json["findings"][0];
    assert_eq!((&finding["kind"], &finding["line"]), (&"dropped-frames".into(), &4.into()));
    assert_eq!(finding["file"], project.path("js/café.js").to_str().unwrap());
    assert!(finding["frames"].as_u64().unwrap() >= 25 && json["summary"]["frames"]["drawn"].as_u64().unwrap() >= 10);
}

fn a_pages_workers_are_watched() {
    let page = "<script>const hear = (name) => new Promise((heard) => (new Worker(name + '.js').onmessage = heard));
        Promise.all(['spins', 'spins', 'ticks'].map(hear)).then(() => hear('computes')).then(() => console.log('ready'))</script>";
    let project = Project::with("page.html", page);
    project.add("spins.js", "postMessage(0);\nwhile (true);");
    project.add("ticks.js", "\n\nsetInterval(() => postMessage(0), 100);");
    project.add("computes.js", &format!("{BLOCKS}setTimeout(() => postMessage(0), 1);"));
    let child = project.start(&format!("{EXPLAIN} page.html"));
    signal(&child, SIGINT);
    let report = stderr(&child.wait_with_output().unwrap());
    let findings = project.json("out.json")["findings"].as_array().unwrap().clone();
    let in_workers = findings.iter().filter(|finding| finding["inWorker"] == true);
    let in_workers: Vec<_> = in_workers.map(|each| json!([each["kind"], each["file"], each["line"]])).collect();
    let (spins, ticks) = (project.path("spins.js"), project.path("ticks.js"));
    assert_eq!(in_workers, [json!(["blocked-loop", spins, 2]), json!(["kept-alive", ticks, 3])], "{report}");
    assert!(report.contains("in a worker, 1 repeating timer kept the loop alive"), "{report}");
}

fn a_test_file_is_watched_in_this_process() {
    let project = Project::with("a.test.js", &format!("require('node:test')('slow', () => {{\n{BLOCKS}}});"));
    let output = project.run(&format!("{EXPLAIN} --test"));
    assert_eq!(blamed(&project), [("blocked-loop".into(), project.path("a.test.js"), 3)].into(), "{}", stderr(&output));
    assert!(output.status.success());
}

fn a_missing_file_gets_a_hint_and_no_report() {
    let project = Project::with("node_modules/.bin/mocha", "");
    for (words, hint) in [
        ("view nope.js", "there is no file nope.js"),
        ("explore npx mocha test.js", "gyre explore node_modules/.bin/mocha"),
        ("trace npm test", "leave out npm"),
        ("--timeout 5 explain app.js", "a command goes before its options"),
    ] {
        let output = project.run(words);
        assert!(stderr(&output).contains(hint), "{}", stderr(&output));
        assert_eq!((output.status.code(), project.files()), (Some(9), vec!["node_modules".to_string()]));
    }
}

fn the_limit_is_the_users() {
    let project = Project::with("app.js", BLOCKS);
    assert!(stderr(&project.run("explain app.js")).contains("blocked-loop"));
    let report = stderr(&project.run("explain --blocked-ms=60000 app.js"));
    assert!(report.contains("no findings") && report.contains("loop delay"), "{report}");
}

fn an_interrupt_gives_the_report_and_ends_the_run() {
    let project = Project::with("app.js", IDLES);
    let child = project.start("explain --blocked-ms 60000 --json out.json app.js");
    signal(&child, SIGINT);
    assert_eq!(child.wait_with_output().unwrap().status.signal(), Some(SIGINT));
    assert_eq!(blamed(&project), [("kept-alive".into(), project.path("app.js"), 1)].into());
}

fn an_interrupt_still_reaches_a_listener() {
    let project = Project::with("app.js", &format!("process.on('SIGINT', () => process.exit(7));\n{IDLES}"));
    let child = project.start("explain app.js");
    signal(&child, SIGINT);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(7));
    assert!(stderr(&output).contains("gyre explain:"));
}

fn sigusr2_gives_the_report_and_lets_the_run_go_on() {
    let project = Project::with("app.js", &format!("process.on('SIGHUP', () => process.exit(3));\n{IDLES}"));
    let mut child = project.start(&format!("{EXPLAIN} app.js"));
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    for _ in 0..2 {
        signal(&child, SIGUSR2);
        assert!(lines.find(|line| line.starts_with("gyre explain:")).unwrap().ends_with("so far"));
        assert_eq!(project.json("out.json")["summary"]["finished"], false);
    }
    signal(&child, rustix::process::Signal::HUP.as_raw());
    assert_eq!(child.wait().unwrap().code(), Some(3));
    assert_eq!(project.json("out.json")["summary"]["finished"], true);
}

fn a_program_prints_the_same_and_ends_the_same() {
    let source = "
        const store = new (require('node:async_hooks').AsyncLocalStorage)();
        const show = (name) => console.log(name, store.getStore(), new Error().stack);
        process.on('uncaughtException', (error) => console.log(error.message));
        store.run(1, async () => { await null; show('settled'); await new Promise(setImmediate); show('pending'); });
        store.run(2, () => queueMicrotask(() => show('queued')));
        process.nextTick(() => { throw new Error('tick'); });
        process.nextTick(show, 'tick');
        Promise.resolve({ then: (resolve) => resolve(show('thenable')) });
        console.log(process.execArgv, process.argv.length, Object.getOwnPropertyDescriptors(JSON), `${JSON.parse}`);
        console.log(JSON.parse('[1]', (key, value) => (key ? value + 1 : value)), JSON.parse.length);
        try { JSON.parse('{'); } catch (error) { console.log(error.stack); }
        process.on('exit', () => { process.kill(process.pid, 'SIGTERM'); console.log('survived'); });";
    let project = Project::with("app.js", source);
    let plain = project.run("app.js");
    assert!(String::from_utf8_lossy(&plain.stdout).contains("pending 1"));
    for command in ["explain --json out.json", "explain --order", "trace -o out.json"] {
        let watched = project.run(&format!("{command} app.js"));
        assert_eq!(String::from_utf8_lossy(&watched.stdout), String::from_utf8_lossy(&plain.stdout), "{command}");
        assert_eq!(watched.status, plain.status, "{command}");
    }
}

fn odd_files_read_as_clean_ones() {
    let source = "\u{feff}const end = Date.now() + 800; while (Date.now() < end); // \u{1b}[31m é\r\nexport {};\r\n";
    let project = Project::with("données#1/app.mjs", source);
    let report = stderr(&project.run(&format!("{EXPLAIN} données#1/app.mjs")));
    assert_eq!(blamed(&project), [("blocked-loop".into(), project.path("données#1/app.mjs"), 1)].into());
    assert!(report.contains("--> données#1/app.mjs:1") && report.contains("| const end"), "{report}");
    assert!(!report.contains(['\u{1b}', '\r', '\u{feff}']), "{report:?}");
}

fn a_bad_command_line_runs_nothing() {
    let project = Project::with("app.js", "console.log('ran')");
    for (words, complaint) in [
        ("explain --blocked-ms soon app.js", "--blocked-ms takes a number"),
        ("explain --json", "--json requires an argument"),
        ("explain --json missing/out.json app.js", "cannot write missing/out.json"),
        ("trace -o app.js app.js", "it is the program to run"),
        ("trace --order app.js", "bad option: --order"),
        ("explain", "needs a program"),
    ] {
        let output = project.run(words);
        assert!(stderr(&output).contains(complaint), "{words}: {}", stderr(&output));
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(9), &[][..]), "{words}");
    }
    assert_eq!(project.files(), ["app.js"]);
}

fn words_after_the_file_are_the_programs() {
    let project = Project::with("app.js", "process.chdir('/'); console.log(process.argv.slice(2).join())");
    let output = project.run("explain --no-warnings --json out.json app.js --json other.json");
    assert_eq!(output.stdout, b"--json,other.json\n");
    assert_eq!(project.files(), ["app.js", "out.json"]);
}

/// Were each of a round's callbacks or handles remembered, the rounds measured would add tens of megabytes.
fn memory_stays_flat() {
    let source = "
        async function rounds(count) {
          for (let round = 0; round < count; round++) {
            for (let i = 0; i < 100; i++) await new Promise(process.nextTick);
            for (let i = 0; i < 20; i++) clearTimeout(setTimeout(() => {}, 1000));
            new MessageChannel().port1.close();
            await new Promise(setImmediate);
            if (round % 100 === 0) gc();
          }
          return process.memoryUsage.rss();
        }
        rounds(500).then(async (before) => console.log((await rounds(1500)) - before));";
    let output = Project::with("app.js", source).run("explain --expose-gc app.js");
    let growth: i64 = String::from_utf8_lossy(&output.stdout).trim().parse().unwrap();
    assert!(growth < 12 << 20, "it grew by {growth} bytes");
}
