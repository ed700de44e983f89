"""A call that is nearly right works, or its refusal says what to write."""

import functools
import pickle

import pandas as pd
import pytest

import entrograph as eg


def test_refusals_name_the_remedy(pair, x, y, graph):
    for words, call in [
        ("path of each file", lambda: eg.describe(pair.to_pandas())),
        ("path of each file", lambda: eg.read({"x": x})),
        ("in quotes: '1', '2'", lambda: eg.transfer_entropy(0, 1, data=pair.values)),
        ("in quotes", lambda: eg.transfer_entropy(x, y, data=pair)),
        ("in quotes: 'a', 'b'", lambda: graph.link(1, 2, 1)),
        ("no column 'f'", lambda: graph.link("a", "f", 1)),
        ("test=True", lambda: eg.surrogate_test(eg.transfer_entropy, x)),
        ("each row of", lambda: eg.surrogate_test(lambda v: v.mean(), x)),
        ("as settings", lambda: eg.surrogate_test(functools.partial(eg.sample_entropy, m=3), x)),
        ("go in settings", lambda: eg.surrogate_test(eg.sample_entropy, x, m=3)),
        ("give window=", lambda: eg.sample_entropy(pair, step=20)),
        (r"Data\(values, trials=", lambda: eg.transfer_entropy(x, y, trials=x)),
        (r"Data\(values, mask=", lambda: eg.sample_entropy(x, mask=x > 0)),
        (r"read\(path, months=", lambda: eg.discover(pair, months=[1])),
        (r"anomalies\(values", lambda: eg.discover(pair, anomalies=True)),
        ("takes estimator=", lambda: eg.mutual_information(x, y, encoding="ordinal")),
        ("take encoding=", lambda: eg.shannon_entropy(x, estimator="binned")),
        ("unknown variant `a-b`", lambda: eg.multiscale_entropy(x, method="a-b")),
    ]:
        with pytest.raises((TypeError, ValueError), match=words):
            call()


def test_the_reader_advises_keywords(tmp_path):
    path = tmp_path / "rain.csv"
    path.write_text("time,rain\n0,1\n1,2\n2.7,1\n3.1,5\n7.9,3\n")
    with pytest.raises(ValueError, match=r"resample='WIDTH'.*no_time=True"):
        eg.read(path)
    path.write_text("rain\n1\n2\n-999\n3\n")
    with pytest.warns(UserWarning, match="keep_marks=True"):
        eg.read(path)
    assert "keep_marks=True" in eg.describe(path).notices[0]


def test_a_keyword_of_both_measure_and_surrogates_is_not_guessed(x):
    test = functools.partial(eg.surrogate_test, eg.permutation_entropy, x, count=19, seed=1)
    with pytest.raises(TypeError, match=r"both.*settings=\{'order'"):
        test(order=5, method="autoregressive")
    result = test({"order": 4}, order=2, method="autoregressive")
    assert result.value == eg.permutation_entropy(x, order=4).value
    assert result != test({"order": 4}, order=1, method="autoregressive")


def test_choices_may_be_spelled_as_on_the_command_line(pair, x, graph):
    for call, choice in [
        (lambda c: eg.network(pair, measure=c, density=0.5), "transfer-entropy"),
        (lambda c: eg.multiscale_entropy(x, method=c), "refined-composite"),
        (lambda c: eg.surrogate_test(eg.shannon_entropy, x, {"encoding": c}), "equal-width"),
        (lambda c: eg.simulate(c, 9).values.tolist(), "ar1-pair"),
        (lambda c: graph.figure(c).svg(), "time-series"),
    ]:
        assert call(choice) == call(choice.replace("-", "_"))


def test_windows_are_indexed_by_channel(pair, y):
    windows = eg.sample_entropy(pair, window=200)
    assert windows["y"].value.tolist() == eg.sample_entropy(y, window=200).value.tolist()
    assert isinstance(windows["y"].to_pandas(), pd.DataFrame) and windows["y"].figure().svg()
    with pytest.raises(KeyError, match="x, y"):
        windows["z"]


def test_figures_pickle(pair, x, graph):
    for figure in [
        graph.figure("lags"),
        eg.network(pair, density=1.0).figure(),
        eg.rqa(pair, window=200).figure("laminarity"),
        eg.recurrence_plot(x).figure(),
    ]:
        assert pickle.loads(pickle.dumps(figure)).svg() == figure.svg()


def test_a_result_prints_its_encoding(pair, x):
    assert "encoding='mean'" in repr(eg.shannon_entropy(x))
    assert "encoding=mean" in repr(eg.shannon_entropy(pair))
