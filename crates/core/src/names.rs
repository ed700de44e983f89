use crate::{Error, Result};

/// The index of the column that a user calls `wanted`: by its exact name, by its position from
/// 1, or by its name in another letter case if that is unambiguous.
///
/// # Errors
/// If there is none; the message suggests the nearest name.
pub fn find_column(names: &[String], wanted: &str) -> Result<usize> {
    if let Some(index) = names.iter().position(|name| name == wanted) {
        return Ok(index);
    }
    if let Some(position) = wanted.parse().ok().filter(|p| (1..=names.len()).contains(p)) {
        return Ok(position - 1);
    }
    let folded = wanted.trim().to_lowercase();
    let mut alike = (0..names.len()).filter(|&index| names[index].to_lowercase() == folded);
    if let (Some(index), None) = (alike.next(), alike.next()) {
        return Ok(index);
    }
    let suggestion = names
        .iter()
        .map(|name| (strsim::jaro_winkler(&name.to_lowercase(), &folded), name))
        .filter(|(likeness, _)| *likeness > 0.7)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or_else(String::new, |(_, name)| format!(" Did you mean '{name}'?"));
    const SHOWN: usize = 12;
    let listed = names[..names.len().min(SHOWN)].join(", ");
    let more = if names.len() > SHOWN { ", ..." } else { "" };
    Err(Error::InvalidData(format!(
        "there is no column '{wanted}'.{suggestion} The columns are: {listed}{more}"
    )))
}
