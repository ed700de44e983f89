//! The defaults of each function, which Python shows in its signatures.

use std::sync::LazyLock;

use entrograph::analysis::{Measure, NetworkParams, NonlinearityParams, Record, Unused, to_record};
use entrograph::causal::{DiscoverParams, MiParams, StorageParams, TeParams};
use entrograph::information::{LinearRedundancyParams, RedundancyParams};
use entrograph::io::ReadParams;
use entrograph::models::SimulateParams;
use entrograph::recurrence::RecurrenceParams;
use entrograph::surrogate::SurrogateParams;
use entrograph::{Error, Result};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::Serialize;

use crate::convert::{dict, raise};

/// The parameters of the functions that are no measure of the analysis crate.
static DEFAULTS: LazyLock<Vec<(&str, Record)>> = LazyLock::new(|| {
    let recurrences = of::<RecurrenceParams>(&["min_diagonal", "min_vertical", "unit"]);
    vec![
        ("mutual_information", of::<MiParams>(&[])),
        ("independence_test", of::<MiParams>(&["test", "q"])),
        ("lag_functions", of::<MiParams>(&["lag"])),
        ("transfer_entropy", of::<TeParams>(&[])),
        ("information_storage", of::<StorageParams>(&[])),
        ("redundancy", of::<RedundancyParams>(&[])),
        ("linear_redundancy", of::<LinearRedundancyParams>(&[])),
        ("nonlinearity", of::<NonlinearityParams>(&[])),
        ("discover", of::<DiscoverParams>(&[])),
        ("network", of::<NetworkParams>(&[])),
        ("surrogates", of::<SurrogateParams>(&[])),
        ("surrogate_test", of::<SurrogateParams>(&[])),
        ("recurrence_matrix", recurrences.clone()),
        ("recurrence_plot", recurrences),
        ("simulate", of::<SimulateParams>(&[])),
        ("read", of::<ReadParams>(&[])),
        ("describe", of::<ReadParams>(&[])),
    ]
});

/// Every parameter of the function `name`, with its default.
#[pyfunction]
pub(crate) fn defaults<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyDict>> {
    dict(py, defaults_of(name).map_err(raise)?)
}

pub(crate) fn defaults_of(name: &str) -> Result<&'static Record> {
    match DEFAULTS.iter().find(|(function, _)| *function == name) {
        Some((_, defaults)) => Ok(defaults),
        None => Measure::named(name).map(Measure::defaults),
    }
}

/// Fails if a keyword that was `given` has no effect; see [`Unused::among`].
pub(crate) fn require_used(given: &Record, others: &Record) -> Result<()> {
    Unused::among(given, others)
        .map_or(Ok(()), |unused| Err(Error::InvalidData(unused.to_string())))
}

fn of<P: Default + Serialize>(unused: &[&str]) -> Record {
    let mut defaults = to_record(&P::default());
    defaults.retain(|name, _| !unused.contains(&name.as_str()));
    defaults
}

/// The names of the analysis crate's measures.
#[pyfunction]
pub(crate) fn measures() -> Vec<&'static str> {
    Measure::all().iter().map(|measure| measure.name).collect()
}
