//! The steps from files to a table.

use entrograph_core::{Control, Error, Result, find_column};

use crate::chain::chain;
use crate::formats::{self, Reading};
use crate::join::{Part, join};
use crate::message::{NOT_UTF8, in_file, is_garbled, refuse, with_encoding_hint};
use crate::record::{Column, Record, Role};
use crate::timeline::{Spacing, arrange};
use crate::variables::sort_out;
use crate::{ReadParams, Source, Table};

/// Reads files, joins them on time, and prepares their series for analysis.
///
/// The format is recognised from the content. The rows come oldest first on an even grid, on
/// which absent steps are gaps. Dates before the first value and after the last are left out.
///
/// # Errors
/// If a file cannot be read, is ambiguous, has a bad cell in a column that is used, repeats a
/// time, or is unevenly sampled and not resampled. The message names the place and the remedy.
///
/// ```
/// use entrograph_core::Control;
/// use entrograph_io::{ReadParams, Source, read};
///
/// let text = "date;rain\n03.01.2024;1,5\n01.01.2024;0\n02.01.2024;4";
/// let file = Source::from_bytes("rain.csv", text);
/// let table = read(&[file], &ReadParams::default(), Control::NONE)?;
/// assert_eq!(table.data.series(0).values(), [0.0, 4.0, 1.5]);
/// assert_eq!(table.time.label(0), "2024-01-01");
/// # Ok::<(), entrograph_core::Error>(())
/// ```
pub fn read(sources: &[Source], params: &ReadParams, control: &Control) -> Result<Table> {
    let (mut record, spacing, notices) = load(sources, params, control)?;
    if let Some(problem) = spacing.uneven {
        return Err(Error::InvalidData(problem));
    }
    trim_empty_dates(&mut record);
    Table::new(record, spacing.step, notices)?.adjusted(params)
}

/// The chosen columns of all sources, whether evenly sampled or not, and the notices.
pub(crate) fn load(
    sources: &[Source],
    params: &ReadParams,
    control: &Control,
) -> Result<(Record, Spacing, Vec<String>)> {
    load_all(sources, params, control).map_err(with_encoding_hint)
}

fn load_all(
    sources: &[Source],
    params: &ReadParams,
    control: &Control,
) -> Result<(Record, Spacing, Vec<String>)> {
    if sources.iter().filter(|source| source.is_standard_input()).count() > 1 {
        refuse!("standard input can be read only once; give - once");
    }
    let (mut files, mut aside, is_alone) = (Vec::new(), Vec::new(), sources.len() == 1);
    for source in sources {
        let mut reading =
            Reading { source, params, control, is_alone, notices: Vec::new(), boxes: Vec::new() };
        let record = load_file(&mut reading, &mut aside).map_err(|error| in_file(source, error))?;
        files.push((reading, Some(record)));
    }
    if !is_alone {
        chain(&mut files)?;
    }
    let (mut parts, mut notices, mut boxes) = (Vec::new(), Vec::new(), Vec::new());
    for (mut reading, record) in files {
        let source = reading.source;
        if let Some(mut record) = record {
            let mut spacing = arrange(&mut record, &mut reading).map_err(|e| in_file(source, e))?;
            spacing.uneven = spacing.uneven.map(|problem| format!("{source}: {problem}"));
            parts.push(Part { source, record, spacing });
        }
        notices.extend(reading.notices.iter().map(|notice| format!("{source}: {notice}")));
        boxes.extend(reading.boxes);
    }
    formats::check_boxes_found(&boxes, params)?;
    let (mut record, spacing) = join(parts, &mut notices)?;
    if let (Some(name), None) = (&params.mask, record.with_role(Role::Mask)) {
        refuse!("none of the files has the mask column '{name}'");
    }
    if let (Some(name), None) = (&params.trial, record.with_role(Role::Trial)) {
        refuse!("none of the files has the trial column '{name}'");
    }
    choose_columns(&mut record, &params.columns, &aside)?;
    record.columns.iter().try_for_each(Column::check)?;
    Ok((record, spacing, notices))
}

fn load_file(reading: &mut Reading<'_>, aside: &mut Vec<Column>) -> Result<Record> {
    let mut record = formats::read(reading)?;
    let mut unused = sort_out(&mut record, reading)?;
    // These are raised after joining, when the file is no longer known.
    for problem in record.columns.iter_mut().chain(&mut unused).flat_map(|c| &mut c.problem) {
        *problem = format!("{}: {problem}", reading.source);
    }
    if record.columns.iter().map(|c| &c.name).chain(&reading.notices).any(|text| is_garbled(text)) {
        reading.notice(NOT_UTF8.to_owned());
    }
    aside.extend(unused.into_iter().map(|column| Column { values: Vec::new(), ..column }));
    Ok(record)
}

fn choose_columns(record: &mut Record, wanted: &[String], aside: &[Column]) -> Result<()> {
    if wanted.is_empty() {
        return Ok(());
    }
    let variables = record.columns.extract_if(.., |column| column.role == Role::Variable);
    let (names, mut variables): (Vec<_>, Vec<_>) =
        variables.map(|c| (c.name.clone(), Some(c))).unzip();
    for name in wanted {
        let index = find_column(&names, name).or_else(|error| {
            let Some(column) = aside.iter().find(|column| column.name == *name) else {
                return match aside.iter().find(|column| is_garbled(&column.name)) {
                    Some(column) => refuse!("{error}; '{}' was set aside", column.name),
                    None => Err(error),
                };
            };
            column.check()?;
            refuse!("the column '{name}' holds no measurements; choose another")
        })?;
        let Some(column) = variables[index].take() else {
            refuse!("the column '{}' is chosen twice; name each column once", names[index])
        };
        record.columns.push(column);
    }
    Ok(())
}

/// Year-by-month tables are padded to whole years, which must not change a result.
fn trim_empty_dates(record: &mut Record) {
    if !record.clock.as_ref().is_some_and(|clock| clock.is_calendar())
        || record.with_role(Role::Trial).is_some()
    {
        return;
    }
    if let Some(rows) = record.span_of_values() {
        record.keep_span(rows);
    }
}
