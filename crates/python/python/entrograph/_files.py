"""Reading files, and preparing series for analysis."""

import os
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias, Unpack

from . import _entrograph
from . import _keywords as kw
from ._arrays import Floats
from ._data import Data, DataLike, Time
from ._messages import with_keywords
from ._progress import watching
from ._results import Result
from ._signature import exposed
from ._tables import as_table, is_plain, packed_plain

FilePath: TypeAlias = str | os.PathLike[str]


class _Labels(Sequence[str]):
    """The labels of `steps`, each written when it is asked for. Pickles as a list."""

    def __init__(self, label: Callable[[int], str], steps: range) -> None:
        self._label, self._steps = label, steps

    def __len__(self) -> int:
        return len(self._steps)

    def __getitem__(self, key: Any) -> Any:
        chosen = self._steps[key]
        return _Labels(self._label, chosen) if isinstance(chosen, range) else self._label(chosen)

    def __iter__(self) -> Iterator[str]:
        return map(self._label, self._steps)

    def __eq__(self, other: object) -> bool:
        return list(self) == other

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)

    def __repr__(self) -> str:
        return repr(list(self))


@exposed()
def read(*files: FilePath | Mapping[str, FilePath], **keywords: Unpack[kw.Read]) -> Data:
    """Reads text, workbook, NumPy and NetCDF files as the command line does, joined on time.

    A dictionary gives names to the series of its files. What was assumed, skipped or changed is
    shown as a warning, and kept in `notices`.
    """
    with watching("read", keywords) as runner:
        parts = _entrograph.read(_sources(files), _library_names(keywords), runner)
    data = Data._of_columns(
        parts["columns"],
        parts["names"],
        mask=parts["mask"],
        mask_scope="target" if parts["masks_targets"] else "vector",
        trials=parts["trials"],
    )
    data.locations, data.notices = parts["locations"], list(map(with_keywords, parts["notices"]))
    if parts["time"] is not None:
        title, positions, step, dates = parts["time"]
        labels = _Labels(dates, range(len(positions))) if dates else positions
        data.time = Time(title, positions, labels, step)
    for notice in data.notices:
        warnings.warn(notice, stacklevel=3)
    return data


@exposed()
def describe(*files: FilePath | Mapping[str, FilePath], **keywords: Unpack[kw.Read]) -> Result:
    """What the files hold: the time axis, and the gaps, range and ties of the `columns`."""
    with watching("describe", keywords) as runner:
        fields = _entrograph.describe(_sources(files), _library_names(keywords), runner)
    fields["notices"] = list(map(with_keywords, fields["notices"]))
    return Result("describe", fields)


def _sources(files: Any) -> list[tuple[FilePath, str | None]]:
    groups = (file.items() if isinstance(file, Mapping) else [(None, file)] for file in files)
    sources = [(path, name) for group in groups for name, path in group]
    for path, _ in sources:
        if not isinstance(path, str | os.PathLike):
            raise TypeError(
                f"give the path of each file, not a {type(path).__name__}. Data in memory go to "
                "an analysis as they are; entrograph.Data(values).to_pandas().describe() sums "
                "them up"
            )
    return sources


def _library_names(keywords: Mapping[str, Any]) -> dict[str, Any]:
    return {name.rstrip("_"): value for name, value in keywords.items()}


def anomalies(data: DataLike, period: int | None = None) -> Data:
    """Removes a cycle of `period` steps from each column: the mean of each phase.

    Without a period the data need dates, and lose the mean of each calendar month or day.
    """
    if period is not None:
        return _adjusted(data, period)
    table = as_table(data)
    if table.time is None:
        raise ValueError("the data have no dates; give the period of the cycle, in steps")
    times = "\n".join(map(str, table.time.labels))
    try:
        return _with_values(table, _entrograph.calendar_anomalies(table.packed(), times))
    except ValueError as error:
        raise ValueError(with_keywords(str(error))) from None


def detrend(data: DataLike) -> Data:
    """Removes the least-squares straight line from each column, in each trial."""
    return _adjusted(data, None)


def _adjusted(data: Any, period: int | None) -> Data:
    if is_plain(data):
        values = _entrograph.adjusted(packed_plain(data), period)
        return Data(values if data.ndim == 2 else values[:, 0])
    table = as_table(data)
    return _with_values(table, _entrograph.adjusted(table.packed(), period))


def _with_values(table: Data, values: Floats) -> Data:
    table._replace(values if table._apart else values.reshape(table.values.shape, order="F"))
    return table
