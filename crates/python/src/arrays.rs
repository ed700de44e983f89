//! The functions whose result is an array, which NumPy takes over without a copy.

use entrograph::analysis::to_record;
use entrograph::recurrence::{DEFAULT_DENSITY_CELLS, RecurrencePlot};
use entrograph::surrogate::{self, SurrogateMethod, SurrogateParams};
use entrograph::{information, models};
use numpy::{IntoPyArray, PyArray2, PyArray3};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{count, dict, params, raise, used_params};
use crate::input::{Input, size, values};
use crate::load::{SHORT_FOR_ONE_PASS, SHORT_FOR_PAIRS};
use crate::runner::Runner;

type Values<'py> = Bound<'py, PyArray2<f64>>;

/// Surrogates, indexed by surrogate, column and time step.
#[pyfunction]
pub(crate) fn surrogates<'py>(
    py: Python<'py>,
    input: Input<'py>,
    keywords: &Bound<'py, PyDict>,
    runner: Runner,
) -> PyResult<Bound<'py, PyArray3<f64>>> {
    let (data, params) = (input.data()?, used_params::<SurrogateParams>("surrogates", keywords)?);
    let short = match params.method {
        SurrogateMethod::Iaaft | SurrogateMethod::Twin => SHORT_FOR_PAIRS,
        _ => SHORT_FOR_ONE_PASS,
    };
    let load = size(&data) as f64 * params.count as f64 / short;
    let work = |control: &_| surrogate::multivariate_surrogates(&data, &params, control);
    Ok(runner.run(py, load, work)?.into_pyarray(py))
}

/// The recurrences of one series, or the cross or joint ones of two: as the whole matrix, or at
/// the size of a picture.
#[pyfunction]
pub(crate) fn recurrences<'py>(
    py: Python<'py>,
    inputs: Vec<Input<'py>>,
    is_joint: bool,
    is_whole: bool,
    keywords: &Bound<'py, PyDict>,
    runner: Runner,
) -> PyResult<Bound<'py, PyDict>> {
    let tables = inputs.iter().map(Input::data).collect::<PyResult<Vec<_>>>()?;
    let (series, params) =
        (Vec::from_iter(tables.iter().map(|data| data.series(0))), params(keywords)?);
    let plot = |control: &_| match series[..] {
        [x] => RecurrencePlot::new(x, &params, control),
        [x, y] if !is_joint => RecurrencePlot::cross(x, y, &params, control),
        _ => RecurrencePlot::joint(&series, &params, control),
    };
    let load = tables.iter().map(size).sum::<usize>() as f64 / SHORT_FOR_PAIRS;
    if !is_whole {
        let work = |control: &_| plot(control)?.density(DEFAULT_DENSITY_CELLS, control);
        return dict(py, &to_record(&runner.run(py, load, work)?));
    }
    let result = runner.run(py, load, |control| plot(control)?.matrix(control))?;
    let fields = dict(py, &to_record(&result.settings))?;
    fields.set_item("matrix", result.matrix.into_pyarray(py))?;
    for (name, steps) in [("row_steps", result.row_steps), ("column_steps", result.column_steps)] {
        fields.set_item(
            name,
            Vec::from_iter(steps.iter().map(|&step| step as i64)).into_pyarray(py),
        )?;
    }
    Ok(fields)
}

/// The values and the names of a simulated process.
#[pyfunction]
pub(crate) fn simulate<'py>(
    py: Python<'py>,
    keywords: &Bound<'py, PyDict>,
) -> PyResult<(Values<'py>, Vec<String>)> {
    let params = used_params("simulate", keywords)?;
    let data = py.detach(|| models::simulate(&params)).map_err(raise)?;
    Ok((values(py, &data)?, data.names().to_vec()))
}

/// The bounding curves of the complexity-entropy plane.
#[pyfunction]
pub(crate) fn complexity_bounds(
    py: Python<'_>,
    order: i64,
    points: i64,
) -> PyResult<Bound<'_, PyDict>> {
    let (order, points) = (count("order", order)?, count("points", points)?);
    dict(py, &to_record(&information::complexity_bounds(order, points).map_err(raise)?))
}
