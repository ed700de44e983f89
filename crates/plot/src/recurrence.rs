//! Correlation sums and recurrence plots.

use base64::Engine;
use entrograph_core::{Error, Result};
use entrograph_recurrence::{CorrelationDimension, RecurrenceDensity};
use svg::node::element::Image;

use crate::charts::trace;
use crate::draw::canvas::{Canvas, Marker, Pen};
use crate::draw::color::{FAINT, INK, Ramp};
use crate::draw::frame::Frame;
use crate::draw::legend::{ColorScale, Look, MAX_DISTINCT, legend};
use crate::draw::nothing_to_draw;
use crate::draw::scale::Scale;
use crate::draw::text::number;
use crate::{Axis, Figure};

/// The correlation sums of the series `name` against the radius, with the scaling range and the
/// fits that D2 is the mean of.
///
/// # Errors
/// If no radius holds a pair.
pub fn correlation_plot(name: &str, result: &CorrelationDimension) -> Result<Figure> {
    let sums = &result.sums;
    let filled = || sums.sums.iter().filter(|row| row.sum > 0.0);
    filled().next().ok_or_else(nothing_to_draw)?;
    let scale = |values: Vec<f64>| Scale::of(&Axis::log(""), values).padded(0.04);
    let x = scale(filled().map(|row| row.radius).collect());
    let frame = Frame::new([480.0, 360.0], x, scale(filled().map(|row| row.sum).collect()));
    let mut canvas = Canvas::default();
    let range = result.min_radius.zip(result.max_radius);
    if let Some((low, high)) = range {
        let (low, high) = (frame.at_shares(x.share(low), 1.0), frame.at_shares(x.share(high), 0.0));
        canvas.rectangle(low, high, FAINT, None);
    }
    let shade = |m: usize| Ramp::VIRIDIS.at(0.9 * (m - 1) as f64 / sums.max_dimension as f64);
    let curves: Vec<_> =
        (1..=sums.max_dimension).map(|m| (m, format!("m = {m}"), shade(m))).collect();
    let mut entries = Vec::new();
    for (dimension, label, color) in &curves {
        let look = Look { pen: Some(Pen::new(color, 0.8)), marker: Some(Marker::dot(color, 1.6)) };
        let points = sums.of_dimension(*dimension).iter().map(|row| (row.radius, Some(row.sum)));
        trace::curve(&mut canvas, &frame, points, look);
        if (dimension - 1) % curves.len().div_ceil(MAX_DISTINCT / 2) == 0 {
            entries.push((label.as_str(), look));
        }
    }
    if let Some((low, high)) = range {
        let pen = Pen::new(INK, 1.5);
        for fit in result.fits.iter().filter(|fit| fit.dimension >= result.min_dimension) {
            let end =
                |radius: f64| frame.at(radius, (fit.intercept + fit.slope * radius.ln()).exp());
            canvas.line(end(low), end(high), pen);
        }
        entries.extend([
            ("fit", Look::line(pen)),
            ("scaling range", Look::line(Pen::new(FAINT, 10.0))),
        ]);
    }
    frame.axes(&mut canvas, "radius r (units of the series)", "correlation sum C(r)");
    legend(&mut canvas, frame.beside(), entries);
    canvas.caption(&match result.value.get().zip(result.entropy_rate) {
        Some((d2, h2)) => {
            format!("D2 = {}; H2 = {} {} per unit of time.", number(d2), number(h2), result.unit)
        }
        None => format!("D2 is undefined: {}.", result.value.reason().unwrap_or_default()),
    });
    Ok(canvas.finish(&format!("Correlation sums of {name}")))
}

/// The recurrence plot of the series `name`. Where a cell spans several time steps, its shade is
/// the share of its pairs that recur. Gaps are blue.
///
/// # Errors
/// If the matrix is empty, or its rows do not match its axes.
pub fn recurrence_plot(name: &str, matrix: &RecurrenceDensity) -> Result<Figure> {
    let cells = [matrix.column_samples.len(), matrix.row_samples.len()];
    let is_ragged = matrix.density.iter().any(|row| row.len() != cells[0]);
    if cells.contains(&0) || matrix.density.len() != cells[1] || is_ragged {
        return Err(nothing_to_draw());
    }
    let start = matrix.first_step as f64;
    let [x, y] = cells
        .map(|count| Scale::over([start, start + count as f64 * matrix.steps_per_cell as f64]));
    let frame = Frame::new([500.0; 2], x, y);
    let densest =
        matrix.density.iter().flatten().fold(f32::MIN_POSITIVE, |most, &share| most.max(share));
    let encoded =
        base64::prelude::BASE64_STANDARD.encode(picture(matrix, densest).map_err(|error| {
            Error::InvalidData(format!(
                "the recurrence plot cannot be drawn ({error}); use fewer cells"
            ))
        })?);
    // Smoothing blurs large cells, but without it cells smaller than a pixel would be skipped.
    let rendering = if cells[0].max(cells[1]) <= 500 { "optimizeSpeed" } else { "optimizeQuality" };
    let mut canvas = Canvas::default();
    canvas.add(
        Image::new()
            .set("width", frame.size[0])
            .set("height", frame.size[1])
            .set("preserveAspectRatio", "none")
            .set("image-rendering", rendering)
            .set("xmlns:xlink", "http://www.w3.org/1999/xlink")
            .set("xlink:href", format!("data:image/png;base64,{encoded}")),
    );
    frame.axes(&mut canvas, "time (steps)", "time (steps)");
    if matrix.steps_per_cell > 1 {
        let title = format!("share of recurrent pairs in {0} × {0} steps", matrix.steps_per_cell);
        ColorScale::from_zero(Ramp::GREYS, [f64::from(densest)]).bar(
            &mut canvas,
            frame.beside(),
            300.0,
            &title,
        );
    }
    let settings = &matrix.settings;
    let has_gaps = matrix.row_samples.contains(&0) || matrix.column_samples.contains(&0);
    canvas.caption(&format!(
        "Dimension {}, delay {}, threshold {}.{}",
        settings.dimension,
        settings.delay,
        number(settings.threshold),
        if has_gaps { " Gaps are blue." } else { "" }
    ));
    Ok(canvas.finish(&format!("Recurrence plot of {name}")))
}

/// The matrix as a PNG with one pixel per cell, and time running upward.
fn picture(matrix: &RecurrenceDensity, densest: f32) -> Result<Vec<u8>, png::EncodingError> {
    const GAP: u8 = 255;
    let greys = (0..GAP).flat_map(|level| [255 - (u32::from(level) * 255 / 254) as u8; 3]);
    let palette: Vec<u8> = greys.chain([0xb7, 0xd4, 0xea]).collect();
    let mut pixels = Vec::new();
    for (row, &samples) in matrix.density.iter().zip(&matrix.row_samples).rev() {
        pixels.extend(row.iter().zip(&matrix.column_samples).map(|(share, &others)| {
            if samples.min(others) == 0 { GAP } else { (share / densest * 254.0).round() as u8 }
        }));
    }
    let mut file = Vec::new();
    let (width, height) = (matrix.column_samples.len() as u32, matrix.row_samples.len() as u32);
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette);
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    encoder.write_header()?.write_image_data(&pixels)?;
    Ok(file)
}
