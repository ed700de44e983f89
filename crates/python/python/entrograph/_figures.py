"""Figures. The plot crate chooses and draws them."""

from __future__ import annotations

import os
from operator import methodcaller
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _entrograph

if TYPE_CHECKING:
    from ._data import Time
    from ._results import Result

Places: TypeAlias = dict[str, tuple[float, float]]
Setting: TypeAlias = tuple[tuple[str, list[float], str | None] | None, Places]


class Figure:
    """A figure. A notebook shows it."""

    def __init__(self, drawing: _entrograph.Drawing, result: Result, choice: str | None) -> None:
        self._drawing, self._result, self._choice = drawing, result, choice

    def __reduce__(self) -> tuple[Any, ...]:
        # The drawing lives in Rust, so it is made again from its result.
        return methodcaller("figure", self._choice), (self._result,)

    def svg(self) -> str:
        """The figure as an SVG document."""
        return self._drawing.svg()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the figure, as .svg or .png."""
        _entrograph.write(path, self._drawing.encode(path))

    _repr_svg_ = svg


def svg_if_any(result: Result) -> str | None:
    """The figure for a notebook, which shows the text if there is none or it is too large."""
    try:
        return result.figure().svg()
    except ValueError:
        return None


def draw(result: Result, field: str | None) -> Figure:
    """The figure of `result`."""
    fields, kind = result._fields, result._kind
    if "result" in fields:
        return fields["result"].figure() if field is None else draw(fields["result"], field)
    if kind == "recurrence_plot":
        drawing = _entrograph.Drawing.recurrence_plot(result.column, result.to_dict())
        return Figure(drawing, result, field)
    windows = list(result) if "windows" in fields else []
    parts = [_records(part.to_dict()) for part in [w.result for w in windows] or [result]]
    centers = [(window.start + window.end - 1) // 2 for window in windows]
    places = {r["column"]: (r["latitude"], r["longitude"]) for r in parts[0] if "latitude" in r}
    around = setting(result._time, places)
    return Figure(
        _entrograph.Drawing.of_results(kind, parts, centers, around, field), result, field
    )


def setting(time: Time | None, places: Places) -> Setting:
    """The form in which the compiled module takes the time axis and the places of the columns."""
    return None if time is None else (time.title, time.positions.tolist(), time.step), places


def _records(fields: dict[str, Any]) -> list[dict[str, Any]]:
    """One record for each channel, pair or lag, as the command line lists them."""
    if "pairs" in fields and len(fields) == 1:
        return [lag for pair in fields["pairs"] for lag in pair["lags"]]
    rows: list[dict[str, Any]] = fields.get("results", fields.get("lags", []))
    return rows if len(fields) == 1 and rows else [fields]
