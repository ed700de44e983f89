use entrograph_core::{Column, Control, Estimator, Result, Sample, Seed};
use entrograph_neighbors::nearest::Exclusion;
use entrograph_numerics::{
    map_items, mean, middle_ranks, ranks_from_order, sort_order, tie_groups,
};
use rand::seq::SliceRandom;

use crate::residual::{self, Ordered};
use crate::{DEFAULT_K, PARALLEL_SAMPLES, Points};

/// The default estimator: equation 43 on what the conditions leave unexplained.
///
/// I(X; Y | Z) does not change when X and Y are shifted or scaled by functions of Z. So a flexible
/// regression first takes out the location and the spread that Z predicts. The residuals are
/// ranked, and the neighbours are then counted as in [`Ksg`](crate::Ksg), still given Z. Ties in X
/// and Y are broken at random, which changes no information; ties in Z are kept.
///
/// # Errors
/// With too few samples, or [`Undefined`](entrograph_core::Error::Undefined) if X or Y is all but
/// a function of Z.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Knn {
    /// The number of neighbours. By default 10, and up to 40 for a weak dependence.
    pub k: Option<usize>,
    /// Samples at most this many time steps apart are not each other's neighbours.
    pub theiler: usize,
    /// For breaking ties.
    pub seed: Seed,
}

/// An estimate of [`Knn`], with what it was counted on.
#[derive(Debug, Clone)]
pub struct Measured {
    /// The points as adjusted for measuring.
    pub points: Points,
    /// The number of neighbours that was given or chosen.
    pub k: usize,
    /// The local value at each point, in nats. The estimate is their mean.
    pub local: Vec<f64>,
}

/// The bias of a large k is in proportion to the estimate, while the noise of a small k is not.
/// Below this many nats the noise matters more, unless there are `AMPLE_SAMPLES`.
const WEAK: f64 = 0.08;
const AMPLE_SAMPLES: usize = 20_000;

impl Knn {
    /// The ranked residuals of X and Y, and the ranks of Z.
    pub fn points(&self, sample: &Sample<'_>, control: &Control) -> Result<Points> {
        let len = sample.len();
        let [x, y, z] = [&sample.x, &sample.y, &sample.z]
            .map(|group| -> Vec<_> { group.iter().filter(|c| !c.is_constant()).collect() });
        let exclusion = Exclusion::theiler(&sample.steps, self.theiler);
        let mut points = Points {
            tests_trends: true,
            x: Vec::new(),
            y: Vec::new(),
            z: Vec::new(),
            exclusion,
            len,
        };
        points.check_k(self.k.unwrap_or(DEFAULT_K))?;
        if x.is_empty() || y.is_empty() {
            return Ok(points);
        }
        let parallel = len >= PARALLEL_SAMPLES;
        let responses =
            map_items(&[&x[..], &y].concat(), parallel, |column| self.break_ties(column));
        let conditions =
            map_items(&z, parallel, |column| Ordered { column, order: sort_order(&column.values) });
        let orders = if conditions.is_empty() {
            responses.into_iter().map(|response| response.order).collect()
        } else {
            let residuals = residual::residuals(&responses, x.len(), &conditions, control)?;
            points.tests_trends = residuals.is_additive;
            map_items(&residuals.columns, parallel, |residual| sort_order(residual))
        };
        points.x = orders
            .iter()
            .map(|order| ranks_from_order(order).into_iter().map(f64::from).collect())
            .collect();
        points.y = points.x.split_off(x.len());
        let ranks = |z: &Ordered<'_>| {
            middle_ranks(&z.column.values, &z.order).into_iter().map(f64::from).collect()
        };
        points.z = conditions.iter().map(ranks).collect();
        Ok(points)
    }

    /// The estimate on the [`points`](Self::points) of a sample.
    ///
    /// They are first adjusted in two ways that lower its bias. A test needs neither, since its
    /// shuffles share the bias.
    ///
    /// # Errors
    /// With too few samples for k.
    pub fn measure(&self, mut points: Points, control: &Control) -> Result<Measured> {
        points.tests_trends = false;
        let all = points.x.iter_mut().chain(&mut points.y).chain(&mut points.z);
        all.enumerate().for_each(|(coordinate, ranks)| offset(ranks, coordinate));
        // Little that depends on Z is left, and wider boxes in Z keep those in X and Y narrow.
        let weight = (0.5 / points.z.len().max(1) as f64).sqrt();
        points.z.iter_mut().flatten().for_each(|rank| *rank *= weight);

        let mut k = self.k.unwrap_or(DEFAULT_K);
        let mut local = points.local_values(k, control)?;
        let larger_k = ((points.len - points.exclusion.widest()) / 20).min(40);
        let is_noisy = self.k.is_none() && points.len < AMPLE_SAMPLES && mean(&local) < WEAK;
        if is_noisy && larger_k > k {
            (k, local) = (larger_k, points.local_values(larger_k, control)?);
        }
        Ok(Measured { points, k, local })
    }

    fn break_ties<'a>(&self, column: &'a Column<'a>) -> Ordered<'a> {
        let mut order = sort_order(&column.values);
        let ties: Vec<_> =
            tie_groups(&column.values, &order).filter(|group| group.len() > 1).collect();
        let mut rng = self.seed.named("ties").named(&column.label).rng();
        ties.into_iter().for_each(|group| order[group].shuffle(&mut rng));
        Ordered { column, order }
    }
}

/// Adds to each rank a fixed amount below 1. Distances between whole ranks tie, and strict counts
/// would then fall short. That holds most of all for equal ranks, so each of them gets its own.
fn offset(ranks: &mut [f64], coordinate: usize) {
    let mut holders = vec![0u32; ranks.len()];
    let slot = |rank: f64, len: usize| (rank as usize).min(len - 1);
    ranks.iter().for_each(|&rank| holders[slot(rank, ranks.len())] += 1);
    let (by_rank, by_point) = (Seed(0), Seed(1).nth(coordinate));
    for (point, rank) in ranks.iter_mut().enumerate() {
        *rank += match holders[slot(*rank, holders.len())] {
            1 => (by_rank.nth(*rank as usize).0 >> 44) as f64 / (1 << 20) as f64,
            _ => (by_point.nth(point).0 >> 12) as f64 / (1u64 << 52) as f64,
        };
    }
}

impl Estimator for Knn {
    fn local_values(&self, sample: &Sample<'_>, control: &Control) -> Result<Vec<f64>> {
        Ok(self.measure(self.points(sample, control)?, control)?.local)
    }
}
