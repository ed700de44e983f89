"""Values, names and times from dictionaries, pandas and xarray, without importing those."""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ._arrays import floats
from ._indexes import TIME_NAME, TRIAL_NAME, Steps, common_steps, steps_of, time_place


class Labelled(NamedTuple):
    values: Any
    names: Sequence[object] | None
    steps: Steps = Steps()
    locations: list[tuple[float, float]] | None = None
    #: Whether the labels tell that the rows are the time steps.
    is_oriented: bool = True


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
    if hasattr(series, "data_vars") and any(part.values.ndim > 1 for part in parts):
        if len(parts) == 1:
            return parts[0]
        raise ValueError(
            f"the Dataset has grids among its variables {list(series)}; choose one, as in "
            "dataset[name], or combine them with to_dataarray()"
        )
    columns = [floats(part.values) for part in parts]
    if not columns or any(c.ndim != 1 or c.shape != columns[0].shape for c in columns):
        shapes = {name: column.shape for name, column in zip(series, columns, strict=True)}
        raise ValueError(f"the columns must be series of equal length, but have shapes {shapes}")
    return Labelled(np.stack(columns).T, list(series), common_steps([p.steps for p in parts]))


def _pandas(table: Any) -> Labelled:
    is_series = table.ndim == 1
    if not is_series and TIME_NAME.match(str(table.columns.name)):
        raise ValueError(
            "the columns are times, but each row must be one step; transpose the table (.T), or "
            "stack it if the rows are trials"
        )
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
    return Labelled(values, None if names == [None] else names, steps_of(table.index))


def _xarray(array: Any) -> Labelled:
    if array.ndim == 0:
        return Labelled(array.values, None)
    place = time_place(array.dims, [array[dim].dtype.kind for dim in array.dims])
    time_dim = array.dims[place or 0]
    trial_dims = [dim for dim in array.dims if TRIAL_NAME.match(str(dim))]
    if trial_dims and place is None and array.ndim > 1:
        raise ValueError(
            f"none of the dimensions {array.dims} is known as time; rename the one that is to "
            "'time'"
        )
    trial_dims = [dim for dim in trial_dims if dim != time_dim]
    others = [dim for dim in array.dims if dim != time_dim and dim not in trial_dims]
    values = array.transpose(*trial_dims, time_dim, *others).values
    steps = steps_of(array.indexes[time_dim]) if time_dim in array.indexes else Steps()
    if trial_dims:
        values = values.reshape(-1, *values.shape[len(trial_dims) + 1 :])
        trials, within = np.divmod(np.arange(len(values)), array.sizes[time_dim])
        steps = Steps(None, array.get_index(time_dim)[within], trials.astype(np.uint32))
    if not others:
        return Labelled(values, None if array.name is None else [array.name], steps)
    points = list(itertools.product(*(array[dim].values.tolist() for dim in others)))
    names = [",".join(map(str, point)) for point in points]
    locations = None
    axes = [str(dim)[:3].lower() for dim in others]
    if sorted(axes) == ["lat", "lon"]:
        locations = [(point[axes.index("lat")], point[axes.index("lon")]) for point in points]
    table = values.reshape(len(values), len(points))
    return Labelled(table, names, steps, locations, is_oriented=place is not None)
