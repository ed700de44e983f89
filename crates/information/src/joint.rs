use std::collections::BTreeMap;

use entrograph_core::{Data, Error, Lagged, Result, Steps, check};
use entrograph_numerics::map_tasks;
use entrograph_symbolic::{Encoder, Encoding, Letter, Reading, States, SymbolParams, Words};

use crate::Distribution;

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

    pub(crate) fn letters(&self, groups: impl IntoIterator<Item = usize>) -> Vec<Letter<'_>> {
        let terms = groups.into_iter().flat_map(|group| &self.groups[group]);
        terms
            .map(|term| Letter { encoder: &self.encoders[&term.variable], lag: term.lag })
            .collect()
    }

    pub(crate) fn words(&self, groups: impl IntoIterator<Item = usize>) -> Option<Words<'_>> {
        Words::new(&self.letters(groups), self.steps.clone())
    }

    pub(crate) fn states(&self, groups: impl IntoIterator<Item = usize>) -> States {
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
