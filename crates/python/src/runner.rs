//! Where work runs. Short work stays on the calling thread. Longer work goes to a pool, while
//! the calling thread watches for Ctrl-C and reports progress.
//!
//! The threads of a pool do not survive a fork, and rayon's global pool cannot be started twice.
//! So a forked process, like a call with `threads=`, uses only pools of this module.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use entrograph::{Control, Result, check};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{Scope, ThreadPool, ThreadPoolBuilder};

use crate::convert::raise;

const POLL_INTERVAL: Duration = Duration::from_millis(50);
const MAX_THREADS: usize = 1024;
/// A thread that works alone takes on only this fraction of what counts as short.
const ALONE_SHARE: f64 = 0.125;

static FORKED: AtomicBool = AtomicBool::new(false);
/// Pools by their number of threads; 0 is rayon's default. Only the holder of the interpreter
/// lock takes this lock, so it is free at every fork.
static POOLS: Mutex<BTreeMap<usize, Arc<ThreadPool>>> = Mutex::new(BTreeMap::new());

thread_local! {
    /// Whether this thread is a pool of one, whose parallel loops run in place.
    static IS_ALONE: Cell<bool> = const { Cell::new(false) };
}

/// The `threads` and `progress` of a call.
#[derive(FromPyObject)]
pub(crate) struct Runner(Option<i128>, Option<Py<PyAny>>);

impl Runner {
    /// For a function that takes neither keyword.
    pub(crate) const PLAIN: Self = Self(None, None);

    /// Runs `work` without the interpreter lock. `load` is its size, where up to 1 is too short
    /// to need interrupting.
    pub(crate) fn run<T: Send>(
        &self,
        py: Python<'_>,
        load: f64,
        work: impl FnOnce(&Control) -> Result<T> + Send,
    ) -> PyResult<T> {
        let Self(threads, progress) = self;
        if let Some(threads) = *threads {
            check::within("threads", threads, 1..=MAX_THREADS as i128).map_err(raise)?;
        }
        let avoids_global_pool = threads.is_some() || FORKED.load(Relaxed);
        let loses_threads = (avoids_global_pool || IS_ALONE.get()) && *threads != Some(1);
        if progress.is_none() && load <= if loses_threads { ALONE_SHARE } else { 1.0 } {
            if avoids_global_pool {
                work_alone()?;
            }
            return py.detach(|| work(Control::NONE)).map_err(raise);
        }
        // From a thread that is alone, the global pool is out of reach.
        let pool = (avoids_global_pool || IS_ALONE.get())
            .then(|| pool(threads.unwrap_or(0) as usize))
            .transpose()?;
        let control = &Control::watched();
        let result = py.detach(|| match pool {
            Some(pool) => pool.in_place_scope(|scope| self.spawn(scope, control, work)),
            None => rayon::in_place_scope(|scope| self.spawn(scope, control, work)),
        })?;
        self.report(py, control)?;
        result.map_err(raise)
    }

    fn spawn<'s, T: Send + 's>(
        &self,
        scope: &Scope<'s>,
        control: &'s Control,
        work: impl FnOnce(&Control) -> T + Send + 's,
    ) -> PyResult<T> {
        let (sender, receiver) = mpsc::sync_channel(1);
        // After an interrupt nobody waits for the result.
        scope.spawn(move |_| drop(sender.send(work(control))));
        self.watch(&receiver, control).inspect_err(|_| control.cancel())
    }

    fn watch<T>(&self, receiver: &Receiver<T>, control: &Control) -> PyResult<T> {
        loop {
            match receiver.recv_timeout(POLL_INTERVAL) {
                Ok(result) => return Ok(result),
                Err(RecvTimeoutError::Timeout) => {
                    // An interpreter that is shutting down has no signals to deliver.
                    let poll =
                        |py: Python<'_>| py.check_signals().and_then(|()| self.report(py, control));
                    Python::try_attach(poll).transpose()?;
                }
                Err(error) => return Err(PyRuntimeError::new_err(error.to_string())),
            }
        }
    }

    fn report(&self, py: Python<'_>, control: &Control) -> PyResult<()> {
        self.1.as_ref().map_or(Ok(()), |progress| progress.call1(py, control.progress()).map(drop))
    }
}

fn work_alone() -> PyResult<()> {
    if !IS_ALONE.get() {
        // The thread stays in this pool for good.
        std::mem::forget(build(ThreadPoolBuilder::new().num_threads(1).use_current_thread())?);
        IS_ALONE.set(true);
    }
    Ok(())
}

fn pool(threads: usize) -> PyResult<Arc<ThreadPool>> {
    let mut pools = POOLS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(pool) = pools.get(&threads) {
        return Ok(pool.clone());
    }
    let pool = Arc::new(build(ThreadPoolBuilder::new().num_threads(threads))?);
    pools.insert(threads, pool.clone());
    Ok(pool)
}

fn build(builder: ThreadPoolBuilder) -> PyResult<ThreadPool> {
    let failure = |error| format!("cannot start threads ({error}); ask for fewer with threads=");
    builder.build().map_err(|error| PyRuntimeError::new_err(failure(error)))
}

/// Abandons the pools of the parent process.
#[pyfunction]
pub(crate) fn after_fork() {
    FORKED.store(true, Relaxed);
    // Dropping them would signal threads that do not exist here.
    std::mem::forget(std::mem::take(&mut *POOLS.lock().unwrap_or_else(PoisonError::into_inner)));
}
