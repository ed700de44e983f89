//! Keywords to records, records to Python objects, and errors to exceptions.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use entrograph::Error;
use entrograph::analysis::{Record, from_record};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString};
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use crate::defaults::{defaults_of, require_used};

/// A library's refusal, as a `ValueError` with its message.
pub(crate) fn raise(error: Error) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// An argument that counts something.
pub(crate) fn count(name: &str, value: i64) -> PyResult<usize> {
    value.try_into().map_err(|_| raise(Error::parameter(name, value, "a count, so not negative")))
}

/// The keywords of a call. Those that are `None` are left to their defaults.
pub(crate) fn record(keywords: &Bound<'_, PyDict>) -> PyResult<Record> {
    let given = keywords.iter().filter(|(_, value)| !value.is_none());
    given
        .map(|(name, value)| {
            let name: String = name.extract()?;
            json(&name, &value, true).map(|value| (name, value))
        })
        .collect()
}

fn json(name: &str, value: &Bound<'_, PyAny>, may_be_list: bool) -> PyResult<Json> {
    let refusal = |allowed| Error::parameter(name, value, allowed);
    if let Ok(flag) = value.cast::<PyBool>() {
        Ok(flag.is_true().into())
    } else if value.is_instance_of::<PyInt>() {
        let whole = value.extract::<u64>().map(Json::from);
        let whole = whole.or_else(|_| value.extract::<i64>().map(Json::from));
        whole.map_err(|_| raise(refusal("a number that fits 64 bits")))
    } else if let Ok(number) = value.cast::<PyFloat>() {
        let number = number.value();
        entrograph::check::finite(name, number).map_err(raise)?;
        Ok(number.into())
    } else if let Ok(text) = value.cast::<PyString>() {
        Ok(text.to_str()?.into())
    } else if let Some(keywords) = value.cast::<PyDict>().ok().filter(|_| name == "surrogate_test")
    {
        record(keywords).map(Json::Object)
    } else if let Some(plain) = numpy_to_builtin(value) {
        json(name, &plain, may_be_list)
    } else if let Some(items) = value.try_iter().ok().filter(|_| may_be_list) {
        items.map(|item| json(name, &item?, false)).collect()
    } else {
        Err(PyTypeError::new_err(refusal("a number, a text or a list of them").to_string()))
    }
}

fn numpy_to_builtin<'py>(value: &Bound<'py, PyAny>) -> Option<Bound<'py, PyAny>> {
    // A long double has no built-in counterpart, and gives itself back.
    value.call_method0("tolist").ok().filter(|plain| !plain.get_type().is(value.get_type()))
}

/// Applies `parse` to the keywords. If it fails, the exception names the keyword at fault.
pub(crate) fn parsed<T>(
    keywords: &Record,
    parse: impl Fn(&Record) -> entrograph::Result<T>,
) -> PyResult<T> {
    parse(keywords).map_err(|error| {
        let alone = |(name, value): (&String, &Json)| {
            let error = parse(&Record::from_iter([(name.clone(), value.clone())])).err()?;
            Some(if error.to_string().starts_with("invalid type") {
                PyTypeError::new_err(format!("{name}: {error}"))
            } else {
                PyValueError::new_err(format!("{name}: {error}"))
            })
        };
        // A failure without any keywords is the fault of none.
        let suspects = parse(&Record::new()).is_ok().then_some(keywords);
        suspects.into_iter().flatten().find_map(alone).unwrap_or_else(|| raise(error))
    })
}

/// The parameter struct of the function `name`, which must use each of the keywords.
pub(crate) fn used_params<P: DeserializeOwned>(
    name: &str,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<P> {
    let given = record(keywords)?;
    let params = parsed(&given, from_record)?;
    require_used(&given, defaults_of(name).map_err(raise)?).map_err(raise).map(|()| params)
}

/// The parameter struct with these keywords.
pub(crate) fn params<P: DeserializeOwned>(keywords: &Bound<'_, PyDict>) -> PyResult<P> {
    parsed(&record(keywords)?, from_record)
}

/// The fields of a result, as `Result.to_dict` gives them.
pub(crate) struct Fields(pub(crate) Record);

impl<'py> FromPyObject<'_, 'py> for Fields {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let fields = object.cast::<PyDict>()?;
        let field = |(name, value): (Bound<'_, PyAny>, _)| Ok((name.extract()?, field(&value)?));
        fields.iter().map(field).collect::<PyResult<_>>().map(Self)
    }
}

fn field(value: &Bound<'_, PyAny>) -> PyResult<Json> {
    if let Ok(number) = value.cast_exact::<PyFloat>() {
        Ok(number.value().into())
    } else if let Ok(items) = value.cast::<PyList>() {
        items.iter().map(|item| field(&item)).collect()
    } else if value.is_instance_of::<PyDict>() {
        value.extract().map(|Fields(fields)| Json::Object(fields))
    } else if value.is_none() {
        Ok(Json::Null)
    } else {
        json("a field", value, false)
    }
}

/// A record as a dictionary. Lists of numbers become arrays, with NaN for an absent number.
pub(crate) fn dict<'py>(py: Python<'py>, record: &Record) -> PyResult<Bound<'py, PyDict>> {
    let fields = PyDict::new(py);
    for (name, value) in record {
        fields.set_item(key(py, name), object(py, value)?)?;
    }
    Ok(fields)
}

/// The name of a field. Rows repeat the same few, which are made and hashed only once.
fn key<'py>(py: Python<'py>, name: &str) -> Bound<'py, PyString> {
    const MOST_KEPT: usize = 1024;
    static KEYS: Mutex<BTreeMap<String, Py<PyString>>> = Mutex::new(BTreeMap::new());
    let mut keys = KEYS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(key) = keys.get(name) {
        return key.bind(py).clone();
    }
    let key = PyString::intern(py, name);
    if keys.len() < MOST_KEPT {
        keys.insert(name.to_owned(), key.clone().unbind());
    }
    key
}

pub(crate) fn object<'py>(py: Python<'py>, value: &Json) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Json::Null => Ok(py.None().into_bound(py)),
        Json::Bool(flag) => flag.into_bound_py_any(py),
        Json::Number(number) => match (number.as_i64(), number.as_u64()) {
            (Some(whole), _) => whole.into_bound_py_any(py),
            (_, Some(whole)) => whole.into_bound_py_any(py),
            _ => number.as_f64().into_bound_py_any(py),
        },
        Json::String(text) => text.into_bound_py_any(py),
        Json::Array(items) => sequence(py, items),
        Json::Object(fields) => dict(py, fields).map(Bound::into_any),
    }
}

fn sequence<'py>(py: Python<'py>, items: &[Json]) -> PyResult<Bound<'py, PyAny>> {
    let rows: Option<Vec<_>> = items.iter().map(Json::as_array).collect();
    let array = match rows.as_deref() {
        Some(rows @ [first, ..]) if rows.iter().all(|row| row.len() == first.len()) => {
            numbers(py, rows.iter().copied().flatten(), &[rows.len(), first.len()])?
        }
        _ => numbers(py, items.iter(), &[items.len()])?,
    };
    match array {
        Some(array) => Ok(array),
        None => {
            let items = items.iter().map(|item| object(py, item)).collect::<PyResult<Vec<_>>>()?;
            PyList::new(py, items).map(Bound::into_any)
        }
    }
}

/// The items as an array, if they are numbers.
fn numbers<'py, 'a>(
    py: Python<'py>,
    items: impl Iterator<Item = &'a Json> + Clone,
    shape: &[usize],
) -> PyResult<Option<Bound<'py, PyAny>>> {
    if shape.contains(&0) {
        return Ok(None);
    }
    if let Some(whole) = items.clone().map(Json::as_i64).collect() {
        return Ok(Some(PyArray1::from_vec(py, whole).reshape(shape)?.into_any()));
    }
    let real = items.map(|item| if item.is_null() { Some(f64::NAN) } else { item.as_f64() });
    let array = |real| Ok(PyArray1::from_vec(py, real).reshape(shape)?.into_any());
    real.collect::<Option<_>>().map(array).transpose()
}
