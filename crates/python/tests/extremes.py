"""Calls a function with each number keyword at its extremes, under a cap on memory.

test_limits.py runs this in a process of its own. Every call must give an answer without NaN, or a
ValueError. A request that is not refused before it takes the memory ends the process.
"""

import inspect
import json
import resource
import sys
import typing

import numpy as np

import entrograph as eg

CAP = 3 << 30
WHOLE = [0, 1, 2, 10**9, 2**32, 2**63, 2**64 - 1]
REAL = [0.0, -1.0, 5e-324, 1e-300, 1.0, 1e308, -1e308]
# The choices that decide which of the other keywords have an effect.
CHOICES = ("estimator", "encoding", "method", "process", "measure", "kind", "membership")
# Keeps the calls that do run short.
QUICK = {
    "discover": {"max_lag": 1},
    "nonlinearity": {"count": 19, "max_lag": 2},
    "surrogates": {"count": 2},
    "surrogate_test": {"count": 19},
    "simulate": {"length": 50},
}
X, Y = np.round(eg.simulate("ar1_pair", 120, seed=1).values.T)


def arguments(name):
    first, second, *_ = inspect.signature(getattr(eg, name)).parameters
    if name == "simulate":
        return {}
    if name == "surrogate_test":
        return {"function": eg.permutation_entropy, "x": X, "settings": {"order": 3, "delay": 1}}
    if first == "data":
        return {"data": np.c_[X, Y]} | ({"max_lag": 1} if name == "lag_functions" else {})
    return {first: X} | ({second: Y} if second in ("reference", "y", "target") else {})


def extremes(annotation):
    if annotation in (int, float):
        return WHOLE if annotation is int else REAL
    origin, inner = typing.get_origin(annotation), typing.get_args(annotation)
    if origin in (None, typing.Literal):
        return []
    values = extremes(inner[0])
    return [[value] for value in values] if "Sequence" in str(origin) else values


def calls(name):
    keywords = typing.get_args(getattr(eg, name).__annotations__["keywords"])[0].__annotations__
    chosen = [{key: option} for key in CHOICES for option in typing.get_args(keywords.get(key))]
    for choice in chosen or [{}]:
        for key, annotation in keywords.items():
            for value in extremes(annotation) if key != "progress" else []:
                yield QUICK.get(name, {}) | choice | {key: value}


def check(name, keywords):
    try:
        result = getattr(eg, name)(**arguments(name) | keywords)
    except ValueError as error:
        assert str(error)
        return
    if not isinstance(result, eg.Result):
        assert np.isfinite(result).all()
        return
    json.dumps(fields := result.to_dict(), allow_nan=False)
    # A number that is not finite reaches Python as None.
    assert fields.get("value", 0) is not None or fields["reason"]


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
    for name in sys.argv[1:]:
        for keywords in calls(name):
            print(name, keywords, flush=True)
            check(name, keywords)
