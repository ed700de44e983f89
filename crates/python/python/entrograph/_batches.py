"""What one worker does at a time."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from . import _entrograph

# What a batch gives to later rounds, and to the merge.
Output = tuple[bytes, bytes]


class Batch(NamedTuple):
    """Consecutive tasks of one round."""

    start: int
    stop: int
    earlier: Sequence[Sequence[bytes]]
    threads: int | None


def run_batch(request: Any, batch: Batch) -> Output:
    """Runs the tasks in this process."""
    runner = (batch.threads, None)
    return _entrograph.run_tasks(request, batch.start, batch.stop, batch.earlier, runner)
