//! The dimension, from false nearest neighbours.

use entrograph_core::{Control, Embedding, Result, Series, Value, check};
use entrograph_neighbors::nearest::{Exclusion, Neighbor, closest_neighbors};
use entrograph_numerics::spread_indices;
use serde::{Deserialize, Serialize};

use super::{delay_or_chosen, theiler_or_chosen};
use crate::spread::Spread;

/// Noise keeps a few neighbours false in every dimension. A share up to this is taken as such a
/// floor once another dimension no longer lowers it.
const HIGHEST_FLOOR: f64 = 0.05;
/// This many vectors fix a share of 1% to within about 0.15%.
const MOST_TESTED: usize = 5_000;

/// Parameters of [`choose_dimension`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DimensionParams {
    /// The largest dimension to try.
    pub max_dimension: usize,
    /// Time steps between coordinates. By default it is chosen from the auto mutual information.
    pub delay: Option<usize>,
    /// Neighbours must be more than this many steps apart. By default twice the time that the
    /// autocorrelation takes to fall to 1/e, and at most a tenth of the series.
    pub theiler: Option<usize>,
    /// A neighbour is false if the next coordinate differs by more than this many times the
    /// distance.
    pub ratio: f64,
    /// A neighbour is also false if the next coordinate takes it this many standard deviations
    /// away.
    pub escape: f64,
    /// The share of false neighbours that is accepted.
    pub max_false: f64,
}

impl Default for DimensionParams {
    fn default() -> Self {
        Self {
            max_dimension: 10,
            delay: None,
            theiler: None,
            ratio: 15.0,
            escape: 2.0,
            max_false: 0.01,
        }
    }
}

/// The share of false nearest neighbours in one dimension.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FalseNeighbors {
    /// The embedding dimension.
    pub dimension: usize,
    /// The share of vectors whose nearest neighbour is false.
    #[serde(flatten)]
    pub value: Value,
    /// The number of vectors tested.
    pub samples: usize,
}

/// An embedding dimension, and the curve that it was read from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DimensionChoice {
    /// The dimension to use, if any unfolds the series.
    pub dimension: Option<usize>,
    /// Why none does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The shares from dimension 1 to the one after that chosen.
    pub curve: Vec<FalseNeighbors>,
    /// Time steps between coordinates.
    pub delay: usize,
    /// Neighbours were more than this many steps apart.
    pub theiler: usize,
    /// The number of usable values.
    pub samples: usize,
}

/// The dimension of an embedding, from false nearest neighbours in the maximum norm.
///
/// ```text
/// false if  gap > ratio * distance  or  max(gap, distance) >= escape * SD
/// ```
///
/// `distance` is that of a vector to its nearest neighbour, and `gap` their difference in the next
/// coordinate. The choice is the first dimension with at most `max_false` false neighbours, or
/// with at most 5% if the next dimension lowers the share by less than `max_false`. For noise
/// there is none. In quantised data, a distance counts as at least half a step. Of a long series,
/// 5,000 vectors spread over its length are tested, each against all the others.
///
/// # Errors
/// If a parameter is out of range, or the series is constant or too short.
///
/// ```
/// use entrograph_core::{Control, Seed};
/// use entrograph_recurrence::{DimensionParams, choose_dimension};
///
/// let [x, _] = entrograph_models::henon(2000, Seed(0));
/// let choice = choose_dimension(&x, &DimensionParams::default(), Control::NONE)?;
/// assert_eq!((choice.dimension, choice.delay), (Some(2), 1));
/// # Ok::<(), entrograph_core::Error>(())
/// ```
#[doc(alias = "FNN")]
pub fn choose_dimension<'a>(
    series: impl Into<Series<'a>>,
    params: &DimensionParams,
    control: &Control,
) -> Result<DimensionChoice> {
    choose(series.into(), params, control)
}

fn choose(
    series: Series<'_>,
    params: &DimensionParams,
    control: &Control,
) -> Result<DimensionChoice> {
    check::within("max_dimension", params.max_dimension, 1..=Embedding::MAX_DIMENSION - 1)?;
    check::positive("ratio", params.ratio)?;
    check::positive("escape", params.escape)?;
    check::fraction("max_false", params.max_false)?;
    let spread = Spread::of(series)?;
    let delay = delay_or_chosen(params.delay, series, params.max_dimension, control)?;
    let theiler = theiler_or_chosen(params.theiler, series, control)?;
    check::within("theiler", theiler, 0..=check::MAX_LAG)?;
    let search = Search { series, params, spread, delay, theiler };

    let (mut curve, mut dimension) = (Vec::new(), None);
    control.add_work(params.max_dimension);
    for candidate in 1..=params.max_dimension {
        if dimension.is_none_or(|chosen| candidate == chosen + 1) {
            curve.push(search.false_neighbors(candidate, &control.inner())?);
            dimension = first_unfolded(&curve, params.max_false);
        }
        control.advance(1)?;
    }
    curve[0].value.require()?;
    let reason = dimension.is_none().then(|| {
        format!(
            "false neighbours remain up to dimension {}: the series looks like noise, is too \
             short, or needs a larger max_dimension",
            params.max_dimension
        )
    });
    Ok(DimensionChoice { dimension, reason, curve, delay, theiler, samples: spread.samples })
}

fn first_unfolded(curve: &[FalseNeighbors], max_false: f64) -> Option<usize> {
    let shares: Vec<f64> = curve.iter().map_while(|row| row.value.get()).collect();
    let unfolded = |&index: &usize| {
        let has_settled =
            shares.get(index + 1).is_some_and(|next| shares[index] - next < max_false);
        shares[index] <= max_false || (shares[index] <= HIGHEST_FLOOR && has_settled)
    };
    (0..shares.len()).find(unfolded).map(|index| index + 1)
}

struct Search<'a> {
    series: Series<'a>,
    params: &'a DimensionParams,
    spread: Spread,
    delay: usize,
    theiler: usize,
}

impl Search<'_> {
    fn false_neighbors(&self, dimension: usize, control: &Control) -> Result<FalseNeighbors> {
        let extended = Embedding::new(dimension + 1, self.delay)?;
        let steps = extended.steps(self.series)?;
        let columns = extended.columns(self.series, &steps);
        let columns: Vec<&[f64]> = columns.iter().map(AsRef::as_ref).collect();
        let (known, next) = (&columns[..dimension], columns[dimension]);
        let exclusion = Exclusion::theiler(&steps, self.theiler);
        control.check()?;
        let points = spread_indices(steps.len(), MOST_TESTED);
        let is_false = |&(&point, nearest): &(&u32, &Neighbor)| {
            self.is_false(
                nearest.distance,
                (next[point as usize] - next[nearest.index as usize]).abs(),
            )
        };
        let share = closest_neighbors(&points, known, &exclusion, control).map(|nearest| {
            points.iter().zip(&nearest).filter(is_false).count() as f64 / points.len() as f64
        });
        Ok(FalseNeighbors { dimension, value: Value::or_reason(share)?, samples: points.len() })
    }

    fn is_false(&self, distance: f64, gap: f64) -> bool {
        // Below this floor, a distance is the rounding of the record or of the arithmetic.
        let floor = (self.spread.resolution / 2.0).max(1e-9 * self.spread.deviation);
        gap > self.params.ratio * distance.max(floor)
            || gap.max(distance) >= self.params.escape * self.spread.deviation
    }
}
