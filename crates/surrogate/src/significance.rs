use entrograph_core::{Control, Data, Error, Result};
use serde::{Deserialize, Serialize};

use crate::{MonteCarlo, SurrogateParams, Surrogates};

/// Which values of a statistic speak against the null hypothesis.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tail {
    /// Large values.
    Upper,
    /// Small values.
    Lower,
    /// Either: the p-value is twice that of the nearer tail, and at most 1.
    #[default]
    Both,
}

impl Tail {
    /// The p-value of `observed` among the `null` values.
    pub fn test(self, observed: f64, null: &[f64]) -> MonteCarlo {
        match self {
            Self::Upper => MonteCarlo::upper_tail(observed, null),
            Self::Lower => MonteCarlo::upper_tail(
                -observed,
                &null.iter().map(|value| -value).collect::<Vec<_>>(),
            ),
            Self::Both => {
                let [upper, lower] =
                    [Self::Upper, Self::Lower].map(|tail| tail.test(observed, null));
                let nearer = if upper.p_value < lower.p_value { upper } else { lower };
                MonteCarlo { p_value: (2.0 * nearer.p_value).min(1.0), ..nearer }
            }
        }
    }
}

/// The outcome of [`surrogate_test`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SurrogateTest {
    /// The statistic of the data.
    pub value: f64,
    /// The p-value.
    #[serde(flatten)]
    pub significance: MonteCarlo,
    /// The statistic of each surrogate.
    pub null: Vec<f64>,
    /// The number of steps that were randomised.
    pub samples: usize,
    /// The tail that was tested.
    pub tail: Tail,
    /// The surrogates that were used.
    pub params: SurrogateParams,
}

/// Tests any statistic against any kind of surrogate.
///
/// ```text
/// p = (b + 1) / (B + 1), where b of the B surrogates are at least as extreme as the data
/// ```
///
/// The statistic sees the data and the surrogates with the same gaps, mask and trials. To test
/// the dependence between columns, set [`independent`](SurrogateParams::independent). The
/// [crate] page has an example.
///
/// # Errors
/// As [`Surrogates::new`], and if the statistic fails or is not finite on the data or on any
/// surrogate: leaving such surrogates out would bias the test.
pub fn surrogate_test(
    data: &Data<'_>,
    statistic: impl Fn(&Data<'_>) -> Result<f64> + Sync,
    tail: Tail,
    params: &SurrogateParams,
    control: &Control,
) -> Result<SurrogateTest> {
    let finite = |data: &Data<'_>, subject: &str| match statistic(data)? {
        value if value.is_finite() => Ok(value),
        value => Err(Error::Undefined(format!(
            "the statistic is {value} on {subject}; use one that is always finite"
        ))),
    };
    let source = Surrogates::new(data, params, control)?;
    let value = finite(&source.original()?, "the data")?;
    let null = source.map(|surrogate| finite(surrogate, "a surrogate"), control)?;
    let significance = tail.test(value, &null);
    Ok(SurrogateTest {
        value,
        significance,
        null,
        samples: source.samples(),
        tail,
        params: params.clone(),
    })
}
