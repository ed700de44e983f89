use entrograph_core::{Error, Result, Unit, check};
use serde::{Deserialize, Serialize};

/// The recurrence rate aimed at when nothing else sets the threshold.
pub(crate) const DEFAULT_RATE: f64 = 0.05;

/// How the distance between two delay vectors is measured.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Norm {
    /// The largest difference in any coordinate.
    #[default]
    #[doc(alias = "Chebyshev", alias = "supremum")]
    Maximum,
    /// The root of the sum of squared differences.
    Euclidean,
}

/// What makes two states recurrent.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RecurrenceKind {
    /// The delay vectors lie within the threshold of each other.
    #[default]
    Distance,
    /// The delay vectors are the same word of symbols.
    Symbolic,
    /// The delay vectors have the same order pattern.
    OrderPattern,
}

/// Parameters of a recurrence matrix and of its line measures.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RecurrenceParams {
    /// Coordinates per delay vector: also the length of a word or order pattern.
    pub dimension: usize,
    /// Time steps between coordinates.
    pub delay: usize,
    /// What makes two states recurrent.
    pub kind: RecurrenceKind,
    /// How distances are measured.
    pub norm: Norm,
    /// The largest distance of recurrent states, in the units of the data.
    pub threshold: Option<f64>,
    /// The threshold as a multiple of the standard deviation.
    pub r: Option<f64>,
    /// Use the smallest threshold that reaches this recurrence rate. It is 0.05 unless threshold
    /// or r is given.
    pub rate: Option<f64>,
    /// For symbolic recurrence, the number of equally filled bins. Without it, the values are
    /// the symbols.
    pub bins: Option<usize>,
    /// Leave out pairs at most this many steps apart. The default is 0, the main diagonal alone;
    /// cross recurrence leaves out nothing by default.
    pub theiler: Option<usize>,
    /// Count the main diagonal too, as some other programs do.
    pub main_diagonal: bool,
    /// The shortest diagonal line that counts as a line.
    pub min_diagonal: usize,
    /// The shortest vertical line that counts as a line.
    pub min_vertical: usize,
    /// The unit of the entropies.
    pub unit: Unit,
}

impl Default for RecurrenceParams {
    fn default() -> Self {
        Self {
            dimension: 3,
            delay: 1,
            kind: RecurrenceKind::Distance,
            norm: Norm::Maximum,
            threshold: None,
            r: None,
            rate: None,
            bins: None,
            theiler: None,
            main_diagonal: false,
            min_diagonal: 2,
            min_vertical: 2,
            unit: Unit::Nats,
        }
    }
}

/// How the threshold is set.
#[derive(Debug, Clone, Copy)]
pub(crate) enum ThresholdRule {
    Absolute(f64),
    Deviations(f64),
    Rate(f64),
}

impl RecurrenceParams {
    /// The Theiler window, or `None` if every pair counts.
    pub(crate) fn window(&self, is_cross: bool) -> Result<Option<usize>> {
        match self.theiler {
            Some(window) if self.main_diagonal => {
                Err(Error::parameter("theiler", window, "left out when main_diagonal is set"))
            }
            None if self.main_diagonal || is_cross => Ok(None),
            window => Ok(Some(window.unwrap_or(0))),
        }
    }

    /// Checks what the embedding and the grid do not. Symbols match at distance 0.
    pub(crate) fn threshold_rule(&self) -> Result<ThresholdRule> {
        check::within("min_diagonal", self.min_diagonal, 1..=crate::MAX_LENGTH)?;
        check::within("min_vertical", self.min_vertical, 1..=crate::MAX_LENGTH)?;
        if let Some(bins) = self.bins.filter(|_| self.kind != RecurrenceKind::Symbolic) {
            return Err(Error::parameter("bins", bins, "left out unless kind is symbolic"));
        }
        let options = [("threshold", self.threshold), ("r", self.r), ("rate", self.rate)];
        let mut given = options.into_iter().filter_map(|(name, value)| Some((name, value?)));
        let by_distance = self.kind == RecurrenceKind::Distance;
        let Some((name, value)) = given.next() else {
            let exact = ThresholdRule::Absolute(0.0);
            return Ok(if by_distance { ThresholdRule::Rate(DEFAULT_RATE) } else { exact });
        };
        if !by_distance {
            return Err(Error::parameter(name, value, "left out unless kind is distance"));
        }
        if let Some((second, value)) = given.next() {
            return Err(Error::parameter(second, value, format!("left out when {name} is given")));
        }
        match (self.threshold, self.r) {
            (Some(_), _) => {
                check::non_negative(name, value).map(|()| ThresholdRule::Absolute(value))
            }
            (_, Some(_)) => {
                check::non_negative(name, value).map(|()| ThresholdRule::Deviations(value))
            }
            _ => check::fraction(name, value).map(|()| ThresholdRule::Rate(value)),
        }
    }
}
