//! The `fmod` behind JavaScript's `%` on numbers past 32 bits, which hashes and random generators use all the time.
//! The general algorithm takes several times as long as one integer division (timers-churn, compute-mixed).

#[unsafe(no_mangle)]
extern "C" fn fmod(dividend: f64, divisor: f64) -> f64 {
    // The conversions saturate at 2^63, which would convert back to itself.
    let whole =
        |number: f64| Some(number as i64).filter(|&whole| whole as f64 == number && (1..i64::MAX).contains(&whole));
    match (whole(dividend), whole(divisor)) {
        (Some(dividend), Some(divisor)) => (dividend % divisor) as f64,
        _ => libm::fmod(dividend, divisor),
    }
}

#[test]
fn agrees_with_the_general_algorithm() {
    let edges = [0.0, 0.5, 1.0, 7.0, 2147483647.0, 1e15, 2f64.powi(53) + 2.0, 2f64.powi(63), 1e300, f64::INFINITY];
    let numbers = || edges.into_iter().flat_map(|number| [number, -number]);
    for (dividend, divisor) in numbers().flat_map(|dividend| numbers().map(move |divisor| (dividend, divisor))) {
        let (ours, general) = (fmod(dividend, divisor), libm::fmod(dividend, divisor));
        assert!(ours.to_bits() == general.to_bits() || ours.is_nan() && general.is_nan(), "{dividend} % {divisor}");
    }
}
