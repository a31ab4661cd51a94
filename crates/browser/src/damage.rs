//! Damaged files for the tests of the decoders.

/// Most of each format's structure is this near its start.
const HEADER_LENGTH: usize = 1400;

pub(crate) fn asset(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../tests/cases/pages/assets/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The file cut short at each place, and with the byte there at either extreme.
pub(crate) fn damaged_copies(name: &str) -> impl Iterator<Item = Vec<u8>> + use<> {
    let file = asset(name);
    (0..file.len().min(HEADER_LENGTH)).flat_map(move |place| {
        let with = |byte| [&file[..place], &[byte], &file[place + 1..]].concat();
        [file[..place].to_vec(), with(0), with(0xff)]
    })
}
