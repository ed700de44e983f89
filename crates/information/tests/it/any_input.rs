use std::fmt::Debug;

use entrograph_core::{Control, Data, Lagged, Query};
use entrograph_information::*;
use entrograph_symbolic::{Encoding, SymbolParams};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const VALUES: [f64; 8] = [0.0, 1.0, 1.0, 2.5, 1e308, -1e308, 5e-324, f64::NAN];
const SIZES: [usize; 12] = [0, 1, 1, 2, 2, 2, 2, 3, 3, 3, 20, usize::MAX];
const ORDERS: [f64; 7] = [f64::NAN, -1e6, -3.0, 0.0, 1.0, 2.0, 1e6];

#[track_caller]
fn assert_finite<T: Debug, E>(outcome: Result<T, E>) {
    let text = outcome.map_or_else(|_| String::new(), |result| format!("{result:?}"));
    assert!(!text.contains("NaN") && !text.contains("inf"), "{text}");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..Default::default() })]

    #[test]
    fn any_input_gives_finite_numbers_or_an_error(
        mut values in prop::collection::vec(select(&VALUES[..]), 0..24),
        (filler, q) in (prop::option::weighted(0.1, select(&[1.0, f64::NAN, f64::INFINITY][..])), select(&ORDERS[..])),
        encoding in select(&[Encoding::Auto, Encoding::EqualWidth, Encoding::Mixed, Encoding::Discrete][..]),
        [order, delay, word_length, other] in prop::array::uniform4(select(&SIZES[..])),
        (normalize, weighted) in any::<(bool, bool)>(),
    ) {
        filler.into_iter().for_each(|filler| values.fill(filler));
        let symbols = || SymbolParams { order, delay, word_length, ..encoding.into() };
        for kind in [EntropyKind::Renyi, EntropyKind::Tsallis] {
            let params = EntropyParams { symbols: symbols(), kind, q: Some(q), normalize, ..Default::default() };
            assert_finite(entropy(&values, &params));
        }
        let blocks = BlockEntropyParams { symbols: symbols(), max_length: Some(other), ..Default::default() };
        assert_finite(block_entropy(&values, &blocks, Control::NONE));
        let measure = PermutationParams { order, delay, weighted, normalize, ..Default::default() };
        assert_finite(complexity_entropy(&values, &measure));
        assert_finite(missing_patterns(&values, &measure).map(|result| result.expected_by_chance));
        let scales = MultiscalePermutationParams { permutation: measure, max_scale: other };
        assert_finite(multiscale_permutation_entropy(&values, &scales, Control::NONE));
        for kind in [DivergenceKind::JensenShannon, DivergenceKind::Renormalized] {
            let scales = ScaleDivergenceParams { symbols: symbols(), kind, max_scale: other, ..Default::default() };
            assert_finite(divergence_across_scales(&values, &scales, Control::NONE));
        }
        let data = Data::new([("x", &values)]).unwrap();
        let query = Query::pair(Lagged::new(0, other), Lagged::new(0, 0));
        let shared = SharedParams { symbols: symbols(), q, ..Default::default() };
        assert_finite(shared_information(&data, &query, &shared));
        let copies = RedundancyParams { symbols: symbols(), dimension: Some(other), q, ..Default::default() };
        assert_finite(redundancy(&data, &copies));
        let linear = LinearRedundancyParams { dimension: Some(other), lag: delay, ..Default::default() };
        assert_finite(linear_redundancy(&data, &linear));
    }
}
