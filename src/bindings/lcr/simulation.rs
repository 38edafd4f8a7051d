use std::collections::BTreeMap;

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyType;

use super::rules::PyRules;
use super::state::{PyState, Start};
use super::take::Take;
use crate::bindings::convert::{Int, Seed};
use crate::bindings::display::hand_over;
use crate::bindings::errors::rule_error;
use crate::bindings::long_call::LongCall;
use crate::bindings::pickle::{Reduced, by_restore};
use crate::lcr::{self, Kernel, MAX_GAMES, Tally, wild};
use crate::text::counted;

/// The histogram has an entry for every length up to the longest.
const MAX_HISTOGRAM_TURNS: u64 = 100_000_000;

/// Play `games` random games to their end, from a number of players or from any State.
///
/// A seed gives the same result on every processor and any number of threads. `threads`
/// defaults to every core. `progress` is None for a bar on slow calls, True or False, or a
/// function of the games played and the total.
///
/// `take` says whose chip a W takes, as for `odds`, but can't be "best". A function's answers are
/// remembered, so they must depend on its arguments alone.
///
/// >>> result = lcr.simulate(3, 1_000_000, seed=1)
/// >>> result.win_rate.round(2)
/// array([0.31, 0.33, 0.37])
#[pyfunction]
#[pyo3(
    signature = (start, games, *, rules=None, take=Take::default(), seed=None, threads=None, progress=None),
    text_signature = "(start, games, *, rules=None, take='richest', seed=None, threads=None, \
        progress=None)"
)]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn simulate(
    py: Python<'_>,
    start: Start,
    games: Int,
    rules: Option<PyRules>,
    take: Take,
    seed: Option<Seed>,
    threads: Option<Int>,
    progress: Option<&Bound<'_, PyAny>>,
) -> PyResult<PySimulation> {
    let call = LongCall::new(py, threads, progress, "Simulating", "games")?;
    PySimulation::run(py, call, Kernel::fastest(), start, games, (rules, take), seed)
}

/// The instruction sets that this processor can simulate with, fastest first.
#[pyfunction]
pub fn _kernels() -> Vec<&'static str> {
    Kernel::available().into_iter().map(Kernel::name).collect()
}

/// `simulate` on one thread and one of `_kernels()`, for tests and benchmarks.
#[pyfunction]
#[pyo3(signature = (kernel, start, games, *, rules=None, seed=None))]
pub fn _simulate_on(
    py: Python<'_>,
    kernel: &str,
    start: Start,
    games: Int,
    rules: Option<PyRules>,
    seed: Option<Seed>,
) -> PyResult<PySimulation> {
    let found = Kernel::available().into_iter().find(|known| known.name() == kernel);
    let found = found.ok_or_else(|| rule_error(format!("this processor can't run {kernel:?}")))?;
    PySimulation::run(py, LongCall::quiet(), found, start, games, (rules, Take::default()), seed)
}

/// The wins and game lengths that `simulate` counted.
///
/// >>> result = lcr.simulate(2, 1000, seed=1)
/// >>> int(result.wins.sum()), int(result.lengths.sum()), result.interval.shape
/// (1000, 1000, (2, 2))
#[pyclass(name = "Simulation", module = "fritillus.lcr", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PySimulation {
    /// The State that every game began from.
    #[pyo3(get)]
    state: PyState,
    /// The Rules that the games were played under.
    #[pyo3(get)]
    rules: PyRules,
    /// The seed that gives this result again.
    #[pyo3(get)]
    seed: u64,
    tally: Tally,
    /// The name of each seat's way to take, if the die has a W.
    #[pyo3(get, name = "_way_names")]
    way_names: Vec<String>,
}

tabular!(PySimulation);

impl PySimulation {
    fn run(
        py: Python<'_>,
        call: LongCall,
        kernel: Kernel,
        start: Start,
        Int(games): Int,
        (rules, take): (Option<PyRules>, Take),
        seed: Option<Seed>,
    ) -> PyResult<Self> {
        let (rules, seed) = (rules.unwrap_or_default(), Seed::or_drawn(seed));
        let state = PyState(start.under(&rules.0)?);
        if !(1..=MAX_GAMES as i64).contains(&games) {
            return Err(rule_error(format!("games must be 1 to 2**53, not {games}")));
        }
        take.check_matters(&rules.0)?;
        let (ways, way_names) = (take.to_play(&state.0)?, take.names(&state.0, &rules.0));
        let tally = call.run(py, |watch| {
            if rules.0.is_wild() {
                wild::simulate(&state.0, &rules.0, &ways, games as u64, seed, watch)
            } else {
                Ok(lcr::simulate(&state.0, &rules.0, games as u64, seed, kernel, watch)?)
            }
        })??;
        Ok(PySimulation { state, rules, seed, tally, way_names })
    }
}

#[pymethods]
impl PySimulation {
    /// The number of games played.
    #[getter]
    fn games(&self) -> u64 {
        self.tally.games()
    }

    /// The games won by each seat, as an array.
    #[getter]
    fn wins<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        PyArray1::from_iter(py, self.tally.wins.iter().map(|&wins| wins as i64))
    }

    /// The share of the games won by each seat, as an array.
    #[getter]
    fn win_rate<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        PyArray1::from_vec(py, self.tally.win_rates())
    }

    /// Wilson's 95% interval for each seat's chance: an array with a row of (low, high) a seat.
    #[getter]
    fn interval<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let ends = self.tally.intervals().into_flattened();
        PyArray1::from_vec(py, ends).reshape([self.tally.wins.len(), 2])
    }

    /// The mean number of turns in a game. A seat with no chips takes no turn.
    #[getter]
    fn mean_turns(&self) -> f64 {
        self.tally.mean_turns()
    }

    /// The histogram of game lengths: `lengths[t]` games took exactly t turns.
    #[getter]
    fn lengths<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let longest = self.tally.lengths.last_key_value().map_or(0, |(&turns, _)| turns);
        if longest > MAX_HISTOGRAM_TURNS {
            return Err(rule_error(format!(
                "a game took {longest} turns, and a histogram holds at most \
                 {MAX_HISTOGRAM_TURNS}; mean_turns has no such limit"
            )));
        }
        let mut histogram = vec![0; longest as usize + 1];
        for (&turns, &games) in &self.tally.lengths {
            histogram[turns as usize] = games as i64;
        }
        Ok(PyArray1::from_vec(py, histogram))
    }

    /// The lengths that occurred, each with its number of games.
    #[getter]
    fn _length_counts(&self) -> &BTreeMap<u64, u64> {
        &self.tally.lengths
    }

    /// Draw the histogram of game lengths, on `ax` if given, and return its axes.
    /// Needs the `notebook` extra.
    #[pyo3(signature = (ax=None))]
    fn plot_lengths<'py>(
        slf: &Bound<'py, Self>,
        ax: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        hand_over(slf.py(), "plot_lengths", (slf, ax))
    }

    fn __str__(&self) -> String {
        lcr::report::simulation(&self.state.0, &self.way_names, &self.tally, self.seed)
    }

    fn __repr__(&self) -> String {
        let games = counted(self.games(), "game");
        format!(
            "<Simulation of {games}: win_rate={:.4?}, seed={}>",
            self.tally.win_rates(),
            self.seed
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let Tally { wins, lengths } = &self.tally;
        let parts =
            (self.state.clone(), self.rules.clone(), self.seed, wins, lengths, &self.way_names);
        by_restore::<Self>(parts.into_pyobject(py)?)
    }

    #[classmethod]
    #[pyo3(signature = (state, rules, seed, wins, lengths, way_names=Vec::new()))]
    fn _restore(
        _class: &Bound<'_, PyType>,
        state: PyState,
        rules: PyRules,
        seed: u64,
        wins: Vec<u64>,
        lengths: BTreeMap<u64, u64>,
        way_names: Vec<String>,
    ) -> Self {
        PySimulation { state, rules, seed, tally: Tally { wins, lengths }, way_names }
    }
}
