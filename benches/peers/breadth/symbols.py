"""Entropies of symbols and order patterns, divergences, and the fitted indices."""

from functools import partial

import antropy
import neurokit2 as nk
import numpy as np
import ordpy
import plain
import pyinform
from harness import EXACT, Race, sized
from numpy.lib.stride_tricks import sliding_window_view
from scipy import stats
from series import Array, ar1, noise, pair, quantised, symbols

import entrograph as eg

_LONG = sized(ar1, 1000, 10**6)
_MEDIUM = sized(ar1, 1000, 20_000)


def _heavy_tailed_walk(length: int) -> Array:
    return np.random.default_rng(0).standard_t(4, length).cumsum()


def _stationary_q(x: Array) -> float:
    increments = np.diff(x)
    degrees = stats.t.fit(increments, floc=np.median(increments))[0]
    return float((degrees + 3) / (degrees + 1))


def _multifractal(x: Array) -> object:
    boxes = 2 ** np.arange(4, int(np.log2(len(x) / 8)) + 1)
    return nk.fractal_dfa(x, scale=boxes, overlap=False, multifractal=True, q=[-10, -1, 1, 10])


ROWS = [
    Race(
        "Permutation entropy, order 4",
        sized(ar1, 100, 100_000),
        partial(eg.permutation_entropy, order=4),
        {"antropy": partial(antropy.perm_entropy, order=4)},
        EXACT,
    ),
    Race(
        "Permutation entropy, order 8, delay 3, quantised",
        sized(quantised, 1000, 100_000),
        partial(eg.permutation_entropy, order=8, delay=3),
        {"antropy": partial(antropy.perm_entropy, order=8, delay=3)},
    ),
    Race(
        "Permutation entropy, channels of 200",
        sized(lambda channels: noise(channels, 200), 10, 5000),
        lambda rows: eg.permutation_entropy(rows.T).value,
        {"antropy": antropy.perm_entropy},
        EXACT,
    ),
    Race(
        "Permutation entropy, windows of 500 every 50 steps",
        sized(ar1, 2000, 100_000),
        lambda x: eg.permutation_entropy(x, window=500, step=50).value,
        {"antropy": lambda x: antropy.perm_entropy(sliding_window_view(x, 500)[::50])},
        EXACT,
    ),
    Race(
        "Weighted permutation entropy, order 4",
        _MEDIUM,
        partial(eg.permutation_entropy, order=4, weighted=True, normalize=True),
        {
            "ordpy": partial(ordpy.weighted_permutation_entropy, dx=4),
            "NeuroKit2": partial(nk.entropy_permutation, dimension=4, weighted=True),
        },
        EXACT,
    ),
    Race(
        "Multiscale permutation entropy, 10 scales",
        sized(ar1, 1000, 200_000),
        lambda x: eg.multiscale_permutation_entropy(x, max_scale=10).value,
        {
            "antropy": lambda x: [
                antropy.perm_entropy(plain.block_means(x, s)) for s in range(1, 11)
            ]
        },
        EXACT,
    ),
    Race(
        "Complexity-entropy plane, order 5",
        _MEDIUM,
        partial(eg.complexity_entropy, order=5),
        {"ordpy": lambda x: ordpy.complexity_entropy(x, dx=5)[1]},
        EXACT,
    ),
    Race(
        "Missing patterns, order 5",
        _MEDIUM,
        partial(eg.missing_patterns, order=5),
        {"ordpy": lambda x: ordpy.missing_patterns(x, dx=5)[1]},
        EXACT,
    ),
    Race(
        "Shannon entropy, 16 equal-frequency bins",
        _LONG,
        partial(eg.shannon_entropy, encoding="equal_frequency", bins=16, unit="nats"),
        {"NumPy": lambda x: plain.entropy(plain.quantile_bins(x, 16))},
        1e-4,  # A value on an edge may fall to either side.
    ),
    Race(
        "Renyi entropy, binary words of 8",
        _LONG,
        partial(eg.renyi_entropy, q=3, word_length=8, unit="nats"),
        {"NumPy": lambda x: plain.entropy(plain.words(x > x.mean(), 8, 2), q=3)},
        EXACT,
    ),
    Race(
        "Tsallis entropy, 32 equal-width bins",
        _LONG,
        partial(eg.tsallis_entropy, q=2, encoding="equal_width", bins=32),
        {"NumPy": lambda x: 1 - np.sum((np.histogram(x, 32)[0] / len(x)) ** 2)},
        EXACT,
    ),
    Race(
        "Block entropies, words of 1 to 6",
        sized(lambda length: symbols(length)[0], 1000, 10**6),
        partial(eg.block_entropy, encoding="discrete", max_length=6),
        {"pyinform": lambda x: [pyinform.block_entropy(x, k) for k in range(1, 7)]},
    ),
    Race(
        "Relative entropy of symbols",
        sized(symbols, 1000, 10**6),
        lambda xy: eg.divergence(xy[0], xy[1], encoding="discrete"),
        {"pyinform": lambda xy: pyinform.relative_entropy(*xy)},
        EXACT,
    ),
    Race(
        "Jensen-Shannon divergence, 16 bins",
        sized(pair, 1000, 10**6),
        lambda xy: eg.divergence(
            xy[0], xy[1], kind="jensen_shannon", encoding="equal_width", bins=16
        ),
        {"SciPy": lambda xy: plain.jensen_shannon(xy[0], xy[1], 16)},
        EXACT,
    ),
    Race(
        "Divergence across 10 scales",
        sized(ar1, 1000, 200_000),
        partial(
            eg.divergence_across_scales,
            kind="jensen_shannon",
            encoding="equal_width",
            bins=16,
            max_scale=10,
        ),
        {
            "SciPy": lambda x: [
                plain.jensen_shannon(plain.block_means(x, s), x, 16) for s in range(1, 11)
            ]
        },
    ),
    Race(
        "Gaussian entropy rate, order 20",
        _LONG,
        partial(eg.gaussian_entropy_rate, order=20),
        {"NumPy": partial(plain.gaussian_entropy_rate, order=20)},
        EXACT,
    ),
    Race(
        "Stationary q",
        sized(_heavy_tailed_walk, 1000, 30_000),
        partial(eg.stationary_q, scales=[1]),
        {"SciPy": _stationary_q},
    ),
    Race(
        "q-triplet (the peer: only its multifractal part)",
        sized(ar1, 1000, 50_000),
        eg.q_triplet,
        {"NeuroKit2": _multifractal},
    ),
]
