//! Renyi forms of mutual information and transfer entropy.

use entrograph_causal::{Dependence, Variables};
use entrograph_core::{Data, Error, Lagged, Query, Result, Value};
use entrograph_information::{SharedParams, shared_information};

/// The question that `shannon` answers, answered with Renyi entropies of order `q`.
///
/// ```text
/// H_q(X, Z) + H_q(Y, Z) - H_q(Z) - H_q(X, Y, Z)
/// ```
///
/// `shannon` is a mutual information or transfer entropy of `variables` from a counting estimator,
/// with `source_history` values of each source. Away from q = 1 the value can be negative.
///
/// # Errors
/// If the estimator counts no symbols, a test or another extra was asked for, or q is out of range.
///
/// ```
/// use entrograph_analysis::renyi_form;
/// use entrograph_causal::{EstimatorKind, EstimatorParams, TeParams, Variables, transfer_entropy};
/// use entrograph_core::{Control, Data, Seed};
/// use entrograph_models::{PairLink, ar1_pair};
///
/// let [x, y] = ar1_pair(2000, 0.5, 0.8, PairLink::Linear, Seed(1));
/// let (data, variables) = (Data::new([("x", x), ("y", y)])?, Variables::new("x", "y"));
/// let estimator = EstimatorParams::of(EstimatorKind::Binned);
/// let params = TeParams { history: 2, estimator, ..Default::default() };
/// let shannon = transfer_entropy(&data, &variables, &params, Control::NONE)?;
/// let renyi = |q| renyi_form(&data, &variables, &shannon, params.source_history, q)?.value.require();
/// assert!((renyi(1.0)? - shannon.value.require()?).abs() < 1e-12);
/// assert_ne!(renyi(2.0)?, renyi(1.0)?);
/// # Ok::<(), entrograph_core::Error>(())
/// ```
pub fn renyi_form(
    data: &Data<'_>,
    variables: &Variables,
    shannon: &Dependence,
    source_history: usize,
    q: f64,
) -> Result<Dependence> {
    let Dependence { lag, params, test, effective, interval, local, .. } = shannon;
    let Some(symbols) = params.symbols() else {
        let allowed = "binned, ordinal or discrete when q is given";
        return Err(Error::parameter("estimator", params.estimator, allowed));
    };
    if test.is_some() || effective.is_some() || interval.is_some() || local.is_some() {
        let allowed = "left out for tests, intervals, and effective and local values";
        return Err(Error::parameter("q", q, allowed));
    }
    let at = |names: &[String], lags: std::ops::Range<usize>| -> Result<Vec<Lagged>> {
        let terms = names.iter().flat_map(|name| lags.clone().map(move |lag| (name, lag)));
        terms.map(|(name, lag)| Ok(Lagged::new(data.find(name)?, lag))).collect()
    };
    let query = Query {
        x: at(&variables.source, *lag..lag.saturating_add(source_history.min(data.len())))?,
        y: at(&variables.target, 0..1)?,
        z: shannon.given.iter().map(|label| labelled(data, label)).collect::<Result<_>>()?,
    };
    let value = shannon.value.require().and_then(|_| {
        Ok(shared_information(data, &query, &SharedParams { symbols, q, unit: params.unit })?.value)
    });
    Ok(Dependence { value: Value::or_reason(value)?, ..shannon.clone() })
}

/// The inverse of [`Lagged::label`].
fn labelled(data: &Data<'_>, label: &str) -> Result<Lagged> {
    let (name, time) = label.rsplit_once("(t").unwrap_or((label, ""));
    Ok(Lagged::new(data.find(name)?, time.trim_matches(['-', ')']).parse().unwrap_or(0)))
}
