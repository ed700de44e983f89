//! The defaults that Python shows in its signatures.

use entrograph::analysis::{Measure, NetworkParams, NonlinearityParams, Record, to_record};
use entrograph::causal::{DiscoverParams, MiParams, StorageParams, TeParams};
use entrograph::information::{LinearRedundancyParams, RedundancyParams};
use entrograph::io::ReadParams;
use entrograph::models::SimulateParams;
use entrograph::recurrence::RecurrenceParams;
use entrograph::surrogate::SurrogateParams;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::Serialize;

use crate::convert::{dict, raise};

/// Every parameter of the function `name`, with its default.
#[pyfunction]
pub(crate) fn defaults<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyDict>> {
    let defaults = match name {
        "mutual_information" => of::<MiParams>(&[]),
        "independence_test" => of::<MiParams>(&["test"]),
        "lag_functions" => of::<MiParams>(&["lag"]),
        "transfer_entropy" => of::<TeParams>(&[]),
        "information_storage" => of::<StorageParams>(&[]),
        "redundancy" => of::<RedundancyParams>(&[]),
        "linear_redundancy" => of::<LinearRedundancyParams>(&[]),
        "nonlinearity" => of::<NonlinearityParams>(&[]),
        "discover" => of::<DiscoverParams>(&[]),
        "network" => of::<NetworkParams>(&[]),
        "surrogates" | "surrogate_test" => of::<SurrogateParams>(&[]),
        "recurrence_matrix" | "recurrence_plot" => {
            of::<RecurrenceParams>(&["min_diagonal", "min_vertical", "unit"])
        }
        "simulate" => of::<SimulateParams>(&[]),
        "read" | "describe" => of::<ReadParams>(&[]),
        _ => Measure::named(name).map_err(raise)?.defaults().clone(),
    };
    dict(py, &defaults)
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
