use std::collections::BTreeMap;

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMapping};

use crate::bindings::convert::{Int, Ints, wrong_type};
use crate::bindings::pickle::{Reduced, by_constructor};
use crate::scripta::Owner::{self, Mover, Opponent};
use crate::scripta::{Position, Setup, Square};

/// A board, as the side about to move sees it.
///
/// `mine` and `theirs` map squares to counts, both in the mover's numbering. The mover runs
/// from home (0) to 25 and the opponent the other way. Markers that are neither listed nor
/// finished are at home. `str()` draws the board as text.
///
/// >>> position = scripta.Position({4: 4, 7: 5}, {9: 2})
/// >>> position.home, position.pips
/// (6, 324)
/// >>> position.flipped()
/// Position({16: 2}, {18: 5, 21: 4})
#[pyclass(name = "Position", module = "fritillus.scripta", frozen, eq, hash, from_py_object)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PyPosition(pub Position);

pictured!(PyPosition);

#[pymethods]
impl PyPosition {
    #[new]
    #[pyo3(
        signature = (mine=None, theirs=None, *, finished=Int(0), their_finished=Int(0)),
        text_signature = "(mine=None, theirs=None, *, finished=0, their_finished=0)"
    )]
    fn new(
        mine: Option<&Bound<'_, PyAny>>,
        theirs: Option<&Bound<'_, PyAny>>,
        finished: Int,
        their_finished: Int,
    ) -> PyResult<Self> {
        let mut setup = Setup::default();
        for (owner, stacks, done) in [(Mover, mine, finished), (Opponent, theirs, their_finished)] {
            if let Some(stacks) = stacks {
                place_all(&mut setup, owner, stacks)?;
            }
            setup.finish(owner, done.0)?;
        }
        Ok(PyPosition(setup.position()))
    }

    /// The mover's markers on the board, as {square: count}.
    #[getter]
    fn mine(&self) -> BTreeMap<u8, u8> {
        self.stacks(Mover)
    }

    /// The opponent's markers on the board, as {square: count} in the mover's numbering.
    #[getter]
    fn theirs(&self) -> BTreeMap<u8, u8> {
        self.stacks(Opponent)
    }

    /// The mover's markers that have yet to enter.
    #[getter]
    fn home(&self) -> u8 {
        self.0.side(Mover).count(Square::HOME)
    }

    /// The opponent's markers that have yet to enter.
    #[getter]
    fn their_home(&self) -> u8 {
        self.0.side(Opponent).count(Square::HOME)
    }

    /// The mover's markers that have reached the far home.
    #[getter]
    fn finished(&self) -> u8 {
        self.0.side(Mover).count(Square::FINISH)
    }

    /// The opponent's markers that have reached their far home.
    #[getter]
    fn their_finished(&self) -> u8 {
        self.0.side(Opponent).count(Square::FINISH)
    }

    /// The squares that the mover's markers still have to travel: 375 at the start.
    #[getter]
    fn pips(&self) -> u32 {
        self.0.side(Mover).pips()
    }

    /// The squares that the opponent's markers still have to travel.
    #[getter]
    fn their_pips(&self) -> u32 {
        self.0.side(Opponent).pips()
    }

    #[getter]
    fn _is_race(&self) -> bool {
        self.0.is_race()
    }

    /// The same board as the opponent sees it.
    fn flipped(&self) -> Self {
        PyPosition(self.0.flipped())
    }

    /// 52 integers: the mover's counts on squares 0 to 25, then the opponent's.
    ///
    /// Both halves use the mover's numbering, so the opponent's home comes last.
    ///
    /// >>> row = scripta.Position({4: 2}, {9: 1}).to_numpy()
    /// >>> row[[0, 4, 26 + 9, 26 + 25]].tolist()
    /// [13, 2, 1, 14]
    #[pyo3(name = "to_numpy")]
    fn array<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        PyArray1::from_slice(py, &self.0.row())
    }

    /// The Position that `to_numpy` gave this row for.
    ///
    /// >>> scripta.Position.from_numpy(scripta.Position({4: 2}, {9: 1}).to_numpy())
    /// Position({4: 2}, {9: 1})
    #[staticmethod]
    fn from_numpy(row: Ints) -> PyResult<Self> {
        Ok(PyPosition(Position::from_row(&row.0)?))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    pub fn __repr__(&self) -> String {
        let mut parts = Vec::new();
        if !(self.mine().is_empty() && self.theirs().is_empty()) {
            parts.push(format!("{:?}, {:?}", self.mine(), self.theirs()));
        }
        let finished = self.keywords().into_iter().filter(|&(_, count)| count > 0);
        parts.extend(finished.map(|(name, count)| format!("{name}={count}")));
        format!("Position({})", parts.join(", "))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let keywords = PyDict::from_sequence(&self.keywords().into_pyobject(py)?)?;
        by_constructor::<Self>((self.mine(), self.theirs()).into_pyobject(py)?, keywords)
    }
}

impl PyPosition {
    fn stacks(&self, owner: Owner) -> BTreeMap<u8, u8> {
        self.0.stacks(owner).map(|(square, count)| (square.number(), count)).collect()
    }

    fn keywords(&self) -> [(&'static str, u8); 2] {
        [("finished", self.finished()), ("their_finished", self.their_finished())]
    }
}

fn place_all(setup: &mut Setup, owner: Owner, stacks: &Bound<'_, PyAny>) -> PyResult<()> {
    let mapping = stacks.cast::<PyMapping>();
    for item in mapping.map_err(|_| wrong_type("a dict of {square: count}", stacks))?.items()? {
        let (Int(square), Int(count)) = item.extract()?;
        setup.place(owner, square, count)?;
    }
    Ok(())
}
