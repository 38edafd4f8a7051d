use std::hash::{Hash, Hasher};

use numpy::PyArray2;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::bindings::pickle::{Reduced, by_restore};
use crate::lcr::OddsHistory;
use crate::text::counted;

/// Who was winning: each seat's exact chance at a game's start and after each of its turns.
///
/// >>> history = lcr.Game(2).play("LC.RRC").odds_history()
/// >>> history.win_probability.round(3)
/// array([[0.382, 0.618],
///        [0.355, 0.645],
///        [0.533, 0.467]])
#[pyclass(name = "OddsHistory", module = "fritillus.lcr", frozen, eq, hash)]
#[derive(PartialEq)]
pub struct PyOddsHistory(pub OddsHistory);

tabular!(PyOddsHistory);

impl Hash for PyOddsHistory {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.win_probability.iter().flatten().for_each(|chance| chance.to_bits().hash(hasher));
    }
}

#[pymethods]
impl PyOddsHistory {
    /// An array with a column for each seat. Row 0 is the start, and row t is after turn t.
    #[getter]
    fn win_probability<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        Ok(PyArray2::from_vec2(py, &self.0.win_probability)?)
    }

    /// A proven bound, at most 1e-9, on the error of each chance.
    #[getter]
    fn error(&self) -> f64 {
        self.0.error
    }

    fn __repr__(&self) -> String {
        let turns = self.0.win_probability.len().saturating_sub(1);
        format!("<OddsHistory of {}>", counted(turns as u64, "turn"))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        by_restore::<Self>((&self.0.win_probability, self.0.error).into_pyobject(py)?)
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, win_probability: Vec<Vec<f64>>, error: f64) -> Self {
        PyOddsHistory(OddsHistory { win_probability, error })
    }
}
