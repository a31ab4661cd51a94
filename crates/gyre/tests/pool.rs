//! The pool and the idle loop, seen from outside.

use std::process::Command;

fn gyre(args: &[&str], pool_size: Option<&str>) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gyre"));
    command.args(args).current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).env_remove("UV_THREADPOOL_SIZE");
    let output = command.envs(pool_size.map(|size| ("UV_THREADPOOL_SIZE", size))).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Whether a read in four steps ends before the first of four hashes, which are long enough for a busy machine.
fn read_beats_the_hashes(pool_size: Option<&str>) -> bool {
    let program = "
        const [fs, { pbkdf2 }] = [require('node:fs'), require('node:crypto')];
        const report = (label) => () => { console.log(label); process.exit(); };
        fs.open('Cargo.toml', (_, fd) => fs.fstat(fd, () => fs.read(fd, () => fs.close(fd, report('FS')))));
        for (let i = 0; i < 4; i++) pbkdf2('a', 'b', 1e6, 64, 'sha512', report('Hash'));";
    gyre(&["-e", program], pool_size).starts_with("FS")
}

#[test]
fn by_default_a_read_does_not_wait_for_hashes() {
    assert!(read_beats_the_hashes(None));
}

#[test]
fn in_libuvs_pool_a_read_waits_when_hashes_hold_every_thread() {
    assert!(!read_beats_the_hashes(Some("4")));
}

#[test]
fn in_libuvs_pool_a_spare_thread_serves_the_read() {
    assert!(read_beats_the_hashes(Some("5")));
}

#[test]
fn the_multitask_example_finishes_all_of_its_work() {
    let output = gyre(&["examples/multitask.js", "steps", "localhost"], None);
    let mut labels: Vec<_> = output.lines().filter_map(|line| line.split(':').next()).collect();
    labels.sort_unstable();
    assert_eq!(labels, ["FS", "HTTPS", "Hash", "Hash", "Hash", "Hash"]);
}

#[test]
fn an_idle_loop_sleeps_in_the_kernel() {
    let program = "
        const server = require('node:net').createServer().listen(0, '127.0.0.1');
        const spent = () => process.threadCpuUsage().user + process.threadCpuUsage().system;
        setTimeout(() => {
          const before = spent();
          setTimeout(() => { console.log(spent() - before); server.close(); }, 500);
        }, 1);";
    let microseconds: u64 = gyre(&["-e", program], None).trim().parse().unwrap();
    assert!(microseconds < 50_000, "{microseconds} us of CPU in half a second of waiting");
}
