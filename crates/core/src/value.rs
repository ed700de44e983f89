use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// A number, or the reason why there is none. It takes the place of NaN in results.
///
/// It serialises as `{"value": 1.5}` or `{"value": null, "reason": "..."}`; results flatten it
/// into their own fields.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(into = "Fields", from = "Fields")]
pub enum Value {
    /// A finite number.
    Defined(f64),
    /// Why the quantity has no finite value on these data.
    Undefined(String),
}

impl Value {
    /// The number, if there is one.
    pub fn get(&self) -> Option<f64> {
        match self {
            Self::Defined(value) => Some(*value),
            Self::Undefined(_) => None,
        }
    }

    /// Why there is no number, if there is none.
    pub fn reason(&self) -> Option<&str> {
        match self {
            Self::Defined(_) => None,
            Self::Undefined(reason) => Some(reason),
        }
    }

    /// The number, or its reason as an [`Error::Undefined`].
    pub fn require(&self) -> Result<f64> {
        match self {
            Self::Defined(value) => Ok(*value),
            Self::Undefined(reason) => Err(Error::Undefined(reason.clone())),
        }
    }

    /// For one step of a scan: turns a [local](Error::is_local) error into a reason, and passes
    /// other errors on.
    pub fn or_reason(result: Result<f64>) -> Result<Self> {
        match result {
            Ok(value) => Ok(Self::Defined(value)),
            Err(error) if error.is_local() => Ok(Self::Undefined(error.to_string())),
            Err(error) => Err(error),
        }
    }

    /// Applies `change` to the number, if there is one.
    pub fn map(self, change: impl FnOnce(f64) -> f64) -> Self {
        self.get().map_or(self, |value| Self::Defined(change(value)))
    }
}

#[derive(Serialize, Deserialize)]
struct Fields {
    value: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

impl From<Value> for Fields {
    fn from(value: Value) -> Self {
        Self { value: value.get(), reason: value.reason().map(str::to_owned) }
    }
}

impl From<Fields> for Value {
    fn from(fields: Fields) -> Self {
        fields
            .value
            .map_or_else(|| Self::Undefined(fields.reason.unwrap_or_default()), Self::Defined)
    }
}
