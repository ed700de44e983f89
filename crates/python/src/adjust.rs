//! Taking cycles and trends out of a table.

use entrograph::io::{self, Adjustment, ReadParams, Source};
use entrograph::{Control, Data, Error, Result};
use numpy::ndarray::{Array2, ShapeBuilder};
use numpy::{IntoPyArray, PyArray2};
use pyo3::prelude::*;

use crate::convert::count;
use crate::input::Input;
use crate::load::SHORT_FOR_ONE_PASS;
use crate::runner::Runner;

/// The values less their cycle of `period` steps or, without one, less their straight line.
#[pyfunction]
pub(crate) fn adjusted<'py>(
    py: Python<'py>,
    input: Input<'py>,
    period: Option<i64>,
) -> PyResult<Bound<'py, PyArray2<f64>>> {
    let period = period.map(|steps| count("period", steps)).transpose()?;
    apply(py, &input, |data| match period {
        Some(period) => Adjustment::cycle(data, period),
        None => Ok(Adjustment::trend(data)),
    })
}

/// The values less the mean of each calendar month or day. The calendar is the file reader's, so
/// the `dates`, one line per step, go through it.
#[pyfunction]
pub(crate) fn calendar_anomalies<'py>(
    py: Python<'py>,
    input: Input<'py>,
    dates: &str,
) -> PyResult<Bound<'py, PyArray2<f64>>> {
    apply(py, &input, |data| {
        let rows = dates.lines().enumerate().map(|(step, date)| format!("{date},{step}\n"));
        let text = String::from_iter(std::iter::once("time,x\n".to_owned()).chain(rows));
        let params = ReadParams { keep_marks: true, ..Default::default() };
        let steps = io::read(&[Source::from_bytes("the dates", text)], &params, Control::NONE)?;
        if !steps.data.series(0).values().is_sorted() {
            let problem = "the dates skip steps or are out of order; give the period of the cycle";
            return Err(Error::InvalidData(problem.into()));
        }
        Adjustment::calendar(data, &steps.time)
    })
}

/// Adjusts in place the one copy that the result needs.
fn apply<'py>(
    py: Python<'py>,
    input: &Input<'py>,
    choose: impl Fn(&Data<'_>) -> Result<Adjustment> + Sync,
) -> PyResult<Bound<'py, PyArray2<f64>>> {
    let table = input.table()?;
    let (rows, columns) = table.shape();
    let work = |_: &_| {
        let mut blocks = table.values();
        let adjustment = choose(&table.data(&blocks)?)?;
        let mut values =
            if blocks.len() == 1 { blocks.remove(0).into_owned() } else { blocks.concat() };
        adjustment.apply(values.chunks_mut(rows.max(1))).map(|()| values)
    };
    let values = Runner::PLAIN.run(py, (rows * columns) as f64 / SHORT_FOR_ONE_PASS, work)?;
    Ok(Array2::from_shape_vec((rows, columns).f(), values).expect("one shape").into_pyarray(py))
}
