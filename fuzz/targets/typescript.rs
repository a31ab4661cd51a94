//! Any text is refused, or keeps its lines and columns and has no type left in it.
#![no_main]

#[allow(dead_code)]
#[path = "../../crates/node/src/module/typescript.rs"]
mod typescript;

use typescript::strip;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let source = String::from_utf8_lossy(input);
    let Ok(stripped) = strip(&source) else { return };
    let widths = |text: &str| text.lines().map(|line| line.encode_utf16().count()).collect::<Vec<_>>();
    assert_eq!(widths(&stripped), widths(&source));
    if let Ok(again) = strip(&stripped) {
        assert_eq!(again, stripped, "from {source:?}");
    }
});
