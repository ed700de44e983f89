"""Recurrences, correlation sums and the choice of an embedding."""

from functools import partial
from typing import Any

import accrqa
import calls
import neurokit2 as nk
import numpy as np
import plain
from harness import EXACT, Race, sized
from pyunicorn.timeseries import CrossRecurrencePlot, JointRecurrencePlot
from series import Array, ar1, lorenz, pair, quantised

import entrograph as eg

_SERIES = sized(ar1, 300, 3000)
_PAIRS = sized(pair, 300, 2000)
_RADII = np.geomspace(0.1, 10, 20)


def _joint_plot(xy: Array) -> Any:
    return JointRecurrencePlot(*xy, dim=(3, 3), tau=(1, 1), threshold=(1, 1), **calls.QUIET)


def _cross_rate(xy: Array) -> Any:
    plot = CrossRecurrencePlot(*xy, dim=3, tau=1, threshold=1, **calls.QUIET)
    return plot.cross_recurrence_rate()


ROWS = [
    Race(
        "Line measures, Euclidean norm",
        _SERIES,
        partial(calls.our_lines, threshold=1, norm="euclidean"),
        {"AccRQA": partial(calls.accrqa_lines, threshold=1.0, norm="euclidean")},
        EXACT,
    ),
    Race(
        "Line measures, quantised, dense",
        sized(quantised, 300, 3000),
        partial(calls.our_lines, threshold=2.5),
        {"AccRQA": partial(calls.accrqa_lines, threshold=2.5)},
        EXACT,
    ),
    Race(
        "Line measures at a recurrence rate of 5%",
        sized(ar1, 300, 2000),
        eg.rqa,
        {
            "pyunicorn": lambda x: calls.pyunicorn_lines(
                calls.pyunicorn_plot(x, recurrence_rate=0.05)
            )
        },
    ),
    Race(
        "Cross recurrence (the peer: only the rate)",
        _PAIRS,
        lambda xy: eg.cross_rqa(xy[0], xy[1], threshold=1).recurrence_rate,
        {"pyunicorn": _cross_rate},
        1e-5,  # The peer rounds to 32 bits.
    ),
    Race(
        "Joint recurrence",
        _PAIRS,
        lambda xy: eg.joint_rqa(xy[0], xy[1], threshold=1),
        {"pyunicorn": lambda xy: calls.pyunicorn_lines(_joint_plot(xy))},
    ),
    Race(
        "MI from recurrences (the peer: only the joint rate)",
        _PAIRS,
        lambda xy: eg.recurrence_mutual_information(xy[0], xy[1], threshold=1),
        {"pyunicorn": lambda xy: _joint_plot(xy).recurrence_rate()},
    ),
    Race(
        "Recurrence matrix",
        # No distance is near the threshold, because pyunicorn rounds to 32 bits.
        sized(lambda length: 0.03 * np.round(ar1(length) / 0.03), 300, 3000),
        lambda x: eg.recurrence_matrix(x, threshold=1).matrix,
        {
            "pyunicorn": lambda x: calls.pyunicorn_plot(x, threshold=1).recurrence_matrix(),
            "AccRQA": lambda x: accrqa.RP(x, 1, 3, 1.0, accrqa.accrqaDistance("maximal")),
        },
        EXACT,
    ),
    Race(
        "H2 from diagonal lines (the peer: only their lengths)",
        sized(lorenz, 500, 3000),
        partial(eg.line_entropy_rate, threshold=1),
        {"pyunicorn": lambda x: calls.pyunicorn_plot(x, threshold=1).diagline_dist()},
    ),
    Race(
        "Correlation sums, 20 radii, dimensions to 4",
        sized(lorenz, 500, 4000),
        partial(eg.correlation_sums, max_dimension=4, delay=1, theiler=0, radii=_RADII.tolist()),
        {"SciPy": partial(plain.correlation_sums, max_dimension=4, radii=_RADII)},
    ),
    Race(
        "Correlation dimension, dimensions to 8 (the peer: only 8)",
        sized(lorenz, 500, 2000),
        partial(eg.correlation_dimension, delay=3),
        {"NeuroKit2": partial(nk.fractal_correlation, delay=3, dimension=8, radius=48)},
    ),
    Race(
        "Choosing a delay, up to 30",
        sized(lorenz, 1000, 20_000),
        partial(eg.choose_delay, max_delay=30),
        {"NeuroKit2": partial(nk.complexity_delay, delay_max=30)},
    ),
    Race(
        "Choosing a dimension, up to 5",
        sized(lorenz, 1000, 5000),
        partial(eg.choose_dimension, delay=3, max_dimension=5),
        {"NeuroKit2": partial(nk.complexity_dimension, delay=3, dimension_max=5, method="fnn")},
    ),
]
