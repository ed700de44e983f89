use entrograph_core::{Column, Control, Estimator, Result, Sample};
use entrograph_neighbors::nearest::Exclusion;
use entrograph_numerics::{map_items, middle_ranks, sort_order, standardized};
use serde::{Deserialize, Serialize};

use crate::{DEFAULT_K, PARALLEL_SAMPLES, Points};

/// What [`Ksg`] does to each coordinate before it measures distances.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Transform {
    /// Nothing: the coordinates should have similar scales.
    #[default]
    None,
    /// Mean 0 and standard deviation 1.
    Standardize,
    /// Ranks; equal values share their middle rank.
    Ranks,
}

/// The textbook nearest-neighbour estimator, equation 43 as written:
///
/// ```text
/// I(X; Y | Z) = psi(k) + mean of [psi(n_z) - psi(n_xz) - psi(n_yz)]
/// ```
///
/// The counts are of points strictly closer, in the maximum norm, than the k-th neighbour in the
/// joint space, and include the point itself. Without conditions this is the first estimator of
/// Kraskov, Stögbauer and Grassberger. Estimates may be negative. It refuses data in which more
/// than k points coincide; [`Knn`](crate::Knn) handles those.
#[derive(Debug, Clone, Copy, PartialEq)]
#[doc(alias = "Kraskov", alias = "CMIknn")]
pub struct Ksg {
    /// The number of neighbours.
    pub k: usize,
    /// What is done to each coordinate first.
    pub transform: Transform,
    /// Samples at most this many time steps apart are not each other's neighbours.
    pub theiler: usize,
}

impl Default for Ksg {
    fn default() -> Self {
        Self { k: DEFAULT_K, transform: Transform::None, theiler: 0 }
    }
}

impl Ksg {
    /// The transformed sample.
    ///
    /// # Errors
    /// With too few samples, or where more than k points coincide.
    pub fn untied_points(&self, sample: &Sample<'_>, control: &Control) -> Result<Points> {
        let points = self.points(sample);
        points.check_k(self.k)?;
        if !points.is_trivial() {
            points.radii(self.k, control)?;
        }
        Ok(points)
    }

    /// Constant coordinates change no distance, and are left out.
    fn points(&self, sample: &Sample<'_>) -> Points {
        let transform = |column: &Column<'_>| {
            let values = &column.values;
            (!column.is_constant()).then(|| match self.transform {
                Transform::None => values.to_vec(),
                Transform::Standardize => standardized(values),
                Transform::Ranks => {
                    middle_ranks(values, &sort_order(values)).into_iter().map(f64::from).collect()
                }
            })
        };
        let groups = map_items(
            &[&sample.x, &sample.y, &sample.z],
            sample.len() >= PARALLEL_SAMPLES,
            |group| group.iter().filter_map(transform).collect(),
        );
        let [x, y, z] = <[_; 3]>::try_from(groups).unwrap_or_default();
        Points {
            tests_trends: false,
            x,
            y,
            z,
            exclusion: Exclusion::theiler(&sample.steps, self.theiler),
            len: sample.len(),
        }
    }
}

impl Estimator for Ksg {
    fn local_values(&self, sample: &Sample<'_>, control: &Control) -> Result<Vec<f64>> {
        self.points(sample).local_values(self.k, control)
    }
}
