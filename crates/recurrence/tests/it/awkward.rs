//! Any input gives an answer or a clear error, and long runs can be watched and stopped.

use std::fmt::Debug;

use entrograph_core::{Control, Error, Result};
use entrograph_models::lehmer;
use entrograph_recurrence::*;
use proptest::prelude::*;
use proptest::sample::select;
use serde::Serialize;
use serde::de::DeserializeOwned;

const NONE: &Control = Control::NONE;

fn series() -> impl Strategy<Value = Vec<f64>> {
    let odd = vec![0.0, -0.0, 1.0, 1e308, -1e308, 5e-324, 1e-310, f64::NAN, f64::INFINITY];
    let palette = prop::collection::vec(select(odd), 1..4);
    let mixed = palette.prop_flat_map(|palette| prop::collection::vec(select(palette), 0..80));
    let scaled = (0..300usize, select(vec![1.0, 1.7e308, 1e-320]));
    prop_oneof![
        mixed,
        scaled.prop_map(|(len, scale)| lehmer(len, 1).iter().map(|u| u * scale).collect())
    ]
}

fn count() -> impl Strategy<Value = usize> {
    prop_oneof![12 => 1..5usize, 1 => select(vec![0, 20, 1000, 1_000_000, usize::MAX])]
}

fn number() -> impl Strategy<Value = f64> {
    prop_oneof![3 => 0.01..0.9, 1 => select(vec![0.0, -0.0, -1.0, 5e-324, 1e-300, f64::MAX, f64::INFINITY, f64::NAN])]
}

fn rarely<T: Debug>(value: impl Strategy<Value = T>) -> impl Strategy<Value = Option<T>> {
    prop::option::weighted(0.25, value)
}

/// JSON has no NaN or infinity, so only a result without them survives the round trip.
fn assert_finite<T: Serialize + DeserializeOwned + PartialEq + Debug>(result: Result<T>) {
    if let Ok(result) = result {
        let json = serde_json::to_string(&result).unwrap();
        assert_eq!(serde_json::from_str::<T>(&json).unwrap(), result);
    }
}

proptest! {
    #![proptest_config(crate::seeded(600))]

    #[test]
    fn recurrence_measures(
        (x, y) in (series(), series()),
        (dimension, delay, min_diagonal, lag, cells) in (count(), count(), count(), count(), count()),
        (threshold, r, rate) in (rarely(number()), rarely(number()), rarely(number())),
        (theiler, bins, min_length, max_length) in (rarely(count()), prop::option::weighted(0.1, count()), rarely(count()), rarely(count())),
        kind in select(vec![RecurrenceKind::Distance, RecurrenceKind::Distance, RecurrenceKind::Symbolic, RecurrenceKind::OrderPattern]),
        norm in select(vec![Norm::Maximum, Norm::Euclidean]),
        sampling_interval in number(),
    ) {
        let params = RecurrenceParams {
            dimension, delay, kind, norm, threshold, r, rate, bins, theiler, min_diagonal, ..Default::default()
        };
        let reversed: Vec<f64> = x.iter().rev().copied().collect();
        assert_finite(rqa(&x, &params, NONE));
        assert_finite(cross_rqa(&x, &y, &params, NONE));
        assert_finite(joint_rqa(&x, &y, &params, NONE));
        assert_finite(RecurrencePlot::joint(&[], &params, NONE).and_then(|plot| plot.lines(NONE)));
        if let Ok(plot) = RecurrencePlot::cross(&x, &y, &params, NONE) {
            assert_finite(plot.lines(NONE));
            assert_finite(plot.matrix(NONE));
            assert_finite(plot.density(cells, NONE));
            assert_finite(plot.entropy_rate(&LineRangeParams::default(), NONE));
        }
        assert_finite(recurrence_matrix(&x, &params, NONE));
        assert_finite(recurrence_density(&x, &params, cells, NONE));
        assert_finite(recurrence_mutual_information(&x, &reversed, lag, &params, NONE));
        let range = LineRangeParams { min_length, max_length, sampling_interval };
        assert_finite(line_entropy_rate(&x, &params, &range, NONE));
    }

    #[test]
    fn embeddings_and_correlation_sums(
        x in series(),
        (max_dimension, min_dimension) in (count(), rarely(count())),
        (delay, theiler, bins) in (rarely(count()), rarely(count()), rarely(count())),
        (min_radius, max_radius) in (rarely(number()), rarely(number())),
        radii in rarely(prop::collection::vec(number(), 1..4)),
        (sampling_interval, ratio) in (number(), number()),
    ) {
        let mut radii = radii.unwrap_or_default();
        radii.sort_by(f64::total_cmp);
        let params = CorrelationParams {
            max_dimension, min_dimension, delay, theiler, radii, min_radius, max_radius, sampling_interval, ..Default::default()
        };
        assert_finite(correlation_sums(&x, &params, NONE));
        assert_finite(correlation_dimension(&x, &params, NONE));
        assert_finite(choose_delay(&x, &DelayParams { max_delay: delay, bins, ..Default::default() }, NONE));
        let params = DimensionParams { max_dimension, delay, theiler, ratio, ..Default::default() };
        assert_finite(choose_dimension(&x, &params, NONE));
    }
}

#[test]
fn conflicting_parameters_are_named() {
    let message = |params| rqa(&lehmer(50, 1), &params, NONE).unwrap_err().to_string();
    let base = RecurrenceParams { threshold: Some(0.1), ..Default::default() };
    assert_eq!(
        message(RecurrenceParams { rate: Some(0.2), ..base.clone() }),
        "rate is 0.2, but must be left out when threshold is given"
    );
    assert!(
        message(RecurrenceParams { kind: RecurrenceKind::OrderPattern, ..base.clone() })
            .starts_with("threshold")
    );
    assert!(message(RecurrenceParams { bins: Some(4), ..base.clone() }).starts_with("bins"));
    assert!(
        message(RecurrenceParams { theiler: Some(47), ..base }).contains("smaller theiler window")
    );
}

#[test]
fn an_oversized_matrix_is_refused() {
    let params = RecurrenceParams { threshold: Some(0.1), ..Default::default() };
    let error = recurrence_matrix(&lehmer(50_000, 1), &params, NONE).unwrap_err();
    assert!(error.to_string().contains("use the recurrence density"));
}

#[test]
fn progress_completes_and_cancellation_stops() {
    let x = lehmer(500, 1);
    let params = RecurrenceParams::default();
    type Run<'a> = &'a dyn Fn(&Control) -> Result<()>;
    let runs: [Run<'_>; 7] = [
        &|control| rqa(&x, &params, control).map(drop),
        &|control| recurrence_matrix(&x, &params, control).map(drop),
        &|control| recurrence_density(&x, &params, 100, control).map(drop),
        &|control| recurrence_mutual_information(&x, &x, 1, &params, control).map(drop),
        &|control| correlation_sums(&x, &CorrelationParams::default(), control).map(drop),
        &|control| choose_delay(&x, &DelayParams::default(), control).map(drop),
        &|control| choose_dimension(&x, &DimensionParams::default(), control).map(drop),
    ];
    for run in runs {
        let control = Control::watched();
        run(&control).unwrap();
        let (done, total) = control.progress();
        assert!(done == total && total > 0);
        control.cancel();
        assert_eq!(run(&control), Err(Error::Cancelled));
    }
}
