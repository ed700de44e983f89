"""Reading files and preparing series."""

from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.csv
from harness import EXACT, Race, sized
from scipy import signal
from series import Array, long_csv, noise, scratch_file, with_gaps

import entrograph as eg

_TABLES = sized(lambda length: noise(10, length).T, 600, 120_000)


def _dated_csv(rows: int) -> Path:
    path = scratch_file("dated.csv")
    hours = pd.date_range("1990-01-01", periods=rows, freq="h", name="time")
    pd.DataFrame(with_gaps(noise(rows, 3)).round(4), hours, ["a", "b", "c"]).to_csv(path)
    return path


def _anomalies(table: Array) -> Array:
    years = table.reshape(-1, 12, table.shape[1])
    return np.asarray(years - years.mean(axis=0)).reshape(table.shape)


ROWS = [
    Race(
        "Reading a CSV file of 3 columns",
        sized(long_csv, 1000, 10**6),
        eg.read,
        {"pandas": pd.read_csv, "PyArrow": pyarrow.csv.read_csv},
        EXACT,
    ),
    Race(
        "Reading a CSV file with times and gaps",
        sized(_dated_csv, 1000, 100_000),
        eg.read,
        {
            "pandas": partial(pd.read_csv, index_col=0, parse_dates=True),
            "PyArrow": pyarrow.csv.read_csv,
        },
        EXACT,
    ),
    Race(
        "Anomalies of 10 columns",
        _TABLES,
        lambda table: eg.anomalies(table, 12).values,
        {"NumPy": _anomalies},
        EXACT,
    ),
    Race(
        "Detrending 10 columns",
        _TABLES,
        lambda table: eg.detrend(table).values,
        {"SciPy": partial(signal.detrend, axis=0)},
        EXACT,
    ),
]
