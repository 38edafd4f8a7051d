//! One Position or many: a sequence of them, or an array of their rows.

use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1, PyUntypedArray};
use numpy::{PyArrayDescrMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFloat, PyList, PyString};

use super::position::PyPosition;
use crate::bindings::convert::wrong_type;
use crate::bindings::errors::rule_error;
use crate::scripta::Position;

const EXPECTED: &str = "a Position, a sequence of them or their rows of numbers";

pub struct Positions {
    pub each: Vec<Position>,
    /// The shape of an array with a number for each. One position alone has none.
    shape: Vec<usize>,
}

impl Positions {
    pub fn read(given: &Bound<'_, PyAny>) -> PyResult<Positions> {
        if let Ok(one) = given.cast::<PyPosition>() {
            return Ok(Positions { each: vec![one.get().0], shape: Vec::new() });
        }
        let is_text = given.is_instance_of::<PyString>() || given.is_instance_of::<PyBytes>();
        let items = given.try_iter().ok().filter(|_| !is_text);
        let items = items.ok_or_else(|| wrong_type(EXPECTED, given))?;
        if given.hasattr("__array__")? {
            let array = as_array(given)?;
            if array.dtype().kind() != b'O' {
                return Positions::from_rows(&array);
            }
        }
        let items = items.collect::<PyResult<Vec<_>>>()?;
        if !items.is_empty() && !items.iter().any(Bound::is_instance_of::<PyPosition>) {
            return Positions::from_rows(&as_array(PyList::new(given.py(), items)?.as_any())?);
        }
        let position = |item: &Bound<'_, PyAny>| {
            Ok(item.cast::<PyPosition>().map_err(|_| wrong_type("a Position", item))?.get().0)
        };
        let each = items.iter().map(position).collect::<PyResult<_>>()?;
        Ok(Positions { each, shape: vec![items.len()] })
    }

    /// A number for each position, laid out as they were given: a float or an array.
    pub fn laid_out<'py>(&self, py: Python<'py>, values: Vec<f64>) -> PyResult<Bound<'py, PyAny>> {
        if self.shape.is_empty() {
            return Ok(PyFloat::new(py, values[0]).into_any());
        }
        Ok(PyArray1::from_vec(py, values).reshape(self.shape.as_slice())?.into_any())
    }

    fn from_rows(array: &Bound<'_, PyUntypedArray>) -> PyResult<Positions> {
        let kind = array.dtype().kind();
        if !b"iuf".contains(&kind) {
            let first = array.getattr("flat")?.get_item(0);
            return Err(wrong_type(EXPECTED, first.as_ref().unwrap_or(array)));
        }
        let Some((&Position::COLUMNS, shape)) = array.shape().split_last() else {
            let (columns, shape) = (Position::COLUMNS, array.getattr("shape")?);
            return Err(rule_error(format!(
                "a position's row has {columns} numbers, but the shape is {shape}"
            )));
        };
        let flat = |dtype: &str| {
            let numpy = array.py().import("numpy")?;
            numpy.call_method1("require", (array, dtype, ["C", "A"]))?.call_method0("ravel")
        };
        if kind == b'f' {
            check_whole(flat("float64")?.extract::<PyReadonlyArray1<'_, f64>>()?.as_slice()?)?;
        }
        let counts: PyReadonlyArray1<'_, i64> = flat("int64")?.extract()?;
        let read = |(index, row)| {
            Position::from_row(row).map_err(|error| rule_error(format!("row {index}: {error}")))
        };
        let rows = counts.as_slice()?.chunks(Position::COLUMNS).enumerate();
        Ok(Positions { each: rows.map(read).collect::<PyResult<_>>()?, shape: shape.to_vec() })
    }
}

fn as_array<'py>(given: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyUntypedArray>> {
    Ok(given.py().import("numpy")?.call_method1("asarray", (given,))?.cast_into()?)
}

fn check_whole(numbers: &[f64]) -> PyResult<()> {
    let Some(index) = numbers.iter().position(|&number| f64::from(number as i32) != number) else {
        return Ok(());
    };
    let (row, column) = (index / Position::COLUMNS, index % Position::COLUMNS);
    let found = format!("{:?}", numbers[index]).to_lowercase();
    Err(rule_error(format!("row {row}: column {column} is {found}, which is no count")))
}
