//! Files to time series data, and operations on the time axis.
