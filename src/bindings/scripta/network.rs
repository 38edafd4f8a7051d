use std::hash::{Hash, Hasher};

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple, PyType};

use super::files::{read_file, write_file};
use super::moves::PyMove;
use super::rules::PyRules;
use super::turn::PyTurn;
use super::untrained::warn_if_untrained;
use crate::bindings::convert::{Int, Seed};
use crate::bindings::errors::{InputError, rule_error};
use crate::bindings::long_call::LongCall;
use crate::bindings::pickle::{Reduced, by_restore};
use crate::scripta::eval::network::{Exam, MAX_FILE_BYTES, Model, Network};
use crate::scripta::matches::Tally;
use crate::scripta::strategy::Strategy;
use crate::scripta::training::Course;
use crate::text::counted;

/// A value network from `train`. It is a strategy, and `analyze` takes it too.
///
/// >>> network = scripta.strategy("learned")
/// >>> games, win_rate, low, high = network.curve[-1]
/// >>> games == network.games, low > 0.68
/// (True, True)
#[pyclass(name = "Network", module = "fritillus.scripta", frozen, eq, hash)]
#[derive(PartialEq)]
pub struct PyNetwork(pub Network);

tabular!(PyNetwork);

impl PyNetwork {
    pub fn strategy(&self) -> Strategy {
        Strategy::Greedy(self.0.model.evaluator())
    }
}

impl Hash for PyNetwork {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.games(), self.seed()).hash(state);
    }
}

#[pymethods]
impl PyNetwork {
    /// The games of self-play that it learned from.
    #[getter]
    fn games(&self) -> u64 {
        self.0.header.games
    }

    /// The seed of its latest training.
    #[getter]
    fn seed(&self) -> u64 {
        self.0.header.seed
    }

    /// The Rules that it was trained under.
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.0.header.rules())
    }

    /// The learning curve: rows of (games trained, win rate against baseline, low, high).
    ///
    /// Low and high bound a 95% interval. A run of training adds up to 20 rows.
    #[getter]
    fn curve<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let row = |&(games, exam): &(u64, Exam)| {
            let tally = Tally::from(exam);
            let (low, high) = tally.interval();
            (games, tally.win_rate(), low, high)
        };
        PyTuple::new(py, self.0.header.curve.iter().map(row))
    }

    /// Write the network to a file, whole or not at all.
    fn save(&self, path: &Bound<'_, PyAny>) -> PyResult<()> {
        write_file(path, &self.0.to_bytes())
    }

    /// Read a network that `save` wrote. A damaged file raises InputError.
    #[classmethod]
    fn load(_class: &Bound<'_, PyType>, path: &Bound<'_, PyAny>) -> PyResult<Self> {
        let bytes = read_file(path, MAX_FILE_BYTES)?;
        from_bytes(path.py(), &bytes, &path.str()?.to_string_lossy())
    }

    #[getter]
    fn _name(&self) -> &'static str {
        if self.0 == *Network::learned() { "learned" } else { "network" }
    }

    fn __call__(&self, turn: &Bound<'_, PyTurn>) -> PyResult<PyMove> {
        warn_if_untrained(turn.py(), Some(&self.0), turn.get().turn.rules, 1)?;
        Ok(turn.get().answer(turn.py(), &self.strategy()))
    }

    pub fn __repr__(&self) -> String {
        format!("<Network trained on {} with seed {}>", counted(self.games(), "game"), self.seed())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        by_restore::<Self>((PyBytes::new(py, &self.0.to_bytes()),).into_pyobject(py)?)
    }

    #[classmethod]
    fn _restore(class: &Bound<'_, PyType>, bytes: &[u8]) -> PyResult<Self> {
        from_bytes(class.py(), bytes, "the pickle")
    }
}

fn from_bytes(py: Python<'_>, bytes: &[u8], origin: &str) -> PyResult<PyNetwork> {
    Network::from_bytes(bytes).map(PyNetwork).or_else(|error| {
        let raised = InputError::new_err(format!("{origin}: {error}"));
        // The file has no lines, but every InputError has a place.
        raised.value(py).setattr("line", 1)?;
        raised.value(py).setattr("column", 1)?;
        Err(raised)
    })
}

/// Returns the network, and whether Ctrl-C cut its training short.
#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are those of `train`")]
pub fn _train(
    py: Python<'_>,
    games: Int,
    wide: bool,
    start: Option<&PyNetwork>,
    rules: Option<PyRules>,
    seed: Option<Seed>,
    threads: Option<Int>,
    progress: Option<&Bound<'_, PyAny>>,
) -> PyResult<(PyNetwork, bool)> {
    let start = start.map(|start| &start.0);
    if wide && start.is_some_and(|start| matches!(start.model, Model::Narrow(_))) {
        return Err(rule_error("start is a narrow network, and training can't make it wide"));
    }
    let course = Course::new(games.0, PyRules::or_standard(rules), Seed::or_drawn(seed), start)?;
    let call = LongCall::new(py, threads, progress, "Training", "games")?;
    let mut network = None;
    let ending = call.run(py, |watch| network = Some(course.train(wide, watch)));
    let earlier_games = start.map_or(0, |start| start.header.games);
    match (ending, network) {
        (Ok(()), network) => Ok((PyNetwork(network.expect("the job has run")), false)),
        (Err(error), Some(network))
            if error.is_instance_of::<PyKeyboardInterrupt>(py)
                && network.header.games > earlier_games =>
        {
            Ok((PyNetwork(network), true))
        }
        (Err(error), _) => Err(error),
    }
}
