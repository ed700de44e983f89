"""Threads, interrupts, progress and child processes."""

import multiprocessing
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import joblib
import numpy as np
import pytest

import entrograph as eg


def work(seed):
    """Short and long calls, with and without a number of threads."""
    values = np.random.default_rng(seed).standard_normal((6000, 2))
    return [
        eg.sample_entropy(values[:100, 0]),
        eg.sample_entropy(values[:100]),
        eg.sample_entropy(values),
        eg.sample_entropy(values[:100], threads=1),
        eg.discover(values[:200], estimator="gaussian", threads=2),
        eg.discover(values[:200], estimator="gaussian"),
    ]


def endless(**keywords):
    values = np.random.default_rng(0).standard_normal((2, 5000))
    return eg.independence_test(*values, shuffles=1_000_000, **keywords)


def test_threads_do_not_change_the_bits(pair):
    results = [eg.discover(pair, max_lag=1, threads=threads) for threads in (None, 1, 3)]
    assert results[0] == results[1] == results[2]
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(work, range(6))) == list(map(work, range(6)))


def test_ctrl_c_from_another_thread_interrupts():
    # A shell starts background jobs with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer can fire only if the call has released the interpreter lock.
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        endless()


def test_an_exception_in_the_progress_function_stops_the_work():
    with pytest.raises(ZeroDivisionError):
        endless(progress=lambda done, total: 1 / 0)


def test_progress_reaches_the_total(chain, capsys):
    seen = []
    eg.discover(chain, estimator="gaussian", progress=lambda *counts: seen.append(counts))
    assert seen[-1][0] == seen[-1][1] > 0
    eg.discover(chain, estimator="gaussian", progress=True)
    assert "discover: 100%" in capsys.readouterr().err


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_children_of_a_parent_that_has_used_its_threads(method):
    expected = [work(1), work(2)]
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(work, [1, 2]).get(timeout=120) == expected


def test_joblib_workers(x):
    calls = (joblib.delayed(eg.sample_entropy)(x, m) for m in (1, 2))
    assert joblib.Parallel(2)(calls) == [eg.sample_entropy(x, m) for m in (1, 2)]
