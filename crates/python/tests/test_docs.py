import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from unittest.mock import MagicMock

import numpy as np
import pytest

import entrograph as eg

ROOT = Path(__file__).resolve().parents[3]
PAGE = ROOT / "docs/python.md"


@pytest.mark.parametrize("page", [PAGE, ROOT / "README.md"])
def test_the_examples_of_the_manual_run(page, tmp_path):
    examples = re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
    assert examples
    # With -c, the workers of a cluster do not run the examples again.
    subprocess.run([sys.executable, "-c", "\n".join(examples)], check=True, cwd=tmp_path)


def test_the_manual_names_every_function():
    text = PAGE.read_text("utf-8")
    assert [name for name in eg.__all__ if not re.search(rf"\b{name}\b", text)] == []


def test_the_front_page_example():
    assert doctest.testmod(eg) == (0, 3)


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.M | re.S)


def test_our_side_of_the_page_on_migrating_runs(monkeypatch):
    """The other libraries are left out here; `cargo xtask compare` checks the values."""
    code = "\n".join(block for _, block in blocks("docs/migrating.md"))
    for module in set(re.findall(r"^(?:from|import) (\S+)", code, re.M)) - {"numpy", "entrograph"}:
        monkeypatch.setitem(sys.modules, module, MagicMock())
    exec(code, names := {})
    text = (ROOT / "docs/migrating.md").read_text("utf-8")
    calls = re.findall(r"^\| `[^`]+` \| `([^`]+)` \|", text, re.M)
    assert len(calls) > 30
    for call in calls:
        result = eval(call, names)
        assert np.isfinite(float(result) if isinstance(result, eg.Result) else result).all(), call


@pytest.mark.skipif("ENTROGRAPH_BINARY" not in os.environ, reason="ENTROGRAPH_BINARY is not set")
def test_the_commands_on_pallcacocha_run_on_a_record_of_its_form(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    random = np.random.default_rng(0)
    ages = np.cumsum(random.uniform(0.3, 2, 11_000))
    record = np.c_[np.arange(len(ages)) / 20, ages, random.normal(100, 20, len(ages))]
    header = "notes\n" * 103 + "Depth\tAge (yr BP)\tRed"
    np.savetxt("pallcacocha_red_intensity.txt", record, "%.2f", "\t", header=header, comments="")
    for language, code in blocks("docs/pallcacocha.md"):
        if language == "python":
            exec(code, {})
        else:
            _, *arguments = shlex.split(code.replace("\\\n", ""))
            subprocess.run([os.environ["ENTROGRAPH_BINARY"], *arguments], check=True)
    assert {path.name for path in tmp_path.glob("*.svg")} == {"binned.svg", "pallcacocha.svg"}
