"""What the labels of the rows say: their times and trials, and whether steps are absent."""

import datetime
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._arrays import Floats

_Axis = tuple[str, Floats, Any]

TIME_NAME = re.compile(r"time($|[\W_])", re.IGNORECASE)
TRIAL_NAME = re.compile(r"(trial|epoch)s?$", re.IGNORECASE)
_CLOCK_NAME = re.compile(r"(.*[\W_])?(date)?time(s|stamps?|steps?|points?)?($|[\W_])|t$", re.I)
_COUNTER_NAME = re.compile(r"(t|(sample|step|frame|date|day|month|year)s?)($|[\W_])", re.I)
_DATE_TEXT = re.compile(
    r"\s*(\d{4}[-/ ]?[MQW]\d|\d{4}[-/]\d\d?(?!\d)|\d\d?/\d{4}|\d+[-/.]\d\d?[-/.]\d|\d\d?:\d\d|"
    r"\d{8}T|(\d+\W*)?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d)",
    re.IGNORECASE,
)
_UNEVEN = (
    "the times in the index do not ascend evenly; sort them and turn absent times into gaps "
    "(asfreq, resample, reindex), or pass plain arrays to take each row as one step"
)


class Steps(NamedTuple):
    time: _Axis | None = None
    #: The pandas index of the rows, unless it holds dates.
    labels: Any = None
    #: The trial of each row, counted from 0.
    trials: NDArray[np.uint32] | None = None


def time_place(names: Sequence[object], kinds: Sequence[str]) -> int | None:
    """Which of these dimensions or index levels is time, by its name and the kind of its dtype."""
    texts = [str(name) for name in names]
    for signs in (
        [text.lower() == "time" for text in texts],
        [kind == "M" for kind in kinds],
        [bool(_CLOCK_NAME.match(text)) for text in texts],
        [kind == "m" for kind in kinds],
        [bool(_COUNTER_NAME.match(text)) for text in texts],
    ):
        if any(signs):
            return signs.index(True)
    return None


def numbered(*labels: NDArray[Any]) -> NDArray[np.uint32]:
    """A number for each row, which rises whenever one of its `labels` changes."""
    numbers = np.zeros(len(labels[0]), np.uint32)
    np.cumsum(np.any([own[1:] != own[:-1] for own in labels], axis=0), out=numbers[1:])
    return numbers


def steps_of(index: Any) -> Steps:
    """What a pandas index says. Times, and numbers that count the steps, may skip none."""
    if index.nlevels > 1:
        return Steps(None, index, _trials_of_levels(index))
    time = _time(_parsed(index))
    if time is not None:
        return Steps(time)
    if TRIAL_NAME.match(str(index.name)) and not index.is_unique:
        return Steps(None, index, numbered(np.asarray(index)))
    if index.dtype.kind not in "iuf" or not index.is_unique:
        return Steps(None, index)
    rising = index[::-1] if index.is_monotonic_decreasing else index
    is_count = type(index).__name__ != "RangeIndex" and rising.is_monotonic_increasing
    if is_count and not ascends_evenly(np.asarray(rising)):
        raise ValueError(
            "the index skips steps, as after dropna or a filter; keep absent steps as NaN "
            "(reindex, where), or pass .to_numpy() to take each row as one step"
        )
    if index.name is None or time_place([index.name], [index.dtype.kind]) is None:
        return Steps(None, index)
    if not index.is_monotonic_increasing:
        raise ValueError(_UNEVEN)
    return Steps((str(index.name), np.asarray(index, np.float64), np.asarray(index)), index)


def _trials_of_levels(index: Any) -> NDArray[np.uint32] | None:
    """The trials of a MultiIndex. Beside a level of trials, every level but time parts them."""
    place = time_place(index.names, [level.dtype.kind for level in index.levels])
    clock = index.nlevels - 1 if place is None else place
    times = _parsed(index.get_level_values(clock))
    others = [level for level in range(index.nlevels) if level != clock]
    if not any(TRIAL_NAME.match(str(index.names[level])) for level in others):
        # A month that starts again within (year, month) is no new recording, but a time is.
        if (times.dtype.kind == "M" or _CLOCK_NAME.match(str(times.name))) and not times.is_unique:
            raise ValueError(
                f"the index level '{times.name}' repeats its times; name the level that tells "
                "recordings apart 'trial' (rename_axis), or make it the columns (unstack), or "
                "pass .to_numpy() to take each row as one step"
            )
        return None
    trials = numbered(*(index.codes[level] for level in others))
    starts = np.flatnonzero(np.diff(trials)) + 1
    if len(starts) >= max(index.droplevel(clock).nunique(dropna=False), 1):
        raise ValueError("the rows of a trial are not adjacent; sort by trial, and then by time")
    for start, end in zip([0, *starts], [*starts, len(times)], strict=True):
        steps_of(times[start:end])
    return trials


def _parsed(index: Any) -> Any:
    """The index, with its dates converted if they are held as text or as objects."""
    first = index[0] if len(index) and index.dtype.kind == "O" else None
    if not (isinstance(first, str | datetime.date) and _DATE_TEXT.match(str(first))):
        return index
    import pandas

    try:
        return pandas.to_datetime(index.astype(str), format="ISO8601")
    except ValueError:
        raise ValueError(
            f"the index holds times as text, such as '{first}', whose order cannot be checked; "
            "convert them (pandas.to_datetime with format=), or pass .to_numpy() to take each "
            "row as one step"
        ) from None


def _time(index: Any) -> _Axis | None:
    """The axis of an index of dates or durations."""
    stamps = index.to_timestamp() if hasattr(index, "to_timestamp") else index
    if stamps.dtype.kind not in "mM":
        return None
    values = np.asarray(stamps.tz_convert(None) if getattr(stamps, "tz", None) else stamps)
    ticks = values.view(np.int64)
    if not ascends_evenly(ticks) and (
        np.diff(ticks).min() <= 0 or not (stamps.freq or stamps.inferred_freq)
    ):
        raise ValueError(_UNEVEN)
    if stamps.dtype.kind == "m":
        return "time (s)", values / np.timedelta64(1, "s"), index
    years = values.astype("datetime64[Y]")
    start, end = years.astype(values.dtype), (years + 1).astype(values.dtype)
    return "year", 1970 + years.astype(np.float64) + (values - start) / (end - start), index


def ascends_evenly(times: NDArray[Any]) -> bool:
    """Months, years and rounded times differ a little in step. A skipped step is twice as long."""
    steps = np.diff(times)
    return len(steps) == 0 or bool(steps.min() > 0 and steps.max() < 1.5 * steps.min())


def common_steps(parts: Sequence[Steps]) -> Steps:
    """The steps of series that are compared step by step, which must agree where they are known."""
    indexes = [part.labels for part in parts if part.labels is not None]
    if any(not other.equals(indexes[0]) for other in indexes[1:]):
        raise ValueError(
            "the series have different indexes; align them to pair them by label, or pass "
            ".to_numpy() to pair them by position. To shift one against the other, pass the whole "
            "series and lag="
        )
    times = [part.time for part in parts if part.time is not None]
    if any(not np.array_equal(other[1], times[0][1]) for other in times[1:]):
        raise ValueError(
            "the series cover different times; put them on one time axis, or pass plain arrays "
            "to pair them by position"
        )
    trials = common("trials", [part.trials for part in parts if part.trials is not None])
    return Steps(times[0] if times else None, indexes[0] if indexes else None, trials)


def common(what: str, candidates: Sequence[Any]) -> Any:
    """The one value that all `candidates` must have, if there are any."""
    if any(not np.array_equal(other, candidates[0]) for other in candidates[1:]):
        raise ValueError(f"the series have different {what}; give them all the same")
    return candidates[0] if candidates else None
