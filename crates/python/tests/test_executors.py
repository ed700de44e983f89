"""Graphs, networks and windows on executors have the bits of one process."""

import multiprocessing
import os
import pickle
import signal
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest
from distributed import Client, LocalCluster

import entrograph as eg
from entrograph import _executors

WIDE = eg.Data(np.random.default_rng(2).standard_normal((60, 300)))
STUDIES = {
    "graph": lambda data, **run: eg.discover(data, max_lag=1, shuffles=19, seed=3, **run),
    "fdr": lambda data, **run: eg.discover(data, estimator="gaussian", fdr=True, **run),
    "network": lambda data, **run: eg.network(WIDE, density=0.01, **run),
    "tested network": lambda data, **run: eg.network(data, measure="transfer_entropy", **run),
    "windows": lambda data, **run: eg.sample_entropy(data, window=100, step=2, **run),
    "crossed": lambda data, **run: eg.cross_rqa(data["a"], data["b"], window=100, **run),
    "graphs": lambda data, **run: eg.discover(data, estimator="gaussian", window=150, **run),
}


def processes():
    return ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        yield client


@pytest.fixture(scope="module", params=["threads", "processes", "dask"])
def executor(request):
    if request.param == "dask":
        yield request.getfixturevalue("client")
    else:
        with ThreadPoolExecutor(2) if request.param == "threads" else processes() as pool:
            yield pool


@pytest.fixture(scope="module")
def expected(chain):
    return {name: study(chain) for name, study in STUDIES.items()}


@pytest.mark.parametrize("name", STUDIES)
def test_same_bits(name, executor, chain, expected):
    assert STUDIES[name](chain, executor=executor) == expected[name]


def test_errors_are_those_of_one_process(executor, chain):
    with pytest.raises(ValueError, match=r"^m is 0"):
        eg.sample_entropy(chain, m=0, window=100, executor=executor)
    with pytest.raises(ValueError, match="too few samples"):
        eg.sample_entropy(chain, window=2, step=100, executor=executor)
    with pytest.raises(ValueError, match="give a window"):
        eg.sample_entropy(chain, executor=executor)


def killer(pids):
    """A progress function that kills the processes once a third of the work is done."""

    def report(done, total):
        while pids and 3 * done > total:
            os.kill(pids.pop(), signal.SIGTERM if os.name == "nt" else signal.SIGKILL)

    return report


def test_dask_workers_hold_one_copy_of_the_data_until_the_end(client, chain):
    def copies(dask_worker):
        return [id(plugin) for name, plugin in dask_worker.plugins.items() if "entrograph" in name]

    seen = []
    STUDIES["fdr"](chain, executor=client, progress=lambda *_: seen.append(client.run(copies)))
    assert [len(ids) for ids in seen[0].values()] == [1, 1]
    assert all(later == seen[0] for later in seen)
    assert not any(client.run(copies).values())


@pytest.mark.parametrize("victims", [1, 2])
def test_dask_workers_are_killed_midway(victims, client, chain, expected):
    client.wait_for_workers(2)
    pids = list(client.run(os.getpid).values())[:victims]
    assert STUDIES["graph"](chain, executor=client, progress=killer(pids)) == expected["graph"]
    assert not pids


def test_a_pool_worker_is_killed_midway(chain, expected):
    with processes() as pool:
        report = killer([pool.submit(os.getpid).result()])
        with pytest.warns(RuntimeWarning, match="a worker died"):
            assert STUDIES["graph"](chain, executor=pool, progress=report) == expected["graph"]


class Measured(Executor):
    """Runs tasks in place, after a round trip through pickle, and notes their sizes."""

    def __init__(self):
        self.sizes = []

    def submit(self, *task):
        message, future = pickle.dumps(task), Future()
        self.sizes.append(len(message))
        function, *arguments = pickle.loads(message)
        future.set_result(function(*arguments))
        return future


def test_tasks_do_not_carry_the_data(chain):
    executor, reads = Measured(), _executors._load.cache_info().misses
    eg.sample_entropy(chain, window=101, executor=executor)
    assert max(executor.sizes) < chain.values.nbytes / 10
    assert _executors._load.cache_info().misses == reads + 1


def test_workers_that_cannot_see_the_file_get_the_data(chain, expected, monkeypatch, tmp_path):
    monkeypatch.setattr(_executors, "_load", lambda *_: (tmp_path / "absent").read_bytes())
    assert STUDIES["fdr"](chain, executor=Measured()) == expected["fdr"]
