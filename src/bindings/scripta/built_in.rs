use pyo3::prelude::*;

use super::moves::PyMove;
use super::network::PyNetwork;
use super::turn::PyTurn;
use super::untrained::warn_if_untrained;
use crate::bindings::errors::rule_error;
use crate::bindings::pickle::Reduced;
use crate::scripta::eval::network::Network;
use crate::scripta::strategy::Strategy;

/// A built-in strategy. Call it on a Turn to get its Move.
#[pyclass(name = "_BuiltIn", module = "fritillus._native.scripta", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyBuiltIn(&'static str);

impl PyBuiltIn {
    pub fn strategy(&self) -> Strategy {
        Strategy::named(self.0).expect("the name is one of NAMES")
    }

    /// The network that it uses whatever the rules.
    pub fn network(&self) -> Option<&'static Network> {
        (self.0 == "expert").then(Network::learned)
    }
}

#[pymethods]
impl PyBuiltIn {
    #[getter]
    fn _name(&self) -> &'static str {
        self.0
    }

    fn __call__(&self, turn: &Bound<'_, PyTurn>) -> PyResult<PyMove> {
        warn_if_untrained(turn.py(), self.network(), turn.get().turn.rules, 1)?;
        Ok(turn.get().answer(turn.py(), &self.strategy()))
    }

    fn __repr__(&self) -> String {
        format!("strategy('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        Ok((py.import("fritillus.scripta")?.getattr("strategy")?, (self.0,).into_pyobject(py)?))
    }
}

/// The built-in strategy with this name. Pickles of release 0.1 may call it.
#[pyfunction]
pub fn strategy<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    match Strategy::NAMES.into_iter().find(|&known| known == name) {
        Some("learned") => Ok(Bound::new(py, PyNetwork(Network::learned().clone()))?.into_any()),
        Some(known) => Ok(Bound::new(py, PyBuiltIn(known))?.into_any()),
        None => Err(rule_error(format!(
            "there is no built-in strategy named {name:?}; they are {}",
            Strategy::NAMES.join(", ")
        ))),
    }
}
