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
    collect(count, parallel, task)
}

/// As [`map_tasks`], with one task that cannot fail for each of `items`.
pub fn map_items<'a, T: Sync, U: Send>(
    items: &'a [T],
    parallel: bool,
    task: impl Fn(&'a T) -> U + Sync + Send,
) -> Vec<U> {
    collect(items.len(), parallel, |index| task(&items[index]))
}

fn collect<T: Send, C: FromIterator<T> + FromParallelIterator<T>>(
    count: usize,
    parallel: bool,
    task: impl Fn(usize) -> T + Sync + Send,
) -> C {
    if parallel && count > 1 {
        (0..count).into_par_iter().with_max_len(1).map(task).collect()
    } else {
        (0..count).map(task).collect()
    }
}
