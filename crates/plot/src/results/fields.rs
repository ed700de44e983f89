//! Names and numbers from the fields of any result.

use entrograph_analysis::{Record, number_in};
use entrograph_core::Result;
use serde_json::Value as Json;

/// Whose result it is.
pub(super) fn name_of(result: &Record) -> String {
    let text = |field| result.get(field).and_then(Json::as_str);
    match (text("source"), text("target")) {
        (Some(source), Some(target)) if result.get("directed") == Some(&Json::Bool(false)) => {
            format!("{source} \u{2013} {target}")
        }
        (Some(source), Some(target)) => format!("{source} \u{2192} {target}"),
        _ => text("column").or(text("name")).unwrap_or_default().to_owned(),
    }
}

/// The first field of a scan's row, such as `scale 3`.
pub(super) fn key_of(row: &Record) -> String {
    row.iter().next().map(|(name, value)| format!("{name} {value}")).unwrap_or_default()
}

/// The number in a field; none if the result says why it has none.
pub(super) fn value(result: &Record, field: &str) -> Result<Option<f64>> {
    match number_in(result, field) {
        Err(error) if error.is_local() || result.contains_key("reason") => Ok(None),
        found => Ok(Some(found?)),
    }
}

/// The title of an axis, with the unit if the field is an amount of information.
pub(super) fn quantity(records: &[Record], title: &str, field: &str) -> String {
    let name = match field {
        "value" => title.to_owned(),
        "mit" => "MIT".to_owned(),
        _ => field.replace(['_', '.'], " "),
    };
    let is_information = match field {
        "value" => !title.ends_with("(SD)") && title != "Correlation dimension",
        _ => field.contains("entropy") || ["mit", "strength", "complexity_index"].contains(&field),
    };
    let unit = records.iter().find_map(|result| Some(result.get("unit")?.as_str()?.to_owned()));
    unit.filter(|_| is_information).map_or(name.clone(), |unit| format!("{name} ({unit})"))
}

/// Such as ` given snow(t)`, if the results have conditions.
pub(super) fn conditions(records: &[Record]) -> String {
    let given = records.iter().find_map(|record| record.get("given")?.as_array());
    match &Vec::from_iter(given.into_iter().flatten().filter_map(Json::as_str))[..] {
        [] => String::new(),
        // A line may break after a hyphen, but not after a minus.
        few @ ([_] | [_, _] | [_, _, _]) => {
            format!(" given {}", few.join(", ").replace("(t-", "(t\u{2212}"))
        }
        many => format!(" given {} conditions", many.len()),
    }
}
