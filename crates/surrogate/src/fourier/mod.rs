//! Surrogates that keep the periodogram. Every column gets the same turn of phase at a frequency,
//! which keeps the cross-spectra too.

mod iaaft;
mod ranking;
mod transform;
mod turns;

use entrograph_core::{Control, Data, Result, Rng};
use entrograph_numerics::{Moments, sort_order, sorted, standardized, tie_groups};
use rand::seq::SliceRandom;
use rand_distr::{Distribution, StandardNormal};
use realfft::RealFftPlanner;
use realfft::num_complex::Complex64;

use self::iaaft::Iaaft;
use self::transform::Transform;
use self::turns::random_turns;
use crate::{SurrogateMethod, SurrogateParams};

/// One unbroken stretch of all columns, prepared for one of the three methods.
#[derive(Debug)]
pub(crate) struct Stretch {
    transform: Transform,
    prepared: Prepared,
}

#[derive(Debug)]
enum Prepared {
    /// The spectrum of each standardised column, and the scale to restore.
    Fourier(Vec<(Vec<Complex64>, Moments)>),
    Aaft(Vec<Sorted>),
    Iaaft(Iaaft),
}

impl Stretch {
    pub(crate) fn new(
        data: &Data<'_>,
        params: &SurrogateParams,
        planner: &mut RealFftPlanner<f64>,
    ) -> Self {
        let transform = Transform::new(data.len(), planner);
        let columns = data.iter().map(|series| series.values());
        let prepared = match params.method {
            SurrogateMethod::Aaft => Prepared::Aaft(columns.map(Sorted::new).collect()),
            SurrogateMethod::Iaaft => {
                Prepared::Iaaft(Iaaft::new(columns, params.iterations, &transform))
            }
            _ => {
                let prepare =
                    |values| (transform.spectrum(standardized(values)), Moments::of(values));
                Prepared::Fourier(columns.map(prepare).collect())
            }
        };
        Self { transform, prepared }
    }

    pub(crate) fn draw(&self, rng: &mut Rng, control: &Control) -> Result<Vec<Vec<f64>>> {
        control.check()?;
        match &self.prepared {
            Prepared::Fourier(columns) => {
                let turns = random_turns(self.transform.len(), rng);
                let restore = |(spectrum, Moments { mean, sd }): &(Vec<_>, _)| {
                    self.turned(spectrum, &turns)
                        .into_iter()
                        .map(|score| mean + sd * score)
                        .collect()
                };
                Ok(columns.iter().map(restore).collect())
            }
            Prepared::Aaft(columns) => {
                let turns = random_turns(self.transform.len(), rng);
                let adjust = |column: &Sorted| {
                    let spectrum = self.transform.spectrum(column.gaussian_copy(rng));
                    arranged(&column.values, &sort_order(&self.turned(&spectrum, &turns)))
                };
                Ok(columns.iter().map(adjust).collect())
            }
            Prepared::Iaaft(iaaft) => iaaft.draw(&self.transform, rng, control),
        }
    }

    fn turned(&self, spectrum: &[Complex64], turns: &[Complex64]) -> Vec<f64> {
        let len = self.transform.len();
        let scale = (len as f64).recip();
        let bins = spectrum.iter().zip(turns).map(|(bin, turn)| bin * turn * scale);
        let mut values = vec![0.0; len];
        self.transform.inverse(
            &mut bins.collect::<Vec<_>>(),
            &mut values,
            &mut self.transform.scratch(),
        );
        values
    }
}

/// A column's values in ascending order, and the step that each comes from.
#[derive(Debug)]
struct Sorted {
    values: Vec<f64>,
    steps: Vec<u32>,
    ties: Vec<std::ops::Range<usize>>,
}

impl Sorted {
    fn new(column: &[f64]) -> Self {
        let steps = sort_order(column);
        let ties = tie_groups(column, &steps).filter(|group| group.len() > 1).collect();
        Self { values: steps.iter().map(|&step| column[step as usize]).collect(), steps, ties }
    }

    /// Gaussian noise in the rank order of the column. Ties fall at random: by time, they would
    /// make a trend.
    fn gaussian_copy(&self, rng: &mut Rng) -> Vec<f64> {
        let noise: Vec<f64> =
            StandardNormal.sample_iter(&mut *rng).take(self.steps.len()).collect();
        let mut noise = sorted(&noise);
        for group in &self.ties {
            noise[group.clone()].shuffle(rng);
        }
        arranged(&noise, &self.steps)
    }
}

/// Puts `values[n]` at `steps[n]`.
fn arranged(values: &[f64], steps: &[u32]) -> Vec<f64> {
    let mut column = vec![0.0; values.len()];
    for (&value, &step) in values.iter().zip(steps) {
        column[step as usize] = value;
    }
    column
}
