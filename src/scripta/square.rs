use std::fmt;

use super::RuleError;

/// A place on one side's way: its home (0), the board (1 to 24) or the far home (25).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    pub const HOME: Square = Square(0);
    pub const FINISH: Square = Square(25);

    pub fn on_board(number: i64) -> Result<Self, RuleError> {
        match number {
            1..=24 => Ok(Square(number as u8)),
            _ => Err(RuleError::Square(number)),
        }
    }

    pub fn board() -> impl DoubleEndedIterator<Item = Square> {
        (1..=24).map(Square)
    }

    /// The board and both homes.
    pub fn all() -> impl Iterator<Item = Square> {
        (0..=25).map(Square)
    }

    pub const fn number(self) -> u8 {
        self.0
    }

    /// The same place in the other side's numbering.
    pub const fn mirrored(self) -> Square {
        Square(25 - self.0)
    }

    /// Where a marker ends that moves `pips` from here; the far home stops it.
    pub fn ahead(self, pips: u8) -> Square {
        Square((self.0 + pips).min(25))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
