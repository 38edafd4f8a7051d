use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use super::player::{Entrant, each_game};
use super::rules::PyRules;
use crate::bindings::convert::Int;
use crate::scripta::Position;
use crate::scripta::matches::self_play::SelfPlay;

/// The positions, whether the mover won, and the game's number, with a row a turn.
type Arrays<'py> =
    (Bound<'py, PyArray2<i64>>, Bound<'py, PyArray1<bool>>, Bound<'py, PyArray1<i64>>);

/// Plays `count` games from `first` on.
#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "three terms, and which games to play and how")]
pub fn _self_play<'py>(
    entrant: Entrant<'py>,
    explore: f64,
    rules: PyRules,
    seed: u64,
    first: u32,
    count: u32,
    threads: Option<Int>,
    report: &Bound<'py, PyAny>,
) -> PyResult<Arrays<'py>> {
    let (py, terms) = (report.py(), SelfPlay::new(explore, rules.0, seed)?);
    let played = each_game(&terms, &entrant, first..first + count, threads, report)?;
    let turns = played.iter().map(Vec::len).sum();
    let (mut rows, mut won, mut numbers) = (Vec::new(), Vec::new(), Vec::new());
    rows.try_reserve_exact(turns)
        .map_err(|_| PyMemoryError::new_err("play fewer games at a time"))?;
    for (game, examples) in (i64::from(first)..).zip(played) {
        for (position, result) in examples {
            rows.push(position.row());
            won.push(result);
            numbers.push(game);
        }
    }
    let rows = PyArray1::from_vec(py, rows.into_flattened()).reshape([turns, Position::COLUMNS])?;
    Ok((rows, PyArray1::from_vec(py, won), PyArray1::from_vec(py, numbers)))
}
