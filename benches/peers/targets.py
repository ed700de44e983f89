"""The headline work, each piece with the ratio that it is meant to reach."""

from functools import partial
from pathlib import Path
from typing import Any

import antropy
import calls
import neurokit2 as nk
import numpy as np
import pandas as pd
import pyinform
import series
from harness import EXACT, Race, sized
from tigramite.independence_tests.cmiknn import CMIknn
from tigramite.independence_tests.cmisymb import CMIsymb

import entrograph as eg

SHUFFLES = 500
PEER_SHUFFLES = 20


def rows(folder: Path | None, slow: bool) -> list[Race]:
    return [*_causal(folder, slow), *_symbolic(slow), *_regularity(), _csv()]


def _causal(folder: Path | None, slow: bool) -> list[Race]:
    per_shuffle = partial(
        Race,
        inputs=sized(partial(series.confounded, conditions=3), 800),
        our_units=SHUFFLES,
        peer_units=PEER_SHUFFLES,
    )
    counts = f"per shuffle (of {SHUFFLES}; the peer: of {PEER_SHUFFLES})"
    cmiknn = CMIknn(knn=0.1, sig_samples=PEER_SHUFFLES)
    walker_peer = partial(calls.tigramite_graph, max_lag=6, test=CMIknn(knn=0.1, sig_samples=500))
    return [
        per_shuffle(
            f"Default test, 3 conditions, k = 80, {counts}",
            ours=lambda rows: eg.independence_test(*calls.split(rows), k=80, shuffles=SHUFFLES),
            peers={"tigramite": partial(calls.tigramite_shuffles, cmiknn)},
            target=400,
        ),
        per_shuffle(
            f"Default test, 3 conditions, k = 10, {counts}",
            ours=lambda rows: eg.independence_test(*calls.split(rows), k=10, shuffles=SHUFFLES),
            peers={"PyBNesian": partial(calls.pybnesian_test, k=10, shuffles=PEER_SHUFFLES)},
            target=150,
        ),
        Race(
            "Walker graph, lags to 6" + ("" if slow else " (the peer runs with `--slow`)"),
            {"ERA5, 756 x 3": partial(series.walker, folder)}
            if folder
            else {"simulated, 756 x 3": partial(series.chain, 756, 3)},
            lambda table: eg.discover(table, max_lag=6),
            {"tigramite": walker_peer} if slow else {},
            target=1000,
        ),
        *(_one_estimate(name, conditions) for conditions in (0, 2) for name in ("knn", "ksg")),
        Race(
            "Gaussian graph, lags to 5",
            {"1,000 x 20": partial(series.chain, 1000, 20)},
            lambda table: eg.discover(table, max_lag=5, estimator="gaussian"),
            {"tigramite": partial(calls.tigramite_graph, max_lag=5)},
            target=300,
        ),
    ]


def _one_estimate(estimator: str, conditions: int) -> Race:
    is_textbook = estimator == "ksg"
    settings: dict[str, Any] = {
        "estimator": estimator,
        "transform": "ranks" if is_textbook else None,
    }
    return Race(
        f"{'CMI, 2 conditions' if conditions else 'MI'}, `{estimator}`, k = 4",
        sized(partial(series.confounded, conditions=conditions), 100_000),
        lambda rows: eg.mutual_information(*calls.split(rows), k=4, **settings),
        {"tigramite": partial(calls.tigramite_cmi, k=4)},
        # The peer adds noise before it ranks, which swaps a few close values.
        within=1e-3 if is_textbook else None,
        target=10,
    )


def _symbolic(slow: bool) -> list[Race]:
    shuffles = 200 if slow else 5
    return [
        *(
            Race(
                f"Permutation entropy, order {order}",
                sized(series.ar1, 10**6),
                partial(eg.permutation_entropy, order=order),
                {"antropy": partial(antropy.perm_entropy, order=order)},
                within=EXACT,
                target=target,
            )
            for order, target in ((3, 10), (6, 15))
        ),
        Race(
            "Discrete transfer entropy, history 3, each side given its own number type",
            sized(_bits_in_both_types, 10**6),
            lambda bits: eg.transfer_entropy(
                bits[0][0], bits[0][1], history=3, estimator="discrete", unit="bits"
            ),
            {"pyinform": lambda bits: pyinform.transfer_entropy(*bits[1], k=3)},
            within=EXACT,
        ),
        Race(
            "Discrete CMI test, 3 conditions, 200 shuffles"
            + ("" if slow else f" (the peer: scaled from {shuffles})"),
            sized(partial(series.symbols, rows=5, alphabet=3), 5000),
            lambda rows: eg.independence_test(
                *calls.split(rows), estimator="discrete", shuffles=200
            ),
            {"tigramite": partial(calls.tigramite_shuffles, CMIsymb(sig_samples=shuffles))},
            target=5000,
            peer_units=shuffles / 200,
        ),
        Race(
            "20 IAAFT surrogates, 50 iterations",
            sized(series.ar1, 4096),
            lambda x: eg.surrogates(x, method="iaaft", count=20, iterations=50),
            {"pyunicorn": lambda x: calls.pyunicorn_surrogates(x, 20).refined_AAFT_surrogates(50)},
            target=4,
        ),
        Race(
            "All-pairs binned MI, each side's default bins (4; the peer: 32)",
            {"750 x 2,000": partial(series.noise, 750, 2000)},
            lambda table: eg.network(table, density=0.01),
            {"pyunicorn": calls.pyunicorn_all_pairs},
            target=10,
        ),
    ]


def _bits_in_both_types(length: int) -> tuple[series.Array, series.Array]:
    bits = series.symbols(length, alphabet=2)
    return bits.astype(np.float64), bits.astype(np.int32)


def _regularity() -> list[Race]:
    return [
        *(
            Race(
                "Sample entropy",
                sized(series.ar1, length),
                eg.sample_entropy,
                {"antropy": antropy.sample_entropy},
                within=EXACT,
                target=target,
            )
            for length, target in ((1000, 20), (100_000, 150))
        ),
        Race(
            "Approximate entropy",
            sized(series.ar1, 20_000),
            eg.approximate_entropy,
            {"antropy": antropy.app_entropy},
            within=EXACT,
            target=50,
        ),
        *(
            Race(
                f"Fuzzy entropy, {label}",
                sized(series.ar1, 5000),
                partial(eg.fuzzy_entropy, membership=membership),
                {"NeuroKit2": lambda x: nk.entropy_fuzzy(x, tolerance=0.2 * x.std())[0]},
                within=within,
                target=25,
            )
            for label, membership, within in _MEMBERSHIPS
        ),
        Race(
            "Diagonal and vertical line measures, dimension 3",
            sized(series.ar1, 10_000),
            lambda x: calls.our_lines(x, threshold=0.2 * x.std()),
            {"AccRQA": lambda x: calls.accrqa_lines(x, 0.2 * x.std())},
            within=EXACT,
            target=10,
        ),
    ]


_MEMBERSHIPS: list[tuple[str, Any, float | None]] = [
    ("each side's default membership", "gaussian", None),
    ("the peer's membership", "exponential", 1e-10),
]


def _csv() -> Race:
    return Race(
        "Reading a CSV file of 3 columns",
        sized(series.long_csv, 10**7),
        eg.read,
        {"pandas": lambda path: pd.read_csv(path, engine="c")},
        within=EXACT,
        target=1,
    )
