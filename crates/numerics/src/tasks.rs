use entrograph_core::Result;
use rayon::prelude::*;

/// The results of `task(0)` to `task(count - 1)`, in order, or an error from one of them.
///
/// The tasks share the thread pool if `parallel`, and otherwise never touch it: pass `false` when
/// all of them together take less time than waking a thread.
pub fn map_tasks<T: Send>(
    count: usize,
    parallel: bool,
    task: impl Fn(usize) -> Result<T> + Sync + Send,
) -> Result<Vec<T>> {
    if parallel && count > 1 {
        (0..count).into_par_iter().with_max_len(1).map(task).collect()
    } else {
        (0..count).map(task).collect()
    }
}
