"""Anything table-like, as float64 columns that Rust can borrow."""

from __future__ import annotations

import copy
import functools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _entrograph, _labelled
from ._arrays import Floats, floats, runs_down
from ._indexes import numbered

# Blocks of columns, names if any, mask, whether that applies to targets only, and trial labels.
Packed: TypeAlias = tuple[
    Sequence[Any], Sequence[str] | None, NDArray[np.bool_] | None, bool, NDArray[np.uint32] | None
]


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
    _is_oriented = False
    _came_contiguous = False
    _index: Any = None
    #: Columns that are not side by side yet. Analyses take them as they are.
    _apart: Sequence[Floats] = ()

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
            self.trials = numbered(self._per_step("trials", np.asarray(trials)))

    @classmethod
    def _of_columns(cls, columns: Sequence[Floats], names: list[str], **labels: Any) -> Data:
        data = cls(columns[0], **labels)
        del data.values
        data._apart, data.names, data._is_named = columns, names, True
        return data

    @functools.cached_property
    def values(self) -> Floats:
        """The numbers, with one row per time step and contiguous columns."""
        apart = self._apart
        self._replace(apart[0] if len(apart) == 1 else np.concatenate([c.T for c in apart]).T)
        return self.values

    def _take(self, values: Any) -> None:
        labels = _labelled.unpack(values)
        given = values if labels is None else labels.values
        self.values, self._came_contiguous = floats(given), runs_down(given)
        if self.values.ndim not in (1, 2):
            raise ValueError(
                f"the data have {self.values.ndim} dimensions; give one series, or a table with "
                "one row per time step. Trials go end to end, in entrograph.Data(values, trials=)"
            )
        is_series = self.values.ndim == 1
        self.names = ["x"] if is_series else [str(i + 1) for i in range(self.values.shape[1])]
        if labels is not None:
            self.locations, self._is_oriented = labels.locations, labels.is_oriented
            time, self._index, self.trials = labels.steps
            if labels.names is not None:
                self._name(labels.names)
            if time is not None:
                self.time = Time(*time)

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
        blocks = self._apart or (self.values,)
        return blocks, self.names, self.mask, self.mask_scope == "target", self.trials

    def __len__(self) -> int:
        return len(self._apart[0] if self._apart else self.values)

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
            part = self._columns([column_place(self.names, key)])
            part.values = part.values[:, 0]
            return part
        if isinstance(key, Iterable) and all(isinstance(name, str) for name in key):
            return self._columns([column_place(self.names, name) for name in key])
        return self.values[key]

    def _columns(self, places: list[int]) -> Data:
        part = copy.copy(self)
        if self._apart and places:
            part._apart = [self._apart[place] for place in places]
        else:
            run = range(places[0], places[-1] + 1) if places else range(0)
            # Neighbouring columns need no copy.
            chosen = slice(run.start, run.stop) if places == list(run) else places
            part._replace(floats(self.columns[:, chosen]))
        part.names, part._is_named = [self.names[place] for place in places], True
        if self.locations is not None:
            part.locations = [self.locations[place] for place in places]
        return part

    def _replace(self, values: Floats) -> None:
        self.values, self._apart = values, ()

    def _steps(self, steps: slice) -> Data:
        part = copy.copy(self)
        part._replace(floats(self.values[steps]))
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


def column_place(names: Sequence[str], wanted: object) -> int:
    """The place of the column that a user calls `wanted`."""
    if isinstance(wanted, str) and wanted in names:
        return names.index(wanted)
    listed = ", ".join(map(repr, names[:12])) + (", ..." if len(names) > 12 else "")
    if not isinstance(wanted, str):
        raise TypeError(f"give each variable as the name of a column, in quotes: {listed}")
    # Among labels that are numbers, an absent one must not pass for a position.
    if wanted.isdigit() and any(map(str.isdigit, names)):
        raise ValueError(f"there is no column '{wanted}'. The columns are: {listed}")
    return _entrograph.find_column(names, wanted)
