//! What `rollout` rests on. Its games can be played in any pieces, and in any process.

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use super::moves::PyMove;
use super::player::{Entrant, each_game};
use crate::bindings::convert::Int;
use crate::bindings::errors::rule_error;
use crate::scripta::analysis::rollout::{Rollout, Standing};

/// A move, its chance and how far it is behind the best, each with half the width of its interval.
type Row = (PyMove, (f64, f64), (f64, f64));

fn rollout_of(moves: &[PyRef<'_, PyMove>], seed: u64) -> PyResult<Rollout> {
    let turn = moves.first().ok_or_else(|| rule_error("a rollout needs at least one move"))?.turn;
    Ok(Rollout { turn, moves: moves.iter().map(|given| given.play).collect(), seed })
}

/// Plays `count` games from `first` on after each move, and returns the scores a game at a time.
#[pyfunction]
pub fn _roll_out<'py>(
    moves: Vec<PyRef<'py, PyMove>>,
    entrant: Entrant<'py>,
    seed: u64,
    first: u32,
    count: u32,
    threads: Option<Int>,
    report: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyArray1<f32>>> {
    let rollout = rollout_of(&moves, seed)?;
    let trials = each_game(&rollout, &entrant, first..first + count, threads, report)?;
    Ok(PyArray1::from_vec(report.py(), trials.concat()))
}

/// The moves best first, from the scores of all the games.
#[pyfunction]
pub fn _standings(
    moves: Vec<PyRef<'_, PyMove>>,
    seed: u64,
    scores: PyReadonlyArray1<'_, f32>,
) -> PyResult<Vec<Row>> {
    let rollout = rollout_of(&moves, seed)?;
    let row = |Standing { play, chance, behind }| {
        let play = PyMove { turn: rollout.turn, play };
        (play, (chance.mean, chance.reach), (behind.mean, behind.reach))
    };
    Ok(rollout.standings(scores.as_slice()?).into_iter().map(row).collect())
}
