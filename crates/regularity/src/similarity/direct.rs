//! Sums the similarities pair by pair, eight at a time.

use std::ops::Range;

use entrograph_core::{Control, Result};
use entrograph_numerics::map_tasks;
use fearless_simd::{Level, dispatch, f64x8, prelude::*, u64x8};
use fearless_simd_macros::simd;

use super::shapes::{LANES, Shapes};

/// No similarity falls below 2 to the minus this, so none is a slow subnormal number.
pub(super) const LEAST_EXPONENT: f64 = 1000.0;
const ROWS_PER_TASK: usize = 128;
const LEAST_PARALLEL_PAIRS: usize = 1_000_000;

/// The sum of 2^-(d^exponent) over the pairs within `first`, or between `first` and `second`.
/// It may leave out pairs whose d^exponent exceeds `cutoff`.
pub(super) fn sum_directly(
    level: Level,
    first: &Shapes,
    second: Option<&Shapes>,
    exponent: f64,
    cutoff: f64,
    control: &Control,
) -> Result<f64> {
    let targets = second.unwrap_or(first);
    let reach = cutoff.powf(exponent.recip());
    let pairs = Pairs { first, targets, within: second.is_none(), exponent, reach };
    let parallel = first.len().saturating_mul(targets.len()) >= LEAST_PARALLEL_PAIRS;
    let sums = map_tasks(first.len().div_ceil(ROWS_PER_TASK), parallel, |task| {
        let rows = task * ROWS_PER_TASK..first.len().min((task + 1) * ROWS_PER_TASK);
        let sum = dispatch!(level, simd => sum_rows(simd, &pairs, rows.clone(), control))?;
        control.advance(rows.len()).map(|()| sum)
    })?;
    Ok(sums.iter().sum())
}

struct Pairs<'a> {
    first: &'a Shapes,
    targets: &'a Shapes,
    /// Whether the two sets are one, so that each pair counts once.
    within: bool,
    exponent: f64,
    reach: f64,
}

impl Pairs<'_> {
    /// The targets that are within reach of a row on the first coordinate.
    fn candidates(&self, row: usize) -> Range<usize> {
        let key = self.first.columns()[0][row];
        let keys = &self.targets.columns()[0][..self.targets.len()];
        let end = keys.partition_point(|other| other - key <= self.reach);
        if self.within { row + 1..end } else { keys.partition_point(|k| key - k > self.reach)..end }
    }
}

#[simd]
fn sum_rows<S: Simd>(
    simd: S,
    pairs: &Pairs<'_>,
    rows: Range<usize>,
    control: &Control,
) -> Result<f64> {
    let mut total = f64x8::splat(simd, 0.0);
    for row in rows {
        control.check()?;
        total += match pairs.first.columns().len() {
            1 => sum_row::<S, 1>(simd, pairs, row),
            3 => sum_row::<S, 3>(simd, pairs, row),
            _ => sum_row::<S, 4>(simd, pairs, row),
        };
    }
    Ok(total.to_array().iter().sum())
}

/// The loop over the first `UNROLLED` coordinates is unrolled.
#[simd]
fn sum_row<S: Simd, const UNROLLED: usize>(simd: S, pairs: &Pairs<'_>, row: usize) -> f64x8<S> {
    let candidates = pairs.candidates(row);
    let (ours, theirs) = (pairs.first.columns(), pairs.targets.columns());
    let vectors = candidates.len().div_ceil(LANES);
    let axis = |axis: usize| {
        (ours[axis][row], &theirs[axis][candidates.start..].as_chunks::<LANES>().0[..vectors])
    };
    let unrolled: [_; UNROLLED] = std::array::from_fn(axis);
    let rest: Vec<_> = if UNROLLED < 4 { Vec::new() } else { (4..ours.len()).map(axis).collect() };
    let mut sum = f64x8::splat(simd, 0.0);
    for vector in 0..vectors {
        let mut distance = gap(simd, unrolled[0], vector);
        for &axis in &unrolled[1..] {
            distance = distance.max(gap(simd, axis, vector));
        }
        for &axis in &rest {
            distance = distance.max(gap(simd, axis, vector));
        }
        sum += exp2_of_negative(simd, power(simd, distance, pairs.exponent));
    }
    sum
}

#[inline(always)]
fn gap<S: Simd>(simd: S, (ours, theirs): (f64, &[[f64; LANES]]), vector: usize) -> f64x8<S> {
    (f64x8::load_array_ref(simd, &theirs[vector]) - ours).abs()
}

#[inline(always)]
fn power<S: Simd>(simd: S, base: f64x8<S>, exponent: f64) -> f64x8<S> {
    match exponent {
        2.0 => base * base,
        1.0 => base,
        _ => uncommon_power(simd, base, exponent),
    }
}

#[inline(always)]
fn uncommon_power<S: Simd>(simd: S, base: f64x8<S>, exponent: f64) -> f64x8<S> {
    if exponent.fract() != 0.0 {
        return f64x8::load_array(simd, base.to_array().map(|base| base.powf(exponent)));
    }
    let mut product = base;
    for _ in 1..exponent as u32 {
        product *= base;
    }
    product
}

/// 2^-x for x of 0 or more, to a relative error of 1.1e-12.
#[inline(always)]
fn exp2_of_negative<S: Simd>(simd: S, x: f64x8<S>) -> f64x8<S> {
    /// Interpolates 2^f at the nine Chebyshev points of -1/2 to 1/2; highest power first.
    const COEFFICIENTS: [f64; 9] = [
        1.325497460306718e-6,
        1.531007807039615e-5,
        1.5403457039410448e-4,
        1.3333450573018062e-3,
        9.618129157656703e-3,
        5.5504109412010456e-2,
        2.4022650695821055e-1,
        6.931471805459343e-1,
        1.0,
    ];
    /// Adding this rounds to an integer, and leaves it in the lowest bits.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    let x = x.min(LEAST_EXPONENT);
    let rounded = x + ROUNDER;
    let fraction = (rounded - ROUNDER) - x;
    let mut power = f64x8::splat(simd, COEFFICIENTS[0]);
    for coefficient in &COEFFICIENTS[1..] {
        power = power.mul_add(fraction, *coefficient);
    }
    (power.bitcast::<u64x8<S>>() - (rounded.bitcast::<u64x8<S>>() << 52)).bitcast()
}
