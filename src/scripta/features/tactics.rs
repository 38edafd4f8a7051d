//! What a player sees at a glance: who is ahead, what can be hit, and what can move safely.

use super::roll_set::RollSet;
use crate::scripta::shape::{Shape, ascending, mirrored};
use crate::scripta::{Owner, Position, Side, Square};

/// One side, worked out once for several questions.
#[derive(Clone, Copy, Debug)]
pub struct Outlook {
    pub shape: Shape,
    pub pips: i32,
    /// The shape's squares, and those yet to be passed, in the other side's numbering.
    pub held_as_opposed: u32,
    pub blocks_as_opposed: u32,
    pub yet_to_pass: u32,
}

/// What the opponent's next roll threatens, summed over the 216 ways for the dice to fall.
#[derive(Clone, Copy, Debug)]
pub struct Danger {
    /// The ways in which one step hits.
    pub hits: u32,
    /// The pips lost to the most costly such step.
    pub pips: u32,
}

impl Outlook {
    #[inline(always)]
    pub fn of(side: Side) -> Outlook {
        let shape = Shape::of(side);
        Outlook {
            shape,
            pips: side.pips() as i32,
            held_as_opposed: mirrored(shape.held),
            blocks_as_opposed: mirrored(shape.blocks),
            yet_to_pass: shape.yet_to_pass(),
        }
    }

    /// Those of `squares` that one of the opponent's markers has yet to pass.
    #[inline(always)]
    pub fn contested(squares: u32, opponent: &Outlook) -> u32 {
        squares & opponent.yet_to_pass
    }

    #[inline(always)]
    pub fn danger(&self, opponent: &Outlook) -> Danger {
        let mut exposed = Outlook::contested(self.shape.lone, opponent);
        let (mut hitting, mut pips) = (RollSet::default(), 0);
        while let Some(square) = exposed.checked_ilog2() {
            exposed ^= 1 << square;
            let rolls = RollSet::making_any(opponent.held_as_opposed >> square);
            pips += square * (rolls - hitting).ways();
            hitting |= rolls;
        }
        Danger { hits: hitting.ways(), pips }
    }

    /// The ways in which this side's next roll splits into steps that each find shelter: from a
    /// square that isn't a bare pair, to one of its own or to one that the opponent has passed.
    #[inline(always)]
    pub fn safe_ways(&self, opponent: &Outlook) -> u32 {
        let Shape { held, pairs, full, .. } = self.shape;
        let shelter = (held | !opponent.yet_to_pass) & !full & !opponent.blocks_as_opposed;
        let shelter = u64::from(shelter) | u64::MAX << 25;
        let reach = |totals, source: Square| totals | (shelter >> source.number()) as u32;
        RollSet::splitting_into(ascending(held & !pairs).fold(0, reach)).ways()
    }
}

/// Looks at the positions that one turn can lead to. Most of them leave the opponent as it was.
pub struct OpponentCache {
    opponent: Side,
    outlook: Outlook,
}

impl OpponentCache {
    #[inline(always)]
    pub fn new(before: Position) -> OpponentCache {
        let opponent = before.side(Owner::Opponent);
        OpponentCache { opponent, outlook: Outlook::of(opponent) }
    }

    /// The mover's outlook and the opponent's.
    #[inline(always)]
    pub fn view(&self, after: Position) -> (Outlook, Outlook) {
        let opponent = after.side(Owner::Opponent);
        let theirs = if opponent == self.opponent { self.outlook } else { Outlook::of(opponent) };
        (Outlook::of(after.side(Owner::Mover)), theirs)
    }
}
