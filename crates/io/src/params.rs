use serde::{Deserialize, Serialize};

/// How to read files and prepare their series. The default reads everything as it is.
///
/// The steps run in this order: time range, resampling, joining, choice of columns, anomalies,
/// detrending, masks.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ReadParams {
    /// The variables to keep, by name or by position among the variables, from 1. Default: all.
    pub columns: Vec<String>,
    /// Numbers or words that mark a missing value, besides empty cells, NA and NaN.
    pub missing: Vec<String>,
    /// Keep outlying numbers such as -999, which are otherwise taken for missing-value marks.
    pub keep_marks: bool,
    /// Whether a first line of numbers, such as years, holds the names of the columns. Default:
    /// judged from the rows below it.
    pub header: Option<HasHeader>,
    /// The decimal mark, where the file leaves it open (1,234).
    pub decimal: Option<Decimal>,
    /// The order of day and month, where the dates leave it open (01/02/2024).
    pub day_order: Option<DayOrder>,
    /// The time column, by name or by position in the file. Default: recognised.
    pub time: Option<String>,
    /// Ignore the time column and take each row as one step, as for heartbeat intervals.
    pub no_time: bool,
    /// The sheet of a workbook, by name or position. Default: the first that holds numbers.
    pub sheet: Option<String>,
    /// The variable of a NetCDF file. Default: the only gridded one, or all plain series.
    pub variable: Option<String>,
    /// The level of a NetCDF variable that has several, as its coordinate value (such as 500).
    pub level: Option<f64>,
    /// Area-weighted means of a gridded file, each as NAME=WEST:EAST:SOUTH:NORTH in degrees, or
    /// NAME=VARIABLE:WEST:EAST:SOUTH:NORTH.
    pub boxes: Vec<String>,
    /// Take every grid point of a gridded file as a variable; with boxes, those inside them.
    pub grid: bool,
    /// The first time to keep: a date (1950, 1950-03), a number on the time axis or, without
    /// times, a row number.
    pub from: Option<String>,
    /// The last time to keep. A year, month or day is kept whole.
    pub to: Option<String>,
    /// Average into even bins of this width: month, 10years, 1d, 6h, 30s, or a number in the
    /// unit of the time column.
    pub resample: Option<String>,
    /// Remove the seasonal cycle: the mean of each calendar month, or of each day of the year.
    pub anomalies: bool,
    /// The length in steps of the cycle that anomalies remove, in place of the calendar year.
    pub period: Option<usize>,
    /// Remove a straight line from each variable.
    pub detrend: bool,
    /// A column that is 1 or true at the steps to leave out.
    pub mask: Option<String>,
    /// The calendar months (1 to 12) to analyse. Lagged drivers may lie outside them. Yearly
    /// bins average only these months, and keep a winter in one bin.
    pub months: Vec<u8>,
    /// A column that labels separate recordings. No vector spans two of them.
    pub trial: Option<String>,
}

/// What a first line of numbers is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HasHeader {
    /// The names of the columns.
    Yes,
    /// The first row of values.
    No,
}

/// The mark between the whole and the fractional part of a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decimal {
    /// 1,234.5
    Point,
    /// 1.234,5
    Comma,
}

/// How to read a date such as 01/02/2024.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DayOrder {
    /// Day, month, year: 1 February.
    Dmy,
    /// Month, day, year: January 2.
    Mdy,
}
