"""Drawing a finished result and saving it, at the same size and resolution on both sides."""

from functools import partial

from harness import Race, sized
from matplotlib.figure import Figure
from series import ar1, pair, scratch_file

import entrograph as eg

_DOTS_PER_INCH = 288


def _local_values(length: int) -> eg.Result:
    x, y = pair(length)
    return eg.mutual_information(x, y, estimator="gaussian", local=True)


def _save(name: str, result: eg.Result) -> None:
    result.figure().save(scratch_file(name))


def _line(name: str, result: eg.Result) -> None:
    figure = Figure((6.7, 4), _DOTS_PER_INCH)
    figure.add_subplot(title="Title", xlabel="time", ylabel="value").plot(result.local, lw=1)
    figure.savefig(scratch_file(name))


def _matrix(result: eg.Result) -> None:
    figure = Figure((6.5, 6.5), _DOTS_PER_INCH)
    axes = figure.add_subplot(title="Title", xlabel="time", ylabel="time")
    axes.imshow(result.density, cmap="Greys", origin="lower")
    figure.savefig(scratch_file("matrix.png"))


ROWS = [
    *(
        Race(
            f"A line figure as {ending.upper()}",
            sized(_local_values, 1000, 100_000),
            partial(_save, f"line.{ending}"),
            {"Matplotlib": partial(_line, f"line.{ending}")},
        )
        for ending in ("svg", "png")
    ),
    Race(
        "A recurrence plot as PNG",
        sized(lambda length: eg.recurrence_plot(ar1(length)), 500, 5000),
        partial(_save, "matrix.png"),
        {"Matplotlib": _matrix},
    ),
]
