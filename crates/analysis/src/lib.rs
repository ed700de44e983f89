//! Measures by name, sliding windows, many channels, networks and the nonlinearity test.
