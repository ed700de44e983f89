"""Sample, approximate and fuzzy entropy."""

from functools import partial
from typing import Any

import antropy
import EntropyHub
import neurokit2 as nk
import numpy as np
import plain
from harness import EXACT, Race, sized
from series import Array, ar1, near_constant, noise, pair, quantised, spiky, with_gaps

import entrograph as eg


def _sample_entropy(label: str, make: Any, m: int = 2) -> Race:
    return Race(
        f"Sample entropy, {label}",
        sized(make, 1000, 8000),
        partial(eg.sample_entropy, m=m),
        {"antropy": partial(antropy.sample_entropy, order=m)},
        EXACT,
    )


def _multiscale(x: Array) -> list[float]:
    tolerance = 0.2 * x.std()
    means = (plain.block_means(x, scale) for scale in range(1, 11))
    return [antropy.sample_entropy(values, tolerance=tolerance) for values in means]


def _refined_composite(x: Array) -> Any:
    measure = EntropyHub.MSobject("SampEn", m=2, r=0.2 * x.std())
    return EntropyHub.cMSEn(x, measure, Scales=4, Refined=True)[0]


ROWS = [
    Race(
        "Sample entropy, m = 1 (antropy has none)",
        sized(ar1, 1000, 8000),
        partial(eg.sample_entropy, m=1),
        {"NeuroKit2": lambda x: nk.entropy_sample(x, dimension=1, tolerance=0.2 * x.std())[0]},
        EXACT,
    ),
    *(_sample_entropy(f"m = {m}", ar1, m) for m in range(2, 6)),
    _sample_entropy("quantised", quantised),
    _sample_entropy("spiky", spiky),
    _sample_entropy("near-constant", near_constant),
    Race(
        "Sample entropy with gaps (the peer closes them up)",
        sized(lambda length: with_gaps(ar1(length)), 1000, 8000),
        eg.sample_entropy,
        {"antropy": lambda x: antropy.sample_entropy(x[np.isfinite(x)])},
    ),
    Race(
        "Sample entropy, channels of 200",
        sized(lambda channels: noise(channels, 200), 10, 2000),
        lambda rows: eg.sample_entropy(rows.T).value,
        {"antropy": lambda rows: [antropy.sample_entropy(row) for row in rows]},
        EXACT,
    ),
    Race(
        "Approximate entropy, m = 3",
        sized(ar1, 200, 10_000),
        partial(eg.approximate_entropy, m=3),
        {"antropy": partial(antropy.app_entropy, order=3)},
        EXACT,
    ),
    Race(
        "Fuzzy entropy, m = 3",
        sized(ar1, 200, 2000),
        lambda x: eg.fuzzy_entropy(x, m=3, tolerance=0.5, membership="exponential"),
        {"NeuroKit2": lambda x: nk.entropy_fuzzy(x, dimension=3, tolerance=0.5)[0]},
        EXACT,
    ),
    Race(
        "Multiscale entropy, 10 scales",
        sized(ar1, 1000, 10_000),
        lambda x: eg.multiscale_entropy(x, max_scale=10).scales.column("value"),
        {"antropy": _multiscale},
        EXACT,
    ),
    Race(
        "Refined composite entropy, 4 scales",
        sized(ar1, 300, 1500),
        lambda x: eg.multiscale_entropy(x, max_scale=4, method="refined_composite").scales.column(
            "value"
        ),
        {"EntropyHub": _refined_composite},
        EXACT,
    ),
    Race(
        "Cross-sample entropy",
        sized(pair, 200, 2000),
        lambda xy: eg.cross_sample_entropy(xy[0], xy[1], tolerance=0.3),
        {"EntropyHub": lambda xy: EntropyHub.XSampEn(*xy, r=0.3)},
    ),
    Race(
        "Cross-approximate entropy",
        sized(pair, 200, 2000),
        lambda xy: eg.cross_approximate_entropy(xy[0], xy[1], tolerance=0.3),
        {"EntropyHub": lambda xy: EntropyHub.XApEn(*xy, r=0.3)},
    ),
    Race(
        "Cross-fuzzy entropy",
        sized(pair, 200, 1000),
        lambda xy: eg.cross_fuzzy_entropy(xy[0], xy[1], tolerance=0.3, membership="power"),
        {"EntropyHub": lambda xy: EntropyHub.XFuzzEn(*xy, r=(0.3, 2))[0][1]},
        EXACT,
    ),
]
