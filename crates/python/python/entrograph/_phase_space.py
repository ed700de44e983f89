"""Recurrences, correlation sums and the choice of an embedding."""

from typing import Unpack

from . import _entrograph
from . import _keywords as kw
from ._call import compare, measure
from ._data import DataLike
from ._pairing import common_time
from ._progress import watching
from ._results import Result
from ._signature import exposed
from ._tables import one_series


@exposed("dimension", "delay", "threshold")
def rqa(x: DataLike, *ordered: float, **keywords: Unpack[kw.Rqa]) -> Result:
    """Recurrence quantification.

    The result has `recurrence_rate`, `determinism`, `laminarity` and the other line measures.
    """
    return measure("rqa", x, keywords)


@exposed("dimension", "delay", "threshold")
def cross_rqa(
    x: DataLike, reference: DataLike, *ordered: float, **keywords: Unpack[kw.Rqa]
) -> Result:
    """The line measures of the states that `x` shares with `reference`."""
    return compare("cross_rqa", x, reference, keywords)


@exposed("dimension", "delay", "threshold")
def joint_rqa(
    x: DataLike, reference: DataLike, *ordered: float, **keywords: Unpack[kw.Rqa]
) -> Result:
    """The line measures of the times at which `x` and `reference` both recur."""
    return compare("joint_rqa", x, reference, keywords, in_step=True)


@exposed("dimension", "delay", "threshold")
def recurrence_plot(
    x: DataLike,
    *ordered: float,
    reference: DataLike | None = None,
    joint: bool = False,
    **keywords: Unpack[kw.Recurrences],
) -> Result:
    """The recurrence matrix at the size of a picture, as `density`, for a series of any length.

    With a `reference` it holds the cross recurrences, or the `joint` ones.
    """
    return _recurrences("recurrence_plot", x, reference, joint, keywords)


@exposed("dimension", "delay", "threshold")
def recurrence_matrix(
    x: DataLike,
    *ordered: float,
    reference: DataLike | None = None,
    joint: bool = False,
    **keywords: Unpack[kw.Recurrences],
) -> Result:
    """The whole recurrence `matrix`, with the time step of each row and column.

    With a `reference` it holds the cross recurrences, or the `joint` ones.
    """
    return _recurrences("recurrence_matrix", x, reference, joint, keywords)


def _recurrences(
    name: str, x: DataLike, reference: DataLike | None, joint: bool, keywords: kw.Recurrences
) -> Result:
    series = [one_series(x, "x")]
    if reference is not None:
        series.append(one_series(reference, "the reference"))
    if joint:
        common_time(series)
    inputs, is_whole = [data.packed() for data in series], name == "recurrence_matrix"
    with watching(name, keywords) as runner:
        fields = _entrograph.recurrences(inputs, joint, is_whole, keywords, runner)
    return Result(name, {"column": series[0].names[0], **fields})


@exposed()
def line_entropy_rate(x: DataLike, **keywords: Unpack[kw.LineEntropyRate]) -> Result:
    """The entropy rate H2, from the lengths of the diagonal lines of the recurrence plot."""
    return measure("line_entropy_rate", x, keywords)


@exposed()
def recurrence_mutual_information(
    x: DataLike, reference: DataLike, **keywords: Unpack[kw.RecurrenceInformation]
) -> Result:
    """The second-order mutual information of x(t - lag) and reference(t), from recurrences."""
    return compare("recurrence_mutual_information", x, reference, keywords, in_step=True)


@exposed()
def correlation_dimension(x: DataLike, **keywords: Unpack[kw.CorrelationDimension]) -> Result:
    """The correlation dimension D2 as `value`, and the entropy rate H2 as `entropy_rate`."""
    return measure("correlation_dimension", x, keywords)


@exposed()
def correlation_sums(x: DataLike, **keywords: Unpack[kw.CorrelationSums]) -> Result:
    """Correlation `sums` for every radius and every dimension up to the largest."""
    return measure("correlation_sums", x, keywords)


@exposed()
def choose_delay(x: DataLike, **keywords: Unpack[kw.Delay]) -> Result:
    """An embedding `delay`: the first minimum of the auto mutual information (`curve`)."""
    return measure("choose_delay", x, keywords)


@exposed()
def choose_dimension(x: DataLike, **keywords: Unpack[kw.Dimension]) -> Result:
    """An embedding `dimension`, from the share of false nearest neighbours (`curve`)."""
    return measure("choose_dimension", x, keywords)
