use std::hash::{Hash, Hasher};

use numpy::{PyArray1, ToPyArray};
use pyo3::prelude::*;
use pyo3::types::PyType;

use super::best_take::PyBestTake;
use super::rules::PyRules;
use super::state::{PyState, Start};
use super::take::Take;
use crate::bindings::convert::Int;
use crate::bindings::errors::rule_error;
use crate::bindings::long_call::LongCall;
use crate::bindings::pickle::{Reduced, by_restore};
use crate::lcr::{self, Failure, Odds, wild};
use crate::watch::Watch;

pub const MAX_MEMORY: Int = Int(lcr::DEFAULT_MAX_MEMORY as i64);

/// Each seat's exact chance to win, from a number of players or from any State.
///
/// A table that needs more than `max_memory` bytes is refused at once; `simulate` takes any.
/// `threads` defaults to every core. `progress` is None for a bar on slow calls, True or False,
/// or a function of the work done and the total.
///
/// `take` says whose chip a W takes: "richest", "poorest", "random", or a function of the State
/// and the chips still to take that returns a seat. A list gives each seat its own way, and one
/// of them may be "best".
///
/// >>> lcr.odds(3).win_probability.round(4)
/// array([0.3068, 0.328 , 0.3651])
/// >>> round(lcr.odds(lcr.State([1, 1], center=4)).expected_turns, 6)
/// 2.0
#[pyfunction]
#[pyo3(
    signature = (start, *, rules=None, take=Take::default(), max_memory=MAX_MEMORY, threads=None, progress=None),
    text_signature = "(start, *, rules=None, take='richest', max_memory=2147483648, \
        threads=None, progress=None)"
)]
pub fn odds(
    py: Python<'_>,
    start: Start,
    rules: Option<PyRules>,
    take: Take,
    max_memory: Int,
    threads: Option<Int>,
    progress: Option<&Bound<'_, PyAny>>,
) -> PyResult<PyOdds> {
    let rules = rules.unwrap_or_default();
    let state = PyState(start.under(&rules.0)?);
    let (ways, way_names) = (take.to_solve(&state.0, &rules.0)?, take.names(&state.0, &rules.0));
    let (odds, reply) = solve(py, max_memory, threads, progress, |max_memory, watch| {
        if rules.0.is_wild() {
            wild::odds(&state.0, &rules.0, &ways, max_memory, watch)
        } else {
            Ok((lcr::odds(&state.0, &rules.0, max_memory, watch)?, None))
        }
    })?;
    let best_take = reply.map(|reply| PyBestTake(reply.into()));
    Ok(PyOdds { state, rules, odds, way_names, best_take })
}

/// Runs one of the exact solvers under the options that they share.
pub fn solve<T: Send>(
    py: Python<'_>,
    Int(max_memory): Int,
    threads: Option<Int>,
    progress: Option<&Bound<'_, PyAny>>,
    job: impl FnOnce(u64, &Watch) -> Result<T, Failure> + Send,
) -> PyResult<T> {
    if max_memory < 1 {
        return Err(rule_error(format!("max_memory must be at least 1 byte, not {max_memory}")));
    }
    let call = LongCall::new(py, threads, progress, "Solving", "states")?;
    Ok(call.run(py, |watch| job(max_memory as u64, watch))??)
}

/// The exact outlook from one State, as `odds` returns it.
///
/// >>> print(lcr.odds(2))
/// Player  Chips  Chance to win
///      1      3    0.382074917
///      2      3    0.617925083
/// Expected turns:  5.809886252
/// Expected center: 2.442965962
#[pyclass(name = "Odds", module = "fritillus.lcr", frozen, eq, hash)]
#[derive(PartialEq)]
pub struct PyOdds {
    /// The State that these odds are for.
    #[pyo3(get)]
    state: PyState,
    /// The Rules that these odds are under.
    #[pyo3(get)]
    rules: PyRules,
    odds: Odds,
    /// The name of each seat's way to take, if the die has a W.
    #[pyo3(get, name = "_way_names")]
    way_names: Vec<String>,
    /// The way of the seat whose `take` was "best", as a function to call or play. Otherwise None.
    ///
    /// >>> wild = lcr.Rules(die="LCRW..")
    /// >>> odds = lcr.odds(3, rules=wild, take=["best", "poorest", "poorest"])
    /// >>> odds.best_take(lcr.State([3, 0, 4], center=2), 1)
    /// 2
    #[pyo3(get)]
    best_take: Option<PyBestTake>,
}

tabular!(PyOdds);

impl Hash for PyOdds {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.state, &self.rules).hash(hasher);
    }
}

#[pymethods]
impl PyOdds {
    /// Each seat's chance to win, as an array.
    #[getter]
    fn win_probability<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        self.odds.win_probability.to_pyarray(py)
    }

    /// The mean number of turns still to be played. A seat with no chips takes no turn.
    #[getter]
    fn expected_turns(&self) -> f64 {
        self.odds.expected_turns
    }

    /// The mean size of the center pile at the end, with the chips that are there already.
    #[getter]
    fn expected_center(&self) -> f64 {
        self.odds.expected_center
    }

    /// A proven bound, at most 1e-9, on the error of each chance.
    ///
    /// It bounds the two expectations too, unless `expectation_error` is larger.
    #[getter]
    fn error(&self) -> f64 {
        self.odds.error
    }

    /// A proven bound on the error of `expected_turns` and `expected_center`.
    ///
    /// Rounding takes it past 1e-9 in games of some hundreds of turns.
    #[getter]
    fn expectation_error(&self) -> f64 {
        self.odds.expectation_error
    }

    fn __str__(&self) -> String {
        lcr::report::odds(&self.state.0, &self.way_names, &self.odds)
    }

    fn __repr__(&self) -> String {
        format!("<Odds: win_probability={:.6?}>", self.odds.win_probability)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let odds = &self.odds;
        let figures =
            [odds.expected_turns, odds.expected_center, odds.error, odds.expectation_error];
        let (state, rules, best_take) =
            (self.state.clone(), self.rules.clone(), self.best_take.clone());
        let parts = (state, rules, &odds.win_probability, figures, &self.way_names, best_take);
        by_restore::<Self>(parts.into_pyobject(py)?)
    }

    #[classmethod]
    #[pyo3(signature = (state, rules, win_probability, figures, way_names=Vec::new(), best_take=None))]
    fn _restore(
        _class: &Bound<'_, PyType>,
        state: PyState,
        rules: PyRules,
        win_probability: Vec<f64>,
        figures: [f64; 4],
        way_names: Vec<String>,
        best_take: Option<PyBestTake>,
    ) -> Self {
        let [expected_turns, expected_center, error, expectation_error] = figures;
        let odds =
            Odds { win_probability, expected_turns, expected_center, error, expectation_error };
        PyOdds { state, rules, odds, way_names, best_take }
    }
}
