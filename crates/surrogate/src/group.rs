//! Columns that are randomised together, and what gaps, masks and trials do to them.

use std::ops::Range;

use entrograph_core::{Control, Data, Error, MaskScope, Result, Rng, Steps, check};
use realfft::RealFftPlanner;

use crate::autoregressive::FittedColumn;
use crate::fourier::Stretch;
use crate::twin::Twins;
use crate::{SurrogateMethod, SurrogateParams, shuffle};

const MIN_SAMPLES: usize = 3;
/// Stretches shorter than this on average leave too little to randomise within them.
const MIN_MEAN_STRETCH: usize = 16;

#[derive(Debug)]
pub(crate) struct Group {
    /// The columns and trials, with NaN at every step that is not usable in all of them.
    table: Data<'static>,
    usable: Steps,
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

impl Group {
    pub(crate) fn new(
        data: &Data<'_>,
        params: &SurrogateParams,
        control: &Control,
    ) -> Result<Self> {
        let usable = usable_steps(data)?;
        check::enough_samples(usable.len(), MIN_SAMPLES, "a surrogate")?;
        let blanked = data.iter().map(|series| {
            (series.name(), spread(usable.runs(), data.len(), |step| series.values()[step]))
        });
        let table = with_trials_of(data, Data::new(blanked)?)?.into_owned();
        let recipe = Recipe::new(&table, &usable, params, control)?;
        Ok(Self { table, usable, recipe })
    }

    pub(crate) fn columns(&self) -> impl Iterator<Item = &[f64]> {
        self.table.iter().map(|series| series.values())
    }

    pub(crate) fn samples(&self) -> usize {
        self.usable.len()
    }

    pub(crate) fn draw(&self, rng: &mut Rng, control: &Control) -> Result<Vec<Vec<f64>>> {
        let (runs, len) = (self.usable.runs(), self.table.len());
        let trials = || self.table.series(0).trial_ranges();
        match &self.recipe {
            Recipe::Shuffle => Ok(self.reordered(&shuffle::random(&self.usable, &trials(), rng))),
            Recipe::Block(block) => Ok(self.spliced(&shuffle::blocks(runs, *block, rng))),
            Recipe::Circular => Ok(self.spliced(&shuffle::circular(runs, rng))),
            Recipe::Twin(twins) => Ok(self.reordered(&twins.walk(&self.usable, &trials(), rng))),
            Recipe::Autoregressive(models) => {
                let run_of = |model: &FittedColumn| {
                    let values = model.draw(&trials(), rng);
                    spread(runs, len, |step| values[step])
                };
                self.require_finite(models.iter().map(run_of).collect())
            }
            Recipe::Spectral(stretches) => {
                let mut columns = vec![vec![f64::NAN; len]; self.table.names().len()];
                for (stretch, run) in stretches.iter().zip(runs) {
                    for (column, values) in columns.iter_mut().zip(stretch.draw(rng, control)?) {
                        column[run.clone()].copy_from_slice(&values);
                    }
                }
                self.require_finite(columns)
            }
        }
    }

    /// The columns with the value from step `sources[n]` at usable step number n.
    fn reordered(&self, sources: &[usize]) -> Vec<Vec<f64>> {
        let reorder = |values: &[f64]| {
            let mut picked = sources.iter().map(|&source| values[source]);
            spread(self.usable.runs(), values.len(), |_| picked.next().unwrap_or(f64::NAN))
        };
        self.columns().map(reorder).collect()
    }

    /// The columns with each run put together from its `pieces`, which come run by run.
    fn spliced(&self, pieces: &[Range<usize>]) -> Vec<Vec<f64>> {
        let splice = |values: &[f64]| {
            let (mut column, mut pieces) = (Vec::with_capacity(values.len()), pieces.iter());
            for run in self.usable.runs() {
                column.resize(run.start, f64::NAN);
                while column.len() < run.end
                    && let Some(piece) = pieces.next()
                {
                    column.extend_from_slice(&values[piece.clone()]);
                }
            }
            column.resize(values.len(), f64::NAN);
            column
        };
        self.columns().map(splice).collect()
    }

    fn require_finite(&self, columns: Vec<Vec<f64>>) -> Result<Vec<Vec<f64>>> {
        match columns.iter().position(|column| column.iter().any(|value| value.is_infinite())) {
            None => Ok(columns),
            Some(index) => Err(Error::InvalidData(format!(
                "the values of '{}' are so large that its surrogates overflow; rescale them",
                self.table.names()[index]
            ))),
        }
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

/// A column of `len` steps that holds `value(step)` within the runs and NaN elsewhere.
fn spread(runs: &[Range<usize>], len: usize, mut value: impl FnMut(usize) -> f64) -> Vec<f64> {
    let mut column = Vec::with_capacity(len);
    for run in runs {
        column.resize(run.start, f64::NAN);
        column.extend(run.clone().map(&mut value));
    }
    column.resize(len, f64::NAN);
    column
}
