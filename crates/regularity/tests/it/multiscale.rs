use entrograph_core::{Control, Error};
use entrograph_regularity::*;

use crate::{absolute, assert_close, uniform};

fn scan(values: &[f64], method: MultiscaleMethod) -> MultiscaleEntropy {
    let params = MultiscaleParams { max_scale: 5, method, ..Default::default() };
    multiscale_entropy(values, &params, Control::NONE).unwrap()
}

#[test]
fn white_noise_loses_entropy_with_scale() {
    // EntropyHub 2.0, to two decimals.
    let rows = scan(&uniform(1000), MultiscaleMethod::Composite).scales;
    assert_close(&rows[0].value, 2.20, 0.01);
    assert_close(&rows[4].value, 1.44, 0.01);
    assert_eq!(rows[4].samples, 5 * (199 - 2));
    assert!(rows.is_sorted_by(|a, b| a.value.get() > b.value.get()));
}

#[test]
fn each_method_combines_the_block_means_as_defined() {
    let values = uniform(500);
    let plain = scan(&values, MultiscaleMethod::Plain);
    let parts = [0, 1, 2].map(|offset| {
        let blocks = values[offset..].chunks_exact(3);
        let means: Vec<f64> = blocks.map(|block| block.iter().sum::<f64>() / 3.0).collect();
        sample_entropy(&means, &absolute(plain.settings.tolerance), Control::NONE).unwrap()
    });
    let sum = |field: fn(&SampleEntropy) -> f64| parts.iter().map(field).sum::<f64>();
    assert_eq!(plain.scales[2].value, parts[0].value);
    let mean = sum(|part| part.value.get().unwrap()) / 3.0;
    assert_close(&scan(&values, MultiscaleMethod::Composite).scales[2].value, mean, 1e-14);
    let pooled = (sum(|part| part.matches as f64) / sum(|part| part.extended_matches as f64)).ln();
    assert_close(&scan(&values, MultiscaleMethod::RefinedComposite).scales[2].value, pooled, 1e-14);
}

#[test]
fn scales_without_a_value_say_why() {
    let params = MultiscaleParams { max_scale: 10, r: 0.5, ..Default::default() };
    let result = multiscale_entropy(&uniform(30), &params, Control::NONE).unwrap();
    assert!(result.scales[0].value.get().is_some());
    assert!(result.scales[9].value.reason().unwrap().contains("too few samples"));
    assert_eq!(result.complexity_index, None);
    assert!(result.reason.as_ref().is_some_and(|reason| reason.contains("max_scale")));
    let rows = scan(&uniform(30), MultiscaleMethod::Plain).scales;
    assert!(rows.iter().any(|row| row.value.reason().is_some_and(|why| why.contains("match"))));
}

#[test]
fn scale_one_is_the_measure_itself() {
    let values = uniform(300);
    let expected = [
        (
            RegularityMeasure::Approximate,
            approximate_entropy(&values, &Default::default(), Control::NONE).unwrap().value,
        ),
        (
            RegularityMeasure::Fuzzy,
            fuzzy_entropy(&values, &Default::default(), Control::NONE).unwrap().value,
        ),
    ];
    for (measure, value) in expected {
        let method = MultiscaleMethod::RefinedComposite;
        let params = MultiscaleParams { measure, method, max_scale: 2, ..Default::default() };
        let result = multiscale_entropy(&values, &params, Control::NONE).unwrap();
        assert_close(&result.scales[0].value, value.get().unwrap(), 1e-14);
    }
}

#[test]
fn progress_completes_and_cancellation_stops() {
    let (values, control) = (uniform(3000), Control::watched());
    let run = || {
        [
            sample_entropy(&values, &Default::default(), &control).err(),
            fuzzy_entropy(&values, &Default::default(), &control).err(),
            multiscale_entropy(&values, &Default::default(), &control).err(),
        ]
    };
    assert_eq!(run(), [None, None, None]);
    let (done, total) = control.progress();
    assert!(done == total && total > 0);
    control.cancel();
    assert!(run().iter().all(|error| *error == Some(Error::Cancelled)));
}
