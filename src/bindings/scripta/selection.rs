use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use super::position::PyPosition;
use super::rejection::PyRejection;
use super::step::PyStep;
use crate::bindings::pickle::{Reduced, by_restore};
use crate::scripta::selector::{Selection, select};
use crate::scripta::{Dice, Roll};

/// What a Selector played, and why. `str()` gives the contest's answer.
///
/// >>> selection = scripta.Selector().select(scripta.Position({}, {4: 2}), (1, 2, 4))
/// >>> print(selection.explain())
/// Dice: 1, 2, 4
/// Ruled out:
///   three markers: square 4 holds 2 opposing markers
/// Played: two markers, by 2+4 and 1: 0/6 0/1
/// Answer: 1,1,1,6
#[pyclass(name = "Selection", module = "fritillus.scripta", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PySelection(pub Selection);

pictured!(PySelection);

#[pymethods]
impl PySelection {
    /// The Position before the roll.
    #[getter]
    fn position(&self) -> PyPosition {
        PyPosition(self.0.position)
    }

    /// The three dice.
    #[getter]
    fn dice(&self) -> Roll {
        self.0.roll
    }

    /// The contest's answer, which is also what `str()` gives.
    #[getter]
    fn answer(&self) -> String {
        self.0.to_string()
    }

    /// The plan that was played, in the words of a Rejection's. None if no marker can enter.
    ///
    /// >>> selection = scripta.Selector().select(scripta.Position({}, {4: 2}), (1, 2, 4))
    /// >>> selection.plan, selection.answer
    /// ('two markers, by 2+4 and 1', '1,1,1,6')
    #[getter]
    fn plan(&self) -> Option<String> {
        self.0.plan_text()
    }

    /// A Step for each marker that enters.
    #[getter]
    fn steps<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.steps.iter().copied().map(PyStep))
    }

    /// The squares on which an opposing marker is hit.
    #[getter]
    fn hits<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let hits = self.0.steps.iter().filter(|step| step.hit).map(|step| step.target.number());
        PyTuple::new(py, hits.collect::<Vec<_>>())
    }

    /// The Position afterwards, still as the mover sees it.
    #[getter]
    fn after(&self) -> PyPosition {
        PyPosition(self.0.after)
    }

    /// The dice that no step uses, in ascending order.
    #[getter]
    fn unused_dice(&self) -> Dice {
        self.0.unused_dice
    }

    /// Whether the three readings of the statement give different answers here.
    #[getter]
    fn ambiguous(&self) -> bool {
        self.0.is_ambiguous()
    }

    /// A Rejection for each better plan, best first.
    #[getter]
    fn rejected<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.rejected().iter().map(PyRejection::from))
    }

    /// The reasoning as text: what was ruled out, what was played, and the answer.
    fn explain(&self) -> String {
        self.0.explain()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Selection {}, answer '{}'>", self.0.notation(), self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        by_restore::<Self>((self.0.reading.name(), self.position(), self.dice()).into_pyobject(py)?)
    }

    #[classmethod]
    fn _restore(
        _class: &Bound<'_, PyType>,
        reading: &str,
        position: PyPosition,
        dice: Roll,
    ) -> PyResult<Self> {
        Ok(PySelection(select(reading.parse()?, position.0, dice)))
    }
}
