use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::position::PyPosition;
use super::selection::PySelection;
use crate::bindings::pickle::{Reduced, by_constructor};
use crate::scripta::Roll;
use crate::scripta::selector::{Reading, select};
use crate::scripta::withheld::refuse_if_withheld;

/// Plays a roll by the contest's priorities.
///
/// It enters three markers if it can; else two, with the highest pair of dice; else one, by
/// the highest open total. Under the reading "most-markers", two markers by a die each come
/// before one marker. Under "all-dice", one marker must take all three dice.
///
/// >>> position = scripta.Position({}, {4: 2, 5: 2, 6: 2})
/// >>> print(scripta.Selector().select(position, (1, 2, 4)))
/// 1,7
/// >>> print(scripta.Selector("most-markers").select(position, (1, 2, 4)))
/// 1,1,1,2
#[pyclass(name = "Selector", module = "fritillus.scripta", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PySelector(Reading);

#[pymethods]
impl PySelector {
    #[new]
    #[pyo3(signature = (reading="statement"))]
    fn new(reading: &str) -> PyResult<Self> {
        refuse_if_withheld();
        Ok(PySelector(reading.parse()?))
    }

    /// The name of the reading that it follows.
    #[getter]
    fn reading(&self) -> &'static str {
        self.0.name()
    }

    /// Play three dice in a Position, and return the Selection.
    fn select(&self, position: PyPosition, dice: Roll) -> PySelection {
        PySelection(select(self.0, position.0, dice))
    }

    fn __repr__(&self) -> String {
        format!("Selector('{}')", self.reading())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        by_constructor::<Self>((self.reading(),).into_pyobject(py)?, PyDict::new(py))
    }
}
