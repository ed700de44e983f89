"""Whole runs of the program that ENTROGRAPH_BINARY names, from its start to its output."""

import os
import subprocess
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import series
from harness import Outcome, best_time, duration


@dataclass(frozen=True)
class Command:
    binary: str
    words: str
    make: Callable[[], series.Array]
    peers: Mapping[str, Any] = field(default_factory=dict)
    within: None = None

    HEADINGS = ("Command", "Rows x columns", "Time")

    @property
    def name(self) -> str:
        return f"`entrograph {self.words}`"

    def run(self) -> Outcome:
        table = self.make()
        path = str(series.csv_file(table, "command"))
        command = [self.binary, *(path if word == "FILE" else word for word in self.words.split())]
        seconds, _ = best_time(partial(subprocess.run, command, check=True, capture_output=True))
        return [f"{len(table):,} x {table.shape[1]:,}", duration(seconds)], True


def rows() -> list[Command]:
    binary = os.environ.get("ENTROGRAPH_BINARY")
    return [Command(binary, words, make) for words, make in _COMMANDS.items()] if binary else []


def _column(length: int) -> series.Array:
    return series.ar1(length).reshape(-1, 1)


_COMMANDS: dict[str, Callable[[], series.Array]] = {
    "describe FILE": partial(series.noise, 100_000, 3),
    "discover FILE --max-lag 6": partial(series.chain, 756, 3),
    "discover FILE --max-lag 5 --estimator gaussian": partial(series.chain, 1000, 20),
    "mi FILE --source v1 --target v2 --given v3,v4": lambda: series.confounded(100_000, 2).T,
    "te FILE --source v1 --target v2 --test": lambda: series.pair(1000).T,
    "network FILE --density 0.01": partial(series.noise, 750, 500),
    "entropy sample FILE": partial(_column, 100_000),
    "entropy permutation FILE --order 6": partial(_column, 100_000),
    "recurrence FILE": partial(_column, 10_000),
    "surrogates FILE --count 20": partial(_column, 4096),
}
