use entrograph_core::{Control, Error, Result, check};
use entrograph_neighbors::nearest::{Exclusion, count_closer, kth_distances};
use entrograph_numerics::{digamma_table, map_items};

use crate::PARALLEL_SAMPLES;

/// A sample in the coordinates in which an estimator counts neighbours (equation 43).
#[derive(Debug, Clone)]
pub struct Points {
    pub(crate) x: Vec<Vec<f64>>,
    pub(crate) y: Vec<Vec<f64>>,
    pub(crate) z: Vec<Vec<f64>>,
    pub(crate) exclusion: Exclusion,
    pub(crate) len: usize,
    /// Whether a test may add the information in trends to its statistic.
    pub(crate) tests_trends: bool,
}

impl Points {
    /// Whether X or Y is constant, and so shares exactly no information.
    pub fn is_trivial(&self) -> bool {
        self.x.is_empty() || self.y.is_empty()
    }

    /// The coordinates of the conditions.
    pub fn conditions(&self) -> Vec<&[f64]> {
        slices(&[&self.z])
    }

    /// psi(k) + psi(n_z) - psi(n_xz) - psi(n_yz) at each point, in nats. The counts are of points
    /// strictly closer than the k-th neighbour, the point itself included.
    ///
    /// # Errors
    /// With too few samples for k, or where more than k points coincide.
    pub(crate) fn local_values(&self, k: usize, control: &Control) -> Result<Vec<f64>> {
        self.check_k(k)?;
        if self.is_trivial() {
            return Ok(vec![0.0; self.len]);
        }
        self.local_values_at(&self.y, &self.radii(k, control)?, k, control)
    }

    /// Fails unless every point has k others to choose from.
    pub(crate) fn check_k(&self, k: usize) -> Result<()> {
        check::within("k", k, 1..=u32::MAX as usize)?;
        check::enough_samples(
            self.len,
            k + self.exclusion.widest(),
            format_args!("an estimate with k = {k}"),
        )
    }

    pub(crate) fn radii(&self, k: usize, control: &Control) -> Result<Vec<f64>> {
        let joint = slices(&[&self.x, &self.y, &self.z]);
        require_moderate(&joint)?;
        let radii = kth_distances(&joint, k, &self.exclusion, control)?;
        let ties = tie_report(&radii, k, "use the knn estimator, which handles ties");
        ties.map_or(Ok(radii), |report| Err(Error::InvalidData(report)))
    }

    pub(crate) fn local_values_at(
        &self,
        y: &[Vec<f64>],
        radii: &[f64],
        k: usize,
        control: &Control,
    ) -> Result<Vec<f64>> {
        let count =
            |groups: &[&[Vec<f64>]]| count_closer(&slices(groups), radii, &self.exclusion, control);
        let spaces: [&[&[Vec<f64>]]; 3] = [&[&self.z], &[&self.x, &self.z], &[y, &self.z]];
        let counts = map_items(&spaces, self.len >= PARALLEL_SAMPLES, |space| count(space));
        let counts = counts.into_iter().collect::<Result<Vec<_>>>()?;
        let digamma = digamma_table(self.len);
        let psi = |space: usize, point: usize| digamma[counts[space][point] as usize + 1];
        Ok((0..self.len)
            .map(|point| digamma[k] + psi(0, point) - psi(1, point) - psi(2, point))
            .collect())
    }
}

/// Distances between such values would overflow.
pub(crate) fn require_moderate(columns: &[&[f64]]) -> Result<()> {
    const LARGEST: f64 = 1e290;
    if columns.iter().all(|column| column.iter().all(|value| value.abs() <= LARGEST)) {
        return Ok(());
    }
    Err(Error::InvalidData(format!(
        "values beyond {LARGEST:e} are too large to compare; rescale them"
    )))
}

/// A radius of 0 leaves the density, and with it the estimate, undefined. Says so, if there is one.
pub(crate) fn tie_report(radii: &[f64], k: usize, remedy: &str) -> Option<String> {
    let tied = radii.iter().filter(|&&radius| radius == 0.0).count();
    (tied > 0).then(|| {
        format!("{tied} samples each coincide with k = {k} or more others, so their neighbour distance is 0; {remedy}")
    })
}

pub(crate) fn slices<'a>(groups: &[&'a [Vec<f64>]]) -> Vec<&'a [f64]> {
    groups.iter().copied().flatten().map(Vec::as_slice).collect()
}

pub(crate) fn take(values: &[f64], indices: &[u32]) -> Vec<f64> {
    indices.iter().map(|&index| values[index as usize]).collect()
}
