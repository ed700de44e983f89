//! Parameter structs and results as their fields by name.

use entrograph_core::{Error, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

/// A parameter struct or a result, as its fields by name.
pub type Record = serde_json::Map<String, Json>;

/// The fields of a struct. A list becomes the one field `rows`.
///
/// # Panics
/// If the value has no JSON form, which every parameter struct and result has.
pub fn to_record(value: &impl Serialize) -> Record {
    match serde_json::to_value(value).expect("parameters and results have a JSON form") {
        Json::Object(fields) => fields,
        rows => Record::from_iter([("rows".to_owned(), rows)]),
    }
}

/// The struct with these fields.
///
/// # Errors
/// For an unknown field, or a value of the wrong type.
pub fn from_record<T: DeserializeOwned>(record: &Record) -> Result<T> {
    T::deserialize(record).map_err(|error| Error::InvalidData(error.to_string()))
}

/// The number in a field of a result. A nested field is named like `stationary.value`.
///
/// # Errors
/// If there is no such field, and [`Error::Undefined`] if it has no value.
pub fn number_in(result: &Record, field: &str) -> Result<f64> {
    let (name, inner) = field.split_once('.').unwrap_or((field, "value"));
    match result.get(name) {
        Some(Json::Object(fields)) => number_in(fields, inner),
        Some(Json::Null) => {
            let reason = result.get("reason").and_then(Json::as_str);
            Err(Error::Undefined(reason.map_or_else(|| format!("{name} has no value"), Into::into)))
        }
        found => found.and_then(Json::as_f64).ok_or_else(|| {
            let numeric = result.iter().filter(|(_, value)| value.is_number());
            let names: Vec<_> = numeric.map(|(name, _)| name.as_str()).collect();
            Error::parameter("field", field, format_args!("one of {}", names.join(", ")))
        }),
    }
}

/// The rows of a result's scan over scales, lags or the like: its first list of records.
pub fn scan_of(result: &Record) -> impl Iterator<Item = &Record> {
    let mut lists = result.values().filter_map(Json::as_array);
    let scan = lists.find(|list| list.first().is_some_and(Json::is_object));
    scan.into_iter().flatten().filter_map(Json::as_object)
}
