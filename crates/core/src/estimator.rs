use crate::{Control, Result, Sample};

/// A way to estimate I(X; Y | Z) from a sample, in nats.
pub trait Estimator: Sync {
    /// What each sample contributes: an estimate of ln p(x, y | z) / (p(x | z) p(y | z)) there.
    fn local_values(&self, sample: &Sample<'_>, control: &Control) -> Result<Vec<f64>>;

    /// The mean of the local values. It may be slightly negative.
    fn estimate(&self, sample: &Sample<'_>, control: &Control) -> Result<f64> {
        let local = self.local_values(sample, control)?;
        Ok(local.iter().sum::<f64>() / local.len() as f64)
    }
}
