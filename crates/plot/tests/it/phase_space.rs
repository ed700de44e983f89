use entrograph_core::{Control, Seed};
use entrograph_information::{PermutationParams, complexity_entropy};
use entrograph_models::{ar1, henon, logistic_map, lorenz, white_noise};
use entrograph_plot::{Figure, complexity_plane, correlation_plot, recurrence_plot};
use entrograph_recurrence::{RecurrenceParams, correlation_dimension, recurrence_density};

use crate::shows;

#[test]
fn the_plane_names_its_points_and_keeps_to_one_order() {
    let point = |name: &str, series: Vec<f64>, order| {
        let params = PermutationParams { order, ..Default::default() };
        (name.to_owned(), complexity_entropy(&series, &params).unwrap())
    };
    let mut points = vec![
        point("logistic map", logistic_map(3000, 4.0, Seed(1)), 5),
        point("red noise", ar1(3000, 0.9, Seed(1)), 5),
    ];
    shows("plane", &complexity_plane(&points).unwrap(), &["logistic map", "red noise", "bounds"]);
    points.push(point("noise", white_noise(100, Seed(1)), 3));
    assert!(complexity_plane(&points).is_err());
}

#[test]
fn correlation_sums_show_their_fit_or_why_there_is_none() {
    let draw = |name, series: &[f64]| {
        correlation_plot(
            name,
            &correlation_dimension(series, &Default::default(), Control::NONE).unwrap(),
        )
        .unwrap()
    };
    let noise = draw("noise", &white_noise(1000, Seed(1)));
    assert!(noise.svg().contains("D2 is undefined"));
    let both = Figure::grid(vec![draw("Hénon", &henon(1500, Seed(1))[0]), noise], 2).unwrap();
    assert!(both.svg().contains("D2 = 1."));
    shows("correlation", &both, &["fit", "scaling range", "m = 1", "Correlation sums of noise"]);
}

#[test]
fn a_recurrence_plot_explains_its_shades() {
    let [mut x, _, _] = lorenz(1200, 0.02, Seed(1));
    x[700..740].fill(f64::NAN);
    let params = RecurrenceParams { dimension: 3, delay: 8, ..Default::default() };
    let matrix = recurrence_density(&x, &params, 400, Control::NONE).unwrap();
    let figure = recurrence_plot("Lorenz", &matrix).unwrap();
    shows("recurrence", &figure, &["share of recurrent pairs in 3 × 3 steps", "time (steps)"]);
    assert!(figure.svg().contains("Gaps are blue"));
    #[cfg(feature = "png")]
    {
        let mut blank = matrix;
        blank.density[0].fill(0.0);
        assert_ne!(figure.png(), recurrence_plot("Lorenz", &blank).unwrap().png());
    }
}
