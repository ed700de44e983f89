"""Entropies, complexities and divergences. Each takes one series, or a table of channels."""

from typing import Unpack

from . import _entrograph
from . import _keywords as kw
from ._call import compare, measure
from ._data import DataLike
from ._results import Result
from ._signature import exposed


@exposed("m", "r")
def sample_entropy(x: DataLike, *ordered: float, **keywords: Unpack[kw.Regularity]) -> Result:
    """Sample entropy: how rarely stretches of `m` values that match go on matching.

    It is -log(`extended_matches` / `matches`), and undefined if either count is 0.
    """
    return measure("sample_entropy", x, keywords)


@exposed("m", "r")
def approximate_entropy(x: DataLike, *ordered: float, **keywords: Unpack[kw.Regularity]) -> Result:
    """Approximate entropy: like sample entropy, but each stretch also matches itself."""
    return measure("approximate_entropy", x, keywords)


@exposed("m", "r")
def fuzzy_entropy(x: DataLike, *ordered: float, **keywords: Unpack[kw.Fuzzy]) -> Result:
    """Fuzzy entropy: like sample entropy, with graded matches between shapes."""
    return measure("fuzzy_entropy", x, keywords)


@exposed()
def multiscale_entropy(x: DataLike, **keywords: Unpack[kw.Multiscale]) -> Result:
    """Sample, approximate or fuzzy entropy against time scale.

    `scales` has a row for each scale, and `complexity_index` sums them up.
    """
    return measure("multiscale_entropy", x, keywords)


@exposed("m", "r")
def cross_sample_entropy(
    x: DataLike, reference: DataLike, *ordered: float, **keywords: Unpack[kw.Regularity]
) -> Result:
    """Sample entropy over the pairs of a stretch of `x` and one of `reference`."""
    return compare("cross_sample_entropy", x, reference, keywords)


@exposed("m", "r")
def cross_approximate_entropy(
    x: DataLike, reference: DataLike, *ordered: float, **keywords: Unpack[kw.Regularity]
) -> Result:
    """Approximate entropy of the stretches of `x`, matched against those of `reference`."""
    return compare("cross_approximate_entropy", x, reference, keywords)


@exposed("m", "r")
def cross_fuzzy_entropy(
    x: DataLike, reference: DataLike, *ordered: float, **keywords: Unpack[kw.Fuzzy]
) -> Result:
    """Fuzzy entropy over the pairs of a stretch of `x` and one of `reference`."""
    return compare("cross_fuzzy_entropy", x, reference, keywords)


@exposed("order", "delay")
def permutation_entropy(x: DataLike, *ordered: float, **keywords: Unpack[kw.Permutation]) -> Result:
    """Permutation entropy: the Shannon entropy of the order patterns of a series."""
    return measure("permutation_entropy", x, keywords)


@exposed("order", "delay")
def multiscale_permutation_entropy(
    x: DataLike, *ordered: float, **keywords: Unpack[kw.MultiscalePermutation]
) -> Result:
    """Permutation entropy of the means of blocks of 1 to `max_scale` steps, in `scales`."""
    return measure("multiscale_permutation_entropy", x, keywords)


@exposed("order", "delay")
def missing_patterns(x: DataLike, *ordered: float, **keywords: Unpack[kw.Patterns]) -> Result:
    """The share of order patterns that never occur, and which `patterns` they are."""
    return measure("missing_patterns", x, keywords)


@exposed("order", "delay")
def complexity_entropy(
    x: DataLike, *ordered: float, **keywords: Unpack[kw.WeightedPatterns]
) -> Result:
    """The place on the complexity-entropy plane: the complexity as `value`, and `entropy`."""
    return measure("complexity_entropy", x, keywords)


def complexity_bounds(order: int, points: int) -> Result:
    """The `lowest` and `highest` complexity at evenly spaced values of `entropy`."""
    return Result("complexity_bounds", _entrograph.complexity_bounds(order, points))


@exposed()
def shannon_entropy(x: DataLike, **keywords: Unpack[kw.Shannon]) -> Result:
    """The Shannon entropy of the symbols or words of a series, under any encoding."""
    return measure("shannon_entropy", x, keywords)


@exposed()
def renyi_entropy(x: DataLike, **keywords: Unpack[kw.Generalized]) -> Result:
    """The Renyi entropy of order `q` of the symbols or words of a series."""
    return measure("renyi_entropy", x, keywords)


@exposed()
def tsallis_entropy(x: DataLike, **keywords: Unpack[kw.Generalized]) -> Result:
    """The Tsallis entropy of order `q` of the symbols or words of a series."""
    return measure("tsallis_entropy", x, keywords)


@exposed()
def hartley_entropy(x: DataLike, **keywords: Unpack[kw.Hartley]) -> Result:
    """The logarithm of the number of different symbols or words that occur."""
    return measure("hartley_entropy", x, keywords)


@exposed()
def block_entropy(x: DataLike, **keywords: Unpack[kw.Block]) -> Result:
    """Block entropies for growing word length, in `rows`.

    The value is the source entropy; `effective_measure_complexity` comes with it.
    """
    return measure("block_entropy", x, keywords)


@exposed()
def differential_entropy(x: DataLike, **keywords: Unpack[kw.Differential]) -> Result:
    """The entropy of continuous values, from nearest neighbours (Kozachenko-Leonenko)."""
    return measure("differential_entropy", x, keywords)


@exposed()
def gaussian_entropy_rate(x: DataLike, **keywords: Unpack[kw.GaussianRate]) -> Result:
    """The entropy rate of the linear Gaussian process that has the spectrum of the series."""
    return measure("gaussian_entropy_rate", x, keywords)


@exposed()
def divergence(x: DataLike, reference: DataLike, **keywords: Unpack[kw.Divergence]) -> Result:
    """How the symbols of `x` differ from those of `reference`, which may have another length."""
    return compare("divergence", x, reference, keywords)


@exposed()
def divergence_across_scales(x: DataLike, **keywords: Unpack[kw.ScaleDivergence]) -> Result:
    """The divergence of a series' means over 1 to `max_scale` steps from the series itself."""
    return measure("divergence_across_scales", x, keywords)


@exposed()
def q_triplet(x: DataLike, **keywords: Unpack[kw.QTriplet]) -> Result:
    """Tsallis' `stationary`, `sensitivity` and `relaxation` indices, each with its fit."""
    return measure("q_triplet", x, keywords)


@exposed()
def stationary_q(x: DataLike, **keywords: Unpack[kw.StationaryQ]) -> Result:
    """Tsallis' stationary index against time scale, in `rows`."""
    return measure("stationary_q", x, keywords)
