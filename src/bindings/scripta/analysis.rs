//! What `evaluate` and `analyze` rest on.

use pyo3::prelude::*;
use rayon::prelude::*;

use super::moves::PyMove;
use super::network::PyNetwork;
use super::positions::Positions;
use super::rules::PyRules;
use super::turn::PyTurn;
use crate::bindings::convert::Int;
use crate::bindings::long_call::LongCall;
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

/// With `moved`, each position is as the side that has just moved sees it, and so is its chance.
#[pyfunction]
pub fn _evaluate<'py>(
    positions: &Bound<'py, PyAny>,
    moved: bool,
    network: Option<&PyNetwork>,
    rules: Option<PyRules>,
    depth: Int,
    threads: Option<Int>,
    progress: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, given) = (positions.py(), Positions::read(positions)?);
    let positions = &given.each;
    let chances = with_analyst(network, PyRules::or_standard(rules), depth, |analyst| {
        let piece = PIECE[analyst.depth as usize];
        let value = |positions: &[Position]| -> Vec<f64> {
            let generator = &mut Generator::default();
            let chance = if moved { Analyst::chance_after_moving } else { Analyst::chance };
            positions.iter().map(|&position| chance(analyst, position, generator)).collect()
        };
        if positions.len() <= piece && threads.is_none() && progress.is_none() {
            return Ok(py.detach(|| value(positions)));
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
    given.laid_out(py, chances)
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
