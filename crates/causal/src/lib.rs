//! Independence tests, transfer entropy and time series graphs.
