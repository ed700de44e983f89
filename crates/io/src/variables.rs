//! From the columns of one file to its time, its mask, its trials and its named variables.

use std::collections::{HashMap, HashSet};

use entrograph_core::{Result, find_column};

use crate::formats::Reading;
use crate::marks;
use crate::message::{counted, listed, refuse, rounded};
use crate::record::{Column, Kind, Record, Role};
use crate::time::{check_direction, take_time};

/// Leaves only variables, mask and trial among the columns. Returns those that were set aside.
pub(crate) fn sort_out(record: &mut Record, reading: &mut Reading<'_>) -> Result<Vec<Column>> {
    let params = reading.params;
    assign_roles(record, reading)?;
    let is_unused = |c: &Column| c.name.is_empty() && c.role == Role::Variable && c.is_empty();
    if params.time.is_none() {
        record.columns.retain(|column| !is_unused(column));
    }
    if record.clock.is_none() {
        take_time(record, reading)?;
    }
    record.columns.retain(|column| !is_unused(column));
    if params.no_time {
        (record.clock, record.stamps) = (None, Vec::new());
    } else if let Some(clock) = &record.clock {
        check_direction(clock)?;
    } else {
        empty_rows_to_gaps(record, reading);
    }
    admit_truths(record, &params.columns);
    remove_marks(record, reading)?;
    let aside = set_aside(record, reading)?;
    for column in record.columns.iter_mut().filter(|column| column.role != Role::Variable) {
        column.check()?;
        column.values.resize(record.rows, f64::NAN);
        complete(column);
    }
    name_variables(record, reading);
    Ok(aside)
}

fn assign_roles(record: &mut Record, reading: &Reading<'_>) -> Result<()> {
    for (role, name) in [(Role::Mask, &reading.params.mask), (Role::Trial, &reading.params.trial)] {
        let Some(name) = name else { continue };
        match find_column(&record.names(), name) {
            Ok(index) => record.columns[index].role = role,
            Err(error) if reading.is_alone => return Err(error),
            Err(_) => {}
        }
    }
    Ok(())
}

/// Columns of true and false are variables if they are asked for by name, or if there are no others.
fn admit_truths(record: &mut Record, wanted: &[String]) {
    let has_numbers =
        record.columns.iter().any(|c| c.role == Role::Variable && c.kind == Kind::Number);
    // They go last, so that the other variables keep their positions.
    record.columns.sort_by_key(|column| column.kind == Kind::Truth);
    for column in record.columns.iter_mut().filter(|column| column.kind == Kind::Truth) {
        let qualified = format!(".{}", column.name);
        if !has_numbers || wanted.iter().any(|w| *w == column.name || w.ends_with(&qualified)) {
            column.kind = Kind::Number;
        }
    }
}

/// Takes out the columns that hold text or nothing.
fn set_aside(record: &mut Record, reading: &mut Reading<'_>) -> Result<Vec<Column>> {
    let is_aside =
        |c: &mut Column| c.role == Role::Variable && (c.kind != Kind::Number || c.is_empty());
    let aside: Vec<_> = record.columns.extract_if(.., is_aside).collect();
    let (empty, text): (Vec<_>, Vec<_>) = aside.iter().partition(|c| c.kind == Kind::Number);
    let (truths, text): (Vec<_>, Vec<_>) = text.into_iter().partition(|c| c.kind == Kind::Truth);
    let as_numbers = "true and false (1 and 0 if named in --columns)";
    for (columns, what) in [(&text, "text"), (&truths, as_numbers), (&empty, "no values")] {
        if !columns.is_empty() {
            let names =
                listed(columns.iter().map(|c| if c.name.is_empty() { "unnamed" } else { &c.name }));
            reading.notice(format!("set aside for holding {what}: {names}"));
        }
    }
    match text.iter().find_map(|column| column.problem.as_ref()) {
        _ if !record.columns.is_empty() => Ok(aside),
        Some(problem) => refuse!("no column holds numbers; {problem}"),
        None => refuse!("no column holds measurements"),
    }
}

/// Makes a mask 0 or 1, and carries each trial label down to the next.
fn complete(column: &mut Column) {
    let mut last = 0.0;
    for value in &mut column.values {
        last = match column.role {
            Role::Mask => f64::from(!value.is_nan() && *value != 0.0),
            _ if value.is_nan() => last,
            _ => *value,
        };
        *value = last;
    }
}

/// Without times, an empty row may be a missing step, and closing it up would shift the rest.
fn empty_rows_to_gaps(record: &mut Record, reading: &mut Reading<'_>) {
    let empty = std::mem::take(&mut record.empty_rows);
    let is_double_spaced =
        empty.len() + 1 >= record.rows && empty.iter().copied().eq(1..record.rows);
    let Some(&first) = empty.first().filter(|_| !is_double_spaced) else { return };
    let (count, place) = (counted(empty.len(), "empty row"), record.lines.place(first));
    reading.notice(format!("{count} taken as missing values, the first above {place}"));
    let slot = |row| row + empty.partition_point(|&above| above <= row);
    record.spread(record.rows + empty.len(), slot);
}

fn remove_marks(record: &mut Record, reading: &mut Reading<'_>) -> Result<()> {
    let params = reading.params;
    let known: Vec<f64> = marks::given(params).chain(record.marks.iter().copied()).collect();
    let mut guessed: Vec<(f64, usize)> = Vec::new();
    for column in
        record.columns.iter_mut().filter(|c| c.kind == Kind::Number && c.role == Role::Variable)
    {
        reading.control.check()?;
        known.iter().for_each(|&mark| _ = marks::remove(&mut column.values, mark));
        let ends = entrograph_numerics::extremes(&column.values);
        if (ends.0 == f64::NEG_INFINITY || ends.1 == f64::INFINITY)
            && let Some(row) = column.values.iter().position(|value| value.is_infinite())
        {
            let place = record.lines.place(row);
            column.problem = Some(format!(
                "{place} holds an infinite value; correct it, or give --missing {}",
                column.values[row]
            ));
        }
        let found =
            if params.keep_marks { Vec::new() } else { marks::undeclared(&column.values, ends) };
        for mark in found {
            let count = marks::remove(&mut column.values, mark);
            match guessed.iter_mut().find(|(seen, _)| *seen == mark) {
                Some((_, total)) => *total += count,
                None => guessed.push((mark, count)),
            }
        }
    }
    for (mark, count) in guessed {
        let (mark, count) = (rounded(mark, 7), counted(count, "cell"));
        reading
            .notice(format!("{mark} is taken to mean missing, in {count}; --keep-marks keeps it"));
    }
    Ok(())
}

fn name_variables(record: &mut Record, reading: &mut Reading<'_>) {
    let mut variables: Vec<_> =
        record.columns.iter_mut().filter(|c| c.role == Role::Variable).collect();
    let is_single = variables.len() == 1;
    for (index, column) in variables.iter_mut().enumerate() {
        let is_unnamed = column.name.is_empty();
        let own =
            if is_unnamed { (index + 1).to_string() } else { std::mem::take(&mut column.name) };
        let stem = (is_unnamed && !reading.is_alone).then(|| reading.source.stem());
        column.name = match reading.source.name().map(str::to_owned).or(stem) {
            Some(name) if is_single => name,
            Some(name) => format!("{name}.{own}"),
            None => own,
        };
    }
    let renamed = make_unique(variables);
    if !renamed.is_empty() {
        reading.notice(format!("names that repeat were numbered: {}", listed(renamed)));
    }
}

/// Numbers each name that was used before, as `ANOM_2`; returns the new names.
pub(crate) fn make_unique(columns: Vec<&mut Column>) -> Vec<String> {
    let taken: HashSet<_> = columns.iter().map(|column| column.name.clone()).collect();
    let (mut uses, mut renamed) = (HashMap::new(), Vec::new());
    for column in columns {
        let count = uses.entry(column.name.clone()).or_insert(0);
        *count += 1;
        if *count > 1 {
            while taken.contains(&format!("{}_{count}", column.name)) {
                *count += 1;
            }
            column.name = format!("{}_{count}", column.name);
            renamed.push(column.name.clone());
        }
    }
    renamed
}
