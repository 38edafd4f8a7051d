use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyTuple, PyType};

use super::moves::{PyMove, legal_move};
use super::partial::PyPartial;
use super::position::PyPosition;
use super::rules::PyRules;
use crate::bindings::convert::{Int, Seed};
use crate::bindings::errors::rule_error;
use crate::bindings::pickle::{Reduced, by_restore};
use crate::scripta::moves::{Generator, Move, Partial, Turn};
use crate::scripta::strategy::Strategy;
use crate::scripta::{Position, Roll, Rules};

/// A position with its dice: what a strategy is given, and what a Game's history holds.
///
/// Make one yourself to try a strategy on a board of your choice. `seed` seeds `rng`.
///
/// >>> turn = scripta.Turn(scripta.Position({}, {9: 1}), (3, 4, 5))
/// >>> len(turn.moves)
/// 6
/// >>> max(turn.moves, key=lambda move: move.after.their_pips).hits
/// (9,)
#[pyclass(name = "Turn", module = "fritillus.scripta", frozen, eq, hash)]
pub struct PyTurn {
    pub turn: Turn,
    pub seed: u64,
    player: usize,
    played: Option<Move>,
    // Each is made when first asked for, as most strategies need only one.
    listed: OnceLock<Vec<Move>>,
    objects: PyOnceLock<Py<PyTuple>>,
    rng: PyOnceLock<Py<PyAny>>,
}

pictured!(PyTurn);

impl PyTurn {
    pub fn of(turn: Turn, player: usize, seed: u64, played: Option<Move>) -> PyTurn {
        let (listed, objects, rng) = (OnceLock::new(), PyOnceLock::new(), PyOnceLock::new());
        PyTurn { turn, seed, player, played, listed, objects, rng }
    }

    pub fn wrap(&self, play: Move) -> PyMove {
        PyMove { turn: self.turn, play }
    }

    /// The move that the strategy would make on this turn in a match.
    pub fn answer(&self, py: Python<'_>, strategy: &Strategy) -> PyMove {
        let choose = || strategy.choose(self.turn, self.seed, &mut Generator::default());
        self.wrap(if strategy.is_slow() { py.detach(choose) } else { choose() })
    }

    fn listed(&self) -> &[Move] {
        self.listed.get_or_init(|| self.turn.moves())
    }

    fn identity(&self) -> (Turn, usize, Option<Position>) {
        (self.turn, self.player, self.played.map(|play| play.after()))
    }
}

impl PartialEq for PyTurn {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Hash for PyTurn {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

#[pymethods]
impl PyTurn {
    #[new]
    #[pyo3(
        signature = (position, dice, *, rules=None, player=Int(0), seed=None),
        text_signature = "(position, dice, *, rules=None, player=0, seed=None)"
    )]
    fn new(
        position: PyPosition,
        dice: Roll,
        rules: Option<PyRules>,
        player: Int,
        seed: Option<Seed>,
    ) -> PyResult<Self> {
        let Int(player @ 0..=1) = player else {
            return Err(rule_error(format!("the player must be 0 or 1, not {}", player.0)));
        };
        let turn = Turn { position: position.0, roll: dice, rules: PyRules::or_standard(rules) };
        Ok(PyTurn::of(turn, player as usize, Seed::or_drawn(seed), None))
    }

    /// The Position, as the player to move sees it.
    #[getter]
    fn position(&self) -> PyPosition {
        PyPosition(self.turn.position)
    }

    /// The three dice.
    #[getter]
    fn dice(&self) -> Roll {
        self.turn.roll
    }

    /// The Rules in force.
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.turn.rules)
    }

    /// The seat that moves: 0 for the first player, 1 for the second.
    #[getter]
    fn player(&self) -> usize {
        self.player
    }

    /// Each distinct legal Move, as `Position.moves` lists them. It is never empty.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let wrap_all = || {
            PyTuple::new(py, self.listed().iter().map(|&play| self.wrap(play))).map(Bound::unbind)
        };
        self.objects.get_or_try_init(py, wrap_all)?.bind(py).as_sequence().to_list()
    }

    /// The Move that was played, for a turn in a history; otherwise None.
    #[getter]
    fn r#move(&self) -> Option<PyMove> {
        self.played.map(|play| self.wrap(play))
    }

    /// A `random.Random` that the game's seed fixes. Use no other source of chance.
    #[getter]
    fn rng(&self, py: Python<'_>) -> PyResult<&Py<PyAny>> {
        static RANDOM: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let class = RANDOM.import(py, "random", "Random")?;
        self.rng.get_or_try_init(py, || Ok(class.call1((self.seed,))?.unbind()))
    }

    fn _partial(&self) -> PyPartial {
        PyPartial(
            Partial::new(self.turn.position, self.turn.roll.dice(), self.turn.rules),
            self.turn,
        )
    }

    /// An array with `move.after.to_numpy()` as the row for each of `moves`.
    ///
    /// >>> scripta.Turn(scripta.Position(), (6, 6, 6)).to_numpy()[:, [0, 6, 12, 18]].tolist()
    /// [[12, 3, 0, 0], [13, 1, 1, 0], [14, 0, 0, 1]]
    #[pyo3(name = "to_numpy")]
    fn array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        let rows: Vec<_> = self.listed().iter().map(|play| play.after().row()).collect();
        PyArray1::from_vec(py, rows.into_flattened())
            .reshape([self.listed().len(), Position::COLUMNS])
    }

    /// The legal Move that a Move or its text stands for.
    fn _legal(&self, given: &Bound<'_, PyAny>) -> PyResult<PyMove> {
        Ok(self.wrap(legal_move(self.turn, given)?))
    }

    fn _move_at(&self, index: usize) -> PyResult<PyMove> {
        let play = self.listed().get(index).ok_or_else(|| PyIndexError::new_err("no such move"))?;
        Ok(self.wrap(*play))
    }

    pub fn __repr__(&self) -> String {
        let Turn { roll, rules, .. } = self.turn;
        if let Some(play) = self.played {
            return format!("<Turn: Player {} rolled {roll} and played {play}>", self.player + 1);
        }
        let [a, b, c] = roll.values();
        let mut parts = vec![self.position().__repr__(), format!("({a}, {b}, {c})")];
        parts.extend(
            (rules != Rules::STANDARD).then(|| format!("rules={}", self.rules().__repr__())),
        );
        parts.extend((self.player != 0).then(|| format!("player={}", self.player)));
        format!("Turn({}, seed={})", parts.join(", "), self.seed)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let parts =
            (self.position(), self.dice(), self.rules(), self.player, self.seed, self.r#move());
        by_restore::<Self>(parts.into_pyobject(py)?)
    }

    #[classmethod]
    fn _restore(
        _class: &Bound<'_, PyType>,
        position: PyPosition,
        dice: Roll,
        rules: PyRules,
        player: Int,
        seed: Seed,
        played: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let mut restored = PyTurn::new(position, dice, Some(rules), player, Some(seed))?;
        restored.played = played.map(|play| legal_move(restored.turn, play)).transpose()?;
        Ok(restored)
    }
}
