//! `__reduce__` values. They name constructors, so old pickles outlive changes to the internals.

use pyo3::PyTypeInfo;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

pub type Reduced<'py> = PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)>;

/// Rebuilds with `Class(*args, **keywords)`.
pub fn by_constructor<'py, Class: PyTypeInfo>(
    args: Bound<'py, PyTuple>,
    keywords: Bound<'py, PyDict>,
) -> Reduced<'py> {
    let py = args.py();
    let call = (py.get_type::<Class>(), args, keywords).into_pyobject(py)?;
    Ok((py.import("copyreg")?.getattr("__newobj_ex__")?, call))
}

/// Rebuilds with the class method `Class._restore(*args)`, whose signature must never change.
pub fn by_restore<Class: PyTypeInfo>(args: Bound<'_, PyTuple>) -> Reduced<'_> {
    Ok((args.py().get_type::<Class>().getattr("_restore")?, args))
}
