"""Runs the independent tasks of a graph, a network or sliding windows on an executor.

The tasks and their merge are the library's. Each depends on the data, the keywords and its own
number alone, so it does not matter where it runs, or how often.
"""

import concurrent.futures as futures
import functools
import hashlib
import os
import pickle
import tempfile
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import pairwise
from pathlib import Path
from typing import Any

from . import _entrograph
from ._batches import Batch, Output, run_batch
from ._progress import Runner

_BATCHES_PER_WORKER = 8
_LEAST_BATCHES = 64


def run_on(executor: Any, request: Any, runner: Runner) -> Any:
    """What ``_entrograph.run`` would give, computed on `executor`."""
    threads, report = runner
    rounds = _entrograph.rounds(request, (threads, None))
    shared: list[list[bytes]] = []
    parts: list[list[bytes]] = []
    done = 0
    with closing(_workers(executor, request)) as workers:
        most = max(_LEAST_BATCHES, _BATCHES_PER_WORKER * workers.count)
        for tasks in rounds:
            count = max(1, min(tasks, most))
            bounds = [tasks * index // count for index in range(count + 1)]
            batches = [Batch(*span, tuple(shared), threads) for span in pairwise(bounds)]
            outputs: dict[int, Output] = {}
            for index, output in workers.run(batches):
                outputs[index] = output
                done += batches[index].stop - batches[index].start
                if report is not None:
                    report(done, sum(rounds))
            shared.append([outputs[index][0] for index in range(count)])
            parts.append([outputs[index][1] for index in range(count)])
    return _entrograph.merge(request, parts, (threads, None))


def _workers(executor: Any, request: Any) -> Any:
    if hasattr(executor, "register_plugin"):
        from ._dask import DaskWorkers

        return DaskWorkers(executor, request)
    if not hasattr(executor, "submit"):
        raise TypeError("executor must be a concurrent.futures executor or a Dask client")
    return _PoolWorkers(executor, request)


@functools.lru_cache(maxsize=2)
def _load(path: str, digest: bytes) -> Any:
    content = Path(path).read_bytes()
    # On another machine, anybody could have made a file of this name.
    if hashlib.sha256(content).digest() != digest:
        raise FileNotFoundError(path)
    return pickle.loads(content)


def _run_from_file(path: str, digest: bytes, batch: Batch) -> Output | None:
    try:
        request = _load(path, digest)
    except OSError:
        return None
    return run_batch(request, batch)


class _PoolWorkers:
    """An executor cannot address its workers. So each reads the data once from a temporary file,
    and only one that cannot see the file gets them with its tasks."""

    def __init__(self, executor: futures.Executor, request: Any) -> None:
        self._executor, self._request = executor, request
        self._pending: dict[futures.Future[Output | None], int] = {}
        self.count = os.cpu_count() or 1
        self._folder = None
        self._task: Callable[[Batch], Output | None] = functools.partial(run_batch, request)
        if not isinstance(executor, futures.ThreadPoolExecutor):
            self._folder = tempfile.TemporaryDirectory(prefix="entrograph-")
            path, content = Path(self._folder.name, "data"), pickle.dumps(request)
            path.write_bytes(content)
            digest = hashlib.sha256(content).digest()
            self._task = functools.partial(_run_from_file, str(path), digest)

    def run(self, batches: Sequence[Batch]) -> Iterator[tuple[int, Output]]:
        left = dict(enumerate(batches))
        with suppress(futures.BrokenExecutor):
            for task in self._task, functools.partial(run_batch, self._request):
                self._pending = {self._executor.submit(task, b): i for i, b in left.items()}
                for future in futures.as_completed(self._pending):
                    if (output := future.result()) is not None:
                        del left[self._pending[future]]
                        yield self._pending[future], output
        if left:
            message = "a worker died and broke the executor; this process does the remaining tasks"
            warnings.warn(message, RuntimeWarning, stacklevel=2)
        for index, batch in left.items():
            yield index, run_batch(self._request, batch)

    def close(self) -> None:
        for future in self._pending:
            future.cancel()
        if self._folder is not None:
            self._folder.cleanup()
