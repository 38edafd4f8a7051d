use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use super::game::PyGame;
use super::moves::{PyMove, legal_move};
use crate::bindings::convert::Int;
use crate::bindings::display::hand_over;
use crate::bindings::errors::rule_error;
use crate::bindings::long_call::LongCall;
use crate::bindings::pickle::{Reduced, by_restore};
use crate::scripta::analysis::review::{Review, Verdict};
use crate::scripta::analysis::values::Depth;
use crate::scripta::game::Game;
use crate::text::counted;

/// What each turn of a game gained by luck and lost by its move, from `Game.review`.
///
/// `loss`, `luck` and `best` line up with `game.history`. On each turn the mover's chance of
/// winning changes by `luck - loss`.
///
/// >>> race = scripta.Position({18: 1, 19: 1}, {1: 2}, finished=13, their_finished=13)
/// >>> game = scripta.Game(race)
/// >>> turn = game.roll((1, 6, 6))
/// >>> game.play("18/24 19/20 20/25")
/// >>> review = game.review()
/// >>> review.blunders, review.best[0], review.total_loss
/// ((0,), <Move 18/25 19/25>, (1.0, 0.0))
#[pyclass(name = "Review", module = "fritillus.scripta", frozen, eq)]
pub struct PyReview {
    game: Game,
    depth: Depth,
    review: Review,
}

shown_by!(PyReview, _repr_html_ => "html");
shown_by!(
    PyReview,
    /// A widget that shows each move beside the best one. Needs the `notebook` extra.
    replay => "replay"
);
charted!(PyReview);

impl PartialEq for PyReview {
    fn eq(&self, other: &Self) -> bool {
        let facts =
            |it: &Self| (it.game.to_json(), it.depth, it.review.chances(), it.review.losses());
        facts(self) == facts(other)
    }
}

#[pymethods]
impl PyGame {
    /// Judge every move so far, and return a Review.
    ///
    /// A move that seems to lose 10 points or more is judged by looking a roll ahead. `depth=1`
    /// does so for every move, which is more accurate and takes a few seconds.
    ///
    /// >>> review = scripta.match("baseline", "random", 2, seed=1).game(0).review()
    /// >>> careful, aimless = review.total_loss
    /// >>> careful < aimless
    /// True
    #[pyo3(
        signature = (*, depth=Int(0), threads=None, progress=None),
        text_signature = "($self, *, depth=0, threads=None, progress=None)"
    )]
    fn review(
        &self,
        py: Python<'_>,
        depth: Int,
        threads: Option<Int>,
        progress: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<PyReview> {
        let (game, depth) = (self.0.with(|game| game.clone()), Depth::new(depth.0)?);
        let call = LongCall::new(py, threads, progress, "Reviewing", "turns")?;
        let review = call.run(py, |watch| Review::of(&game, depth, watch))??;
        Ok(PyReview { game, depth, review })
    }
}

fn frozen(py: Python<'_>, values: Vec<f64>) -> PyResult<Bound<'_, PyArray1<f64>>> {
    let array = PyArray1::from_vec(py, values);
    array.getattr("flags")?.setattr("writeable", false)?;
    Ok(array)
}

fn by_player(values: &[f64]) -> (f64, f64) {
    [0, 1]
        .map(|seat| values.iter().skip(seat).step_by(2).fold(0.0, |sum, value| sum + value))
        .into()
}

#[pymethods]
impl PyReview {
    /// The first player's chance of winning: at the start, then after each turn.
    #[getter]
    fn win_probability<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<f64>>> {
        frozen(py, self.review.chances())
    }

    /// For each turn, the chance of winning that the mover gave up by not playing the best move.
    #[getter]
    fn loss<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<f64>>> {
        frozen(py, self.review.losses())
    }

    /// For each turn, what the roll added to the mover's chance. A poor roll's is negative.
    #[getter]
    fn luck<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<f64>>> {
        frozen(py, self.review.luck())
    }

    /// The sum of `loss` for each player.
    #[getter]
    fn total_loss(&self) -> (f64, f64) {
        by_player(&self.review.losses())
    }

    /// The sum of `luck` for each player.
    #[getter]
    fn total_luck(&self) -> (f64, f64) {
        by_player(&self.review.luck())
    }

    /// The best Move of each turn. It is the one played, if none was better.
    #[getter]
    fn best<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let turns = self.game.history().iter().zip(&self.review.verdicts);
        PyTuple::new(py, turns.map(|(&(turn, _), verdict)| PyMove { turn, play: verdict.best }))
    }

    /// The turns that lost two points or more, worst first, as indexes into `loss` and `best`.
    #[getter]
    fn blunders<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.review.blunders())
    }

    /// A copy of the Game as it was reviewed.
    #[getter]
    fn game(&self) -> PyGame {
        self.game.clone().into()
    }

    /// How many rolls it looked ahead.
    #[getter]
    fn depth(&self) -> u8 {
        self.depth as u8
    }

    fn __str__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        hand_over(slf.py(), "review_text", (slf,))
    }

    fn __repr__(&self) -> String {
        let (turns, blunders) = (self.review.verdicts.len(), self.review.blunders().len());
        format!(
            "<Review of {} with {}>",
            counted(turns as u64, "turn"),
            counted(blunders as u64, "blunder")
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let stored = |verdict: &Verdict| {
            (verdict.best.to_string(), verdict.after_best, verdict.after_played)
        };
        let verdicts: Vec<_> = self.review.verdicts.iter().map(stored).collect();
        by_restore::<Self>(
            (self.game(), self.depth(), self.review.start, verdicts).into_pyobject(py)?,
        )
    }

    #[classmethod]
    fn _restore(
        _class: &Bound<'_, PyType>,
        game: &PyGame,
        depth: Int,
        start: f64,
        verdicts: Vec<(Bound<'_, PyAny>, f64, f64)>,
    ) -> PyResult<Self> {
        let game = game.0.with(|game| game.clone());
        if verdicts.len() != game.history().len() {
            return Err(rule_error("a review has one verdict for each turn"));
        }
        let mut review = Review { start, verdicts: Vec::new() };
        for (&(turn, _), (best, after_best, after_played)) in game.history().iter().zip(verdicts) {
            review.verdicts.push(Verdict {
                best: legal_move(turn, &best)?,
                after_best,
                after_played,
            });
        }
        Ok(PyReview { game, depth: Depth::new(depth.0)?, review })
    }
}
