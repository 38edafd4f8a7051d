//! Lets `evaluate` know when it is scoring a turn's moves for a `Greedy`, however it is wrapped.

use std::cell::Cell;

use pyo3::prelude::*;

use super::turn::PyTurn;
use crate::scripta::moves::Turn;

thread_local!(static BEING_SCORED: Cell<Option<Turn>> = const { Cell::new(None) });

#[pymethods]
impl PyTurn {
    /// Calls a Greedy's function on this turn's rows.
    fn _scored_by<'py>(
        &self,
        function: &Bound<'py, PyAny>,
        rows: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let outer = BEING_SCORED.replace(Some(self.turn));
        let scores = function.call1((rows,));
        BEING_SCORED.set(outer);
        scores
    }
}

#[pyfunction]
pub fn _turn_being_scored() -> Option<PyTurn> {
    BEING_SCORED.get().map(|turn| PyTurn::of(turn, 0, 0, None))
}
