//! Drives the REPL through a pseudo-terminal, as a user at a keyboard does.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};
use tempfile::tempdir;

const PATIENCE: Duration = Duration::from_secs(30);
const UP: &str = "\x1b[A";
const LEFT: &str = "\x1b[D";
const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";
/// The prompt, and the cursor's move to just after it.
const PROMPT: &str = "> \x1b[3G";

struct Terminal {
    master: File,
    repl: Child,
    /// Output that no expectation has consumed yet.
    unread: String,
}

impl Terminal {
    fn open(home: &Path) -> Self {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let master = openpt(flags).unwrap();
        unlockpt(&master).unwrap();
        tcsetwinsize(&master, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
        let slave = || ioctl_tiocgptpeer(&master, flags).unwrap();
        // As its controlling terminal, so that Ctrl+C can become a signal.
        let repl = Command::new("setsid")
            .args(["--ctty", env!("CARGO_BIN_EXE_gyre")])
            .env_remove("NODE_REPL_HISTORY")
            .env_remove("FORCE_COLOR")
            .envs([("TERM", "xterm"), ("NO_COLOR", "1")])
            .env("HOME", home)
            .current_dir(home)
            .stdin(slave())
            .stdout(slave())
            .stderr(slave())
            .spawn()
            .unwrap();
        let mut terminal = Self { master: master.into(), repl, unread: String::new() };
        terminal.expect(PROMPT);
        terminal
    }

    fn press(&mut self, keys: &str) {
        self.master.write_all(keys.as_bytes()).unwrap();
    }

    fn expect(&mut self, text: &str) {
        let deadline = Instant::now() + PATIENCE;
        let start = loop {
            if let Some(start) = self.unread.find(text) {
                break start;
            }
            let timeout = Timespec::try_from(deadline.saturating_duration_since(Instant::now())).unwrap();
            let is_ready = poll(&mut [PollFd::new(&self.master, PollFlags::IN)], Some(&timeout)).unwrap() > 0;
            let mut chunk = [0; 4096];
            let count = if is_ready { self.master.read(&mut chunk).unwrap_or(0) } else { 0 };
            assert!(count > 0, "expected {text:?} but got only {:?}", self.unread);
            self.unread += &String::from_utf8_lossy(&chunk[..count]);
        };
        self.unread.drain(..start + text.len());
    }

    /// Types `keys` and Enter, and expects `answer` on a line of its own.
    fn ask(&mut self, keys: &str, answer: &str) {
        self.press(&format!("{keys}\r"));
        self.expect(&format!("\n{answer}\r\n"));
        self.expect(PROMPT);
    }

    fn expect_clean_exit(mut self) {
        assert!(self.repl.wait().unwrap().success());
        let modes = tcgetattr(&self.master).unwrap().local_modes;
        assert!(modes.contains(LocalModes::ECHO | LocalModes::ICANON), "the terminal was left in raw mode");
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // It has usually exited already.
        let _ = self.repl.kill();
        let _ = self.repl.wait();
    }
}

fn with_repl(session: impl FnOnce(&mut Terminal)) {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::open(home.path());
    session(&mut terminal);
    terminal.press(CTRL_D);
    terminal.expect_clean_exit();
}

#[test]
fn evaluates_an_edited_line() {
    with_repl(|repl| {
        repl.ask(&format!("6 7{LEFT}* "), "42");
        repl.ask("_ + 99\x7f", "51");
    });
}

#[test]
fn waits_for_the_rest_of_an_input() {
    with_repl(|repl| {
        repl.press("[1,\r");
        repl.expect("| ");
        repl.ask("2]", "[ 1, 2 ]");
    });
}

#[test]
fn holds_typing_until_an_await_has_settled() {
    with_repl(|repl| repl.ask("const slow = await new Promise((done) => setTimeout(done, 20, 21))\rslow * 2", "42"));
}

#[test]
fn imports_from_the_working_directory() {
    with_repl(|repl| {
        repl.ask("fs.writeFileSync('answer.mjs', 'export default 42')", "undefined");
        repl.ask("(await import('./answer.mjs')).default", "42");
    });
}

#[test]
fn completes_a_property() {
    with_repl(|repl| {
        repl.press("Number.MAX_SA\t");
        repl.expect("FE_INTEGER");
        repl.ask("", "9007199254740991");
    });
}

#[test]
fn survives_errors_now_and_later() {
    with_repl(|repl| {
        repl.ask("throw new Error('now')", "Uncaught Error: now");
        repl.press("void setTimeout(() => { throw 'later' })\r");
        repl.expect("Uncaught 'later'");
        repl.ask("_error", "'later'");
    });
}

#[test]
fn ctrl_c_stops_an_endless_loop_and_an_endless_await() {
    with_repl(|repl| {
        for endless in ["for (;;);", "await new Promise(() => setTimeout(console.log, 0, 'AWAITING'.toLowerCase()))"] {
            repl.press(&format!("console.log('RUNNING'.toLowerCase()); {endless}\r"));
            repl.expect(if endless.starts_with("await") { "awaiting" } else { "running" });
            repl.press(CTRL_C);
            repl.expect("ERR_SCRIPT_EXECUTION_INTERRUPTED");
            repl.expect(PROMPT);
        }
    });
}

#[test]
fn ctrl_c_inside_a_write_leaves_the_output_working() {
    with_repl(|repl| {
        let write = "process.stdout._write";
        repl.press(&format!("w = {write}; {write} = (c) => {{ {write} = w; fs.writeSync(1, c); for (;;); }};"));
        repl.press(" console.log('RUNNING'.toLowerCase())\r");
        repl.expect("running");
        repl.press(CTRL_C);
        repl.expect("ERR_SCRIPT_EXECUTION_INTERRUPTED");
    });
}

#[test]
fn ctrl_c_twice_leaves() {
    let home = tempdir().unwrap();
    let mut repl = Terminal::open(home.path());
    repl.press(CTRL_C);
    repl.expect("press Ctrl+C again");
    repl.press(CTRL_C);
    repl.expect_clean_exit();
}

#[test]
fn history_is_private_and_outlives_the_process() {
    let home = tempdir().unwrap();
    let mut first = Terminal::open(home.path());
    first.ask("'é'.repeat(2)", "'éé'");
    first.press(".exit\r");
    first.expect_clean_exit();
    let mode = fs::metadata(home.path().join(".gyre_repl_history")).unwrap().permissions().mode();
    assert_eq!(mode & 0o777, 0o600);

    Terminal::open(home.path()).ask(&UP.repeat(2), "'éé'");
}

#[test]
fn dying_of_a_signal_gives_the_terminal_back() {
    let home = tempdir().unwrap();
    let mut repl = Terminal::open(home.path());
    repl.press("setTimeout(() => process.kill(process.pid, 'SIGTERM'), 50)\r");
    assert_eq!(repl.repl.wait().unwrap().signal(), Some(15));
    assert!(tcgetattr(&repl.master).unwrap().local_modes.contains(LocalModes::ECHO | LocalModes::ICANON));
}
