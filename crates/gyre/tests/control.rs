//! Virtual time, `gyre explore` and `--replay`, on the programs in `tests/control`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// What the documentation promises of the known races.
const RUNS_TO_FIND: &str = "25";
/// Few, to keep the suite quick. `bench/races.js` makes many.
const RUNS_OF_A_TWIN: &str = "12";
const MOCHA: &str = "../../cases/packages/node_modules/mocha/bin/mocha.js";

#[derive(Debug, PartialEq)]
struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

/// A folder of programs, and a place for schedules.
struct Bench {
    folder: PathBuf,
    scratch: TempDir,
    variables: Vec<(&'static str, &'static str)>,
}

impl Bench {
    fn new(folder: &str) -> Self {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/control").join(folder);
        Self { folder, scratch: TempDir::new().unwrap(), variables: Vec::new() }
    }

    fn with(mut self, name: &'static str, value: &'static str) -> Self {
        self.variables.push((name, value));
        self
    }

    fn path(&self, name: &str) -> String {
        self.scratch.path().join(name).display().to_string()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }

    fn schedule(&self) -> String {
        self.path("schedule.json")
    }

    fn gyre(&self, words: &[&str]) -> Run {
        let output = Command::new(env!("CARGO_BIN_EXE_gyre"))
            .args(words)
            .current_dir(&self.folder)
            .env_remove("NODE_OPTIONS")
            .env_remove("UV_THREADPOOL_SIZE")
            .env("NODE_PATH", self.folder.join("../../cases/packages/node_modules"))
            .envs(self.variables.iter().copied())
            .stdin(Stdio::null())
            .output()
            .unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code().unwrap(), stdout, stderr }
    }

    fn explore(&self, runs: &str, program: &[&str]) -> Run {
        self.gyre(&[&["explore", "--runs", runs, "--save", &self.schedule()], program].concat())
    }

    fn replay(&self, program: &[&str]) -> Run {
        self.gyre(&[&["--replay", &self.schedule()], program].concat())
    }

    /// Finds a race whose report has `words`, and returns its replay, which fails with no divergence.
    #[track_caller]
    fn finds(&self, program: &[&str], words: &str) -> Run {
        let found = self.explore(RUNS_TO_FIND, program);
        assert!(
            found.status == 1 && found.stderr.contains("found a race") && found.stderr.contains(words),
            "{found:#?}"
        );
        let replayed = self.replay(program);
        assert!(replayed.status != 0 && !replayed.stderr.contains("diverges"), "{replayed:#?}");
        replayed
    }

    #[track_caller]
    fn finds_nothing(&self, program: &[&str]) -> Run {
        let run = self.explore(RUNS_OF_A_TWIN, program);
        assert!(run.status == 0 && run.stderr.contains("no failure in 12 runs"), "{run:#?}");
        run
    }

    fn files_ending(&self, end: &str) -> Vec<String> {
        let names = fs::read_dir(&self.folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let names: Vec<_> = names.filter(|name| name.ends_with(end)).collect();
        assert!(!names.is_empty());
        names
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

#[test]
fn virtual_time_gives_the_expected_output() {
    let bench = Bench::new("virtual-time");
    for program in [bench.files_ending(".js"), bench.files_ending(".html")].concat() {
        let stdout = fs::read_to_string(bench.folder.join(&program).with_extension("out")).unwrap();
        let run = bench.gyre(&["--virtual-time", "--timeout", "60", &program]);
        assert_eq!(run, Run { status: 0, stdout, stderr: String::new() }, "{program}");
    }
}

#[test]
fn each_known_race_is_found_and_replays_and_its_twin_passes() {
    let bench = Bench::new("races");
    for twin in bench.files_ending(".fixed.js") {
        let race = twin.replace(".fixed", "");
        assert_has(&bench.finds(&[&race], &format!(" at {race}:")).stderr, "FAIL");
        bench.finds_nothing(&[&twin]);
    }
}

/// Each program is correct when `FIXED` is set.
macro_rules! planted {
    ($($name:ident: $program:expr => $words:expr,)*) => {$(
        #[test]
        fn $name() {
            Bench::new("planted").finds(&$program, $words);
            Bench::new("planted").with("FIXED", "1").finds_nothing(&$program);
        }
    )*};
}

planted! {
    finds_a_race_in_a_mocha_suite: [MOCHA, "mocha-suite.js"] => "readFile at cache.js:8",
    finds_a_race_in_a_node_test_suite: ["--test", "node-test-suite.js"] => "readFile at cache.js:8",
    finds_a_race_in_an_express_service: ["express-service.js"] => "at express-service.js:",
    finds_a_message_that_comes_in_pieces: ["split-message.js"] => "in two pieces",
    finds_a_hang: ["lost-wake-up.js"] => "it hangs",
    finds_a_zero_timer_that_loses_to_an_immediate: ["zero-timer.js"] => "before a zero timer is due",
    finds_a_worker_that_answers_late: ["worker-replies.js"] => "after the timer at worker-replies.js:9",
}

#[test]
fn finds_a_race_between_the_fetches_of_a_page() {
    let bench = Bench::new("planted");
    let replayed = bench.finds(&["--fail-on-error", "two-fetches.html"], "response at two-fetches.js:6 comes after");
    assert_has(&replayed.stderr, "the older answer is shown");
    assert_has(&bench.explore(RUNS_TO_FIND, &["two-fetches.html"]).stderr, "--fail-on-error two-fetches.html");
    bench.finds_nothing(&["two-fetches.fixed.html"]);
}

#[test]
fn no_schedule_breaks_a_guaranteed_order() {
    Bench::new("replay").finds_nothing(&["guarantees.js"]);
    Bench::new("replay").with("UV_THREADPOOL_SIZE", "1").finds_nothing(&["guarantees.js"]);
}

#[test]
fn a_replay_repeats_the_main_threads_clock_beside_a_busy_worker() {
    let bench = Bench::new("replay");
    let first = bench.finds(&["busy-worker.js"], "the readFile at busy-worker.js:19");
    for _ in 0..5 {
        assert_eq!(bench.replay(&["busy-worker.js"]), first);
    }
}

#[test]
fn a_replay_repeats_clocks_random_numbers_and_children_whether_watched_or_not() {
    let bench = Bench::new("replay");
    let first = bench.finds(&["everything.js"], "the readFile at everything.js:11");
    assert_has(&first.stdout, "three");
    assert_eq!(bench.replay(&["everything.js"]), first);
    for command in
        [&["explain"][..], &["trace", "-o", &bench.path("trace.json")], &["view", "-o", &bench.path("view.html")]]
    {
        let watched = bench.gyre(&[command, &["--replay", &bench.schedule(), "everything.js"]].concat());
        assert_eq!((watched.status, &watched.stdout), (first.status, &first.stdout), "{}", watched.stderr);
    }
}

#[test]
fn a_schedule_of_version_1_replays_as_it_always_has() {
    let bench = Bench::new("replay");
    let clean = fs::read_to_string(bench.folder.join("sample.v1.json")).unwrap();
    let stdout = fs::read_to_string(bench.folder.join("sample.v1.out")).unwrap();
    let expected = Run { status: 3, stdout, stderr: String::new() };
    for text in [format!("\u{feff}{}", clean.replace('\n', "\r\n")), clean] {
        bench.write("schedule.json", text);
        assert_eq!(bench.replay(&["sample.js"]), expected);
    }
}

#[test]
fn a_replay_says_where_the_program_diverges() {
    let bench = Bench::new("replay");
    let other = bench.write("other.js", "setTimeout(console.log, 5, 'goes on');");
    let run = bench.gyre(&["--replay", "sample.v1.json", &other]);
    assert_has(&run.stderr, "came to the timer at other.js:1, where the schedule has the timer at sample.js:6");
    assert_eq!((run.status, run.stdout.as_str()), (0, "goes on\n"));
}

#[test]
fn a_damaged_schedule_stops_the_run_before_it_starts() {
    let bench = Bench::new("replay");
    let faults =
        [("{\"gyre_schedule\": 1, \"se", "damaged"), ("{}", "not a schedule"), ("{\"gyre_schedule\": 2}", "version 2")];
    for (text, fault) in faults {
        bench.write("schedule.json", text);
        let run = bench.replay(&["sample.js"]);
        assert_has(&run.stderr, fault);
        assert_eq!((run.status, run.stdout.as_str()), (9, ""));
    }
}

#[test]
fn a_fork_does_not_inherit_the_schedule() {
    let run = Bench::new("replay").gyre(&["--no-warnings", "--replay", "sample.v1.json", "-p", "process.execArgv[1]"]);
    assert_eq!(run.stdout, "-p\n");
}

#[test]
fn a_program_that_always_fails_is_no_race() {
    let run = Bench::new("replay").explore("5", &["-e", "process.exit(4)"]);
    assert_has(&run.stderr, "fails with no delay at all, so there is nothing to explore.\nThen it exits with status 4");
    assert_eq!(run.status, 1);
}

#[test]
fn output_that_differs_only_fails_when_asked() {
    let bench = Bench::new("replay");
    let source = "console.log(Math.random()); fs.stat('.', () => console.log(1)); setTimeout(console.log, 9, 2)";
    bench.finds_nothing(&["-e", source]);
    assert_has(&bench.explore(RUNS_TO_FIND, &["--same-output", "-e", source]).stderr, "its output differs");
}

#[test]
fn a_seed_finds_the_same_on_any_number_of_cores() {
    let bench = Bench::new("races");
    let report = |jobs| bench.explore(RUNS_TO_FIND, &["--seed", "40", "--jobs", jobs, "check-then-act-mkdir.js"]);
    assert_has(&report("1").stderr, "found a race");
    assert_eq!(report("1"), report("4"));
}

#[test]
fn runs_that_collide_raise_no_alarm() {
    let bench = Bench::new("replay");
    let source =
        "const lock = process.argv[1]; fs.mkdirSync(lock); child_process.execSync('sleep 0.2'); fs.rmdirSync(lock)";
    let run = bench.explore("3", &["--jobs", "3", "-e", source, &bench.path("lock")]);
    assert_eq!(run.status, 0, "{run:#?}");
}

#[test]
fn the_printed_command_is_quoted() {
    let bench = Bench::new("replay");
    let run = bench.explore(RUNS_TO_FIND, &["sample.js", "a b; $(c)"]);
    assert_has(&run.stderr, &format!("gyre --replay {} sample.js 'a b; $(c)'\n", bench.schedule()));
}
