//! Measures chosen by name, with parameters and results as records.

mod significance;
mod table;

use std::fmt;
use std::sync::Arc;

use entrograph_core::{Control, Data, Error, Result, Series};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::channels::{Channel, each_column};
use crate::{Answer, Record, from_record, to_record};

/// The part of the toolkit that a measure belongs to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    /// Entropies, complexities and divergences.
    Entropy,
    /// Recurrences, correlation sums and the choice of an embedding.
    PhaseSpace,
}

/// A heading for the results of the analysis `name`, such as `Sample entropy`.
pub fn title_of(name: &str) -> String {
    let words = match name {
        "discover" => "significant links",
        "network" => "link strength",
        "independence_test" | "lag_functions" => "mutual information",
        "information_storage" => "active information storage",
        "nonlinearity" => "excess of redundancy (SD)",
        name => name,
    };
    let mut title = (words.replace('_', " "))
        .replace("rqa", "recurrence quantification")
        .replace("choose", "choice of");
    if let Some(first) = title.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    title
}

type Run = Arc<dyn Fn(Series<'_>, Series<'_>, &Control) -> Result<Answer> + Send + Sync>;
type Configure = Box<dyn Fn(&Record) -> Result<Run> + Send + Sync>;

/// A measure of one series, or of a series and a reference.
///
/// ```
/// use entrograph_analysis::{Measure, Record};
/// use entrograph_core::{Control, Seed};
///
/// let params = Record::from_iter([("order".into(), 4.into())]);
/// let measure = Measure::named("permutation_entropy")?.with(&params)?;
/// let series = entrograph_models::white_noise(5000, Seed(1));
/// let result = measure.run((&series).into(), None, Control::NONE)?;
/// assert_eq!(result.number("observed_patterns")?, 24.0);
/// # Ok::<(), entrograph_core::Error>(())
/// ```
pub struct Measure {
    /// The name, such as `sample_entropy`.
    pub name: &'static str,
    /// What it measures, in one line.
    pub help: &'static str,
    /// The part of the toolkit that it belongs to.
    pub family: Family,
    /// Whether it takes a second series.
    pub needs_reference: bool,
    /// The field of its result to draw or test, unless the user names another.
    pub main_field: &'static str,
    defaults: Record,
    configure: Configure,
}

impl Measure {
    /// Every measure.
    pub fn all() -> &'static [Self] {
        &table::MEASURES
    }

    /// The measure of this name.
    pub fn named(name: &str) -> Result<&'static Self> {
        Self::all().iter().find(|measure| measure.name == name).ok_or_else(|| {
            let names: Vec<_> = Self::all().iter().map(|measure| measure.name).collect();
            Error::parameter("measure", name, format_args!("one of {}", names.join(", ")))
        })
    }

    /// Every parameter that it takes, with its default.
    pub fn defaults(&self) -> &Record {
        &self.defaults
    }

    /// The measure with these parameters, and the defaults for the rest.
    ///
    /// # Errors
    /// For a parameter that it does not take, or a value of the wrong type.
    pub fn with(&'static self, params: &Record) -> Result<Configured> {
        if let Some(unknown) = params.keys().find(|name| !self.defaults.contains_key(*name)) {
            let known: Vec<_> = self.defaults.keys().map(String::as_str).collect();
            return Err(Error::InvalidData(format!(
                "{} has no parameter '{unknown}'; it takes {}",
                self.name,
                known.join(", ")
            )));
        }
        Ok(Configured { measure: self, run: (self.configure)(params)? })
    }

    fn of_two<P, R>(
        name: &'static str,
        help: &'static str,
        function: impl Fn(Series<'_>, Series<'_>, &P, &Control) -> Result<R>
        + Copy
        + Send
        + Sync
        + 'static,
    ) -> Self
    where
        P: Default + Serialize + DeserializeOwned + Send + Sync + 'static,
        R: Serialize + Send + Sync + 'static,
    {
        let configure: Configure = Box::new(move |record| {
            let params: P = from_record(record)?;
            Ok(Arc::new(move |x, y, control| function(x, y, &params, control).map(Answer::new)))
        });
        let defaults = to_record(&P::default());
        Self {
            name,
            help,
            family: Family::Entropy,
            needs_reference: true,
            main_field: "value",
            defaults,
            configure,
        }
    }

    fn of_one<P, R>(
        name: &'static str,
        help: &'static str,
        function: impl Fn(Series<'_>, &P, &Control) -> Result<R> + Copy + Send + Sync + 'static,
    ) -> Self
    where
        P: Default + Serialize + DeserializeOwned + Send + Sync + 'static,
        R: Serialize + Send + Sync + 'static,
    {
        let measure =
            Self::of_two(name, help, move |x, _, params, control| function(x, params, control));
        Self { needs_reference: false, ..measure }
    }

    fn led_by(self, main_field: &'static str) -> Self {
        Self { main_field, ..self }
    }

    /// Takes away the parameters that the measure sets itself or has no use for.
    fn without(mut self, names: &[&str]) -> Self {
        self.defaults.retain(|name, _| !names.contains(&name.as_str()));
        self
    }
}

impl fmt::Debug for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// A measure with its parameters, ready to run.
#[derive(Clone)]
pub struct Configured {
    measure: &'static Measure,
    run: Run,
}

impl Configured {
    /// The measure's own result, on one series.
    ///
    /// # Errors
    /// Those of the measure; and if a reference is missing or not wanted.
    pub fn run(
        &self,
        series: Series<'_>,
        reference: Option<Series<'_>>,
        control: &Control,
    ) -> Result<Answer> {
        let Measure { name, needs_reference, .. } = *self.measure;
        if needs_reference != reference.is_some() {
            let takes = if needs_reference { "a series and a reference" } else { "no reference" };
            return Err(Error::InvalidData(format!("{name} takes {takes}")));
        }
        (self.run)(series, reference.unwrap_or(series), control)
    }

    /// The measure of each column, in parallel. A column without a result says why.
    ///
    /// # Errors
    /// If no column has enough samples, and any error of [`run`](Self::run) that is not local.
    pub fn channels(
        &self,
        data: &Data<'_>,
        reference: Option<Series<'_>>,
        control: &Control,
    ) -> Result<Vec<Channel>> {
        each_column(data, control, |series, control| self.run(series, reference, control))
    }
}

impl fmt::Debug for Configured {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.measure.fmt(f)
    }
}
