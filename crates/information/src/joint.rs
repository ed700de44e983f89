use std::collections::BTreeMap;

use entrograph_core::{Data, Error, Lagged, Query, Result, Steps, check};
use entrograph_numerics::map_tasks;
use entrograph_symbolic::{Encoder, Encoding, Letter, Reading, States, SymbolParams, Words};

use crate::Distribution;
use crate::discrete::joint_states;

/// Groups of lagged variables, encoded as symbols, at the time steps where all are usable.
///
/// Each variable is encoded once, from all its usable values, however many lags of it appear.
#[derive(Debug, Clone)]
pub(crate) struct Groups<'a> {
    encoders: BTreeMap<usize, Encoder<'a>>,
    groups: Vec<Vec<Lagged>>,
    pub(crate) steps: Steps,
}

impl<'a> Groups<'a> {
    pub(crate) fn new(
        data: &'a Data<'_>,
        groups: &[&[Lagged]],
        symbols: &SymbolParams,
        warm_up: usize,
    ) -> Result<Self> {
        symbols.check()?;
        if symbols.reading != Reading::Gliding {
            return Err(Error::parameter("reading", "lumping", "gliding for shared information"));
        }
        let mut variables = Vec::new();
        for term in groups.concat() {
            check::within("a column index", term.variable, 0..=data.names().len() - 1)?;
            check::within("lag", term.lag, 0..=check::MAX_LAG)?;
            variables.push(term.variable);
        }
        variables.sort_unstable();
        variables.dedup();
        let encode = |index: usize| {
            let encoder = Encoder::new(data.series(variables[index]), symbols)?;
            if symbols.encoding == Encoding::Discrete {
                require_symbols(&encoder)?;
            }
            Ok((variables[index], encoder))
        };
        let encoders =
            map_tasks(variables.len(), data.len() >= 1 << 18, encode)?.into_iter().collect();
        let word = |&term: &Lagged| (0..symbols.word_length).map(move |back| term.earlier(back));
        let groups = groups.iter().map(|group| group.iter().flat_map(word).collect()).collect();
        let mut all = Self { encoders, groups, steps: Steps::default() };
        all.steps = Letter::steps(&all.letters(0..all.groups.len()), warm_up)?;
        check::enough_samples(all.steps.len(), 2, "shared information at these lags")?;
        Ok(all)
    }

    fn letters(&self, groups: impl IntoIterator<Item = usize>) -> Vec<Letter<'_>> {
        let terms = groups.into_iter().flat_map(|group| &self.groups[group]);
        terms
            .map(|term| Letter { encoder: &self.encoders[&term.variable], lag: term.lag })
            .collect()
    }

    fn words(&self, groups: impl IntoIterator<Item = usize>) -> Option<Words<'_>> {
        Words::new(&self.letters(groups), self.steps.clone())
    }

    fn states(&self, groups: impl IntoIterator<Item = usize>) -> States {
        States::of(&self.letters(groups), &self.steps)
    }

    /// The Renyi entropy of the joint states of some groups.
    pub(crate) fn entropy(&self, groups: &[usize], q: f64) -> Result<f64> {
        let groups = || groups.iter().copied();
        match self.words(groups()) {
            Some(words) => Distribution::from_counts(words.counts().counts()).renyi(q),
            None => Distribution::from_counts(self.states(groups()).counts()).renyi(q),
        }
    }

    /// Two order patterns that share a value are dependent even in white noise.
    pub(crate) fn require_no_overlap(&self, first: usize, second: usize) -> Result<()> {
        let pairs =
            self.groups[first].iter().flat_map(|a| self.groups[second].iter().map(move |b| (a, b)));
        for (a, b) in pairs.filter(|(a, b)| a.variable == b.variable && a.lag != b.lag) {
            let (encoder, apart) = (&self.encoders[&a.variable], a.lag.abs_diff(b.lag));
            if let lags @ [.., delay, _] = &encoder.lags()[..]
                && lags.contains(&apart)
            {
                let allowed = format!(
                    "such that the order patterns of '{}' that lie {apart} steps apart share no \
                     value, for example {}",
                    encoder.series().name(),
                    apart + 1
                );
                return Err(Error::parameter("delay", delay, allowed));
            }
        }
        Ok(())
    }
}

/// Measurements taken as symbols are nearly all different, and would seem to share everything.
fn require_symbols(encoder: &Encoder<'_>) -> Result<()> {
    let series = encoder.series();
    if encoder.cuts().iter().all(|value| value.fract() == 0.0)
        || 4 * encoder.cuts().len() < Steps::present(series)?.len()
    {
        return Ok(());
    }
    Err(Error::InvalidData(format!(
        "'{}' has {} different values that are not whole numbers, so it does not hold symbols; \
         bin it, or use an estimator for real values",
        series.name(),
        encoder.alphabet()
    )))
}

const X: usize = 0;
const Y: usize = 1;
const Z: usize = 2;

/// The variables of I(X; Y | Z) as symbols. Its values are in nats.
#[derive(Debug, Clone)]
pub struct EncodedQuery<'a>(Groups<'a>);

impl<'a> EncodedQuery<'a> {
    /// Encodes the variables of `query`, leaving out at least the first `warm_up` steps of each
    /// trial.
    ///
    /// # Errors
    /// If a parameter is out of range, under two samples are usable, or order patterns of X and
    /// Y share a value.
    pub fn new(
        data: &'a Data<'_>,
        query: &Query,
        symbols: &SymbolParams,
        warm_up: usize,
    ) -> Result<Self> {
        if query.x.is_empty() || query.y.is_empty() {
            return Err(Error::InvalidData("a source and a target are both needed".into()));
        }
        let groups = Groups::new(data, &[&query.x, &query.y, &query.z], symbols, warm_up)?;
        groups.require_no_overlap(X, Y)?;
        Ok(Self(groups))
    }

    /// The time step of each sample.
    pub fn steps(&self) -> &Steps {
        &self.0.steps
    }

    /// The states of X, Y and Z at each sample.
    pub fn states(&self) -> [States; 3] {
        [X, Y, Z].map(|group| self.0.states([group]))
    }

    /// H(X, Z) + H(Y, Z) - H(Z) - H(X, Y, Z), with Renyi entropies of order `q`. Only at q = 1
    /// is it never negative.
    ///
    /// # Errors
    /// If q is out of range.
    pub fn information(&self, q: f64) -> Result<f64> {
        let [xz, yz, z, xyz] = self.distributions().map(|distribution| distribution.renyi(q));
        let value = (xz? - z?) - (xyz? - yz?);
        Ok(if q == 1.0 { value.max(0.0) } else { value })
    }

    /// Those of XZ, YZ, Z and XYZ. One pass over the data counts XYZ; the others are its sums.
    fn distributions(&self) -> [Distribution; 4] {
        let Some(words) = self.0.words([Z, X, Y]) else {
            return joint_states(self.states())
                .map(|states| Distribution::from_counts(states.counts()));
        };
        let alphabet =
            |group| self.0.letters([group]).iter().map(|l| l.encoder.alphabet()).product();
        let [x, y, z]: [u64; 3] = [X, Y, Z].map(alphabet);
        let xyz = words.counts();
        let xz = xyz.merged(z * x, |word| word / y);
        let yz = xyz.merged(z * y, |word| word / (x * y) * y + word % y);
        let z = xz.merged(z, |word| word / x);
        [xz, yz, z, xyz].map(|counts| Distribution::from_counts(counts.counts()))
    }
}
