use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple, PyType};

use super::files::{read_file, write_file};
use super::moves::legal_move;
use super::position::PyPosition;
use super::rules::PyRules;
use super::turn::PyTurn;
use crate::bindings::convert::Seed;
use crate::bindings::errors::rule_error;
use crate::bindings::guarded::Guarded;
use crate::bindings::pickle::{Reduced, by_restore};
use crate::bindings::source::long_list;
use crate::scripta::game::{Game, LoadError, Seeds};
use crate::scripta::moves::{Move, Turn};
use crate::scripta::playout::Playout;
use crate::scripta::{Position, Roll};
use crate::text::{Form, MAX_INPUT_BYTES, Source, decode};

/// A game of Duodecim Scripta, from the start or from any Position.
///
/// The seed fixes the dice of every turn. A call that fails leaves the game unchanged.
///
/// >>> game = scripta.Game(seed=1)
/// >>> baseline = scripta.strategy("baseline")
/// >>> while not game.over:
/// ...     game.play(baseline(game.roll()))
/// >>> game.history[-1].player == game.winner
/// True
#[pyclass(name = "Game", module = "fritillus.scripta", frozen)]
pub struct PyGame(pub Guarded<Game>);

pictured!(PyGame);
replayable!(PyGame);

impl From<LoadError> for PyErr {
    fn from(error: LoadError) -> PyErr {
        match error {
            LoadError::Unreadable(error) => error.into(),
            LoadError::Impossible(..) => rule_error(error),
        }
    }
}

impl From<Game> for PyGame {
    fn from(game: Game) -> PyGame {
        PyGame(Guarded::new(game))
    }
}

impl PyGame {
    fn now(&self) -> Playout {
        self.0.with(|game| game.now())
    }

    fn to_json(&self) -> String {
        self.0.with(|game| game.to_json())
    }
}

fn turn_at(game: &Game, index: u32, turn: Turn, played: Option<Move>) -> PyTurn {
    PyTurn::of(turn, index as usize % 2, game.seeds().choice(index), played)
}

fn current(game: &Game, turn: Turn, played: Option<Move>) -> PyTurn {
    turn_at(game, game.now().turns_played(), turn, played)
}

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(signature = (position=None, *, rules=None, seed=None))]
    fn new(position: Option<PyPosition>, rules: Option<PyRules>, seed: Option<Seed>) -> Self {
        let position = position.map_or(Position::START, |position| position.0);
        Game::new(position, PyRules::or_standard(rules), Seeds::both(Seed::or_drawn(seed))).into()
    }

    /// Roll for the player to move, or set the dice, and return the Turn.
    ///
    /// Until that turn is played, `roll()` returns it again, and `roll(dice)` replaces it.
    ///
    /// >>> scripta.Game().roll((6, 6, 6)).moves
    /// [<Move 0/6 0/6 0/6>, <Move 0/6 0/12>, <Move 0/18>]
    #[pyo3(signature = (dice=None))]
    fn roll(&self, dice: Option<Roll>) -> PyResult<PyTurn> {
        Ok(self.0.with(|game| game.roll(dice).map(|turn| current(game, turn, None)))?)
    }

    /// Play a Move, or its text with the steps in any legal order.
    ///
    /// >>> game = scripta.Game()
    /// >>> turn = game.roll((3, 4, 5))
    /// >>> game.play("0/3 0/4")
    /// Traceback (most recent call last):
    /// fritillus.RuleError: can't play 0/3 0/4 with 3-4-5: the player must go on while a step is legal, such as 0/5
    /// >>> game.play("0/9 0/3")
    /// >>> game.player
    /// 1
    fn play(&self, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
        let play = legal_move(self.0.with(|game| game.turn_to_play())?, r#move)?;
        Ok(self.0.with(|game| game.play_move(play))?)
    }

    /// Take back the last move, and return its Turn. Its dice wait to be played again.
    ///
    /// >>> game = scripta.Game()
    /// >>> game.play(game.roll((6, 6, 6)).moves[0])
    /// >>> game.undo()
    /// <Turn: Player 1 rolled 6-6-6 and played 0/6 0/6 0/6>
    /// >>> game.play("0/18")
    fn undo(&self) -> PyResult<PyTurn> {
        Ok(self.0.with(|game| game.undo().map(|(turn, play)| current(game, turn, Some(play))))?)
    }

    /// Write the game to a JSON file, whole or not at all.
    fn save(&self, path: &Bound<'_, PyAny>) -> PyResult<()> {
        write_file(path, self.to_json().as_bytes())
    }

    /// Read a game that `save` wrote. Every move is checked, and the dice go on as they would have.
    #[classmethod]
    fn load(_class: &Bound<'_, PyType>, path: &Bound<'_, PyAny>) -> PyResult<Self> {
        let bytes = read_file(path, MAX_INPUT_BYTES)?;
        let load =
            || decode(Source::Bytes(&bytes), Form::Tolerant, |text| Ok(Game::from_json(text)));
        Ok(path.py().detach(load)??.into())
    }

    /// The Position, as `player` sees it.
    #[getter]
    fn position(&self) -> PyPosition {
        PyPosition(self.now().position())
    }

    /// The seat that moves next, or would if the game went on: 0 or 1.
    #[getter]
    fn player(&self) -> usize {
        self.now().player()
    }

    /// The Turn that has been rolled and not yet played, or None.
    #[getter]
    fn turn(&self) -> Option<PyTurn> {
        self.0.with(|game| game.turn().map(|turn| current(game, turn, None)))
    }

    /// The winner's seat, which indexes `names`; None while the game goes on, and for an unfinished one.
    #[getter]
    fn winner(&self) -> Option<usize> {
        self.now().winner()
    }

    /// What the players are called, by seat. A match or a board fills them in, and you may too.
    ///
    /// >>> game = scripta.match("baseline", "random", 2, seed=1).game(1)
    /// >>> game.names, game.names[game.winner]
    /// (('random', 'baseline'), 'baseline')
    /// >>> scripta.Game().names
    /// ('Player 1', 'Player 2')
    #[getter]
    fn names(&self) -> (String, String) {
        self.0.with(|game| (game.name(0), game.name(1)))
    }

    #[setter]
    fn set_names(&self, names: &Bound<'_, PyAny>) -> PyResult<()> {
        let two = names.extract::<[Bound<'_, PyString>; 2]>().ok();
        let two = two.filter(|_| !names.is_instance_of::<PyString>());
        let two = two.ok_or_else(|| PyTypeError::new_err("names must be two strings, by seat"))?;
        let names = two.map(|name| name.to_string_lossy().into_owned());
        self.0.with(|game| game.names = Some(names));
        Ok(())
    }

    /// Whether the game is won or has reached `max_turns`.
    #[getter]
    fn over(&self) -> bool {
        self.now().is_over()
    }

    /// Every Turn played so far, each with its `move`, as a tuple.
    #[getter]
    fn history<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let game = self.0.with(|game| game.clone());
        let turns = (0..).zip(game.history());
        let turns = turns.map(|(index, &(turn, play))| turn_at(&game, index, turn, Some(play)));
        Ok(long_list(py, turns)?.to_tuple())
    }

    /// The Rules in force.
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.now().rules())
    }

    /// The seed of the dice.
    #[getter]
    fn seed(&self) -> u64 {
        self.0.with(|game| game.seeds().dice)
    }

    fn __str__(&self) -> String {
        self.0.with(|game| game.to_string())
    }

    fn __repr__(&self) -> String {
        format!("<Game: {}>", self.0.with(|game| game.status()))
    }

    fn __copy__(&self) -> Self {
        self.0.with(|game| game.clone()).into()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        by_restore::<Self>((self.to_json(),).into_pyobject(py)?)
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, json: &str) -> PyResult<Self> {
        Ok(Game::from_json(json)?.into())
    }
}
