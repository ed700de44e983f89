"""Input that is easily misread gives the right result, or a refusal with the remedy."""

import pickle

import numpy as np
import pandas as pd
import pytest
import xarray as xr

import entrograph as eg


def noise(*shape):
    return np.random.default_rng(0).normal(size=shape)


@pytest.mark.parametrize(
    "function", [eg.permutation_entropy, eg.discover, eg.network, eg.surrogates, eg.detrend]
)
def test_channels_by_time_are_refused(function):
    for values in (
        noise(64, 500),
        noise(128, 5000),
        noise(500, 64).T,
        noise(1, 50),
        list(noise(3, 300)),
    ):
        with pytest.raises(ValueError, match=r"\.T.*DataFrame.*Data"):
            function(values)


def test_surrogates_are_not_measured_across_each_other(x):
    for count in 99, 399:
        with pytest.raises(ValueError, match=r"\.T"):
            eg.sample_entropy(eg.surrogates(x, method="shuffle", count=count))


def test_grids_have_more_points_than_steps():
    assert len(eg.network(noise(500, 1000), estimator="gaussian", density=1e-3).nodes) == 1000
    for shape in (750, 2000), (750, 5000), (500, 1000):
        # The level is checked after the shape, and spares the work.
        with pytest.raises(ValueError, match=r"^alpha"):
            eg.discover(noise(*shape), alpha=2)


def test_wide_tables_are_taken_if_plausible_or_meant():
    for table in noise(1000, 200).T, eg.Data(noise(8, 1000)), pd.DataFrame(noise(8, 1000)):
        assert eg.permutation_entropy(table).value.shape == (1000,)
    with pytest.raises(ValueError, match=r"\.T"):
        eg.Data(noise(3, 300), list("abc"))


def test_series_with_different_indexes_are_not_paired(x, y):
    a, b = pd.Series(x), pd.Series(y)
    for first, second in [
        (a, b.sample(frac=1, random_state=0)),
        (a.set_axis(a.index + 1600), b.set_axis(b.index + 1601)),
        (a[:-1], a[1:]),
        (a.rename(str), b.rename(str)[::-1]),
        (xr.DataArray(a[:-1]), xr.DataArray(b[1:])),
    ]:
        for call in eg.mutual_information, eg.joint_rqa, lambda p, q: eg.Data({"p": p, "q": q}):
            with pytest.raises(ValueError, match=r"to_numpy\(\).*lag="):
                call(first, second)
    assert eg.mutual_information(a, b) == eg.mutual_information(a, y) == eg.mutual_information(x, y)
    assert eg.divergence(a[:200], a[200:]) == eg.divergence(x[:200], x[200:])


def test_steps_absent_from_a_numeric_index_are_not_closed_up(x):
    steps = np.arange(len(x))
    for index in steps, steps[::-1], steps * 4 + 1600, steps / 250:
        series = pd.Series(x, index)
        assert eg.permutation_entropy(series) == eg.permutation_entropy(x)
        with pytest.raises(ValueError, match="skips steps"):
            eg.permutation_entropy(series.mask(steps == 7).dropna())
    for labels in steps // 12, steps % 100:
        assert eg.permutation_entropy(pd.Series(x, labels)) == eg.permutation_entropy(x)


def test_a_time_column_is_no_variable(x, y, tmp_path):
    frame = pd.DataFrame({"x": x, "time": np.arange(len(x)) / 4, "y": y})
    frame.to_csv(tmp_path / "timed.csv", index=False)
    expected = eg.permutation_entropy(eg.read(tmp_path / "timed.csv"), window=200)
    assert eg.permutation_entropy(frame, window=200) == expected
    assert eg.permutation_entropy(eg.Data(frame)).column.tolist() == ["x", "time", "y"]
    with pytest.raises(ValueError, match=r"'time'.*evenly"):
        eg.permutation_entropy(frame.drop(7).reset_index(drop=True))


def test_a_list_of_series_is_their_table(x, y):
    z = noise(len(x), 2)
    for function in eg.mutual_information, eg.transfer_entropy:
        expected = function(x, y, given=z)
        for given in list(z.T), z.T.tolist(), z.tolist(), (pd.Series(z[:, 0]), eg.Data(z[:, 1])):
            assert function(x, y, given=given) == expected
        assert function(x, y, given=[z[:, 0]]) == function(x, y, given=z[:, 0])
        assert function(x, y, given=[]) == function(x, y)


def test_refusals_name_no_rust_types(x, y):
    whole = "a whole number, 0 or more$"
    with pytest.raises(ValueError, match=f"^lag.*{whole}"):
        eg.mutual_information(x, y, lag=-1)
    with pytest.raises(TypeError, match=f"^m.*{whole}"):
        eg.sample_entropy(x, 2.0)
    with pytest.raises(ValueError, match=f"^seed.*{whole}"):
        eg.surrogates(x, seed=-1)
    with pytest.raises(TypeError, match=r"^r.*a number$"):
        eg.sample_entropy(x, r="wide")


def test_data_convert_and_index_like_their_values(pair, x):
    pd.testing.assert_series_equal(pd.Series(pair["x"]), pd.Series(x))
    pd.testing.assert_frame_equal(pd.DataFrame(pair), pd.DataFrame(pair.values))
    assert np.asarray(pair).shape == (len(pair), 2) == (400, 2)
    assert list(pair["x"]) == list(pair[:, 0]) == list(x)
    assert pair["x"][-1] == x[-1]
    assert "x" in pair
    np.testing.assert_array_equal(pair[["y", "x"]][100::2], pair.values[100::2, ::-1])


def test_a_slice_keeps_mask_trials_and_times(x):
    series = pd.Series(x, pd.date_range("1990", periods=len(x), freq="MS"))
    mask, trials = x > 2, np.arange(len(x)) // 70
    part = eg.Data(series, mask=mask, trials=trials)[100::2]
    same = eg.Data(series[100::2], mask=mask[100::2], trials=trials[100::2])
    assert eg.permutation_entropy(part, window=75) == eg.permutation_entropy(same, window=75)


def test_a_field_of_all_links_is_an_array(graph):
    assert graph.links.source.tolist() == [link.source for link in graph.links]
    assert pickle.loads(pickle.dumps(graph.links)) == graph.links
    assert not hasattr(graph.links, "sauce")
    empty = eg.discover(noise(100, 2), max_lag=1, estimator="gaussian", alpha=1e-9)
    assert empty.links.p_value.shape == (0,)


def test_the_gaussian_test_says_that_it_ran_no_shuffles(x, y):
    result = eg.independence_test(x, y, estimator="gaussian", k=4, shuffles=100)
    assert result.shuffles == 0
    assert result.p_value == eg.independence_test(x, y, estimator="gaussian").p_value


def test_keywords_without_effect_are_refused(x, y):
    for words, call in [
        ("bins is for the encoding", lambda: eg.shannon_entropy(x, bins=16)),
        ("bins is for the encoding", lambda: eg.block_entropy(x, bins=4, window=200)),
        ("order is for the encoding", lambda: eg.redundancy(x, order=3, max_lag=2)),
        ("theiler is for", lambda: eg.mutual_information(x, y, estimator="gaussian", theiler=5)),
        ("block is for the method", lambda: eg.surrogates(x, block=10)),
        ("block is for", lambda: eg.surrogate_test(eg.sample_entropy, x, block=10)),
        ("a is for the process", lambda: eg.simulate("henon", 100, a=0.5)),
    ]:
        with pytest.raises(ValueError, match=words):
            call()
    assert eg.divergence(x, y, bins=8).params.bins == 8
    assert eg.surrogates(x, method="shuffle", count=2, iterations=5).shape == (2, len(x))


def test_a_level_that_no_p_value_could_reach_is_refused(pair):
    for call in [
        lambda: eg.discover(pair, alpha=1e-8),
        lambda: eg.discover(pair, search_alpha=1e-8),
        lambda: eg.network(pair, alpha=1e-8),
        lambda: eg.network(pair, max_lag=2, shuffles=19),
    ]:
        with pytest.raises(ValueError, match="reach"):
            call()
    assert eg.discover(pair, alpha=1e-8, estimator="gaussian").links
