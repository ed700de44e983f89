//! One dependence: against the lag, and among its shuffles.

use entrograph_causal::Dependence;
use entrograph_core::{Error, Result};

use crate::draw::nothing_to_draw;
use crate::{Axis, Curve, Figure, LineChart, NullDistribution, Point};

/// A scan over lags, with its confidence intervals. `measure` names the quantity, such as
/// `transfer entropy`; the unit is added. `step` is as for [`Axis::in_steps`].
///
/// # Errors
/// If no lag has a value.
pub fn lag_scan(measure: &str, scan: &[Dependence], step: Option<&str>) -> Result<Figure> {
    let first = scan.first().ok_or_else(nothing_to_draw)?;
    let point = |row: &Dependence| Point {
        x: row.lag as f64,
        y: row.value.get(),
        interval: row.interval.map(|interval| [interval.low, interval.high]),
    };
    let mut curves = vec![Curve { name: String::new(), points: scan.iter().map(point).collect() }];
    if scan.iter().any(|row| row.effective.is_some()) {
        curves[0].name = "estimate".into();
        curves
            .push(Curve::new("effective", scan.iter().map(|row| (row.lag as f64, row.effective))));
    }
    let chart = LineChart {
        title: format!("{} → {}", first.source, first.target),
        x: Axis::in_steps("lag", step),
        y: Axis::new(format!("{measure} ({})", first.params.unit)),
        curves,
    };
    chart.draw()
}

/// The tested statistic of a dependence among its shuffles. `measure` is as for [`lag_scan`].
///
/// # Errors
/// If the dependence was not tested, or its test needs no shuffles.
pub fn test_null(measure: &str, dependence: &Dependence) -> Result<Figure> {
    let Dependence { source, target, lag, test, params, .. } = dependence;
    let untested =
        || Error::InvalidData("there is no null distribution to draw; run the test".into());
    let test = test.as_ref().ok_or_else(untested)?;
    let histogram = NullDistribution {
        title: format!("{source} → {target} at lag {lag}"),
        measure: format!("{measure}, as tested ({})", params.unit),
        observed: test.statistic,
        null: test.null.clone(),
        draws: "shuffles".into(),
        p_value: test.p_value,
        at_floor: test.at_floor,
    };
    histogram.draw()
}
