use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};

use entrograph_core::{Data, Error, Result};

/// Fails if two of the columns hold the same varying values: they would share unlimited
/// information, and nothing could tell their effects apart.
pub(crate) fn require_distinct(
    data: &Data<'_>,
    columns: impl IntoIterator<Item = usize>,
) -> Result<()> {
    let mut seen: HashMap<u64, Vec<usize>> = HashMap::new();
    for index in columns {
        let values = data.series(index).values();
        let mut present = values.iter().filter(|value| !value.is_nan());
        if present.next().is_none_or(|first| present.all(|value| value == first)) {
            continue;
        }
        let mut hasher = DefaultHasher::new();
        values
            .iter()
            .step_by(values.len().div_ceil(64))
            .for_each(|value| hasher.write_u64(value.to_bits()));
        let alike = seen.entry(hasher.finish()).or_default();
        let is_copy = |other: &&usize| {
            data.series(**other)
                .values()
                .iter()
                .zip(values)
                .all(|(a, b)| a == b || (a.is_nan() && b.is_nan()))
        };
        if let Some(&other) = alike.iter().find(is_copy) {
            let [a, b] = [other, index].map(|index| &data.names()[index]);
            return Err(Error::Undefined(format!(
                "'{a}' and '{b}' hold identical values; leave one of them out"
            )));
        }
        alike.push(index);
    }
    Ok(())
}
