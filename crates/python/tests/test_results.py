import copy
import inspect
import math
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

import entrograph as eg
from entrograph import _entrograph

CALLS = {
    **{name: {} for name in _entrograph.measures()},
    "recurrence_plot": {},
    "recurrence_matrix": {},
    "information_storage": {},
    "lag_functions": {"max_lag": 2},
    "redundancy": {},
    "linear_redundancy": {"max_lag": 3},
    "nonlinearity": {"count": 19, "max_lag": 2},
    "mutual_information": {"local": True},
    "independence_test": {"shuffles": 19},
    "transfer_entropy": {"max_lag": 3},
    "discover": {"max_lag": 1, "estimator": "gaussian"},
}


def call(name, x, y):
    function = getattr(eg, name)
    second = list(inspect.signature(function).parameters.values())[1]
    takes_two = second.name in ("reference", "y", "target")
    return function(*([x, y] if takes_two else [x]), **CALLS[name])


@pytest.mark.parametrize("name", CALLS)
def test_every_result_prints_pickles_and_converts(name, x, y):
    result = call(name, x, y)
    assert repr(result).startswith((name, "Graph", "mutual_information"))
    assert pickle.loads(pickle.dumps(result)) == result == copy.deepcopy(result)
    assert len(result.to_pandas()) >= 1
    svg = result._repr_svg_()
    assert svg is None or ElementTree.fromstring(svg).tag.endswith("svg")


@pytest.mark.parametrize("name", CALLS)
@pytest.mark.parametrize("values", [[], [1.0], [2.0] * 60, [np.nan] * 60, [1e308, -1e308] * 30])
def test_awkward_data_give_an_answer_or_a_value_error(name, values):
    try:
        result = call(name, values, values[::-1])
    except ValueError as error:
        assert str(error)
    else:
        assert "nan" not in repr(result.to_dict()).replace("dominan", "")


def test_sample_entropy_equals_a_plain_count(x):
    def matches(length):
        templates = np.lib.stride_tricks.sliding_window_view(x, length)[: len(x) - 2]
        close = np.abs(templates[:, None] - templates).max(axis=2) <= 0.3
        return close.sum() - len(templates)

    expected = -math.log(matches(3) / matches(2))
    assert float(eg.sample_entropy(x, tolerance=0.3)) == pytest.approx(expected, abs=1e-12)


def test_gaussian_information_equals_its_closed_form(x, y):
    expected = -0.5 * math.log(1 - np.corrcoef(x[:-1], y[1:])[0, 1] ** 2)
    found = eg.mutual_information(x, y, lag=1, estimator="gaussian")
    assert float(found) == pytest.approx(expected, abs=1e-12)


def test_transfer_entropy_has_a_direction(x, y):
    assert float(eg.transfer_entropy(x, y)) > 0.1 > float(eg.transfer_entropy(y, x))
    assert eg.independence_test(x[:-1], y[1:], y[:-1], shuffles=39, seed=2).p_value == 1 / 40


def test_integers_are_symbols():
    symbols = np.arange(400) % 4
    found = eg.mutual_information(symbols, symbols // 2, estimator="discrete", unit="bits")
    assert float(found) == pytest.approx(1)
    renyi = eg.mutual_information(symbols, symbols // 2, estimator="discrete", unit="bits", q=2)
    assert (renyi.q, float(renyi)) == (2, pytest.approx(1))


def test_an_undefined_value_says_why(x):
    result = eg.sample_entropy(x, r=1e-9)
    assert result.value is None and result.reason
    with pytest.raises(ValueError, match="undefined"):
        float(result)
    channels = eg.sample_entropy({"full": x, "empty": x * np.nan})
    assert np.isnan(channels.value).tolist() == [False, True]
    assert "too few samples" in channels["empty"].reason


def test_results_convert_like_numbers(x):
    result = eg.permutation_entropy(x)
    assert np.array([result, result], float).tolist() == [result.value] * 2
    assert float(eg.permutation_entropy(x[:, None])) == result.value
    assert f"{result:.2f}" == f"{result.value:.2f}"
    with pytest.raises(TypeError, match="determinism"):
        float(eg.rqa(x))
    with pytest.raises(AttributeError, match="samples"):
        _ = result.nothing


def test_windows_equal_calls_on_slices(pair, x, y):
    windows = eg.sample_entropy(pair, window=200, step=100)
    assert windows.start.tolist() == [0, 100, 200]
    assert windows.value.tolist() == [
        eg.sample_entropy(pair.values[start : start + 200]).value.tolist()
        for start in windows.start
    ]
    assert windows.to_pandas().column.tolist() == ["x", "y"] * 3
    crossed = eg.cross_sample_entropy(x, y, window=200)
    assert crossed[1].result == eg.cross_sample_entropy(x[100:300], y[100:300])
    graphs = eg.discover(pair, max_lag=1, estimator="gaussian", window=200)
    assert all(window.link("x", "y", 1).significant for window in graphs)


def test_surrogates_are_rows(pair, x):
    drawn = eg.surrogates(x, method="iaaft", count=3, iterations=10, seed=1)
    assert drawn.shape == (3, len(x))
    assert (np.sort(drawn) == np.sort(x)).all() and not np.array_equal(drawn[0], drawn[1])
    assert eg.surrogates(pair, "shuffle", 3).shape == (3, len(x), 2)


def test_chaos_differs_from_its_surrogates():
    chaos = eg.simulate("logistic", 300)
    test = eg.surrogate_test(eg.permutation_entropy, chaos, {"order": 4}, tail="lower", count=19)
    assert (test.p_value, test.order, test.null.shape) == (1 / 20, 4, (19,))


def test_recurrence_matrix_equals_a_plain_one(x):
    found = eg.recurrence_matrix(x, dimension=1, threshold=0.5, main_diagonal=True).matrix
    assert np.array_equal(found, np.abs(x[:, None] - x) <= 0.5)


def test_graph_finds_the_chain(graph):
    found = {(link.source, link.target, link.lag) for link in graph.links}
    assert found == {("a", "b", 0), ("a", "b", 1), ("b", "c", 1), ("c", "d", 1), ("d", "e", 1)}
    assert len(graph.tested) == 5 * 5 * 2 + 10
    assert eg.Graph.from_json(graph.to_json()) == graph


def test_a_graph_without_links_still_has_columns(chain):
    table = eg.discover(chain, estimator="gaussian", forbid=["*:*", "*:*:0"]).to_pandas()
    assert table[["source", "target", "lag", "mit"]].empty


def test_graph_converts_to_networkx_and_tigramite(graph):
    link = graph.link("b", "c", 1)
    edges = graph.to_networkx()
    assert edges["b"]["c"][1]["weight"] == link.mit
    assert edges.has_edge("b", "a", 0) and not edges.has_edge("b", "a", 1)
    arrays = graph.to_tigramite()
    assert (arrays["graph"][1, 2, 1], arrays["graph"][2, 1, 1]) == ("-->", "")
    assert arrays["graph"][0, 1, 0] == arrays["graph"][1, 0, 0] == "o-o"
    assert (arrays["val_matrix"][1, 2, 1], arrays["p_matrix"][1, 2, 1]) == (link.mit, link.p_value)


def test_network_converts_and_saves(chain, tmp_path):
    network = eg.network(chain, density=0.3, max_lag=1)
    assert network.to_networkx().number_of_edges() == len(network.to_pandas()) == 3
    assert network.nodes.column("degree").sum() == 6
    assert pickle.loads(pickle.dumps(network)) == network
    for ending in "csv", "graphml", "json", "svg":
        network.save(tmp_path / f"network.{ending}")
        assert network.links[0].source in (tmp_path / f"network.{ending}").read_text()


def test_figures_are_saved(graph, chain, pair, x, y, tmp_path):
    graph.save(tmp_path / "graph.png")
    assert (tmp_path / "graph.png").read_bytes().startswith(b"\x89PNG")
    graph.report(tmp_path / "graph.html", chain)
    assert "<svg" in (tmp_path / "graph.html").read_text("utf-8")
    for figure in [
        graph.figure("time_series"),
        graph.figure("lags"),
        eg.rqa(pair).figure("laminarity"),
        eg.rqa(pair, window=100).figure(),
        eg.multiscale_entropy(pair).figure(),
        eg.complexity_entropy(pair).figure(),
        eg.correlation_dimension(eg.simulate("henon", 1000)["x"]).figure(),
        eg.recurrence_plot(x).figure(),
        eg.choose_delay(x).figure(),
        eg.redundancy(x, max_lag=3).figure(),
        eg.network(chain).figure("strength"),
        eg.network(chain, window=150).figure(),
        eg.discover(pair, estimator="gaussian", window=200).figure(),
        eg.lag_functions(pair, 2).figure(),
        eg.transfer_entropy(x, y, max_lag=2).figure(),
        eg.transfer_entropy(x, y, shuffles=19).figure(),
        eg.transfer_entropy(x, y, local=True).figure(),
    ]:
        assert ElementTree.fromstring(figure.svg()).tag.endswith("svg")
    with pytest.raises(ValueError, match="no figure"):
        eg.sample_entropy(x).figure()


def test_a_field_read_alone_is_that_of_the_whole_result(pair, x, y):
    gappy = np.c_[x, np.full(len(x), np.nan)]
    for call in [
        lambda: eg.sample_entropy(x),
        lambda: eg.rqa(pair),
        lambda: eg.sample_entropy(gappy),
        lambda: eg.permutation_entropy(x, window=100),
        lambda: eg.permutation_entropy(pair, window=100),
        lambda: eg.transfer_entropy(x, y, shuffles=19),
    ]:
        whole = pickle.loads(pickle.dumps(call()))
        for name in "value", "samples", "determinism", "p_value", "start", "unit":
            np.testing.assert_equal(getattr(call(), name, None), getattr(whole, name, None))
