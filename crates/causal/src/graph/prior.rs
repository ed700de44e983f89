//! Links that the user rules out or takes as given.

use entrograph_core::{Data, Error, Lagged, Result};

use super::DiscoverParams;

pub(super) struct Prior {
    forbidden: Vec<Pattern>,
    assumed: Vec<Pattern>,
}

impl Prior {
    pub(super) fn new(data: &Data<'_>, params: &DiscoverParams) -> Result<Self> {
        let parse = |option, texts: &[String]| -> Result<Vec<_>> {
            texts.iter().map(|text| Pattern::parse(option, text, data, params.max_lag)).collect()
        };
        Ok(Self {
            forbidden: parse("forbid", &params.forbid)?,
            assumed: parse("assume", &params.assume)?,
        })
    }

    /// An assumed link is an exception to a wider ban.
    pub(super) fn forbids(&self, source: Lagged, target: usize) -> bool {
        self.forbidden.iter().any(|pattern| pattern.matches(source, target))
            && !self.assumes(source, target)
    }

    pub(super) fn assumes(&self, source: Lagged, target: usize) -> bool {
        self.assumed.iter().any(|pattern| pattern.matches(source, target))
    }
}

/// `None` matches any variable, or any lag from 1 on.
struct Pattern {
    source: Option<usize>,
    target: Option<usize>,
    lag: Option<usize>,
}

impl Pattern {
    fn parse(option: &str, text: &str, data: &Data<'_>, max_lag: usize) -> Result<Self> {
        let malformed = || {
            let allowed =
                format!("SOURCE:TARGET or SOURCE:TARGET:LAG, with a lag of at most {max_lag}");
            Error::parameter(option, format!("'{text}'"), allowed)
        };
        let parts: Vec<&str> = text.split(':').map(str::trim).collect();
        let (source, target, lag) = match parts[..] {
            [source, target] | [source, target, "*"] => (source, target, None),
            [source, target, lag] => (
                source,
                target,
                Some(lag.parse().ok().filter(|&lag| lag <= max_lag).ok_or_else(malformed)?),
            ),
            _ => return Err(malformed()),
        };
        let column = |name: &str| (name != "*").then(|| data.find(name)).transpose();
        Ok(Self { source: column(source)?, target: column(target)?, lag })
    }

    fn matches(&self, source: Lagged, target: usize) -> bool {
        let joins =
            |from, to| self.source.is_none_or(|s| s == from) && self.target.is_none_or(|t| t == to);
        match source.lag {
            // A contemporaneous link has no direction.
            0 => {
                self.lag == Some(0)
                    && (joins(source.variable, target) || joins(target, source.variable))
            }
            lag => self.lag.is_none_or(|wanted| wanted == lag) && joins(source.variable, target),
        }
    }
}
