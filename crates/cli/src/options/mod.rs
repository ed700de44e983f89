//! Options made from parameter structs, so that names, types and defaults have one source.

mod glossary;
mod kind;

use anyhow::{Result, bail};
use clap::{Arg, ArgAction, ArgMatches};
use entrograph::analysis::{Measure, Record, Unused, from_record, to_record};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use crate::study::Study;
use kind::Kind;

type Check = Box<dyn Fn(&Record) -> entrograph::Result<()>>;

/// One option for each field of a parameter struct.
pub(crate) struct Options {
    defaults: Record,
    /// Whether the struct takes these fields.
    check: Check,
    prefix: &'static str,
}

impl Options {
    pub(crate) fn of<P: Default + Serialize + DeserializeOwned>() -> Self {
        let check = Box::new(|record: &Record| from_record::<P>(record).map(drop));
        Self { defaults: to_record(&P::default()), check, prefix: "" }
    }

    pub(crate) fn of_measure(measure: &'static Measure) -> Self {
        let check = Box::new(|record: &Record| measure.with(record).map(drop));
        Self { defaults: measure.defaults().clone(), check, prefix: "" }
    }

    pub(crate) fn without(mut self, fields: &[&str]) -> Self {
        self.defaults.retain(|field, _| !fields.contains(&field.as_str()));
        self
    }

    /// Starts each name with `prefix`, for a second struct in one command.
    pub(crate) fn prefixed(self, prefix: &'static str) -> Self {
        Self { prefix, ..self }
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = &str> {
        self.defaults.keys().map(String::as_str)
    }

    /// The options, with the help that they have in `command`. The seed is a global option.
    pub(crate) fn args(&self, command: &str) -> Vec<Arg> {
        let fields = self.defaults.iter().filter(|(field, _)| *field != "seed");
        fields.map(|(field, default)| self.arg(command, field, default)).collect()
    }

    /// The fields that the user has set. One that the other settings leave unused is an error.
    pub(crate) fn given(&self, matches: &ArgMatches) -> Result<Record> {
        let value = |(field, default): (&String, &Json)| {
            let id =
                if field == "seed" { field.clone() } else { format!("{}{field}", self.prefix) };
            let value = match default {
                Json::Bool(default) => matches.get_flag(&id).then_some(Json::Bool(!default)),
                Json::Array(_) => matches.get_many::<Json>(&id).map(|all| all.cloned().collect()),
                _ => matches.get_one(&id).cloned(),
            };
            Some((field.clone(), value?))
        };
        let given = self.defaults.iter().filter_map(value).collect();
        self.refuse_unused(&given, &self.defaults)?;
        Ok(given)
    }

    /// Repeats the check of [`given`](Self::given) for the choices that the library has made.
    pub(crate) fn confirm(&self, matches: &ArgMatches, study: &Study) -> Result<()> {
        let resolved =
            study.results().find_map(|result| result.get("params")?.as_object().cloned());
        resolved.map_or(Ok(()), |resolved| self.refuse_unused(&self.given(matches)?, &resolved))
    }

    fn refuse_unused(&self, given: &Record, others: &Record) -> Result<()> {
        let Some(unused) = Unused::among(given, others) else { return Ok(()) };
        let dashes = if unused.field.len() == 1 { "-" } else { "--" };
        bail!(format!("{dashes}{}{unused}", self.prefix).replace('_', "-"))
    }

    /// The struct, with its defaults for what the user has not set.
    pub(crate) fn parse<P: DeserializeOwned>(&self, matches: &ArgMatches) -> Result<P> {
        Ok(from_record(&self.given(matches)?)?)
    }

    fn arg(&self, command: &str, field: &str, default: &Json) -> Arg {
        let id = format!("{}{field}", self.prefix);
        let (value_name, help) = glossary::entry(command, &id);
        let long = id.replace('_', "-");
        let arg = Arg::new(&id).short(id.parse::<char>().ok());
        if let Json::Bool(on) = default {
            let (long, help) = match on {
                true => (format!("no-{long}"), format!("Do not: {help}")),
                false => (long, help.to_owned()),
            };
            return arg.long(long).help(help).action(ArgAction::SetTrue);
        }
        let kind = Kind::of(|value| {
            let value = if default.is_array() { Json::Array(vec![value]) } else { value };
            (self.check)(&Record::from_iter([(field.to_owned(), value)]))
        });
        let help = match value_text(default).replace('_', "-") {
            text if text.is_empty() => help.to_owned(),
            text => format!("{help} [default: {text}]"),
        };
        let arg = arg.long(long).help(help).value_name(value_name).value_parser(kind.parser());
        if !default.is_array() {
            return arg.allow_negative_numbers(true);
        }
        // The glossary marks with a comma the lists whose items hold none.
        let delimiter = (value_name.contains(',')).then_some(',');
        arg.action(ArgAction::Append).value_delimiter(delimiter).allow_hyphen_values(true)
    }
}

/// The parameter struct of a command that offers all its fields.
pub(crate) fn params<P: Default + Serialize + DeserializeOwned>(matches: &ArgMatches) -> Result<P> {
    Options::of::<P>().parse(matches)
}

/// An option that no parameter struct holds.
pub(crate) fn option(command: &str, id: &'static str) -> Arg {
    let (value_name, help) = glossary::entry(command, id);
    let arg = Arg::new(id).long(id.replace('_', "-")).help(help);
    if value_name.is_empty() { arg.action(ArgAction::SetTrue) } else { arg.value_name(value_name) }
}

/// An option whose value is the `T` that [`get`] returns: a number or the variant of an enum.
pub(crate) fn typed_option<T: DeserializeOwned>(command: &str, id: &'static str) -> Arg {
    let check = |value| T::deserialize(value).map(drop);
    option(command, id).value_parser(Kind::of(check).parser()).allow_negative_numbers(true)
}

/// The value of a [`typed_option`].
pub(crate) fn get<T: DeserializeOwned>(matches: &ArgMatches, id: &str) -> Result<Option<T>> {
    Ok(matches.get_one::<Json>(id).map(T::deserialize).transpose()?)
}

/// A value as it would be typed.
pub(crate) fn value_text(value: &Json) -> String {
    match value {
        Json::Null => String::new(),
        Json::String(text) => text.clone(),
        Json::Array(items) => items.iter().map(value_text).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}
