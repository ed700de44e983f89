"""The tables, in the order in which they are printed."""

from pathlib import Path

import agreement
import interfaces
import recordings
import scaling
import targets
from breadth import coupling, figures, files, formats, phase_space, regularity, surrogates, symbols
from harness import Check, Race, Table


def tables(folder: Path | None, slow: bool) -> list[Table]:
    races = {
        "Targets": targets.rows(folder, slow),
        "Shared information": coupling.ROWS,
        "Regularity": regularity.ROWS,
        "Symbols and fits": symbols.ROWS,
        "Phase space": phase_space.ROWS,
        "Surrogates": surrogates.ROWS,
        "Files": files.ROWS + formats.ROWS,
        "Figures": figures.ROWS,
        "Real series": recordings.races(folder) if folder else [],
    }
    checks = agreement.checks(folder) + (recordings.checks(folder) if folder else [])
    return [
        *(Table(title, Race.HEADINGS, rows) for title, rows in races.items()),
        Table("Agreement", Check.HEADINGS, checks),
        Table("Scaling", scaling.Growth.HEADINGS, scaling.ROWS),
        Table("Interfaces", interfaces.Function.HEADINGS, interfaces.rows()),
    ]
