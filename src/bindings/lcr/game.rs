use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple, PyType};

use super::odds::{self, MAX_MEMORY, PyOdds};
use super::odds_history::PyOddsHistory;
use super::rolls::Rolls;
use super::rules::PyRules;
use super::state::{PyState, Start};
use super::turn::PyTurn;
use crate::bindings::convert::{Int, Seed};
use crate::bindings::long_call::LongCall;
use crate::bindings::pickle::{Reduced, by_restore};
use crate::bindings::source::long_list;
use crate::lcr::{Face, Game, RuleError, odds_history, spell};
use crate::watch::Watch;

/// Random games up to this long are played on the calling thread.
const SHORT_GAME_TURNS: usize = 10_000;

/// A game of LCR, from a number of players or from any State.
///
/// A call that fails leaves the game unchanged.
///
/// >>> game = lcr.Game(5).play("RL....C.L")
/// >>> game.chips, game.center, game.next_player
/// ((1, 4, 1, 4, 4), 1, 3)
/// >>> [turn.dice for turn in game.history]
/// ['RL.', '...', 'C.L']
#[pyclass(name = "Game", module = "fritillus.lcr")]
pub struct PyGame {
    pub game: Game,
    unused: Vec<Face>,
    seed: Option<u64>,
}

pictured!(PyGame);
replayable!(PyGame);

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(signature = (start, *, rules=None))]
    fn new(start: Start, rules: Option<PyRules>) -> PyResult<Self> {
        let rules = rules.unwrap_or_default().0;
        Ok(PyGame { game: Game::new(start.under(&rules)?, rules), unused: Vec::new(), seed: None })
    }

    /// Play whole turns from a string of rolls, and return the game.
    ///
    /// Rolls too few for a turn, or after a win, go to `unused`.
    ///
    /// >>> game = lcr.Game(3).play("LLLCR")
    /// >>> game.chips, game.unused
    /// ((0, 6, 3), 'CR')
    fn play(mut slf: PyRefMut<'_, Self>, rolls: Rolls) -> PyResult<PyRefMut<'_, Self>> {
        slf.unused = slf.game.play(&rolls.0)?.to_vec();
        Ok(slf)
    }

    /// Play exactly one turn, and return its Turn.
    ///
    /// >>> lcr.Game(3).step("RR.").after.chips
    /// (1, 3, 5)
    fn step(&mut self, dice: Rolls) -> PyResult<PyTurn> {
        Ok(PyTurn(self.game.step(&dice.0)?))
    }

    /// Play to the end with random dice, and return the game. `seed` records the seed.
    ///
    /// >>> game = lcr.Game(4).play_random(seed=1)
    /// >>> game.chips[game.winner] + game.center
    /// 12
    #[pyo3(signature = (*, seed=None))]
    fn play_random<'py>(slf: Bound<'py, Self>, seed: Option<Seed>) -> PyResult<Bound<'py, Self>> {
        let seed = Seed::or_drawn(seed);
        let game = slf.try_borrow()?.game.clone();
        let finished = match game.finished_at_random(seed, SHORT_GAME_TURNS, &Watch::default())? {
            Some(finished) => finished,
            None => LongCall::quiet()
                .run(slf.py(), |watch| {
                    game.finished_at_random(seed, Game::MAX_RANDOM_TURNS, watch)
                })??
                .ok_or(RuleError::GameTooLong)?,
        };
        let mut this = slf.try_borrow_mut()?;
        (this.game, this.seed) = (finished, Some(seed));
        drop(this);
        Ok(slf)
    }

    /// Take back the last turn, and return it.
    ///
    /// >>> game = lcr.Game(3).play("LLLCCC")
    /// >>> game.undo().dice, game.chips
    /// ('CCC', (0, 6, 3))
    fn undo(&mut self) -> PyResult<PyTurn> {
        Ok(PyTurn(self.game.undo()?))
    }

    /// The game so far, turn by turn, as text.
    ///
    /// >>> print(lcr.Game(3).play("LC.R").explain())
    /// Start: chips 3 3 3, center 0
    /// Turn 1: Player 1 (3 chips) rolls 'LC.', passes 1 to Player 2, 1 to the center -> chips 1 4 3, center 1
    /// Player 2 is next and needs 3 dice, so 'R' is ignored.
    fn explain<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        PyString::new(py, "\n")
            .call_method1("join", (long_list(py, self.game.trace(&self.unused))?,))
    }

    /// The exact Odds from the state now, under the game's rules. The options are those of `odds`.
    ///
    /// >>> lcr.Game(3).play("CCC").odds().win_probability.round(3)
    /// array([0.256, 0.331, 0.414])
    #[pyo3(
        signature = (*, max_memory=MAX_MEMORY, threads=None, progress=None),
        text_signature = "($self, *, max_memory=2147483648, threads=None, progress=None)"
    )]
    fn odds(
        slf: &Bound<'_, Self>,
        max_memory: Int,
        threads: Option<Int>,
        progress: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<PyOdds> {
        let this = slf.try_borrow()?;
        let (start, rules) = (Start::State(this.state().0), this.rules());
        drop(this);
        odds::odds(slf.py(), start, Some(rules), max_memory, threads, progress)
    }

    /// Each seat's exact chance at the start and after every turn so far, from one solve.
    ///
    /// >>> lcr.Game(3).play("CCCLL.").odds_history().win_probability.shape
    /// (3, 3)
    #[pyo3(
        signature = (*, max_memory=MAX_MEMORY, threads=None, progress=None),
        text_signature = "($self, *, max_memory=2147483648, threads=None, progress=None)"
    )]
    fn odds_history(
        slf: &Bound<'_, Self>,
        max_memory: Int,
        threads: Option<Int>,
        progress: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<PyOddsHistory> {
        let game = slf.try_borrow()?.game.clone();
        let job = |max_memory, watch: &Watch| odds_history(&game, max_memory, watch);
        odds::solve(slf.py(), max_memory, threads, progress, job).map(PyOddsHistory)
    }

    /// What the last `play` left over. It is never carried into the next call.
    #[getter]
    fn unused(&self) -> String {
        spell(&self.unused)
    }

    /// The seed of the last `play_random`, or None if there was none.
    #[getter]
    fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// The State now.
    #[getter]
    fn state(&self) -> PyState {
        PyState(self.game.state().clone())
    }

    /// The Rules in force.
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.game.rules().clone())
    }

    /// The chips at each seat.
    #[getter]
    fn chips<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.game.state().chips())
    }

    /// The chips in the center pile.
    #[getter]
    fn center(&self) -> u32 {
        self.game.state().center()
    }

    /// The seat that rolls next, or None once the game is won.
    #[getter]
    fn next_player(&self) -> Option<usize> {
        self.game.state().next_player()
    }

    /// The winner's seat, or None while the game goes on.
    #[getter]
    fn winner(&self) -> Option<usize> {
        self.game.state().winner()
    }

    /// Every Turn so far, as a tuple.
    #[getter]
    fn history<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        Ok(long_list(py, self.game.turns().map(PyTurn))?.to_tuple())
    }

    fn __str__(&self) -> String {
        self.game.state().to_string()
    }

    fn __repr__(&self) -> String {
        let turns = crate::text::counted(self.game.turns().len() as u64, "turn");
        format!("<Game after {turns}: {}>", self.state().__repr__())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let (start, rolls) = (PyState(self.game.start().clone()), spell(self.game.rolls()));
        by_restore::<Self>(
            (start, self.rules(), rolls, self.unused(), self.seed).into_pyobject(py)?,
        )
    }

    #[classmethod]
    fn _restore(
        _class: &Bound<'_, PyType>,
        start: PyState,
        rules: PyRules,
        rolls: Rolls,
        unused: Rolls,
        seed: Option<Seed>,
    ) -> PyResult<Self> {
        let mut game = Game::new(start.0, rules.0);
        game.play(&rolls.0)?;
        Ok(PyGame { game, unused: unused.0, seed: seed.map(|seed| seed.0) })
    }
}
