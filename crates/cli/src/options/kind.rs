//! The type of a field, and how to read it from an argument.

use std::fmt::Display;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser, ValueParser};
use serde_json::{Number, Value as Json};

pub(super) enum Kind {
    Text,
    Real,
    Whole,
    Choice(Vec<String>),
}

impl Kind {
    /// Finds the type from the values that a field accepts. Serde lists an enum's variants, in
    /// backticks, when it refuses an unknown one.
    pub(super) fn of<E: Display>(accepts: impl Fn(Json) -> Result<(), E>) -> Self {
        let Err(refusal) = accepts("?".into()) else { return Self::Text };
        if let Some((_, variants)) = refusal.to_string().split_once("`?`") {
            return Self::Choice(variants.split('`').skip(1).step_by(2).map(Into::into).collect());
        }
        if accepts(0.5.into()).is_ok() { Self::Real } else { Self::Whole }
    }

    /// A parser that gives the value as JSON.
    pub(super) fn parser(self) -> ValueParser {
        match self {
            Self::Text => ValueParser::new(|text: &str| Ok::<_, &str>(Json::from(text))),
            Self::Real => ValueParser::new(|text: &str| {
                let number = text.parse().ok().and_then(Number::from_f64);
                number.map(Json::Number).ok_or("it must be a finite number")
            }),
            Self::Whole => ValueParser::new(|text: &str| {
                text.parse::<u64>().map(Json::from).or(Err("it must be a whole number, 0 or more"))
            }),
            Self::Choice(names) => {
                let value = |name: String| PossibleValue::new(name.replace('_', "-")).alias(name);
                let parser = PossibleValuesParser::new(names.into_iter().map(value));
                parser.map(|name| Json::from(name.replace('-', "_"))).into()
            }
        }
    }
}
