//! Dice are tuples of integers in Python.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::bindings::convert::Ints;
use crate::scripta::{Dice, Roll};

impl FromPyObject<'_, '_> for Roll {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Roll::new(&value.extract::<Ints>()?.0)?)
    }
}

impl FromPyObject<'_, '_> for Dice {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Dice::new(&value.extract::<Ints>()?.0)?)
    }
}

impl<'py> IntoPyObject<'py> for Roll {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        PyTuple::new(py, self.values())
    }
}

impl<'py> IntoPyObject<'py> for Dice {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        PyTuple::new(py, self.values())
    }
}
