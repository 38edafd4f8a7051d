use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::position::PyPosition;
use crate::bindings::pickle::{Reduced, by_constructor};
use crate::scripta::Roll;
use crate::scripta::contest::Case;

/// One case of a contest input.
///
/// >>> case = scripta.parse("0,0,6,6,6")[0]
/// >>> print(scripta.Selector().select(case.position, case.dice))
/// 3,6
#[pyclass(name = "Case", module = "fritillus.scripta", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyCase(pub Case);

#[pymethods]
impl PyCase {
    #[new]
    fn new(position: PyPosition, dice: Roll) -> Self {
        PyCase(Case { position: position.0, roll: dice })
    }

    /// The board, as the mover sees it.
    #[getter]
    fn position(&self) -> PyPosition {
        PyPosition(self.0.position)
    }

    /// The three dice, in the input's order.
    #[getter]
    fn dice(&self) -> Roll {
        self.0.roll
    }

    fn __repr__(&self) -> String {
        let [a, b, c] = self.0.roll.values();
        format!("Case(position={}, dice=({a}, {b}, {c}))", self.position().__repr__())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        by_constructor::<Self>((self.position(), self.dice()).into_pyobject(py)?, PyDict::new(py))
    }
}
