//! An observed statistic among its values under the null hypothesis.

use entrograph_core::{Error, Result, check};

use crate::Figure;
use crate::draw::canvas::{Canvas, Pen};
use crate::draw::color::{PALETTE, VERMILION, WHITE};
use crate::draw::frame::Frame;
use crate::draw::legend::{Look, legend};
use crate::draw::scale::Scale;
use crate::draw::text::number;

const BAR_COLOR: &str = PALETTE[5];

/// A histogram of a statistic over shuffles or surrogates, with a line at the observed value.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct NullDistribution {
    /// The heading; empty for none.
    pub title: String,
    /// The statistic with its unit.
    pub measure: String,
    /// The statistic of the data.
    pub observed: f64,
    /// The statistic of each draw.
    pub null: Vec<f64>,
    /// What the draws are called, such as `shuffles` or `surrogates`.
    pub draws: String,
    /// The p-value of the test.
    pub p_value: f64,
    /// No draw reached the statistic, so the p-value is only an upper bound.
    pub at_floor: bool,
}

impl NullDistribution {
    /// Draws the histogram.
    ///
    /// # Errors
    /// If there are no draws, or a value is not finite.
    pub fn draw(&self) -> Result<Figure> {
        if self.null.is_empty() {
            return Err(Error::InvalidData(
                "there is no null distribution to draw; use a test with shuffles or surrogates"
                    .into(),
            ));
        }
        let values = || self.null.iter().copied().chain([self.observed]);
        values().try_for_each(|value| check::finite("the statistic", value))?;
        let x = Scale::over(values()).continuous().padded(0.05);
        let (edges, counts) = self.histogram(&x);
        let tallest = counts.iter().copied().fold(0.0, f64::max);
        let frame = Frame::new([480.0, 280.0], x, Scale::over([0.0, (tallest * 1.05).ceil()]));
        let mut canvas = Canvas::default();
        frame.grid(&mut canvas);
        let seam = ((edges[1] - edges[0]) * frame.size[0] > 4.0).then_some(Pen::new(WHITE, 0.5));
        for (bin, &count) in edges.windows(2).zip(&counts).filter(|(_, count)| **count > 0.0) {
            let top = frame.at_shares(bin[0], frame.y.share(count));
            canvas.rectangle(top, frame.at_shares(bin[1], 0.0), BAR_COLOR, seam);
        }
        let pen = Pen::new(VERMILION, 2.0);
        frame.rule(&mut canvas, self.observed, pen);
        frame.axes(&mut canvas, &self.measure, &format!("number of {}", self.draws));
        let draws = format!("{} {}", self.null.len(), self.draws);
        let (value, relation) = (number(self.observed), if self.at_floor { '≤' } else { '=' });
        let observed = format!("observed: {value}, p {relation} {}", number(self.p_value));
        let entries =
            [(&*draws, Look::line(Pen::new(BAR_COLOR, 9.0))), (&*observed, Look::line(pen))];
        legend(&mut canvas, frame.beside(), entries);
        Ok(canvas.finish(&self.title))
    }

    /// The edges of the bins as shares of the axis, and their counts. No bin is too thin to see.
    fn histogram(&self, axis: &Scale) -> (Vec<f64>, Vec<f64>) {
        let shares = || self.null.iter().map(|&value| axis.share(value));
        let (low, high) = (shares().fold(1.0, f64::min), shares().fold(0.0, f64::max));
        let wanted = (self.null.len() as f64).sqrt().clamp(5.0, 50.0).round();
        let width = ((high - low) / wanted).max(0.006);
        let mut counts = vec![0.0; ((high - low) / width).round().max(1.0) as usize];
        let last = counts.len() - 1;
        shares().for_each(|share| counts[(((share - low) / width) as usize).min(last)] += 1.0);
        ((0..=counts.len()).map(|edge| low + edge as f64 * width).collect(), counts)
    }
}
