use std::cmp::Ordering;
use std::collections::HashMap;

use entrograph_core::{Data, Error, Result};
use entrograph_numerics::correlation;

/// Fails if two of the columns hold the same varying values, perhaps in other units: they would
/// share unlimited information, and nothing could tell their effects apart.
pub(crate) fn require_distinct(
    data: &Data<'_>,
    columns: impl IntoIterator<Item = usize>,
) -> Result<()> {
    let mut seen: HashMap<Vec<Ordering>, Vec<usize>> = HashMap::new();
    for index in columns {
        let values = data.series(index).values();
        let alike = seen.entry(first_moves(values)).or_default();
        if let Some(&other) =
            alike.iter().find(|&&other| is_copy(data.series(other).values(), values))
        {
            let [a, b] = [other, index].map(|index| &data.names()[index]);
            return Err(Error::Undefined(format!(
                "'{a}' and '{b}' hold identical values, up to their units; leave one of them out"
            )));
        }
        alike.push(index);
    }
    Ok(())
}

/// The first rises and falls, mirrored so that they begin with a rise. Copies have the same.
fn first_moves(values: &[f64]) -> Vec<Ordering> {
    let moves = || {
        values
            .windows(2)
            .filter_map(|pair| pair[0].partial_cmp(&pair[1]))
            .filter(|step| step.is_ne())
    };
    let is_mirrored = moves().next() == Some(Ordering::Greater);
    moves().take(64).map(|step| if is_mirrored { step.reverse() } else { step }).collect()
}

fn is_copy(a: &[f64], b: &[f64]) -> bool {
    let both = a.iter().zip(b).filter(|(a, b)| a.is_finite() && b.is_finite());
    let (a, b): (Vec<f64>, Vec<f64>) = both.unzip();
    // Any two pairs of values lie on a line.
    a.len() > 3 && correlation(&a, &b).abs() > 1.0 - 1e-12
}
