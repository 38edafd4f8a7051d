use pyo3::prelude::*;
use pyo3::types::PyList;

use super::case::PyCase;
use crate::bindings::source::{long_list, read};
use crate::scripta::contest;
use crate::scripta::withheld::refuse_if_withheld;

/// Solve a contest input, given as str or bytes, and return an answer line a case.
///
/// `reading` is "statement", "most-markers" or "all-dice"; see Selector. Input is read as
/// people save it; `strict=True` accepts only what a judge would send. Text that can't be
/// read raises InputError.
///
/// >>> scripta.solve("3,5,1,5,2,2,3,3,5,4,5,5,5,6,1,2,3")
/// '5,1,5,2,4,3\n'
#[pyfunction]
#[pyo3(signature = (text, *, reading="statement", strict=false))]
pub fn solve(text: &Bound<'_, PyAny>, reading: &str, strict: bool) -> PyResult<String> {
    refuse_if_withheld();
    let reading = reading.parse()?;
    read(text, strict, |source, form, watch| contest::solve(source, reading, form, watch))
}

/// Read a contest input, as `solve` does, into a list of Case.
///
/// >>> scripta.parse("1. 1,4,3, 1,2,9, 3,3,5")
/// [Case(position=Position({3: 4}, {9: 2}), dice=(3, 3, 5))]
#[pyfunction]
#[pyo3(signature = (text, *, strict=false))]
pub fn parse<'py>(text: &Bound<'py, PyAny>, strict: bool) -> PyResult<Bound<'py, PyList>> {
    long_list(text.py(), read(text, strict, contest::parse)?.into_iter().map(PyCase))
}
