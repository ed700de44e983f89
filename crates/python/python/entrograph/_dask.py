"""Batches of tasks on a Dask cluster."""

import functools
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from distributed import WorkerPlugin, as_completed, get_worker

from ._batches import Batch, Output, run_batch


class _Request(WorkerPlugin):  # type: ignore[misc]
    """The scheduler gives a plugin to each worker once, also to one that joins later.

    Scattered data would be lost with their workers, and dropped from idle ones.
    """

    def __init__(self, request: Any) -> None:
        self.request = request


def _run(plugin: str, batch: Batch) -> Output:
    return run_batch(get_worker().plugins[plugin].request, batch)


class DaskWorkers:
    """The workers of a ``distributed.Client``."""

    def __init__(self, client: Any, request: Any) -> None:
        self._client, self._pending = client, dict[Any, int]()
        self._plugin = f"entrograph-{uuid.uuid4().hex}"
        self.count = sum(client.nthreads().values())
        client.register_plugin(_Request(request), name=self._plugin)

    def run(self, batches: Sequence[Batch]) -> Iterator[tuple[int, Output]]:
        group = f"entrograph-{uuid.uuid4().hex}"
        for index, batch in enumerate(batches):
            # As an argument, Dask would search the batch for futures.
            task: Callable[[], Output] = functools.partial(_run, self._plugin, batch)
            self._pending[self._client.submit(task, key=(group, index))] = index
        for future in as_completed(list(self._pending), loop=self._client.loop):
            output = future.result()
            yield self._pending.pop(future), output

    def close(self) -> None:
        for future in self._pending:
            future.release()
        # A worker that is dying or starting cannot answer, and that must not cost the result.
        with suppress(OSError, KeyError):
            self._client.unregister_worker_plugin(self._plugin)
