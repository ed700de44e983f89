use entrograph_core::Seed;
use rand::RngExt;
use rand::seq::SliceRandom;

/// A sequence of rearrangements that keep a series' serial dependence: first every circular shift
/// once, in random order, and then circular shifts with two stretches swapped.
#[derive(Debug, Clone)]
pub struct Shifts {
    offsets: Vec<u32>,
    seed: Seed,
}

impl Shifts {
    /// For series of `len` values.
    pub fn new(len: usize, seed: Seed) -> Self {
        let mut offsets: Vec<u32> = (1..len as u32).collect();
        offsets.shuffle(&mut seed.rng());
        Self { offsets, seed }
    }

    /// The number of plain shifts that the sequence starts with.
    pub fn plain(&self) -> usize {
        self.offsets.len()
    }

    /// Rearrangement number `index` of `values`.
    ///
    /// # Panics
    /// May panic if they are fewer than the length that the sequence is for.
    pub fn draw<T: Clone>(&self, values: &[T], index: usize) -> Vec<T> {
        if let Some(&offset) = self.offsets.get(index) {
            return [&values[offset as usize..], &values[..offset as usize]].concat();
        }
        let mut rng = self.seed.nth(index).rng();
        let [offset, a, b] = [(); 3].map(|()| rng.random_range(0..=values.len()));
        let mut drawn = [&values[offset..], &values[..offset]].concat();
        drawn[..a.max(b)].rotate_left(a.min(b));
        drawn
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shift_comes_once_and_later_draws_have_few_joins() {
        let (values, shifts): (Vec<usize>, _) = ((0..50).collect(), Shifts::new(50, Seed(1)));
        let mut firsts: Vec<usize> =
            (0..shifts.plain()).map(|index| shifts.draw(&values, index)[0]).collect();
        firsts.sort_unstable();
        assert_eq!(firsts, values[1..]);
        for drawn in (49..99).map(|index| shifts.draw(&values, index)) {
            assert!(drawn.windows(2).filter(|pair| pair[1] != pair[0] + 1).count() <= 3);
            assert_eq!(drawn.iter().sum::<usize>(), values.iter().sum());
        }
    }
}
