//! The statistic of a shuffle test, for many arrangements of Y at once.

mod counter;
mod parts;
mod trends;

use entrograph_core::{Control, Error, Result};
use entrograph_numerics::{ranks_from_order, sort_order};
use rayon::prelude::*;

use crate::Points;
use counter::Counter;
use parts::Parts;
use trends::Trends;

/// The share of the trends' information that is added to the tested statistic. It gains most of
/// their power, and adds little to the noise against which other shapes must stand out.
const TREND_WEIGHT: f64 = 0.5;

/// The estimate of equation 43 as a function of how Y is dealt out among the points.
///
/// On the points of [`Knn::points`](crate::Knn::points), half the information in straight and
/// U-shaped trends between X and Y is added, unless the conditions interact.
pub struct ShuffledEstimates {
    ranks: Vec<u32>,
    counting: Counting,
    trends: Option<Trends>,
}

enum Counting {
    Whole(Box<Counter>),
    InParts(Parts),
}

impl Points {
    /// Prepares estimates with Y rearranged, counting `k` neighbours.
    ///
    /// # Errors
    /// With too few samples for k, or if the points are [trivial](Self::is_trivial).
    pub fn shuffled(&self, k: usize) -> Result<ShuffledEstimates> {
        self.shuffled_within(usize::MAX, k)
    }

    /// The same in a time that grows only in proportion to the length. More than 10,000 points are
    /// dealt at random into equal parts of at most that many, and each part is ranked and counted
    /// on its own. That suits a test, whose shuffles share the bias of the shorter samples.
    ///
    /// # Errors
    /// As [`shuffled`](Self::shuffled), and if a part has too few samples for k.
    pub fn shuffled_in_parts(&self, k: usize) -> Result<ShuffledEstimates> {
        self.shuffled_within(10_000, k)
    }

    fn shuffled_within(&self, largest_part: usize, k: usize) -> Result<ShuffledEstimates> {
        self.check_k(k)?;
        if self.is_trivial() {
            return Err(Error::Undefined("a constant variable has nothing to shuffle".into()));
        }
        let order = sort_order(&self.y[0]);
        // Ranks within a part say nothing of Y's further coordinates, and a very wide Theiler
        // window could leave a part without neighbours.
        let is_divisible = self.y.len() == 1 && self.exclusion.widest() < self.len / 2;
        let counting = match self.len.div_ceil(largest_part) {
            count @ 2.. if is_divisible => Counting::InParts(Parts::new(self, count, k)?),
            _ => Counting::Whole(Box::new(Counter::new(self, &order, k)?)),
        };
        let trends = Trends::new(self, &order);
        Ok(ShuffledEstimates { ranks: ranks_from_order(&order), counting, trends })
    }
}

impl ShuffledEstimates {
    /// The rank of each point's Y (of its first coordinate): the arrangement that was observed.
    pub fn ranks(&self) -> &[u32] {
        &self.ranks
    }

    /// The estimate in nats for each permutation of the [`ranks`](Self::ranks).
    ///
    /// # Panics
    /// May panic if a shuffle is not such a permutation.
    pub fn estimates(&self, shuffles: &[Vec<u32>], control: &Control) -> Result<Vec<f64>> {
        let mut values = match &self.counting {
            Counting::Whole(counter) => counter.estimates(shuffles, control),
            Counting::InParts(parts) => parts.estimates(shuffles, control),
        }?;
        if let Some(trends) = &self.trends {
            let shuffles = values.par_iter_mut().zip(shuffles).with_min_len(32);
            shuffles
                .for_each(|(value, shuffle)| *value += TREND_WEIGHT * trends.information(shuffle));
        }
        Ok(values)
    }
}
