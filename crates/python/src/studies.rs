//! The studies that Python calls by name: every measure of the analysis crate, and those below.

use entrograph::analysis::{
    self, Configured, Measure, NetworkParams, NonlinearityParams, Record, from_record, to_record,
};
use entrograph::causal::{
    self, DiscoverParams, EstimatorKind, EstimatorParams, Extras, MiParams, StorageParams, TeParams,
};
use entrograph::information::{self, LinearRedundancyParams, RedundancyParams};
use entrograph::surrogate::{SurrogateParams, Tail};
use entrograph::{Control, Data, Result, Series};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::job::Output;
use crate::question::{Question, channels, rows};

/// Up to this many values, a study whose time grows with their square is short.
pub(crate) const SHORT_FOR_PAIRS: f64 = 1e4;
/// The same for a study that takes one pass.
const SHORT_FOR_ONE_PASS: f64 = 4e6;
const NEVER_SHORT: f64 = f64::MIN_POSITIVE;
const ONE_PASS_MEASURES: [&str; 8] = [
    "permutation_entropy",
    "missing_patterns",
    "complexity_entropy",
    "shannon_entropy",
    "renyi_entropy",
    "tsallis_entropy",
    "hartley_entropy",
    "divergence",
];

/// A study with its parameters.
pub(crate) enum Study {
    Measure { measure: Configured, is_series: bool, short: f64 },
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
        const PAIR: &[&str] = &["source", "target", "given", "max_lag", "q"];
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
        let Some(Json::Object(test)) = keywords.get("surrogate_test") else {
            let is_one_pass = ONE_PASS_MEASURES.contains(&named.name);
            let short = if is_one_pass { SHORT_FOR_ONE_PASS } else { SHORT_FOR_PAIRS };
            return Ok(Self::Measure { measure: named.with(keywords)?, is_series, short });
        };
        let SurrogateTest { field, tail, params } = from_record(test)?;
        let mut settings = keywords.clone();
        settings.remove("surrogate_test");
        let field = field.as_deref().unwrap_or(named.main_field);
        let measure = named.with(&settings)?.tested(field, tail, &params);
        Ok(Self::Measure { measure, is_series, short: NEVER_SHORT })
    }

    pub(crate) fn run(
        &self,
        data: &Data<'_>,
        reference: Option<Series<'_>>,
        control: &Control,
    ) -> Result<Output> {
        let fields = match self {
            Self::Measure { measure, is_series: true, .. } => {
                measure.run(data.series(0), reference, control)?
            }
            Self::Measure { measure, .. } => channels(measure.channels(data, reference, control)?),
            Self::MutualInformation(question, params) => {
                let variables = &question.variables();
                let lags = params.lag..=question.max_lag.unwrap_or(params.lag);
                let found = match question.max_lag {
                    Some(_) => {
                        causal::mutual_information_scan(data, variables, lags, params, control)?
                    }
                    None => vec![causal::mutual_information(data, variables, params, control)?],
                };
                question.answer(data, found, 1)?
            }
            Self::TransferEntropy(question, params) => {
                let variables = &question.variables();
                let lags = params.lag..=question.max_lag.unwrap_or(params.lag);
                let found = match question.max_lag {
                    Some(_) => {
                        causal::transfer_entropy_scan(data, variables, lags, params, control)?
                    }
                    None => vec![causal::transfer_entropy(data, variables, params, control)?],
                };
                question.answer(data, found, params.source_history)?
            }
            Self::LagFunctions(question, params) => {
                let max_lag = question.max_lag.unwrap_or(params.lag);
                rows("pairs", &causal::lag_functions(data, max_lag, params, control)?)
            }
            Self::Redundancy(question, params) => {
                question.over_lags(data, params.lag, control, |lag| {
                    information::redundancy(data, &RedundancyParams { lag, ..params.clone() })
                })?
            }
            Self::LinearRedundancy(question, params) => {
                question.over_lags(data, params.lag, control, |lag| {
                    information::linear_redundancy(
                        data,
                        &LinearRedundancyParams { lag, ..params.clone() },
                    )
                })?
            }
            Self::Storage { params, is_series } => {
                per_column(data, *is_series, control, |series, control| {
                    causal::information_storage(data, series.name(), params, control)
                })?
            }
            Self::Nonlinearity { params, is_series } => {
                per_column(data, *is_series, control, |series, control| {
                    analysis::nonlinearity(series, params, control)
                })?
            }
            Self::Discover(params) => {
                return Ok(Output::Graph(causal::discover(data, params, control)?.into()));
            }
            Self::Network(params) => {
                return Ok(Output::Network(analysis::network(data, params, control)?.into()));
            }
        };
        Ok(Output::Record(fields))
    }

    /// The most values on which the study is too short to need interrupting.
    pub(crate) fn short(&self) -> f64 {
        let estimates_once = |estimator: &EstimatorParams, extras: &Extras| {
            let is_analytic = estimator.estimator == EstimatorKind::Gaussian;
            (is_analytic || !(extras.test || extras.effective)) && extras.confidence.is_none()
        };
        match self {
            Self::Measure { short, .. } => *short,
            Self::Redundancy(Question { max_lag: None, .. }, _)
            | Self::LinearRedundancy(Question { max_lag: None, .. }, _) => SHORT_FOR_ONE_PASS,
            Self::MutualInformation(
                Question { max_lag: None, .. },
                MiParams { estimator, extras, .. },
            )
            | Self::TransferEntropy(
                Question { max_lag: None, .. },
                TeParams { estimator, extras, .. },
            )
            | Self::Storage { params: StorageParams { estimator, extras, .. }, .. }
                if estimates_once(estimator, extras) =>
            {
                let counts_neighbors =
                    matches!(estimator.estimator, EstimatorKind::Knn | EstimatorKind::Ksg);
                if counts_neighbors { SHORT_FOR_PAIRS } else { SHORT_FOR_ONE_PASS }
            }
            _ => NEVER_SHORT,
        }
    }
}

/// A study from the keywords `own`, which are its question, and the others, its parameters.
fn split<P: DeserializeOwned>(
    keywords: &Record,
    own: &[&str],
    study: fn(Question, P) -> Study,
) -> Result<Study> {
    let mut params = keywords.clone();
    let question = own.iter().filter_map(|name| params.remove_entry(*name)).collect();
    Ok(study(from_record(&question)?, from_record(&params)?))
}

/// The result of a plain series, or those of a table's columns as `results`.
fn per_column<T: Serialize + Send>(
    data: &Data<'_>,
    is_series: bool,
    control: &Control,
    study: impl Fn(Series<'_>, &Control) -> Result<T> + Sync + Send,
) -> Result<Record> {
    if is_series {
        return Ok(to_record(&study(data.series(0), control)?));
    }
    Ok(rows("results", &analysis::each_column(data, control, study)?))
}
