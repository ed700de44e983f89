//! Equation 43 as a mean over parts of a long sample.
//!
//! At a fixed k, the points that are near in Z alone grow in number with the length, and so does
//! the cost of each point. The noise of the estimate depends on k and on the total length, and so
//! is the same in parts.

use entrograph_core::{Control, Result, Seed};
use entrograph_numerics::{map_tasks, middle_ranks, ranks_from_order, sort_order};
use rand::seq::SliceRandom;

use super::Counter;
use crate::Points;
use crate::points::take;

pub(super) struct Parts {
    counters: Vec<Counter>,
    sizes: Vec<usize>,
    /// For each point, its part and its index there.
    places: Vec<[u32; 2]>,
}

impl Parts {
    /// Points go to the `count` parts at random, so that each sees every time and every phase.
    pub(super) fn new(points: &Points, count: usize, k: usize) -> Result<Self> {
        let mut places: Vec<_> = (0..points.len).map(|point| [(point % count) as u32, 0]).collect();
        places.shuffle(&mut Seed(0).rng());
        let mut members = vec![Vec::new(); count];
        for (point, [part, index]) in (0..).zip(&mut places) {
            *index = members[*part as usize].len() as u32;
            members[*part as usize].push(point);
        }
        let counters = map_tasks(count, true, |part| {
            let part = ranked_subset(points, &members[part]);
            Counter::new(&part, &sort_order(&part.y[0]), k)
        })?;
        Ok(Self { counters, sizes: members.iter().map(Vec::len).collect(), places })
    }

    pub(super) fn estimates(&self, shuffles: &[Vec<u32>], control: &Control) -> Result<Vec<f64>> {
        let divide = |index: usize| control.check().map(|()| self.divide(&shuffles[index]));
        let mut divided = map_tasks(shuffles.len(), true, divide)?;
        let mut means = vec![0.0; shuffles.len()];
        for (part, counter) in self.counters.iter().enumerate() {
            let own: Vec<_> =
                divided.iter_mut().map(|all| std::mem::take(&mut all[part])).collect();
            for (mean, estimate) in means.iter_mut().zip(counter.estimates(&own, control)?) {
                *mean += estimate / self.counters.len() as f64;
            }
        }
        Ok(means)
    }

    /// For each part, the ranks that its points have among themselves under `shuffle`.
    fn divide(&self, shuffle: &[u32]) -> Vec<Vec<u32>> {
        let mut ranks: Vec<Vec<u32>> = self.sizes.iter().map(|&size| vec![0; size]).collect();
        let mut next = vec![0; ranks.len()];
        for point in ranks_from_order(shuffle) {
            let [part, index] = self.places[point as usize].map(|place| place as usize);
            ranks[part][index] = next[part];
            next[part] += 1;
        }
        ranks
    }
}

fn ranked_subset(points: &Points, members: &[u32]) -> Points {
    let rank = |column: &Vec<f64>| {
        let values = take(column, members);
        middle_ranks(&values, &sort_order(&values)).into_iter().map(f64::from).collect()
    };
    let [x, y, z] = [&points.x, &points.y, &points.z].map(|group| group.iter().map(rank).collect());
    let exclusion = points.exclusion.among(members);
    Points { x, y, z, exclusion, len: members.len(), tests_trends: false }
}

#[cfg(test)]
mod tests {
    use entrograph_core::{Lagged, Query};
    use entrograph_models::Scenario;
    use entrograph_numerics::mean;

    use super::*;
    use crate::Knn;

    #[test]
    fn the_estimate_is_the_mean_of_plain_estimates_on_the_parts() {
        let data = Scenario::LINKS[0].sample(400, Seed(1));
        let pair = Query::pair(Lagged::new(0, 0), Lagged::new(1, 0));
        for query in [pair.clone(), pair.given([Lagged::new(2, 0)])] {
            let knn = Knn { theiler: 5, ..Knn::default() };
            let mut points = knn.points(&data.sample(&query, 0).unwrap(), Control::NONE).unwrap();
            let parts = Parts::new(&points, 3, 7).unwrap();
            points.y[0].rotate_left(3);
            let shuffle = points.y[0].iter().map(|&rank| rank as u32).collect();
            let plain = [0, 1, 2].map(|part| {
                let members = (0..400).filter(|&point| parts.places[point as usize][0] == part);
                let part = ranked_subset(&points, &members.collect::<Vec<_>>());
                mean(&part.local_values(7, Control::NONE).unwrap())
            });
            let found = parts.estimates(&[shuffle], Control::NONE).unwrap();
            assert!((found[0] - mean(&plain)).abs() < 1e-12, "{found:?} {plain:?}");
        }
    }
}
