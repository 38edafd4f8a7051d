use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::game::PyGame;
use super::player::{Entrant, Player};
use super::position::PyPosition;
use super::rules::PyRules;
use super::tally::PyTally;
use crate::bindings::convert::{Int, Seed};
use crate::bindings::long_call::LongCall;
use crate::bindings::pickle::{Reduced, by_constructor};
use crate::scripta::matches::{Match, Question, pairs_in};
use crate::scripta::moves::{Generator, Move};
use crate::scripta::{Position, RuleError};

type Entrants<'py> = [Entrant<'py>; 2];

/// The games of a match, any of which can be played at any time and in any process.
#[pyclass(name = "_Schedule", module = "fritillus._native.scripta", frozen, eq)]
#[derive(PartialEq)]
pub struct PySchedule {
    terms: Match,
    pairs: u64,
}

#[pymethods]
impl PySchedule {
    #[new]
    #[pyo3(signature = (games, rules, seed, position=None, paired=true))]
    fn new(
        games: Int,
        rules: Option<PyRules>,
        seed: Option<Seed>,
        position: Option<PyPosition>,
        paired: bool,
    ) -> PyResult<Self> {
        let start = position.map_or(Position::START, |position| position.0);
        if start.winner().is_some() {
            return Err(RuleError::GameOver.into());
        }
        let terms =
            Match { rules: PyRules::or_standard(rules), seed: Seed::or_drawn(seed), start, paired };
        Ok(PySchedule { terms, pairs: pairs_in(games.0)? })
    }

    #[getter]
    fn position(&self) -> PyPosition {
        PyPosition(self.terms.start)
    }

    #[getter]
    fn paired(&self) -> bool {
        self.terms.paired
    }

    #[getter]
    fn games(&self) -> u64 {
        2 * self.pairs
    }

    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.terms.rules)
    }

    #[getter]
    fn seed(&self) -> u64 {
        self.terms.seed
    }

    /// A match of the same size on other dice, for one pairing of a tournament.
    fn for_pairing(&self, first: u64, second: u64) -> PySchedule {
        PySchedule { terms: self.terms.for_pairing(first, second), pairs: self.pairs }
    }

    /// Plays `count` pairs from pair `first` on. `report` takes the games done and the total.
    fn play<'py>(
        &self,
        entrants: Entrants<'py>,
        first: u64,
        count: usize,
        threads: Option<Int>,
        report: &Bound<'py, PyAny>,
    ) -> PyResult<(PyTally, Bound<'py, PyArray1<i8>>)> {
        let py = report.py();
        let call = LongCall::new(py, threads, Some(report), "Playing", "games")?;
        let mut winners = vec![[0; 2]; count];
        let tally = match entrants.each_ref().map(|(_, strategy)| Player::new(strategy)) {
            [Player::Native(a, _), Player::Native(b, _)] => call.run(py, |watch| {
                watch.set_total(2 * count as u64);
                self.terms.play_pairs([&a, &b], first, &mut winners, watch, || watch.advance(2))
            })??,
            _ => self.terms.ask_pairs(first, &mut winners, asker(&entrants), |games| {
                report.call1((games, 2 * count)).map(drop)
            })?,
        };
        Ok((PyTally(tally), PyArray1::from_vec(py, winners.into_flattened())))
    }

    fn replay(&self, entrants: Entrants<'_>, game: u64) -> PyResult<PyGame> {
        self.terms.record_game(game, asker(&entrants)).map(PyGame::from)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let args = (self.games(), self.rules(), self.seed(), self.position(), self.paired())
            .into_pyobject(py)?;
        by_constructor::<Self>(args, PyDict::new(py))
    }
}

/// The number of games and the seed of a series, once checked, with a seed drawn if none is given.
#[pyfunction]
pub fn _checked_series(
    games: Int,
    least: u64,
    most: u64,
    seed: Option<Seed>,
) -> PyResult<(u64, u64)> {
    match u64::try_from(games.0) {
        Ok(games) if (least..=most).contains(&games) => Ok((games, Seed::or_drawn(seed))),
        _ => Err(RuleError::Games { games: games.0, least, most }.into()),
    }
}

/// Asks on the calling thread, as a Python strategy needs.
fn asker(entrants: &Entrants<'_>) -> impl FnMut(Question) -> PyResult<Move> {
    let players = entrants.each_ref().map(|(_, strategy)| Player::new(strategy));
    let mut generator = Generator::default();
    move |question| {
        let (name, strategy) = &entrants[question.strategy];
        players[question.strategy].answer(strategy.py(), name, question, &mut generator)
    }
}
