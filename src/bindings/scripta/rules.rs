use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::bindings::convert::{Int, wrong_type};
use crate::bindings::pickle::{Reduced, by_constructor};
use crate::scripta::Rules;

/// The choices that the statement leaves open.
///
/// A step that would pass the far home ends in it, unless `exact_finish` makes it illegal.
/// A game that reaches `max_turns` is unfinished.
///
/// >>> position = scripta.Position({23: 1}, finished=14)
/// >>> str(position.moves((4, 5, 6))[0])
/// '23/25'
/// >>> str(position.moves((4, 5, 6), rules=scripta.Rules(exact_finish=True))[0])
/// 'pass'
#[pyclass(name = "Rules", module = "fritillus.scripta", frozen, eq, hash)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PyRules(pub Rules);

impl PyRules {
    pub fn or_standard(rules: Option<PyRules>) -> Rules {
        rules.map_or(Rules::STANDARD, |rules| rules.0)
    }
}

#[pymethods]
impl PyRules {
    #[new]
    #[pyo3(
        signature = (*, exact_finish=false, max_turns=Int(Rules::STANDARD.max_turns().into())),
        text_signature = "(*, exact_finish=False, max_turns=10000)"
    )]
    fn new(exact_finish: bool, max_turns: Int) -> PyResult<Self> {
        Ok(PyRules(Rules::new(exact_finish, max_turns.0)?))
    }

    /// Whether a marker must reach the far home exactly.
    #[getter]
    fn exact_finish(&self) -> bool {
        self.0.exact_finish()
    }

    /// The most turns in a game, counting both players'.
    #[getter]
    fn max_turns(&self) -> u32 {
        self.0.max_turns()
    }

    pub fn __repr__(&self) -> String {
        let exact = if self.exact_finish() { "True" } else { "False" };
        format!("Rules(exact_finish={exact}, max_turns={})", self.max_turns())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let keywords = PyDict::new(py);
        keywords.set_item("exact_finish", self.exact_finish())?;
        keywords.set_item("max_turns", self.max_turns())?;
        by_constructor::<Self>(PyTuple::empty(py), keywords)
    }
}

/// Both games have a `Rules`, and PyO3's own message wouldn't say which is wanted.
impl FromPyObject<'_, '_> for PyRules {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let rules = value.cast::<Self>().map_err(|_| wrong_type("scripta.Rules", &value))?;
        Ok(*rules.get())
    }
}
