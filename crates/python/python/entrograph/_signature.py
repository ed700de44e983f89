"""Gives each function the keywords, defaults and help of its Rust parameter struct."""

import functools
import inspect
import json
import textwrap
from collections.abc import Callable
from inspect import Parameter
from pathlib import Path
from typing import Annotated, Any, ParamSpec, TypeVar, get_args, get_origin

import numpy as np

from . import _entrograph, _messages

P = ParamSpec("P")
R = TypeVar("R")

# The doc comments of the Rust structs, as tests/rust_structs.py extracts them.
_HELP: dict[str, dict[str, Any]] = json.loads(Path(__file__).with_name("_help.json").read_bytes())


def exposed(*ordered: str) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Completes a function that ends in ``**keywords: Unpack[...]``.

    The keywords named here may also be given by position, in place of its ``*ordered``.
    """

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        declared = inspect.signature(function)
        (keywords,) = get_args(declared.parameters["keywords"].annotation)
        signature = _signature(declared, keywords, function.__name__, ordered)
        known = frozenset(signature.parameters)
        lists = [name for name, p in signature.parameters.items() if isinstance(p.default, tuple)]
        own = [p.kind for p in declared.parameters.values()].count(Parameter.POSITIONAL_OR_KEYWORD)

        @functools.wraps(function)
        def call(*args: Any, **given: Any) -> R:
            if not known.issuperset(given):
                raise _messages.unknown(function.__name__, given, known)
            for name in lists:
                if isinstance(given.get(name), str | int | float):
                    given[name] = [given[name]]
            try:
                if ordered and len(args) > own:
                    by_position = dict(zip(ordered, args[own:], strict=False))
                    if len(args) > own + len(ordered) or by_position.keys() & given.keys():
                        signature.bind(*args, **given)  # Raises the usual TypeError.
                    return function(*args[:own], **by_position, **given)
                return function(*args, **given)
            except (TypeError, ValueError) as error:
                # Choices in the command line's spelling cost a second try, and others nothing.
                again = _messages.respelled(error, (args, given))
                if again is None:
                    _messages.reword(error, given)
                    raise
            return call(*again[0], **again[1])

        call.__signature__ = signature  # type: ignore[attr-defined]
        call.__doc__ = f"{inspect.getdoc(function)}\n\n{_keyword_help(signature, keywords)}"
        return call

    return decorate


def _signature(
    declared: inspect.Signature, keywords: Any, name: str, ordered: tuple[str, ...]
) -> inspect.Signature:
    defaults = _entrograph.defaults(name)

    def parameter(keyword: str) -> Parameter:
        default = defaults.get(keyword.rstrip("_"))
        if isinstance(default, np.ndarray | list):
            default = tuple(np.asarray(default).tolist())
        kind = Parameter.POSITIONAL_OR_KEYWORD if keyword in ordered else Parameter.KEYWORD_ONLY
        return Parameter(keyword, kind, default=default)

    typed = keywords.__annotations__
    # The library's own order, and then what Python adds.
    place = {keyword: index for index, keyword in enumerate(defaults)}
    rest = sorted(typed, key=lambda keyword: place.get(keyword.rstrip("_"), len(place)))
    own = [
        p.replace(annotation=Parameter.empty)
        for p in declared.parameters.values()
        if p.name not in ("ordered", "keywords")
    ]
    parameters = own + [parameter(keyword) for keyword in dict.fromkeys([*ordered, *rest])]
    return declared.replace(parameters=sorted(parameters, key=lambda p: p.kind))


def _keyword_help(signature: inspect.Signature, keywords: Any) -> str:
    texts: dict[str, str] = {}
    for struct in (keywords.__doc__ or "").split():
        texts |= _struct_help(struct)
    lines = ["Parameters", "----------"]
    for name in filter(keywords.__annotations__.__contains__, signature.parameters):
        annotation, text = keywords.__annotations__[name], texts.get(name.rstrip("_"), "")
        if get_origin(annotation) is Annotated:
            annotation, text = get_args(annotation)
        lines.append(f"{name} : {_type_name(annotation)}")
        lines.append(textwrap.fill(text, 88, initial_indent="    ", subsequent_indent="    "))
    return "\n".join(lines)


def _struct_help(struct: str) -> dict[str, str]:
    texts: dict[str, str] = {}
    for name, text in _HELP.get(struct, {}).items():
        texts |= _struct_help(text["flatten"]) if isinstance(text, dict) else {name: text}
    return texts


def _type_name(annotation: Any) -> str:
    name = inspect.formatannotation(annotation)
    for module in ("collections.abc.", "concurrent.futures._base.", "entrograph._keywords."):
        name = name.replace(module, "")
    return name
