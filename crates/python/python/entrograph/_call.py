"""From a function's arguments to the compiled module, and back to a result."""

from typing import Any

from . import _entrograph
from ._computed import wrap
from ._data import DataLike, Packed, Time
from ._pairing import common_time
from ._progress import Runner, watching
from ._results import Result
from ._tables import as_table, is_plain, is_plain_series, one_series, packed_plain

_REFERENCE = ("y",)
_UNWATCHED: Runner = (None, None)


def measure(name: str, x: Any, keywords: Any) -> Result:
    """The study `name` of a series or a table."""
    # An executor's workers would each convert a plain table again.
    if is_plain(x, name) and "executor" not in keywords:
        return study(name, packed_plain(x), keywords)
    data = as_table(x, name)
    return study(name, data.packed(), keywords, data.time, locations=data.locations)


def compare(name: str, x: DataLike, y: DataLike, keywords: Any, *, in_step: bool = False) -> Result:
    """The measure `name` of each series in `x` with the reference `y`."""
    if is_plain_series(x) and is_plain_series(y):
        return study(name, packed_plain(x), keywords, None, ((y,), _REFERENCE, None, False, None))
    data, reference = as_table(x, name), one_series(y, "the reference")
    if in_step or keywords.get("window") is not None:
        common_time([data, reference])
    while reference.names[0] in data.names:
        reference.names = ["y" if reference.names == ["x"] else reference.names[0] + "'"]
    return study(name, data.packed(), keywords, data.time, reference.packed())


def study(
    name: str,
    packed: Packed,
    keywords: dict[str, Any],
    time: Time | None = None,
    reference: Packed | None = None,
    locations: list[tuple[float, float]] | None = None,
) -> Result:
    """Runs the study `name`, here or on an executor."""
    request = (name, packed, reference, keywords)
    executor = keywords.pop("executor", None)
    if executor is None and "threads" not in keywords and "progress" not in keywords:
        return wrap(name, _entrograph.run(request, _UNWATCHED), time, locations)
    with watching(name, keywords) as runner:
        if executor is None:
            return wrap(name, _entrograph.run(request, runner), time, locations)
        from ._executors import run_on

        return wrap(name, run_on(executor, request, runner), time, locations)
