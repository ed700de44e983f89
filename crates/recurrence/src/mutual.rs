//! Generalised mutual information of second order, from joint recurrences.

use std::ops::Range;

use entrograph_core::{Control, Result, Series, Unit, Value, check};
use entrograph_neighbors::bitset::count_bits;
use entrograph_numerics::simd::level;
use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;
use serde::{Deserialize, Serialize};

use crate::sweep::{add_counts, in_blocks};
use crate::{RecurrenceParams, RecurrencePlot, RecurrenceSettings};

/// Second-order mutual information, with the rates behind it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RecurrenceInformation {
    /// The information.
    #[serde(flatten)]
    pub value: Value,
    /// Its unit.
    pub unit: Unit,
    /// How many steps earlier the source is taken.
    pub lag: usize,
    /// The recurrence rate of the source.
    pub source_rate: f64,
    /// The recurrence rate of the target.
    pub target_rate: f64,
    /// The share of pairs at which both recur.
    pub joint_rate: f64,
    /// The parameters as resolved.
    #[serde(flatten)]
    pub settings: RecurrenceSettings,
}

/// The generalised mutual information of second order between source(t - lag) and target(t).
///
/// ```text
/// I2 = log( joint_rate / (source_rate * target_rate) )
/// ```
///
/// It is 0 for independent series. All three rates are taken over the same pairs of time steps.
///
/// # Errors
/// As for [`RecurrencePlot::joint`]. The value is undefined if the series never recur together.
///
/// ```
/// use entrograph_core::Control;
/// use entrograph_recurrence::{RecurrenceParams, recurrence_mutual_information};
///
/// let x = entrograph_models::lehmer(500, 1);
/// let itself = recurrence_mutual_information(&x, &x, 0, &RecurrenceParams::default(), Control::NONE)?;
/// assert!((itself.value.require()? + 0.05f64.ln()).abs() < 0.001);
/// # Ok::<(), entrograph_core::Error>(())
/// ```
#[doc(alias = "I2")]
pub fn recurrence_mutual_information<'a>(
    source: impl Into<Series<'a>>,
    target: impl Into<Series<'a>>,
    lag: usize,
    params: &RecurrenceParams,
    control: &Control,
) -> Result<RecurrenceInformation> {
    information(source.into(), target.into(), lag, params, control)
}

fn information(
    source: Series<'_>,
    target: Series<'_>,
    lag: usize,
    params: &RecurrenceParams,
    control: &Control,
) -> Result<RecurrenceInformation> {
    check::within("lag", lag, 0..=check::MAX_LAG)?;
    let plot = RecurrencePlot::lagged(&[(source, lag), (target, 0)], params, control)?;
    let work = |rows| dispatch!(level(), simd => count_pairs(simd, &plot, rows, control));
    let mut counts = [0; 3];
    for block in in_blocks(plot.grid.rows.len(), plot.grid.rows.len(), control, work)? {
        add_counts(&mut counts, &block);
    }
    let (diagonal, pairs) = (plot.grid.counted_diagonal(), plot.grid.eligible(1));
    let [source_rate, target_rate, joint_rate] =
        counts.map(|count| (2 * count + diagonal) as f64 / pairs as f64);
    let value = if joint_rate > 0.0 {
        Value::Defined(params.unit.convert((joint_rate / (source_rate * target_rate)).ln()))
    } else {
        Value::Undefined("the series never recur together; use a larger threshold or rate".into())
    };
    let (unit, settings) = (params.unit, plot.settings);
    Ok(RecurrenceInformation { value, unit, lag, source_rate, target_rate, joint_rate, settings })
}

/// The recurrences above the main diagonal: of the source, of the target and of both.
#[simd]
fn count_pairs<S: Simd>(
    _: S,
    plot: &RecurrencePlot,
    rows: Range<usize>,
    control: &Control,
) -> Result<[u64; 3]> {
    let mut counts = [0; 3];
    let (mut sets, mut scratch) = ([Vec::new(), Vec::new()], Vec::new());
    for row in rows {
        control.advance(1)?;
        if !plot.grid.has_state(row) {
            continue;
        }
        for (((states, ball), bits), count) in plot.layers.iter().zip(&mut sets).zip(&mut counts) {
            let first_word = plot.grid.distinct_pairs(row, bits);
            states.keep_near(ball, row, first_word, bits, &mut scratch);
            *count += count_bits(bits);
        }
        for (source, target) in sets[0].iter().zip(&sets[1]) {
            counts[2] += u64::from((source & target).count_ones());
        }
    }
    Ok(counts)
}
