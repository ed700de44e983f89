import numpy as np
import pytest

import entrograph as eg


@pytest.fixture(scope="session")
def pair():
    """x drives y at lag 1."""
    return eg.simulate("ar1_pair", 400, seed=1)


@pytest.fixture(scope="session")
def x(pair):
    return np.array(pair["x"])


@pytest.fixture(scope="session")
def y(pair):
    return np.array(pair["y"])


@pytest.fixture(scope="session")
def chain():
    """Five variables, each driving the next at lag 1. The first two also share their noise."""
    values = np.random.default_rng(1).standard_normal((300, 5))
    values[:, 1] += values[:, 0]
    for column in range(1, 5):
        values[1:, column] += 0.8 * values[:-1, column - 1]
    return eg.Data(values, list("abcde"))


@pytest.fixture(scope="session")
def graph(chain):
    return eg.discover(chain, max_lag=2, estimator="gaussian", alpha=0.001)
