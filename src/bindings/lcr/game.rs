use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple, PyType};

use super::odds::{self, MAX_MEMORY, PyOdds};
use super::odds_history::PyOddsHistory;
use super::rolls::Rolls;
use super::rules::PyRules;
use super::state::{PyState, Start};
use super::take::Take;
use super::turn::PyTurn;
use crate::bindings::convert::{Int, Ints, Seed};
use crate::bindings::guarded::Guarded;
use crate::bindings::long_call::LongCall;
use crate::bindings::pickle::{Reduced, by_restore};
use crate::bindings::source::long_list;
use crate::dice;
use crate::lcr::limits::MAX_RANDOM_TURNS;
use crate::lcr::wild::{self, Choose, Ways};
use crate::lcr::{Face, Game, RuleError, Rules, State, in_order, odds_history, spell};
use crate::watch::Watch;

/// Random games up to this long are played on the calling thread.
const SHORT_GAME_TURNS: usize = 10_000;

/// A game of LCR, from a number of players or from any State.
///
/// A call that fails leaves the game unchanged. If the die has a W, `take` says whose chip it
/// takes, as for `odds`, but can't be "best".
///
/// >>> game = lcr.Game(5).play("RL....C.L")
/// >>> game.chips, game.center, game.next_player
/// ((1, 4, 1, 4, 4), 1, 3)
/// >>> [turn.dice for turn in game.history]
/// ['RL.', '...', 'C.L']
#[pyclass(name = "Game", module = "fritillus.lcr", frozen)]
pub struct PyGame(Guarded<Record>, Take);

#[derive(Clone)]
struct Record {
    game: Game,
    unused: Vec<Face>,
    seed: Option<u64>,
}

pictured!(PyGame);
replayable!(PyGame);

impl PyGame {
    fn snapshot(&self) -> Record {
        self.0.with(|record| record.clone())
    }

    /// A stored game may have a way that its die gives no use for.
    fn own_take(&self, rules: &Rules) -> Take {
        if rules.is_wild() { self.1.clone() } else { Take::default() }
    }

    /// Turns are played on a sequel and then added, since a way may be a Python function, and
    /// that can't run while the game is guarded.
    fn sequel(&self) -> PyResult<(Game, Ways)> {
        let sequel = self.0.with(|record| record.game.sequel());
        self.1.to_play(sequel.start()).map(|ways| (sequel, ways))
    }

    /// Adds turns that didn't come from `play`, so the rolls that it left waiting no longer fit.
    fn extend(&self, sequel: Game, seed: Option<u64>) -> PyResult<()> {
        self.0.with(|record| {
            record.game.extend(sequel)?;
            record.unused.clear();
            record.seed = seed.or(record.seed);
            Ok(())
        })
    }
}

impl Record {
    /// The start of the next turn. After a win there is none, however many rolls are unused.
    fn waiting(&self) -> &[Face] {
        if self.game.state().winner().is_some() { &[] } else { &self.unused }
    }
}

/// For dice that the caller rolled. There is no seed then, so a "random" way draws its own.
fn unseeded(ways: &Ways) -> impl Choose {
    let mut rng = None;
    move |state: &State, to_take| {
        let rng = rng.get_or_insert_with(|| dice::stream(Seed::or_drawn(None), &[]));
        ways.choose(state, to_take, rng)
    }
}

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(
        signature = (start, *, rules=None, take=Take::default()),
        text_signature = "(start, *, rules=None, take='richest')"
    )]
    fn new(start: Start, rules: Option<PyRules>, take: Take) -> PyResult<Self> {
        let rules = rules.unwrap_or_default().0;
        let game = Game::new(start.under(&rules)?, rules);
        take.check_matters(game.rules())?;
        take.to_play(game.start())?;
        Ok(PyGame(Guarded::new(Record { game, unused: Vec::new(), seed: None }), take))
    }

    /// Play whole turns from a string of rolls, and return the game.
    ///
    /// Rolls too few for a turn wait in `unused` for the next call, so two calls equal one call
    /// with both strings. Rolls after a win go there too.
    ///
    /// >>> game = lcr.Game(3).play("LLLCR")
    /// >>> game.chips, game.unused
    /// ((0, 6, 3), 'CR')
    /// >>> game.play(".").history[-1].dice
    /// 'CR.'
    fn play(slf: Bound<'_, Self>, rolls: Rolls) -> PyResult<Bound<'_, Self>> {
        let PyGame(record, take) = slf.get();
        let (mut sequel, waiting) =
            record.with(|record| (record.game.sequel(), record.waiting().to_vec()));
        let (ways, rolls) = (take.to_play(sequel.start())?, rolls.under(sequel.rules())?);
        // Checked alone, so that an error counts the rolls as the caller wrote them.
        sequel.rules().check_rolls(&rolls)?;
        let rolls = [waiting.as_slice(), &rolls].concat();
        let unused = sequel.play(&rolls, &mut unseeded(&ways))?;
        record.with(|record| {
            if record.waiting() != waiting {
                return Err(RuleError::ChangedMeanwhile);
            }
            record.game.extend(sequel)?;
            record.unused.splice(record.unused.len() - waiting.len().., unused.iter().copied());
            Ok(())
        })?;
        Ok(slf)
    }

    /// Play exactly one turn, and return its Turn.
    ///
    /// `take` lists a seat for each chip that the Ws take, in place of the roller's own way.
    ///
    /// >>> lcr.Game(3).step("RR.").after.chips
    /// (1, 3, 5)
    /// >>> lcr.Game(3, rules=lcr.Rules(die="LCRW..")).step("WW.", take=[2, 2]).after.chips
    /// (5, 3, 1)
    #[pyo3(signature = (dice, *, take=None))]
    fn step(&self, dice: Rolls, take: Option<Ints>) -> PyResult<PyTurn> {
        let (mut sequel, ways) = self.sequel()?;
        let dice = dice.under(sequel.rules())?;
        let turn = match take {
            Some(Ints(seats)) => sequel.step_taking(&dice, &seats)?,
            None => sequel.step(&dice, &mut unseeded(&ways))?,
        };
        self.extend(sequel, None)?;
        Ok(PyTurn(turn))
    }

    /// Play to the end with random dice, and return the game. `seed` records the seed.
    ///
    /// >>> game = lcr.Game(4).play_random(seed=1)
    /// >>> game.chips[game.winner] + game.center
    /// 12
    #[pyo3(signature = (*, seed=None))]
    fn play_random<'py>(slf: Bound<'py, Self>, seed: Option<Seed>) -> PyResult<Bound<'py, Self>> {
        let seed = Seed::or_drawn(seed);
        let (game, ways) = slf.get().sequel()?;
        let sequel = match game.random_sequel(&ways, seed, SHORT_GAME_TURNS, &Watch::default())? {
            Some(sequel) => sequel,
            None => LongCall::quiet()
                .run(slf.py(), |watch| game.random_sequel(&ways, seed, MAX_RANDOM_TURNS, watch))??
                .ok_or(RuleError::GameTooLong)?,
        };
        slf.get().extend(sequel, Some(seed))?;
        Ok(slf)
    }

    /// Take back the last turn, and return it.
    ///
    /// >>> game = lcr.Game(3).play("LLLCCC")
    /// >>> game.undo().dice, game.chips
    /// ('CCC', (0, 6, 3))
    fn undo(&self) -> PyResult<PyTurn> {
        Ok(PyTurn(self.0.with(|record| record.game.undo().inspect(|_| record.unused.clear()))?))
    }

    /// The game so far, turn by turn, as text.
    ///
    /// >>> print(lcr.Game(3).play("LC.R").explain())
    /// Start: chips 3 3 3, center 0
    /// Turn 1: Player 1 (3 chips) rolls 'LC.', passes 1 to Player 2, 1 to the center -> chips 1 4 3, center 1
    /// Player 2 is next and needs 3 dice, so 'R' is ignored.
    fn explain<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let Record { game, unused, .. } = self.snapshot();
        PyString::new(py, "\n").call_method1("join", (long_list(py, game.trace(&unused))?,))
    }

    /// The exact Odds from the state now, under the game's rules. The options are those of `odds`,
    /// and `take` defaults to the game's own.
    ///
    /// >>> lcr.Game(3).play("CCC").odds().win_probability.round(3)
    /// array([0.256, 0.331, 0.414])
    #[pyo3(
        signature = (*, take=None, max_memory=MAX_MEMORY, threads=None, progress=None),
        text_signature = "($self, *, take=None, max_memory=2147483648, threads=None, progress=None)"
    )]
    fn odds(
        slf: &Bound<'_, Self>,
        take: Option<Take>,
        max_memory: Int,
        threads: Option<Int>,
        progress: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<PyOdds> {
        let this = slf.get();
        let (start, rules) = (Start::State(this.state().0), this.rules());
        let take = take.unwrap_or_else(|| this.own_take(&rules.0));
        odds::odds(slf.py(), start, Some(rules), take, max_memory, threads, progress)
    }

    /// Each seat's exact chance at the start and after every turn so far, from one solve.
    ///
    /// >>> lcr.Game(3).play("CCCLL.").odds_history().win_probability.shape
    /// (3, 3)
    #[pyo3(
        signature = (*, take=None, max_memory=MAX_MEMORY, threads=None, progress=None),
        text_signature = "($self, *, take=None, max_memory=2147483648, threads=None, progress=None)"
    )]
    fn odds_history(
        slf: &Bound<'_, Self>,
        take: Option<Take>,
        max_memory: Int,
        threads: Option<Int>,
        progress: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<PyOddsHistory> {
        let game = slf.get().snapshot().game;
        let rules = game.rules();
        let ways =
            take.unwrap_or_else(|| slf.get().own_take(rules)).to_solve(game.start(), rules)?;
        let job = |max_memory, watch: &Watch| {
            if rules.is_wild() {
                wild::odds_history(&game.states(), rules, &ways, max_memory, watch)
            } else {
                odds_history(game.states(), rules, max_memory, watch)
            }
        };
        odds::solve(slf.py(), max_memory, threads, progress, job).map(PyOddsHistory)
    }

    /// What `play` left over. The next `play` starts with it; any other change to the game drops it.
    #[getter]
    fn unused(&self) -> String {
        self.0.with(|record| spell(&record.unused))
    }

    /// The seed of the last `play_random`, or None if there was none.
    #[getter]
    fn seed(&self) -> Option<u64> {
        self.0.with(|record| record.seed)
    }

    /// The State now.
    #[getter]
    fn state(&self) -> PyState {
        PyState(self.0.with(|record| record.game.state().clone()))
    }

    /// The Rules in force.
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.0.with(|record| record.game.rules().clone()))
    }

    /// The chips at each seat.
    #[getter]
    fn chips<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.state().0.chips())
    }

    /// The chips in the center pile.
    #[getter]
    fn center(&self) -> u32 {
        self.state().0.center()
    }

    /// The seat that rolls next, or None once the game is won.
    #[getter]
    fn next_player(&self) -> Option<usize> {
        self.state().0.next_player()
    }

    /// The winner's seat, or None while the game goes on.
    #[getter]
    fn winner(&self) -> Option<usize> {
        self.state().0.winner()
    }

    /// Every Turn so far, as a tuple.
    #[getter]
    fn history<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        Ok(long_list(py, self.snapshot().game.turns().map(PyTurn))?.to_tuple())
    }

    fn __str__(&self) -> String {
        self.state().0.to_string()
    }

    fn __repr__(&self) -> String {
        let turns =
            crate::text::counted(self.0.with(|record| record.game.turns().len()) as u64, "turn");
        format!("<Game after {turns}: {}>", self.state().__repr__())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let Record { game, unused, seed } = self.snapshot();
        let (start, rolls) = (PyState(game.start().clone()), spell(game.rolls()));
        let take = self.1.to_python(game.start(), py);
        let taken: Vec<u8> = game.taken().collect();
        let parts = (start, self.rules(), rolls, spell(&unused), seed, take, taken);
        by_restore::<Self>(parts.into_pyobject(py)?)
    }

    #[classmethod]
    #[pyo3(signature = (start, rules, rolls, unused, seed, take=Take::default(), taken=Vec::new()))]
    #[expect(clippy::too_many_arguments, reason = "released pickles fix them")]
    fn _restore(
        _class: &Bound<'_, PyType>,
        start: PyState,
        rules: PyRules,
        rolls: Rolls,
        unused: Rolls,
        seed: Option<Seed>,
        take: Take,
        taken: Vec<u8>,
    ) -> PyResult<Self> {
        let mut game = Game::new(start.0, rules.0);
        let taken: Vec<i64> = taken.into_iter().map(i64::from).collect();
        game.play(&rolls.any()?, &mut in_order(&taken))?;
        let record = Record { game, unused: unused.any()?, seed: seed.map(|seed| seed.0) };
        Ok(PyGame(Guarded::new(record), take))
    }
}
