//! The compiled part of the Python package. It computes nothing itself.
//!
//! The Python side shapes the inputs and presents the results. This side borrows the arrays,
//! reads the keywords into the libraries' parameter structs, and runs the work without the
//! interpreter lock.

#![cfg(feature = "extension")]

mod adjust;
mod arrays;
mod convert;
mod defaults;
mod figures;
mod files;
mod graphs;
mod input;
mod job;
mod load;
mod numbers;
mod output;
mod runner;
mod studies;
mod tasks;

/// Much of a short analysis is allocation, and much of a long one the first use of fresh pages.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pyo3::pymodule(gil_used = true)]
mod _entrograph {
    #[pymodule_export]
    use crate::adjust::{adjusted, calendar_anomalies};
    #[pymodule_export]
    use crate::arrays::{complexity_bounds, recurrences, simulate, surrogates};
    #[pymodule_export]
    use crate::defaults::{defaults, measures};
    #[pymodule_export]
    use crate::figures::Drawing;
    #[pymodule_export]
    use crate::files::{describe, read, write};
    #[pymodule_export]
    use crate::graphs::{Graph, Network};
    #[pymodule_export]
    use crate::input::find_column;
    #[pymodule_export]
    use crate::job::run;
    #[pymodule_export]
    use crate::output::Computed;
    #[pymodule_export]
    use crate::runner::after_fork;
    #[pymodule_export]
    use crate::tasks::{merge, rounds, run_tasks};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
