//! The iteration of Schreiber and Schmitz: impose the spectrum, impose the values, repeat.

use entrograph_core::{Control, Result, Rng};
use entrograph_numerics::{simd, standardized};
use fearless_simd::{Level, dispatch};
use rand::seq::SliceRandom;
use realfft::num_complex::Complex64;

use super::ranking::Ranking;
use super::{Sorted, Transform, arranged};

#[derive(Debug)]
pub(super) struct Iaaft {
    targets: Vec<Target>,
    iterations: usize,
    level: Level,
}

/// What the surrogate of one column must match. The iteration runs on standard scores, so that
/// no column outweighs another.
#[derive(Debug)]
struct Target {
    sorted: Sorted,
    sorted_scores: Vec<f64>,
    spectrum: Vec<Complex64>,
}

/// The surrogate of one column, as far as it has come.
struct Candidate {
    scores: Vec<f64>,
    ranking: Ranking,
}

/// Buffers that all iterations and columns share.
struct Workspace {
    values: Vec<f64>,
    spectrum: Vec<Complex64>,
    turns: Vec<Complex64>,
    scratch: Vec<Complex64>,
}

impl Iaaft {
    pub(super) fn new<'a>(
        columns: impl Iterator<Item = &'a [f64]>,
        iterations: usize,
        transform: &Transform,
    ) -> Self {
        let target = |column| {
            let (sorted, scores) = (Sorted::new(column), standardized(column));
            let sorted_scores = sorted.steps.iter().map(|&step| scores[step as usize]).collect();
            Target { sorted, sorted_scores, spectrum: transform.spectrum(scores) }
        };
        Self { targets: columns.map(target).collect(), iterations, level: simd::level() }
    }

    pub(super) fn draw(
        &self,
        transform: &Transform,
        rng: &mut Rng,
        control: &Control,
    ) -> Result<Vec<Vec<f64>>> {
        let len = transform.len();
        let mut shuffled: Vec<u32> = (0..len as u32).collect();
        shuffled.shuffle(rng);
        let start = |target: &Target| {
            let steps: Vec<u32> =
                target.sorted.steps.iter().map(|&step| shuffled[step as usize]).collect();
            Candidate {
                scores: arranged(&target.sorted_scores, &steps),
                ranking: Ranking::new(&steps),
            }
        };
        let mut candidates: Vec<Candidate> = self.targets.iter().map(start).collect();
        let bins = vec![Complex64::ZERO; len / 2 + 1];
        let mut work = Workspace {
            values: vec![0.0; len],
            spectrum: bins.clone(),
            turns: bins,
            scratch: transform.scratch(),
        };
        for _ in 0..self.iterations {
            control.check()?;
            if !dispatch!(self.level, _ => self.iterate(&mut candidates, transform, &mut work)) {
                break;
            }
        }
        let finish = |(target, candidate): (&Target, &Candidate)| {
            arranged(&target.sorted.values, &candidate.ranking.steps().collect::<Vec<_>>())
        };
        Ok(self.targets.iter().zip(&candidates).map(finish).collect())
    }

    /// One round. Returns whether any value moved.
    #[inline(always)]
    fn iterate(
        &self,
        candidates: &mut [Candidate],
        transform: &Transform,
        work: &mut Workspace,
    ) -> bool {
        self.find_turns(candidates, transform, work);
        let mut moved = false;
        for (target, candidate) in self.targets.iter().zip(candidates) {
            for ((bin, original), turn) in
                work.spectrum.iter_mut().zip(&target.spectrum).zip(&work.turns)
            {
                *bin = original * turn;
            }
            transform.inverse(&mut work.spectrum, &mut work.values, &mut work.scratch);
            candidate.ranking.update(&work.values);
            candidate.ranking.arrange(&target.sorted_scores, &mut work.values);
            moved |= work.values != candidate.scores;
            std::mem::swap(&mut work.values, &mut candidate.scores);
        }
        moved
    }

    /// At each frequency, the one turn of phase that brings the original spectra of all columns
    /// nearest to the candidates'. For one column that is the candidate's own phase.
    #[inline(always)]
    fn find_turns(&self, candidates: &[Candidate], transform: &Transform, work: &mut Workspace) {
        work.turns.fill(Complex64::ZERO);
        for (target, candidate) in self.targets.iter().zip(candidates) {
            work.values.copy_from_slice(&candidate.scores);
            transform.forward(&mut work.values, &mut work.spectrum, &mut work.scratch);
            for ((turn, bin), original) in
                work.turns.iter_mut().zip(&work.spectrum).zip(&target.spectrum)
            {
                *turn += bin * original.conj();
            }
        }
        for turn in &mut work.turns {
            // The nudge gives a direction to a bin that is exactly 0, without a branch.
            turn.re += 1e-150;
            *turn *= 1.0 / turn.norm_sqr().sqrt();
        }
    }
}

#[cfg(test)]
mod tests {
    use entrograph_core::Seed;

    use super::*;

    #[test]
    fn every_simd_level_makes_the_same_surrogate() {
        let columns = entrograph_models::henon(301, Seed(1));
        let transform = Transform::new(301, &mut realfft::RealFftPlanner::new());
        let draw = |level| {
            let iaaft = Iaaft::new(columns.iter().map(Vec::as_slice), 20, &transform);
            Iaaft { level, ..iaaft }.draw(&transform, &mut Seed(2).rng(), Control::NONE)
        };
        for (name, level) in simd::available_levels() {
            assert_eq!(draw(level), draw(simd::level()), "{name}");
        }
    }
}
