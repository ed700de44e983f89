"""The signatures, types and help agree with the compiled module and the Rust structs."""

import inspect
import re
import subprocess
import sys
import types
import typing

import pytest
import rust_structs

import entrograph as eg
from entrograph import _entrograph

EXPOSED = [name for name in eg.__all__ if hasattr(getattr(eg, name), "__wrapped__")]
STRUCTS, ENUMS = rust_structs.structs(), rust_structs.enums()
SCALARS = {"usize": int, "u8": int, "Seed": int, "f64": float, "bool": bool, "String": str}


def keyword_class(name):
    return typing.get_args(getattr(eg, name).__annotations__["keywords"])[0]


def rust_types(struct):
    found = {}
    for field, (kind, _, is_flat) in STRUCTS[struct].items():
        found |= rust_types(rust_structs.path_of(kind, STRUCTS)) if is_flat else {field: kind}
    return found


def agrees(annotation, rust):
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if inner := re.fullmatch(r"Option<(.*)>", rust):
        return origin in (typing.Union, types.UnionType) and agrees(arguments[0], inner[1])
    if inner := re.fullmatch(r"Vec<(.*)>", rust):
        return origin is not None and agrees(arguments[0], inner[1])
    return annotation is SCALARS[rust] if rust in SCALARS else set(arguments) == ENUMS[rust]


def test_every_measure_is_a_function():
    assert set(_entrograph.measures()) <= set(EXPOSED)


@pytest.mark.parametrize("name", EXPOSED)
def test_keywords_are_those_of_the_rust_struct(name):
    keywords = keyword_class(name)
    typed = {key.rstrip("_"): kind for key, kind in keywords.__annotations__.items()}
    own = {key for key, kind in typed.items() if typing.get_origin(kind) is typing.Annotated}
    assert typed.keys() - own == _entrograph.defaults(name).keys() - own
    rust = {}
    for struct in keywords.__doc__.split():
        rust |= rust_types(struct)
    assert [key for key in typed.keys() - own if not agrees(typed[key], rust[key])] == []


def test_help_is_that_of_the_rust_structs():
    is_fresh = rust_structs.HELP_FILE.read_text() == rust_structs.help_text()
    assert is_fresh, "run python crates/python/tests/rust_structs.py"


@pytest.mark.parametrize("name", eg.__all__)
def test_everything_is_documented(name):
    doc = inspect.getdoc(getattr(eg, name))
    assert doc
    if name in EXPOSED:
        for keyword in keyword_class(name).__annotations__:
            assert re.search(rf"^{keyword} : .*\n    \S", doc, re.M), keyword


def test_signatures_show_the_defaults_of_the_library():
    assert str(inspect.signature(eg.sample_entropy)).startswith("(x, m=2, r=0.2, *, tolerance=None")
    assert str(inspect.signature(eg.permutation_entropy)).startswith("(x, order=3, delay=1, *")
    assert str(inspect.signature(eg.mutual_information)).startswith("(x, y, given=None, lag=0,")
    assert str(inspect.signature(eg.transfer_entropy)).startswith("(source, target, lag=1, hist")


def test_keywords_may_be_given_by_position(x):
    assert eg.sample_entropy(x, 3, 0.4) == eg.sample_entropy(x=x, m=3, r=0.4)
    with pytest.raises(TypeError, match="multiple values"):
        eg.sample_entropy(x, 3, m=3)
    with pytest.raises(TypeError, match="too many"):
        eg.sample_entropy(x, 3, 0.4, 1)


def test_stub_matches_the_compiled_module():
    command = [sys.executable, "-m", "mypy.stubtest", "entrograph._entrograph"]
    config = ["--mypy-config-file", rust_structs.CRATES / "python/pyproject.toml"]
    done = subprocess.run(command + config, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_numpy_is_the_only_import():
    optional = {"pandas", "xarray", "networkx", "distributed"}
    code = f"import sys, entrograph; assert not {optional} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", code], check=True)
