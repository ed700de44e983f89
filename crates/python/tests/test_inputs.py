import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import xarray as xr

import entrograph as eg


def unaligned(values):
    return np.frombuffer(b"\0" + values.astype(float).tobytes(), offset=1)


@pytest.mark.parametrize(
    "convert",
    [
        np.ndarray.tolist,
        lambda v: tuple(v.tolist()),
        lambda v: np.repeat(v, 2).astype(float)[::2],
        lambda v: v[::-1].astype(float)[::-1],
        unaligned,
        pd.Series,
        lambda v: pd.Series(v, dtype="Int64"),
        xr.DataArray,
        eg.Data,
        *(lambda v, t=t: v.astype(t) for t in ["u1", "i2", "i8", "f2", "f4", ">f8", "g", "O"]),
    ],
)
def test_any_type_and_layout_gives_the_same_result(convert):
    values = np.random.default_rng(0).integers(0, 20, 300)
    assert eg.sample_entropy(convert(values)) == eg.sample_entropy(values.astype(float))


def test_every_kind_of_missing_value_is_a_gap(x):
    is_gap = np.arange(len(x)) % 50 == 7
    gappy = np.where(is_gap, np.nan, x)
    expected = eg.permutation_entropy(gappy)
    assert expected.samples == len(x) - 2 - 3 * is_gap.sum()
    for same in [
        np.ma.masked_array(x, is_gap),
        pd.Series(x, dtype="Float64").mask(is_gap),
        [None if gap else value for gap, value in zip(is_gap, x, strict=True)],
        eg.Data(x, mask=is_gap),
    ]:
        assert eg.permutation_entropy(same) == expected


def test_no_vector_spans_two_trials(x):
    data = eg.Data(x, trials=np.repeat(["rest", "task", "rest", "task"], 100))
    assert eg.permutation_entropy(data).samples == 4 * 98
    assert eg.transfer_entropy(data, x[::-1], estimator="gaussian").samples == 4 * 99


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory in Linux's unit")
@pytest.mark.parametrize(("order", "copies"), [("F", 0), ("C", 1)])
def test_only_columns_that_are_not_contiguous_are_copied(order, copies):
    code = f"""
import resource, numpy as np, entrograph as eg
peak = lambda: 1024 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
values = np.ones((10_000_000, 2), order="{order}")
before = peak()
eg.permutation_entropy(values)
assert round((peak() - before) / values.nbytes) == {copies}
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_inputs_are_not_changed():
    values = np.asfortranarray(np.random.default_rng(0).random((1000, 2)))
    before = values.copy()
    for adjusted in eg.detrend(values), eg.anomalies(values, 12):
        assert not np.shares_memory(adjusted.values, values)
    assert np.array_equal(values, before)


@pytest.mark.parametrize("rows", [300, 70_000])
@pytest.mark.parametrize(
    "arrange",
    [
        np.ascontiguousarray,
        np.asfortranarray,
        lambda v: v[::-1].copy()[::-1],
        lambda v: v[:, ::-1].copy()[:, ::-1],
        lambda v: np.repeat(v, 2, axis=0)[::2],
        lambda v: np.frombuffer(b" " + v.tobytes(), v.dtype, offset=1).reshape(v.shape),
        lambda v: np.rec.fromarrays([v, v.astype("u1")])["f0"].view(np.ndarray),
        lambda v: v.astype(v.dtype.newbyteorder()),
        np.asmatrix,
    ],
)
@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
def test_tables_of_any_layout_give_the_same_values(arrange, rows):
    whole = np.random.default_rng(0).integers(-9, 9, (rows, 3))
    expected = [float(eg.shannon_entropy(list(column), word_length=2)) for column in whole.T]
    for values in arrange(whole), arrange(whole.astype(float)):
        assert eg.shannon_entropy(values, word_length=2).value.tolist() == expected
        assert np.allclose(eg.anomalies(values, 1).values, whole - whole.mean(axis=0))


def test_a_broadcast_column_is_read_for_each_place(x):
    assert set(eg.sample_entropy(np.broadcast_to(x[:, None], (400, 3))).value) == {
        eg.sample_entropy(x).value
    }


def test_channels_keep_their_names_and_equal_single_calls(x, y):
    expected = [float(eg.sample_entropy(x)), float(eg.sample_entropy(y))]
    rows = np.column_stack([x, y])
    for table, names in [
        (rows, ["1", "2"]),
        (pd.DataFrame(rows), ["0", "1"]),
        ({"a": x, "b": y}, ["a", "b"]),
        (pd.DataFrame({"a": x, "b": y}), ["a", "b"]),
        (xr.Dataset({"a": ("time", x), "b": ("time", y)}), ["a", "b"]),
        (xr.DataArray(rows.T, dims=["site", "time"], coords={"site": ["a", "b"]}), ["a", "b"]),
    ]:
        result = eg.sample_entropy(table)
        assert result.column.tolist() == names
        assert result.value.tolist() == expected


def test_grid_points_have_places():
    values = np.random.default_rng(0).random((2, 100, 3))
    coords = {"lon": [10, 20], "lat": [-5, 0, 5]}
    result = eg.permutation_entropy(xr.DataArray(values, coords, ["lon", "time", "lat"]))
    point = result["20,-5"]
    assert (point.longitude, point.latitude) == (20, -5)
    assert point.value == float(eg.permutation_entropy(values[1, :, 0]))


def test_variables_by_name_equal_variables_by_value(chain):
    frame = chain.to_pandas()
    by_value = eg.mutual_information(frame.a, frame.c, frame[["b", "d"]], lag=1)
    assert by_value == eg.mutual_information("a", "c", ["b", "d"], lag=1, data=frame)
    auto = eg.mutual_information(frame.a, frame.a, lag=1)
    assert auto == eg.mutual_information("a", "a", lag=1, data=chain)


def test_times_are_never_closed_up_or_mispaired(x):
    series = pd.Series(x, pd.date_range("1990-01-01", periods=len(x), freq="MS"))
    with pytest.raises(ValueError, match="evenly"):
        eg.sample_entropy(series.drop(series.index[5]))
    with pytest.raises(ValueError, match="different times"):
        eg.mutual_information(series[1:], series[:-1])
    weekdays = pd.Series(x, pd.bdate_range("2020-01-01", periods=len(x)))
    for same in weekdays, series.to_period(), series.tz_localize("UTC"):
        assert eg.sample_entropy(same) == eg.sample_entropy(x)


@pytest.mark.parametrize(
    ("values", "error", "message"),
    [
        ("data.csv", TypeError, "entrograph.read"),
        (["1", "2"], TypeError, "real numbers"),
        (np.ones(50, complex), TypeError, "real numbers"),
        (pd.DataFrame({"day": pd.date_range("2000", periods=9)}), TypeError, "'day'"),
        (np.ones((5, 5, 5)), ValueError, "3 dimensions"),
        (None, ValueError, "0 dimensions"),
        (np.ones((50, 0)), ValueError, "no columns"),
        ({"a": [1, 2], "b": [1]}, ValueError, "equal length"),
        ([10**400] * 50, ValueError, "beyond float64"),
        ([], ValueError, "too few samples"),
        ([1.0, np.inf] * 50, ValueError, "infinite"),
    ],
)
def test_bad_data_are_refused(values, error, message):
    with pytest.raises(error, match=message):
        eg.sample_entropy(values)


@pytest.mark.parametrize(
    ("keywords", "error", "message"),
    [
        ({"tolerence": 1}, TypeError, "Did you mean 'tolerance'"),
        ({"m": 2.5}, TypeError, "^m: "),
        ({"m": object()}, TypeError, "^m is"),
        ({"m": -1}, ValueError, "^m: "),
        ({"m": 0}, ValueError, "^m is 0"),
        ({"m": 10**30}, ValueError, "^m is"),
        ({"r": float("nan")}, ValueError, "^r is NaN"),
        ({"unit": "bytes"}, ValueError, "^unit: .*bits"),
        ({"threads": 0}, ValueError, "^threads is 0"),
        ({"step": 5}, ValueError, "^window is"),
    ],
)
def test_bad_keywords_are_named(x, keywords, error, message):
    with pytest.raises(error, match=message):
        eg.sample_entropy(x, **keywords)


def test_numpy_values_are_keywords(x):
    assert eg.sample_entropy(x, m=np.int8(3), r=np.float32(0.5)) == eg.sample_entropy(x, 3, 0.5)
    assert eg.stationary_q(x, scales=np.arange(1, 3)) == eg.stationary_q(x, scales=range(1, 3))


def test_one_item_stands_for_a_list_and_no_conditions_for_none(x, y):
    assert eg.stationary_q(x, scales=2) == eg.stationary_q(x, scales=[2])
    assert eg.mutual_information(x, y, given=[]) == eg.mutual_information(x, y)


def test_files_are_read_with_their_times_and_notices(tmp_path):
    path = tmp_path / "sst.txt"
    path.write_text("year month sst\n1950 1 23.1\n1950 2 -99.99\n1950 4 23.9\n1950 5 23.0\n")
    with pytest.warns(UserWarning, match="-99.99|absent|missing|gap"):
        data = eg.read({"nino": path}, to="1950-04", from_="1950-01")
    assert (data.names, data.time.labels[-1]) == (["nino"], "1950-04")
    np.testing.assert_array_equal(data["nino"], [23.1, np.nan, np.nan, 23.9])
    assert eg.describe(path).columns[0].missing == 2
    with pytest.raises(ValueError, match=r"nowhere\.csv"):
        eg.read(tmp_path / "nowhere.csv")


def test_anomalies_equal_those_of_pandas(x):
    series = pd.Series(x, pd.date_range("1990-03-01", periods=len(x), freq="MS"))
    expected = series - series.groupby(series.index.month).transform("mean")
    for found in eg.anomalies(series), eg.anomalies(series.to_period()), eg.anomalies(x, 12):
        np.testing.assert_allclose(found, expected, atol=1e-12)


def test_anomalies_leave_empty_columns_empty(x):
    dates = pd.date_range("1990-03-01", periods=len(x), freq="MS")
    frame = pd.DataFrame({"land": np.nan, "sea": np.r_[np.nan, x[1:]]}, dates)
    expected = frame - frame.groupby(dates.month).transform("mean")
    np.testing.assert_allclose(eg.anomalies(frame).values, expected, atol=1e-12)


def test_dates_from_a_file_act_as_a_list(tmp_path):
    dates = [f"2001-03-{day:02}" for day in range(1, 10)]
    path = tmp_path / "rain.csv"
    path.write_text("date,rain\n" + "".join(f"{date},{n % 4}\n" for n, date in enumerate(dates)))
    data = eg.read(path)
    assert data.time.labels == dates == list(data.to_pandas().index)
    assert data[7:1:-2].time.labels == dates[7:1:-2]
    assert pickle.loads(pickle.dumps(data)).time.labels == dates


def test_a_file_acts_alike_before_and_after_its_values_are_joined(chain, tmp_path):
    chain.to_pandas().to_csv(tmp_path / "chain.csv", index=False)
    for call in [
        eg.sample_entropy,
        lambda data: eg.sample_entropy(data[["c"]]),
        lambda data: eg.sample_entropy(data["c"]),
        lambda data: eg.sample_entropy(data[10:]),
        lambda data: eg.sample_entropy(eg.detrend(data)),
        lambda data: eg.sample_entropy(eg.anomalies(data[["d", "a"]], 12)),
        lambda data: eg.sample_entropy(pickle.loads(pickle.dumps(data))),
        lambda data: eg.mutual_information("a", "b", data=data),
        lambda data: eg.surrogates(data, count=1).tolist(),
    ]:
        assert call(eg.read(tmp_path / "chain.csv")) == call(chain)
    data = eg.read(tmp_path / "chain.csv")
    assert data.values.flags.f_contiguous and np.array_equal(data.values, chain.values)
    data.values[:100] = np.nan
    assert eg.permutation_entropy(data).samples[0] == 198
