"""Python and the command line give the same bits. ENTROGRAPH_BINARY names the program."""

import json
import os
import subprocess

import pytest

import entrograph as eg

BINARY = os.environ.get("ENTROGRAPH_BINARY")
pytestmark = pytest.mark.skipif(not BINARY, reason="ENTROGRAPH_BINARY is not set")

CASES = {
    "discover --max-lag 1 --seed 5": lambda d: eg.discover(d, max_lag=1, seed=5),
    "mi --source a --target c --given b --lag 1 --test --seed 5": lambda d: eg.independence_test(
        d["a"], d["c"], d["b"], lag=1, seed=5
    ),
    "te --source b --target c --history 2 --shuffles 19": lambda d: eg.transfer_entropy(
        d["b"], d["c"], history=2, shuffles=19
    ),
    "entropy sample -m 3 -r 0.4": lambda d: eg.sample_entropy(d, m=3, r=0.4),
    "entropy fuzzy": eg.fuzzy_entropy,
    "entropy permutation --order 4": lambda d: eg.permutation_entropy(d, order=4),
    "recurrence --threshold 1": lambda d: eg.rqa(d, threshold=1),
    "nonlinearity --count 19 --seed 5": lambda d: eg.nonlinearity(d, count=19, seed=5),
}


@pytest.mark.parametrize("command", CASES)
def test_same_bits(command, chain, tmp_path):
    path = tmp_path / "chain.csv"
    chain.to_pandas().to_csv(path, index=False)
    arguments = [BINARY, *command.split(), "--json", "--", path]
    document = json.loads(subprocess.run(arguments, check=True, stdout=subprocess.PIPE).stdout)
    ours = CASES[command](chain).to_dict()
    assert ours == {name: document[name] for name in ours}


FIGURES = {
    "entropy multiscale": eg.multiscale_entropy,
    "entropy sample --window 100": lambda d: eg.sample_entropy(d, window=100),
    "te --source a --target b --max-lag 3": lambda d: eg.transfer_entropy(
        d["a"], d["b"], max_lag=3
    ),
    "mi --source a --target b --local": lambda d: eg.mutual_information(d["a"], d["b"], local=True),
    "nonlinearity --count 19": lambda d: eg.nonlinearity(d, count=19),
    "network": eg.network,
}


@pytest.mark.parametrize("command", FIGURES)
def test_same_figure(command, chain, tmp_path):
    path, figure = tmp_path / "chain.csv", tmp_path / "figure.svg"
    chain.to_pandas().rename_axis("step").to_csv(path, index_label="time")
    subprocess.run([BINARY, *command.split(), "--plot", figure, "--", path], check=True)
    assert FIGURES[command](eg.read(path)).figure().svg() == figure.read_text("utf-8")
