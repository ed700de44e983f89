//! The functions of the conditions that the regression may use, in groups that it keeps or drops
//! together.

use std::ops::Range;

use ndarray::Array2;

use super::directions::principal_directions;
use super::scales::Condition;
use super::spline::{Knots, Spline, positive};
use crate::points::take;

const MOST_TERMS: usize = 128;
/// Each term needs this many samples.
const SAMPLES_PER_TERM: usize = 2;

enum Term {
    Constant,
    Linear(usize),
    /// Linear in the condition's other scale.
    Alternative(usize),
    Product(usize, usize),
    /// Along a condition or, one past the last of them, along the first direction.
    Spline(usize, Spline),
    /// A bell around one sample, for interactions of any shape.
    Bump {
        centre: Vec<f64>,
        radius_squared: f64,
    },
}

pub(super) struct Basis<'a> {
    conditions: &'a [Condition],
    /// Weighted sums of the conditions, along which the response is known to curve most.
    directions: Vec<Vec<f64>>,
    terms: Vec<Term>,
    /// The first two groups hold the constant and the linear terms.
    pub(super) groups: Vec<Range<usize>>,
}

type Tier = Vec<Vec<Term>>;

impl<'a> Basis<'a> {
    /// As many groups, simplest first, as a fit to `rows` can afford. `directions` may be empty.
    pub(super) fn new(
        conditions: &'a [Condition],
        directions: Vec<Vec<f64>>,
        rows: &[u32],
    ) -> Self {
        let count = conditions.len();
        let mut basis = Self { conditions, directions, terms: Vec::new(), groups: Vec::new() };
        basis.add(vec![Term::Constant]);
        basis.add((0..count).map(Term::Linear).collect());

        let axes = basis.axes(rows, None);
        let knots: Vec<Knots> = axes.iter().take(count + 1).map(|axis| Knots::new(axis)).collect();
        let is_directed = axes.len() > count;
        let splines = |axes: Range<usize>, pieces: usize, step: usize| -> Tier {
            let term = |axis: usize, knot: usize| {
                Term::Spline(axis, knots[axis].spline(knot as f64 / pieces as f64))
            };
            axes.map(|axis| (1..pieces).step_by(step).map(|knot| term(axis, knot)).collect())
                .collect()
        };
        let bumps = |centres: Range<usize>, width: f64| -> Tier {
            // Steps of the golden ratio spread the centres over time without favouring any period.
            let row = |index: usize| {
                ((index as f64 * 0.618_033_988_75).fract() * rows.len() as f64) as usize
            };
            let (space, radius_squared) = if is_directed {
                (&axes[count..], width * 0.6)
            } else {
                (&axes[..], width * count as f64)
            };
            let bump = |index| Term::Bump {
                centre: space.iter().map(|axis| axis[row(index)]).collect(),
                radius_squared,
            };
            let firsts = centres.step_by(16).filter(|_| is_directed || (2..=8).contains(&count));
            firsts.map(|first| (first..first + 16).map(bump).collect()).collect()
        };
        let products = (0..count).flat_map(|a| (0..a).map(move |b| vec![Term::Product(a, b)]));
        let (finer, wide_bumps) = (splines(0..count, 8, 2), bumps(0..32, 5.0));
        // Until interactions are known, fine curves along single conditions must not pass for them.
        let [sooner, later] = if is_directed { [wide_bumps, finer] } else { [finer, wide_bumps] };
        let tiers = [
            splines(count..knots.len(), 10, 1),
            (0..count).map(|z| vec![Term::Product(z, z)]).collect(),
            splines(0..count, 4, 1),
            (0..count).map(|z| vec![Term::Alternative(z)]).collect(),
            products.take(MOST_TERMS).collect(),
            sooner,
            later,
            bumps(32..64, 2.5),
            splines(0..count, 16, 2),
        ];
        let budget = MOST_TERMS.min(rows.len() / SAMPLES_PER_TERM);
        for tier in tiers {
            // Whole tiers only, so that no condition is favoured.
            if basis.terms.len() + tier.iter().map(Vec::len).sum::<usize>() <= budget {
                tier.into_iter().for_each(|group| basis.add(group));
            }
        }
        basis
    }

    /// Whether the terms of `group` involve several conditions at once.
    pub(super) fn is_interaction(&self, group: &Range<usize>) -> bool {
        match self.terms[group.start] {
            Term::Product(a, b) => a != b,
            Term::Bump { .. } => true,
            _ => false,
        }
    }

    /// The value of each term (by row) at each of the samples `rows` (by column).
    pub(super) fn evaluate(&self, rows: &[u32]) -> Array2<f64> {
        self.evaluate_at(&self.axes(rows, None), rows)
    }

    /// The directions in which the slopes of the fits with these coefficients vary most.
    pub(super) fn main_directions(&self, fits: &[Vec<f64>], rows: &[u32]) -> Vec<Vec<f64>> {
        let rows: Vec<u32> = rows.iter().copied().step_by(rows.len().div_ceil(256)).collect();
        let design = self.evaluate(&rows);
        let slopes_along = |axis: usize| -> Vec<f64> {
            let change = self.evaluate_at(&self.axes(&rows, Some(axis)), &rows) - &design;
            let centred = |fit: &Vec<f64>| {
                let slopes = super::regression::predict(&change, fit);
                let mean = entrograph_numerics::mean(&slopes);
                slopes.into_iter().map(move |slope| slope - mean)
            };
            fits.iter().flat_map(centred).collect()
        };
        principal_directions(&(0..self.conditions.len()).map(slopes_along).collect::<Vec<_>>())
    }

    /// At `rows`: each axis alone, all the conditions, and all the directions.
    pub(super) fn spaces(&self, rows: &[u32]) -> Vec<Vec<Vec<f64>>> {
        let axes = self.axes(rows, None);
        let (conditions, directions) = axes.split_at(self.conditions.len());
        let together = [conditions, directions].into_iter().filter(|space| space.len() > 1);
        axes.chunks(1).take(conditions.len() + 1).chain(together).map(<[_]>::to_vec).collect()
    }

    /// The conditions at `rows`, one of them `nudged` a little, and then their weighted sums.
    fn axes(&self, rows: &[u32], nudged: Option<usize>) -> Vec<Vec<f64>> {
        let mut axes: Vec<Vec<f64>> = self.conditions.iter().map(|z| take(&z.main, rows)).collect();
        nudged.into_iter().for_each(|axis| axes[axis].iter_mut().for_each(|value| *value += 0.05));
        for direction in &self.directions {
            let sum = |row: usize| {
                axes.iter().zip(direction).map(|(axis, weight)| axis[row] * weight).sum()
            };
            axes.push((0..rows.len()).map(sum).collect());
        }
        axes
    }

    fn evaluate_at(&self, axes: &[Vec<f64>], rows: &[u32]) -> Array2<f64> {
        let mut values = Vec::with_capacity(self.terms.len() * rows.len());
        for term in &self.terms {
            match *term {
                Term::Constant => values.extend(rows.iter().map(|_| 1.0)),
                Term::Linear(z) => values.extend(&axes[z]),
                Term::Alternative(z) => values.extend(take(&self.conditions[z].alternative, rows)),
                Term::Product(a, b) => {
                    values.extend(axes[a].iter().zip(&axes[b]).map(|(a, b)| a * b))
                }
                Term::Spline(axis, spline) => {
                    values.extend(axes[axis].iter().map(|&z| spline.at(z)))
                }
                Term::Bump { ref centre, radius_squared } => {
                    let start = values.len();
                    values.resize(start + rows.len(), 1.0);
                    let scale = radius_squared.recip();
                    for (axis, centre) in axes[axes.len() - centre.len()..].iter().zip(centre) {
                        values[start..]
                            .iter_mut()
                            .zip(axis)
                            .for_each(|(v, z)| *v -= (z - centre).powi(2) * scale);
                    }
                    // Close to a Gaussian, without the cost of exp.
                    values[start..].iter_mut().for_each(|v| *v = positive(*v).powi(4));
                }
            }
        }
        Array2::from_shape_vec((self.terms.len(), rows.len()), values)
            .expect("one value per term and row")
    }

    fn add(&mut self, group: Vec<Term>) {
        self.groups.push(self.terms.len()..self.terms.len() + group.len());
        self.terms.extend(group);
    }
}
