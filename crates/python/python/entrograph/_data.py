"""Anything table-like, as float64 columns that Rust can borrow."""

from __future__ import annotations

import copy
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _entrograph, _labelled
from ._arrays import Floats, floats

# Blocks of columns, names if any, mask, whether that applies to targets only, and trial labels.
Packed: TypeAlias = tuple[
    Sequence[Any], Sequence[str] | None, NDArray[np.bool_] | None, bool, NDArray[np.uint32] | None
]

# A plain array with so few rows, and so many columns for each, is probably channels by time.
_FEW_ROWS, _COLUMNS_PER_ROW = 64, 10
_TIME_NAME = re.compile(r"time($|[\W_])", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Time:
    """A time axis: its title, each step as a number to plot, and each step's label."""

    title: str
    positions: Floats
    labels: Sequence[Any] | NDArray[Any]
    #: The length of a step in words, such as "1 month", if a file gave it.
    step: str | None = None


class Data:
    """One series, or a table with one row per time step. NaN is a gap.

    Every function takes plain arrays too. Make a ``Data`` to add names, a mask or trials.

    Parameters
    ----------
    values : list, array, dict of series, pandas or xarray object
        Float64 columns that are contiguous are not copied.
    names : sequence of str
        The names of the columns. Otherwise those of `values`, or "1", "2", ...
    mask : array of bool
        True at the time steps to leave out.
    mask_scope : {"vector", "target"}
        Whether all of a lagged vector must be unmasked, or only its latest step.
    trials : array
        A label for each time step. No vector spans a change of label.
    """

    values: Floats
    names: list[str]
    mask: NDArray[np.bool_] | None = None
    mask_scope: Literal["vector", "target"] = "vector"
    trials: NDArray[np.uint32] | None = None
    #: The time axis, if the values came with one.
    time: Time | None = None
    #: Latitude and longitude of each column, if they are grid points.
    locations: list[tuple[float, float]] | None = None
    #: What was assumed, skipped or changed in reading a file.
    notices: Sequence[str] = ()
    _is_named = False
    _index: Any = None

    def __init__(
        self,
        values: DataLike,
        names: Iterable[str] | None = None,
        *,
        mask: ArrayLike | None = None,
        mask_scope: Literal["vector", "target"] | None = None,
        trials: ArrayLike | None = None,
    ) -> None:
        if isinstance(values, Data):
            self.__dict__.update(values.__dict__)
        else:
            self._take(values)
        if names is not None:
            self._name([names] if isinstance(names, str) else names)
        if mask is not None:
            self.mask = np.ascontiguousarray(self._per_step("mask", floats(mask)) > 0)
        if mask_scope is not None:
            if mask_scope not in ("vector", "target"):
                raise ValueError(f"mask_scope is {mask_scope!r}, but must be 'vector' or 'target'")
            self.mask_scope = mask_scope
        if trials is not None:
            labels = self._per_step("trials", np.asarray(trials))
            self.trials = np.zeros(len(labels), np.uint32)
            np.cumsum(labels[1:] != labels[:-1], out=self.trials[1:])

    def _take(self, values: Any) -> None:
        labels = _labelled.unpack(values)
        self.values = floats(values if labels is None else labels.values)
        if self.values.ndim not in (1, 2):
            raise ValueError(
                f"the data have {self.values.ndim} dimensions; give one series, or a table with "
                "one row per time step"
            )
        is_series = self.values.ndim == 1
        self.names = ["x"] if is_series else [str(i + 1) for i in range(self.values.shape[1])]
        if labels is not None:
            self.locations, self._index = labels.locations, labels.index
            if labels.names is not None:
                self._name(labels.names)
            if labels.time is not None:
                self.time = Time(*labels.time)

    def _name(self, names: Iterable[object]) -> None:
        texts = [str(name) for name in names]
        if len(texts) != len(self.names):
            hint = "; if each row is a series, transpose (.T)" if len(texts) == len(self) else ""
            raise ValueError(f"there are {len(texts)} names for {len(self.names)} columns{hint}")
        self.names, self._is_named = texts, True

    def _per_step(self, name: str, array: NDArray[Any]) -> NDArray[Any]:
        if array.shape != (len(self),):
            raise ValueError(f"{name} has shape {array.shape}, but needs {len(self)} entries")
        return array

    @property
    def columns(self) -> Floats:
        """The values as a table, even if they are one series."""
        return self.values[:, None] if self.values.ndim == 1 else self.values

    def packed(self) -> Packed:
        """The form in which the compiled module takes a table."""
        return (self.values,), self.names, self.mask, self.mask_scope == "target", self.trials

    def __len__(self) -> int:
        return len(self.values)

    def __iter__(self) -> Iterator[Any]:
        # pandas takes whatever it cannot iterate over for one scalar.
        return iter(self.values)

    def __contains__(self, name: object) -> bool:
        return name in self.names

    @overload
    def __getitem__(self, key: str | Sequence[str] | slice) -> Data: ...
    @overload
    def __getitem__(self, key: Any) -> Any: ...
    def __getitem__(self, key: Any) -> Any:
        """Columns by name, or a slice of the steps, with their mask, trials and times.

        Any other key indexes `values`.
        """
        if isinstance(key, slice):
            return self._steps(key)
        if isinstance(key, str):
            part = self._columns([_entrograph.find_column(self.names, key)])
            part.values = part.values[:, 0]
            return part
        if isinstance(key, Iterable) and all(isinstance(name, str) for name in key):
            return self._columns([_entrograph.find_column(self.names, name) for name in key])
        return self.values[key]

    def _columns(self, places: list[int]) -> Data:
        part = copy.copy(self)
        run = range(places[0], places[-1] + 1) if places else range(0)
        # Neighbouring columns need no copy.
        chosen = slice(run.start, run.stop) if places == list(run) else places
        part.values = floats(self.columns[:, chosen])
        part.names, part._is_named = [self.names[place] for place in places], True
        if self.locations is not None:
            part.locations = [self.locations[place] for place in places]
        return part

    def _steps(self, steps: slice) -> Data:
        part = copy.copy(self)
        part.values = floats(self.values[steps])
        if self.mask is not None:
            part.mask = np.ascontiguousarray(self.mask[steps])
        if self.trials is not None:
            part.trials = np.ascontiguousarray(self.trials[steps])
        if self.time is not None:
            part.time = Time(self.time.title, self.time.positions[steps], self.time.labels[steps])
        if self._index is not None:
            part._index = self._index[steps]
        return part

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.values, dtype) if copy else np.asarray(self.values, dtype)

    def to_pandas(self) -> Any:
        """The values as a ``DataFrame``, indexed by their time."""
        import pandas

        index = None
        if self.time is not None:
            index = pandas.Index(self.time.labels, name=self.time.title)
        return pandas.DataFrame(self.columns, index=index, columns=self.names)

    def __repr__(self) -> str:
        names = ", ".join(self.names[:12]) + (", ..." if len(self.names) > 12 else "")
        span = ""
        if self.time is not None and len(self):
            span = f", {self.time.labels[0]} to {self.time.labels[-1]}"
        return f"Data({len(self)} steps of {names}{span})"


DataLike: TypeAlias = Data | ArrayLike | Mapping[str, ArrayLike]


def is_plain_series(values: object) -> bool:
    """Whether `values` is one series that the compiled module takes as it is."""
    return type(values) is np.ndarray and values.ndim == 1 and values.dtype.kind in "fiub"


def is_plain(values: object) -> bool:
    """The same for a series or a table."""
    return (
        type(values) is np.ndarray
        and values.dtype.kind in "fiub"
        and (values.ndim == 1 or (values.ndim == 2 and not _is_wide(*values.shape)))
    )


def _is_wide(rows: int, columns: int) -> bool:
    return 0 < rows <= _FEW_ROWS and columns >= _COLUMNS_PER_ROW * rows


def packed_plain(values: Any) -> Packed:
    """A plain array in the form in which the compiled module takes a table."""
    return (values,), None, None, False, None


def as_table(values: DataLike) -> Data:
    """The series or table to analyse. A `Data` is taken as it is."""
    data = _upright(values)
    if data._is_named and len(data.names) > 1 and not isinstance(values, Data):
        for place, name in enumerate(data.names):
            if _TIME_NAME.match(name):
                return _timed_by(data, place)
    return data


def _upright(values: DataLike) -> Data:
    data = Data(values)
    rows, columns = len(data.values), len(data.names)
    if _is_wide(rows, columns) and isinstance(values, np.ndarray | list | tuple):
        raise ValueError(
            f"the data would be {columns} series of {rows} time steps, as each row is one step; "
            "pass the transpose (np.asarray(values).T), or, if this shape is meant, a DataFrame "
            "or entrograph.Data(values)"
        )
    return data


def _timed_by(data: Data, place: int) -> Data:
    name, times = data.names[place], data.values[:, place]
    if not _labelled.ascends_evenly(times):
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


def common_time(parts: Sequence[Data]) -> Time | None:
    """The time axis of series that are compared step by step."""
    _labelled.common_index([part._index for part in parts])
    times = [part.time for part in parts if part.time is not None]
    _labelled.require_same_times([time.positions for time in times])
    return times[0] if times else None


def joined(roles: Mapping[str, Any]) -> tuple[Packed, Time | None, list[list[str]]]:
    """Several inputs as one table, with its time axis and the names of each input's columns.

    Columns without a name take that of their role. A column that is given twice is kept once.
    """
    parts: list[Data] = []
    columns: dict[str, Floats] = {}
    groups = []
    for role, values in roles.items():
        own = [_upright(item) for item in (values if _lists_series(values) else [values])]
        found = [(part, place) for part in own for place in range(len(part.names))]
        group = []
        for number, (part, place) in enumerate(found, 1):
            unnamed = role if len(found) == 1 else f"{role}{number}"
            name = part.names[place] if part._is_named else unnamed
            group.append(_add(columns, name, part.columns[:, place]))
        parts += own
        groups.append(group)
    masked = [part for part in parts if part.mask is not None]
    masks_targets = _common("mask scopes", [part.mask_scope == "target" for part in masked])
    mask = _common("masks", [part.mask for part in masked])
    trials = _common("trials", [part.trials for part in parts if part.trials is not None])
    packed = (list(columns.values()), list(columns), mask, bool(masks_targets), trials)
    return packed, common_time(parts), groups


def _lists_series(values: object) -> bool:
    """Whether `values` is a list of a few long series, and not one of many short rows."""
    if not isinstance(values, list | tuple) or not values:
        return False
    shape = np.shape(values[0])
    return len(shape) > 0 and shape[0] > len(values)


def _add(columns: dict[str, Floats], name: str, values: Floats) -> str:
    while name in columns and not np.array_equal(columns[name], values, equal_nan=True):
        name += "'"
    columns[name] = values
    return name


def _common(what: str, candidates: Sequence[Any]) -> Any:
    if any(not np.array_equal(other, candidates[0]) for other in candidates[1:]):
        raise ValueError(f"the series have different {what}; give them all the same")
    return candidates[0] if candidates else None
