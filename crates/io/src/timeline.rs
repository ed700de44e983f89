//! Puts the rows of one file in order and on an even grid, trial by trial.

use entrograph_core::Result;

use crate::formats::Reading;
use crate::marks::extremes;
use crate::message::{counted, refuse};
use crate::record::{Record, Role, check_size};
use crate::time::{Clock, Grid, Scale, keep_range, resample, typical_step};

/// How the rows of a record are spaced in time.
#[derive(Debug, Clone, Default)]
pub(crate) struct Spacing {
    /// `None` for a single row, or uneven ones.
    pub step: Option<f64>,
    /// Steps that had no row, and are now gaps.
    pub absent: usize,
    /// Why analyses must refuse the record.
    pub uneven: Option<String>,
}

/// Orders, cuts and resamples the record, and fills in absent steps.
pub(crate) fn arrange(record: &mut Record, reading: &mut Reading<'_>) -> Result<Spacing> {
    let params = reading.params;
    if record.clock.is_none() {
        if params.from.is_none() && params.to.is_none() && params.resample.is_none() {
            return Ok(Spacing { step: Some(1.0), ..Spacing::default() });
        }
        if params.no_time && (params.from.is_some() || params.to.is_some()) {
            reading.notice("under --no-time, --from and --to count rows, not time".to_owned());
        }
        record.stamps = (1..=record.rows).map(|row| row as f64).collect();
    }
    let own = record.clock.clone().unwrap_or_else(Clock::rows);
    let (mut clock, mut spacing) = (own.clone(), Spacing::default());
    let mut trials = split_trials(std::mem::take(record));
    for trial in &mut trials {
        reading.control.check()?;
        put_in_order(trial, &own, reading)?;
        keep_range(trial, &own, params)?;
        if let Some(width) = params.resample.as_ref().filter(|_| trial.rows > 0) {
            clock = own.clone();
            spacing.step = Some(resample(trial, &mut clock, width, reading)?);
        }
    }
    trials.retain(|trial| trial.rows > 0);
    if trials.is_empty() && spacing.step.is_some() {
        let months = if params.months.is_empty() { "" } else { ", or other --months" };
        refuse!("the values cover no whole bin; give a narrower --resample{months}");
    }
    if trials.is_empty() {
        refuse!("no row lies in the time range; check --from and --to against `describe`");
    }
    if params.resample.is_none() {
        spacing = fill_gaps(&mut trials, &clock)?;
    }

    for (number, mut trial) in trials.into_iter().enumerate() {
        for column in trial.columns.iter_mut().filter(|c| c.role == Role::Trial) {
            column.values.fill(number as f64);
        }
        if number == 0 { *record = trial } else { record.append(trial) }
    }
    if let (absent @ 1.., Some(step)) = (spacing.absent, spacing.step) {
        let (absent, step) = (counted(absent, "absent step"), clock.duration(step));
        reading.notice(format!("{absent} of {step} taken as missing values"));
    }
    record.clock = Some(clock);
    Ok(spacing)
}

/// A trial is a run of rows with one label or, if the labels alternate, all rows with that label.
fn split_trials(record: Record) -> Vec<Record> {
    let Some(labels) = record.with_role(Role::Trial).map(|column| &column.values) else {
        return vec![record];
    };
    let mut rows: Vec<_> = (0..record.rows).collect();
    if 2 * labels.chunk_by(|a, b| a == b).count() > record.rows {
        rows.sort_by(|&a, &b| labels[a].total_cmp(&labels[b]));
    }
    rows.chunk_by(|&a, &b| labels[a] == labels[b]).map(|rows| record.part(rows)).collect()
}

pub(crate) fn put_in_order(
    record: &mut Record,
    clock: &Clock,
    reading: &mut Reading<'_>,
) -> Result<()> {
    let stamps = &record.stamps;
    if stamps.is_sorted_by(|a, b| a < b) {
        return Ok(());
    }
    let reversed = match clock.scale {
        Scale::Age => {
            format!("'{}' runs backwards in time: the rows were put oldest first", clock.name)
        }
        _ => "the newest row came first: the rows were put in order".to_owned(),
    };
    if stamps.is_sorted_by(|a, b| a > b) {
        record.rearrange(record.rows, |values| values.reverse());
        reading.notice(reversed);
        return Ok(());
    }
    let mut order: Vec<_> = (0..record.rows).collect();
    order.sort_by(|&a, &b| (stamps[a] + 0.0).total_cmp(&(stamps[b] + 0.0)));
    if let Some(pair) = order.windows(2).find(|pair| stamps[pair[0]] == stamps[pair[1]]) {
        let [first, second] = [pair[0], pair[1]].map(|row| record.lines.place(row));
        let time = clock.label(stamps[pair[0]], None);
        if reading.params.resample.is_none() {
            refuse!(
                "the time {time} appears twice, on {first} and {second}; remove the duplicate, \
                 name a column that tells recordings apart with --trial, or ignore '{}' with \
                 --no-time",
                clock.name
            );
        }
        reading.notice("rows with the same time were averaged".to_owned());
    }
    if !stamps.is_sorted() {
        let is_reversed = stamps.iter().rev().is_sorted();
        reading.notice(if is_reversed {
            reversed
        } else {
            "the rows were sorted by time".to_owned()
        });
    }
    record.keep_rows(&order);
    Ok(())
}

/// Puts every trial on a grid with the step of the longest one, or leaves all as they are.
fn fill_gaps(trials: &mut [Record], clock: &Clock) -> Result<Spacing> {
    let exact = matches!(clock.scale, Scale::Months | Scale::Rows);
    let uneven = |trial: &Record| Spacing {
        uneven: Some(unevenness(&trial.stamps, clock)),
        ..Spacing::default()
    };
    let longest = (0..trials.len()).max_by_key(|&index| trials[index].rows).unwrap_or(0);
    if trials[longest].rows < 2 {
        return Ok(Spacing::default());
    }
    let Some(model) = Grid::fit(&trials[longest].stamps, exact) else {
        return Ok(uneven(&trials[longest]));
    };
    let mut grids = Vec::new();
    for (index, trial) in trials.iter().enumerate() {
        let grid = if index == longest {
            Some(model)
        } else {
            Grid::with_step_near(&trial.stamps, model.step, exact)
        };
        match grid.filter(|grid| (grid.step / model.step - 1.0).abs() < 0.1) {
            Some(grid) => grids.push(grid),
            None => return Ok(uneven(trial)),
        }
    }
    let steps: usize = grids.iter().map(|grid| grid.len).sum();
    let absent = steps - trials.iter().map(|trial| trial.rows).sum::<usize>();
    if absent > 0 {
        check_size(steps as f64, trials[0].columns.len(), "use --resample, --from or --to")?;
    }
    trials.iter_mut().zip(grids).for_each(|(trial, grid)| place_on(trial, grid));
    Ok(Spacing { step: Some(model.step), absent, uneven: None })
}

/// Gives the record a row for each point of a grid that holds its stamps.
pub(crate) fn place_on(record: &mut Record, grid: Grid) {
    if grid.len != record.rows {
        let mut stamps = std::mem::take(&mut record.stamps);
        record.spread(grid.len, |row| grid.slot(stamps[row]));
        stamps.clear();
        stamps.extend((0..grid.len).map(|slot| grid.stamp(slot)));
        record.stamps = stamps;
    }
}

fn unevenness(stamps: &[f64], clock: &Clock) -> String {
    let (shortest, longest) = extremes(stamps.windows(2).map(|pair| pair[1] - pair[0]));
    let [shortest, typical, longest] = [shortest, typical_step(stamps).unwrap_or(longest), longest]
        .map(|step| clock.duration(step));
    format!(
        "'{}' is unevenly sampled: its steps run from {shortest} to {longest} (median {typical}). \
         Average onto an even grid with --resample WIDTH or, if each row is one event such as a \
         heartbeat, ignore the times with --no-time",
        clock.name
    )
}
