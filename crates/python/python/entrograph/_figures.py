"""Chooses the figure of a result. The plot crate draws it."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _entrograph

if TYPE_CHECKING:
    from ._results import Result

_Drawing = _entrograph.Drawing
# What the rows of a scan can run over.
_SCANNED = ("scale", "lag", "length", "dimension")


class Figure:
    """A figure. A notebook shows it."""

    def __init__(self, drawing: _Drawing) -> None:
        self._drawing = drawing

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
    if "windows" in fields:
        return _of_windows(result, field or _entrograph.main_field(kind))
    if field is None and (drawing := _own_drawing(result)) is not None:
        return Figure(drawing)
    if "results" not in fields:
        return _of_scans(kind, {_title(kind): result}, field)
    channels = {row.column: row for row in result}
    locations = [(row.latitude, row.longitude) for row in result if "latitude" in row._fields]
    if field is None and not locations and any(_scanned(row) for row in result):
        return _of_scans(kind, channels, None)
    field = field or _entrograph.main_field(kind)
    label, values = _label(field, channels.values()), [_number(row, field) for row in result]
    return of_channels(_title(kind), label, list(channels), values, locations)


def of_channels(
    title: str,
    label: str,
    names: Sequence[str],
    values: Iterable[float | None],
    locations: Sequence[tuple[float, float]] | None,
) -> Figure:
    """One value per column: as a map if the columns have places, and otherwise as dots."""
    if locations:
        return Figure(_Drawing.map(title, label, list(zip(locations, values, strict=True))))
    return Figure(_Drawing.dots(title, label, list(zip(names, values, strict=True))))


def _own_drawing(result: Result) -> _Drawing | None:
    """The drawing of a result that has a kind of figure to itself."""
    fields, kind = result._fields, result._kind
    name = fields.get("column", "x")
    if len(fields.get("null", ())):
        observed = fields["statistic" if "statistic" in fields else "value"]
        draws = "shuffles" if "source" in fields else "surrogates"
        label = _label("statistic", [result])
        return _Drawing.null(_title(kind), label, observed, result.null, draws, result.p_value)
    if fields.get("local") is not None:
        steps = range(len(result.local))
        curves = [(_title(kind), list(zip(_positions(result, steps), result.local, strict=True)))]
        return _Drawing.lines(_title(kind), _axis(result), _label("local value", [result]), curves)
    if kind == "complexity_entropy":
        rows = result if "results" in fields else [result]
        points = [(r._fields.get("column", name), r.to_dict()) for r in rows if r.value is not None]
        return _Drawing.of(kind, name, json.dumps(points))
    if "results" in fields:
        return None
    if kind in ("recurrence_plot", "correlation_dimension"):
        return _Drawing.of(kind, name, json.dumps(result.to_dict()))
    step = None if result._time is None else result._time.step
    if kind == "lag_functions":
        return _Drawing.of(kind, name, json.dumps(result.to_dict()["pairs"]), step)
    if kind in ("mutual_information", "transfer_entropy") and "lags" in fields:
        lags = json.dumps(result.to_dict()["lags"])
        return _Drawing.of("lag_scan", kind.replace("_", " "), lags, step)
    return None


def _of_windows(result: Result, field: str) -> Figure:
    parts: dict[str, list[tuple[float, Result]]] = {}
    centers = _positions(result, [(window.start + window.end - 1) // 2 for window in result])
    for center, window in zip(centers, result, strict=True):
        inner = window.result
        if "results" in inner._fields:
            for row in inner:
                parts.setdefault(row.column, []).append((center, row))
        else:
            # A window without any result is a gap in every curve.
            for name in parts or ([] if "reason" in inner._fields else [_title(result._kind)]):
                parts.setdefault(name, []).append((center, inner))
    curves = [(name, [(x, _number(row, field)) for x, row in rows]) for name, rows in parts.items()]
    label = _label(field, (row for rows in parts.values() for _, row in rows))
    return Figure(_Drawing.lines(_title(result._kind), _axis(result), label, curves))


def _scanned(result: Result) -> str | None:
    rows = result._rows()
    return next((name for name in _SCANNED if rows and name in rows[0]._fields), None)


def _of_scans(kind: str, scans: dict[str, Result], field: str | None) -> Figure:
    scans = {name: scan for name, scan in scans.items() if _scanned(scan)}
    if not scans:
        raise ValueError(
            "this result has no figure; channels, windows, scans, tests and recurrence_plot do"
        )
    over, field = _scanned(next(iter(scans.values()))) or "", field or "value"
    curves = [
        (name, [(getattr(row, over), _number(row, field)) for row in scan])
        for name, scan in scans.items()
    ]
    return Figure(_Drawing.lines(_title(kind), over, _label(field, scans.values()), curves))


def _number(result: Result, field: str) -> float | None:
    value: Any = result
    for name in field.split("."):
        value = None if value is None else getattr(value, name, ...)
    if value is not None and not isinstance(value, int | float):
        raise ValueError(f"'{field}' is no number in this result; choose another field to draw")
    return value


def _positions(result: Result, steps: Iterable[int]) -> list[float]:
    at = np.fromiter(steps, int)
    positions: list[float] = (at if result._time is None else result._time.positions[at]).tolist()
    return positions


def _axis(result: Result) -> str:
    return "time (steps)" if result._time is None else result._time.title


def _title(kind: str) -> str:
    return kind.replace("_", " ").replace("rqa", "recurrence quantification").capitalize()


def _label(field: str, results: Iterable[Result]) -> str:
    has_unit = field in ("value", "statistic", "local value")
    unit = next(filter(None, (result._fields.get("unit") for result in results)), None)
    return field.replace("_", " ") + (f" ({unit})" if unit and has_unit else "")
