//! The complexity-entropy plane.

use entrograph_core::{Result, Series, check};
use entrograph_symbolic::MAX_ORDER;
use serde::{Deserialize, Serialize};

use crate::PermutationParams;
use crate::bisect::boundary;
use crate::distribution::{jensen_shannon_term, surprise};
use crate::permutation::Patterns;

/// The result of [`complexity_entropy`]: a point in the plane.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ComplexityEntropy {
    /// The Jensen-Shannon complexity.
    pub value: f64,
    /// The permutation entropy over its largest possible value.
    pub entropy: f64,
    /// The patterns counted.
    pub samples: usize,
    /// The parameters.
    pub params: PermutationParams,
}

/// The normalised permutation entropy H and the Jensen-Shannon complexity Q H.
///
/// Q is the Jensen-Shannon divergence of the pattern frequencies from equal ones, over its
/// largest possible value. The complexity is 0 for both perfect order and white noise.
///
/// ```
/// let ramp = [1.0, 2.0, 3.0, 4.0, 5.0];
/// let point = entrograph_information::complexity_entropy(&ramp, &Default::default())?;
/// assert_eq!((point.entropy, point.value), (0.0, 0.0));
/// # Ok::<(), entrograph_core::Error>(())
/// ```
///
/// # Errors
/// As [`permutation_entropy`](crate::permutation_entropy), and if weighted patterns have no weight.
#[doc(alias = "statistical_complexity", alias = "causality_plane")]
pub fn complexity_entropy<'a>(
    series: impl Into<Series<'a>>,
    params: &PermutationParams,
) -> Result<ComplexityEntropy> {
    let patterns = Patterns::of(series.into(), params)?;
    let groups: Vec<_> =
        patterns.distribution()?.probabilities().iter().map(|&p| (p, 1.0)).collect();
    let plane = Plane { possible: patterns.possible as f64 };
    Ok(ComplexityEntropy {
        value: plane.complexity(&groups),
        entropy: plane.entropy(&groups),
        samples: patterns.samples,
        params: params.clone(),
    })
}

/// The range of complexities that are possible at one entropy.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct ComplexityBound {
    /// The normalised entropy.
    pub entropy: f64,
    /// The least complexity: one pattern stands out, and the others are equally frequent.
    pub lowest: f64,
    /// The greatest: some patterns are equally frequent, one is rarer and the rest are missing.
    pub highest: f64,
}

/// The bounding curves of the plane for patterns of `order`, at `points` evenly spaced
/// entropies from 0 to 1.
///
/// # Errors
/// If the order is outside 2 to 20, or the points outside 2 to 100,000.
pub fn complexity_bounds(order: usize, points: usize) -> Result<Vec<ComplexityBound>> {
    check::within("order", order, 2..=MAX_ORDER)?;
    check::within("points", points, 2..=100_000)?;
    let plane = Plane { possible: (1..=order).map(|n| n as f64).product() };
    Ok((0..points).map(|index| plane.bound(index as f64 / (points - 1) as f64)).collect())
}

/// Distributions are given as groups of (probability, how many patterns have it).
struct Plane {
    possible: f64,
}

impl Plane {
    fn entropy(&self, groups: &[(f64, f64)]) -> f64 {
        groups.iter().fold(0.0, |sum, &(p, size)| sum + size * surprise(p)) / self.possible.ln()
    }

    fn complexity(&self, groups: &[(f64, f64)]) -> f64 {
        self.entropy(groups) * self.divergence(groups) / self.divergence(&[(1.0, 1.0)])
    }

    fn divergence(&self, groups: &[(f64, f64)]) -> f64 {
        let missing = self.possible - groups.iter().map(|group| group.1).sum::<f64>();
        let term = |&(p, size): &(f64, f64)| size * jensen_shannon_term(p, 1.0 / self.possible);
        groups.iter().map(term).sum::<f64>() + term(&(0.0, missing))
    }

    fn bound(&self, entropy: f64) -> ComplexityBound {
        // One pattern has the probability p and `others` share the rest. The entropy rises as p
        // moves from `start` to the point where all are equal.
        let complexity = |others: f64, start: f64| {
            let groups = |p: f64| [(p, 1.0), ((1.0 - p) / others, others)];
            let p = boundary(start, 1.0 / (others + 1.0), |p| self.entropy(&groups(p)) < entropy);
            self.complexity(&groups(p))
        };
        let all_others = self.possible - 1.0;
        let fewest_others = self.possible.powf(entropy).floor().min(all_others);
        let (lowest, highest) = (complexity(all_others, 1.0), complexity(fewest_others, 0.0));
        ComplexityBound { entropy, lowest: lowest.min(highest), highest }
    }
}
