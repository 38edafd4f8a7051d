//! Arguments as Python users write them. The engines check the ranges.

use std::hash::{BuildHasher, RandomState};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyDict, PyFrozenSet, PyInt, PySet, PyString};

use super::errors::rule_error;

/// No valid sequence of numbers is this long, and an endless iterator must not hang a call.
const MAX_ITEMS: usize = 10_000;

pub fn wrong_type(expected: &str, found: &Bound<'_, PyAny>) -> PyErr {
    match found.get_type().fully_qualified_name() {
        Ok(name) => PyTypeError::new_err(format!("expected {expected}, not {name}")),
        Err(error) => error,
    }
}

/// Takes what has `__index__`, as NumPy's integers do, but not a bool.
fn index<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    if value.is_exact_instance_of::<PyInt>() {
        return Ok(value.clone());
    }
    // By name, which covers NumPy's bools too: before 2.3 they have an `__index__`.
    let is_bool = matches!(value.get_type().name()?.to_str()?, "bool" | "bool_");
    if is_bool || !value.hasattr("__index__")? {
        return Err(wrong_type("an integer", value));
    }
    value.call_method0("__index__")
}

#[derive(Clone, Copy, Debug)]
pub struct Int(pub i64);

impl FromPyObject<'_, '_> for Int {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let too_large = |_| rule_error("a number beyond 64 bits is past every limit");
        index(&value)?.extract().map(Int).map_err(too_large)
    }
}

/// Integers in order: a list, tuple, array or iterator.
#[derive(Clone, Debug)]
pub struct Ints(pub Vec<i64>);

impl FromPyObject<'_, '_> for Ints {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        // These iterate, but not over the numbers that their user meant.
        let misleading = value.is_instance_of::<PyString>()
            || value.is_instance_of::<PyBytes>()
            || value.is_instance_of::<PyByteArray>()
            || value.is_instance_of::<PyDict>()
            || value.is_instance_of::<PySet>()
            || value.is_instance_of::<PyFrozenSet>();
        let items = value.try_iter().ok().filter(|_| !misleading);
        let items = items.ok_or_else(|| wrong_type("a sequence of integers", &value))?;
        let numbers = items.take(MAX_ITEMS + 1).map(|item| Ok(item?.extract::<Int>()?.0));
        match numbers.collect::<PyResult<Vec<i64>>>()? {
            numbers if numbers.len() > MAX_ITEMS => {
                Err(rule_error(format!("more than {MAX_ITEMS} numbers are past every limit")))
            }
            numbers => Ok(Ints(numbers)),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Seed(pub u64);

impl Seed {
    /// A drawn seed has 53 bits, so that JSON readers and data frames keep it exact.
    pub fn or_drawn(seed: Option<Seed>) -> u64 {
        // A forked child inherits the hasher's keys; its process id sets it apart.
        let entropy = || (std::process::id(), std::time::SystemTime::now());
        seed.map_or_else(|| RandomState::new().hash_one(entropy()) >> 11, |seed| seed.0)
    }
}

impl FromPyObject<'_, '_> for Seed {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let out_of_range = |_| rule_error("a seed must be 0 to 2**64 - 1");
        index(&value)?.extract().map(Seed).map_err(out_of_range)
    }
}
