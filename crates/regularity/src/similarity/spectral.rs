//! Sums Gaussian similarities of templates of two or three values without visiting the pairs.
//!
//! A Gaussian of a difference is a short cosine series, and each term splits into a product:
//! cos(a - b) = cos a cos b + sin a sin b. With one coordinate, a sum over pairs is then the
//! square of a sum over templates.
//!
//! Three coordinates add up to 0, so a pair differs most on one of them exactly when the other two
//! differ in the same direction. For each coordinate in turn, a sweep along the second with a
//! binary tree over the third adds up the terms of just those pairs.

use std::f64::consts::{LN_2, PI};

use entrograph_core::{Control, Result};
use entrograph_numerics::{map_tasks, ranks_from_order, sort_order};
use fearless_simd::{Level, dispatch, f64x8, prelude::*};
use fearless_simd_macros::simd;

use super::shapes::{LANES, Shapes};

/// From this distance on, the similarity is below 1e-15.
const REACH: f64 = 7.1;
/// From this many cycles per unit of distance on, so is its spectrum.
const BANDWIDTH: f64 = 1.56;
/// A vector holds the cosine and the sine of this many harmonics.
const HARMONICS: usize = LANES / 2;
/// Errors are relative to the number of pairs, so a smaller mean similarity would lose digits.
const LEAST_MEAN: f64 = 3e-4;
const LEAST_TEMPLATES: usize = 200;
const LEAST_PARALLEL_TEMPLATES: usize = 1_500;
const TEMPLATES_PER_CHECK: usize = 1 << 14;

/// The sum of 2^-(d^2) over the pairs within `first`, or between `first` and `second`; or nothing
/// if the direct sum would be faster or more precise.
pub(super) fn sum_spectrally(
    level: Level,
    first: &Shapes,
    second: Option<&Shapes>,
    control: &Control,
) -> Result<Option<f64>> {
    let lens = (first.len(), second.map_or(0, Shapes::len));
    if first.columns().len() > 3 || lens.0 < LEAST_TEMPLATES {
        return Ok(None);
    }
    let mut sets = vec![(1.0, vec![first])];
    let mut direct_pairs = pairs_among(lens.0);
    if let Some(second) = second {
        // The pairs between two sets are those of their union, less those within each.
        sets = vec![(1.0, vec![first, second]), (-1.0, vec![first]), (-1.0, vec![second])];
        direct_pairs = lens.0 as f64 * lens.1 as f64 / 2.0;
    }
    let mut total = 0.0;
    for (sign, parts) in sets {
        let cloud = Cloud::new(&parts);
        if cloud.cost_in_pairs() > direct_pairs {
            return Ok(None);
        }
        total += sign * cloud.sum(level, control)?;
    }
    Ok((total >= LEAST_MEAN * pairs_among(lens.0 + lens.1)).then_some(total))
}

fn pairs_among(len: usize) -> f64 {
    len as f64 * (len as f64 - 1.0) / 2.0
}

/// One coordinate, wrapped onto a circle that is long enough to bring no distant values together.
struct Circle {
    /// The position of each template, as a share of the circle.
    turns: Vec<f64>,
    period: f64,
    order: Vec<u32>,
}

impl Circle {
    fn new(values: &[f64]) -> Self {
        let order = sort_order(values);
        let mut turns = vec![0.0; values.len()];
        // Gaps wider than the reach shrink to it, so that a few outliers cost little.
        let (mut anchor, mut anchored_at, mut position) = (values[order[0] as usize], 0.0, 0.0);
        for &index in &order {
            let value = values[index as usize];
            if anchored_at + (value - anchor) > position + REACH {
                (anchor, anchored_at) = (value, position + REACH);
            }
            position = anchored_at + (value - anchor);
            turns[index as usize] = position;
        }
        let period = position + REACH;
        turns.iter_mut().for_each(|turn| *turn /= period);
        Self { turns, period, order }
    }

    /// The number of vectors that hold all the harmonics.
    fn bands(&self) -> usize {
        (self.period * BANDWIDTH) as usize / HARMONICS + 1
    }

    /// The coefficient of a harmonic in the cosine series of 2^-(d^2) - 1.
    fn weight(&self, harmonic: usize) -> f64 {
        let mean = (PI / LN_2).sqrt() / self.period;
        let falloff = (-(PI * harmonic as f64 / self.period).powi(2) / LN_2).exp();
        if harmonic == 0 { mean - 1.0 } else { 2.0 * mean * falloff }
    }
}

/// A set of templates with one coordinate or three.
struct Cloud {
    circles: Vec<Circle>,
    len: usize,
}

impl Cloud {
    fn new(parts: &[&Shapes]) -> Self {
        let circle = |axis: usize| {
            let columns: Vec<_> = parts.iter().map(|p| &p.columns()[axis][..p.len()]).collect();
            Circle::new(&columns.concat())
        };
        let circles: Vec<_> = (0..parts[0].columns().len()).map(circle).collect();
        Self { len: circles[0].turns.len(), circles }
    }

    /// The number of pairs that the direct sum covers in the same time.
    fn cost_in_pairs(&self) -> f64 {
        let levels = if self.circles.len() == 1 { 0 } else { self.len.ilog2() };
        let bands: usize = self.circles.iter().map(Circle::bands).sum();
        self.len as f64 * bands as f64 * f64::from(10 + 2 * levels)
    }

    /// Sums the similarity less 1, and adds the 1 for each pair at the end. Equal templates can be
    /// met by all three sweeps, and in this way add nothing in any of them.
    fn sum(&self, level: Level, control: &Control) -> Result<f64> {
        let mut total = pairs_among(self.len);
        for (axis, circle) in self.circles.iter().enumerate() {
            let sweep = (self.circles.len() == 3).then(|| self.sweep_for(axis));
            let parallel = sweep.is_some() && self.len >= LEAST_PARALLEL_TEMPLATES;
            let sums = map_tasks(circle.bands(), parallel, |band| {
                control.check()?;
                let lanes = match &sweep {
                    Some(sweep) => {
                        dispatch!(level, simd => sum_ordered(simd, sweep, band, control))?
                    }
                    None => dispatch!(level, simd => sum_all(simd, &circle.turns, band)),
                };
                let weighted = |lane: usize| lanes[lane] * circle.weight(harmonic_of(band, lane));
                Ok((0..LANES).map(weighted).sum::<f64>())
            })?;
            total += sums.iter().sum::<f64>();
        }
        Ok(total)
    }

    /// Each template's turn on `axis` and its rank on the third axis, ascending along the second.
    fn sweep_for(&self, axis: usize) -> Vec<(f64, u32)> {
        let [own, second, third] = [0, 1, 2].map(|step| &self.circles[(axis + step) % 3]);
        let ranks = ranks_from_order(&third.order);
        second.order.iter().map(|&i| (own.turns[i as usize], ranks[i as usize])).collect()
    }
}

fn harmonic_of(band: usize, lane: usize) -> usize {
    band * HARMONICS + lane / 2
}

/// In each lane, the sum of the products of the waves of all pairs.
#[simd]
fn sum_all<S: Simd>(simd: S, turns: &[f64], band: usize) -> [f64; LANES] {
    let (mut earlier, mut total) = (f64x8::splat(simd, 0.0), f64x8::splat(simd, 0.0));
    let harmonics = f64x8::from_fn(simd, |lane| harmonic_of(band, lane) as f64);
    for &turn in turns {
        let wave = waves(simd, harmonics, turn);
        total = wave.mul_add(earlier, total);
        earlier += wave;
    }
    total.to_array()
}

/// The same over the pairs whose later template also has the higher rank.
#[simd]
fn sum_ordered<S: Simd>(
    simd: S,
    sweep: &[(f64, u32)],
    band: usize,
    control: &Control,
) -> Result<[f64; LANES]> {
    const SIDES: [(f64, f64); 2] = [(1.0, 0.0), (0.0, 1.0)];
    let zero = f64x8::splat(simd, 0.0);
    let harmonics = f64x8::from_fn(simd, |lane| harmonic_of(band, lane) as f64);
    let leaves = sweep.len().next_power_of_two();
    // Each node of the tree holds the waves of the templates so far under its left child.
    let mut nodes = vec![zero; (leaves + sweep.len()).div_ceil(2)];
    let mut total = zero;
    for stretch in sweep.chunks(TEMPLATES_PER_CHECK) {
        control.check()?;
        for &(turn, rank) in stretch {
            let (wave, mut lower) = (waves(simd, harmonics, turn), zero);
            let mut child = leaves + rank as usize;
            while child > 1 {
                // Multiplying by 0 or 1 is cheaper than a branch that goes either way.
                let ((left, right), node) = (SIDES[child % 2], &mut nodes[child / 2]);
                lower = node.mul_add(right, lower);
                *node = wave.mul_add(left, *node);
                child /= 2;
            }
            total = wave.mul_add(lower, total);
        }
    }
    Ok(total.to_array())
}

/// The cosine (even lanes) and the sine (odd lanes) of each harmonic, up to a fixed sign.
#[inline(always)]
fn waves<S: Simd>(simd: S, harmonics: f64x8<S>, turn: f64) -> f64x8<S> {
    /// The Taylor series of sin(2 pi x) / x in x^2, which is exact to rounding for |x| <= 1/4.
    const SERIES: [f64; 11] = {
        let (mut series, mut term) = ([2.0 * PI; 11], 1);
        while term < series.len() {
            series[term] = -series[term - 1] * 4.0 * PI * PI / (2 * term * (2 * term + 1)) as f64;
            term += 1;
        }
        series
    };
    let shifts = f64x8::load_array(simd, [0.0, 0.25, 0.0, 0.25, 0.0, 0.25, 0.0, 0.25]);
    let phase = harmonics.mul_add(turn, shifts);
    let x = (phase - phase.round_ties_even()).abs() - 0.25;
    let mut sum = f64x8::splat(simd, SERIES[10]);
    for &coefficient in SERIES[..10].iter().rev() {
        sum = sum.mul_add(x * x, coefficient);
    }
    sum * x
}
