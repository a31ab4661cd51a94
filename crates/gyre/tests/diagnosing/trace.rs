//! `gyre trace`.

use std::collections::BTreeMap;

use gyre_sys::signal::SIGINT;
use libtest_mimic::Trial;
use serde_json::Value;

use crate::{Project, signal, stderr, trials};

const PROGRAM: &str = "
setTimeout(() => require('crypto').pbkdf2('a', 'b', 1000, 32, 'sha256', done), 1);
async function done() {
  await new Promise(process.nextTick);
  gc();
  console.log('\"quoted\" </script> \\u{1F300}');
}";

pub fn all() -> Vec<Trial> {
    trials![
        it_has_every_track,
        a_page_has_frames,
        slices_nest,
        arrows_lead_from_cause_to_callback,
        an_interrupted_run_leaves_a_whole_trace,
        a_trace_that_cannot_be_written_fails_the_run,
    ]
    .into()
}

fn events() -> Vec<Value> {
    let project = Project::with("app.js", PROGRAM);
    assert!(project.run("trace --expose-gc app.js").status.success());
    project.json("gyre-trace.json")["traceEvents"].as_array().unwrap().clone()
}

fn of<'a>(events: &'a [Value], form: &'a str) -> impl Iterator<Item = &'a Value> {
    events.iter().filter(move |event| event["ph"] == form)
}

/// In nanoseconds.
fn span(event: &Value) -> (u64, u64) {
    let nanos = |field: &str| (event[field].as_f64().unwrap_or(0.0) * 1e3).round() as u64;
    (nanos("ts"), nanos("ts") + nanos("dur"))
}

fn it_has_every_track() {
    let events = events();
    for track in ["Phases", "Callbacks", "Pool thread 1 (pool-cpu)", "GC"] {
        assert!(of(&events, "M").any(|event| event["args"]["name"] == track), "no track {track}");
    }
    let slices = ["timers", "poll", "timer app.js:2", "crypto.pbkdf2 app.js:2", "microtask app.js:4", "major GC"];
    for (form, names) in [("X", &slices[..]), ("C", &["heap", "timer", "tick", "microtask", "pool-cpu"])] {
        names.iter().for_each(|name| assert!(of(&events, form).any(|event| event["name"] == *name), "no {name}"));
    }
    assert!(of(&events, "i").any(|event| event["args"]["text"] == "\"quoted\" </script> \u{1F300}\n"));
    let depths =
        of(&events, "C").filter(|event| event["name"] == "timer").map(|event| event["args"]["waiting"].clone());
    assert_eq!(depths.collect::<Vec<_>>(), [1, 0]);
}

fn a_page_has_frames() {
    let script = "requestAnimationFrame(() => { for (const end = Date.now() + 100; Date.now() < end; ); })";
    let project = Project::with("app.js", script);
    project.run("trace --browser -o out.json app.js");
    let trace = project.json("out.json");
    for name in ["frame", "dropped frame", "render: animation frames", "animation frame app.js:1"] {
        assert!(trace["traceEvents"].as_array().unwrap().iter().any(|event| event["name"] == name), "no {name}");
    }
}

fn slices_nest() {
    let mut tracks: BTreeMap<u64, Vec<(u64, u64)>> = BTreeMap::new();
    of(&events(), "X").for_each(|slice| tracks.entry(slice["tid"].as_u64().unwrap()).or_default().push(span(slice)));
    assert!(tracks.len() >= 4);
    for spans in tracks.values() {
        for (a, b) in spans.iter().flat_map(|a| spans.iter().map(move |b| (a, b))) {
            assert!(!(a.0 < b.0 && b.0 < a.1 && a.1 < b.1), "{a:?} and {b:?} overlap");
        }
    }
}

fn arrows_lead_from_cause_to_callback() {
    let events = events();
    let slice_at = |end: &Value| {
        let holds =
            |slice: &&Value| slice["tid"] == end["tid"] && (span(slice).0..span(slice).1).contains(&span(end).0);
        let slice = of(&events, "X").filter(holds).last().expect("an arrow's end lies in a slice");
        format!("{} {}", slice["cat"].as_str().unwrap(), slice["name"].as_str().unwrap())
    };
    let head_of = |tail: &Value| of(&events, "f").find(|head| head["id"] == tail["id"]).unwrap();
    let arrows: Vec<_> =
        of(&events, "s").map(|tail| format!("{} > {}", slice_at(tail), slice_at(head_of(tail)))).collect();
    for arrow in [
        "callback script > callback timer app.js:2",
        "callback timer app.js:2 > job crypto.pbkdf2 app.js:2",
        "job crypto.pbkdf2 app.js:2 > callback crypto.pbkdf2 app.js:2",
        "callback tick app.js:4 > callback microtask app.js:4",
    ] {
        assert!(arrows.iter().any(|known| known == arrow), "{arrow} is not in {arrows:#?}");
    }
}

fn an_interrupted_run_leaves_a_whole_trace() {
    let project = Project::with("app.js", "setTimeout(() => { console.log('ready'); for (;;); })");
    let mut child = project.start("trace -o out.json app.js");
    signal(&child, SIGINT);
    child.wait().unwrap();
    assert!(
        of(project.json("out.json")["traceEvents"].as_array().unwrap(), "X")
            .any(|slice| slice["name"] == "timer app.js:1")
    );
    assert_eq!(project.files(), ["app.js", "out.json"]);
}

fn a_trace_that_cannot_be_written_fails_the_run() {
    let project = Project::with("app.js", "require('fs').rmSync('out', { recursive: true })");
    project.add("out/old.json", "");
    let output = project.run("trace -o out/trace.json app.js");
    assert!(stderr(&output).contains("cannot write out/trace.json"));
    assert_eq!(output.status.code(), Some(1));
}
