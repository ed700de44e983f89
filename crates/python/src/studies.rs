//! The studies that Python calls by name: every measure of the analysis crate, and those below.

use entrograph::analysis::{
    self, Answer, Configured, Measure, NetworkParams, NonlinearityParams, Record, each_column,
    each_lag, from_record,
};
use entrograph::causal::{self, DiscoverParams, MiParams, StorageParams, TeParams, Variables};
use entrograph::information::{self, LinearRedundancyParams, RedundancyParams};
use entrograph::surrogate::{SurrogateParams, Tail};
use entrograph::{Control, Data, Error, Result, Series};
use serde::de::DeserializeOwned;
use serde::de::value::MapDeserializer;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::defaults::{defaults_of, require_used};
use crate::output::Output;

/// A study with its parameters.
pub(crate) enum Study {
    Measure { measure: Configured, name: &'static str, is_tested: bool, is_series: bool },
    MutualInformation(Question, MiParams),
    TransferEntropy(Question, TeParams),
    LagFunctions(Question, MiParams),
    Redundancy(Question, RedundancyParams),
    LinearRedundancy(Question, LinearRedundancyParams),
    Storage { params: StorageParams, is_series: bool },
    Nonlinearity { params: NonlinearityParams, is_series: bool },
    Discover(DiscoverParams),
    Network(NetworkParams),
}

/// The keywords that the libraries take as arguments, and not in a parameter struct.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Question {
    source: Option<Vec<String>>,
    target: Option<Vec<String>>,
    given: Vec<String>,
    pub(crate) max_lag: Option<usize>,
}

impl Question {
    /// Two plain series come as the columns `x` and `y`, without keywords that name them.
    fn variables(&self) -> Variables {
        let or =
            |names: &Option<_>, plain: &str| names.clone().unwrap_or_else(|| vec![plain.into()]);
        let (source, target) = (or(&self.source, "x"), or(&self.target, "y"));
        Variables { source, target, given: self.given.clone() }
    }

    /// The result at `lag`, or the scan from there as `lags`.
    fn over_lags<T: Serialize + Send + Sync + 'static>(
        &self,
        data: &Data<'_>,
        lag: usize,
        control: &Control,
        at: impl Fn(usize) -> Result<T> + Sync + Send,
    ) -> Result<Output> {
        Ok(match self.max_lag {
            Some(last) => Output::rows("lags", each_lag(data, lag..=last, control, at)?),
            None => Output::one(at(lag)?),
        })
    }
}

#[derive(Deserialize)]
struct SurrogateTest {
    field: Option<String>,
    #[serde(default)]
    tail: Tail,
    #[serde(flatten)]
    params: SurrogateParams,
}

impl Study {
    pub(crate) fn new(name: &str, keywords: &Record, is_series: bool) -> Result<Self> {
        const PAIR: &[&str] = &["source", "target", "given", "max_lag"];
        const SCAN: &[&str] = &["max_lag"];
        match name {
            "mutual_information" => split(keywords, PAIR, Self::MutualInformation),
            "transfer_entropy" => split(keywords, PAIR, Self::TransferEntropy),
            "lag_functions" => split(keywords, SCAN, Self::LagFunctions),
            "redundancy" => split(keywords, SCAN, Self::Redundancy),
            "linear_redundancy" => split(keywords, SCAN, Self::LinearRedundancy),
            "information_storage" => {
                Ok(Self::Storage { params: from_record(keywords)?, is_series })
            }
            "nonlinearity" => Ok(Self::Nonlinearity { params: from_record(keywords)?, is_series }),
            "discover" => from_record(keywords).map(Self::Discover),
            "network" => from_record(keywords).map(Self::Network),
            _ => Self::measure(Measure::named(name)?, keywords, is_series),
        }
    }

    fn measure(named: &'static Measure, keywords: &Record, is_series: bool) -> Result<Self> {
        let name = named.name;
        let Some(Json::Object(test)) = keywords.get("surrogate_test") else {
            let measure = named.with(keywords)?;
            return Ok(Self::Measure { measure, name, is_tested: false, is_series });
        };
        let SurrogateTest { field, tail, params } = from_record(test)?;
        require_used(test, defaults_of("surrogate_test")?)?;
        let mut settings = keywords.clone();
        settings.remove("surrogate_test");
        let field = field.as_deref().unwrap_or(named.main_field);
        let measure = named.with(&settings)?.tested(field, tail, &params);
        Ok(Self::Measure { measure, name, is_tested: true, is_series })
    }

    pub(crate) fn run(
        &self,
        data: &Data<'_>,
        reference: Option<Series<'_>>,
        control: &Control,
    ) -> Result<Output> {
        match self {
            Self::Measure { measure, is_series, .. } => {
                per_column(data, *is_series, control, |x, control| {
                    measure.run(x, reference, control)
                })
            }
            Self::MutualInformation(question, params) => {
                let variables = &question.variables();
                let Some(last) = question.max_lag else {
                    return causal::mutual_information(data, variables, params, control)
                        .map(Output::one);
                };
                causal::mutual_information_scan(data, variables, params.lag..=last, params, control)
                    .map(|lags| Output::rows("lags", lags))
            }
            Self::TransferEntropy(question, params) => {
                let variables = &question.variables();
                let Some(last) = question.max_lag else {
                    return causal::transfer_entropy(data, variables, params, control)
                        .map(Output::one);
                };
                causal::transfer_entropy_scan(data, variables, params.lag..=last, params, control)
                    .map(|lags| Output::rows("lags", lags))
            }
            Self::LagFunctions(question, params) => {
                let max_lag = question.max_lag.unwrap_or(params.lag);
                Ok(Output::rows("pairs", causal::lag_functions(data, max_lag, params, control)?))
            }
            Self::Redundancy(question, params) => {
                question.over_lags(data, params.lag, control, |lag| {
                    information::redundancy(data, &RedundancyParams { lag, ..params.clone() })
                })
            }
            Self::LinearRedundancy(question, params) => {
                question.over_lags(data, params.lag, control, |lag| {
                    let params = LinearRedundancyParams { lag, ..params.clone() };
                    information::linear_redundancy(data, &params)
                })
            }
            Self::Storage { params, is_series } => {
                per_column(data, *is_series, control, |series, control| {
                    causal::information_storage(data, series.name(), params, control)
                        .map(Answer::new)
                })
            }
            Self::Nonlinearity { params, is_series } => {
                per_column(data, *is_series, control, |series, control| {
                    analysis::nonlinearity(series, params, control).map(Answer::new)
                })
            }
            Self::Discover(params) => {
                Ok(Output::Graph(causal::discover(data, params, control)?.into()))
            }
            Self::Network(params) => {
                Ok(Output::Network(analysis::network(data, params, control)?.into()))
            }
        }
    }
}

/// A study from the keywords `own`, which are its question, and the others, its parameters.
fn split<P: DeserializeOwned>(
    keywords: &Record,
    own: &[&str],
    study: fn(Question, P) -> Study,
) -> Result<Study> {
    let part = |is_own: bool| {
        let entries = keywords.iter().map(|(name, value)| (name.as_str(), value));
        MapDeserializer::new(entries.filter(move |(name, _)| own.contains(name) == is_own))
    };
    let invalid = |error: serde_json::Error| Error::InvalidData(error.to_string());
    let question = Question::deserialize(part(true)).map_err(invalid)?;
    Ok(study(question, P::deserialize(part(false)).map_err(invalid)?))
}

/// The result of a plain series, or those of a table's columns.
fn per_column(
    data: &Data<'_>,
    is_series: bool,
    control: &Control,
    study: impl Fn(Series<'_>, &Control) -> Result<Answer> + Sync + Send,
) -> Result<Output> {
    if is_series {
        return study(data.series(0), control).map(Output::One);
    }
    each_column(data, control, study).map(Output::channels)
}
