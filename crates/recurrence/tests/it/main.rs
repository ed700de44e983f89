//! The public API against plain loops, known answers and awkward input.

mod awkward;
mod exact;
mod known;
mod plain;

fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

/// The level is chosen once for a process, so each runs in its own.
#[test]
fn every_simd_level_equals_the_plain_loops() {
    for (name, _) in entrograph_numerics::simd::available_levels() {
        let mut tests = std::process::Command::new(std::env::current_exe().unwrap());
        let output = tests.arg("exact::").env("ENTROGRAPH_SIMD", name).output().unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.success() && !report.contains(" 0 passed"), "{name}: {report}");
    }
}
