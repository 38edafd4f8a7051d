use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::bindings::convert::Int;
use crate::bindings::pickle::{Reduced, by_restore};
use crate::scripta::{Dice, Square, Step};

/// One marker's advance by one die, or by the total of several.
///
/// >>> step = scripta.Selector().select(scripta.Position({}, {5: 1}), (5, 2, 6)).steps[1]
/// >>> step.source, step.target, step.dice, step.hit, str(step)
/// (0, 5, (5,), True, '0/5*')
#[pyclass(name = "Step", module = "fritillus.scripta", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyStep(pub Step);

#[pymethods]
impl PyStep {
    /// The square that the marker leaves; 0 is home.
    #[getter]
    fn source(&self) -> u8 {
        self.0.source.number()
    }

    /// The square that it lands on; 25 is the far home.
    #[getter]
    fn target(&self) -> u8 {
        self.0.target.number()
    }

    /// The dice that it uses, in ascending order.
    #[getter]
    fn dice(&self) -> Dice {
        self.0.dice
    }

    /// Whether it sends an opposing marker home.
    #[getter]
    fn hit(&self) -> bool {
        self.0.hit
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Step {} by {}>", self.0, self.0.dice)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        by_restore::<Self>((self.source(), self.dice(), self.hit()).into_pyobject(py)?)
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, source: Int, dice: Dice, hit: bool) -> PyResult<Self> {
        let source = if source.0 == 0 { Square::HOME } else { Square::on_board(source.0)? };
        Ok(PyStep(Step { source, target: source.ahead(dice.total()), dice, hit }))
    }
}
