use entrograph_numerics::sort_order;

/// The Benjamini-Hochberg adjustment: rejecting the tests whose adjusted p-value is at most q
/// keeps the expected share of false rejections at or below q.
///
/// ```
/// let adjusted = entrograph_causal::adjust_p_values(&[0.03, 0.04, 0.02, 0.045]);
/// assert!(adjusted.iter().all(|&p| p <= 0.05));
/// ```
#[doc(alias = "FDR")]
pub fn adjust_p_values(p_values: &[f64]) -> Vec<f64> {
    let mut adjusted = vec![0.0; p_values.len()];
    let mut least = 1f64;
    for (rank, &index) in sort_order(p_values).iter().enumerate().rev() {
        least = least.min(p_values[index as usize] * p_values.len() as f64 / (rank + 1) as f64);
        adjusted[index as usize] = least;
    }
    adjusted
}
