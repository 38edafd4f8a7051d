use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::bindings::pickle::{Reduced, by_restore};
use crate::scripta::Square;
use crate::scripta::selector::Rejection;

/// A better plan that the board ruled out.
///
/// >>> first = scripta.Selector().select(scripta.Position({}, {4: 5}), (3, 4, 6)).rejected[0]
/// >>> first.square, str(first)
/// (4, 'three markers: square 4 holds 5 opposing markers')
#[pyclass(name = "Rejection", module = "fritillus.scripta", frozen, eq, hash, get_all)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyRejection {
    /// The plan, in words.
    plan: String,
    /// The square that ruled it out, or None if too few markers are at home.
    square: Option<u8>,
    /// Why it doesn't fit, in words.
    reason: String,
}

impl From<&Rejection> for PyRejection {
    fn from(rejection: &Rejection) -> Self {
        PyRejection {
            plan: rejection.plan_text(),
            square: rejection.square().map(Square::number),
            reason: rejection.cause.to_string(),
        }
    }
}

#[pymethods]
impl PyRejection {
    fn __str__(&self) -> String {
        format!("{}: {}", self.plan, self.reason)
    }

    fn __repr__(&self) -> String {
        format!("<Rejection {}>", self.__str__())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        by_restore::<Self>((&self.plan, self.square, &self.reason).into_pyobject(py)?)
    }

    #[classmethod]
    fn _restore(
        _class: &Bound<'_, PyType>,
        plan: String,
        square: Option<u8>,
        reason: String,
    ) -> Self {
        PyRejection { plan, square, reason }
    }
}
