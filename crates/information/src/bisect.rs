/// Where `holds` stops holding on the way from `from` to `to`, to the precision of that distance.
pub(crate) fn boundary(mut from: f64, mut to: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = from.midpoint(to);
        *(if holds(middle) { &mut from } else { &mut to }) = middle;
    }
    to
}
