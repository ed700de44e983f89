"""Several inputs that are compared step by step, as one table."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ._arrays import Floats
from ._data import Data, Packed, Time
from ._indexes import Steps, common, common_steps
from ._tables import TRIALS_ADVICE, upright

# A source or target of more columns without names is more likely trials than one vector.
_MOST_COORDINATES = 8


def common_time(parts: Sequence[Data]) -> Time | None:
    """The time axis of series that are compared step by step."""
    times = [part.time for part in parts if part.time is not None]
    axes = [Steps((time.title, time.positions, time.labels)) for time in times]
    common_steps([Steps(labels=part._index) for part in parts] + axes)
    return times[0] if times else None


def joined(roles: Mapping[str, Any]) -> tuple[Packed, Time | None, list[list[str]]]:
    """Several inputs as one table, with its time axis and the names of each input's columns.

    Columns without a name take that of their role. A column that is given twice is kept once.
    """
    parts: list[Data] = []
    columns: dict[str, Floats] = {}
    groups = []
    for role, values in roles.items():
        own = [upright(item) for item in (values if _lists_series(values) else [values])]
        found = [(part, place) for part in own for place in range(len(part.names))]
        if role != "z" and len(found) > _MOST_COORDINATES and not isinstance(values, Data):
            _require_names([part.names[place] for part, place in found])
        group = []
        for number, (part, place) in enumerate(found, 1):
            unnamed = role if len(found) == 1 else f"{role}{number}"
            name = part.names[place] if part._is_named else unnamed
            group.append(_add(columns, name, part.columns[:, place]))
        parts += own
        groups.append(group)
    masked = [part for part in parts if part.mask is not None]
    masks_targets = common("mask scopes", [part.mask_scope == "target" for part in masked])
    mask = common("masks", [part.mask for part in masked])
    trials = common("trials", [part.trials for part in parts if part.trials is not None])
    packed = (list(columns.values()), list(columns), mask, bool(masks_targets), trials)
    return packed, common_time(parts), groups


def _require_names(names: Sequence[str]) -> None:
    if len({name for name in names if any(map(str.isalpha, name))}) < len(names):
        raise ValueError(
            f"a source or target of {len(names)} series would be one vector of as many "
            f"coordinates. If they are trials, {TRIALS_ADVICE}. If a vector is meant, pass "
            "entrograph.Data(table), with one column for each coordinate"
        )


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
