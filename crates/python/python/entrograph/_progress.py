"""The keywords ``threads`` and ``progress``."""

import operator
import sys
import time
from collections.abc import Callable
from typing import Any, TypeAlias

Report: TypeAlias = Callable[[int, int], object]
Runner: TypeAlias = tuple[int | None, Report | None]


class watching:  # noqa: N801
    """Takes ``threads`` and ``progress`` out of the keywords, and ends a progress line."""

    def __init__(self, name: str, keywords: Any) -> None:
        self._name, self._started, self._shown = name, time.monotonic(), ""
        self._threads = keywords.pop("threads", None)
        self._progress = keywords.pop("progress", None)

    def __enter__(self) -> Runner:
        threads = None if self._threads is None else operator.index(self._threads)
        if callable(self._progress):
            return threads, self._progress
        return threads, self._show if self._progress else None

    def __exit__(self, *_: object) -> None:
        if self._shown:
            print(file=sys.stderr)

    def _show(self, done: int, total: int) -> None:
        share = f"{100 * done // total}%, " if total else ""
        line = f"{self._name}: {share}{time.monotonic() - self._started:.0f} s"
        if line != self._shown:
            print("\r" + line.ljust(len(self._shown)), end="", file=sys.stderr, flush=True)
            self._shown = line
