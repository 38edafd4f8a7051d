//! What `evaluate`, `analyze` and `rollout` rest on.

use numpy::{PyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use rayon::prelude::*;

use super::moves::PyMove;
use super::network::PyNetwork;
use super::player::{Player, each_game};
use super::position::PyPosition;
use super::rules::PyRules;
use super::turn::PyTurn;
use crate::bindings::convert::{Int, Seed};
use crate::bindings::errors::rule_error;
use crate::bindings::long_call::LongCall;
use crate::scripta::analysis::rollout::{Rollout, Standing};
use crate::scripta::analysis::values::{Analyst, Depth};
use crate::scripta::eval::Evaluator;
use crate::scripta::eval::network::wide::Wide;
use crate::scripta::moves::Generator;
use crate::scripta::{Position, Rules};
use crate::watch::Stopped;

/// The positions in about a millisecond of work, at each depth. Fewer aren't worth a thread.
const PIECE: [usize; 2] = [1024, 1];

fn with_analyst<T>(
    network: Option<&PyNetwork>,
    rules: Rules,
    depth: Int,
    work: impl FnOnce(Analyst) -> PyResult<T>,
) -> PyResult<T> {
    let own = network.map(|network| network.0.model.evaluator());
    let evaluator: &dyn Evaluator = own.as_deref().unwrap_or_else(|| Wide::shipped(rules));
    work(Analyst { evaluator, rules, depth: Depth::new(depth.0)? })
}

fn read_positions(given: &Bound<'_, PyAny>) -> PyResult<Vec<Position>> {
    if given.is_instance_of::<pyo3::types::PyList>() {
        return Ok(given.extract::<Vec<PyPosition>>()?.into_iter().map(|each| each.0).collect());
    }
    let rows: PyReadonlyArray2<'_, i64> = given.extract()?;
    let read = |(index, row)| {
        Position::from_row(row).map_err(|error| rule_error(format!("row {index}: {error}")))
    };
    rows.as_slice()?.chunks(Position::COLUMNS).enumerate().map(read).collect()
}

/// `positions` is a list of Positions, or a C-ordered array of their rows.
#[pyfunction]
pub fn _evaluate<'py>(
    positions: &Bound<'py, PyAny>,
    network: Option<&PyNetwork>,
    rules: Option<PyRules>,
    depth: Int,
    threads: Option<Int>,
    progress: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyArray1<f64>>> {
    let (py, positions) = (positions.py(), read_positions(positions)?);
    let chances = with_analyst(network, PyRules::or_standard(rules), depth, |analyst| {
        let piece = PIECE[analyst.depth as usize];
        let value = |positions: &[Position]| -> Vec<f64> {
            let generator = &mut Generator::default();
            positions.iter().map(|&position| analyst.chance(position, generator)).collect()
        };
        if positions.len() <= piece && threads.is_none() && progress.is_none() {
            return Ok(py.detach(|| value(&positions)));
        }
        let pieces = LongCall::new(py, threads, progress, "Evaluating", "positions")?.run(
            py,
            |watch| {
                watch.set_total(positions.len() as u64);
                let watched = |positions: &[Position]| {
                    watch.check()?;
                    let chances = value(positions);
                    watch.advance(chances.len() as u64);
                    Ok(chances)
                };
                positions.par_chunks(piece).map(watched).collect::<Result<Vec<_>, Stopped>>()
            },
        )??;
        Ok(pieces.concat())
    })?;
    Ok(PyArray1::from_vec(py, chances))
}

/// Each move with its chance of winning, best first, and whether all those chances are exact.
#[pyfunction]
pub fn _rank(
    py: Python<'_>,
    turn: &PyTurn,
    network: Option<&PyNetwork>,
    depth: Int,
) -> PyResult<(Vec<(PyMove, f64)>, bool)> {
    with_analyst(network, turn.turn.rules, depth, |analyst| {
        let asked = turn.turn;
        let ranked = py.detach(|| analyst.ranked(asked, &mut Generator::default()))?;
        let exact = ranked.iter().all(|(play, _)| analyst.evaluator.is_exact(play.after()));
        Ok((ranked.into_iter().map(|(play, chance)| (turn.wrap(play), chance)).collect(), exact))
    })
}

/// A move, its chance and how far it is behind the best, each with half the width of its interval.
type Row = (PyMove, (f64, f64), (f64, f64));

/// Plays out some moves of one turn. Returns the seed, and the moves best first.
#[pyfunction]
pub fn _roll_out<'py>(
    moves: Vec<PyRef<'py, PyMove>>,
    entrant: (String, Bound<'py, PyAny>),
    games: Int,
    seed: Option<Seed>,
    threads: Option<Int>,
    report: &Bound<'py, PyAny>,
) -> PyResult<(u64, Vec<Row>)> {
    let (py, seed) = (report.py(), Seed::or_drawn(seed));
    let turn = moves.first().ok_or_else(|| rule_error("a rollout needs at least one move"))?.turn;
    let rollout =
        Rollout::new(turn, moves.iter().map(|given| given.play).collect(), games.0, seed)?;
    let call = LongCall::new(py, threads, Some(report), "Rolling out", "games")?;
    let trials = match Player::new(&entrant.1) {
        Player::Native(strategy, _) => call.run(py, |watch| rollout.trials(&strategy, watch))??,
        Player::Python(_) => {
            each_game(&entrant, rollout.games(), report, |game, ask| rollout.trial(game, ask))?
        }
    };
    let row = |Standing { play, chance, behind }| {
        (PyMove { turn, play }, (chance.mean, chance.reach), (behind.mean, behind.reach))
    };
    Ok((seed, rollout.standings(&trials).into_iter().map(row).collect()))
}
