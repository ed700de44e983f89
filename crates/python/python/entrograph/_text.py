"""Results as text."""

from collections.abc import Mapping, Sequence
from typing import Any

MAX_ROWS = 30
_BOOKKEEPING = ("format", "version")


def _cell(value: Any) -> str:
    if value is None:
        return "-"
    return f"{value:.6g}" if isinstance(value, float) else str(value)


def heading(kind: str, fields: Mapping[str, Any]) -> str:
    """``kind(field=value, ...)``, without the settings that were left open."""
    shown = (
        f"{name}={value!r}" if isinstance(value, str | None) else f"{name}={_cell(value)}"
        for name, value in fields.items()
        if (value is not None or name == "value") and name not in _BOOKKEEPING
    )
    return f"{kind}({', '.join(shown)})"


def table(records: Sequence[Mapping[str, Any]], more: int = 0) -> str:
    """Aligned columns. What is the same in all rows is said once, below them."""
    if not records:
        return "(none)"
    names = dict.fromkeys(name for record in records for name in record)
    columns = {name: [_cell(record.get(name)) for record in records] for name in names}
    # The leading fields identify a row and give its value, so they always stay.
    settings = list(columns)[5:] if len(records) > 1 else []
    constant = {name: columns.pop(name)[0] for name in settings if len(set(columns[name])) == 1}
    cells = [[name, *column[:MAX_ROWS]] for name, column in columns.items()]
    widths = [max(map(len, column)) for column in cells]
    lines = ["  ".join(map(str.rjust, row, widths)) for row in zip(*cells, strict=True)]
    if more or len(records) > MAX_ROWS:
        lines.append("... (to_pandas() has every row)")
    shared = ", ".join(f"{name}={cell}" for name, cell in constant.items() if cell != "-")
    return "\n".join([*lines, f"in each: {shared}"] if shared else lines)
