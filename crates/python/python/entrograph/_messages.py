"""Refusals and notices in the words of Python, and not those of Rust or the command line."""

import difflib
import re
from collections.abc import Mapping
from typing import Any

from ._keywords import Read

# How the compiled module ends its refusal of a keyword that does not fit a Rust number type.
_RUST_TYPE = re.compile(r"(?<=, expected )(usize|u\d+|f64)$")
_OPTION = re.compile(
    r"(?<![^ (])--([a-z-]+)"
    r"(?: (yes|no|dmy|mdy|comma|point|year|month|-?(?i:inf\w*)|[A-Z][A-Z=:]+)\b)?"
)
_HYPHENATED = re.compile(r"unknown variant `(\w+-[\w-]+)`")

# What to do in place of a keyword that belongs to another function.
_ELSEWHERE = {
    "trials": "Trials belong to the data: pass entrograph.Data(values, trials=labels).",
    "mask": "A mask belongs to the data: pass entrograph.Data(values, mask=left_out).",
    "months": "Choose a season with entrograph.read(path, months=), or pass "
    "entrograph.Data(values, mask=other_months, mask_scope='target').",
    "anomalies": "Pass entrograph.anomalies(values), or entrograph.read(path, anomalies=True).",
    "detrend": "Pass entrograph.detrend(values), or entrograph.read(path, detrend=True).",
    "encoding": "It is for the entropies of symbols, such as shannon_entropy. Shared information "
    "takes estimator=, such as 'binned', 'ordinal' or 'discrete'.",
    "estimator": "It is for shared information, such as mutual_information. The entropies of "
    "symbols take encoding=, and differential_entropy counts neighbours.",
}
_ELSEWHERE |= {"trial": _ELSEWHERE["trials"], "mask_scope": _ELSEWHERE["months"]}


def with_keywords(text: str) -> str:
    """`text`, with the file reader's keywords in place of its command line options."""

    def keyword(found: re.Match[str]) -> str:
        name = "from_" if found[1] == "from" else found[1].replace("-", "_")
        if name not in Read.__annotations__:
            return found[0]
        if found[2]:
            return f"{name}='{found[2]}'"
        return f"{name}=True" if Read.__annotations__[name] is bool else f"{name}="

    return _OPTION.sub(keyword, text)


def reword(error: Exception, given: Mapping[str, Any]) -> None:
    """Rewrites the refusal of a call with the keywords `given`."""
    text = with_keywords(str(error))
    if found := _RUST_TYPE.search(text):
        wanted = "a number" if found[0] == "f64" else "a whole number, 0 or more"
        text = text[: found.start()] + wanted
    elif text.startswith("window is 0") and given.get("window") is None:
        text = "window is needed with step, which is the distance between windows; give window="
    if text != str(error):
        error.args = (text,)


def respelled(error: Exception, arguments: Any) -> Any:
    """The `arguments` with underscores in the choice that `error` refuses for its hyphens.

    None if that would not help.
    """
    found = _HYPHENATED.search(str(error))
    if found is None or f"`{found[1].replace('-', '_')}`" not in str(error):
        return None
    changed = []

    def mended(value: Any) -> Any:
        if isinstance(value, str) and value == found[1]:
            changed.append(value)
            return value.replace("-", "_")
        if type(value) is dict:
            return {name: mended(item) for name, item in value.items()}
        return tuple(map(mended, value)) if type(value) is tuple else value

    arguments = mended(arguments)
    return arguments if changed else None


def unknown(function: str, given: Mapping[str, Any], known: frozenset[str]) -> TypeError:
    """The refusal of the first keyword that is not `known`."""
    name = next(name for name in given if name not in known)
    hint = "".join(f" Did you mean '{near}'?" for near in difflib.get_close_matches(name, known, 1))
    if name in _ELSEWHERE and function not in ("read", "describe", "simulate"):
        hint = f" {_ELSEWHERE[name]}"
    if function == "surrogate_test":
        hint += " The keywords of the measure go in settings={...}."
    listed = ", ".join(sorted(known))
    return TypeError(f"{function}() has no keyword '{name}'.{hint} It takes: {listed}")
