"""The calls of peers that take more than a line. Variables are rows: x, y, then the conditions."""

from functools import cache
from typing import Any

import accrqa
import numpy as np
import pandas as pd
import pybnesian
from pyunicorn.climate import ClimateData, MutualInfoClimateNetwork
from pyunicorn.timeseries import RecurrencePlot, Surrogates
from series import Array
from tigramite.data_processing import DataFrame
from tigramite.independence_tests.cmiknn import CMIknn
from tigramite.independence_tests.parcorr import ParCorr
from tigramite.pcmci import PCMCI

import entrograph as eg

QUIET = {"silence_level": 3}
_MISSING = 1e9


def roles(rows: Array) -> Array:
    return np.minimum(np.arange(len(rows)), 2)


def split(rows: Array) -> tuple[Array, Array, Array | None]:
    """The arguments x, y and given."""
    return rows[0], rows[1], rows[2:].T if len(rows) > 2 else None


def tigramite_cmi(rows: Array, k: int) -> Any:
    return CMIknn(knn=k).get_dependence_measure(rows, roles(rows))


def tigramite_shuffles(test: Any, rows: Array) -> Any:
    return test.get_shuffle_significance(rows, roles(rows), 0.0)


def tigramite_pcmci(table: Array, test: Any) -> Any:
    gaps = np.isnan(table)
    flag = _MISSING if gaps.any() else None
    return PCMCI(DataFrame(np.where(gaps, _MISSING, table), missing_flag=flag), test)


def tigramite_graph(table: Array, max_lag: int, test: Any = None) -> Any:
    search = tigramite_pcmci(table, test or ParCorr())
    return search.run_pcmci(tau_max=max_lag, pc_alpha=0.05, alpha_level=0.05)


def lagged(arrays: dict[str, Array]) -> list[Array]:
    """Which lagged links a graph in tigramite's form has, and their p-values."""
    return [arrays["graph"][:, :, 1:] == "-->", arrays["p_matrix"][:, :, 1:]]


def _pybnesian(rows: Array, k: int, shuffles: int) -> tuple[Any, list[Any]]:
    names = [f"v{index}" for index in range(len(rows))]
    test = pybnesian.KMutualInformation(pd.DataFrame(rows.T, columns=names), k, 0, 5, shuffles)
    given: list[Any] = [names[2:]] if len(rows) > 3 else names[2:]
    return test, [*names[:2], *given]


def pybnesian_cmi(rows: Array, k: int) -> Any:
    test, variables = _pybnesian(rows, k, 1)
    return test.mi(*variables)


def pybnesian_test(rows: Array, k: int, shuffles: int) -> Any:
    test, variables = _pybnesian(rows, k, shuffles)
    return test.pvalue(*variables)


def our_lines(x: Array, **settings: Any) -> list[float]:
    """Determinism and laminarity as AccRQA counts them."""
    result = eg.rqa(x, main_diagonal=True, **settings)
    return [result.determinism, result.laminarity]


def accrqa_lines(x: Array, threshold: float, norm: str = "maximal") -> list[float]:
    """Determinism and laminarity at dimension 3."""
    delay, dimension, shortest = (np.array([value], np.intc) for value in (1, 3, 2))
    settings = (x, delay, dimension, shortest, np.array([threshold]), accrqa.accrqaDistance(norm))
    return [lines(*settings, tidy_data=False).flat[0] for lines in (accrqa.DET, accrqa.LAM)]


def pyunicorn_plot(x: Array, **settings: Any) -> Any:
    return RecurrencePlot(x, **{"dim": 3, "tau": 1, **QUIET, **settings})


def pyunicorn_lines(plot: Any) -> list[float]:
    return [plot.determinism(), plot.laminarity()]


def pyunicorn_surrogates(x: Array, count: int) -> Any:
    return Surrogates(np.tile(x, (count, 1)), **QUIET)


@cache
def _climate_network() -> Any:
    data = ClimateData.SmallTestData()
    return MutualInfoClimateNetwork(data, threshold=0.5, winter_only=False, **QUIET)


def pyunicorn_all_pairs(table: Array) -> Any:
    """The compiled all-pairs MI of its climate networks, which has 32 bins."""
    return _climate_network().calculate_similarity_measure(table.copy())
