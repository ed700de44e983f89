use entrograph_core::{Control, Seed};
use entrograph_information::DivergenceKind::*;
use entrograph_information::*;
use entrograph_models::white_noise;
use entrograph_symbolic::Encoding;

use crate::{assert_near, symbols};

fn with_counts(counts: &[usize]) -> Vec<f64> {
    counts.iter().enumerate().flat_map(|(symbol, &count)| vec![symbol as f64; count]).collect()
}

fn compare(kind: DivergenceKind, series: &[f64], reference: &[f64]) -> DivergenceResult {
    let params =
        DivergenceParams { kind, symbols: Encoding::Discrete.into(), ..Default::default() };
    divergence(series, reference, &params).unwrap()
}

fn bits(counts: &[u32]) -> f64 {
    Distribution::from_counts(counts).shannon() / 2f64.ln()
}

#[test]
fn relative_entropy_matches_pyinform_0_2_0() {
    let result = compare(RelativeEntropy, &symbols(1000, 1, 3), &symbols(1000, 7777, 3));
    assert_near(result.value.get().unwrap(), 0.0016769942509235088, 1e-14);
}

#[test]
fn a_word_that_the_reference_lacks_stops_only_the_relative_forms() {
    let (series, reference) = (with_counts(&[1, 1, 2]), with_counts(&[3, 1]));
    let value = |kind| compare(kind, &series, &reference).value;
    let (own, other) = (bits(&[1, 1, 2]), bits(&[3, 1]));
    assert_near(value(JensenShannon).get().unwrap(), bits(&[4, 2, 2]) - (own + other) / 2.0, 1e-14);
    assert_near(value(EntropyDifference).get().unwrap(), own - other, 1e-14);
    assert!(value(RelativeEntropy).reason().unwrap().contains("pseudocount"));
    assert!(value(Renormalized).get().is_none());
    let symbols = Encoding::Discrete.into();
    let smoothed = DivergenceParams { symbols, pseudocount: 1.0, ..Default::default() };
    let value = divergence(&series, &reference, &smoothed).unwrap().value;
    assert_near(value.get().unwrap(), (3.0 * 3f64.log2() - 2.0) / 7.0, 1e-14);
}

#[test]
fn renormalising_takes_out_a_change_of_temperature() {
    let reference = with_counts(&[4, 2, 1]);
    for (counts, beta) in [([16, 4, 1], 2.0), ([1, 2, 4], -1.0), ([4, 2, 1], 1.0)] {
        let result = compare(Renormalized, &with_counts(&counts), &reference);
        assert_near(result.beta.unwrap(), beta, 1e-9);
        assert_near(result.value.get().unwrap(), 0.0, 1e-12);
    }
    // This has the mean energy of equal frequencies, at beta = 0.
    let result = compare(Renormalized, &with_counts(&[1, 6, 1]), &reference);
    assert_near(result.value.get().unwrap(), bits(&[1, 6, 1]) - 3f64.log2(), 1e-12);
    let frozen = compare(Renormalized, &with_counts(&[5]), &reference);
    assert_near(frozen.value.get().unwrap(), 0.0, 1e-9);
}

#[test]
fn aggregating_white_noise_narrows_it_as_a_gaussian_should() {
    let mut params = ScaleDivergenceParams { max_scale: 4, ..Default::default() };
    params.symbols.bins = 64;
    let noise = white_noise(100_000, Seed(0));
    for row in divergence_across_scales(&noise, &params, Control::NONE).unwrap().scales {
        let variance = 1.0 / row.scale as f64;
        let expected = (variance - 1.0 - variance.ln()) / 2.0 / 2f64.ln();
        assert_near(row.value.get().unwrap(), expected, 0.02);
    }
}
