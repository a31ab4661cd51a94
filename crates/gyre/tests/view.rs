//! `gyre view`, and its page in headless Chromium. The checks are in `tests/view/page.test.js`.

use std::process::Command;

#[test]
fn the_viewer_works_in_chromium() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gyre"));
    command.arg("page.test.js").current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/view"));
    let output = command.output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{report}");
}
