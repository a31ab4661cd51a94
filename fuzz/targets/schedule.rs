//! Any text is refused, or gives a schedule that reads back the same.
#![no_main]

use gyre_control::Schedule;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Ok(schedule) = Schedule::parse(&String::from_utf8_lossy(input)) {
        assert!(schedule.order.iter().all(|&index| index < schedule.labels.len()));
        assert_eq!(Schedule::parse(&schedule.to_json()), Ok(schedule));
    }
});
