use std::f64::consts::LN_2;
use std::fmt;

use serde::{Deserialize, Serialize};

/// The unit of an amount of information.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    /// Logarithms to base 2.
    Bits,
    /// Natural logarithms.
    Nats,
}

impl Unit {
    /// An amount given in nats, in this unit.
    #[inline]
    pub fn convert(self, nats: f64) -> f64 {
        match self {
            Self::Bits => nats / LN_2,
            Self::Nats => nats,
        }
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Bits => "bits",
            Self::Nats => "nats",
        })
    }
}
