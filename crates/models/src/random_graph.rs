use entrograph_core::{Data, Seed};
use entrograph_numerics::Moments;
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::{PairLink, white_noise};

/// A link of a [`RandomGraph`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TrueLink {
    /// The driver's column.
    pub source: usize,
    /// The response's column.
    pub target: usize,
    /// From 1 on.
    pub lag: usize,
    /// Between 0.25 and 0.35, of either sign.
    pub coupling: f64,
    /// Every second link is quadratic.
    pub shape: PairLink,
}

/// Persistent series that drive each other along random links.
///
/// Each is an AR(1) process with unit noise and a coefficient between 0.5 and 0.95, plus its
/// drivers, which enter as in [`ar1_pair`](crate::ar1_pair). There are no cycles, so it is stable.
#[derive(Debug, Clone)]
pub struct RandomGraph {
    /// The series, named `v1`, `v2`, ...
    pub data: Data<'static>,
    /// The links between different series.
    pub links: Vec<TrueLink>,
}

impl RandomGraph {
    /// At least one variable, and at most one link per pair, at a lag from 1 to `max_lag`.
    pub fn new(len: usize, variables: usize, links: usize, max_lag: usize, seed: Seed) -> Self {
        const TRANSIENT: usize = 500;
        let mut rng = seed.rng();
        let mut pairs: Vec<_> = (0..variables)
            .flat_map(|target| (0..target).map(move |source| (source, target)))
            .collect();
        pairs.shuffle(&mut rng);
        let link = |(index, (source, target))| TrueLink {
            source,
            target,
            lag: rng.random_range(1..=max_lag),
            coupling: rng.random_range(0.25..0.35) * if rng.random() { 1.0 } else { -1.0 },
            shape: if index % 2 == 0 { PairLink::Linear } else { PairLink::Quadratic },
        };
        let links: Vec<TrueLink> = pairs.into_iter().take(links).enumerate().map(link).collect();
        let mut columns: Vec<Vec<f64>> = Vec::new();
        for target in 0..variables {
            let mut values = white_noise(TRANSIENT + len, seed.nth(target));
            for link in links.iter().filter(|link| link.target == target) {
                let Moments { mean, sd } = Moments::of(&columns[link.source]);
                for (value, driver) in values.iter_mut().skip(link.lag).zip(&columns[link.source]) {
                    *value += link.coupling * link.shape.drive(driver - mean, sd * sd);
                }
            }
            let a = rng.random_range(0.5..0.95);
            (1..values.len()).for_each(|t| values[t] += a * values[t - 1]);
            columns.push(values);
        }
        let named = columns
            .iter()
            .enumerate()
            .map(|(i, column)| (format!("v{}", i + 1), column[TRANSIENT..].to_vec()));
        Self { data: Data::new(named).expect("at least one variable"), links }
    }
}
