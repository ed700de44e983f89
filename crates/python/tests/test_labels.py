"""The labels of pandas and xarray decide what is a column, a time step and a trial."""

import json

import numpy as np
import pandas as pd
import pytest
import xarray as xr
from test_mistakes import noise

import entrograph as eg


def transfer(source, target):
    result = eg.transfer_entropy(source, target, estimator="gaussian")
    return result.value, result.samples


def test_a_frame_keeps_its_own_labels():
    frame = pd.DataFrame(noise(100, 4))
    for table in frame, frame.drop(columns=3), frame.drop(columns=1):
        graph = eg.discover(table, max_lag=1, estimator="gaussian")
        assert graph.variables == [str(label) for label in table.columns]
    with pytest.raises(ValueError, match="no column '1'"):
        eg.mutual_information("1", "3", data=frame.drop(columns=1))


@pytest.mark.parametrize("name", ["trial", "Trials", "epoch", "EPOCHS"])
def test_a_dimension_or_level_of_trials_parts_the_steps(name):
    values = noise(20, 2, 200)
    labels = np.repeat(range(20), 200)
    expected = transfer(*(eg.Data(values[:, i].ravel(), trials=labels) for i in (0, 1)))
    assert expected[0] < 0.01 and expected[1] == 20 * 199
    epochs = xr.DataArray(values, {"channel": ["Pz", "Oz"]}, [name, "channel", "time"])
    for array in epochs, epochs.T, epochs.assign_coords({name: ["left"] * 20}):
        assert transfer(array.sel(channel="Pz"), array.sel(channel="Oz")) == expected
    frame = epochs.to_dataset("channel").to_dataframe()
    for table in frame, frame.swaplevel(), frame.droplevel("time"), epochs.to_dataset("channel"):
        assert transfer(table["Pz"], table["Oz"]) == expected
        assert eg.permutation_entropy(table) == eg.permutation_entropy(epochs)
    for words, table in [
        ("not adjacent", frame.sort_index(level="time")),
        ("skips steps", frame.drop((3, 7))),
        ("repeats its times.*'trial'", frame.rename_axis(["subject", "time"])),
        ("columns are times", epochs.sel(channel="Pz").to_pandas()),
        ("rename", epochs.rename(time="latency")),
    ]:
        with pytest.raises(ValueError, match=words):
            eg.permutation_entropy(table)


def test_labels_that_only_resemble_trials_are_steps(x):
    months = pd.MultiIndex.from_product([range(40), range(10)], names=["year", "month"])
    for series in (
        xr.DataArray(x, dims="trial"),
        pd.Series(x).rename_axis("epoch"),
        pd.Series(x, months),
    ):
        assert eg.permutation_entropy(series) == eg.permutation_entropy(x)


def test_many_unnamed_series_are_no_vector_unless_meant(x):
    table = noise(len(x), 20)
    for source in table, list(table.T), pd.DataFrame(table), [pd.Series(x, name="Pz")] * 20:
        with pytest.raises(ValueError, match=r"trials=.*Data\(table\)"):
            transfer(source, x)
    named = pd.DataFrame(table).add_prefix("v")
    assert transfer(eg.Data(table), x) == pytest.approx(transfer(named, x))
    assert eg.mutual_information(x, x[::-1], table, estimator="gaussian").samples == len(x)


@pytest.mark.parametrize("name", ["Time", "times", "time_ms", "valid_time", "sample", "t"])
def test_the_time_dimension_has_many_names(name):
    values = noise(16, 1000)
    array = xr.DataArray(values, dims=["channel", name])
    assert eg.permutation_entropy(array).value.tolist() == list(
        eg.permutation_entropy(values.T).value
    )
    with pytest.raises(ValueError, match="name the time dimension"):
        eg.permutation_entropy(array.rename({name: "other"}))


def test_a_dataset_of_one_grid_is_that_grid():
    grid = xr.DataArray(noise(100, 2, 3), dims=["time", "lat", "lon"])
    assert eg.permutation_entropy(xr.Dataset({"sst": grid})) == eg.permutation_entropy(grid)
    with pytest.raises(ValueError, match=r"dataset\[name\]"):
        eg.permutation_entropy(xr.Dataset({"sst": grid, "wind": grid}))


def test_dates_held_as_text_are_checked(x):
    dates = pd.date_range("1990", periods=len(x), freq="MS")
    expected = eg.permutation_entropy(pd.Series(x, dates), window=200)
    for index in dates.strftime("%Y-%m-%d"), dates.strftime("%Y-%m"), dates.date:
        series = pd.Series(x, index)
        assert eg.permutation_entropy(series, window=200) == expected
        for wrong in series[::-1], series.drop(series.index[5]):
            with pytest.raises(ValueError, match="evenly"):
                eg.permutation_entropy(wrong)
    for layout in "%d/%m/%Y", "%d.%m.%y", "%b %Y", "%d-%b-%Y", "%m/%Y", "%H:%M":
        with pytest.raises(ValueError, match="to_datetime"):
            eg.permutation_entropy(pd.Series(x, dates.strftime(layout)))


def test_windows_report_a_numeric_time_coordinate(x):
    array = xr.DataArray(x, {"time": 4 * np.arange(len(x)) - 100})
    windows = eg.permutation_entropy(array, window=200)
    assert windows.time.tolist() == [296, 696, 1096]
    assert (windows[0].start, windows[0].end) == (0, 200)
    assert json.dumps(windows.to_dict())
    with pytest.raises(ValueError, match="ascend"):
        eg.permutation_entropy(array[::-1])
    with pytest.raises(ValueError, match="period"):
        eg.anomalies(array)
