//! Makes a failing run simpler.

/// Delta debugging: drops ever smaller stretches of `items` for as long as `fails` holds without them.
/// `fails` may answer with a shorter list than it was given. No single item can be dropped from the result.
pub(crate) fn fewest<T: Clone, E>(
    mut items: Vec<T>,
    mut fails: impl FnMut(Vec<T>) -> Result<Option<Vec<T>>, E>,
) -> Result<Vec<T>, E> {
    let mut stretch = items.len();
    while !items.is_empty() {
        let (mut start, before) = (0, items.len());
        while start < items.len() {
            let rest = [&items[..start], &items[items.len().min(start + stretch)..]].concat();
            match fails(rest)?.filter(|fewer| fewer.len() < items.len()) {
                Some(fewer) => items = fewer,
                None => start += stretch,
            }
        }
        if stretch == 1 && (items.len() == before || before == 1) {
            break;
        }
        stretch = stretch.div_ceil(2).min(items.len());
    }
    Ok(items)
}

/// The first index below `count` at which `fails` holds, given that it does at the last.
pub(crate) fn earliest<E>(count: usize, mut fails: impl FnMut(usize) -> Result<bool, E>) -> Result<usize, E> {
    let (mut low, mut high) = (0, count.saturating_sub(1));
    while low < high {
        let middle = low.midpoint(high);
        if fails(middle)? { high = middle } else { low = middle + 1 }
    }
    Ok(low)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn exactly_the_needed_items_are_left(needs in prop::collection::vec(prop::bool::weighted(0.1), 0..40)) {
            let needed: Vec<_> = (0..needs.len()).filter(|&item| needs[item]).collect();
            let fails = |items: Vec<usize>| Ok::<_, ()>(needed.iter().all(|item| items.contains(item)).then_some(items));
            prop_assert_eq!(fewest((0..needs.len()).collect(), fails), Ok(needed.clone()));
        }

        #[test]
        fn the_threshold_is_found(first in 0..50usize, more in 1..50usize) {
            prop_assert_eq!(earliest(first + more, |index| Ok::<_, ()>(index >= first)), Ok(first));
        }
    }
}
