use std::hash::{Hash, Hasher};

use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple, PyType};

use super::position::PyPosition;
use super::rules::PyRules;
use super::step::PyStep;
use crate::bindings::convert::wrong_type;
use crate::bindings::errors::rule_error;
use crate::bindings::pickle::{Reduced, by_restore};
use crate::scripta::moves::{Move, Partial, Turn, read_hops};
use crate::scripta::{Roll, RuleError};

/// One way to play a roll. `str()` gives its notation, which `Game.play` reads back.
///
/// Two moves are equal when they lead from the same position to the same position.
///
/// >>> position = scripta.Position({8: 1}, {13: 1})
/// >>> move = next(move for move in position.moves((3, 4, 5)) if move.hits == (13,))
/// >>> str(move), move.after
/// ('0/3 0/4 8/13*', Position({3: 1, 4: 1, 13: 1}, {}))
#[pyclass(name = "Move", module = "fritillus.scripta", frozen, eq, hash)]
pub struct PyMove {
    pub turn: Turn,
    pub play: Move,
}

pictured!(PyMove);

impl PartialEq for PyMove {
    fn eq(&self, other: &Self) -> bool {
        (self.position(), self.after()) == (other.position(), other.after())
    }
}

impl Hash for PyMove {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.position(), self.after()).hash(state);
    }
}

/// The legal move that a Move or its text stands for in this turn.
pub fn legal_move(turn: Turn, given: &Bound<'_, PyAny>) -> PyResult<Move> {
    let hops = if let Ok(given) = given.cast::<PyMove>() {
        let PyMove { turn: made_for, play } = given.get();
        if *made_for == turn {
            return Ok(*play);
        } else if made_for.position != turn.position {
            return Err(RuleError::OtherPosition(play.to_string()).into());
        }
        play.hops()
    } else if let Ok(text) = given.cast::<PyString>() {
        read_hops(&text.to_string_lossy())?
    } else {
        return Err(wrong_type("a Move or its text", given));
    };
    Ok(turn.check(&hops).map_err(RuleError::from)?)
}

#[pymethods]
impl PyMove {
    /// The Position before the move.
    #[getter]
    fn position(&self) -> PyPosition {
        PyPosition(self.turn.position)
    }

    /// The three dice of the roll.
    #[getter]
    fn dice(&self) -> Roll {
        self.turn.roll
    }

    /// The Steps, in an order that can be played; none for a pass.
    #[getter]
    fn steps<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.play.steps().iter().copied().map(PyStep))
    }

    /// The squares on which an opposing marker is hit.
    #[getter]
    fn hits<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let hits = self.play.steps().iter().filter(|step| step.hit);
        PyTuple::new(py, hits.map(|step| step.target.number()).collect::<Vec<_>>())
    }

    /// The Position afterwards, still as the mover sees it. This is the one to score.
    #[getter]
    fn after(&self) -> PyPosition {
        PyPosition(self.play.after())
    }

    /// The Position afterwards, flipped for the opponent to play.
    #[getter]
    fn next_position(&self) -> PyPosition {
        PyPosition(self.play.after().flipped())
    }

    #[getter]
    fn _rules(&self) -> PyRules {
        PyRules(self.turn.rules)
    }

    fn __str__(&self) -> String {
        self.play.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Move {}>", self.play)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let rules = PyRules(self.turn.rules);
        by_restore::<Self>(
            (self.position(), self.dice(), rules, self.steps(py)?).into_pyobject(py)?,
        )
    }

    #[classmethod]
    fn _restore(
        _class: &Bound<'_, PyType>,
        position: PyPosition,
        dice: Roll,
        rules: PyRules,
        steps: Vec<PyRef<'_, PyStep>>,
    ) -> PyResult<Self> {
        let turn = Turn { position: position.0, roll: dice, rules: rules.0 };
        let start = Partial::new(turn.position, dice.dice(), turn.rules);
        let end =
            steps.iter().try_fold(start, |so_far, step| so_far.step_by(step.0.source, step.0.dice));
        let whole = end.filter(|end| end.is_whole());
        let whole = whole.ok_or_else(|| rule_error("these steps are not a legal move"))?;
        Ok(PyMove { turn, play: whole.so_far() })
    }
}

#[pymethods]
impl PyPosition {
    /// Each distinct legal Move for a roll, in a fixed order. With no legal step, a lone pass.
    ///
    /// >>> [str(move) for move in scripta.Position().moves((6, 6, 6))]
    /// ['0/6 0/6 0/6', '0/6 0/12', '0/18']
    #[pyo3(signature = (dice, *, rules=None))]
    fn moves(&self, dice: Roll, rules: Option<PyRules>) -> Vec<PyMove> {
        let turn = Turn { position: self.0, roll: dice, rules: PyRules::or_standard(rules) };
        turn.moves().into_iter().map(|play| PyMove { turn, play }).collect()
    }
}
