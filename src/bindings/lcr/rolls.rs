use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::bindings::convert::wrong_type;
use crate::lcr::{Face, read_faces};
use crate::text::{Form, lines};

/// Faces written as a string, as loosely as contest input may be.
pub struct Rolls(pub Vec<Face>);

impl FromPyObject<'_, '_> for Rolls {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let text = value.cast::<PyString>();
        let text = text.map_err(|_| wrong_type("a string of faces such as 'LR.'", &value))?;
        let mut faces = Vec::new();
        for line in lines(&text.to_string_lossy()) {
            read_faces(line, Form::Tolerant, &mut faces)?;
        }
        Ok(Rolls(faces))
    }
}
