"""Plain NumPy and SciPy versions, for the work that no peer does or does quickly."""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import linalg, signal, spatial, special
from series import Array


def shares(codes: Array) -> Array:
    counts = np.bincount(codes)
    return counts[counts > 0] / len(codes)


def entropy(codes: Array, q: float = 1) -> float:
    """The Renyi entropy in nats."""
    p = shares(codes)
    return float(-(p @ np.log(p)) if q == 1 else np.log(np.sum(p**q)) / (1 - q))


def words(codes: Array, length: int, alphabet: int) -> Any:
    return joint(sliding_window_view(codes, length).T, alphabet)


def joint(rows: Any, alphabet: int) -> Any:
    code = 0
    for row in rows:
        code = code * alphabet + row
    return code


def quantile_bins(x: Array, bins: int) -> Array:
    return np.searchsorted(np.quantile(x, np.arange(1, bins) / bins), x)


def redundancy(rows: Any, alphabet: int, q: float = 1) -> float:
    return sum(entropy(row, q) for row in rows) - entropy(joint(rows, alphabet), q)


def binned_redundancy(rows: Array, bins: int) -> float:
    return redundancy([quantile_bins(row, bins) for row in rows], bins)


def linear_redundancy(rows: Any) -> float:
    return float(-np.linalg.slogdet(np.corrcoef(rows))[1] / 2)


def strongest_correlations(table: Array, density: float) -> Array:
    """The Gaussian MI of the strongest pairs of columns."""
    squares = np.corrcoef(table.T)[np.triu_indices(table.shape[1], 1)] ** 2
    kept = np.argpartition(-squares, round(density * len(squares)))[: round(density * len(squares))]
    return np.asarray(-np.log1p(-squares[kept]) / 2)


def block_means(x: Array, scale: int) -> Array:
    return np.asarray(x[: len(x) // scale * scale].reshape(-1, scale).mean(axis=1))


def jensen_shannon(x: Array, reference: Array, bins: int) -> float:
    span = (min(x.min(), reference.min()), max(x.max(), reference.max()))
    p, r = (np.histogram(values, bins, span)[0] for values in (x, reference))
    return float(spatial.distance.jensenshannon(p, r, base=2) ** 2)


def differential_entropy(x: Array, dimension: int, k: int) -> float:
    points = sliding_window_view(x, dimension)
    radii = spatial.KDTree(points).query(points, [k + 1], p=np.inf, workers=-1)[0]
    return float(
        special.digamma(len(points)) - special.digamma(k) + dimension * np.log(2 * radii).mean()
    )


def autoregression(x: Array, order: int) -> tuple[Array, float]:
    """The Yule-Walker coefficients, and the variance of the noise."""
    x = x - x.mean()
    covariances = np.array([x[lag:] @ x[: len(x) - lag] for lag in range(order + 1)]) / len(x)
    coefficients = linalg.solve_toeplitz(covariances[:-1], covariances[1:])
    return coefficients, float(covariances[0] - coefficients @ covariances[1:])


def gaussian_entropy_rate(x: Array, order: int) -> float:
    """By Burg's method."""
    ahead = behind = x - x.mean()
    variance = x.var()
    for _ in range(order):
        ahead, behind = ahead[1:], behind[:-1]
        partial = 2 * (ahead @ behind) / (ahead @ ahead + behind @ behind)
        ahead, behind = ahead - partial * behind, behind - partial * ahead
        variance *= 1 - partial**2
    return float(1 + np.log(2 * np.pi * variance)) / 2


def correlation_sums(x: Array, max_dimension: int, radii: Array) -> list[Array]:
    vectors = sliding_window_view(x, max_dimension)
    trees = (spatial.KDTree(vectors[:, :m]) for m in range(1, max_dimension + 1))
    return [tree.count_neighbors(tree, radii, p=np.inf) for tree in trees]


def shuffles(x: Array, count: int) -> Array:
    return np.random.default_rng(0).permuted(np.tile(x, (count, 1)), axis=1)


def block_shuffles(x: Array, count: int, block: int) -> list[Array]:
    random, blocks = np.random.default_rng(0), x.reshape(-1, block)
    return [blocks[random.permutation(len(blocks))].ravel() for _ in range(count)]


def shifts(x: Array, count: int) -> list[Array]:
    return [np.roll(x, shift) for shift in np.random.default_rng(0).integers(1, len(x), count)]


def autoregressive_surrogates(x: Array, count: int, order: int) -> Any:
    coefficients, variance = autoregression(x, order)
    noise = np.random.default_rng(0).normal(0, np.sqrt(variance), (count, len(x)))
    return x.mean() + signal.lfilter([1], [1, *-coefficients], noise)


def nonlinearity(x: Array, count: int, max_lag: int, bins: int) -> list[tuple[float, float]]:
    """The redundancy and its linear counterpart at each lag, of a series and its surrogates."""
    curves = []
    for row in [x, *autoregressive_surrogates(x, count, 10)]:
        codes = quantile_bins(row, bins)
        for lag in range(1, max_lag + 1):
            general = redundancy([codes[lag:], codes[:-lag]], bins)
            curves.append((general, linear_redundancy([row[lag:], row[:-lag]])))
    return curves
