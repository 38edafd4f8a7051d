use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use super::player::{Player, each_game};
use super::rules::PyRules;
use crate::bindings::convert::{Int, Seed};
use crate::bindings::long_call::LongCall;
use crate::scripta::Position;
use crate::scripta::matches::self_play::SelfPlay;

/// The positions, whether the mover won, and the game's number, with a row a turn.
type Arrays<'py> =
    (Bound<'py, PyArray2<i64>>, Bound<'py, PyArray1<bool>>, Bound<'py, PyArray1<i64>>);

/// Returns the seed and the arrays.
#[pyfunction]
pub fn _self_play<'py>(
    entrant: (String, Bound<'py, PyAny>),
    games: Int,
    explore: f64,
    rules: Option<PyRules>,
    seed: Option<Seed>,
    threads: Option<Int>,
    report: &Bound<'py, PyAny>,
) -> PyResult<(u64, Arrays<'py>)> {
    let (py, seed) = (report.py(), Seed::or_drawn(seed));
    let terms = SelfPlay::new(games.0, explore, PyRules::or_standard(rules), seed)?;
    let call = LongCall::new(py, threads, Some(report), "Playing", "games")?;
    let played = match Player::new(&entrant.1) {
        Player::Native(strategy, _) => call.run(py, |watch| terms.play_all(&strategy, watch))??,
        Player::Python(_) => {
            each_game(&entrant, terms.games, report, |game, ask| terms.play(game, ask))?
        }
    };
    let turns = played.iter().map(Vec::len).sum();
    let (mut rows, mut won, mut numbers) = (Vec::new(), Vec::new(), Vec::new());
    rows.try_reserve_exact(turns)
        .map_err(|_| PyMemoryError::new_err("play fewer games at a time"))?;
    for (game, examples) in (0..).zip(played) {
        for (position, result) in examples {
            rows.push(position.row());
            won.push(result);
            numbers.push(game);
        }
    }
    let rows = PyArray1::from_vec(py, rows.into_flattened()).reshape([turns, Position::COLUMNS])?;
    Ok((seed, (rows, PyArray1::from_vec(py, won), PyArray1::from_vec(py, numbers))))
}
