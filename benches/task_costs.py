"""Measures the tasks of graph discovery, and estimates the cost of 1,000 variables.

Usage: python benches/task_costs.py [SAMPLES]
"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

import entrograph as eg

GOAL = 1_000
MAX_LAG = 3
SIZES = {"gaussian": (50, 100, 200), "knn": (5, 10, 20)}


def chain(samples: int, variables: int) -> eg.Data:
    """Each variable depends on its own past and on that of the one before it."""
    values = np.random.default_rng(0).standard_normal((samples, variables))
    for step in range(1, samples):
        values[step] += 0.4 * values[step - 1] + 0.4 * np.roll(values[step - 1], 1)
    return eg.Data(values)


def core_seconds(data: eg.Data, estimator: str) -> float:
    """The processor time of all tasks and their merge, with their outputs serialised."""
    settings = {"estimator": estimator, "max_lag": MAX_LAG, "threads": 1}
    with ThreadPoolExecutor(1) as executor:
        start = time.process_time()
        eg.discover(data, executor=executor, **settings)
        return time.process_time() - start


def main() -> None:
    samples = int(sys.argv[1]) if len(sys.argv) > 1 else 500
    print(f"{samples} samples, lags to {MAX_LAG}")
    for estimator, sizes in SIZES.items():
        costs = [core_seconds(chain(samples, size), estimator) for size in sizes]
        for size, cost in zip(sizes, costs, strict=True):
            print(f"{estimator}, {size} variables: {cost / size:.3f} core-seconds per variable")
        # The number of tests grows with the square. Their conditions grow too.
        power = max(2.0, np.log(costs[-1] / costs[-2]) / np.log(sizes[-1] / sizes[-2]))
        low, high = (costs[-1] * (GOAL / sizes[-1]) ** p / 3600 for p in (2, power))
        print(
            f"{estimator}, {GOAL} variables: {low:.2g} core-hours at the same cost per test, "
            f"{high:.2g} if the cost keeps growing with the power {power:.1f}"
        )


if __name__ == "__main__":
    main()
