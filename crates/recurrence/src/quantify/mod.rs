//! Measures of the lines in a recurrence matrix.

mod entropy_rate;
mod lines;

use entrograph_core::{Control, Result, Unit};
use entrograph_information::Distribution;
use entrograph_numerics::simd::level;
use serde::{Deserialize, Serialize};

pub use entropy_rate::{LineEntropyRate, LineRangeParams, LineShare, line_entropy_rate};
pub use lines::LineHistograms;

use crate::{RecurrencePlot, RecurrenceSettings};

/// The measures of recurrence quantification analysis.
///
/// Cells in the Theiler window count nowhere, and end a line as a border or a gap does. A measure
/// is `None` if there is nothing to take it from, and `reason` says so.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Rqa {
    /// `recurrences / pairs` (equation 45 of the paper).
    #[doc(alias = "RR")]
    pub recurrence_rate: f64,
    /// The share of recurrences on diagonal lines of at least `min_diagonal` cells.
    #[doc(alias = "DET")]
    pub determinism: Option<f64>,
    /// The share of recurrences on vertical lines of at least `min_vertical` cells.
    #[doc(alias = "LAM")]
    pub laminarity: Option<f64>,
    /// The mean length of the diagonal lines of at least `min_diagonal` cells.
    pub mean_diagonal: Option<f64>,
    /// The length of the longest diagonal line.
    #[doc(alias = "Lmax")]
    pub longest_diagonal: usize,
    /// The mean length of the vertical lines of at least `min_vertical` cells.
    #[doc(alias = "TT")]
    pub trapping_time: Option<f64>,
    /// The length of the longest vertical line.
    #[doc(alias = "Vmax")]
    pub longest_vertical: usize,
    /// The Shannon entropy of the lengths of diagonal lines of at least `min_diagonal` cells.
    #[doc(alias = "ENTR")]
    pub diagonal_entropy: Option<f64>,
    /// The Shannon entropy of the lengths of non-recurrent diagonal lines, leaving out those that
    /// touch a border or a gap. It is 0 if there are none, as for a periodic orbit.
    pub non_recurrent_entropy: f64,
    /// Why some measures are `None`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The unit of the entropies.
    pub unit: Unit,
    /// The number of recurrent cells that count.
    pub recurrences: u64,
    /// The number of cells that count.
    pub pairs: u64,
    /// The shortest diagonal line that counts as a line.
    pub min_diagonal: usize,
    /// The shortest vertical line that counts as a line.
    pub min_vertical: usize,
    /// The parameters as resolved.
    #[serde(flatten)]
    pub settings: RecurrenceSettings,
}

impl RecurrencePlot {
    /// The number of lines of each length, exactly.
    pub fn lines(&self, control: &Control) -> Result<LineHistograms> {
        LineHistograms::of(self, level(), control)
    }

    /// The recurrence rate and the line measures.
    pub fn rqa(&self, control: &Control) -> Result<Rqa> {
        let lines = self.lines(control)?;
        let (min_diagonal, min_vertical) = (self.params.min_diagonal, self.params.min_vertical);
        let diagonal = Lines::from(&lines.diagonal, min_diagonal);
        let vertical = Lines::from(&lines.vertical, min_vertical);
        let (recurrences, pairs) = (Lines::from(&lines.vertical, 1).cells, self.grid.eligible(1));
        let unit = self.params.unit;
        Ok(Rqa {
            recurrence_rate: recurrences as f64 / pairs as f64,
            determinism: ratio(diagonal.cells, recurrences),
            laminarity: ratio(vertical.cells, recurrences),
            mean_diagonal: ratio(diagonal.cells, diagonal.count),
            longest_diagonal: lines.diagonal.len().saturating_sub(1),
            trapping_time: ratio(vertical.cells, vertical.count),
            longest_vertical: lines.vertical.len().saturating_sub(1),
            diagonal_entropy: diagonal.entropy(unit),
            non_recurrent_entropy: Lines::from(&lines.non_recurrent, 1)
                .entropy(unit)
                .unwrap_or(0.0),
            reason: reason(recurrences, &diagonal, &vertical),
            unit,
            recurrences,
            pairs,
            min_diagonal,
            min_vertical,
            settings: self.settings.clone(),
        })
    }
}

/// The lines of at least some length.
struct Lines<'a> {
    shortest: usize,
    histogram: &'a [u64],
    count: u64,
    cells: u64,
}

impl<'a> Lines<'a> {
    fn from(histogram: &'a [u64], shortest: usize) -> Self {
        let histogram = histogram.get(shortest..).unwrap_or_default();
        let cells = histogram.iter().zip(shortest as u64..).map(|(count, length)| count * length);
        Self { shortest, histogram, count: histogram.iter().sum(), cells: cells.sum() }
    }

    /// The number of stretches of exactly the shortest length that fit on these lines.
    fn stretches(&self) -> u64 {
        self.cells - (self.shortest as u64 - 1) * self.count
    }

    fn entropy(&self, unit: Unit) -> Option<f64> {
        (self.count > 0).then(|| unit.convert(Distribution::from_counts(self.histogram).shannon()))
    }
}

fn ratio(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

fn reason(recurrences: u64, diagonal: &Lines<'_>, vertical: &Lines<'_>) -> Option<String> {
    if recurrences == 0 {
        return Some("no two states recur; use a larger threshold or a smaller dimension".into());
    }
    let lacking = [("diagonal", diagonal), ("vertical", vertical)].into_iter();
    let lacking = lacking.filter(|(_, lines)| lines.count == 0);
    lacking
        .map(|(name, lines)| format!("no {name} line has {} or more cells", lines.shortest))
        .reduce(|first, second| format!("{first}, and {second}"))
}

#[cfg(test)]
mod tests {
    use entrograph_numerics::simd::available_levels;

    use super::*;
    use crate::{Norm, RecurrenceParams};

    #[test]
    fn every_simd_level_finds_the_same_lines() {
        let series = entrograph_models::lehmer(1500, 1);
        for norm in [Norm::Maximum, Norm::Euclidean] {
            let params = RecurrenceParams { norm, ..Default::default() };
            let plot = RecurrencePlot::new(&series, &params, Control::NONE).unwrap();
            let expected = plot.lines(Control::NONE);
            for (name, level) in available_levels() {
                assert_eq!(LineHistograms::of(&plot, level, Control::NONE), expected, "{name}");
            }
        }
    }
}
