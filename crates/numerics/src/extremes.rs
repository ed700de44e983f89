use crate::simd::vectorized;

/// Separate running extremes vectorise, where one would wait for its own last comparison.
const LANES: usize = 16;

/// The lowest and the highest value, passing over NaN. Without any they are infinity and minus
/// infinity.
pub fn extremes(values: &[f64]) -> (f64, f64) {
    let lower = |low: f64, value: f64| if value < low { value } else { low };
    let higher = |high: f64, value: f64| if value > high { value } else { high };
    let (chunks, rest) = values.as_chunks::<LANES>();
    let (mut lows, mut highs) = ([f64::INFINITY; LANES], [f64::NEG_INFINITY; LANES]);
    vectorized(|| {
        (lows, highs) = chunks.iter().fold((lows, highs), |(lows, highs), chunk| {
            let lows = std::array::from_fn(|lane| lower(lows[lane], chunk[lane]));
            (lows, std::array::from_fn(|lane| higher(highs[lane], chunk[lane])))
        });
    });
    let low = lows.iter().chain(rest).copied().fold(f64::INFINITY, lower);
    (low, highs.iter().chain(rest).copied().fold(f64::NEG_INFINITY, higher))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn extremes_are_found_in_any_place_among_gaps() {
        for place in 0..2 * LANES + 2 {
            let mut values = [f64::NAN; 2 * LANES + 3];
            (values[place], values[place + 1]) = (3.0, -2.0);
            assert_eq!(extremes(&values), (-2.0, 3.0));
        }
        assert_eq!(extremes(&[]), (f64::INFINITY, f64::NEG_INFINITY));
    }
}
