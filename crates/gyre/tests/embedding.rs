//! The library's API. Each test has a thread, and so a runtime, of its own.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, Mutex, mpsc};
use std::task::{Poll, Waker};
use std::time::Duration;

use gyre::{Error, Event, Json, Kind, Page, Phase, Program, Runtime};
use tempfile::TempDir;

const HOUR: Duration = Duration::from_secs(3600);

type Log = Rc<RefCell<Vec<String>>>;

fn with_log(program: Program) -> (Runtime, Log) {
    let log = Log::default();
    let written = log.clone();
    (program.function("log", move |text: String| written.borrow_mut().push(text)).start().unwrap(), log)
}

fn file(name: &str, text: &str) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, text).unwrap();
    (folder, path)
}

fn thrown<T: std::fmt::Debug>(result: Result<T, Error>) -> String {
    match result {
        Err(Error::Thrown(text)) => text.lines().next().unwrap().into(),
        other => panic!("nothing was thrown: {other:?}"),
    }
}

#[test]
fn values_cross_in_both_directions() {
    let mut runtime = Program::source("")
        .function("echo", |a: bool, b: String, c: Option<u32>, d: Vec<f64>, e: Vec<u8>, f: (i32, String)| {
            (a, b, c, d, e, f)
        })
        .function("keys", |Json(map): Json<BTreeMap<String, u8>>| Json(map.into_keys().collect::<Vec<_>>()))
        .start()
        .unwrap();
    let echoed = "util.inspect(echo(true, 'é😀', null, [NaN], Buffer.from([7]), [-1, '']), { breakLength: 999 })";
    let expected = "[ true, 'é😀', undefined, [ NaN ], Uint8Array(1) [ 7 ], [ -1, '' ] ]";
    assert_eq!(runtime.eval::<String>(echoed).unwrap(), expected);
    assert_eq!(runtime.eval::<String>("keys({ b: 1, a: 2 }).join()").unwrap(), "a,b");
    assert_eq!(thrown(runtime.eval::<()>("echo('true')")), "TypeError: Expected a boolean");
    assert!(thrown(runtime.eval::<()>("keys({ a: 256 })")).starts_with("TypeError: invalid value: integer `256`"));
    assert_eq!(thrown(runtime.eval::<u32>("1.5")), "TypeError: Expected a 32-bit unsigned integer");
}

#[test]
fn errors_and_panics_of_functions_reach_the_script_as_errors() {
    let mut runtime = Program::source("")
        .function("parse", |text: String| text.parse::<i32>())
        .function("crash", || -> bool { panic!("on purpose") })
        .async_function("crashLater", || async { panic!("on purpose") as bool })
        .async_function("never", std::future::pending::<bool>)
        .start()
        .unwrap();
    assert_eq!(thrown(runtime.eval::<()>("parse('x')")), "Error: invalid digit found in string");
    assert_eq!(thrown(runtime.eval::<()>("crash()")), "Error: The native function panicked");
    assert!(thrown(runtime.eval::<()>("crashLater()")).contains("panicked"));
    assert!(thrown(runtime.eval::<()>("never()")).contains("can never finish"));
    assert_eq!((runtime.eval("parse('7')"), runtime.run()), (Ok(7), 0));
}

#[test]
fn a_getter_may_call_the_function_that_is_reading_it() {
    let mut runtime = Program::source("").function("sum", |list: Vec<f64>| list.iter().sum::<f64>()).start().unwrap();
    assert_eq!(runtime.eval("sum({ length: 1, get 0() { return sum([1, 2]) } })"), Ok(3));
}

#[test]
fn a_future_is_woken_from_another_thread_and_keeps_the_async_context() {
    let (send_waker, wakers) = mpsc::channel::<Waker>();
    let slot = Arc::new(Mutex::new(None));
    let filled = slot.clone();
    std::thread::spawn(move || {
        let waker = wakers.recv().unwrap();
        *filled.lock().unwrap() = Some("answer");
        waker.wake();
    });
    let ask = move || {
        let (slot, send_waker) = (slot.clone(), send_waker.clone());
        std::future::poll_fn(move |task| {
            slot.lock().unwrap().map_or_else(
                || send_waker.send(task.waker().clone()).map_or(Poll::Pending, |()| Poll::Pending),
                Poll::Ready,
            )
        })
    };
    let mut runtime = Program::source("").async_function("ask", ask).start().unwrap();
    let code = "var store = new async_hooks.AsyncLocalStorage(); store.run('kept', async () => [await ask(), store.getStore()])";
    assert_eq!(runtime.eval(code), Ok(("answer".to_string(), "kept".to_string())));
}

#[test]
fn a_virtual_clock_does_not_jump_past_a_future() {
    let slow = || async { std::thread::sleep(Duration::from_millis(20)) };
    let mut runtime = Program::source("").async_function("slow", slow).virtual_time().start().unwrap();
    let race = "Promise.race([slow().then(() => 'future'), timers.promises.setTimeout(3_600_000, 'timer')])";
    assert_eq!(runtime.eval::<String>(race).unwrap(), "future");
    while runtime.turn() {}
    assert_eq!(runtime.now().as_secs(), HOUR.as_secs());
}

#[test]
fn each_turn_runs_one_round_and_only_run_ends_the_program() {
    let (mut runtime, log) = with_log(Program::source(
        "setImmediate(() => { log('first'); setImmediate(log, 'second') });
         for (const name of ['beforeExit', 'exit']) process.on(name, () => log(name));
         process.exitCode = 3; log('entry')",
    ));
    assert_eq!(log.take(), ["entry"]);
    assert_eq!((runtime.turn(), log.take()), (true, vec!["first".into()]));
    assert_eq!((runtime.turn(), log.take()), (false, vec!["second".into()]));
    runtime.eval::<()>("setImmediate(log, 'more')").unwrap();
    assert_eq!(runtime.run(), 3);
    assert_eq!(log.take(), ["more", "beforeExit", "exit"]);
}

#[test]
fn a_limited_turn_sleeps_no_longer_than_its_limit() {
    let (mut runtime, log) = with_log(Program::source("setTimeout(log, 3_600_000, 'timer')").virtual_time());
    assert!(runtime.turn_within(HOUR / 4));
    assert_eq!((runtime.now().as_secs(), log.take()), (900, vec![]));
    drop(runtime);
    assert!(Program::source("setTimeout(() => {}, 3_600_000)").start().unwrap().turn_within(Duration::ZERO));
}

#[test]
fn an_exit_ends_the_program_and_not_the_process() {
    let mut runtime = Program::source("").start().unwrap();
    assert_eq!(runtime.eval::<()>("new Promise(() => {})"), Err(Error::Unsettled));
    assert_eq!(runtime.eval::<()>("new Promise(() => setImmediate(process.exit, 5))"), Err(Error::Exited(5)));
    assert_eq!((runtime.turn(), runtime.run()), (false, 5));
    assert_eq!(Program::source("for (;;);").timeout(Duration::from_millis(1)).run(), Ok(124));
}

#[test]
fn a_runaway_recursion_is_caught_on_a_small_stack() {
    let recurse = || thrown(Program::source("function f() { f() }").start().unwrap().call::<()>("f", ()));
    let text = std::thread::Builder::new().stack_size(1 << 20).spawn(recurse).unwrap().join().unwrap();
    assert!(text.ends_with("too much recursion"), "{text}");
}

#[test]
fn a_thread_has_one_runtime_at_a_time_and_dropping_it_frees_its_port() {
    let listen =
        "new Promise((done) => net.createServer().listen(0, '127.0.0.1', function () { done(this.address().port) }))";
    let mut first = Program::source("").start().unwrap();
    let port: u16 = first.eval(listen).unwrap();
    assert!(matches!(Program::source("").start(), Err(Error::Start(_))));
    drop(first);
    assert!(std::net::TcpListener::bind(("127.0.0.1", port)).is_ok());
    let (_folder, path) = file("é.mjs", "process.exitCode = Number(process.argv[2])");
    assert_eq!(Program::file(path).args(["4"]).run(), Ok(4));
}

#[test]
fn the_listener_hears_each_callback_between_its_phase_and_the_next() {
    let (send, events) = mpsc::channel();
    let program = Program::source("\nsetTimeout(() => {}, 3_600_000)").virtual_time();
    assert_eq!(program.on_event(move |time, event| send.send((time, event.clone())).unwrap()).run(), Ok(0));
    let events: Vec<_> = events.try_iter().collect();
    let timer = events.iter().find_map(|(_, event)| match event {
        Event::Scheduled { ticket, kind: Kind::Timer, site } => Some((*ticket, site.clone())),
        _ => None,
    });
    let (ticket, site) = timer.unwrap();
    let start = events.iter().position(|(_, event)| *event == Event::Started(ticket)).unwrap();
    assert_eq!((site.unwrap().line, events[start].0.as_secs()), (2, HOUR.as_secs()));
    assert_eq!([&events[start - 1].1, &events[start + 1].1], [&Event::Phase(Phase::Timers), &Event::Ended(ticket)]);
}

#[test]
fn a_page_has_the_functions_and_runs_microtasks_after_the_embedders_code() {
    let (_folder, path) = file(
        "page.html",
        "<button onclick=\"queueMicrotask(() => log('microtask')); log('listener')\"></button>
         <script>requestAnimationFrame(async () => log(await greet('frame')))</script>",
    );
    let page = Program::page(Page { refresh_rate: 1.0, ..Page::new(path) }).virtual_time();
    let (mut runtime, log) = with_log(page.async_function("greet", |name: String| async move { format!("a {name}") }));
    while runtime.turn() {}
    runtime.eval::<()>("document.querySelector('button').click(); log('after')").unwrap();
    assert_eq!(log.take(), ["a frame", "listener", "after", "microtask"]);
    assert_eq!(runtime.call::<String>("String", ("'); fail('",)).unwrap(), "'); fail('");
    assert_eq!(runtime.run(), 0);
    assert!(matches!(Program::file("/nonexistent/page.html").run(), Err(Error::Start(_))));
}

#[test]
fn a_signal_that_the_program_listened_for_is_given_back() {
    let is_caught = || {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:\t")).unwrap();
        u64::from_str_radix(caught, 16).unwrap() & 1 << (gyre_sys::signal::SIGUSR2 - 1) != 0
    };
    let runtime = Program::source("process.on('SIGUSR2', () => {})").start().unwrap();
    assert!(is_caught());
    drop(runtime);
    assert!(!is_caught());
}

/// The test runs itself again, as the process that exits.
#[test]
fn the_process_may_exit_while_runtimes_live() {
    const IS_CHILD: &str = "GYRE_TEST_EXITS";
    if std::env::var_os(IS_CHILD).is_some() {
        let busy = "new worker_threads.Worker('for (;;) new Array(100)', { eval: true }); setTimeout(() => {}, 50)";
        let mut runtime = Program::source(busy).start().unwrap();
        runtime.turn();
        std::process::exit(42);
    }
    let mut child = std::process::Command::new(std::env::current_exe().unwrap());
    child.arg("the_process_may_exit_while_runtimes_live").env(IS_CHILD, "1");
    for _ in 0..10 {
        let output = child.output().unwrap();
        assert_eq!(output.status.code(), Some(42), "{output:?}");
    }
}
