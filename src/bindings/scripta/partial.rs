use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::moves::PyMove;
use super::position::PyPosition;
use super::step::PyStep;
use crate::scripta::Dice;
use crate::scripta::moves::{Partial, Turn};

/// A move in the making, for an interface that builds one a step at a time.
#[pyclass(name = "_Partial", module = "fritillus._native.scripta", frozen)]
pub struct PyPartial(pub Partial, pub Turn);

#[pymethods]
impl PyPartial {
    /// The Position so far, as the mover sees it.
    #[getter]
    fn position(&self) -> PyPosition {
        PyPosition(self.0.so_far().after())
    }

    /// The Steps taken so far.
    #[getter]
    fn steps<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.so_far().steps().iter().copied().map(PyStep))
    }

    /// The Move that these steps make, or None while a step is still legal.
    #[getter]
    fn whole(&self) -> Option<PyMove> {
        self.0.is_whole().then(|| PyMove { turn: self.1, play: self.0.so_far() })
    }

    /// The dice that are left, in ascending order.
    #[getter]
    fn unused(&self) -> Dice {
        self.0.unused()
    }

    /// Each legal next Step with what it leads to, by source and then by fewest dice.
    fn next_steps(&self) -> Vec<(PyStep, PyPartial)> {
        self.0.steps().map(|(step, next)| (PyStep(step), PyPartial(next, self.1))).collect()
    }
}
