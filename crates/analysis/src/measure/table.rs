//! The table of measures. An entry here is all that the command line and Python need.

use std::sync::LazyLock;

use entrograph_core::{Result, Series};
use entrograph_information::{self as information, EntropyKind, EntropyParams, EntropyResult};
use entrograph_knn as knn;
use entrograph_recurrence::{self as recurrence, LineRangeParams, RecurrenceParams};
use entrograph_regularity as regularity;
use serde::{Deserialize, Serialize};

use super::{Family, Measure};

pub(super) static MEASURES: LazyLock<Vec<Measure>> = LazyLock::new(|| {
    let phase_space = phase_space().into_iter();
    let phase_space = phase_space.map(|measure| Measure { family: Family::PhaseSpace, ..measure });
    entropies().into_iter().chain(phase_space).collect()
});

// Each entry is a name, a line of help and the call, whose parameter struct is inferred.
#[rustfmt::skip]
fn entropies() -> Vec<Measure> {
    vec![
        Measure::of_one("sample_entropy", "How rarely stretches that match go on matching",
            |x, p, c| regularity::sample_entropy(x, p, c)),
        Measure::of_one("approximate_entropy", "Like sample entropy, but each stretch also matches itself",
            |x, p, c| regularity::approximate_entropy(x, p, c)),
        Measure::of_one("fuzzy_entropy", "Like sample entropy, with graded matches between shapes",
            |x, p, c| regularity::fuzzy_entropy(x, p, c)),
        Measure::of_one("multiscale_entropy", "Sample, approximate or fuzzy entropy against time scale",
            |x, p, c| regularity::multiscale_entropy(x, p, c)).led_by("complexity_index"),
        Measure::of_two("cross_sample_entropy", "Sample entropy between a series and a reference",
            |x, y, p, c| regularity::cross_sample_entropy(x, y, p, c)),
        Measure::of_two("cross_approximate_entropy", "Approximate entropy between a series and a reference",
            |x, y, p, c| regularity::cross_approximate_entropy(x, y, p, c)),
        Measure::of_two("cross_fuzzy_entropy", "Fuzzy entropy between a series and a reference",
            |x, y, p, c| regularity::cross_fuzzy_entropy(x, y, p, c)),
        Measure::of_one("permutation_entropy", "The entropy of order patterns",
            |x, p, _| information::permutation_entropy(x, p)),
        Measure::of_one("multiscale_permutation_entropy", "Permutation entropy against time scale",
            |x, p, c| information::multiscale_permutation_entropy(x, p, c)),
        Measure::of_one("missing_patterns", "The share of order patterns that never occur",
            |x, p, _| information::missing_patterns(x, p)).without(&["weighted", "normalize", "unit"]),
        Measure::of_one("complexity_entropy", "The place on the complexity-entropy plane",
            |x, p, _| information::complexity_entropy(x, p)).without(&["normalize", "unit"]),
        Measure::of_one("shannon_entropy", "The Shannon entropy of symbols or words",
            |x, p, _| entropy(EntropyKind::Shannon, x, p)).without(&["kind", "q"]),
        Measure::of_one("renyi_entropy", "The Renyi entropy of symbols or words",
            |x, p, _| entropy(EntropyKind::Renyi, x, p)).without(&["kind", "correction"]),
        Measure::of_one("tsallis_entropy", "The Tsallis entropy of symbols or words",
            |x, p, _| entropy(EntropyKind::Tsallis, x, p)).without(&["kind", "correction"]),
        Measure::of_one("hartley_entropy", "The logarithm of the number of words that occur",
            |x, p, _| entropy(EntropyKind::Hartley, x, p)).without(&["kind", "q", "correction"]),
        Measure::of_one("block_entropy", "Block entropies, source entropy and effective measure complexity",
            |x, p, c| information::block_entropy(x, p, c)).without(&["word_length"]),
        Measure::of_one("differential_entropy", "The entropy of continuous values, from nearest neighbours",
            |x, p, c| knn::differential_entropy(&[x], p, c)),
        Measure::of_one("gaussian_entropy_rate", "The entropy rate of the best linear Gaussian model",
            |x, p, c| information::gaussian_entropy_rate(x, p, c)),
        Measure::of_two("divergence", "Relative entropy, Jensen-Shannon divergence or renormalised entropy",
            |x, y, p, _| information::divergence(x, y, p)),
        Measure::of_one("divergence_across_scales", "The divergence of a series from its means over longer times",
            |x, p, c| information::divergence_across_scales(x, p, c)),
        Measure::of_one("q_triplet", "Tsallis' stationary, sensitivity and relaxation indices",
            |x, p, c| information::q_triplet(x, p, c)).led_by("stationary.value"),
        Measure::of_one("stationary_q", "Tsallis' stationary index against time scale",
            |x, p, c| information::stationary_q(x, p, c)),
    ]
}

#[rustfmt::skip]
fn phase_space() -> Vec<Measure> {
    vec![
        Measure::of_one("rqa", "Recurrence rate, determinism, laminarity and the other line measures",
            |x, p, c| recurrence::rqa(x, p, c)).led_by("determinism"),
        Measure::of_two("cross_rqa", "Line measures of the states that a series shares with a reference",
            |x, y, p, c| recurrence::cross_rqa(x, y, p, c)).led_by("determinism"),
        Measure::of_two("joint_rqa", "Line measures of the times when a series and a reference both recur",
            |x, y, p, c| recurrence::joint_rqa(x, y, p, c)).led_by("determinism"),
        Measure::of_one("line_entropy_rate", "The entropy rate H2, from the lengths of diagonal lines",
            |x, p: &LineParams, c| recurrence::line_entropy_rate(x, &p.plot, &p.range, c)).without(&LINE_LIMITS),
        Measure::of_two("recurrence_mutual_information", "Second-order mutual information, from recurrences",
            |x, y, p: &LagParams, c| recurrence::recurrence_mutual_information(x, y, p.lag, &p.plot, c)).without(&LINE_LIMITS),
        Measure::of_one("correlation_dimension", "The correlation dimension D2 and the entropy rate H2",
            |x, p, c| recurrence::correlation_dimension(x, p, c)),
        Measure::of_one("correlation_sums", "Correlation sums for many radii and dimensions",
            |x, p, c| recurrence::correlation_sums(x, p, c)).without(&FIT_PARAMS),
        Measure::of_one("choose_delay", "An embedding delay, from the auto mutual information",
            |x, p, c| recurrence::choose_delay(x, p, c)).led_by("delay"),
        Measure::of_one("choose_dimension", "An embedding dimension, from false nearest neighbours",
            |x, p, c| recurrence::choose_dimension(x, p, c)).led_by("dimension"),
    ]
}

const LINE_LIMITS: [&str; 2] = ["min_diagonal", "min_vertical"];
const FIT_PARAMS: [&str; 5] =
    ["min_dimension", "min_radius", "max_radius", "sampling_interval", "unit"];

fn entropy(kind: EntropyKind, series: Series<'_>, params: &EntropyParams) -> Result<EntropyResult> {
    information::entropy(series, &EntropyParams { kind, ..params.clone() })
}

#[derive(Default, Serialize, Deserialize)]
struct LineParams {
    #[serde(flatten)]
    plot: RecurrenceParams,
    #[serde(flatten)]
    range: LineRangeParams,
}

#[derive(Default, Serialize, Deserialize)]
struct LagParams {
    #[serde(default)]
    lag: usize,
    #[serde(flatten)]
    plot: RecurrenceParams,
}
