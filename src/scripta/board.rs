//! The board as text, in the statement's two rows.

use std::fmt;

use super::{Owner, Position, Square};

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let top: Vec<Square> = Square::board().take(12).collect();
        let bottom: Vec<Square> = Square::board().rev().take(12).collect();
        let stack = |square| match [Owner::Mover, Owner::Opponent].map(|o| self.count(o, square)) {
            [0, 0] => ".".to_owned(),
            [0, theirs] => format!("{theirs}o"),
            [mine, _] => format!("{mine}x"),
        };
        writeln!(f, "{}", row(&top, |square| square.to_string()))?;
        writeln!(f, "{}", row(&top, stack))?;
        writeln!(f, "{}", row(&bottom, stack))?;
        writeln!(f, "{}", row(&bottom, |square| square.to_string()))?;
        writeln!(f, "x (mine):   {}", self.summary(Owner::Mover))?;
        write!(f, "o (theirs): {}", self.summary(Owner::Opponent))
    }
}

impl Position {
    fn summary(self, owner: Owner) -> String {
        let side = self.side(owner);
        let (home, finished) = (side.count(Square::HOME), side.count(Square::FINISH));
        format!("{home} at home, {finished} finished, {} pips to go", side.pips())
    }
}

fn row(squares: &[Square], cell: impl Fn(Square) -> String) -> String {
    let cells: Vec<String> = squares.iter().map(|&square| format!("{:>2}", cell(square))).collect();
    format!("| {} |", cells.join("  "))
}
