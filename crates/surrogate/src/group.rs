//! Columns that are randomised together, and what gaps, masks and trials do to them.

use std::ops::Range;

use entrograph_core::{Control, Data, Error, MaskScope, Result, Seed, Steps, check};
use realfft::RealFftPlanner;

use crate::autoregressive::FittedColumn;
use crate::fourier::Stretch;
use crate::output::Column;
use crate::twin::Twins;
use crate::{SurrogateMethod, SurrogateParams, shuffle};

const MIN_SAMPLES: usize = 3;
/// Stretches shorter than this on average leave too little to randomise within them.
const MIN_MEAN_STRETCH: usize = 16;

#[derive(Debug)]
pub(crate) struct Group<'a> {
    /// The columns and trials, with NaN at every step that is not usable in all of them.
    table: Data<'a>,
    usable: Steps,
    trials: Vec<Range<usize>>,
    recipe: Recipe,
}

#[derive(Debug)]
enum Recipe {
    Shuffle,
    Block(Option<usize>),
    Circular,
    Spectral(Vec<Stretch>),
    Autoregressive(Vec<FittedColumn>),
    Twin(Twins),
}

impl<'a> Group<'a> {
    pub(crate) fn new(data: Data<'a>, params: &SurrogateParams, control: &Control) -> Result<Self> {
        let usable = usable_steps(&data)?;
        check::enough_samples(usable.len(), MIN_SAMPLES, "a surrogate")?;
        let table = if usable.len() == data.len() && data.mask().is_none() {
            data
        } else {
            let columns =
                data.iter().map(|series| (series.name(), blanked(series.values(), &usable)));
            with_trials_of(&data, Data::new(columns)?)?.into_owned()
        };
        let recipe = Recipe::new(&table, &usable, params, control)?;
        Ok(Self { trials: table.series(0).trial_ranges(), table, usable, recipe })
    }

    pub(crate) fn columns(&self) -> impl Iterator<Item = &[f64]> {
        self.table.iter().map(|series| series.values())
    }

    pub(crate) fn samples(&self) -> usize {
        self.usable.len()
    }

    /// Writes one surrogate into `output`, which has a place for each column.
    pub(crate) fn draw(
        &self,
        seed: Seed,
        output: &mut [Column<'_>],
        control: &Control,
    ) -> Result<()> {
        let (runs, rng) = (self.usable.runs(), &mut seed.rng());
        match &self.recipe {
            Recipe::Shuffle => {
                for (values, column) in self.columns().zip(output) {
                    // The same stream gives every column the same permutation.
                    let mut values = self.usable.gather(values, 0).into_owned();
                    shuffle::within_trials(&mut values, runs, &self.trials, &mut seed.rng());
                    self.scatter(&values, column);
                }
            }
            Recipe::Block(block) => self.splice(&shuffle::blocks(runs, *block, rng), output),
            Recipe::Circular => self.splice(&shuffle::circular(runs, rng), output),
            Recipe::Twin(twins) => {
                let sources = twins.walk(&self.usable, &self.trials, rng);
                for (values, column) in self.columns().zip(output) {
                    let picked: Vec<f64> = sources.iter().map(|&source| values[source]).collect();
                    self.scatter(&picked, column);
                }
            }
            Recipe::Autoregressive(models) => {
                for (index, (model, column)) in models.iter().zip(output).enumerate() {
                    let values = model.draw(&self.trials, rng);
                    for run in runs {
                        column.write(run.start, self.finite(&values[run.clone()], index)?);
                    }
                }
            }
            Recipe::Spectral(stretches) => {
                for (stretch, run) in stretches.iter().zip(runs) {
                    for (index, values) in stretch.draw(rng, control)?.iter().enumerate() {
                        output[index].write(run.start, self.finite(values, index)?);
                    }
                }
            }
        }
        Ok(())
    }

    /// Writes one of `values` at each usable step.
    fn scatter(&self, mut values: &[f64], column: &mut Column<'_>) {
        for run in self.usable.runs() {
            column.write(run.start, &values[..run.len()]);
            values = &values[run.len()..];
        }
    }

    /// Puts each run together from its `pieces`, which come run by run.
    fn splice(&self, pieces: &[Range<usize>], output: &mut [Column<'_>]) {
        for (values, column) in self.columns().zip(output) {
            let mut pieces = pieces.iter();
            for run in self.usable.runs() {
                while column.step() < run.end
                    && let Some(piece) = pieces.next()
                {
                    column.write(column.step().max(run.start), &values[piece.clone()]);
                }
            }
        }
    }

    fn finite<'v>(&self, values: &'v [f64], column: usize) -> Result<&'v [f64]> {
        if values.iter().fold(true, |all, value| all & (value.abs() <= f64::MAX)) {
            return Ok(values);
        }
        Err(Error::InvalidData(format!(
            "the values of '{}' are so large that its surrogates overflow; rescale them",
            self.table.names()[column]
        )))
    }
}

impl Recipe {
    fn new(
        table: &Data<'_>,
        usable: &Steps,
        params: &SurrogateParams,
        control: &Control,
    ) -> Result<Self> {
        use SurrogateMethod::*;
        if !matches!(params.method, Shuffle | Autoregressive | Twin) {
            require_long_stretches(usable)?;
        }
        Ok(match params.method {
            Shuffle => Self::Shuffle,
            Circular => Self::Circular,
            Block => {
                let longest = usable.runs().iter().map(Range::len).max().unwrap_or(0);
                check::within("block", params.block.unwrap_or(1), 1..=longest - 1)?;
                Self::Block(params.block)
            }
            Fourier | Aaft | Iaaft => {
                let mut planner = RealFftPlanner::new();
                let stretch = |run: &Range<usize>| {
                    control.check()?;
                    Ok(Stretch::new(&table.window(run.clone()), params, &mut planner))
                };
                Self::Spectral(usable.runs().iter().map(stretch).collect::<Result<_>>()?)
            }
            Autoregressive => {
                let fitted =
                    table.iter().map(|column| FittedColumn::new(column, params.order, control));
                Self::Autoregressive(fitted.collect::<Result<_>>()?)
            }
            Twin => Self::Twin(Twins::new(table, params, control)?),
        })
    }
}

/// Under a mask on targets only, lags reach into the masked steps, so they are randomised too.
fn usable_steps(data: &Data<'_>) -> Result<Steps> {
    let present = |data: &Data<'_>| {
        Steps::usable(&data.iter().map(|series| (series, &[0][..])).collect::<Vec<_>>(), 0)
    };
    if data.mask_scope() == MaskScope::Vector {
        return present(data);
    }
    let unmasked = Data::new(data.iter().map(|series| (series.name(), series.values())))?;
    present(&with_trials_of(data, unmasked)?)
}

fn with_trials_of<'a>(data: &'a Data<'_>, table: Data<'a>) -> Result<Data<'a>> {
    match data.trials() {
        Some(labels) => table.with_trials(labels),
        None => Ok(table),
    }
}

fn require_long_stretches(usable: &Steps) -> Result<()> {
    let stretches = usable.runs().len();
    if stretches == 1 || usable.len() >= stretches * MIN_MEAN_STRETCH {
        return Ok(());
    }
    Err(Error::Undefined(format!(
        "gaps, masked steps and trials cut the {} usable steps into {stretches} stretches, but this \
         method works within stretches and needs {MIN_MEAN_STRETCH} steps in each on average; use \
         the method autoregressive or shuffle",
        usable.len()
    )))
}

/// The values at the `usable` steps, and NaN elsewhere.
fn blanked(values: &[f64], usable: &Steps) -> Vec<f64> {
    let mut column = Vec::with_capacity(values.len());
    for run in usable.runs() {
        column.resize(run.start, f64::NAN);
        column.extend_from_slice(&values[run.clone()]);
    }
    column.resize(values.len(), f64::NAN);
    column
}
