"""From the output of the compiled module to a result."""

from typing import Any

from . import _entrograph
from ._data import Time
from ._graphs import Graph, Locations, Network
from ._results import Result

# A window has these fields itself, whatever its result has.
_OF_WINDOWS = ("time", "start", "end")


def wrap(kind: str, output: Any, time: Time | None, locations: Locations) -> Result:
    """The result for what the compiled module gave."""
    if type(output) is _entrograph.Computed:
        return _Computed(kind, output, time, locations)
    if isinstance(output, _entrograph.Graph):
        return Graph(output, time)
    if isinstance(output, _entrograph.Network):
        return Network(output, locations)
    return Result(kind, _fields(kind, output, time, locations), time)


def _fields(kind: str, output: Any, time: Time | None, locations: Locations) -> dict[str, Any]:
    if isinstance(output, dict):
        if locations is not None:
            for row, (latitude, longitude) in zip(output.get("results", ()), locations):  # noqa: B905
                row.update(latitude=latitude, longitude=longitude)
        return output
    windows = [
        {
            "time": center if time is None else time.labels[center],
            "start": start,
            "end": end,
            "result": wrap(kind, result, None, locations),
        }
        for start, end, center, result in output
    ]
    return {"windows": windows}


class _Computed(Result):
    """A result whose numbers are read from Rust one by one, until something needs all fields."""

    __slots__ = ("_locations", "_native")

    def __init__(
        self, kind: str, native: _entrograph.Computed, time: Time | None, locations: Locations
    ) -> None:
        self._kind, self._native, self._time, self._locations = kind, native, time, locations

    @property
    def value(self) -> Any:
        # As a property it is spared the failed search that comes before __getattr__.
        found = self._native.numbers("value")
        return super().__getattr__("value") if found is None else found

    def __getattr__(self, name: str) -> Any:
        if name == "_fields":
            self._fields = _fields(self._kind, self._native.fields(), self._time, self._locations)
            return self._fields
        found = None if name in _OF_WINDOWS or name[:1] == "_" else self._native.numbers(name)
        return super().__getattr__(name) if found is None else found

    def __float__(self) -> float:
        found = self._native.numbers("value")
        return found if type(found) is float else super().__float__()
