"""The inputs: seeded series, tables and files, and the real series of a data folder."""

import tempfile
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import entrograph as eg

Array = NDArray[Any]


def ar1(length: int, seed: int = 1, a: float = 0.9) -> Array:
    return eg.simulate("ar1", length, a=a, seed=seed).values


def quantised(length: int) -> Array:
    """About fifteen different values."""
    return np.round(ar1(length))


def spiky(length: int) -> Array:
    """One value in a hundred is so large that nearly all others match each other."""
    x = ar1(length)
    return np.where(noise(length) > 2.33, 200 * x, x)


def near_constant(length: int) -> Array:
    """A flat line with a ripple of rounding size, and a few steps off it."""
    return 1 + 1e-12 * ar1(length) + (noise(length) > 2.6)


def with_gaps(values: Array) -> Array:
    """One value in fifty is missing."""
    return np.where(noise(*values.shape, seed=2) > 2.05, np.nan, values)


def lorenz(length: int) -> Array:
    return eg.simulate("lorenz", length)["x"].values


def noise(*shape: int, seed: int = 0) -> Array:
    return np.random.default_rng(seed).standard_normal(shape)


def pair(length: int) -> Array:
    """Two rows, of which the first drives the second at lag 1."""
    return np.ascontiguousarray(eg.simulate("ar1_pair", length, seed=1).values.T)


def confounded(length: int, conditions: int) -> Array:
    """The rows x, y and then the conditions, which drive both."""
    rows = noise(conditions + 2, length)
    rows[:2] += rows[2:].sum(axis=0) / np.sqrt(max(conditions, 1))
    rows[1] += 0.3 * rows[0]
    return rows


def symbols(length: int, rows: int = 2, alphabet: int = 4) -> Array:
    """Rows of 64-bit integers, as NumPy makes them. The second often copies the first, late."""
    random = np.random.default_rng(0)
    values = random.integers(0, alphabet, (rows, length))
    values[1, 1:] = np.where(random.random(length - 1) < 0.3, values[0, :-1], values[1, 1:])
    return values


def chain(length: int, variables: int) -> Array:
    """A table in which each column drives itself, and the next at a lag from 1 to 3."""
    table = noise(length, variables)
    followers = np.arange(1, variables)
    for step in range(3, length):
        table[step] += 0.5 * table[step - 1]
        table[step, 1:] += 0.3 * table[step - 1 - followers % 3, followers - 1]
    return table


@cache
def scratch() -> tempfile.TemporaryDirectory[str]:
    """A folder that is removed when the program ends."""
    return tempfile.TemporaryDirectory(prefix="entrograph-")


def scratch_file(name: str) -> Path:
    return Path(scratch().name) / name


def csv_file(table: Array, name: str, repeats: int = 1) -> Path:
    path = scratch_file(f"{name}.csv")
    body = "".join(",".join(f"{value:.6f}" for value in row) + "\n" for row in table.tolist())
    with path.open("w") as file:
        file.write(",".join(f"v{column + 1}" for column in range(table.shape[1])) + "\n")
        file.writelines([body] * repeats)
    return path


@cache
def long_csv(rows: int) -> Path:
    """Three columns of noise. Past 100,000 rows they repeat, which is quicker to write."""
    block = min(rows, 100_000)
    return csv_file(noise(block, 3), f"long-{rows}", rows // block)


def recordings(folder: Path) -> dict[str, Callable[[], Array]]:
    """Real series of 2,000 to 10,000 values, all of them quantised."""
    return {
        "heartbeat": partial(
            np.loadtxt, folder / "rr-mitbih-100.csv", delimiter=",", skiprows=1, usecols=1
        ),
        "EEG": partial(np.loadtxt, folder / "eeg-bonn/S001.txt"),
        "laser": partial(np.loadtxt, folder / "santafe_laser.txt"),
    }


def walker(folder: Path) -> Array:
    """The monthly anomalies of the paper's three regions."""
    path = folder / "walker-era5/anomalies-1950-2012.csv"
    return np.loadtxt(path, delimiter=",", skiprows=1, usecols=(1, 2, 3))
