"""The table that an analysis takes from its input, unless that seems to lie on its side."""

from typing import Any

import numpy as np

from ._arrays import runs_down
from ._data import Data, DataLike, Packed, Time
from ._indexes import TIME_NAME, ascends_evenly

# These take a grid, which often has more points than steps. None stands for preparing data.
_OF_GRIDS = ("discover", "network", None)
# Recordings have up to so many channels, and at least so many steps for each.
_MOST_CHANNELS, _STEPS_PER_CHANNEL = 320, 4
# Contiguous columns speak for series, but MATLAB stores channels by time in that way too.
_MOST_CHANNELS_IF_CONTIGUOUS = 128

TRIALS_ADVICE = "join them end to end and label each step: entrograph.Data(values, trials=labels)"


def is_plain_series(values: object) -> bool:
    """Whether `values` is one series that the compiled module takes as it is."""
    return type(values) is np.ndarray and values.ndim == 1 and values.dtype.kind in "fiub"


def is_plain(values: object, study: str | None = None) -> bool:
    """The same for a series or a table."""
    return (
        type(values) is np.ndarray
        and values.dtype.kind in "fiub"
        and (
            values.ndim == 1
            or (
                values.ndim == 2
                and (
                    len(values) >= values.shape[1]
                    or not _is_sideways(len(values), values.shape[1], runs_down(values), study)
                )
            )
        )
    )


def _is_sideways(rows: int, columns: int, is_contiguous: bool, study: str | None) -> bool:
    """Whether an array without labels may well be channels by time."""
    if not is_contiguous and study not in _OF_GRIDS:
        return 0 < rows < columns
    most = _MOST_CHANNELS_IF_CONTIGUOUS if is_contiguous else _MOST_CHANNELS
    return 0 < rows <= most and columns >= _STEPS_PER_CHANNEL * rows


def packed_plain(values: Any) -> Packed:
    """A plain array in the form in which the compiled module takes a table."""
    return (values,), None, None, False, None


def as_table(values: DataLike, study: str | None = None) -> Data:
    """The series or table to analyse. A `Data` is taken as it is."""
    data = upright(values, study)
    if data._is_named and len(data.names) > 1 and not isinstance(values, Data):
        for place, name in enumerate(data.names):
            if TIME_NAME.match(name):
                return _timed_by(data, place)
    return data


def upright(values: DataLike, study: str | None = None) -> Data:
    """`values`, whose rows must be known or likely to be the time steps."""
    data = Data(values)
    rows, columns = len(data), len(data.names)
    is_known = data._is_oriented or isinstance(values, Data)
    if not is_known and _is_sideways(rows, columns, data._came_contiguous, study):
        remedy = "name the time dimension 'time'" if data._is_named else "pass np.asarray(values).T"
        raise ValueError(
            f"the data would be {columns} series of {rows} time steps, as each row is one step; "
            f"{remedy}, or, if this shape is meant, pass a DataFrame or "
            f"entrograph.Data(values). If the rows are trials, {TRIALS_ADVICE}"
        )
    return data


def _timed_by(data: Data, place: int) -> Data:
    name, times = data.names[place], data.values[:, place]
    if not ascends_evenly(times):
        raise ValueError(
            f"the column '{name}' is the time axis, but does not ascend evenly; sort the rows and "
            "keep absent steps as NaN, or drop the column, or rename it if it is a variable"
        )
    rest = data._columns([other for other in range(len(data.names)) if other != place])
    rest.time = data.time or Time(name, times, times)
    return rest


def one_series(values: DataLike, role: str) -> Data:
    """`values`, which must be a single series."""
    data = as_table(values)
    if len(data.names) != 1:
        raise ValueError(f"{role} has {len(data.names)} columns, but must be one series")
    return data
