//! Several files side by side, on one time axis.

use std::collections::HashMap;

use entrograph_core::{Error, Result};

use crate::Source;
use crate::message::refuse;
use crate::record::{Record, Role, check_size};
use crate::time::{Clock, Grid, Scale};
use crate::timeline::{Spacing, place_on};
use crate::variables::make_unique;

/// One file, read and put in order.
pub(crate) struct Part<'a> {
    pub source: &'a Source,
    pub record: Record,
    pub spacing: Spacing,
}

impl Part<'_> {
    fn clock(&self) -> Clock {
        self.record.clock.clone().unwrap_or_else(Clock::rows)
    }

    fn timing(&self) -> String {
        let clock = self.clock();
        let step =
            self.spacing.step.map_or("uneven length".to_owned(), |step| clock.duration(step));
        match (clock.scale, self.record.stamps.first()) {
            (Scale::Rows, _) | (_, None) => format!("{} has no time column", self.source),
            (_, Some(&start)) => {
                format!("{} has steps of {step} from {}", self.source, clock.label(start, None))
            }
        }
    }
}

/// Joins the parts over all their times. Where a file has no row, its variables have gaps.
pub(crate) fn join(
    mut parts: Vec<Part<'_>>,
    notices: &mut Vec<String>,
) -> Result<(Record, Spacing)> {
    if parts.len() > 1 {
        if parts.iter().any(|part| part.record.with_role(Role::Trial).is_some()) {
            refuse!("files with trials cannot be joined on time; put their columns in one file");
        }
        align(&mut parts, notices)?;
        tell_names_apart(&mut parts);
    }
    let mut parts = parts.into_iter();
    let Some(Part { mut record, mut spacing, .. }) = parts.next() else {
        refuse!("no file was given; name one, or - for standard input")
    };
    for part in parts {
        record.columns.extend(part.record.columns);
        spacing.absent += part.spacing.absent;
        spacing.uneven = spacing.uneven.or(part.spacing.uneven);
    }
    spacing.step = spacing.step.filter(|_| spacing.uneven.is_none());
    make_unique(record.columns.iter_mut().filter(|c| c.role == Role::Variable).collect());
    Ok((record, spacing))
}

fn mismatch(a: &Part<'_>, b: &Part<'_>) -> Error {
    Error::InvalidData(format!(
        "the files cannot be joined on time: {}, but {}. Bring them to one grid with --resample, \
         or join them row by row with --no-time",
        a.timing(),
        b.timing()
    ))
}

fn align(parts: &mut [Part<'_>], notices: &mut Vec<String>) -> Result<()> {
    let clock = parts[0].clock();
    let units_differ = |other: &Clock| {
        !clock.is_calendar()
            && clock.unit_seconds().zip(other.unit_seconds()).is_some_and(|(a, b)| a != b)
    };
    if let Some(other) =
        parts.iter().find(|p| p.clock().scale != clock.scale || units_differ(&p.clock()))
    {
        return Err(mismatch(&parts[0], other));
    }
    if parts[0].record.clock.is_none() {
        let rows = parts.iter().map(|part| part.record.rows).max().unwrap_or(0);
        for part in parts.iter_mut().filter(|part| part.record.rows < rows) {
            notices.push(format!(
                "{}: shorter than another file; the rows are joined from the first on",
                part.source
            ));
            part.record.spread(rows, |row| row);
        }
        return Ok(());
    }
    let spans =
        parts.iter().map(|part| (part.record.stamps[0], part.record.stamps[part.record.rows - 1]));
    let (start, end) =
        spans.clone().fold((f64::MAX, f64::MIN), |all, s| (all.0.min(s.0), all.1.max(s.1)));
    let shared = spans.fold((f64::MIN, f64::MAX), |all, s| (all.0.max(s.0), all.1.min(s.1)));
    if shared != (start, end) {
        notices.push(match [shared.0, shared.1].map(|stamp| clock.label(stamp, None)) {
            _ if shared.0 > shared.1 => "no time is covered by all the files".to_owned(),
            [first, last] => format!("all the files cover only {first} to {last}"),
        });
    }
    match parts.iter().find_map(|part| part.spacing.step) {
        Some(step) if parts.iter().all(|part| part.spacing.uneven.is_none()) => {
            align_even(parts, start, end, step)
        }
        _ => {
            align_uneven(parts);
            Ok(())
        }
    }
}

fn align_even(parts: &mut [Part<'_>], start: f64, end: f64, step: f64) -> Result<()> {
    let steps = ((end - start) / step).round();
    let columns = parts.iter().map(|part| part.record.columns.len()).sum();
    check_size(steps + 1.0, columns, "keep a shorter time with --from and --to")?;
    let rows: usize = parts.iter().map(|part| part.record.rows).sum();
    let fitted = if steps > 0.0 && step.fract() != 0.0 { (end - start) / steps } else { step };
    let grid = Grid { start, step: fitted, len: steps as usize + 1 };
    let fits = |part: &Part<'_>| {
        let (first, last) = (part.record.stamps[0], part.record.stamps[part.record.rows - 1]);
        let is_on_grid = |stamp: f64| (stamp - grid.stamp(grid.slot(stamp))).abs() <= 0.2 * step;
        is_on_grid(first)
            && is_on_grid(last)
            && grid.slot(last) - grid.slot(first) + 1 == part.record.rows
    };
    if let Some(index) =
        parts.iter().position(|part| !fits(part) || grid.len > 100 * rows + 100_000)
    {
        return Err(mismatch(&parts[0], &parts[index.max(1)]));
    }
    for part in parts {
        place_on(&mut part.record, grid);
        part.spacing.step = Some(step);
    }
    Ok(())
}

/// For describing files that analyses will refuse: a row for each time that any of them has.
fn align_uneven(parts: &mut [Part<'_>]) {
    let mut all: Vec<_> =
        parts.iter().flat_map(|part| part.record.stamps.iter().copied()).collect();
    all.sort_by(f64::total_cmp);
    all.dedup();
    for Part { record, .. } in parts {
        let stamps = std::mem::take(&mut record.stamps);
        record.spread(all.len(), |row| all.partition_point(|&stamp| stamp < stamps[row]));
        record.stamps.clone_from(&all);
    }
}

/// Puts the file's name before a name that another file uses too.
fn tell_names_apart(parts: &mut [Part<'_>]) {
    let mut uses = HashMap::new();
    for name in parts.iter().flat_map(|part| part.record.names()) {
        *uses.entry(name).or_insert(0) += 1;
    }
    for Part { source, record, .. } in parts {
        for column in record.columns.iter_mut().filter(|column| uses[&column.name] > 1) {
            if source.name().is_none() && column.name != source.stem() {
                column.name = format!("{}.{}", source.stem(), column.name);
            }
        }
    }
}
