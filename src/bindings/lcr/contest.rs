use pyo3::prelude::*;
use pyo3::types::PyList;

use super::case::PyCase;
use crate::bindings::source::{long_list, read};
use crate::lcr::contest;

/// Solve a contest input, given as str or bytes, and return the judge's output.
///
/// Input is read as people save it; `strict=True` accepts only what a judge would send.
/// Text that can't be read raises InputError.
///
/// >>> print(lcr.solve("3 LR.CC.\n0\n"), end="")
/// Game 1:
/// Player 1:1
/// Player 2:2
/// Player 3:4(*)
/// Center:2
#[pyfunction]
#[pyo3(signature = (text, *, strict=false))]
pub fn solve(text: &Bound<'_, PyAny>, strict: bool) -> PyResult<String> {
    read(text, strict, contest::solve)
}

/// Read a contest input, as `solve` does, into a list of Case.
///
/// >>> lcr.parse("3 lr.cc.\n5 RL…\n0\n")
/// [Case(players=3, rolls='LR.CC.'), Case(players=5, rolls='RL...')]
#[pyfunction]
#[pyo3(signature = (text, *, strict=false))]
pub fn parse<'py>(text: &Bound<'py, PyAny>, strict: bool) -> PyResult<Bound<'py, PyList>> {
    long_list(text.py(), read(text, strict, contest::parse)?.into_iter().map(PyCase))
}
