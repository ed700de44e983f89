"""Speed and agreement on the real series of a data folder."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import antropy
import calls
import EntropyHub
import numpy as np
import ordpy
import plain
import pyinform
import series
from harness import EXACT, Check, Race
from series import Array

import entrograph as eg

Pairs = list[tuple[Any, Any]]
# EntropyHub's time and memory are quadratic in the length.
_AGREEMENT_LENGTH = 1500


def races(folder: Path) -> list[Race]:
    inputs = series.recordings(folder)
    return [
        Race(
            "Sample entropy", inputs, eg.sample_entropy, {"antropy": antropy.sample_entropy}, EXACT
        ),
        Race(
            "Approximate entropy",
            inputs,
            eg.approximate_entropy,
            {"antropy": antropy.app_entropy},
            EXACT,
        ),
        Race(
            "Permutation entropy, order 5",
            inputs,
            partial(eg.permutation_entropy, order=5),
            {"antropy": partial(antropy.perm_entropy, order=5)},
        ),
        Race(
            "Line measures",
            inputs,
            lambda x: calls.our_lines(x, threshold=0.2 * x.std()),
            {"AccRQA": lambda x: calls.accrqa_lines(x, 0.2 * x.std())},
            EXACT,
        ),
        Race(
            "Auto-MI at lag 5, `knn`",
            inputs,
            lambda x: eg.mutual_information(x[:-5], x[5:]),
            {"tigramite": lambda x: calls.tigramite_cmi(np.array([x[:-5], x[5:]]), 10)},
        ),
    ]


def checks(folder: Path) -> list[Check]:
    def on_each(compare: Callable[[Array], Pairs]) -> Callable[[], Pairs]:
        loads = series.recordings(folder).values()
        return lambda: [pair for load in loads for pair in compare(load()[:_AGREEMENT_LENGTH])]

    return [
        Check(
            "PhysioNet's test series: sample entropy, m = 1 to 5",
            "known values",
            partial(_physionet, folder),
        ),
        Check(
            "EEG Z001: sample and approximate entropy, complexity plane",
            "known values",
            partial(_bonn, folder),
        ),
        Check(
            "Real series: sample, approximate and fuzzy entropy", "EntropyHub", on_each(_regularity)
        ),
        Check("Real series: entropies of order patterns", "ordpy", on_each(_patterns)),
        Check(
            "Real series: block entropy, storage, MI, transfer entropy",
            "pyinform",
            on_each(_symbols),
        ),
        # pyunicorn adds a small number to its divisors.
        Check("Real series: line measures in both norms", "pyunicorn", on_each(_lines), 1e-7),
    ]


def _physionet(folder: Path) -> Pairs:
    x = np.loadtxt(folder / "sampentest.txt")
    known = [2.2248168592, 2.1972245773, 2.1552015876, 2.3150076130, None]
    return [(eg.sample_entropy(x, m=m), value) for m, value in enumerate(known, 1)]


def _bonn(folder: Path) -> Pairs:
    """The values are those of EntropyHub 2.0 and ordpy 1.2.3."""
    x = np.loadtxt(folder / "eeg-bonn/Z001.txt")
    plane = eg.complexity_entropy(x, order=5)
    return [
        (eg.sample_entropy(x), 0.8648012876051406),
        (eg.approximate_entropy(x), 0.9032193829627562),
        ([plane.entropy, plane.value], [0.657989225499556, 0.3222991001861105]),
    ]


def _regularity(x: Array) -> Pairs:
    r = 0.2 * x.std()
    return [
        ([eg.sample_entropy(x, m=m) for m in (1, 2, 3)], EntropyHub.SampEn(x, m=3, r=r)[0][1:]),
        ([eg.approximate_entropy(x, m=m) for m in (1, 2, 3)], EntropyHub.ApEn(x, m=3, r=r)[0][1:]),
        (eg.fuzzy_entropy(x), EntropyHub.FuzzEn(x, r=(r * r, 2))[0][1]),
    ]


def _patterns(x: Array) -> Pairs:
    ours: dict[str, Any] = {"order": 4, "delay": 2}
    theirs = {"dx": 4, "taux": 2}
    plane = eg.complexity_entropy(x, **ours)
    weighted = eg.permutation_entropy(x, weighted=True, normalize=True, **ours)
    renyi = eg.renyi_entropy(x, q=3, encoding="ordinal", normalize=True, **ours)
    return [
        ([plane.entropy, plane.value], ordpy.complexity_entropy(x, **theirs)),
        (weighted, ordpy.weighted_permutation_entropy(x, **theirs)),
        (renyi, ordpy.renyi_entropy(x, alpha=3, **theirs)),
    ]


def _symbols(x: Array) -> Pairs:
    codes = plain.quantile_bins(x, 3)
    early, late = codes[:-2], codes[2:]
    counted: dict[str, Any] = {"estimator": "discrete", "unit": "bits"}
    return [
        (
            eg.shannon_entropy(codes, encoding="discrete", word_length=4),
            pyinform.block_entropy(codes, 4),
        ),
        (eg.information_storage(codes, history=3, **counted), pyinform.active_info(codes, 3)),
        (eg.mutual_information(early, late, **counted), pyinform.mutual_info(early, late)),
        (
            eg.transfer_entropy(late, early, history=2, **counted),
            pyinform.transfer_entropy(late, early, 2),
        ),
    ]


def _lines(x: Array) -> Pairs:
    # pyunicorn rounds to 32 bits and matches with <, so distances are kept clear of the threshold.
    x = np.round(50 * x / x.std())
    pairs: Pairs = []
    norms: dict[Any, str] = {"maximum": "supremum", "euclidean": "euclidean"}
    for norm, metric in norms.items():
        plot = calls.pyunicorn_plot(x, threshold=20.5, metric=metric)
        without = eg.rqa(x, threshold=20.5, norm=norm)
        including = eg.rqa(x, threshold=20.5, norm=norm, main_diagonal=True)
        pairs += [
            (without.determinism, plot.determinism()),
            (without.mean_diagonal, plot.average_diaglength()),
            (without.longest_diagonal, plot.max_diaglength()),
            (without.diagonal_entropy, plot.diag_entropy()),
            (including.recurrence_rate, plot.recurrence_rate()),
            (including.laminarity, plot.laminarity()),
            (including.trapping_time, plot.trapping_time()),
            (including.longest_vertical, plot.max_vertlength()),
        ]
    return pairs
