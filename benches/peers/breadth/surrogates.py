"""Surrogates, and the tests that use them."""

from functools import partial
from typing import Any

import antropy
import plain
from calls import pyunicorn_surrogates
from harness import Call, Inputs, Race, sized
from series import Array, ar1, lorenz

import entrograph as eg

COUNT = 20
_SERIES = sized(ar1, 500, 50_000)


def _kind(label: str, peer: str, call: Call, inputs: Inputs = _SERIES, **settings: Any) -> Race:
    ours = partial(eg.surrogates, count=COUNT, **settings)
    return Race(f"{COUNT} {label}", inputs, ours, {peer: call})


def _pyunicorn(method: str, *arguments: float) -> Call:
    return lambda x: getattr(pyunicorn_surrogates(x, COUNT), method)(*arguments)


def _sample_entropies(x: Array) -> list[float]:
    rows = pyunicorn_surrogates(x, COUNT).correlated_noise_surrogates()
    return [antropy.sample_entropy(row.copy()) for row in [x, *rows]]


ROWS = [
    _kind("shuffles", "NumPy", partial(plain.shuffles, count=COUNT), method="shuffle"),
    _kind(
        "block shuffles",
        "NumPy",
        partial(plain.block_shuffles, count=COUNT, block=20),
        method="block",
        block=20,
    ),
    _kind("circular shifts", "NumPy", partial(plain.shifts, count=COUNT), method="circular"),
    _kind(
        "Fourier surrogates",
        "pyunicorn",
        _pyunicorn("correlated_noise_surrogates"),
        method="fourier",
    ),
    _kind("AAFT surrogates", "pyunicorn", _pyunicorn("AAFT_surrogates"), method="aaft"),
    _kind(
        "IAAFT surrogates, 10 iterations, prime length",
        "pyunicorn",
        _pyunicorn("refined_AAFT_surrogates", 10),
        sized(ar1, 251, 10_007),
        method="iaaft",
        iterations=10,
    ),
    _kind(
        "autoregressive surrogates, order 10",
        "SciPy",
        partial(plain.autoregressive_surrogates, count=COUNT, order=10),
        method="autoregressive",
        order=10,
    ),
    _kind(
        "twin surrogates",
        "pyunicorn",
        _pyunicorn("twin_surrogates", 3, 2, 2.0),
        sized(lorenz, 300, 1000),
        method="twin",
        delay=2,
        threshold=2.0,
    ),
    Race(
        f"Sample entropy against {COUNT} Fourier surrogates",
        sized(ar1, 300, 2000),
        lambda x: eg.surrogate_test(eg.sample_entropy, x, method="fourier", count=COUNT),
        {"pyunicorn, antropy": _sample_entropies},
    ),
    Race(
        f"Nonlinearity test, {COUNT} surrogates, lags to 10",
        sized(ar1, 500, 20_000),
        partial(eg.nonlinearity, count=COUNT, max_lag=10, dimension=2, bins=4),
        {"NumPy": partial(plain.nonlinearity, count=COUNT, max_lag=10, bins=4)},
    ),
]
