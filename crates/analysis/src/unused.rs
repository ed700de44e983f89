//! Parameters that only some estimators, encodings, surrogates or processes use.
//!
//! A parameter struct cannot tell a default from a value that was typed, so the libraries let
//! these pass. A front end knows what was typed, and must not ignore it silently.

use std::fmt;

use serde_json::Value as Json;

use crate::Record;

/// A field that holds a choice, another field, and the choices that use the other.
const USERS: &[(&str, &str, &str)] = &[
    ("estimator", "k", "knn ksg"),
    ("estimator", "test_k", "knn ksg"),
    ("estimator", "theiler", "knn ksg"),
    ("encoding", "bins", "equal_width equal_frequency mixed"),
    ("encoding", "order", "ordinal mixed"),
    ("encoding", "delay", "ordinal mixed increments"),
    ("encoding", "ties", "ordinal mixed increments"),
    ("method", "iterations", "iaaft"),
    ("method", "block", "block"),
    ("method", "order", "autoregressive"),
    ("process", "a", "ar1 ar1_pair"),
    ("process", "coefficients", "autoregressive"),
    ("process", "coupling", "ar1_pair"),
    ("process", "link", "ar1_pair"),
    ("process", "degrees", "student_t"),
    ("process", "r", "logistic"),
    ("process", "peak", "tent"),
    ("process", "dt", "lorenz"),
    ("process", "rise", "markov"),
    ("process", "fall", "markov"),
    ("process", "weight", "cascade"),
];

/// The fields of twin surrogates. Other structs with a `method` use these words for themselves.
const OF_TWINS: [&str; 4] = ["dimension", "delay", "r", "threshold"];

/// Scripts that loop over estimators or surrogate methods pass these to all of them.
const TOLERATED: [&str; 2] = ["k", "iterations"];

/// A parameter that has no effect under a choice.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Unused<'a> {
    /// The parameter, such as `bins`.
    pub field: &'a str,
    choice: &'a str,
    chosen: &'a str,
    users: &'a str,
}

impl<'a> Unused<'a> {
    /// Why `field` has no effect under the choices among `settings`, if it has none.
    pub fn under(field: &'a str, settings: &'a Record) -> Option<Self> {
        Self::find(field, |name| settings.get(name))
    }

    /// The first of the `given` parameters that has no effect. What they leave open, or on `auto`,
    /// is taken from `others`: the defaults, or the parameters that a result carries.
    pub fn among(given: &'a Record, others: &'a Record) -> Option<Self> {
        let setting = |name: &str| given.get(name).filter(|v| *v != "auto").or(others.get(name));
        let mut fields = given.keys().filter(|field| !TOLERATED.contains(&field.as_str()));
        fields.find_map(|field| Self::find(field, setting))
    }

    /// Whether only a result can tell if all of `given` has an effect, as the library chooses the
    /// encoding.
    pub fn awaits_result(given: &Record, defaults: &Record) -> bool {
        let is_encoded = |field: &String| USERS.iter().any(|r| r.0 == "encoding" && r.1 == field);
        let encoding = || given.get("encoding").or_else(|| defaults.get("encoding"));
        given.keys().any(is_encoded) && encoding().is_some_and(|chosen| chosen == "auto")
    }

    fn find(field: &'a str, setting: impl Fn(&str) -> Option<&'a Json>) -> Option<Self> {
        let of_twins = (OF_TWINS.contains(&field) && setting("independent").is_some())
            .then_some(("method", "twin"));
        let rules = USERS.iter().filter(|rule| rule.1 == field).map(|rule| (rule.0, rule.2));
        rules.chain(of_twins).find_map(|(choice, users)| {
            let chosen = setting(choice)?.as_str().filter(|chosen| *chosen != "auto")?;
            let is_used = users.split(' ').any(|user| user == chosen);
            (!is_used).then_some(Self { field, choice, chosen, users })
        })
    }
}

impl fmt::Display for Unused<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { field, choice, chosen, users } = self;
        let users = users.replace(' ', " or ");
        write!(f, "{field} is for the {choice} {users}, but the {choice} is {chosen}")
    }
}
