//! The schedule file: what is written reads back, and no damage makes reading panic.

use gyre_control::{Change, Changed, Op, Pin, Schedule, ScheduleError};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

fn op() -> impl Strategy<Value = Op> {
    (".{0,8}", ".{0,8}", any::<(u32, u32)>()).prop_map(|(what, site, (nth, event))| Op { what, site, nth, event })
}

fn changed() -> impl Strategy<Value = Changed> {
    use Change::*;
    let kinds = [StartLate, FinishLate, StallBefore, StallAfter, Split, Pick, |_| Early];
    (op(), 0..kinds.len(), any::<u32>()).prop_map(move |(op, kind, amount)| Changed { op, change: kinds[kind](amount) })
}

prop_compose! {
    fn schedule()(
        (seed, jump_limit, is_whole) in any::<(u64, Option<u64>, bool)>(),
        start_ms in 0..1u64 << 50,
        changes in vec(changed(), 0..4),
        pins in vec((op(), any::<(u64, usize)>()), 0..4),
        labels in vec(".{0,8}", 1..4),
        order in vec(any::<Index>(), 0..9),
    ) -> Schedule {
        let mut pins: Vec<_> = pins.into_iter().map(|(op, (at_nanos, bytes))| Pin { op, at_nanos, bytes }).collect();
        pins.sort_by_key(|pin| pin.at_nanos);
        let order = order.iter().map(|index| index.index(labels.len())).collect();
        Schedule { seed, start_ms, changes, pins, jump_limit, labels, order, is_whole }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_schedule_reads_back_even_with_a_byte_order_mark_and_crlf(schedule in schedule()) {
        let json = schedule.to_json();
        prop_assert_eq!(Schedule::parse(&json), Ok(schedule.clone()));
        prop_assert_eq!(Schedule::parse(&format!("\u{feff}{}", json.replace('\n', "\r\n"))), Ok(schedule));
    }

    #[test]
    fn a_file_that_is_cut_short_is_refused(schedule in schedule(), cut in any::<Index>()) {
        let json = schedule.to_json();
        let start = &json[..json.floor_char_boundary(cut.index(json.trim_end().len()))];
        prop_assert!(matches!(Schedule::parse(start), Err(ScheduleError::Damaged(_))));
    }

    #[test]
    fn a_changed_byte_is_refused_or_gives_a_sound_schedule(schedule in schedule(), at in any::<Index>(), byte in 0..128u8) {
        let mut bytes = schedule.to_json().into_bytes();
        *at.get_mut(&mut bytes) = byte;
        if let Ok(read) = Schedule::parse(&String::from_utf8_lossy(&bytes)) {
            prop_assert!(read.order.iter().all(|&index| index < read.labels.len()));
            prop_assert!(read.pins.is_sorted_by_key(|pin| pin.at_nanos));
        }
    }
}

#[test]
fn a_misspelt_field_is_named() {
    let fault = Schedule::parse(&Schedule::default().to_json().replace("changes", "chnges")).unwrap_err();
    assert!(fault.to_string().contains("unknown field `chnges`"), "{fault}");
}
