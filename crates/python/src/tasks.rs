//! A job as rounds of independent tasks, for other processes and machines to run.
//!
//! A batch of tasks gives two JSON documents: what later rounds need, which is small, and what
//! only the merge needs. JSON carries every float exactly.

use std::ops::Range;

use entrograph::analysis::{NetworkBlock, NetworkPlan, Window};
use entrograph::causal::{Discovery, Link};
use entrograph::{Control, Error, Lagged, Result};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::job::{Job, Request};
use crate::output::Output;
use crate::runner::Runner;
use crate::studies::Study;

/// The documents of one round, in the order of its batches.
type Documents = Vec<PyBackedBytes>;
/// What a batch gives to later rounds, and to the merge.
type Batch = (Vec<u8>, Vec<u8>);

enum Plan<'a> {
    Windows(&'a Job<'a>, Vec<Range<usize>>),
    Graph(Box<Discovery<'a>>, usize),
    Network(Box<NetworkPlan<'a>>),
}

impl<'a> Plan<'a> {
    fn new(job: &'a Job<'a>) -> Result<Self> {
        let data = &job.data;
        Ok(match (job.windows, job.study) {
            (Some(windows), _) => Self::Windows(job, windows.ranges(data.len())?),
            (_, Study::Discover(params)) => {
                Self::Graph(Discovery::new(data, params)?.into(), data.names().len())
            }
            (_, Study::Network(params)) => Self::Network(NetworkPlan::new(data, params)?.into()),
            _ => {
                let problem = "an executor runs graphs, networks and sliding windows; \
                               give a window, or leave the executor out";
                return Err(Error::InvalidData(problem.into()));
            }
        })
    }

    fn rounds(&self) -> Vec<usize> {
        match self {
            Self::Windows(_, ranges) => vec![ranges.len()],
            Self::Graph(_, targets) => vec![*targets; 3],
            Self::Network(plan) => vec![plan.blocks()],
        }
    }

    fn run(&self, tasks: Range<usize>, earlier: &[Documents], control: &Control) -> Result<Batch> {
        match (self, earlier) {
            (Self::Windows(job, ranges), _) => {
                batch(tasks, |index| Ok(((), job.window(ranges[index].clone(), control)?)))
            }
            (Self::Network(plan), _) => batch(tasks, |index| Ok(((), plan.block(index, control)?))),
            (Self::Graph(discovery, _), []) => {
                batch(tasks, |target| Ok((discovery.parents(target, control)?, Vec::<Link>::new())))
            }
            (Self::Graph(discovery, _), [parents]) => {
                let parents: Vec<Vec<Lagged>> = decode(parents).collect::<Result<_>>()?;
                batch(tasks, |target| {
                    let found = discovery.neighbors(target, &parents, control)?;
                    Ok((found.kept, found.separated))
                })
            }
            (Self::Graph(discovery, _), [parents, neighbors, ..]) => {
                let parents: Vec<Vec<Lagged>> = decode(parents).collect::<Result<_>>()?;
                let neighbors: Vec<Vec<usize>> = decode(neighbors).collect::<Result<_>>()?;
                batch(tasks, |target| {
                    Ok(((), discovery.links(target, &parents, &neighbors, control)?))
                })
            }
        }
    }

    fn merge(&self, rounds: &[Documents], control: &Control) -> Result<Output> {
        // The links of the last round come first, as they do in one process.
        let documents = rounds.iter().rev().flatten();
        match self {
            Self::Windows(job, _) => {
                let windows: Vec<Window<Output>> = decode(documents).collect::<Result<_>>()?;
                if windows.iter().all(|window| window.result.get().is_none()) {
                    // Whether that is an error is the library's decision.
                    return job.run(control);
                }
                Ok(Output::Windows(windows))
            }
            Self::Graph(discovery, _) => {
                let mut tested = Vec::new();
                for links in decode::<Vec<Link>>(documents) {
                    control.check()?;
                    tested.extend(links?);
                }
                Ok(Output::Graph(discovery.merge(tested)?.into()))
            }
            Self::Network(plan) => {
                Ok(Output::Network(plan.merge(decode::<NetworkBlock>(documents))?.into()))
            }
        }
    }
}

fn batch<S: Serialize + Send, M: Serialize + Send>(
    tasks: Range<usize>,
    task: impl Fn(usize) -> Result<(S, M)> + Sync + Send,
) -> Result<Batch> {
    let (shared, merged): (Vec<S>, Vec<M>) =
        tasks.into_par_iter().with_max_len(1).map(task).collect::<Result<_>>()?;
    Ok((
        serde_json::to_vec(&shared).map_err(garbled)?,
        serde_json::to_vec(&merged).map_err(garbled)?,
    ))
}

/// The output of each task, with one batch in memory at a time.
fn decode<'a, T: DeserializeOwned>(
    documents: impl IntoIterator<Item = &'a PyBackedBytes>,
) -> impl Iterator<Item = Result<T>> {
    documents.into_iter().flat_map(|document| match serde_json::from_slice::<Vec<T>>(document) {
        Ok(outputs) => outputs.into_iter().map(Ok).collect(),
        Err(error) => vec![Err(garbled(error))],
    })
}

fn garbled(error: serde_json::Error) -> Error {
    Error::InvalidData(format!("the output of a task cannot be passed on: {error}"))
}

/// Checks the request, and gives the number of tasks in each round.
#[pyfunction]
pub(crate) fn rounds(py: Python<'_>, request: Request<'_>, runner: Runner) -> PyResult<Vec<usize>> {
    let call = request.call()?;
    runner.run(py, f64::INFINITY, |_| call.with_job(|job| Ok(Plan::new(job)?.rounds())))
}

/// Runs the tasks from `start` to `stop` of the round that follows the `earlier` ones.
#[pyfunction]
pub(crate) fn run_tasks(
    py: Python<'_>,
    request: Request<'_>,
    start: usize,
    stop: usize,
    earlier: Vec<Documents>,
    runner: Runner,
) -> PyResult<Batch> {
    let call = request.call()?;
    runner.run(py, f64::INFINITY, |control| {
        call.with_job(|job| Plan::new(job)?.run(start..stop, &earlier, control))
    })
}

/// The result, from what every round gave to the merge.
#[pyfunction]
pub(crate) fn merge<'py>(
    py: Python<'py>,
    request: Request<'py>,
    rounds: Vec<Documents>,
    runner: Runner,
) -> PyResult<Bound<'py, PyAny>> {
    let call = request.call()?;
    let work = |control: &_| call.with_job(|job| Plan::new(job)?.merge(&rounds, control));
    call.finish(py, runner.run(py, f64::INFINITY, work)?)
}
