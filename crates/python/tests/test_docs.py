import doctest
import re
import subprocess
import sys
from pathlib import Path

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
