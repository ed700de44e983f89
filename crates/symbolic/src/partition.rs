//! Static encodings: each cuts the number line into intervals.

use std::borrow::Cow;

use entrograph_numerics::{extremes, mean, quantile, simd};
use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;
use rayon::prelude::*;

use crate::order_statistics::sorted_around;
use crate::{Encoding, SymbolParams};

/// Up to this many cuts, comparing with all of them beats a binary search.
const FEW_CUTS: usize = 32;

/// A value's symbol is the number of cuts at or below it.
#[derive(Debug, Clone)]
pub(crate) struct Partition {
    cuts: Vec<f64>,
}

impl Partition {
    /// Fits the static part of an encoding, if it has one, to at least one finite value.
    pub(crate) fn fit(values: &[f64], params: &SymbolParams) -> Option<Self> {
        let cuts = match params.or(Encoding::Mean).encoding {
            Encoding::Auto | Encoding::Mean => vec![mean(values).next_up()],
            Encoding::Median => vec![median_cut(values)],
            Encoding::Thresholds => params.thresholds.iter().map(|cut| cut.next_up()).collect(),
            Encoding::EqualWidth => equal_width_cuts(values, params.bins),
            Encoding::EqualFrequency | Encoding::Mixed => equal_frequency_cuts(values, params.bins),
            Encoding::Discrete => distinct(values).split_off(1),
            Encoding::Increments | Encoding::Ordinal => return None,
        };
        Some(Self { cuts })
    }

    /// Those of the values that decide the fit, which spares joining whole series.
    pub(crate) fn decisive<'v>(values: Cow<'v, [f64]>, params: &SymbolParams) -> Cow<'v, [f64]> {
        match params.encoding {
            _ if values.is_empty() => values,
            Encoding::EqualWidth => <[f64; 2]>::from(extremes(&values)).to_vec().into(),
            Encoding::Discrete => distinct(&values).into(),
            _ => values,
        }
    }

    pub(crate) fn alphabet(&self) -> u64 {
        self.cuts.len() as u64 + 1
    }

    pub(crate) fn cuts(&self) -> &[f64] {
        &self.cuts
    }

    /// Adds `weight` times the symbol of each value to `codes`.
    pub(crate) fn add(&self, level: Level, values: &[f64], weight: u64, codes: &mut [u64]) {
        if self.cuts.len() <= FEW_CUTS {
            return dispatch!(level, simd => add_cuts_passed(simd, &self.cuts, values, weight, codes));
        }
        for (code, value) in codes.iter_mut().zip(values) {
            *code += weight * self.cuts.partition_point(|cut| cut <= value) as u64;
        }
    }
}

#[simd]
fn add_cuts_passed<S: Simd>(_: S, cuts: &[f64], values: &[f64], weight: u64, codes: &mut [u64]) {
    // Each pass loads and stores every code, so it takes three cuts at once: all of four bins.
    let (triples, rest) = cuts.as_chunks::<3>();
    add_groups_passed(triples, values, weight, codes);
    add_groups_passed(rest.as_chunks::<1>().0, values, weight, codes);
}

#[inline(always)]
fn add_groups_passed<const N: usize>(
    groups: &[[f64; N]],
    values: &[f64],
    weight: u64,
    codes: &mut [u64],
) {
    for &cuts in groups {
        for (code, &value) in codes.iter_mut().zip(values) {
            for cut in cuts {
                *code += if cut <= value { weight } else { 0 };
            }
        }
    }
}

/// With nothing above the median, as in bits that are mostly 1, "above" would erase the series.
fn median_cut(values: &[f64]) -> f64 {
    let len = values.len();
    let (sorted, places) = sorted_around(values, &[(len - 1) / 2, len / 2, len - 1]);
    let median = quantile(&sorted[places[0]..=places[1]], 0.5);
    if median == sorted[places[2]] { median } else { median.next_up() }
}

fn equal_width_cuts(values: &[f64], bins: usize) -> Vec<f64> {
    let (low, high) = extremes(values);
    let width = (high - low) / bins as f64;
    let cut = |index: usize| match width.is_finite() {
        true => low + index as f64 * width,
        false => quantile(&[low, high], index as f64 / bins as f64),
    };
    (1..bins).map(cut).collect()
}

/// A cut that falls among equal values moves to their nearer end, unless that empties a side.
fn equal_frequency_cuts(values: &[f64], bins: usize) -> Vec<f64> {
    let rank = |index: usize| (index * values.len()).div_ceil(bins).min(values.len() - 1);
    let (sorted, places) = sorted_around(values, &Vec::from_iter((1..bins).map(rank)));
    let cut = |wanted: usize| {
        let start = sorted.partition_point(|&value| value < sorted[wanted]);
        let end = sorted.partition_point(|&value| value <= sorted[wanted]);
        let move_up = end < sorted.len() && (start == 0 || end - wanted < wanted - start);
        sorted[if move_up { end } else { start }]
    };
    places.into_iter().map(cut).collect()
}

/// The different values, ascending.
fn distinct(values: &[f64]) -> Vec<f64> {
    few_whole_steps(values).unwrap_or_else(|| {
        let mut distinct = values.to_vec();
        distinct.sort_unstable_by(f64::total_cmp);
        distinct.dedup();
        distinct
    })
}

/// The different values, if all lie within 32 whole steps of the first; so all are finite.
/// Ready-made symbols mostly do, and then need no sorting.
pub(crate) fn few_whole_steps(values: &[f64]) -> Option<Vec<f64>> {
    const PART: usize = 1 << 17;
    let least = values.first()? - f64::from(u64::BITS / 2);
    let scan = |part| dispatch!(simd::level(), simd => whole_steps_from(simd, least, part));
    let seen = match values.len() > 2 * PART {
        true => values.par_chunks(PART).map(scan).try_reduce(|| 0, |a, b| Some(a | b))?,
        false => scan(values)?,
    };
    let steps = seen.trailing_zeros()..u64::BITS - seen.leading_zeros();
    Some(steps.filter(|n| seen >> n & 1 == 1).map(|n| least + f64::from(n)).collect())
}

/// The set of n with `least + n` among the values, if every value is of that form with n below 64.
#[simd]
fn whole_steps_from<S: Simd>(_: S, least: f64, values: &[f64]) -> Option<u64> {
    // Adding 2^52 rounds to a whole number and leaves it in the lowest bits.
    const ROUND: f64 = (1u64 << 52) as f64;
    let (mut seen, mut misfits) = (0u64, 0u64);
    for &value in values {
        let rounded = value - least + ROUND;
        let steps = rounded.to_bits() ^ ROUND.to_bits();
        misfits |= steps >> 6 | u64::from(least + (rounded - ROUND) != value);
        seen |= 1 << (steps & 63);
    }
    (misfits == 0).then_some(seen)
}
