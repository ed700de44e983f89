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

/// Fails if one of the `given` fields has no effect under the choices in force.
pub(super) fn refuse(given: &Record, defaults: &Record, prefix: &str) -> Result<()> {
    let of_twins = OF_TWINS.map(|field| ("method", field, "twin"));
    let of_twins = of_twins.iter().filter(|_| defaults.contains_key("independent"));
    for (choice, field, users) in USERS.iter().chain(of_twins) {
        let chosen = given.get(*choice).or(defaults.get(*choice)).and_then(|name| name.as_str());
        if let Some(chosen) = chosen.filter(|chosen| *chosen != "auto")
            && given.contains_key(*field)
            && !users.split(' ').any(|user| user == chosen)
        {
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
