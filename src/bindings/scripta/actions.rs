//! What the learning environment does on every step.

use numpy::PyArray1;
use pyo3::prelude::*;

use super::partial::PyPartial;
use super::position::PyPosition;
use crate::bindings::convert::Int;
use crate::scripta::moves::actions::{ACTIONS, meaning};
use crate::scripta::{Dice, Position};

/// The board followed by the unspent dice of each face, and the mask of legal actions.
type Observation<'py> = (Bound<'py, PyArray1<i8>>, Bound<'py, PyArray1<i8>>);

/// Each action's source and the dice that it spends.
#[pyfunction]
pub fn _actions() -> Vec<(u8, Dice)> {
    (0..).map_while(meaning).map(|(source, dice)| (source.number(), dice)).collect()
}

fn observation<'py>(
    py: Python<'py>,
    board: Position,
    unused: Dice,
    mask: &[i8],
) -> Observation<'py> {
    let mut row = [0; Position::COLUMNS + 6];
    row[..Position::COLUMNS].copy_from_slice(&board.row().map(|count| count as i8));
    for &die in unused.values() {
        row[Position::COLUMNS + usize::from(die) - 1] += 1;
    }
    (PyArray1::from_slice(py, &row), PyArray1::from_slice(py, mask))
}

#[pymethods]
impl PyPartial {
    /// What a numbered step leads to, or None if it isn't legal.
    fn after_action(&self, action: Int) -> Option<PyPartial> {
        let (source, dice) = meaning(action.0.try_into().ok()?)?;
        self.0.step_by(source, dice).map(|next| PyPartial(next, self.1))
    }

    fn observation<'py>(&self, py: Python<'py>) -> Observation<'py> {
        let mut mask = [0; ACTIONS];
        self.0.mark_actions(&mut mask);
        observation(py, self.0.so_far().after(), self.0.unused(), &mask)
    }
}

#[pymethods]
impl PyPosition {
    /// What an agent sees that has nothing to play.
    fn _observation<'py>(&self, py: Python<'py>) -> Observation<'py> {
        observation(py, self.0, Dice::NONE, &[0; ACTIONS])
    }
}
