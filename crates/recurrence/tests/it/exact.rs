//! Every count equals that of the plain loops: ties, gaps, masks and trials included.

use entrograph_core::{Control, Data, MaskScope, Seed, Series};
use entrograph_models::{ar1, lehmer};
use entrograph_recurrence::*;
use proptest::prelude::*;

use crate::plain::{self, Matrix};

const NONE: &Control = Control::NONE;

/// Tenths, so that many distances tie with a threshold or miss it by a rounding error.
fn data() -> impl Strategy<Value = Data<'static>> {
    let rows = prop::collection::vec((0..8, 0..60), 12..160);
    (rows, any::<[bool; 4]>()).prop_map(|(rows, [gaps, mask, target, trials])| {
        let value =
            |&(level, event)| if gaps && event == 0 { f64::NAN } else { 0.1 * f64::from(level) };
        let mut data = Data::new([("x", rows.iter().map(value).collect::<Vec<_>>())]).unwrap();
        if mask {
            let scope = if target { MaskScope::Target } else { MaskScope::Vector };
            data = data
                .with_mask(rows.iter().map(|row| row.1 == 1).collect::<Vec<_>>(), scope)
                .unwrap();
        }
        if trials {
            data = data
                .with_trials((0..rows.len() as u32).map(|step| step / 23).collect::<Vec<_>>())
                .unwrap();
        }
        data
    })
}

prop_compose! {
    fn params()(
        dimension in 1..4usize,
        delay in 1..4usize,
        euclidean: bool,
        threshold in prop::option::of(0..6),
        rate in 0.001..0.999,
        theiler in prop::option::of(0..5usize),
        main_diagonal: bool,
    ) -> RecurrenceParams {
        RecurrenceParams {
            dimension,
            delay,
            norm: if euclidean { Norm::Euclidean } else { Norm::Maximum },
            threshold: threshold.map(|tenths| 0.1 * f64::from(tenths)),
            rate: threshold.is_none().then_some(rate),
            theiler,
            main_diagonal: main_diagonal && theiler.is_none(),
            ..Default::default()
        }
    }
}

fn assert_matches_plain(plot: &RecurrencePlot, [x, y]: [Series<'_>; 2], params: &RecurrenceParams) {
    let RecurrenceSettings { threshold, theiler, .. } = *plot.settings();
    let plain = Matrix::new(x, y, params, theiler);
    assert_eq!(plot.lines(NONE).unwrap(), plain.lines(threshold));

    let result = plot.rqa(NONE).unwrap();
    assert_eq!(result.pairs, plain.counted().count() as u64);
    assert_eq!(result.recurrences, plain.counted().filter(|&d| d <= threshold).count() as u64);
    if let Some(rate) = params.rate {
        let closer = plain.counted().filter(|&d| d < threshold).count();
        assert!(result.recurrence_rate >= rate && (closer as f64) < rate * result.pairs as f64);
    }

    let (matrix, image) = (plot.matrix(NONE).unwrap().matrix, plot.density(7, NONE).unwrap());
    let cell = |step: usize| (step - image.first_step) / image.steps_per_cell;
    let mut counts = [[0u32; 7]; 7];
    for ((i, j), &recurs) in matrix.indexed_iter() {
        let (a, b) = (&plain.rows[i], &plain.columns[j]);
        assert_eq!(recurs, plain::distance(&a.vector, &b.vector, params.norm) <= threshold);
        counts[cell(a.step)][cell(b.step)] += u32::from(recurs);
    }
    for (i, row) in image.density.iter().enumerate() {
        for (j, &density) in row.iter().enumerate() {
            let pairs = (image.row_samples[i] * image.column_samples[j]).max(1);
            assert_eq!(density, counts[i][j] as f32 / pairs as f32);
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn recurrence_of_one_series(data in data(), params in params()) {
        let plot = RecurrencePlot::new(data.series(0), &params, NONE);
        prop_assume!(!plot.as_ref().is_err_and(|error| error.is_local()));
        assert_matches_plain(&plot?, [data.series(0); 2], &params);
    }

    #[test]
    fn cross_recurrence(x in data(), y in data(), params in params()) {
        let plot = RecurrencePlot::cross(x.series(0), y.series(0), &params, NONE);
        prop_assume!(!plot.as_ref().is_err_and(|error| error.is_local()));
        assert_matches_plain(&plot?, [x.series(0), y.series(0)], &params);
    }

    #[test]
    fn correlation_sums_of_every_dimension(data in data(), delay in 1..3usize, theiler in 0..4usize) {
        let (delay, theiler, radii) = (Some(delay), Some(theiler), vec![0.05, 0.1, 0.3, 0.7]);
        let params = CorrelationParams { max_dimension: 3, delay, theiler, radii, ..Default::default() };
        let result = correlation_sums(data.series(0), &params, NONE);
        prop_assume!(!result.as_ref().is_err_and(|error| error.is_local()));
        let result = result?;
        let states = plain::states(data.series(0), 3, result.delay);
        let pairs = states.iter().flat_map(|a| states.iter().map(move |b| (a, b)));
        let pairs: Vec<_> = pairs.filter(|(a, b)| a.step + result.theiler < b.step).collect();
        prop_assert_eq!(result.pairs, pairs.len() as u64);
        for CorrelationSum { dimension, radius, count, .. } in result.sums {
            let distances = pairs.iter().map(|(a, b)| plain::distance(&a.vector[..dimension], &b.vector, Norm::Maximum));
            prop_assert_eq!(count, distances.filter(|&d| d <= radius).count() as u64);
        }
    }
}

#[test]
fn lines_are_joined_across_the_blocks_of_threads() {
    let mut x = ar1(2300, 0.95, Seed(1));
    x[700..703].fill(f64::NAN);
    x[1000..1700].fill(0.0);
    let y = ar1(2100, 0.95, Seed(2));
    let params =
        RecurrenceParams { dimension: 2, delay: 70, rate: Some(0.3), ..Default::default() };
    assert_matches_plain(
        &RecurrencePlot::new(&x, &params, NONE).unwrap(),
        [(&x).into(); 2],
        &params,
    );
    let params = RecurrenceParams { norm: Norm::Euclidean, ..params };
    let cross = RecurrencePlot::cross(&x, &y, &params, NONE).unwrap();
    assert_matches_plain(&cross, [(&x).into(), (&y).into()], &params);
}

#[test]
fn correlation_sums_hold_across_simd_vectors_and_the_blocks_of_threads() {
    let mut x = entrograph_models::lehmer(1500, 1);
    x[700] = f64::NAN;
    let (radii, delay, theiler) = (vec![0.1, 0.6], 70, 600);
    let params = CorrelationParams {
        max_dimension: 3,
        delay: Some(delay),
        theiler: Some(theiler),
        radii,
        ..Default::default()
    };
    let starts: Vec<usize> =
        (0..1500 - 2 * delay).filter(|i| (0..3).all(|k| i + k * delay != 700)).collect();
    for row in correlation_sums(&x, &params, NONE).unwrap().sums {
        let is_near = |i: usize, j: usize| {
            (0..row.dimension).all(|k| (x[i + k * delay] - x[j + k * delay]).abs() <= row.radius)
        };
        let partners =
            |&i: &usize| starts.iter().filter(|&&j| j > i + theiler && is_near(i, j)).count();
        assert_eq!(row.count, starts.iter().map(partners).sum::<usize>() as u64);
    }
}

#[test]
fn a_joint_matrix_is_the_product_of_its_parts() {
    let (x, y) = (lehmer(200, 1), ar1(200, 0.5, Seed(0)));
    let params = RecurrenceParams { rate: Some(0.3), ..Default::default() };
    let [of_x, of_y] = [&x, &y].map(|series| recurrence_matrix(series, &params, NONE).unwrap());
    let joint = RecurrencePlot::joint(&[(&x).into(), (&y).into()], &params, NONE).unwrap();
    assert_eq!(joint.matrix(NONE).unwrap().matrix, &of_x.matrix & &of_y.matrix);
    assert_eq!(joint.settings().thresholds, [of_x.settings.threshold, of_y.settings.threshold]);
    let information = recurrence_mutual_information(&x, &y, 0, &params, NONE).unwrap();
    assert_eq!(information.joint_rate, joint_rqa(&x, &y, &params, NONE).unwrap().recurrence_rate);
    assert_eq!(information.source_rate, rqa(&x, &params, NONE).unwrap().recurrence_rate);
}

#[test]
fn order_patterns_recur_when_their_ranks_agree() {
    let mut x: Vec<f64> = lehmer(150, 1).iter().map(|u| (4.0 * u).floor()).collect();
    x[40] = f64::NAN;
    let params =
        RecurrenceParams { kind: RecurrenceKind::OrderPattern, delay: 2, ..Default::default() };
    let pattern = |state: &plain::State| {
        let mut order = [0, 1, 2];
        order.sort_by(|&a, &b| state.vector[a].total_cmp(&state.vector[b]));
        order
    };
    let patterns: Vec<_> = plain::states((&x).into(), 3, 2).iter().map(pattern).collect();
    let matrix = recurrence_matrix(&x, &params, NONE).unwrap().matrix;
    assert_eq!(matrix.nrows(), patterns.len());
    assert!(matrix.indexed_iter().all(|((i, j), &recurs)| recurs == (patterns[i] == patterns[j])));
}

#[test]
fn words_recur_when_their_bins_agree() {
    let x: Vec<f64> =
        (0..120).map(|step| f64::from(step * step * 7 % 120 + step) % 120.0).collect();
    let ranks = entrograph_numerics::ranks_from_order(&entrograph_numerics::sort_order(&x));
    let distinct: Vec<f64> = ranks.iter().map(|&rank| f64::from(rank)).collect();
    let symbols: Vec<f64> = ranks.iter().map(|rank| f64::from(rank / 40)).collect();
    let symbolic = RecurrenceParams { kind: RecurrenceKind::Symbolic, ..Default::default() };
    let binned = RecurrenceParams { bins: Some(3), ..symbolic.clone() };
    let by_distance = RecurrenceParams { threshold: Some(0.5), ..Default::default() };
    let expected = recurrence_matrix(&symbols, &by_distance, NONE).unwrap().matrix;
    assert_eq!(recurrence_matrix(&symbols, &symbolic, NONE).unwrap().matrix, expected);
    assert_eq!(recurrence_matrix(&distinct, &binned, NONE).unwrap().matrix, expected);
}

#[test]
fn the_units_of_the_data_do_not_matter() {
    let x = ar1(300, 0.8, Seed(3));
    for (norm, r) in
        [(Norm::Maximum, Some(0.5)), (Norm::Euclidean, Some(0.5)), (Norm::Euclidean, None)]
    {
        let params = RecurrenceParams { norm, r, ..Default::default() };
        let lines = |scale: f64| {
            let scaled: Vec<f64> = x.iter().map(|value| value * scale).collect();
            RecurrencePlot::new(&scaled, &params, NONE).unwrap().lines(NONE).unwrap()
        };
        assert_eq!(lines(2f64.powi(900)), lines(1.0));
        assert_eq!(lines(-(2f64.powi(-900))), lines(1.0));
    }
}
