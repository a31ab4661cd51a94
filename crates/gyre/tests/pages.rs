//! Pages from outside: the command line, what goes to standard error, when a page ends, and what it may reach.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::Command;

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

/// Runs gyre in a new folder that holds `files`.
fn gyre(args: &str, files: &[(&str, &str)]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let output = Command::new(env!("CARGO_BIN_EXE_gyre")).args(args.split(' ')).current_dir(&folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

fn script(source: &str) -> Run {
    gyre("--timeout 50 --browser a.js", &[("a.js", source)])
}

#[test]
fn an_uncaught_error_names_its_line_and_fails_the_run_only_if_asked() {
    let page =
        [("a.html", "<p>\n<script>\nnull.x</script><script>\n\nthrow 1</script><script>console.log('on')</script>")];
    let run = gyre("a.html", &page);
    assert_eq!((run.status, &*run.stdout), (0, "on\n"));
    assert!(
        run.stderr.contains("at a.html:3:") && run.stderr.contains("Uncaught 1\n    at a.html:5:"),
        "{}",
        run.stderr
    );
    assert_eq!(gyre("--fail-on-error a.html", &page).status, 1);
    assert_eq!(gyre("--fail-on-error --browser a.js", &[("a.js", "Promise.reject(new Error())")]).status, 1);
    assert_eq!(gyre("--fail-on-error --browser a.js", &[("a.js", "onerror = () => true; null.x")]).status, 0);
}

#[test]
fn the_timeout_stops_pages_and_node_programs_whatever_they_do() {
    for source in ["for (;;);", "setInterval(() => {}, 1e6)", "(function f() { queueMicrotask(f); })()"] {
        for mode in ["--browser a.js", "a.js"] {
            assert_eq!(gyre(&format!("--timeout 0.3 {mode}"), &[("a.js", source)]).status, 124, "{mode}: {source}");
        }
    }
    let blocked = "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0)";
    assert_eq!(gyre("--timeout 0.3 a.js", &[("a.js", blocked)]).status, 124);
}

#[test]
fn listeners_observers_and_idle_ports_and_workers_do_not_hold_a_page() {
    let run = script(
        "onclick = new MessageChannel().port1.onmessage = new BroadcastChannel('c').onmessage = () => {};
        new MutationObserver(() => {}).observe(document, { childList: true });
        new ResizeObserver(() => {}).observe(document.body);
        document.body.animate([], 1e9).pause();
        new Worker('data:,onmessage = () => {}');",
    );
    assert_eq!((run.status, &*run.stderr), (0, ""));
}

#[test]
fn a_worker_with_a_timer_holds_the_page() {
    let run = script("new Worker('data:,setTimeout(postMessage, 100, 7)').onmessage = (e) => console.log(e.data)");
    assert_eq!((run.status, &*run.stdout), (0, "7\n"));
}

#[test]
fn frames_follow_the_refresh_rate() {
    let source =
        "requestAnimationFrame((a) => requestAnimationFrame((b) => console.log(Math.round(b - a) % 125, b > a)))";
    assert_eq!(gyre("--refresh-rate 8 --browser a.js", &[("a.js", source)]).stdout, "0 true\n");
}

#[test]
fn a_bad_step_is_an_error_with_its_line() {
    for (steps, message) in [
        ("wait 1\n\nhover p", "steps:3: \"hover\" is not a step"),
        ("press Entr", "steps:1: there is no key called \"Entr\""),
        ("wait soon", "steps:1: wait takes milliseconds"),
        ("click p\nclick #nope", "steps:2: nothing matches #nope"),
        ("click p >", "steps:1: 'p >' is not a valid selector"),
        ("click i", "steps:1: i is not visible"),
    ] {
        let run = gyre("--input steps a.html", &[("a.html", "<p>a</p><i hidden></i>"), ("steps", steps)]);
        assert!(run.status == 1 && run.stderr.contains(message), "{steps}: {}", run.stderr);
    }
}

#[test]
fn byte_order_marks_line_ends_and_odd_names_change_nothing() {
    let page = "\u{feff}<!doctype html>\r\n<input onchange='console.log(document.compatMode, value)'>\r\n";
    let files = [("größe/é#%.html", page), ("steps", "\u{feff}\r\ntype input é a\r\n\r\npress Enter\r\n")];
    assert_eq!(gyre("--input steps größe/é#%.html", &files).stdout, "CSS1Compat é a\n");
}

#[test]
fn bad_options_are_refused() {
    for args in
        ["--input s a.js", "--geolocation 91,0 a.html", "--refresh-rate 0 a.html", "--timeout x a.js", "a.html b"]
    {
        assert_eq!(gyre(args, &[("a.html", ""), ("a.js", "")]).status, 9, "{args}");
    }
    assert_eq!(gyre("--geolocation -33.9,18.4 a.html", &[("a.html", "")]).status, 0);
    assert!(gyre("none.html", &[]).stderr.contains("cannot read none.html"));
}

#[test]
fn a_page_reaches_neither_node_nor_files_outside_its_folder() {
    let page = "<script type=module>
        for (const url of ['../secret', '..%2fsecret', '%2e%2e/secret', 'file:///etc/hostname'])
            console.log(await fetch(url).then((response) => response.status, (error) => error.name));
        console.log(await import('node:fs').catch((error) => error.name), typeof process);</script>";
    let run = gyre("site/a.html", &[("site/a.html", page), ("secret", "x")]);
    assert_eq!(run.stdout, "404\n404\n404\nTypeError\nTypeError undefined\n");
}

#[test]
fn deep_trees_work_and_deeper_markup_is_refused() {
    let run = script(
        "let node = document.body;
        for (let i = 0; i < 30000; i++) node = node.appendChild(document.createElement('b'));
        addEventListener('x', () => console.log(document.querySelector('b').cloneNode(true).outerHTML.length));
        node.dispatchEvent(new Event('x', { bubbles: true }));
        for (const deep of [() => document.querySelector('body:has(i)'), () => (node.innerHTML = '<span>'.repeat(1e5))]) {
            try { deep(); } catch (error) { console.log(error.name); }
        }",
    );
    assert_eq!((run.status, &*run.stdout), (0, "210000\nRangeError\nRangeError\n"));
}

#[test]
fn dropped_nodes_are_collected() {
    let run = script(
        "const registry = new FinalizationRegistry(() => { console.log('collected'); clearInterval(churn); });
        registry.register(Object.assign(document.createElement('p'), { onclick() {} }));
        const tree = Object.assign(document.createElement('p'), { innerHTML: '<i></i>'.repeat(2000) });
        const churn = setInterval(() => { for (let i = 0; i < 50; i++) tree.cloneNode(true); });",
    );
    assert_eq!((run.status, &*run.stdout), (0, "collected\n"));
}

/// Answers `/open` to any origin, `/put` after a preflight, `/moved` with a redirect, and the rest without CORS headers.
fn serve() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let origin = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let head: Vec<_> =
                BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
            let (status, headers) = match head[0].split(' ').nth(1).unwrap() {
                "/open" => (200, "access-control-allow-origin: *\r\n"),
                "/put" => (200, "access-control-allow-origin: *\r\naccess-control-allow-methods: PUT\r\n"),
                "/moved" => (302, "access-control-allow-origin: *\r\nlocation: /closed\r\n"),
                _ => (200, ""),
            };
            let fields = "content-type: text/javascript\r\nx-private: 1\r\ncontent-length: 8\r\nconnection: close";
            let _ = write!(stream, "HTTP/1.1 {status} X\r\n{headers}{fields}\r\n\r\nself.a=1");
        }
    });
    origin
}

#[test]
fn other_origins_are_held_to_cors() {
    let origin = serve();
    let page = format!(
        "<script src={origin}/closed></script><script type=module>
        import '{origin}/open';
        const show = async (r) => `${{r.type}} ${{r.status}} ${{r.headers.get('x-private')}} ${{await r.text()}}`;
        for (const [path, init] of [['open'], ['closed'], ['moved'], ['closed', {{ mode: 'no-cors' }}], ['open', {{ mode: 'same-origin' }}],
            ['open', {{ credentials: 'include' }}], ['open', {{ method: 'PUT' }}], ['put', {{ method: 'PUT' }}], ['put', {{ headers: {{ a: 1 }} }}]])
            console.log(await fetch('{origin}/' + path, init).then(show, (error) => error.name));
        for (const path of ['open', 'closed']) {{
            const request = new XMLHttpRequest();
            request.open('GET', '{origin}/' + path);
            await new Promise((resolve) => {{ request.onloadend = resolve; request.send(); }});
            console.log(request.status, request.responseText, a);
        }}</script>"
    );
    let run = gyre("--timeout 50 a.html", &[("a.html", &page)]);
    let (seen, refused) = ("cors 200 null self.a=1", "TypeError");
    let want =
        [seen, refused, refused, "opaque 0 null ", refused, refused, refused, seen, refused, "200 self.a=1 1", "0  1"];
    assert_eq!((run.status, run.stdout.lines().collect::<Vec<_>>()), (0, want.into()), "{}", run.stderr);
}
