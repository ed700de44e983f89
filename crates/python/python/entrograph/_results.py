"""Results: the fields of the library's result types, as attributes."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _figures, _text

if TYPE_CHECKING:
    from ._data import Time

# The list that a result is a table of: the first of these that it has.
_TABLES = (
    "results", "windows", "pairs", "links", "rows", "lags", "scales", "curve", "fits", "sums",
    "shares", "columns",
)  # fmt: skip
# The fields that say which part of the data a nested result belongs to.
_PLACES = ("time", "start", "end", "column")
# The fields that an empty list of links still has, so that code for a graph needs no special case.
_LINK_FIELDS = ("source", "target", "lag", "mit", "value", "p_value", "samples")


class Result:
    """The result of an analysis. Its fields are attributes, named as in Rust and in JSON.

    ``float(result)`` is its value. A value that is undefined is ``None``, and ``reason`` says why.

    A result for many channels, windows, lags or scales has one row for each. Iterate over it,
    index it (channels also by name), or take a field of all rows as an array: ``result.value``.
    """

    __slots__ = ("_fields", "_kind", "_time")

    def __init__(self, kind: str, fields: dict[str, Any], time: Time | None = None) -> None:
        self._kind, self._fields, self._time = kind, fields, time

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_"):
            fields = self._fields
            if name in fields:
                return self._wrap(name, fields[name])
            if "result" in fields:
                return getattr(fields["result"], name)
            rows = self._rows()
            if rows is not None and rows._have(name):
                return rows.column(name)
            if name in fields.get("params", ()):
                return fields["params"][name]
            if name == "reason" or ("reason" in fields and fields.get("value", 0) is None):
                return None
        raise AttributeError(f"the result has no field '{name}'; it has {', '.join(self._fields)}")

    def _wrap(self, name: str, value: Any) -> Any:
        if isinstance(value, dict):
            return Result(name, value)
        if type(value) is list and (isinstance(value[0], dict) if value else name in _TABLES):
            kind = self._kind if name == "results" else name
            value = self._fields[name] = Rows(Result(kind, row) for row in value)
        return value

    def _rows(self) -> Rows | None:
        for name in _TABLES:
            if isinstance(self._fields.get(name), list):
                rows = self._wrap(name, self._fields[name])
                return rows if isinstance(rows, Rows) else None
        return None

    def _required_rows(self) -> Rows:
        rows = self._rows()
        if rows is None:
            raise TypeError("this result has no rows; its fields are attributes")
        return rows

    def _scalars(self) -> dict[str, Any]:
        scalars: dict[str, Any] = {}
        for name, value in self._fields.items():
            if isinstance(value, dict) and name != "params":
                scalars |= {f"{name}_{k}": v for k, v in Result(name, value)._scalars().items()}
            elif not isinstance(value, dict | list | np.ndarray | Result):
                scalars[name] = value
        # The default encoding depends on the data, and decides what the value means.
        if "encoding" in self._fields.get("params", ()):
            scalars["encoding"] = self._fields["params"]["encoding"]
        return scalars

    def _records(self) -> list[dict[str, Any]]:
        """The result as a row of a table, or as several if all it has to say is in its rows."""
        inner = self._fields.get("result", self)
        place = {name: self._fields[name] for name in _PLACES if name in self._fields}
        rows = None if "value" in inner._fields else inner._rows()
        records = [inner._scalars()] if rows is None else rows._records()
        return [place | record for record in records]

    def __float__(self) -> float:
        if "result" in self._fields:
            return float(self._fields["result"])
        if len(self._fields.get("results", ())) == 1:
            return float(self[0])
        if "value" not in self._fields:
            raise TypeError(f"this result has no single value; it has {', '.join(self._fields)}")
        if self._fields["value"] is None:
            raise ValueError(f"the value is undefined: {self.reason}")
        return float(self._fields["value"])

    def __format__(self, spec: str) -> str:
        return format(float(self), spec) if spec else repr(self)

    def __iter__(self) -> Iterator[Result]:
        return iter(self._required_rows())

    def __getitem__(self, row: int | str) -> Result:
        rows = self._required_rows()
        if not isinstance(row, str):
            return rows[row]
        if "windows" in self._fields:
            windows = [window._fields | {"result": window.result._channel(row)} for window in rows]
            return Result(self._kind, {"windows": windows}, self._time)
        for result in rows:
            if result._fields.get("column") == row:
                return result
        names = [result._fields["column"] for result in rows[:12] if "column" in result._fields]
        advice = f"the first are {', '.join(names)}" if names else "give the number of a row"
        raise KeyError(f"the result has no channel '{row}'; {advice}")

    def _channel(self, name: str) -> Result:
        """The channel of a window's result. A window that is undefined is so for each channel."""
        return self if self._fields.get("reason") else self[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._fields]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self.to_dict() == other.to_dict()

    __hash__ = None  # type: ignore[assignment]

    def __reduce__(self) -> tuple[Any, ...]:
        return Result, (self._kind, self._fields, self._time)

    def __repr__(self) -> str:
        rows = self._rows()
        inner = self._fields.get("result")
        heading = _text.heading(self._kind, self._scalars())
        if inner is not None:
            return f"{heading}: {inner!r}"
        return f"{heading}\n{rows!r}" if rows else heading

    def to_dict(self) -> dict[str, Any]:
        """The fields as dictionaries, lists and numbers, as in the command line's JSON."""
        return {name: _builtin(value) for name, value in self._fields.items()}

    def to_pandas(self) -> Any:
        """A ``DataFrame`` of the result's rows, or of one row if it has none."""
        rows = self._rows()
        return (Rows([self]) if rows is None else rows).to_pandas()

    def figure(self, field: str | None = None) -> _figures.Figure:
        """The result's figure. Windows and channels show `field`, or else their main value."""
        return _figures.draw(self, field)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the result's figure, as .svg or .png."""
        self.figure().save(path)

    def _repr_svg_(self) -> str | None:
        return _figures.svg_if_any(self)


class Rows(list[Result]):
    """A list of results that prints as a table. A field of all rows is an array: ``rows.lag``."""

    def __getattr__(self, name: str) -> NDArray[Any]:
        if name.startswith("_") or not (self or name in _LINK_FIELDS):
            raise AttributeError(f"the rows have no field '{name}'")
        return self.column(name)

    def column(self, name: str) -> NDArray[Any]:
        """The field `name` of every row. An undefined number is NaN."""
        # Plain numbers need none of the conversions below, which cost more than a short measure.
        owners = (row if name in row._fields else row._fields.get("result", row) for row in self)
        values = [owner._fields.get(name) for owner in owners]
        if set(map(type, values)) <= {int, float}:
            return np.array(values)
        if not self._have(name):
            raise AttributeError(f"the rows have no field '{name}'")
        values = [getattr(row, name, None) for row in self]
        if any(isinstance(value, Result | list) for value in values):
            return np.fromiter(values, object, len(values))
        is_text = any(isinstance(value, str) for value in values)
        arrays = [value for value in values if isinstance(value, np.ndarray)]
        absent = None if is_text else np.full(arrays[0].shape, np.nan) if arrays else np.nan
        values = [absent if value is None else value for value in values]
        if any(array.shape != arrays[0].shape for array in arrays):
            return np.fromiter(values, object, len(values))
        return np.array(values)

    def _have(self, name: str) -> bool:
        return any(getattr(row, name, None) is not None or name in row._fields for row in self)

    def _records(self) -> list[dict[str, Any]]:
        return [record for row in self for record in row._records()]

    def to_pandas(self) -> Any:
        """A ``DataFrame`` with the plain fields of each row."""
        import pandas

        return pandas.DataFrame.from_records(self._records())

    def __repr__(self) -> str:
        if len(self) <= _text.MAX_ROWS:
            return _text.table(self._records())
        shown = Rows(self[: _text.MAX_ROWS])._records()
        return _text.table(shown, more=len(self) - _text.MAX_ROWS)


def _builtin(value: Any) -> Any:
    if isinstance(value, Result):
        return value.to_dict()
    if isinstance(value, dict):
        return {name: _builtin(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_builtin(item) for item in value]
    if isinstance(value, np.ndarray):
        has_gaps = value.dtype.kind == "f" and np.isnan(value).any()
        return (np.where(np.isnan(value), np.array(None), value) if has_gaps else value).tolist()
    return value.item() if isinstance(value, np.generic) else value
