"""Shared information, graphs and networks."""

from functools import partial
from itertools import permutations
from typing import Any

import calls
import infomeasure
import numpy as np
import plain
import pyinform
from harness import EXACT, Race, sized
from series import Array, ar1, chain, confounded, noise, pair, symbols, with_gaps
from tigramite.independence_tests.cmiknn import CMIknn
from tigramite.independence_tests.parcorr import ParCorr

import entrograph as eg

_NEIGHBOUR_PEERS = {
    "tigramite": partial(calls.tigramite_cmi, k=10),
    "PyBNesian": partial(calls.pybnesian_cmi, k=10),
}


def _default_cmi(rows: Array) -> eg.Result:
    return eg.mutual_information(*calls.split(rows))


def _textbook_cmi(rows: Array) -> eg.Result:
    return eg.mutual_information(*calls.split(rows), estimator="ksg", k=10, transform="ranks")


def _between(function: Any, **settings: Any) -> Any:
    return lambda rows: function(rows[0], rows[1], **settings)


def _transfer(cmi: Any, xy: Array) -> Any:
    return cmi(np.array([xy[0, :-1], xy[1, 1:], xy[1, :-1]]))


def _parcorr_p_value(rows: Array) -> Any:
    return ParCorr().run_test_raw(rows[:1].T, rows[1:2].T, rows[2:].T)[1]


def _lag_functions(table: Array) -> Any:
    search = calls.tigramite_pcmci(table, CMIknn(knn=10))
    return search.get_lagged_dependencies(tau_max=5, val_only=True)


def _all_transfers(rows: Array) -> list[float]:
    return [pyinform.transfer_entropy(x, y, k=1) for x, y in permutations(rows.astype(np.int32), 2)]


ROWS = [
    Race(
        "MI, `knn`",
        sized(partial(confounded, conditions=0), 300, 20_000),
        _default_cmi,
        _NEIGHBOUR_PEERS,
    ),
    *(
        Race(
            f"CMI, `{estimator}`, {conditions} condition{'s' * (conditions > 1)}",
            sized(partial(confounded, conditions=conditions), 300, large),
            ours,
            _NEIGHBOUR_PEERS,
            within,
        )
        for conditions, large in ((1, 10_000), (8, 3000))
        for estimator, ours, within in (("knn", _default_cmi, None), ("ksg", _textbook_cmi, 1e-3))
    ),
    Race(
        "CMI, `knn`, 3 conditions, quantised",
        sized(lambda length: np.round(confounded(length, 3)), 300, 5000),
        _default_cmi,
        _NEIGHBOUR_PEERS,
    ),
    Race(
        "Default test, 8 conditions, per shuffle (of 500; the peer: of 5)",
        sized(partial(confounded, conditions=8), 200, 1000),
        lambda rows: eg.independence_test(*calls.split(rows), k=20, shuffles=500),
        {"PyBNesian": partial(calls.pybnesian_test, k=20, shuffles=5)},
        our_units=500,
        peer_units=5,
    ),
    Race(
        "Transfer entropy, `knn`",
        sized(pair, 300, 10_000),
        _between(eg.transfer_entropy),
        {name: partial(_transfer, call) for name, call in _NEIGHBOUR_PEERS.items()},
    ),
    Race(
        "Lag functions, `knn`, 3 variables, lags to 5",
        sized(partial(chain, variables=3), 200, 1000),
        lambda table: eg.lag_functions(table, 5),
        {"tigramite": _lag_functions},
    ),
    Race(
        "Differential entropy, dimension 3",
        sized(ar1, 300, 50_000),
        lambda x: eg.differential_entropy(x, dimension=3, k=4),
        {"SciPy": partial(plain.differential_entropy, dimension=3, k=4)},
        EXACT,
    ),
    Race(
        "Gaussian test, 10 conditions",
        sized(partial(confounded, conditions=10), 300, 100_000),
        lambda rows: eg.independence_test(*calls.split(rows), estimator="gaussian").p_value,
        {"tigramite": _parcorr_p_value},
        EXACT,
    ),
    Race(
        "Gaussian graph with gaps, 5 variables, lags to 3",
        sized(lambda length: with_gaps(chain(length, 5)), 300, 10_000),
        lambda table: eg.discover(table, max_lag=3, estimator="gaussian"),
        {"tigramite": partial(calls.tigramite_graph, max_lag=3)},
    ),
    Race(
        "Default graph, lags to 5 (no peer is run)",
        {"280 x 9": partial(chain, 280, 9)},
        lambda table: eg.discover(table, max_lag=5),
        {},
    ),
    Race(
        "MI, `discrete`",
        sized(symbols, 1000, 10**6),
        _between(eg.mutual_information, estimator="discrete", unit="bits"),
        {"pyinform": _between(pyinform.mutual_info)},
        EXACT,
    ),
    Race(
        "Transfer entropy, `discrete`, history 2",
        sized(symbols, 1000, 10**6),
        _between(eg.transfer_entropy, estimator="discrete", history=2, unit="bits"),
        {"pyinform": _between(pyinform.transfer_entropy, k=2)},
        EXACT,
    ),
    Race(
        "Information storage, `discrete`, history 4",
        sized(lambda length: symbols(length)[0], 1000, 10**6),
        lambda x: eg.information_storage(x, history=4, estimator="discrete", unit="bits"),
        {"pyinform": partial(pyinform.active_info, k=4)},
        EXACT,
    ),
    Race(
        "MI, `binned`",
        sized(pair, 1000, 10**6),
        _between(eg.mutual_information, estimator="binned", bins=8),
        {"NumPy": partial(plain.binned_redundancy, bins=8)},
        EXACT,
    ),
    Race(
        "Renyi MI, `discrete`",
        sized(symbols, 1000, 10**6),
        _between(eg.mutual_information, estimator="discrete", q=2),
        {"NumPy": partial(plain.redundancy, alphabet=4, q=2)},
        EXACT,
    ),
    Race(
        "Transfer entropy, `ordinal`",
        sized(pair, 1000, 20_000),
        _between(eg.transfer_entropy, estimator="ordinal", delay=1),
        {
            "infomeasure": _between(
                infomeasure.transfer_entropy, approach="ordinal", embedding_dim=3
            )
        },
    ),
    Race(
        "Redundancy of 4 variables",
        sized(partial(confounded, conditions=2), 1000, 200_000),
        lambda rows: eg.redundancy(rows.T, bins=4),
        {"NumPy": partial(plain.binned_redundancy, bins=4)},
        EXACT,
    ),
    Race(
        "Linear redundancy of 4 variables",
        sized(partial(confounded, conditions=2), 1000, 200_000),
        lambda rows: eg.linear_redundancy(rows.T),
        {"NumPy": plain.linear_redundancy},
        EXACT,
    ),
    Race(
        "MI network, 32 bins, series of 750",
        sized(partial(noise, 750), 20, 400),
        lambda table: eg.network(table, bins=32, density=0.05),
        {"pyunicorn": calls.pyunicorn_all_pairs},
    ),
    Race(
        "Gaussian network, series of 750",
        sized(partial(noise, 750), 20, 1000),
        lambda table: eg.network(table, estimator="gaussian", density=0.05),
        {"NumPy": partial(plain.strongest_correlations, density=0.05)},
    ),
    Race(
        "Transfer entropy network, series of 2,000",
        sized(partial(symbols, 2000), 5, 60),
        lambda rows: eg.network(
            rows.T, measure="transfer_entropy", estimator="discrete", density=0.1
        ),
        {"pyinform": _all_transfers},
    ),
]
