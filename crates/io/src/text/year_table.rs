//! Tables with a row for each year and a column for each month.

use entrograph_core::Result;

use crate::record::{Column, Kind, Record};
use crate::time::{Clock, is_year, month_or_season};

pub(super) fn is_year_table(record: &Record) -> bool {
    let [years, rest @ ..] = &record.columns[..] else { return false };
    let Some(months) = rest.get(..12) else { return false };
    let values = &years.values;
    let are_whole = values.iter().all(|year| year.fract() == 0.0 && year.abs() < 1e4);
    if years.kind != Kind::Number || !are_whole {
        return false;
    }
    let is_month =
        |(column, month): (&Column, u8)| month_or_season(column.name.as_bytes()) == Some(month);
    let is_numbered =
        |(column, month): (&Column, u8)| column.name.is_empty() || column.name.parse() == Ok(month);
    // A thirteenth column is the annual mean. In a table of months, years would repeat.
    months.iter().zip(1..).all(is_month)
        || (rest.len() <= 13
            && months.iter().zip(1..).all(is_numbered)
            && values.iter().all(|&year| is_year(year))
            && 2 * values.windows(2).filter(|pair| (pair[0] - pair[1]).abs() == 1.0).count() + 1
                >= record.rows)
}

/// The table as one monthly series.
pub(super) fn unfold(table: &Record, name: String) -> Result<Record> {
    let (years, months) = (&table.columns[0], &table.columns[1..=12]);
    table.columns[..=12].iter().try_for_each(Column::check)?;
    let mut order: Vec<_> = (0..table.rows).collect();
    order.sort_by(|&a, &b| years.values[a].total_cmp(&years.values[b]));
    let mut record =
        Record { rows: 12 * table.rows, clock: Some(Clock::months()), ..Record::default() };
    let mut values = Vec::new();
    for row in order {
        for (month, column) in months.iter().enumerate() {
            record.lines.push(values.len(), table.lines.number(row));
            record.stamps.push(12.0 * years.values[row] + month as f64);
            values.push(column.values.get(row).copied().unwrap_or(f64::NAN));
        }
    }
    Ok(Record { columns: vec![Column::new(name, values)], marks: table.marks.clone(), ..record })
}
