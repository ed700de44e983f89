//! The SIMD level that every kernel dispatches on, chosen at run time.

use std::sync::LazyLock;

use fearless_simd::{Level, Simd, dispatch};

/// The best level of this processor, or the one that the environment variable
/// `ENTROGRAPH_SIMD` names, if the processor has it. See [`available_levels`] for the names.
pub fn level() -> Level {
    static CHOSEN: LazyLock<Level> = LazyLock::new(|| {
        let wanted = std::env::var("ENTROGRAPH_SIMD").unwrap_or_default();
        let named = available_levels().into_iter().find(|(name, _)| *name == wanted);
        named.map_or_else(Level::new, |(_, level)| level)
    });
    *CHOSEN
}

/// Runs `work` with the instructions of [`level`], as far as it is inlined.
#[inline(always)]
pub fn vectorized<T>(work: impl FnOnce() -> T) -> T {
    dispatch!(level(), simd => simd.vectorize(work))
}

/// Every level that this processor can run, out of `scalar`, `sse2`, `sse4.2`, `avx2`, `avx512`
/// and `neon`. Tests run each kernel on all of them.
pub fn available_levels() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    let candidates = [
        ("scalar", Some(Level::fallback())),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("sse2", best.as_sse2().map(Simd::level)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("sse4.2", best.as_sse4_2().map(Simd::level)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("avx2", best.as_avx2().map(Simd::level)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("avx512", best.as_avx512().map(Simd::level)),
        #[cfg(target_arch = "aarch64")]
        ("neon", best.as_neon().map(Simd::level)),
    ];
    candidates.into_iter().filter_map(|(name, level)| Some((name, level?))).collect()
}
