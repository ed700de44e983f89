use std::ops::Range;

/// A place, and the cost there.
type Point = (f64, f64);

/// Where `cost` is least within `range`, and the cost there.
///
/// A coarse grid finds the deepest valley, and Brent's method narrows it to about 10^-8 of the
/// range: by parabolas while their steps keep shrinking, and otherwise by golden sections.
pub fn minimize(range: Range<f64>, mut cost: impl FnMut(f64) -> f64) -> (f64, f64) {
    const CELLS: usize = 12;
    const MOST_STEPS: usize = 100;
    const GOLDEN_SHARE: f64 = 0.381_966_011_250_105;
    let cell = (range.end - range.start) / CELLS as f64;
    let tolerance = 1e-8 * (range.end - range.start);
    let mut best = [(range.start, f64::INFINITY); 3];
    let mut probe = |x: f64, best: &mut [Point; 3]| {
        let tried = (x, cost(x));
        if let Some(place) = best.iter().position(|kept| tried.1 < kept.1) {
            best[place..].rotate_right(1);
            best[place] = tried;
        }
    };
    (0..CELLS).for_each(|index| probe(range.start + cell * (index as f64 + 0.5), &mut best));
    let (mut low, mut high) = (range.start.max(best[0].0 - cell), range.end.min(best[0].0 + cell));
    let mut last_steps = [2.0 * cell; 2];
    for _ in 0..MOST_STEPS {
        let centre = best[0].0;
        let room = if high - centre > centre - low { high - centre } else { low - centre };
        if room.abs() <= 2.0 * tolerance {
            break;
        }
        let step = match step_to_vertex(best) {
            step if step.abs() < tolerance => tolerance.copysign(room),
            step if step.abs() < last_steps[0] / 2.0 && (low..high).contains(&(centre + step)) => {
                step
            }
            _ => GOLDEN_SHARE * room,
        };
        last_steps = [last_steps[1], step.abs()];
        probe(centre + step, &mut best);
        let worse = if best[0].0 == centre { centre + step } else { centre };
        *(if worse < best[0].0 { &mut low } else { &mut high }) = worse;
    }
    best[0]
}

/// From the first point to the lowest of the parabola through all three; NaN if it has none.
fn step_to_vertex([a, b, c]: [Point; 3]) -> f64 {
    let [to_b, to_c] = [b, c].map(|point| (point.1 - a.1) / (point.0 - a.0));
    let curvature = (to_c - to_b) / (c.0 - b.0);
    if curvature > 0.0 && curvature.is_finite() {
        (b.0 - a.0 - to_b / curvature) / 2.0
    } else {
        f64::NAN
    }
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

    #[test]
    fn a_smooth_valley_takes_few_steps() {
        let mut calls = 0;
        let (found, _) = minimize(-10.0..20.0, |x| {
            calls += 1;
            x.exp() - 3.0 * x
        });
        assert!((found - 3f64.ln()).abs() < 1e-6 && calls < 26, "{found} {calls}");
    }
}
