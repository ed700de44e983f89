//! The definitions as plain loops over a stored matrix.

use entrograph_core::{Embedding, Series};
use entrograph_recurrence::{LineHistograms, Norm, RecurrenceParams};

/// A delay vector, with its time step and the run of consecutive steps that it lies in.
pub(crate) struct State {
    pub(crate) step: usize,
    run: usize,
    pub(crate) vector: Vec<f64>,
}

pub(crate) fn states(series: Series<'_>, dimension: usize, delay: usize) -> Vec<State> {
    let embedding = Embedding::new(dimension, delay).unwrap();
    let vector =
        |step: usize| embedding.lags().iter().map(|lag| series.values()[step - lag]).collect();
    let steps = embedding.steps(series).unwrap();
    let runs = steps.runs().iter().cloned().enumerate();
    runs.flat_map(|(run, steps)| steps.map(move |step| State { step, run, vector: vector(step) }))
        .collect()
}

pub(crate) fn distance(a: &[f64], b: &[f64], norm: Norm) -> f64 {
    let gaps = a.iter().zip(b).map(|(a, b)| (a - b).abs());
    match norm {
        Norm::Maximum => gaps.fold(0.0, f64::max),
        Norm::Euclidean => gaps.map(|gap| gap * gap).sum::<f64>().sqrt(),
    }
}

pub(crate) struct Matrix {
    pub(crate) rows: Vec<State>,
    pub(crate) columns: Vec<State>,
    /// `None` for a cell in the Theiler window.
    pub(crate) distances: Vec<Vec<Option<f64>>>,
}

impl Matrix {
    pub(crate) fn new(
        x: Series<'_>,
        y: Series<'_>,
        params: &RecurrenceParams,
        theiler: Option<usize>,
    ) -> Self {
        let [rows, columns] = [x, y].map(|series| states(series, params.dimension, params.delay));
        let cell = |a: &State, b: &State| {
            let counts = theiler.is_none_or(|window| a.step.abs_diff(b.step) > window);
            counts.then(|| distance(&a.vector, &b.vector, params.norm))
        };
        let distances = rows.iter().map(|a| columns.iter().map(|b| cell(a, b)).collect()).collect();
        Self { rows, columns, distances }
    }

    pub(crate) fn counted(&self) -> impl Iterator<Item = f64> + Clone {
        self.distances.iter().flatten().flatten().copied()
    }

    pub(crate) fn lines(&self, threshold: f64) -> LineHistograms {
        LineHistograms {
            diagonal: self.histogram(threshold, 1, true),
            vertical: self.histogram(threshold, 0, true),
            non_recurrent: self.histogram(threshold, 1, false),
        }
    }

    /// Lines of one colour that move `down` rows per column.
    fn histogram(&self, threshold: f64, down: isize, colour: bool) -> Vec<u64> {
        let mut histogram = Vec::new();
        for (i, row) in self.rows.iter().enumerate() {
            for (j, column) in self.columns.iter().enumerate() {
                let along = |k: isize| {
                    let (i, j) = (i.checked_add_signed(k * down)?, j.checked_add_signed(k)?);
                    let joined =
                        self.rows.get(i)?.run == row.run && self.columns.get(j)?.run == column.run;
                    self.distances[i]
                        .get(j)?
                        .filter(|_| joined)
                        .map(|distance| distance <= threshold)
                };
                if along(0) != Some(colour) || along(-1) == Some(colour) {
                    continue;
                }
                let length = (0..).take_while(|&k| along(k) == Some(colour)).count();
                if colour || (along(-1).is_some() && along(length as isize).is_some()) {
                    histogram.resize(histogram.len().max(length + 1), 0);
                    histogram[length] += 1;
                }
            }
        }
        histogram
    }
}
