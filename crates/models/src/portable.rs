/// Uniform values that any language can reproduce: s = 48271 s mod (2^31 - 1), emitted as
/// s / (2^31 - 1) after each step. Reference values from other libraries are computed on these.
pub fn lehmer(len: usize, start: u32) -> Vec<f64> {
    const MODULUS: u64 = (1 << 31) - 1;
    let states = std::iter::successors(Some(u64::from(start)), |s| Some(s * 48_271 % MODULUS));
    states.skip(1).take(len).map(|s| s as f64 / MODULUS as f64).collect()
}
