//! Options that only some estimators, encodings, surrogates or processes use.
//!
//! A parameter struct cannot tell a default from a value that was typed, so the libraries let
//! these pass. On the command line they would be silently ignored.

use anyhow::{Result, bail};
use entrograph::analysis::Record;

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

/// Whether a field has no effect under the choices among `settings`.
pub(crate) fn is_unused(field: &str, settings: &Record) -> bool {
    excluding(field, settings).is_some()
}

/// Fails if one of the `given` fields has no effect under the choices in force.
pub(super) fn refuse(given: &Record, defaults: &Record, prefix: &str) -> Result<()> {
    let settings = defaults.clone().into_iter().chain(given.clone()).collect();
    // Scripts that loop over the estimators pass -k to all of them.
    for field in given.keys().filter(|field| *field != "k") {
        if let Some([choice, chosen, users]) = excluding(field, &settings) {
            let dashes = if field.len() == 1 { "-" } else { "--" };
            let users = users.replace(' ', " or ");
            let refusal = format!(
                "{dashes}{prefix}{field} is for the {choice} {users}, but the {choice} is {chosen}"
            );
            bail!(refusal.replace('_', "-"));
        }
    }
    Ok(())
}

/// The choice that leaves a field unused, what was chosen, and what would use the field.
fn excluding<'a>(field: &str, settings: &'a Record) -> Option<[&'a str; 3]> {
    let of_twins = (settings.contains_key("independent") && OF_TWINS.contains(&field))
        .then_some(("method", "twin"));
    let rules = USERS.iter().filter(|rule| rule.1 == field).map(|rule| (rule.0, rule.2));
    rules.chain(of_twins).find_map(|(choice, users)| {
        let chosen = settings.get(choice)?.as_str().filter(|chosen| *chosen != "auto")?;
        (!users.split(' ').any(|user| user == chosen)).then_some([choice, chosen, users])
    })
}
