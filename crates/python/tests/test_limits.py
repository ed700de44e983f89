import os
import subprocess
import sys
from pathlib import Path

import pytest

import entrograph as eg

FUNCTIONS = [name for name in eg.__all__ if hasattr(getattr(eg, name), "__wrapped__")]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
@pytest.mark.parametrize("name", sorted(set(FUNCTIONS) - {"read", "describe"}))
def test_extreme_keywords_give_an_answer_or_a_refusal_under_a_memory_cap(name):
    command = [sys.executable, Path(__file__).with_name("extremes.py"), name]
    # Each thread's stack and buffers count against the cap.
    threads = {"RAYON_NUM_THREADS": "2", "OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | threads)
    calls = done.stdout.splitlines()
    assert done.returncode == 0 and calls, f"{calls[-1:]}\n{done.stderr}"
