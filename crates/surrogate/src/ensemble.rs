use entrograph_core::{Control, Data, Error, Result, Seed, Series};
use entrograph_numerics::map_tasks;
use ndarray::{Array2, Array3, Axis};

use crate::group::Group;
use crate::output::{Column, written};
use crate::{SurrogateMethod, SurrogateParams};

/// The most values that one array of surrogates may hold: 4 GB.
const MAX_VALUES: usize = 500_000_000;
/// Below about this many values made, threads cost more than they save.
const PARALLEL_VALUES: usize = 50_000;
/// The same for values that are only copied in long pieces.
const PARALLEL_COPIES: usize = 400_000;

/// The surrogates of a table, made on demand, so that they need not all fit in memory.
///
/// Gaps, masked steps and trial boundaries stay where they are; see the [crate] page.
#[derive(Debug)]
pub struct Surrogates<'a> {
    data: &'a Data<'a>,
    groups: Vec<(Group<'a>, Seed)>,
    count: usize,
    parallel: bool,
}

impl<'a> Surrogates<'a> {
    /// Checks the parameters and does the work that all surrogates share.
    ///
    /// # Errors
    /// If a parameter is out of range, a value is infinite, or the data are too short or too
    /// broken up for the method.
    pub fn new(data: &'a Data<'a>, params: &SurrogateParams, control: &Control) -> Result<Self> {
        params.check()?;
        let width = data.names().len();
        let groups = if params.independent && width > 1 {
            let alone = |series: Series<'a>| {
                let seed = params.seed.named(series.name()).nth(fingerprint(series));
                Ok((Group::new(series.into(), params, control)?, seed))
            };
            data.iter().map(alone).collect::<Result<_>>()?
        } else {
            let seed = params.seed.nth(data.iter().map(fingerprint).fold(0, |all, own| all ^ own));
            vec![(Group::new(data.window(0..data.len()), params, control)?, seed)]
        };
        let passes = if params.method == SurrogateMethod::Iaaft { params.iterations } else { 1 };
        let work = (data.len() * width).saturating_mul(params.count).saturating_mul(passes);
        Ok(Self { data, groups, count: params.count, parallel: work >= PARALLEL_VALUES })
    }

    /// The data with the gaps that every surrogate has. A test compares the surrogates with this.
    pub fn original(&self) -> Result<Data<'_>> {
        let columns = self.groups.iter().flat_map(|(group, _)| group.columns());
        self.data.with_columns(self.data.names().iter().zip(columns))
    }

    /// The number of steps that are randomised, in the column that has the fewest.
    pub fn samples(&self) -> usize {
        self.groups.iter().map(|(group, _)| group.samples()).min().unwrap_or(0)
    }

    /// Surrogate number `index`, under the names, mask and trials of the data. It depends on the
    /// data, the seed and the index alone.
    pub fn draw(&self, index: usize, control: &Control) -> Result<Data<'a>> {
        let (names, len) = (self.data.names(), self.data.len());
        let write = |_, columns: &mut [Column<'_>]| self.write(index, columns, control);
        let values = written([1, names.len(), len], false, write)?;
        self.data.with_columns(names.iter().zip(values.chunks(len).map(<[f64]>::to_vec)))
    }

    fn write(&self, index: usize, columns: &mut [Column<'_>], control: &Control) -> Result<()> {
        let own_columns = columns.chunks_mut(columns.len() / self.groups.len());
        for ((group, seed), columns) in self.groups.iter().zip(own_columns) {
            group.draw(seed.nth(index), columns, control)?;
        }
        Ok(())
    }

    /// Applies `measure` to each of the `count` surrogates, in parallel if that pays.
    pub fn map<T: Send>(
        &self,
        measure: impl Fn(&Data<'_>) -> Result<T> + Sync,
        control: &Control,
    ) -> Result<Vec<T>> {
        control.add_work(self.count);
        map_tasks(self.count, self.parallel, |index| {
            let result = measure(&self.draw(index, control)?)?;
            control.advance(1).map(|()| result)
        })
    }
}

/// A number that tells series apart by some of their rises and falls, and so in any unit.
///
/// It goes into the seed. Two series that were randomised alike in two calls would stay coupled.
fn fingerprint(series: Series<'_>) -> usize {
    const MOVES: usize = 512;
    let stride = series.len().div_ceil(MOVES).max(1);
    let values = || series.values().iter().step_by(stride);
    let rises = Vec::from_iter(values().zip(values().skip(1)).map(|(a, b)| a < b));
    let word = |rises: &[bool]| rises.iter().fold(0, |word, &rise| 2 * word + usize::from(rise));
    // 32 bits are the same on every platform.
    rises.chunks(32).fold(Seed(0), |seed, rises| seed.nth(word(rises))).0 as u32 as usize
}

/// Surrogates of one series, one per row. Gaps and masked steps are NaN in each.
///
/// ```
/// use entrograph_core::Control;
/// use entrograph_surrogate::{SurrogateParams, surrogates};
///
/// let series = [3.0, 1.0, 4.0, 1.0, 5.0, 9.0, 2.0];
/// let made = surrogates(&series, &SurrogateParams { count: 5, ..Default::default() }, Control::NONE)?;
/// assert_eq!(made.dim(), (5, 7));
/// assert_eq!(made.row(0).sum(), 25.0);
/// # Ok::<(), entrograph_core::Error>(())
/// ```
///
/// # Errors
/// As [`multivariate_surrogates`].
#[doc(alias = "IAAFT", alias = "AAFT")]
pub fn surrogates<'a>(
    series: impl Into<Series<'a>>,
    params: &SurrogateParams,
    control: &Control,
) -> Result<Array2<f64>> {
    Ok(multivariate_surrogates(&series.into().into(), params, control)?.remove_axis(Axis(1)))
}

/// Surrogates of a table, indexed by surrogate, column and time step.
///
/// # Errors
/// As [`Surrogates::new`], and if the array would hold more than 5 * 10^8 values.
pub fn multivariate_surrogates(
    data: &Data<'_>,
    params: &SurrogateParams,
    control: &Control,
) -> Result<Array3<f64>> {
    let (width, len) = (data.names().len(), data.len());
    let most = MAX_VALUES / (width * len).max(1);
    if params.count > most {
        let allowed = format!("at most {most} for data of this size, to fit in memory");
        return Err(Error::parameter("count", params.count, allowed));
    }
    let source = Surrogates::new(data, params, control)?;
    let is_copy = matches!(params.method, SurrogateMethod::Block | SurrogateMethod::Circular);
    let parallel = source.parallel && (!is_copy || params.count * width * len >= PARALLEL_COPIES);
    let shape = [params.count, width, len];
    control.add_work(params.count);
    let values = written(shape, parallel, |index, columns| {
        source.write(index, columns, control).and_then(|()| control.advance(1))
    })?;
    Ok(Array3::from_shape_vec(shape, values).expect("the values were written in this shape"))
}
