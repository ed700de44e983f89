use std::ops::Range;

/// Where `cost` is least within `range`, and the cost there.
///
/// A coarse grid finds the deepest valley, and golden-section search narrows it to about 10^-8 of
/// the range.
pub fn minimize(range: Range<f64>, mut cost: impl FnMut(f64) -> f64) -> (f64, f64) {
    const CELLS: u32 = 12;
    const NARROWINGS: usize = 34;
    const GOLDEN_SHARE: f64 = 0.381_966_011_250_105;
    let cell = (range.end - range.start) / f64::from(CELLS);
    let mut probe = |x: f64| (x, cost(x));
    let mut best = (range.start, f64::INFINITY);
    for index in 0..CELLS {
        let tried = probe(range.start + cell * (f64::from(index) + 0.5));
        best = if tried.1 < best.1 { tried } else { best };
    }
    let (mut near, mut far) = (range.start.max(best.0 - cell), range.end.min(best.0 + cell));
    for _ in 0..NARROWINGS {
        if (near - best.0).abs() > (far - best.0).abs() {
            (near, far) = (far, near);
        }
        let tried = probe(best.0 + GOLDEN_SHARE * (far - best.0));
        if tried.1 < best.1 {
            (near, best) = (best.0, tried);
        } else {
            far = tried.0;
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_deeper_valley_and_minima_at_the_ends() {
        let two_valleys = |x: f64| (x - 7.3).abs().min((x - 1.0).abs() + 1.0);
        assert!((minimize(0.0..10.0, two_valleys).0 - 7.3).abs() < 1e-6);
        assert!(minimize(0.0..10.0, |x| x).0 < 1e-6);
        assert!(minimize(0.0..10.0, |x| -x).0 > 10.0 - 1e-6);
    }
}
