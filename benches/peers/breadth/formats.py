"""Reading workbooks, NumPy arrays and NetCDF."""

from functools import cache, partial
from pathlib import Path

import netCDF4
import numpy as np
import pandas as pd
import xarray as xr
from harness import EXACT, Race, sized
from series import Array, noise, scratch_file

import entrograph as eg

# Months, and the spacing of the grid in degrees.
_GRIDS = {"120 x 684": (120, 10.0), "756 x 10,512": (756, 2.5)}
_WEST, _EAST, _SOUTH, _NORTH = 120, 280, -20, 20


def _workbook(rows: int) -> Path:
    path = scratch_file("dated.xlsx")
    hours = pd.date_range("1990-01-01", periods=rows, freq="h", name="time")
    pd.DataFrame(noise(rows, 3).round(4), hours, ["a", "b", "c"]).to_excel(path)
    return path


def _array(rows: int) -> Path:
    path = scratch_file("table.npy")
    np.save(path, noise(rows, 3))
    return path


@cache
def _grid(months: int, spacing: float) -> Path:
    """Monthly fields, compressed as data centres deliver them."""
    path = scratch_file(f"grid-{months}.nc")
    latitudes, longitudes = np.arange(90, -90.1, -spacing), np.arange(0, 360, spacing)
    axes = {
        "time": pd.date_range("1950-01-01", periods=months, freq="MS"),
        "lat": ("lat", latitudes, {"units": "degrees_north"}),
        "lon": ("lon", longitudes, {"units": "degrees_east"}),
    }
    values = (280 + noise(months, len(latitudes), len(longitudes))).round(2).astype(np.float32)
    encoding = {"air": {"zlib": True, "chunksizes": (1, *values.shape[1:])}}
    fields = xr.Dataset({"air": (list(axes), values)}, axes)
    fields.to_netcdf(path, engine="netcdf4", encoding=encoding)
    return path


def _box_with_netcdf4(path: Path) -> Array:
    with netCDF4.Dataset(path) as file:
        latitudes, longitudes = file["lat"][:], file["lon"][:]
        rows = (latitudes >= _SOUTH) & (latitudes <= _NORTH)
        columns = (longitudes >= _WEST) & (longitudes <= _EAST)
        bands = file["air"][:, rows, columns].mean(axis=2, dtype=float)
        return np.asarray(np.average(bands, axis=1, weights=np.cos(np.radians(latitudes[rows]))))


def _box_with_xarray(path: Path) -> Array:
    with xr.open_dataset(path, engine="netcdf4") as file:
        box = file["air"].sel(lat=slice(_NORTH, _SOUTH), lon=slice(_WEST, _EAST))
        weights = box["lat"].copy(data=np.cos(np.radians(box["lat"].values)))
        return np.asarray(box.weighted(weights).mean(("lat", "lon")))


def _points_with_netcdf4(path: Path) -> Array:
    with netCDF4.Dataset(path) as file:
        fields = file["air"][:].filled(np.nan)
        return np.asfortranarray(fields.reshape(len(fields), -1), float)


_NETCDF = {name: partial(_grid, *size) for name, size in _GRIDS.items()}

ROWS = [
    Race(
        "Reading a workbook with times",
        sized(_workbook, 1000, 50_000),
        eg.read,
        {
            f"pandas, {engine}": partial(pd.read_excel, index_col=0, engine=engine)
            for engine in ("calamine", "openpyxl")
        },
        EXACT,
    ),
    Race(
        "Reading an npy file of 3 columns, into contiguous series",
        sized(_array, 1000, 10**6),
        eg.read,
        {"NumPy": lambda path: np.asfortranarray(np.load(path))},
        EXACT,
    ),
    Race(
        "The mean of a box in a NetCDF file",
        _NETCDF,
        lambda path: eg.read(path, boxes=[f"box={_WEST}:{_EAST}:{_SOUTH}:{_NORTH}"]),
        {"netCDF4": _box_with_netcdf4, "xarray": _box_with_xarray},
        EXACT,
    ),
    Race(
        "Every grid point of a NetCDF file, into contiguous series",
        _NETCDF,
        lambda path: eg.read(path, grid=True),
        {"netCDF4": _points_with_netcdf4},
        EXACT,
    ),
]
