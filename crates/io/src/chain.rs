//! Files of consecutive periods, end to end.

use std::collections::BTreeMap;

use entrograph_core::Result;

use crate::formats::Reading;
use crate::message::{counted, in_file};
use crate::record::{Record, Role};
use crate::time::{settle, typical_step};
use crate::timeline::put_in_order;

/// Makes one record of all that have the same variables, if their times do not overlap. It takes
/// the place of the first of them. This comes before resampling, as a bin may span two files.
pub(crate) fn chain(files: &mut [(Reading<'_>, Option<Record>)]) -> Result<()> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (index, (reading, record)) in files.iter_mut().enumerate() {
        let Some(record) = record.as_mut().filter(|record| record.rows > 0) else { continue };
        if let (Some(clock), None) = (record.clock.clone(), record.with_role(Role::Trial)) {
            put_in_order(record, &clock, reading).map_err(|e| in_file(reading.source, e))?;
            let mut names = record.names();
            names.sort_unstable();
            groups.entry(names).or_default().push(index);
        }
    }
    for group in groups.into_values().filter(|group| group.len() > 1) {
        let is_resampled = files[group[0]].0.params.resample.is_some();
        let mut records: Vec<_> = group.iter().filter_map(|&i| files[i].1.as_ref()).collect();
        records.sort_by(|a, b| a.stamps[0].total_cmp(&b.stamps[0]));
        if records.windows(2).all(|pair| continues(pair[0], pair[1], is_resampled)) {
            let records = group.iter().filter_map(|&index| files[index].1.take()).collect();
            let (reading, record) = &mut files[group[0]];
            *record = end_to_end(records);
            let others = counted(group.len() - 1, "other file");
            reading.notice(format!("joined end to end with {others} of the same variables"));
        }
    }
    Ok(())
}

fn continues(earlier: &Record, later: &Record, is_resampled: bool) -> bool {
    let axis = |record: &Record| record.clock.as_ref().map(|c| (c.scale, c.unit.clone()));
    let steps = typical_step(&earlier.stamps).zip(typical_step(&later.stamps));
    axis(earlier) == axis(later)
        && earlier.stamps[earlier.rows - 1] < later.stamps[0]
        && (is_resampled || steps.is_none_or(|(a, b)| (a / b - 1.0).abs() < 0.1))
}

fn end_to_end(mut records: Vec<Record>) -> Option<Record> {
    let order: BTreeMap<_, _> = records.first()?.names().into_iter().zip(0..).collect();
    records.iter_mut().for_each(|record| record.columns.sort_by_key(|c| order[&c.name]));
    records.sort_by(|a, b| a.stamps[0].total_cmp(&b.stamps[0]));
    let mut records = records.into_iter();
    let mut whole = records.next()?;
    records.for_each(|record| whole.append(record));
    // Files of one step each only now show that they are months.
    settle(whole.clock.as_mut()?, &mut whole.stamps);
    Some(whole)
}
