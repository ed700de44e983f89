//! One value per name.

use entrograph_core::Result;

use crate::Figure;
use crate::draw::canvas::{Canvas, Marker, Pen};
use crate::draw::color::{BLUE, FAINT, GREY};
use crate::draw::frame::Frame;
use crate::draw::scale::Scale;
use crate::draw::text::{Align, Label, NORMAL, SMALL, number};
use crate::draw::{at_most, nothing_to_draw};

/// One row per name, with its value as a dot on a stem from zero.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct DotChart {
    /// The heading; empty for none.
    pub title: String,
    /// The quantity with its unit.
    pub measure: String,
    /// Names and values, from the top. A row without a value says "undefined".
    pub rows: Vec<(String, Option<f64>)>,
}

impl DotChart {
    /// The most rows in one chart.
    pub const MAX_ROWS: usize = 1_000;

    /// Draws the chart.
    ///
    /// # Errors
    /// If there are no rows, or more than [`MAX_ROWS`](Self::MAX_ROWS).
    pub fn draw(&self) -> Result<Figure> {
        at_most(self.rows.len(), Self::MAX_ROWS, "columns")?;
        let names: Vec<_> =
            self.rows.iter().map(|row| Label::wrapped(&row.0, NORMAL, Align::End, 260.0)).collect();
        let tallest = names.iter().map(|name| name.extent()[1]).reduce(f64::max);
        let pitch = tallest.ok_or_else(nothing_to_draw)?.max(NORMAL) + 8.0;
        let values = self.rows.iter().filter_map(|row| row.1).chain([0.0]);
        let x = Scale::over(values).continuous().padded(0.04);
        let frame = Frame::new([440.0, pitch * names.len() as f64], x, x);
        let mut canvas = Canvas::default();
        let (zero, right) = (frame.at(0.0, 0.0)[0], frame.size[0]);
        for (index, (name, row)) in names.iter().zip(&self.rows).enumerate() {
            let y = (index as f64 + 0.5) * pitch;
            let value = row.1.filter(|value| value.is_finite());
            canvas.line([0.0, y], [right, y], Pen::new(FAINT, 0.7));
            canvas.text([-8.0, y], name);
            let text = value.map_or("undefined".to_owned(), number);
            canvas.text([right + 8.0, y], &Label::new(&text, SMALL, Align::Start));
            if let Some([end, _]) = value.map(|value| frame.at(value, 0.0)) {
                canvas.line([zero, y], [end, y], Pen::new(BLUE, 1.5));
                canvas.marker([end, y], Marker::dot(BLUE, 4.0));
            }
        }
        frame.rule(&mut canvas, 0.0, Pen::new(GREY, 0.7));
        frame.border(&mut canvas);
        frame.x_axis(&mut canvas, &self.measure);
        Ok(canvas.finish(&self.title))
    }
}
