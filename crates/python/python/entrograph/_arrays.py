"""Numbers of any type and layout, as float64 with contiguous columns."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]


def floats(values: Any) -> Floats:
    """The values as float64 in column order; the same memory if they already are."""
    if type(values) is not np.ndarray and isinstance(values, np.ma.MaskedArray):
        return floats(np.where(np.ma.getmaskarray(values), np.nan, floats(values.data)))
    array = np.asarray(values)
    kind = array.dtype.kind
    # NumPy would parse text, count dates in their unit and drop imaginary parts.
    if kind not in "biufO" or (kind == "O" and any(isinstance(v, str | bytes) for v in array.flat)):
        raise TypeError(
            f"the data must be real numbers, not {array.dtype}; give categories as integer "
            "codes, and read a file with entrograph.read"
        )
    try:
        return np.asarray(array, np.float64, order="F")
    except OverflowError as error:
        raise ValueError(f"the data hold a number beyond float64 ({error})") from None


def runs_down(values: object) -> bool:
    """Whether `values` is a table whose memory runs down its columns."""
    if not isinstance(values, np.ndarray) or values.ndim != 2:
        return False
    return abs(values.strides[0]) < abs(values.strides[1])
