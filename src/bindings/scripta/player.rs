//! One side of a match: a strategy that runs in Rust, or a Python function.

use std::ops::Range;

use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::built_in::PyBuiltIn;
use super::heuristic::PyHeuristic;
use super::looking_ahead::PyLookingAhead;
use super::moves::legal_move;
use super::network::PyNetwork;
use super::rules::PyRules;
use super::turn::PyTurn;
use super::untrained::warn_if_untrained;
use crate::bindings::convert::Int;
use crate::bindings::long_call::LongCall;
use crate::scripta::eval::network::Network;
use crate::scripta::matches::{Question, Series};
use crate::scripta::moves::{Generator, Move};
use crate::scripta::strategy::Strategy;

/// A strategy, with the name that an error gives it.
pub type Entrant<'py> = (String, Bound<'py, PyAny>);

pub enum Player<'py> {
    /// With the network that it uses whatever the rules, if it has one.
    Native(Strategy, Option<Network>),
    Python(Bound<'py, PyAny>),
}

impl<'py> Player<'py> {
    pub fn new(strategy: &Bound<'py, PyAny>) -> Player<'py> {
        if let Ok(built_in) = strategy.cast::<PyBuiltIn>().map(Bound::get) {
            Player::Native(built_in.strategy(), built_in.network().cloned())
        } else if let Ok(heuristic) = strategy.cast::<PyHeuristic>().map(Bound::get) {
            Player::Native(Strategy::Heuristic(heuristic.0), None)
        } else if let Ok(network) = strategy.cast::<PyNetwork>().map(Bound::get) {
            Player::Native(network.strategy(), Some(network.0.clone()))
        } else if let Ok(ahead) = strategy.cast::<PyLookingAhead>().map(Bound::get) {
            Player::Native(ahead.strategy(), Some(ahead.0.get().0.clone()))
        } else {
            Player::Python(strategy.clone())
        }
    }

    pub fn answer(
        &self,
        py: Python<'py>,
        name: &str,
        question: Question,
        generator: &mut Generator,
    ) -> PyResult<Move> {
        py.check_signals()?;
        let Question { turn, game, index, seed, .. } = question;
        match self {
            Player::Native(strategy, _) if strategy.is_slow() => {
                Ok(py.detach(|| strategy.choose(turn, seed, generator)))
            }
            Player::Native(strategy, _) => Ok(strategy.choose(turn, seed, generator)),
            Player::Python(function) => {
                let asked = || PyTurn::of(turn, index as usize % 2, seed, None);
                let play = function.call1((asked(),)).and_then(|given| legal_move(turn, &given));
                play.inspect_err(|error| {
                    // Not Ctrl-C, and not a test's verdict: students read that, and the turn's
                    // seed leads to the dice.
                    if error.is_instance_of::<PyException>(py) {
                        let (call, board) = (asked().__repr__(), turn.position);
                        let note = format!("{name} failed in game {game}, on {call}\n{board}");
                        // An exception that takes no note is still worth more than the note.
                        drop(add_note(error.value(py), &note));
                    }
                })
            }
        }
    }
}

fn add_note(error: &Bound<'_, PyAny>, note: &str) -> PyResult<()> {
    if error.hasattr("add_note")? {
        return error.call_method1("add_note", (note,)).map(drop);
    }
    // Python 3.10 prints no notes, so there it joins the message, if that is plain text.
    error.setattr("__notes__", [note])?;
    let args: Vec<Bound<'_, PyAny>> = error.getattr("args")?.extract()?;
    match args.as_slice() {
        [] => error.setattr("args", (note,)),
        [message] if message.is_instance_of::<PyString>() => {
            error.setattr("args", (format!("{message}\n{note}"),))
        }
        _ => Ok(()),
    }
}

/// Plays some games of a series: on the calling thread for Python code, and else on a pool.
/// `report` takes the games done and the total.
pub fn each_game<'py, S: Series>(
    series: &S,
    (name, strategy): &Entrant<'py>,
    games: Range<u32>,
    threads: Option<Int>,
    report: &Bound<'py, PyAny>,
) -> PyResult<Vec<S::Record>> {
    let (py, player, total) = (strategy.py(), Player::new(strategy), games.len());
    let call = LongCall::new(py, threads, Some(report), "Playing", "games")?;
    if let Player::Native(strategy, _) = &player {
        return Ok(call.run(py, |watch| series.play_all(games, strategy, watch))??);
    }
    let mut generator = Generator::default();
    let mut ask = |question| player.answer(py, name, question, &mut generator);
    let play_and_report = |(game, done): (u32, usize)| {
        let record = series.play(game.into(), &mut ask)?;
        report.call1((done, total))?;
        Ok(record)
    };
    games.zip(1..).map(play_and_report).collect()
}

/// The network that a strategy plays by under these rules, if it has one.
#[pyfunction]
pub fn _network_of(strategy: &Bound<'_, PyAny>, rules: Option<PyRules>) -> Option<PyNetwork> {
    match Player::new(strategy) {
        Player::Native(Strategy::Adept | Strategy::Master, _) => {
            Some(PyNetwork(Network::master(PyRules::or_standard(rules)).clone()))
        }
        Player::Native(_, network) => network.map(PyNetwork),
        Player::Python(_) => None,
    }
}

/// Warns, on behalf of the function that calls this, if `strategy` has a network for other rules.
#[pyfunction]
pub fn _warn_if_untrained(strategy: &Bound<'_, PyAny>, rules: Option<PyRules>) -> PyResult<()> {
    let Player::Native(_, network) = Player::new(strategy) else { return Ok(()) };
    warn_if_untrained(strategy.py(), network.as_ref(), PyRules::or_standard(rules), 2)
}
