"""Series with known properties, and tests against them."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any, Literal, Unpack

from . import _entrograph
from . import _keywords as kw
from ._arrays import Floats
from ._call import compare, measure
from ._data import Data, DataLike
from ._progress import watching
from ._results import Result
from ._signature import exposed
from ._tables import as_table, is_plain_series, packed_plain


@exposed("method", "count", "iterations", "seed")
def surrogates(x: DataLike, *ordered: int | str, **keywords: Unpack[kw.Surrogates]) -> Floats:
    """Random series that keep some properties of `x`.

    The shape is ``(count, len(x))``, and for a table ``(count, len(x), columns)``.
    """
    packed = packed_plain(x) if is_plain_series(x) else as_table(x).packed()
    with watching("surrogates", keywords) as runner:
        array = _entrograph.surrogates(packed, keywords, runner)
    return array[:, 0] if packed[0][0].ndim == 1 else array.transpose(0, 2, 1)


@exposed()
def surrogate_test(
    function: Callable[..., Result],
    x: DataLike,
    settings: Mapping[str, Any] | None = None,
    *,
    reference: DataLike | None = None,
    field: str | None = None,
    tail: Literal["upper", "lower", "both"] | None = None,
    **keywords: Unpack[kw.SurrogateTest],
) -> Result:
    """Tests a measure of `x` against its values on surrogates.

    `function` is an entropy or phase space measure of this package, such as `sample_entropy`, and
    `settings` are its keywords. `field` is the field of its result to test, if not the main one.
    The result is that of the measure, with `p_value` and the `null` sample added.

    A keyword that the measure has too, such as `order`, is that of the surrogates only if
    `settings` has the measure's.
    """
    _require_measure(function)
    call = {name: value for name, value in keywords.items() if name in kw.Study.__annotations__}
    test = {name: value for name, value in keywords.items() if name not in call}
    # The seed is that of the whole test, and no measure's method shares a name with a surrogate.
    shared = test.keys() & inspect.signature(function).parameters.keys() - {"seed", "method"}
    if name := min(shared - set(settings or ()), default=None):
        raise TypeError(
            f"'{name}' is a keyword of both {function.__name__} and the surrogates; give the "
            f"measure's as settings={{'{name}': ...}}. Once that is given, {name}= sets the "
            "surrogates' own"
        )
    call |= dict(settings or {}) | {"surrogate_test": {**test, "field": field, "tail": tail}}
    if reference is None:
        return measure(function.__name__, x, call)
    return compare(function.__name__, x, reference, call)


def _require_measure(function: Any) -> None:
    is_ours = str(getattr(function, "__module__", "")).startswith("entrograph.")
    if is_ours and function.__name__ == "independence_test":
        raise TypeError("independence_test is a test already; call it by itself")
    if is_ours and "test" in inspect.signature(function).parameters:
        raise TypeError(f"{function.__name__} has its own test; call it with test=True")
    if not is_ours or function.__name__ not in _entrograph.measures():
        raise TypeError(
            "surrogate_test takes an entropy or phase space measure itself, and its keywords as "
            "settings: surrogate_test(entrograph.sample_entropy, x, {'m': 3}). For any other "
            "function, apply it to each row of entrograph.surrogates(x)"
        )


@exposed()
def nonlinearity(x: DataLike, **keywords: Unpack[kw.Nonlinearity]) -> Result:
    """Tests whether a series is more than a linear Gaussian process behind a monotone function.

    The result has a `p_value`, and the redundancies of data and surrogates at each of `lags`.
    """
    return measure("nonlinearity", x, keywords)


@exposed("process", "length")
def simulate(*ordered: int | str, **keywords: Unpack[kw.Simulate]) -> Data:
    """A seeded process with known properties. Its columns are "x", and "y" and "z" if any."""
    data = Data(*_entrograph.simulate(keywords))
    return data["x"] if data.names == ["x"] else data
