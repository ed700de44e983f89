use entrograph_core::{Embedding, Result, Series, Steps, check};

/// The delay vectors of a series, each of which may be extended by one more coordinate.
#[derive(Debug, Clone)]
pub struct Templates<'a> {
    values: &'a [f64],
    embedding: Embedding,
    /// What starts at each time step.
    kinds: Vec<Kind>,
    len: usize,
    extended_len: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Absent,
    /// A template whose next coordinate is missing or lies past the end.
    Short,
    Extended,
}

impl<'a> Templates<'a> {
    /// The most time steps that a series may have.
    const MAX_STEPS: usize = 100_000_000;

    /// The vectors of `embedding` that can be extended.
    pub fn extendable(series: Series<'a>, embedding: Embedding) -> Result<Self> {
        check::within("the length of the series", series.len(), 0..=Self::MAX_STEPS)?;
        let extended = Embedding::new(embedding.dimension() + 1, embedding.delay())?;
        let steps = extended.steps(series)?;
        let mut kinds = vec![Kind::Absent; series.len()];
        for run in runs_of_starts(&steps, extended) {
            kinds[run].fill(Kind::Extended);
        }
        let len = steps.len();
        Ok(Self { values: series.values(), embedding, kinds, len, extended_len: len })
    }

    /// All vectors of `embedding`. One that cannot be extended has no extended matches.
    pub fn all(series: Series<'a>, embedding: Embedding) -> Result<Self> {
        let mut templates = Self::extendable(series, embedding)?;
        for run in runs_of_starts(&embedding.steps(series)?, embedding) {
            for kind in templates.kinds[run].iter_mut().filter(|kind| **kind == Kind::Absent) {
                *kind = Kind::Short;
                templates.len += 1;
            }
        }
        Ok(templates)
    }

    /// The number of templates.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no templates.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The number of templates that can be extended.
    pub fn extended_len(&self) -> usize {
        self.extended_len
    }

    /// The dimension and the delay of the templates before they are extended.
    pub fn embedding(&self) -> Embedding {
        self.embedding
    }

    /// The values of the series.
    pub fn values(&self) -> &'a [f64] {
        self.values
    }

    /// The time step of each template's earliest coordinate, ascending.
    pub fn starts(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.kinds.len()).filter(|&step| self.kinds[step] != Kind::Absent)
    }

    pub(super) fn kinds(&self) -> &[Kind] {
        &self.kinds
    }
}

fn runs_of_starts(
    steps: &Steps,
    embedding: Embedding,
) -> impl Iterator<Item = std::ops::Range<usize>> {
    steps.runs().iter().map(move |run| run.start - embedding.span()..run.end - embedding.span())
}
