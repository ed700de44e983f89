//! The total fuzzy similarity of all pairs of templates.

mod direct;
mod shapes;
mod spectral;

use entrograph_core::{Control, Result};
use entrograph_neighbors::Matches;
use entrograph_numerics::simd;

use self::direct::{LEAST_EXPONENT, sum_directly};
use self::shapes::Shapes;
use self::spectral::sum_spectrally;
use crate::input::Prepared;

/// A total below this is made of similarities that have underflowed.
const LEAST_TOTAL: f64 = 1e-280;

/// The similarity exp(-(d / width)^exponent) at distance d.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Decay {
    pub(crate) width: f64,
    pub(crate) exponent: f64,
}

/// The sums over all pairs, for templates of `m` values and of `m + 1`.
pub(crate) fn total_similarity(
    prepared: &Prepared<'_>,
    decay: Decay,
    control: &Control,
) -> Result<Matches<f64>> {
    let m = prepared.settings.m;
    control.add_work(2 * prepared.first.len());
    let total = |length| total_for_length(prepared, length, decay, control);
    Ok(Matches { plain: total(m)?, extended: total(m + 1)? })
}

fn total_for_length(
    prepared: &Prepared<'_>,
    length: usize,
    decay: Decay,
    control: &Control,
) -> Result<f64> {
    let pairs = prepared.pairs() as f64;
    let first = Shapes::new(&prepared.first, length, decay)?;
    let second = prepared.second.as_ref().map(|t| Shapes::new(t, length, decay)).transpose()?;
    if first.all_equal_to(second.as_ref().unwrap_or(&first)) {
        return control.advance(first.len()).map(|()| pairs);
    }
    if decay.exponent == 2.0
        && let Some(total) = sum_spectrally(simd::level(), &first, second.as_ref(), control)?
    {
        return control.advance(first.len()).map(|()| total);
    }
    let sum = |cutoff, control| {
        sum_directly(simd::level(), &first, second.as_ref(), decay.exponent, cutoff, control)
    };
    // The pairs past this cutoff add less than 2^-40 in all, which shows only in a tiny total.
    let total = sum(40.0 + pairs.log2(), control)?;
    if total >= 1.0 {
        return Ok(total);
    }
    let total = sum(LEAST_EXPONENT, &control.inner())?;
    Ok(if total < LEAST_TOTAL { 0.0 } else { total })
}

#[cfg(test)]
mod tests {
    use entrograph_core::{Embedding, Seed};
    use entrograph_models::ar1;
    use entrograph_neighbors::Templates;

    use super::*;

    #[test]
    fn both_sums_agree_on_every_simd_level() {
        let smooth = ar1(4_000, 0.9, Seed(1));
        let rounded: Vec<f64> = smooth.iter().map(|value| value.round()).collect();
        let embedding = Embedding::new(2, 1).unwrap();
        let shapes = |values: &[f64], length| {
            let templates = Templates::extendable(values.into(), embedding).unwrap();
            Shapes::new(&templates, length, Decay { width: 0.5, exponent: 2.0 }).unwrap()
        };
        for length in [2, 3] {
            let (smooth, rounded) = (shapes(&smooth, length), shapes(&rounded, length));
            for (first, second) in [(&smooth, None), (&rounded, None), (&smooth, Some(&rounded))] {
                let direct = |level| sum_directly(level, first, second, 2.0, 64.0, Control::NONE);
                let expected = direct(simd::level()).unwrap();
                for (name, level) in simd::available_levels() {
                    let spectral = sum_spectrally(level, first, second, Control::NONE).unwrap();
                    for total in [direct(level).unwrap(), spectral.expect("the series should pay")]
                    {
                        assert!(
                            (total / expected - 1.0).abs() < 3e-12,
                            "{name}: {total} {expected}"
                        );
                    }
                }
            }
        }
    }
}
