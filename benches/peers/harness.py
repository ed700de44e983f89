"""The kinds of rows, how they are timed and checked, and how a table of them is printed."""

import contextlib
import io
import math
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Protocol, Self

import numpy as np

import entrograph as eg

Call = Callable[[Any], Any]
Inputs = Mapping[str, Callable[[], Any]]
# The cells that follow a row's name, and whether all that it compared agreed.
Outcome = tuple[list[str], bool]
EXACT = 1e-9


class Row(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def peers(self) -> Mapping[str, Any]: ...
    @property
    def within(self) -> float | None: ...
    def run(self) -> Outcome: ...


@dataclass(frozen=True)
class Race:
    """One piece of work, timed on both sides for each input. The fastest of the peers is shown."""

    name: str
    inputs: Inputs
    ours: Call
    peers: Mapping[str, Call]
    # How closely our value must agree with the first peer's; None if they compute different things.
    within: float | None = None
    target: float = 2
    # What one call of ours and one of a peer's do, in units of the work that the row names.
    our_units: float = 1
    peer_units: float = 1

    HEADINGS = ("Work", "Input", "Peer", "Its time", "Ours", "Ratio", "Target", "Agree")

    def run(self) -> Outcome:
        peers, their_times, our_times, ratios, agreed = [], [], [], [], True
        for make in self.inputs.values():
            data = make()
            seconds, value = best_time(partial(read, self.ours, data))
            ours = seconds / self.our_units
            our_times.append(duration(ours))
            runs = {name: best_time(partial(call, data)) for name, call in self.peers.items()}
            if not runs:
                continue
            fastest = min(runs, key=lambda name: runs[name][0])
            theirs = runs[fastest][0] / self.peer_units
            peers.append(fastest)
            their_times.append(duration(theirs))
            ratios.append(marked(times(theirs / ours), theirs / ours >= self.target))
            if self.within is not None:
                agreed &= difference(value, next(iter(runs.values()))[1]) <= self.within
        peers = peers[:1] if len(set(peers)) == 1 else peers
        lists = (list(self.inputs), peers, their_times, our_times, ratios)
        target = f"{self.target:,g}x" if peers else ""
        verdict = "" if self.within is None or not peers else verdict_of(agreed)
        return [*("; ".join(cells) for cells in lists), target, verdict], agreed


def read(call: Call, data: Any) -> Any:
    """A result becomes Python objects only when it is read, so reading it is part of our time."""
    result = call(data)
    if isinstance(result, eg.Graph):
        return result.links
    if isinstance(result, eg.Network):
        return result.nodes.degree
    return getattr(result, "value", result) if isinstance(result, eg.Result) else result


@dataclass(frozen=True)
class Check:
    """Pairs of values, ours and a peer's, that must agree."""

    name: str
    peer: str
    pairs: Callable[[], Sequence[tuple[Any, Any]]]
    within: float = EXACT

    HEADINGS = ("Quantity", "Against", "Values", "Largest difference", "Agree")

    @property
    def peers(self) -> Mapping[str, Any]:
        return {self.peer: None}

    def run(self) -> Outcome:
        pairs = self.pairs()
        largest = max(difference(ours, theirs) for ours, theirs in pairs)
        count = sum(numbers(ours).size for ours, _ in pairs)
        agreed = largest <= self.within
        return [
            self.peer,
            f"{count:,}",
            f"{largest:.0e}" if largest else "0",
            verdict_of(agreed),
        ], agreed


@dataclass(frozen=True)
class Table:
    title: str
    headings: Sequence[str]
    rows: Sequence[Row]

    def only(self, texts: Sequence[str]) -> Self:
        """The table with the rows that mention any of `texts`, or with all if there are none."""

        def is_wanted(row: Row) -> bool:
            label = " ".join([self.title, row.name, *row.peers]).lower()
            return not texts or any(text.lower() in label for text in texts)

        return replace(self, rows=[row for row in self.rows if is_wanted(row)])

    def run(self) -> list[str]:
        """Prints each row as it finishes, and returns the names of those without agreement."""
        if self.rows:
            print(f"\n### {self.title}\n\n| {' | '.join(self.headings)} |")
            print("|---" * len(self.headings) + "|")
        disagreements = []
        for row in self.rows:
            try:
                with silenced():
                    cells, agreed = row.run()
            except Exception as error:
                print(f"{row.name}: {error!r}", file=sys.stderr)
                cells, agreed = [f"**failed: {type(error).__name__}**"], row.within is None
            print(f"| {' | '.join([row.name, *cells])} |", flush=True)
            if not agreed:
                disagreements.append(row.name)
        return disagreements


def sized(make: Callable[[int], Any], *sizes: int) -> Inputs:
    """The inputs that `make` gives for each size."""
    return {f"{size:,}": partial(make, size) for size in sizes}


def best_time(call: Callable[[], Any]) -> tuple[float, Any]:
    """The shortest time of several calls, and the value.

    The first call may compile, so only one that takes longer than any compilation is not repeated.
    """
    best, spent, calls = math.inf, 0.0, 0
    while True:
        start = time.perf_counter()
        value = call()
        seconds = time.perf_counter() - start
        best, calls = min(best, seconds), calls + 1
        spent += seconds if calls > 1 else 0
        if best > 60 or spent > 0.5 or (calls >= 3 and spent > 0.1):
            return best, value


def numbers(value: Any) -> Any:
    """A flat array of the numbers in a result, an array or a list of either. Undefined is NaN."""
    if isinstance(value, eg.Result):
        return numbers(value.value)
    if isinstance(value, list | tuple):
        return np.concatenate([numbers(item) for item in value])
    return np.asarray(value, dtype=float).ravel()


def difference(ours: Any, theirs: Any) -> float:
    """The largest difference: absolute up to 1, and relative above. Undefined values must match."""
    ours, theirs = numbers(ours), numbers(theirs)
    defined = np.isfinite(theirs)
    if not np.array_equal(np.isfinite(ours), defined):
        return math.inf
    ours, theirs = ours[defined], theirs[defined]
    return float(np.max(np.abs(ours - theirs) / np.maximum(np.abs(theirs), 1), initial=0))


def silenced() -> contextlib.AbstractContextManager[Any]:
    """Keeps what the peers print out of the tables."""
    return contextlib.redirect_stdout(io.StringIO())


def duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= size:
            return f"{rounded(seconds / size)} {unit}"
    return f"{rounded(seconds * 1e6)} µs"


def times(ratio: float) -> str:
    return f"{rounded(ratio)}x"


def rounded(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:.2g}"


def marked(text: str, is_met: bool) -> str:
    return text if is_met else f"**{text}**"


def verdict_of(agreed: bool) -> str:
    return marked("yes" if agreed else "no", agreed)
