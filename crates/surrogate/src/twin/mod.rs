//! Twin surrogates (Thiel et al. 2006). Twins are states with the same neighbours.

mod fingerprints;

use std::ops::Range;

use entrograph_core::{Control, Data, Embedding, Error, Result, Rng, Steps, check};
use entrograph_neighbors::RankIntervals;
use entrograph_numerics::{Moments, simd};
use rand::RngExt;
use rand::seq::IndexedRandom;

use self::fingerprints::fingerprints;
use crate::SurrogateParams;

/// In many dimensions, the search for twins comes close to quadratic in the number of states.
const MAX_STATES: usize = 1_000_000;

/// The states of an orbit, and where each may lead.
#[derive(Debug)]
pub(crate) struct Twins {
    /// The time step of each state.
    steps: Vec<usize>,
    /// The class of each state. Twins share one.
    classes: Vec<usize>,
    /// For each class, the states that follow its members.
    successors: Vec<Vec<usize>>,
}

impl Twins {
    pub(crate) fn new(
        data: &Data<'_>,
        params: &SurrogateParams,
        control: &Control,
    ) -> Result<Self> {
        let embedding = Embedding::new(params.dimension, params.delay)?;
        // The columns of a group all have the same gaps.
        let states = embedding.steps(data.series(0))?;
        check::enough_samples(states.len(), 3, "a twin surrogate")?;
        check::within("the number of states for twin surrogates", states.len(), 0..=MAX_STATES)?;
        let mut axes = Vec::new();
        for series in data.iter() {
            let sd = Moments::of(&Steps::present(series)?.gather(series.values(), 0)).sd;
            for coordinate in embedding.columns(series, &states) {
                control.check()?;
                axes.push(RankIntervals::new(
                    &coordinate,
                    params.threshold.unwrap_or(params.r * sd),
                ));
            }
        }
        let twins = Self::from_fingerprints(&states, &fingerprints(simd::level(), &axes, control)?);
        if twins.successors.iter().all(|next| next.len() < 2) {
            return Err(Error::Undefined(
                "no state has a twin, so the surrogates would be copies; change r or the \
                 threshold, or lower the dimension"
                    .into(),
            ));
        }
        Ok(twins)
    }

    fn from_fingerprints(states: &Steps, fingerprints: &[u64]) -> Self {
        let mut distinct = fingerprints.to_vec();
        distinct.sort_unstable();
        distinct.dedup();
        let class = |print: &u64| distinct.partition_point(|other| other < print);
        let classes: Vec<usize> = fingerprints.iter().map(class).collect();
        let mut successors = vec![Vec::new(); distinct.len()];
        let mut first = 0;
        for run in states.runs() {
            for state in first..first + run.len() - 1 {
                successors[classes[state]].push(state + 1);
            }
            first += run.len();
        }
        Self { steps: states.iter().collect(), classes, successors }
    }

    /// For every usable step in turn, the step that its value comes from. Each trial starts at a
    /// random state, as does a walk that comes to an end with no twin to go on from.
    pub(crate) fn walk(
        &self,
        usable: &Steps,
        trials: &[Range<usize>],
        rng: &mut Rng,
    ) -> Vec<usize> {
        let mut sources = Vec::new();
        for trial in trials {
            let mut choices: &[usize] = &[];
            for _ in trial.clone() {
                let next = choices.choose(rng).copied();
                let state = next.unwrap_or_else(|| rng.random_range(0..self.steps.len()));
                sources.push(self.steps[state]);
                choices = &self.successors[self.classes[state]];
            }
        }
        usable.gather(&sources, 0).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use entrograph_core::Seed;

    use super::*;

    #[test]
    fn classes_are_the_equal_rows_of_the_recurrence_matrix() {
        let [x, _] = entrograph_models::henon(300, Seed(1));
        let data = Data::new([("x", &x)]).unwrap();
        for dimension in 1..=3 {
            let params = SurrogateParams { dimension, threshold: Some(0.15), ..Default::default() };
            let twins = Twins::new(&data, &params, Control::NONE).unwrap();
            let near = |a: &[f64], b: &[f64]| a.iter().zip(b).all(|(a, b)| (a - b).abs() <= 0.15);
            let row = |a| x.windows(dimension).map(|b| near(a, b)).collect();
            let rows: Vec<Vec<bool>> = x.windows(dimension).map(row).collect();
            for (i, j) in (0..rows.len()).flat_map(|i| (0..i).map(move |j| (i, j))) {
                assert_eq!(twins.classes[i] == twins.classes[j], rows[i] == rows[j]);
            }
        }
    }
}
