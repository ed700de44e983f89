//! A result of any type, whose fields are written out only on request.

use std::fmt;

use entrograph_core::{Error, Result};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value as Json;

use crate::pick::pick;
use crate::record::{Record, number_in, to_record};

/// The result of a measure that was chosen by name.
///
/// A [`Record`] takes longer to make than a short measure does, and ten times its memory. So the
/// typed result is kept, and one field of it can be had alone.
pub struct Answer(Box<dyn Fields>);

trait Fields: Send + Sync {
    fn record(&self) -> Record;
    fn field(&self, name: &str) -> Option<Json>;
}

impl<T: Serialize + Send + Sync> Fields for T {
    fn record(&self) -> Record {
        to_record(self)
    }

    fn field(&self, name: &str) -> Option<Json> {
        pick(self, name)
    }
}

impl Answer {
    /// Holds `result`.
    pub fn new(result: impl Serialize + Send + Sync + 'static) -> Self {
        Self(Box::new(result))
    }

    /// All its fields.
    pub fn record(&self) -> Record {
        self.0.record()
    }

    /// The field `name`, if it has one.
    pub fn field(&self, name: &str) -> Option<Json> {
        self.0.field(name)
    }

    /// The number in a field; see [`number_in`].
    ///
    /// # Errors
    /// If there is no such field, and [`Error::Undefined`] if it has no value.
    pub fn number(&self, field: &str) -> Result<f64, Error> {
        let plain = self.field(field).as_ref().and_then(Json::as_f64);
        plain.map_or_else(|| number_in(&self.record(), field), Ok)
    }
}

impl fmt::Debug for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.record().fmt(f)
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.record().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Answer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Record::deserialize(deserializer).map(Self::new)
    }
}
