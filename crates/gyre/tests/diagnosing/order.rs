//! `gyre explain --order`.

use libtest_mimic::Trial;

use crate::{Project, stderr, trials};

pub fn all() -> Vec<Trial> {
    trials![
        each_line_has_its_phase_queue_and_reason,
        a_zero_timer_against_an_immediate_is_only_usual,
        after_io_the_immediate_is_certain,
        output_stays_text,
    ]
    .into()
}

/// The table's rows, with single spaces.
fn rows(source: &str) -> Vec<String> {
    let report = stderr(&Project::with("app.js", source).run("explain --order app.js"));
    let rows = report.lines().skip_while(|line| !line.starts_with("step")).skip(1).take_while(|line| !line.is_empty());
    rows.map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

fn assert_start(rows: &[String], starts: &[&str]) {
    assert_eq!(rows.len(), starts.len(), "{rows:#?}");
    rows.iter().zip(starts).for_each(|(row, start)| assert!(row.starts_with(start), "{row}\nshould start {start}"));
}

fn each_line_has_its_phase_queue_and_reason() {
    let rows = rows(
        "setTimeout(() => process.stdout.write('D\\n'), 30);
         Promise.resolve().then(() => console.log('C'));
         process.nextTick(() => console.log('B'));
         console.log('A');
         process.on('exit', () => console.log('E'));",
    );
    let starts = [
        "1 entry script A the script runs",
        "2 entry tick B queued at app.js:3",
        "3 entry microtask C asked for at app.js:2",
        "4 timers timer D set at app.js:1 for 30 ms",
        "5 exit script E the loop had nothing left",
    ];
    assert_start(&rows, &starts);
    assert!(!rows.concat().contains("usual"));
}

const RACE: &str = "setTimeout(() => console.log('timer'), 0); setImmediate(() => console.log('immediate'));";

fn a_zero_timer_against_an_immediate_is_only_usual() {
    let rows = rows(RACE);
    assert_start(&rows, &["1 timers timer timer", "2 check immediate immediate"]);
    assert!(rows.iter().all(|row| row.contains("usual order only")), "{rows:#?}");
}

fn after_io_the_immediate_is_certain() {
    let rows = rows(&format!("require('fs').stat('.', () => {{ console.log('stat'); {RACE} }});"));
    assert_start(&rows, &["1 poll pool job stat fs.stat at app.js:1", "2 check immediate", "3 timers timer"]);
    assert!(!rows.concat().contains("usual"), "{rows:#?}");
}

fn output_stays_text() {
    let rows = rows("process.stdout.write('half'); console.log(' line\\n\\x1b[2Jcleared')");
    assert_start(&rows, &["1 entry script half line the script", "1 entry script \\u{1b}[2Jcleared"]);
}
