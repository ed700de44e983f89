//! Samples of X, Y and Z for which it is known whether X and Y are independent given Z.

use std::f64::consts::TAU;

use entrograph_core::{Data, Rng, Seed};
use rand::RngExt;
use rand_distr::{Distribution, Exp1, Poisson, StandardNormal, StudentT};

use crate::{PairLink, ar1, ar1_pair, white_noise};

/// A family of samples for studying a test of conditional independence.
///
/// In the descriptions, Z is standard normal, m is its sum over the root of its dimension, and the
/// noise has unit variance.
#[derive(Debug, Clone, Copy)]
pub struct Scenario {
    /// A short name.
    pub name: &'static str,
    /// What X and Y are.
    pub description: &'static str,
    /// The columns X, Y and then the conditions.
    columns: fn(usize, Seed) -> Columns,
}

type Columns = Vec<Vec<f64>>;

impl Scenario {
    /// A table of `len` rows with the columns `x`, `y`, `z1`, `z2`, ...
    pub fn sample(&self, len: usize, seed: Seed) -> Data<'static> {
        let names =
            ["x".to_owned(), "y".to_owned()].into_iter().chain((1..).map(|i| format!("z{i}")));
        Data::new(names.zip((self.columns)(len, seed.named(self.name))))
            .expect("columns of equal length")
    }

    const fn new(
        name: &'static str,
        description: &'static str,
        columns: fn(usize, Seed) -> Columns,
    ) -> Self {
        Self { name, description, columns }
    }

    /// The families in which X and Y are independent given Z.
    pub const NULLS: &[Self] = &[
        Self::new("linear", "2m + noise, 3 conditions", |n, s| {
            responses(normal(3, n, s), s, |z, r| 2.0 * m(z) + noise(r))
        }),
        Self::new("many", "m + noise, 6 conditions", |n, s| {
            responses(normal(6, n, s), s, |z, r| m(z) + noise(r))
        }),
        Self::new("square", "m^2 + noise, 3 conditions", |n, s| {
            responses(normal(3, n, s), s, |z, r| m(z).powi(2) + noise(r))
        }),
        Self::new("sine", "1.5 sum of sin(2z) + noise, 3 conditions", |n, s| {
            responses(normal(3, n, s), s, |z, r| {
                1.5 * z.iter().map(|z| (2.0 * z).sin()).sum::<f64>() + noise(r)
            })
        }),
        Self::new("ridge", "1.5 sin(2m) + noise, 3 conditions", |n, s| {
            responses(normal(3, n, s), s, |z, r| 1.5 * (2.0 * m(z)).sin() + noise(r))
        }),
        Self::new("product", "z1 z2 + abs(z3 + z4) + noise, 4 conditions", |n, s| {
            responses(normal(4, n, s), s, |z, r| z[0] * z[1] + (z[2] + z[3]).abs() + noise(r))
        }),
        Self::new("waves", "2 sin(2 z1) cos(z2) + noise, 3 conditions", |n, s| {
            responses(normal(3, n, s), s, |z, r| 2.0 * (2.0 * z[0]).sin() * z[1].cos() + noise(r))
        }),
        Self::new("warped", "tanh and cube of (m + noise / 2), 3 conditions", |n, s| {
            let mut columns = responses(normal(3, n, s), s, |z, r| m(z) + noise(r) / 2.0);
            columns[0].iter_mut().for_each(|x| *x = x.tanh());
            columns[1].iter_mut().for_each(|y| *y = y.powi(3));
            columns
        }),
        Self::new("heavy", "sum of z + noise, all Student t(2), 3 conditions", |n, s| {
            responses(drawn(3, n, s, heavy), s, |z, r| z.iter().sum::<f64>() + heavy(r))
        }),
        Self::new("rounded", "2m + noise, all rounded to integers, 2 conditions", |n, s| {
            responses(drawn(2, n, s, |r| noise(r).round()), s, |z, r| {
                (2.0 * m(z) + noise(r)).round()
            })
        }),
        Self::new("counts", "Poisson with mean exp(0.5 + 0.7m), 2 conditions", |n, s| {
            responses(normal(2, n, s), s, |z, r| {
                Poisson::new((0.5 + 0.7 * m(z)).exp()).map_or(0.0, |p| p.sample(r))
            })
        }),
        Self::new(
            "rain",
            "0 unless m + noise > 0.5, then exp(m / 2) times an exponential, 2 conditions",
            |n, s| {
                responses(normal(2, n, s), s, |z, r| {
                    if m(z) + noise(r) > 0.5 { (m(z) / 2.0).exp() * exponential(r) } else { 0.0 }
                })
            },
        ),
        Self::new("skewed", "sum of log-normal z + exponential noise, 3 conditions", |n, s| {
            responses(drawn(3, n, s, |r| noise(r).exp()), s, |z, r| {
                z.iter().sum::<f64>() + exponential(r)
            })
        }),
        Self::new("spread", "exp(0.7m) times noise, 3 conditions", |n, s| {
            responses(normal(3, n, s), s, |z, r| (0.7 * m(z)).exp() * noise(r))
        }),
        Self::new("mean and spread", "m + (0.3 + abs(z1)) noise, 2 conditions", |n, s| {
            responses(normal(2, n, s), s, |z, r| m(z) + (0.3 + z[0].abs()) * noise(r))
        }),
        Self::new(
            "seasonal",
            "a yearly cycle in mean and spread, given its sine and cosine",
            |n, s| {
                let phases = (0..n).map(|t| TAU * (t % 12) as f64 / 12.0);
                let z =
                    vec![phases.clone().map(f64::sin).collect(), phases.map(f64::cos).collect()];
                responses(z, s, |z, r| {
                    2.0 * z[0] + 2.0 * z[0] * z[1] + (1.0 + 0.5 * z[1]) * noise(r)
                })
            },
        ),
        Self::new("own past", "independent AR(1), a = 0.95, given the target's past", |n, s| {
            let [x, y] = ar1_pair(n + 1, 0.95, 0.0, PairLink::Linear, s);
            vec![x[..n].to_vec(), y[1..].to_vec(), y[..n].to_vec()]
        }),
        Self::new("both pasts", "independent AR(1), a = 0.95, given both parents", |n, s| {
            pair(n, 0.95, 0.0, PairLink::Linear, s)
        }),
        Self::new("persistent", "independent AR(1), a = 0.9, no conditions", |n, s| {
            persistent(2, n, s)
        }),
        Self::new("persistent three", "three independent AR(1), a = 0.9", |n, s| {
            persistent(3, n, s)
        }),
        Self::new("persistent driver", "z + noise, all AR(1) with a = 0.9", |n, s| {
            let mut columns = persistent(3, n, s);
            let (responses, z) = columns.split_at_mut(2);
            responses
                .iter_mut()
                .for_each(|column| column.iter_mut().zip(&z[0]).for_each(|(value, z)| *value += z));
            columns
        }),
    ];

    /// Families with a weak link: the [`ar1_pair`] with coupling 0.2, given both parents.
    pub const LINKS: &[Self] = &[
        Self::new("persistent link", "a = 0.95, linear", |n, s| {
            pair(n, 0.95, 0.2, PairLink::Linear, s)
        }),
        Self::new("linear link", "a = 0.6, linear", |n, s| pair(n, 0.6, 0.2, PairLink::Linear, s)),
        Self::new("quadratic link", "a = 0.6, quadratic", |n, s| {
            pair(n, 0.6, 0.2, PairLink::Quadratic, s)
        }),
    ];
}

/// Two independent draws of `response` at each row of the conditions, and then the conditions.
fn responses(
    conditions: Columns,
    seed: Seed,
    response: impl Fn(&[f64], &mut Rng) -> f64,
) -> Columns {
    let mut rng = seed.named("responses").rng();
    let rows: Columns =
        (0..conditions[0].len()).map(|t| conditions.iter().map(|z| z[t]).collect()).collect();
    let drawn = [(); 2].map(|()| rows.iter().map(|row| response(row, &mut rng)).collect());
    drawn.into_iter().chain(conditions).collect()
}

/// x(t-1), y(t), x(t-2) and y(t-1).
fn pair(len: usize, a: f64, coupling: f64, link: PairLink, seed: Seed) -> Columns {
    let [x, y] = ar1_pair(len + 2, a, coupling, link, seed);
    [&x[1..=len], &y[2..], &x[..len], &y[1..=len]].map(<[f64]>::to_vec).into()
}

fn persistent(count: usize, len: usize, seed: Seed) -> Columns {
    (0..count).map(|index| ar1(len, 0.9, seed.nth(index))).collect()
}

fn normal(count: usize, len: usize, seed: Seed) -> Columns {
    (0..count).map(|index| white_noise(len, seed.nth(index))).collect()
}

fn drawn(count: usize, len: usize, seed: Seed, draw: fn(&mut Rng) -> f64) -> Columns {
    let mut rng = seed.rng();
    (0..count).map(|_| (0..len).map(|_| draw(&mut rng)).collect()).collect()
}

fn m(z: &[f64]) -> f64 {
    z.iter().sum::<f64>() / (z.len() as f64).sqrt()
}

fn noise(rng: &mut Rng) -> f64 {
    rng.sample(StandardNormal)
}

fn exponential(rng: &mut Rng) -> f64 {
    rng.sample(Exp1)
}

fn heavy(rng: &mut Rng) -> f64 {
    rng.sample(StudentT::new(2.0).expect("2 degrees of freedom are valid"))
}
