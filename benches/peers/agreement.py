"""Agreement with tigramite, and every row of the page on migrating."""

import re
from functools import cache, partial
from pathlib import Path
from typing import Any

import calls
import series
from harness import Check

import entrograph as eg

PAGE = Path(__file__).parents[2] / "docs/migrating.md"
Pairs = list[tuple[Any, Any]]


def checks(folder: Path | None) -> list[Check]:
    tables = [partial(series.chain, 500, 6), *([partial(series.walker, folder)] if folder else [])]
    return [
        Check(
            "Gaussian graph: lagged links and their p-values",
            "tigramite",
            lambda: [_graphs(make()) for make in tables],
        ),
        Check("`ksg` on ranks, 0 to 5 conditions, k = 4 and 50", "tigramite", _estimates),
        *(
            Check("Each row of the page on migrating", peer, partial(_evaluated, rows))
            for peer, rows in _page_rows().items()
        ),
    ]


def _graphs(table: series.Array) -> tuple[Any, Any]:
    ours = eg.discover(table, max_lag=4, estimator="gaussian").to_tigramite()
    return calls.lagged(ours), calls.lagged(calls.tigramite_graph(table, 4))


def _estimates() -> Pairs:
    # Ranked beforehand, so that the noise that tigramite adds cannot swap two values.
    samples = [series.confounded(500, count).argsort().argsort() * 1.0 for count in (0, 1, 2, 5)]
    return [
        (
            eg.mutual_information(*calls.split(rows), estimator="ksg", k=k, transform="ranks"),
            calls.tigramite_cmi(rows, k),
        )
        for rows in samples
        for k in (4, 50)
    ]


def _page_rows() -> dict[str, list[tuple[str, str]]]:
    """For each library's section, the table rows that begin with two calls: theirs and ours."""
    sections = (text.partition("\n") for text in PAGE.read_text("utf-8").split("\n## ")[1:])
    pattern = re.compile(r"^\| `([^`]+)` \| `([^`]+)` \|", re.MULTILINE)
    return {title: rows for title, _, body in sections if (rows := pattern.findall(body))}


@cache
def _page_names() -> dict[str, Any]:
    """What the page's code blocks define."""
    names: dict[str, Any] = {}
    for block in re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL):
        exec(block, names)
    return names


def _evaluated(rows: list[tuple[str, str]]) -> Pairs:
    return [(eval(ours, _page_names()), eval(theirs, _page_names())) for theirs, ours in rows]
