use std::fmt::Display;

/// The result type of every fallible entrograph function.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong. Every message names the cause and, where there is one, the remedy.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A parameter is outside its allowed range.
    #[error("{name} is {value}, but must be {allowed}")]
    InvalidParameter {
        /// The parameter's name.
        name: String,
        /// The value given.
        value: String,
        /// What is allowed, such as "between 2 and 20".
        allowed: String,
    },
    /// The data are too short once gaps, masked steps and lags are taken out.
    #[error(
        "too few samples: {purpose} needs at least {needed}, but {found} are usable; \
         use a longer series, fewer gaps or masked steps, or smaller parameters"
    )]
    TooFewSamples {
        /// What needs the samples, such as "sample entropy with m = 2".
        purpose: String,
        /// The least number that works.
        needed: usize,
        /// The number at hand.
        found: usize,
    },
    /// The data are valid, but the quantity has no value on them.
    #[error("{0}")]
    Undefined(String),
    /// The data cannot be analysed as they are.
    #[error("{0}")]
    InvalidData(String),
    /// A file cannot be read or written.
    #[error("{path}: {problem}")]
    File {
        /// The file, as the user named it.
        path: String,
        /// The cause and the remedy.
        problem: String,
    },
    /// The work was stopped through its [`Control`](crate::Control).
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    /// An [`Error::InvalidParameter`].
    pub fn parameter(name: &str, value: impl Display, allowed: impl Display) -> Self {
        Self::InvalidParameter {
            name: name.to_owned(),
            value: value.to_string(),
            allowed: allowed.to_string(),
        }
    }

    /// An [`Error::File`].
    pub fn file(path: impl Display, problem: impl Display) -> Self {
        Self::File { path: path.to_string(), problem: problem.to_string() }
    }

    /// The [`Error::Undefined`] for a variable that its conditions leave no freedom.
    pub fn determined(label: &str) -> Self {
        Self::Undefined(format!(
            "{label} is all but a function of the conditions, so it has no information of its own \
             to share; leave out the conditions that determine it"
        ))
    }

    /// Whether the error concerns only one lag, scale or window, so that a scan can go on.
    pub fn is_local(&self) -> bool {
        matches!(self, Self::TooFewSamples { .. } | Self::Undefined(_))
    }
}
