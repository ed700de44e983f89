"""Values, names and times from dictionaries, pandas and xarray, without importing those."""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._arrays import Floats, floats

_Axis = tuple[str, Floats, Any]


class Labelled(NamedTuple):
    values: Any
    names: Sequence[object] | None
    time: _Axis | None = None
    locations: list[tuple[float, float]] | None = None
    #: The pandas index of the rows, unless it is their time axis.
    index: Any = None


def unpack(values: Any) -> Labelled | None:
    """The parts of `values`, if it carries labels."""
    if type(values) is np.ndarray:
        return None
    packages = {kind.__module__.partition(".")[0] for kind in type(values).__mro__}
    if isinstance(values, Mapping):
        return _mapping(values)
    if "pandas" in packages and hasattr(values, "index"):
        return _pandas(values)
    if "xarray" in packages:
        return _xarray(values)
    return None


def _mapping(series: Mapping[Any, Any]) -> Labelled:
    parts = [unpack(values) or Labelled(values, None) for values in series.values()]
    columns = [floats(part.values) for part in parts]
    if not columns or any(c.ndim != 1 or c.shape != columns[0].shape for c in columns):
        shapes = {name: column.shape for name, column in zip(series, columns, strict=True)}
        raise ValueError(f"the columns must be series of equal length, but have shapes {shapes}")
    times = [part.time for part in parts if part.time is not None]
    require_same_times([time[1] for time in times])
    index = common_index([part.index for part in parts])
    return Labelled(np.stack(columns).T, list(series), times[0] if times else None, index=index)


def common_index(indexes: Sequence[Any]) -> Any:
    """The index of series that are compared step by step, if any has one."""
    present = [index for index in indexes if index is not None]
    if any(not other.equals(present[0]) for other in present[1:]):
        raise ValueError(
            "the series have different indexes; align them to pair them by label, or pass "
            ".to_numpy() to pair them by position. To shift one against the other, pass the whole "
            "series and lag="
        )
    return present[0] if present else None


def ascends_evenly(times: NDArray[Any]) -> bool:
    """Months, years and rounded times differ a little in step. A skipped step is twice as long."""
    steps = np.diff(times)
    return len(steps) == 0 or bool(steps.min() > 0 and steps.max() < 1.5 * steps.min())


def require_same_times(positions: Sequence[Floats]) -> None:
    """Series that are compared step by step must have the same times, if they have any."""
    if any(not np.array_equal(other, positions[0]) for other in positions[1:]):
        raise ValueError(
            "the series cover different times; put them on one time axis, or pass plain arrays "
            "to pair them by position"
        )


def _pandas(table: Any) -> Labelled:
    is_series = table.ndim == 1
    dtypes = [(table.name, table.dtype)] if is_series else list(table.dtypes.items())
    for name, dtype in dtypes:
        if dtype.kind in "mMc" or (dtype.kind == "O" and dtype != np.object_):
            raise TypeError(
                f"the column '{name or 'x'}' holds {dtype}, not real numbers; make times the "
                "index, and give categories as integer codes"
            )
    if all(isinstance(dtype, np.dtype) for _, dtype in dtypes):
        values = table.to_numpy()
    else:
        values = table.to_numpy(np.float64, na_value=np.nan)
    names = [name for name, _ in dtypes]
    # Columns that pandas merely numbers from 0 are numbered from 1, like those of any array.
    is_named = names != [None] and names != list(range(len(names)))
    time, index = _rows(table.index)
    return Labelled(values, names if is_named else None, time, index=index)


def _xarray(array: Any) -> Labelled:
    if array.ndim == 0:
        return Labelled(array.values, None)
    dated = [dim for dim in array.dims if dim == "time" or array[dim].dtype.kind == "M"]
    time_dim = (dated or array.dims)[0]
    others = [dim for dim in array.dims if dim != time_dim]
    time, index = _rows(array.indexes[time_dim]) if time_dim in array.indexes else (None, None)
    values = array.transpose(time_dim, *others).values
    if not others:
        return Labelled(values, None if array.name is None else [array.name], time, index=index)
    points = list(itertools.product(*(array[dim].values.tolist() for dim in others)))
    names = [",".join(map(str, point)) for point in points]
    locations = None
    axes = [str(dim)[:3].lower() for dim in others]
    if sorted(axes) == ["lat", "lon"]:
        locations = [(point[axes.index("lat")], point[axes.index("lon")]) for point in points]
    return Labelled(values.reshape(len(values), len(points)), names, time, locations, index)


def _rows(index: Any) -> tuple[_Axis | None, Any]:
    """An index as a time axis, or else as labels. Numbers that count the steps may skip none."""
    time = _time(index)
    if time is not None:
        return time, None
    if index.dtype.kind in "iuf" and type(index).__name__ != "RangeIndex":
        rising = index[::-1] if index.is_monotonic_decreasing else index
        is_count = rising.is_monotonic_increasing and rising.is_unique
        if is_count and not ascends_evenly(np.asarray(rising)):
            raise ValueError(
                "the index skips steps, as after dropna or a filter; keep absent steps as NaN "
                "(reindex, where), or pass .to_numpy() to take each row as one step"
            )
    return None, index


def _time(index: Any) -> _Axis | None:
    """The axis of an index of dates or durations."""
    stamps = index.to_timestamp() if hasattr(index, "to_timestamp") else index
    if stamps.dtype.kind not in "mM":
        return None
    values = np.asarray(stamps.tz_convert(None) if getattr(stamps, "tz", None) else stamps)
    ticks = values.view(np.int64)
    if not ascends_evenly(ticks) and (
        np.diff(ticks).min() <= 0 or not (stamps.freq or stamps.inferred_freq)
    ):
        raise ValueError(
            "the times in the index do not ascend evenly; sort them and turn absent times into "
            "gaps (asfreq, resample), or pass plain arrays to take each row as one step"
        )
    if stamps.dtype.kind == "m":
        return "time (s)", values / np.timedelta64(1, "s"), index
    years = values.astype("datetime64[Y]")
    start, end = years.astype(values.dtype), (years + 1).astype(values.dtype)
    return "year", 1970 + years.astype(np.float64) + (values - start) / (end - start), index
