//! Numbers that stand for missing values.

use crate::ReadParams;

/// The least ratio of a mark's distance from the other values to their range.
const FAR: f64 = 1.0;
/// The same for a mark that occurs repeatedly and is too odd a number to do so by chance.
const APART: f64 = 0.1;

/// The numbers among the marks that the user names.
pub(crate) fn given(params: &ReadParams) -> impl Iterator<Item = f64> {
    params.missing.iter().filter_map(|mark| mark.trim().replace(',', ".").parse().ok())
}

/// The mark that a line of prose such as "missing value: -99.99" declares.
pub(crate) fn declared_mark(line: &[u8]) -> Option<f64> {
    let line = String::from_utf8_lossy(line).to_lowercase();
    let at =
        ["missing", "fillvalue", "nodata", "no data"].iter().find_map(|word| line.find(word))?;
    let numbers = line[at..].split(|c: char| !(c.is_ascii_digit() || "+-.e".contains(c)));
    let mut numbers = numbers.filter_map(|number| number.trim_end_matches('.').parse().ok());
    numbers.next().filter(|&number| is_customary(number))
}

/// Whether the number is one of those that data centres use: nines, or a huge fill value.
pub(crate) fn is_customary(value: f64) -> bool {
    let is_nines = || (value.abs() as f32).to_string().bytes().all(|byte| b"9.".contains(&byte));
    let is_fill =
        [1e20, 1e30, 1e31, 3e33, 1e35, 1e36, 9.96921e36, 9.99e8].contains(&(value.abs() as f32));
    (!(-9.5..99.5).contains(&value) && is_nines())
        || is_fill
        || [-32768.0, -32767.0].contains(&value)
}

/// Turns each occurrence of the mark, also in single precision, into a gap; returns how many.
pub(crate) fn remove(values: &mut [f64], mark: f64) -> usize {
    let single = Some(f64::from(mark as f32)).filter(|_| mark.fract() != 0.0 || mark.abs() > 1e15);
    let marked = values.iter_mut().filter(|value| **value == mark || Some(**value) == single);
    marked.map(|value| *value = f64::NAN).count()
}

/// The lowest and the highest value, passing over gaps.
pub(crate) fn extremes(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| {
        (if value < low { value } else { low }, if value > high { value } else { high })
    })
}

/// The customary marks among the values that lie too far from the rest to be measurements.
/// `ends` are the extremes of the values.
pub(crate) fn undeclared(values: &[f64], ends: (f64, f64)) -> Vec<f64> {
    // Peels candidates off both ends, so that one mark does not hide another.
    let mut candidates = Vec::new();
    let (low, high) = loop {
        let (low, high) = match candidates.is_empty() {
            true => ends,
            false => extremes(values.iter().copied().filter(|value| !candidates.contains(value))),
        };
        match [low, high].into_iter().find(|&end| is_customary(end)) {
            Some(end) if candidates.len() < 6 => candidates.push(end),
            _ => break (low, high),
        }
    };
    candidates.retain(|&mark| {
        if low >= high {
            return mark <= -99.0;
        }
        let distance = (low - mark).max(mark - high) / (high - low);
        let repeats = values.iter().filter(|&&value| value == mark).nth(1).is_some();
        let is_only_negative = mark < 0.0 && low >= 0.0;
        let is_odd = mark <= -99.5 || mark >= 9999.0;
        match mark.abs() < 10.0 {
            true => distance > FAR || (repeats && is_only_negative),
            false => distance > FAR || is_only_negative || (repeats && is_odd && distance > APART),
        }
    });
    candidates
}
