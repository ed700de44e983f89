use entrograph_core::{Control, Result, Seed};
use entrograph_neighbors::nearest::{Exclusion, nearest_neighbors};
use entrograph_numerics::{middle_ranks, sort_order};
use rand::RngExt;
use rand::seq::SliceRandom;

/// How many samples each one may take its value from.
const DONORS: usize = 5;

/// Shuffles that keep a variable's dependence on its conditions (Runge 2018): each sample takes
/// the value of one of its five nearest others in the ranked conditions, reusing as few as possible.
#[derive(Debug, Clone)]
pub struct NeighborShuffle {
    /// The samples in a random order, each with the ranks of its donors' values.
    visits: Vec<(u32, [u32; DONORS])>,
}

impl NeighborShuffle {
    /// For a variable with the given `ranks` (a permutation), and the conditions as columns.
    ///
    /// # Errors
    /// With fewer than six samples, or no conditions.
    ///
    /// # Panics
    /// May panic if the lengths differ, or `ranks` is no permutation.
    pub fn new(
        ranks: &[u32],
        conditions: &[&[f64]],
        seed: Seed,
        control: &Control,
    ) -> Result<Self> {
        let mut rng = seed.rng();
        // Otherwise all the samples with equal conditions would share the same five donors.
        let mut jitter = |column: &&[f64]| {
            let ranks = middle_ranks(column, &sort_order(column));
            ranks.into_iter().map(|rank| f64::from(rank) + 0.25 * rng.random::<f64>()).collect()
        };
        let jittered: Vec<Vec<f64>> = conditions.iter().map(&mut jitter).collect();
        let columns: Vec<&[f64]> = jittered.iter().map(Vec::as_slice).collect();
        let neighbors = nearest_neighbors(&columns, DONORS, &Exclusion::default(), control)?;
        let lists = neighbors.as_chunks::<DONORS>().0.iter();
        let donors = lists.map(|list| list.map(|neighbor| ranks[neighbor.index as usize]));
        let mut visits: Vec<_> = (0..).zip(donors).collect();
        visits.shuffle(&mut rng);
        Ok(Self { visits })
    }

    /// One shuffle, ranked again so that it is a permutation of the ranks.
    pub fn draw(&self, seed: Seed) -> Vec<u32> {
        let len = self.visits.len();
        let mut rng = seed.rng();
        let mut chances = vec![0u8; len];
        rng.fill(&mut chances[..]);
        let (later, earlier) = self.visits.split_at(rng.random_range(0..len));
        let mut uses = vec![0u32; len];
        let mut taken = vec![(0, 0); len];
        for (&(sample, donors), chance) in earlier.iter().chain(later).zip(chances) {
            let unused =
                (0..DONORS).fold(0, |set, i| set | usize::from(uses[donors[i] as usize] == 0) << i);
            let donor = donors[usize::from(PICKS[unused][(usize::from(chance) * 60) >> 8])];
            taken[sample as usize] = (donor, uses[donor as usize]);
            uses[donor as usize] += 1;
        }
        let mut below = 0;
        for count in &mut uses {
            (*count, below) = (below, below + *count);
        }
        taken.into_iter().map(|(donor, turn)| uses[donor as usize] + turn).collect()
    }
}

/// For each set of unused donors, 60 choices that cover its members evenly; all five donors if
/// the set is empty. A table spares the draw an unpredictable branch.
static PICKS: [[u8; 60]; 1 << DONORS] = {
    let mut picks = [[0; 60]; 1 << DONORS];
    let mut set = 0;
    while set < picks.len() {
        let (mut filled, mut donor) = (0, 0);
        while filled < 60 {
            if set == 0 || set >> donor & 1 == 1 {
                picks[set][filled] = donor as u8;
                filled += 1;
            }
            donor = (donor + 1) % DONORS;
        }
        set += 1;
    }
    picks
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draw_is_a_permutation_that_keeps_the_dependence_on_the_conditions() {
        let ranks: Vec<u32> = (0..300).collect();
        let tied: Vec<f64> = ranks.iter().map(|rank| f64::from(rank / 30)).collect();
        let drawn =
            NeighborShuffle::new(&ranks, &[&tied], Seed(1), Control::NONE).unwrap().draw(Seed(2));
        assert!(drawn.iter().zip(&ranks).all(|(a, b)| a / 30 == b / 30));
        assert!(drawn.iter().zip(&ranks).filter(|(a, b)| a == b).count() < 30);
        let mut sorted = drawn;
        sorted.sort_unstable();
        assert_eq!(sorted, ranks);
    }
}
