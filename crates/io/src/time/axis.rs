use super::{Calendar, DAY, Grid};
use crate::message::rounded;

/// What the numbers that stand for times mean. They always grow with time.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Scale {
    /// The number of the row, from 1.
    Rows,
    /// The number in the file.
    Number,
    /// The number in the file, negated: an age or a depth.
    Age,
    /// Months since January of the year 0.
    Months,
    /// Seconds since the start of 1970.
    Seconds(Calendar),
}

/// How a file tells the time.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Clock {
    pub name: String,
    /// The unit of a plain number, if the column's name gives it.
    pub unit: Option<String>,
    pub scale: Scale,
}

impl Clock {
    pub(crate) fn new(name: &str, scale: Scale) -> Self {
        Self { name: name.to_owned(), unit: None, scale }
    }

    pub(crate) fn rows() -> Self {
        Self::new("step", Scale::Rows)
    }

    pub(crate) fn months() -> Self {
        Self::new("time", Scale::Months)
    }

    pub(crate) fn is_calendar(&self) -> bool {
        matches!(self.scale, Scale::Months | Scale::Seconds(_))
    }

    /// The length of the unit of a plain number, if it is known.
    pub(crate) fn unit_seconds(&self) -> Option<f64> {
        self.unit.as_ref()?.split(' ').find_map(super::resample::unit_seconds)
    }

    /// A time, as exactly as a grid with this step needs.
    pub(crate) fn label(&self, stamp: f64, step: Option<f64>) -> String {
        let is_multiple = |unit: f64| stamp % unit == 0.0 && step.is_none_or(|s| s % unit == 0.0);
        match self.scale {
            Scale::Rows | Scale::Number => rounded(stamp, 14),
            Scale::Age => rounded(-stamp, 14),
            Scale::Months if step.is_some() && is_multiple(12.0) => rounded(stamp / 12.0, 14),
            Scale::Months => {
                format!("{:04}-{:02}", stamp.div_euclid(12.0), stamp.rem_euclid(12.0) + 1.0)
            }
            Scale::Seconds(calendar) => {
                let civil = calendar.civil((stamp * 1e6).round() / 1e6);
                let date = format!("{:04}-{:02}-{:02}", civil.year, civil.month, civil.day);
                if is_multiple(DAY) {
                    date
                } else {
                    format!("{date}T{}", time_of_day(civil.seconds, step))
                }
            }
        }
    }

    /// A length of time in words, such as "1 month".
    pub(crate) fn duration(&self, length: f64) -> String {
        let units: &[(f64, &str)] = match self.scale {
            Scale::Rows => &[(1.0, "row")],
            Scale::Months => &[(12.0, "year"), (1.0, "month")],
            Scale::Seconds(_) => {
                &[(DAY, "day"), (3600.0, "hour"), (60.0, "minute"), (1.0, "second")]
            }
            Scale::Number | Scale::Age => {
                let unit = self.unit.as_deref().unwrap_or_default();
                return format!("{} {unit}", rounded(length, 6)).trim_end().to_owned();
            }
        };
        let whole = units.iter().find(|(size, _)| length % size == 0.0);
        let (size, unit) = whole.unwrap_or(&units[units.len() - 1]);
        format!("{} {unit}{}", rounded(length / size, 6), if length == *size { "" } else { "s" })
    }
}

/// HH:MM:SS, with milliseconds or microseconds if the time or the step has them.
fn time_of_day(seconds: f64, step: Option<f64>) -> String {
    let (minutes, seconds) = (seconds as u32 / 60, seconds % 60.0);
    let is_whole = |unit: f64| {
        [seconds, step.unwrap_or(0.0)]
            .iter()
            .all(|time| (time - (time / unit).round() * unit).abs() < 1e-6)
    };
    let (hours, minutes) = (minutes / 60, minutes % 60);
    if is_whole(1.0) {
        // Integers are written several times faster than floats.
        return format!("{hours:02}:{minutes:02}:{:02}", seconds.round() as u32);
    }
    let (width, decimals) = if is_whole(1e-3) { (6, 3) } else { (9, 6) };
    format!("{hours:02}:{minutes:02}:{seconds:0width$.decimals$}")
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Stamps {
    Even(Grid),
    Listed(Vec<f64>),
}

impl Stamps {
    /// Keeps a list only if the stamps are not exactly `step` apart.
    pub(crate) fn new(stamps: Vec<f64>, step: Option<f64>) -> Self {
        let grid =
            stamps.first().zip(step).map(|(&start, step)| Grid { start, step, len: stamps.len() });
        grid.filter(|grid| grid.is(&stamps)).map_or(Self::Listed(stamps), Self::Even)
    }
}

/// A calendar year, in seconds.
#[derive(Default)]
struct Year {
    number: f64,
    start: f64,
    len: f64,
}

/// The time of each step of a [`Table`](crate::Table).
///
/// Steps are counted from 0, and the methods that take one panic if it is past the end. Time may
/// start again with each trial.
#[derive(Debug, Clone, PartialEq)]
pub struct TimeAxis {
    pub(crate) clock: Clock,
    pub(crate) stamps: Stamps,
    /// `None` for a single step, or uneven ones.
    pub(crate) step: Option<f64>,
}

impl TimeAxis {
    /// The axis of data without times: steps 1 to `len`.
    pub fn counted(len: usize) -> Self {
        Self {
            clock: Clock::rows(),
            stamps: Stamps::Even(Grid { start: 1.0, step: 1.0, len }),
            step: Some(1.0),
        }
    }

    /// The number of steps.
    pub fn len(&self) -> usize {
        match &self.stamps {
            Stamps::Even(grid) => grid.len,
            Stamps::Listed(stamps) => stamps.len(),
        }
    }

    /// Whether there are no steps.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The name of the time column; `step` if there is none.
    pub fn name(&self) -> &str {
        &self.clock.name
    }

    /// The unit of [`position`](Self::position), if it is known: `year` for dates.
    pub fn unit(&self) -> Option<&str> {
        if self.clock.is_calendar() { Some("year") } else { self.clock.unit.as_deref() }
    }

    /// The title of a figure's axis: the name, with the unit unless the name holds it.
    pub fn title(&self) -> String {
        let name = self.name();
        let lacks_unit = self.clock.is_calendar() && !name.to_lowercase().contains("year");
        if lacks_unit { format!("{name} (year)") } else { name.to_owned() }
    }

    /// Whether the times come from the file, and are not just row numbers.
    pub fn is_from_file(&self) -> bool {
        self.clock.scale != Scale::Rows
    }

    /// Whether positions fall as time goes on, as ages do.
    pub fn is_backwards(&self) -> bool {
        self.clock.scale == Scale::Age
    }

    /// The length of a step in words, such as `1 month` or `0.004 s`.
    pub fn step(&self) -> Option<String> {
        self.step.map(|step| self.clock.duration(step))
    }

    /// The time of a step as text: `1950-01`, `2000-01-01T06:00:00` or a number.
    pub fn label(&self, step: usize) -> String {
        self.clock.label(self.stamp(step), self.step)
    }

    /// The time of a step as a number to plot: the decimal year for dates, else the file's number.
    pub fn position(&self, step: usize) -> f64 {
        self.position_in(self.stamp(step), &mut Year::default())
    }

    /// The [`position`](Self::position) of every step.
    pub fn positions(&self) -> Vec<f64> {
        let mut year = Year::default();
        (0..self.len()).map(|step| self.position_in(self.stamp(step), &mut year)).collect()
    }

    /// `year` is the one last met, since finding it takes far longer than the rest.
    #[inline]
    fn position_in(&self, stamp: f64, year: &mut Year) -> f64 {
        match self.clock.scale {
            Scale::Rows | Scale::Number => stamp,
            Scale::Age => 0.0 - stamp,
            Scale::Months => stamp / 12.0,
            Scale::Seconds(calendar) => {
                if !(year.start..year.start + year.len).contains(&stamp) {
                    let number = calendar.civil(stamp).year;
                    let Some((start, len)) = calendar.year_span(number) else {
                        return number.into();
                    };
                    *year = Year { number: number.into(), start, len };
                }
                year.number + (stamp - year.start) / year.len
            }
        }
    }

    /// The calendar month of a step, 1 to 12, if the axis holds dates.
    pub fn month(&self, step: usize) -> Option<u8> {
        match self.clock.scale {
            Scale::Months => Some(self.stamp(step).rem_euclid(12.0) as u8 + 1),
            Scale::Seconds(calendar) => Some(calendar.civil(self.stamp(step)).month),
            _ => None,
        }
    }

    pub(crate) fn stamp(&self, step: usize) -> f64 {
        match &self.stamps {
            Stamps::Even(grid) => {
                assert!(step < grid.len, "step {step} is past the end of the time axis");
                grid.stamp(step)
            }
            Stamps::Listed(stamps) => stamps[step],
        }
    }
}
