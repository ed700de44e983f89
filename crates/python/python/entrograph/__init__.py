"""Information theory for time series.

>>> import entrograph as eg
>>> data = eg.simulate("ar1_pair", 500)
>>> eg.discover(data, max_lag=2).link("x", "y", 1).significant
True

Data are lists, NumPy arrays, dictionaries, pandas or xarray objects, with one row per time step.
NaN is a gap. A measure of one series also takes a table, and measures each column.
"""

import os as _os

from . import _entrograph
from ._coupling import (
    discover,
    independence_test,
    information_storage,
    lag_functions,
    linear_redundancy,
    mutual_information,
    network,
    redundancy,
    transfer_entropy,
)
from ._data import Data
from ._entropy import (
    approximate_entropy,
    block_entropy,
    complexity_bounds,
    complexity_entropy,
    cross_approximate_entropy,
    cross_fuzzy_entropy,
    cross_sample_entropy,
    differential_entropy,
    divergence,
    divergence_across_scales,
    fuzzy_entropy,
    gaussian_entropy_rate,
    hartley_entropy,
    missing_patterns,
    multiscale_entropy,
    multiscale_permutation_entropy,
    permutation_entropy,
    q_triplet,
    renyi_entropy,
    sample_entropy,
    shannon_entropy,
    stationary_q,
    tsallis_entropy,
)
from ._figures import Figure
from ._files import anomalies, describe, detrend, read
from ._graphs import Graph, Network
from ._phase_space import (
    choose_delay,
    choose_dimension,
    correlation_dimension,
    correlation_sums,
    cross_rqa,
    joint_rqa,
    line_entropy_rate,
    recurrence_matrix,
    recurrence_mutual_information,
    recurrence_plot,
    rqa,
)
from ._results import Result, Rows
from ._surrogates import nonlinearity, simulate, surrogate_test, surrogates

__version__: str = _entrograph.VERSION
__all__ = [
    "Data", "Figure", "Graph", "Network", "Result", "Rows", "anomalies", "approximate_entropy",
    "block_entropy", "choose_delay", "choose_dimension", "complexity_bounds", "complexity_entropy",
    "correlation_dimension", "correlation_sums", "cross_approximate_entropy", "cross_fuzzy_entropy",
    "cross_rqa", "cross_sample_entropy", "describe", "detrend", "differential_entropy", "discover",
    "divergence", "divergence_across_scales", "fuzzy_entropy", "gaussian_entropy_rate",
    "hartley_entropy", "independence_test", "information_storage", "joint_rqa", "lag_functions",
    "line_entropy_rate", "linear_redundancy", "missing_patterns", "multiscale_entropy",
    "multiscale_permutation_entropy", "mutual_information", "network", "nonlinearity",
    "permutation_entropy", "q_triplet", "read", "recurrence_matrix",
    "recurrence_mutual_information", "recurrence_plot", "redundancy", "renyi_entropy", "rqa",
    "sample_entropy", "shannon_entropy", "simulate", "stationary_q", "surrogate_test", "surrogates",
    "transfer_entropy", "tsallis_entropy",
]  # fmt: skip

if hasattr(_os, "register_at_fork"):
    _os.register_at_fork(after_in_child=_entrograph.after_fork)
