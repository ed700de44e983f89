//! The functions of the conditions that the regression may use, in groups that it keeps or drops
//! together.

use std::ops::Range;

use entrograph_numerics::quantile;
use ndarray::Array2;

use super::scales::Condition;
use crate::points::take;

enum Term {
    Constant,
    Linear(usize),
    /// Linear in the condition's other scale.
    Alternative(usize),
    Product(usize, usize),
    /// A cubic spline with one inner knot, straight beyond the outer two.
    Spline {
        condition: usize,
        knots: [f64; 3],
    },
    /// A bell around one sample, for interactions of any shape.
    Bump {
        row: usize,
        radius_squared: f64,
    },
}

pub(super) struct Basis<'a> {
    conditions: &'a [Condition],
    terms: Vec<Term>,
    /// The first group holds the constant and the linear terms.
    pub(super) groups: Vec<Range<usize>>,
}

impl<'a> Basis<'a> {
    /// As many groups, simplest first, as a fit to `rows` can afford.
    pub(super) fn new(conditions: &'a [Condition], rows: &[u32]) -> Self {
        let count = conditions.len();
        let mut basis = Self { conditions, terms: Vec::new(), groups: Vec::new() };
        basis.add([Term::Constant].into_iter().chain((0..count).map(Term::Linear)).collect());

        let knots: Vec<Knots> =
            conditions.iter().map(|z| Knots::new(take(&z.main, rows))).collect();
        let splines = |shares: &[f64]| -> Vec<Vec<Term>> {
            let term = |condition: usize, share| Term::Spline {
                condition,
                knots: knots[condition].around(share),
            };
            (0..count)
                .map(|condition| shares.iter().map(|&share| term(condition, share)).collect())
                .collect()
        };
        let bumps = |range: Range<usize>, width: f64| -> Vec<Vec<Term>> {
            // Steps of the golden ratio spread the centres over time without favouring any period.
            let row = |index: usize| {
                rows[((index as f64 * 0.618_033_988_75).fract() * rows.len() as f64) as usize]
            };
            let bump = |index| Term::Bump {
                row: row(index) as usize,
                radius_squared: width * count as f64,
            };
            let wanted = range.step_by(16).filter(|_| (2..=8).contains(&count));
            wanted.map(|first| (first..first + 16).map(bump).collect()).collect()
        };
        let products = (0..count).flat_map(|a| (0..a).map(move |b| vec![Term::Product(a, b)]));
        let tiers: [Vec<Vec<Term>>; 8] = [
            (0..count).map(|z| vec![Term::Product(z, z)]).collect(),
            splines(&[0.5, 0.25, 0.75]),
            (0..count).map(|z| vec![Term::Alternative(z)]).collect(),
            products.take(MOST_TERMS).collect(),
            splines(&[0.125, 0.375, 0.625, 0.875]),
            bumps(0..32, crate::knob("B1", 8.0)),
            splines(
                &[1.0, 3.0, 5.0, 7.0, 9.0, 11.0, 13.0, 15.0].map(|sixteenths| sixteenths / 16.0),
            ),
            bumps(32..64, crate::knob("B2", 3.0)),
        ];
        let budget = MOST_TERMS.min(rows.len() / crate::knob("BUD", 3.0) as usize);
        for tier in tiers {
            // Whole tiers only, so that no condition is favoured.
            if basis.terms.len() + tier.iter().map(Vec::len).sum::<usize>() <= budget {
                tier.into_iter().for_each(|group| basis.add(group));
            }
        }
        basis
    }

    /// The value of each term (by row) at each of the samples `rows` (by column).
    pub(super) fn evaluate(&self, rows: &[u32]) -> Array2<f64> {
        let main: Vec<Vec<f64>> = self.conditions.iter().map(|z| take(&z.main, rows)).collect();
        let mut values = Vec::with_capacity(self.terms.len() * rows.len());
        for term in &self.terms {
            match *term {
                Term::Constant => values.extend(rows.iter().map(|_| 1.0)),
                Term::Linear(z) => values.extend(&main[z]),
                Term::Alternative(z) => values.extend(take(&self.conditions[z].alternative, rows)),
                Term::Product(a, b) => {
                    values.extend(main[a].iter().zip(&main[b]).map(|(a, b)| a * b))
                }
                Term::Spline { condition, knots } => {
                    values.extend(main[condition].iter().map(spline(knots)))
                }
                Term::Bump { row, radius_squared } => {
                    let start = values.len();
                    values.resize(start + rows.len(), 1.0);
                    for (column, condition) in main.iter().zip(self.conditions) {
                        let (centre, scale) = (condition.main[row], radius_squared.recip());
                        values[start..]
                            .iter_mut()
                            .zip(column)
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

const MOST_TERMS: usize = 128;

/// Where one condition's knots go.
struct Knots {
    sorted: Vec<f64>,
    /// The share of the samples beyond each outer knot. Straight ends keep the fit from bending to
    /// single extreme samples.
    tail: f64,
}

impl Knots {
    fn new(mut values: Vec<f64>) -> Self {
        values.sort_unstable_by(f64::total_cmp);
        Self { tail: (4.0 / values.len() as f64).clamp(0.002, 0.25), sorted: values }
    }

    /// The outer knots, and an inner one halfway between even spacing and even counts.
    fn around(&self, share: f64) -> [f64; 3] {
        let (first, last) =
            (quantile(&self.sorted, self.tail), quantile(&self.sorted, 1.0 - self.tail));
        let by_count = quantile(&self.sorted, self.tail + share * (1.0 - 2.0 * self.tail));
        [first, 0.5 * (by_count + first + share * (last - first)), last]
    }
}

fn spline([first, inner, last]: [f64; 3]) -> impl Fn(&f64) -> f64 {
    let share = if last > first { (last - inner) / (last - first) } else { 0.0 };
    move |z| {
        positive(z - inner).powi(3)
            - share * positive(z - first).powi(3)
            - (1.0 - share) * positive(z - last).powi(3)
    }
}

/// Unlike `max`, this compiles to one vector instruction.
fn positive(value: f64) -> f64 {
    if value > 0.0 { value } else { 0.0 }
}
