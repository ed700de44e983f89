"""Shared information between series: one dependence, a graph or a network."""

from collections.abc import Sequence
from typing import Any, Unpack, cast

import numpy as np

from . import _keywords as kw
from ._call import measure, study
from ._data import DataLike, column_place
from ._graphs import Graph, Network
from ._pairing import joined
from ._results import Result
from ._signature import exposed
from ._tables import as_table, is_plain_series

Variable = DataLike | Sequence[DataLike] | str


@exposed("lag", "estimator", "k")
def mutual_information(
    x: Variable,
    y: Variable,
    given: Variable | None = None,
    *ordered: int | str,
    data: DataLike | None = None,
    **keywords: Unpack[kw.MutualInformation],
) -> Result:
    """The mutual information I(x(t - lag); y(t) | given(t)).

    `x`, `y` and `given` are series, lists of series, or tables with one row per time step. With
    `data` they are names of its columns, and a condition "NAME:LAG" is that column at that lag.
    """
    return _dependence("mutual_information", {"x": x, "y": y}, given, data, keywords)


@exposed("estimator", "k", "shuffles", "seed")
def independence_test(
    x: Variable,
    y: Variable,
    given: Variable | None = None,
    *ordered: int | str,
    data: DataLike | None = None,
    **keywords: Unpack[kw.IndependenceTest],
) -> Result:
    """Tests whether x(t - lag) and y(t) are independent, given the conditions.

    It is `mutual_information` with ``test=True``: the result also has `p_value`, the tested
    `statistic` and its `null` sample. The gaussian estimator's test is analytic, and runs no
    shuffles.
    """
    tested = {**keywords, "test": True}
    return _dependence("mutual_information", {"x": x, "y": y}, given, data, tested)


@exposed("lag", "history", "estimator", "k")
def transfer_entropy(
    source: Variable,
    target: Variable,
    *ordered: int | str,
    given: Variable | None = None,
    data: DataLike | None = None,
    **keywords: Unpack[kw.TransferEntropy],
) -> Result:
    """Transfer entropy: what the source's past tells of the target beyond the target's own past.

    The variables are given as for `mutual_information`. A condition enters with the same past as
    the target, unless it names its lag.
    """
    return _dependence("transfer_entropy", {"x": source, "y": target}, given, data, keywords)


def _dependence(
    name: str, roles: dict[str, Any], given: Any, data: DataLike | None, keywords: Any
) -> Result:
    if given is not None and not (isinstance(given, list | tuple) and len(given) == 0):
        roles["z"] = given
    elif data is None and is_plain_series(x := roles["x"]) and is_plain_series(y := roles["y"]):
        return study(name, ((x, y), ("x", "y"), None, False, None), keywords)
    if data is None:
        packed, time, groups = joined(roles)
    else:
        table = as_table(data)
        packed, time = table.packed(), table.time
        groups = [_names(variable, table.names) for variable in roles.values()]
    keywords.update(zip(("source", "target", "given"), groups, strict=False))
    return study(name, packed, keywords, time)


def _names(variable: Any, columns: list[str]) -> list[str]:
    is_list = np.iterable(variable) and not isinstance(variable, str)
    names = list(variable) if is_list else [variable]
    for name in names:
        label = name.partition(":")[0] if isinstance(name, str) and name not in columns else name
        # The library would take a number for a position, even among labels that are numbers.
        if not isinstance(label, str) or label.isdigit():
            column_place(columns, label)
    return names


@exposed("history")
def information_storage(x: DataLike, *ordered: int, **keywords: Unpack[kw.Storage]) -> Result:
    """Active information storage: what the past of a series tells of its next value."""
    return measure("information_storage", x, keywords)


@exposed()
def lag_functions(data: DataLike, max_lag: int, **keywords: Unpack[kw.LagFunctions]) -> Result:
    """The mutual information of all ordered `pairs` of columns, at each lag up to `max_lag`."""
    return measure("lag_functions", data, {**keywords, "max_lag": max_lag})


@exposed()
def redundancy(data: DataLike, **keywords: Unpack[kw.Redundancy]) -> Result:
    """What the columns and their lagged copies share: their entropies less the joint entropy."""
    return measure("redundancy", data, keywords)


@exposed()
def linear_redundancy(data: DataLike, **keywords: Unpack[kw.LinearRedundancy]) -> Result:
    """The redundancy that Gaussian variables with the same correlations would have."""
    return measure("linear_redundancy", data, keywords)


@exposed("max_lag", "alpha", "estimator", "k", "shuffles", "seed")
def discover(data: DataLike, *ordered: float | str, **keywords: Unpack[kw.Discover]) -> Graph:
    """The time series graph of a table: who drives whom, at which lag and how strongly.

    `links` holds the significant links, each with `source`, `target`, `lag`, `mit` (the momentary
    information transfer) and `p_value`. With `window` the result has one graph per window.
    """
    return cast(Graph, measure("discover", data, keywords))


@exposed()
def network(data: DataLike, **keywords: Unpack[kw.Network]) -> Network:
    """Links each pair of columns by its largest lagged mutual information or transfer entropy.

    It keeps the significant links, or with `density` the strongest.
    """
    return cast(Network, measure("network", data, keywords))
