"""Time and peak memory at a usual size and at ten times that, each in a process of its own."""

import multiprocessing
import re
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import series
from harness import Call, Outcome, duration, marked, times

import entrograph as eg


@dataclass(frozen=True)
class Growth:
    name: str
    make: Callable[[int], Any]
    size: int
    ours: Call
    # What the larger run may take: times the time of the smaller, and megabytes.
    most_growth: float | None = None
    most_memory: float | None = None
    peers: Mapping[str, Any] = field(default_factory=dict)
    within: None = None

    HEADINGS = ("Work", "Size", "Time", "Growth", "Peak memory of the process, MB", "Limit")

    def run(self) -> Outcome:
        sizes = (self.size, 10 * self.size)
        (short, small), (long, large) = (self._in_new_process(size) for size in sizes)
        limits = (self.most_growth, "x"), (self.most_memory, " MB")
        growth = long / short
        return [
            "; ".join(f"{size:,}" for size in sizes),
            f"{duration(short)}; {duration(long)}",
            marked(times(growth), growth <= (self.most_growth or growth)),
            f"{small:,.0f}; {marked(f'{large:,.0f}', large <= (self.most_memory or large))}",
            ", ".join(f"{limit:,g}{unit}" for limit, unit in limits if limit),
        ], True

    def _in_new_process(self, size: int) -> tuple[float, float]:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            return pool.submit(_measure, ROWS.index(self), self.make(size)).result()


def _measure(row: int, data: Any) -> tuple[float, float]:
    """The best time, and the peak memory of the first call with the input and the interpreter."""
    # Receiving the input took memory that is not the call's. This resets the peak; it needs Linux.
    Path("/proc/self/clear_refs").write_text("5")
    runs = [_seconds(ROWS[row].ours, data)]
    kilobytes = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]
    while len(runs) < 5 and sum(runs) < 0.5:
        runs.append(_seconds(ROWS[row].ours, data))
    return min(runs), int(kilobytes) * 1024 / 1e6


def _seconds(call: Call, data: Any) -> float:
    start = time.perf_counter()
    call(data)
    return time.perf_counter() - start


_CONFOUNDED = partial(series.confounded, conditions=3)

ROWS = [
    Growth(
        "Default test, 3 conditions, a real link",
        _CONFOUNDED,
        10_000,
        lambda rows: eg.independence_test(rows[0], rows[1], rows[2:].T),
        most_memory=1000,
    ),
    Growth(
        "CMI, `knn`, 3 conditions",
        _CONFOUNDED,
        20_000,
        lambda rows: eg.mutual_information(rows[0], rows[1], rows[2:].T),
    ),
    Growth(
        "Default graph, 3 variables, by length",
        partial(series.chain, variables=3),
        500,
        eg.discover,
    ),
    Growth("Default graph, 300 steps, by variables", partial(series.chain, 300), 3, eg.discover),
    Growth(
        "Gaussian graph, 1,000 steps, lags to 5, by variables",
        partial(series.chain, 1000),
        20,
        partial(eg.discover, max_lag=5, estimator="gaussian"),
    ),
    Growth(
        "MI network, 750 steps, by series",
        partial(series.noise, 750),
        500,
        partial(eg.network, density=0.01),
    ),
    Growth("Sample entropy", series.ar1, 100_000, eg.sample_entropy, most_growth=15),
    Growth("Approximate entropy", series.ar1, 100_000, eg.approximate_entropy),
    Growth("Fuzzy entropy", series.ar1, 10_000, eg.fuzzy_entropy),
    Growth(
        "Permutation entropy, order 6", series.ar1, 10**6, partial(eg.permutation_entropy, order=6)
    ),
    Growth("Block entropies", series.ar1, 10**6, eg.block_entropy),
    Growth("Line measures", series.ar1, 10_000, partial(eg.rqa, r=0.2), most_memory=100),
    Growth("Correlation dimension", series.lorenz, 5000, eg.correlation_dimension),
    Growth(
        "20 IAAFT surrogates", series.ar1, 4096, partial(eg.surrogates, count=20, iterations=50)
    ),
    # Three times the 240 MB of its numbers.
    Growth("Reading a CSV file of 3 columns", series.long_csv, 10**6, eg.read, most_memory=720),
]
