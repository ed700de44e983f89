use entrograph_core::{Column, Control, Estimator, Result, Sample, Series, Steps, check};
use entrograph_symbolic::{Encoder, Encoding, Letter, States};

/// The estimator for values that are already symbols: relative frequencies take the place of
/// probabilities. It is never negative, and too high where samples are few per state.
#[derive(Debug, Clone, Copy, Default)]
#[doc(alias = "plug-in")]
pub struct Discrete;

impl Estimator for Discrete {
    fn local_values(&self, sample: &Sample<'_>, _: &Control) -> Result<Vec<f64>> {
        check::enough_samples(sample.len(), 1, "shared information")?;
        let steps = Steps::present(Series::from(&vec![0.0; sample.len()]))?;
        let [x, y, z] = [&sample.x, &sample.y, &sample.z].map(|group| states(group, &steps));
        let [xz, yz, z, xyz] = joint_states([x?, y?, z?]);
        let local = |index: usize| {
            let count = |of: &States| f64::from(of.counts()[of.labels()[index] as usize]);
            (count(&xyz) * count(&z) / (count(&xz) * count(&yz))).ln()
        };
        Ok((0..sample.len()).map(local).collect())
    }
}

fn states(columns: &[Column<'_>], steps: &Steps) -> Result<States> {
    let params = Encoding::Discrete.into();
    let encoders = columns.iter().map(|column| Encoder::new(&*column.values, &params));
    let encoders = encoders.collect::<Result<Vec<_>>>()?;
    let letters: Vec<_> = encoders.iter().map(|encoder| Letter { encoder, lag: 0 }).collect();
    Ok(States::of(&letters, steps))
}

/// The states of XZ, YZ, Z and XYZ from those of X, Y and Z.
pub(crate) fn joint_states([x, y, z]: [States; 3]) -> [States; 4] {
    let (xz, yz) = (z.join(&x), z.join(&y));
    let xyz = xz.join(&y);
    [xz, yz, z, xyz]
}
