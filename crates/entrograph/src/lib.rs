//! Information theory for time series.
