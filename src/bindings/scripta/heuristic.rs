use std::hash::{Hash, Hasher};

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple};

use super::moves::PyMove;
use super::positions::Positions;
use super::turn::PyTurn;
use crate::bindings::errors::rule_error;
use crate::bindings::pickle::{Reduced, by_constructor};
use crate::scripta::features::Feature;
use crate::scripta::strategy::{Heuristic, Strategy};

/// A strategy that plays the move with the highest weighted sum of features, at native speed.
///
/// Ties are broken at random. The features describe the position after the move. A square is
/// contested if an opposing marker has yet to pass it.
///
/// lead      the opponent's pips minus the mover's
/// exposure  the sum of the square numbers of the mover's lone markers on contested squares
/// blocks    the contested squares that hold two or more of the mover's markers
/// blots     the mover's lone markers on contested squares
/// risk      the pips that the costliest one-step hit takes, averaged over the opponent's rolls
/// home      the mover's markers at home
/// finished  the mover's finished markers
///
/// >>> careful = scripta.Heuristic(lead=1, risk=-1, blocks=1)
/// >>> scripta.match(careful, "random", 20, seed=1).win_rate
/// 1.0
#[pyclass(name = "Heuristic", module = "fritillus.scripta", frozen, eq, hash)]
#[derive(PartialEq)]
pub struct PyHeuristic(pub Heuristic);

impl Hash for PyHeuristic {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.weights().map(f64::to_bits).hash(state);
    }
}

struct Weight(f64);

impl FromPyObject<'_, '_> for Weight {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        value.extract().map(Weight).map_err(|error: PyErr| {
            let overflowed = error.is_instance_of::<pyo3::exceptions::PyOverflowError>(value.py());
            if overflowed { rule_error("a weight must be from -1e100 to 1e100") } else { error }
        })
    }
}

#[pymethods]
impl PyHeuristic {
    #[new]
    #[pyo3(
        signature = (
            *, lead=Weight(0.0), exposure=Weight(0.0), blocks=Weight(0.0), blots=Weight(0.0),
            risk=Weight(0.0), home=Weight(0.0), finished=Weight(0.0),
        ),
        text_signature = "(*, lead=0, exposure=0, blocks=0, blots=0, risk=0, home=0, finished=0)"
    )]
    fn new(
        lead: Weight,
        exposure: Weight,
        blocks: Weight,
        blots: Weight,
        risk: Weight,
        home: Weight,
        finished: Weight,
    ) -> PyResult<Self> {
        let weights = [lead, exposure, blocks, blots, risk, home, finished];
        Ok(PyHeuristic(Heuristic::new(weights.map(|weight| weight.0))?))
    }

    /// The weights, as {feature: weight}.
    #[getter]
    fn weights<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.named_weights().into_py_dict(py)
    }

    /// The features of a position such as `move.after`, as {feature: value}.
    ///
    /// For a sequence of positions, or for rows such as `self_play`'s, each value is an array.
    ///
    /// >>> features = scripta.Heuristic.features(scripta.Position({4: 2, 7: 1}))
    /// >>> features["lead"], features["exposure"], features["blocks"]
    /// (15.0, 7.0, 1.0)
    /// >>> rows = scripta.Turn(scripta.Position(), (6, 6, 6)).to_numpy()
    /// >>> scripta.Heuristic.features(rows)["blots"]
    /// array([0., 2., 1.])
    #[staticmethod]
    fn features<'py>(position: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyDict>> {
        let (py, positions) = (position.py(), Positions::read(position)?);
        let features = PyDict::new(py);
        for feature in Feature::ALL {
            let values = positions.each.iter().map(|&position| feature.of(position)).collect();
            features.set_item(feature.name(), positions.laid_out(py, values)?)?;
        }
        Ok(features)
    }

    fn __call__(&self, turn: &Bound<'_, PyTurn>) -> PyMove {
        turn.get().answer(turn.py(), &Strategy::Heuristic(self.0))
    }

    fn __repr__(&self) -> String {
        let used = self.named_weights().filter(|&(_, weight)| weight != 0.0);
        let written =
            |(name, weight)| format!("{name}={weight:?}").trim_end_matches(".0").to_owned();
        format!("Heuristic({})", used.map(written).collect::<Vec<_>>().join(", "))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        by_constructor::<Self>(PyTuple::empty(py), self.weights(py)?)
    }
}

impl PyHeuristic {
    fn named_weights(&self) -> impl Iterator<Item = (&'static str, f64)> {
        Feature::ALL.map(Feature::name).into_iter().zip(self.0.weights())
    }
}
