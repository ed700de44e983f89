//! Keys to lines, markers and colours.

use super::Xy;
use super::canvas::{Canvas, Marker, Outline, Pen};
use super::color::{GREY, PALETTE, Ramp};
use super::scale::Scale;
use super::text::{Align, Label, SMALL};

/// The dashes and the marker's corners with each round through the palette.
const VARIANTS: [(Option<&str>, usize); 4] =
    [(None, 0), (Some("6 3"), 3), (Some("1.5 2.5"), 4), (Some("8 3 2 3"), 5)];

/// The most series that look different.
pub(crate) const MAX_DISTINCT: usize = PALETTE.len() * VARIANTS.len();

/// How a series is drawn.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Look<'a> {
    pub(crate) pen: Option<Pen<'a>>,
    pub(crate) marker: Option<Marker<'a>>,
}

impl<'a> Look<'a> {
    pub(crate) fn line(pen: Pen<'a>) -> Self {
        Self { pen: Some(pen), marker: None }
    }

    pub(crate) fn points(marker: Marker<'a>) -> Self {
        Self { pen: None, marker: Some(marker) }
    }
}

/// The pen and marker of series `index` among `count`. Too many to tell apart are all grey.
pub(crate) fn series_style(index: usize, count: usize) -> (Pen<'static>, Marker<'static>) {
    if count > MAX_DISTINCT {
        return (Pen::new(GREY, 0.5), Marker::dot(GREY, 1.5));
    }
    let color = PALETTE[index % PALETTE.len()];
    let (dashes, corners) = VARIANTS[index / PALETTE.len()];
    (Pen { color, width: 1.5, dashes }, Marker { corners, ..Marker::dot(color, 2.5) })
}

/// Lists names and looks downward from a corner.
pub(crate) fn legend<'a>(
    canvas: &mut Canvas,
    [left, mut top]: Xy,
    entries: impl IntoIterator<Item = (&'a str, Look<'a>)>,
) {
    for (name, look) in entries {
        let label = Label::wrapped(name, SMALL, Align::Start, 190.0);
        let height = label.extent()[1] + 5.0;
        let middle = top + height / 2.0;
        if let Some(pen) = look.pen {
            canvas.line([left, middle], [left + 24.0, middle], pen);
        }
        if let Some(marker) = look.marker {
            canvas.marker([left + 12.0, middle], marker);
        }
        canvas.text([left + 30.0, middle], &label);
        top += height;
    }
}

/// Shows values as colours.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ColorScale {
    pub(crate) ramp: Ramp,
    pub(crate) scale: Scale,
}

impl ColorScale {
    pub(crate) fn new(ramp: Ramp, values: impl IntoIterator<Item = f64>) -> Self {
        Self { ramp, scale: Scale::over(values).continuous() }
    }

    /// A scale for strengths, which starts at zero.
    pub(crate) fn from_zero(ramp: Ramp, values: impl IntoIterator<Item = f64>) -> Self {
        Self::new(ramp, values.into_iter().chain([0.0]))
    }

    pub(crate) fn color(&self, value: f64) -> String {
        self.ramp.at(self.scale.share(value))
    }

    /// Draws an upright bar downward from a corner.
    pub(crate) fn bar(&self, canvas: &mut Canvas, [left, top]: Xy, height: f64, title: &str) {
        const BANDS: usize = 48;
        let right = left + 12.0;
        let level = |share: f64| top + (1.0 - share) * height;
        for band in 0..BANDS {
            let [from, to] = [band, band + 1].map(|edge| edge as f64 / BANDS as f64);
            let mut outline = Outline::default();
            outline.add_box([left, level(to)], [right, level(from)]);
            canvas.tiles(outline, &self.ramp.at(from.midpoint(to)));
        }
        canvas.rectangle([left, top], [right, top + height], "none", Some(Pen::OUTLINE));
        let mut widest = 0.0f64;
        for (share, text) in self.scale.ticks(4) {
            let label = Label::new(&text, SMALL, Align::Start);
            canvas.line([right, level(share)], [right + 3.0, level(share)], Pen::OUTLINE);
            canvas.text([right + 6.0, level(share)], &label);
            widest = widest.max(label.extent()[0]);
        }
        let label = Label::wrapped(title, SMALL + 1.0, Align::Middle, height.max(170.0));
        let x = right + widest + 14.0 + label.extent()[1] / 2.0;
        canvas.text([x, level(0.5)], &label.turned(-90.0));
    }
}
