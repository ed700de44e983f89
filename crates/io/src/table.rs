use entrograph_core::{Data, Error, MaskScope, Result, check};
use serde::{Deserialize, Serialize};

use crate::adjust::{anomalies, calendar_anomalies, detrend};
use crate::message::refuse;
use crate::record::{Record, Role};
use crate::time::{Scale, Stamps};
use crate::{ReadParams, TimeAxis};

/// Series read from files, ready for analysis.
#[derive(Debug, Clone, PartialEq)]
pub struct Table {
    /// The variables, with their mask and trials.
    pub data: Data<'static>,
    /// The time of each step.
    pub time: TimeAxis,
    /// The place of each variable, if all of them are grid points or boxes.
    pub locations: Option<Vec<Location>>,
    /// What was assumed, skipped or changed. A program should show these to its user.
    pub notices: Vec<String>,
}

/// A grid point, or the centre of a box.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Location {
    /// Degrees north.
    pub latitude: f64,
    /// Degrees east.
    pub longitude: f64,
}

impl Table {
    pub(crate) fn new(record: Record, step: Option<f64>, notices: Vec<String>) -> Result<Self> {
        let masks = || record.columns.iter().filter(|column| column.role == Role::Mask);
        let is_masked = |row: usize| masks().any(|mask| mask.values[row] > 0.0);
        let mask: Option<Vec<_>> =
            masks().next().map(|_| (0..record.rows).map(is_masked).collect());
        let trials = record.with_role(Role::Trial).map(|column| {
            let runs = column.values.chunk_by(|a, b| a == b).zip(0..);
            runs.flat_map(|(run, number)| std::iter::repeat_n(number, run.len()))
                .collect::<Vec<u32>>()
        });
        let time = match record.clock {
            Some(clock) => TimeAxis { clock, stamps: Stamps::new(record.stamps, step), step },
            None => TimeAxis::counted(record.rows),
        };
        let mut columns = record.columns;
        columns.retain(|column| column.role == Role::Variable);
        let locations = columns.iter().map(|column| column.location).collect();
        let mut data = Data::new(columns.into_iter().map(|column| (column.name, column.values)))?;
        if let Some(mask) = mask {
            if !mask.contains(&false) {
                refuse!(
                    "the mask leaves out every step; it must be 0 or false at the steps to use"
                );
            }
            data = data.with_mask(mask, MaskScope::Vector)?;
        }
        if let Some(trials) = trials {
            data = data.with_trials(trials)?;
        }
        Ok(Self { data, time, locations, notices })
    }

    /// Removes cycle and trend, and selects the season.
    pub(crate) fn adjusted(mut self, params: &ReadParams) -> Result<Self> {
        match (params.anomalies, params.period) {
            (true, Some(period)) => self.data = anomalies(&self.data, period)?,
            (true, None) => self.data = calendar_anomalies(&self.data, &self.time)?,
            (false, Some(period)) => {
                return Err(Error::parameter("period", period, "given with --anomalies"));
            }
            (false, None) => {}
        }
        if params.detrend {
            self.data = detrend(&self.data)?;
        }
        // Yearly bins hold only the chosen months.
        let is_yearly = params.resample.is_some()
            && self.time.clock.scale == Scale::Months
            && self.time.step.is_some_and(|months| months % 12.0 == 0.0);
        if !params.months.is_empty() && !is_yearly {
            self.data = in_season(self.data, &self.time, &params.months)?;
        }
        Ok(self)
    }
}

fn in_season(mut data: Data<'static>, time: &TimeAxis, months: &[u8]) -> Result<Data<'static>> {
    months.iter().try_for_each(|&month| check::within("months", month, 1..=12))?;
    let outside =
        (0..time.len()).map(|step| time.month(step).map(|month| !months.contains(&month)));
    let Some(outside) = outside.collect::<Option<Vec<_>>>() else {
        refuse!("--months needs dates, and '{}' holds none; use a --mask column", time.name())
    };
    if !outside.contains(&false) {
        refuse!("no step lies in the chosen --months");
    }
    // Data have one mask, so the stricter one turns into gaps, which act the same way.
    if let Some(mask) = data.mask() {
        let hide = |(&value, &masked): (&f64, &bool)| if masked { f64::NAN } else { value };
        let columns = data
            .iter()
            .map(|s| (s.name(), s.values().iter().zip(mask).map(hide).collect::<Vec<_>>()));
        data = data.with_columns(columns)?.into_owned();
    }
    data.with_mask(outside, MaskScope::Target)
}
