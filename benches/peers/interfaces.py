"""Each function with its defaults, through Rust, Python and the command line.

ENTROGRAPH_BINARY names the command line program, and ENTROGRAPH_XTASK the one that times Rust.
"""

import os
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

import series
from harness import Outcome, best_time, duration, read

import entrograph as eg


@dataclass(frozen=True)
class Function:
    function: str
    command: str
    columns: int = 1
    sizes: tuple[int, int] = (1000, 20_000)
    peers: Mapping[str, Any] = field(default_factory=dict)
    within: None = None

    HEADINGS = ("Function", "Rows", "Rust", "Python", "Command line")

    @property
    def name(self) -> str:
        return f"`{self.function}`" + (f", {self.columns} columns" if self.columns > 2 else "")

    def run(self) -> Outcome:
        times = zip(*map(self._times, self.sizes), strict=True)
        sizes = "; ".join(f"{size:,}" for size in self.sizes)
        return [sizes, *("; ".join(map(duration, both)) for both in times)], True

    def _times(self, size: int) -> tuple[float, float, float]:
        path = _file(size, self.columns)
        table = eg.read(path).values
        arguments = list(table.T) if self.columns <= 2 else [table]
        call = partial(read, lambda given: getattr(eg, self.function)(*given), arguments)
        command = [os.environ["ENTROGRAPH_BINARY"], *self.command.split(), path]
        return (
            float(_output([os.environ["ENTROGRAPH_XTASK"], "time", self.function, path])),
            best_time(call)[0],
            best_time(partial(_output, command))[0],
        )


def _output(command: list[str]) -> bytes:
    return subprocess.run(command, check=True, capture_output=True).stdout


@cache
def _file(rows: int, columns: int) -> str:
    return str(series.csv_file(series.chain(rows, columns), f"chain-{rows}-{columns}"))


def _measures(parent: str, of_one: str, of_two: str) -> list[Function]:
    def command(name: str) -> str:
        return f"{parent} {name.removesuffix('_entropy').replace('_', '-')}"

    return [Function(name, command(name)) for name in of_one.split()] + [
        Function(name, f"{command(name)} --reference v2", 2) for name in of_two.split()
    ]


def rows() -> list[Function]:
    if not {"ENTROGRAPH_BINARY", "ENTROGRAPH_XTASK"} <= os.environ.keys():
        return []
    return [
        Function("discover", "discover", 3, (300, 3000)),
        Function("network", "network", 20, (300, 3000)),
        Function("mutual_information", "mi --source v1 --target v2", 2),
        Function("transfer_entropy", "te --source v1 --target v2", 2),
        Function("information_storage", "storage"),
        Function("redundancy", "redundancy", 4),
        Function("nonlinearity", "nonlinearity"),
        Function("surrogates", "surrogates"),
        *_measures(
            "entropy",
            """sample_entropy approximate_entropy fuzzy_entropy multiscale_entropy
            permutation_entropy multiscale_permutation_entropy missing_patterns complexity_entropy
            shannon_entropy renyi_entropy tsallis_entropy hartley_entropy block_entropy
            differential_entropy gaussian_entropy_rate divergence_across_scales q_triplet
            stationary_q""",
            "cross_sample_entropy cross_approximate_entropy cross_fuzzy_entropy divergence",
        ),
        Function("rqa", "recurrence"),
        *_measures(
            "phase-space",
            """line_entropy_rate correlation_dimension correlation_sums choose_delay
            choose_dimension""",
            "cross_rqa joint_rqa recurrence_mutual_information",
        ),
    ]
