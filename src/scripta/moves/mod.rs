//! Whole moves: listing them, playing them step by step, and their notation.

pub mod actions;
mod generator;
mod illegal;
mod notation;
mod stepwise;

use std::cell::RefCell;
use std::fmt;

use super::{Dice, Position, Roll, Rules, Square, Step};
pub use generator::Generator;
pub use illegal::{Fault, IllegalMove};
pub use notation::{Hop, read_hops};
pub use stepwise::Partial;

/// Everything that decides which moves are legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    pub position: Position,
    pub roll: Roll,
    pub rules: Rules,
}

impl Turn {
    /// Each distinct move once, in ascending order of steps.
    pub fn moves(self) -> Vec<Move> {
        thread_local!(static GENERATOR: RefCell<Generator> = RefCell::default());
        GENERATOR.with_borrow_mut(|generator| {
            let moves = generator.moves(self);
            // Plain numbers sort faster than moves. A rank takes 48 bits, and an index the rest.
            let mut order: Vec<u64> =
                (0..).zip(moves).map(|(index, play)| play.rank() << 16 | index).collect();
            order.sort_unstable();
            order.into_iter().map(|entry| moves[usize::from(entry as u16)]).collect()
        })
    }

    /// The move that these steps make, if they are legal and leave nothing to play.
    pub fn check(self, hops: &[Hop]) -> Result<Move, Box<IllegalMove>> {
        Partial::new(self.position, self.roll.dice(), self.rules).finish_by(hops).map_err(
            |(step, fault)| {
                Box::new(IllegalMove { hops: hops.to_vec(), roll: self.roll, step, fault })
            },
        )
    }
}

/// One way to play a roll, and the position that it leaves as the mover sees it.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    after: Position,
    steps: [Step; 3],
    len: u8,
}

const NO_STEP: Step =
    Step { source: Square::HOME, target: Square::HOME, dice: Dice::NONE, hit: false };

impl Move {
    pub fn pass(position: Position) -> Move {
        Move { after: position, steps: [NO_STEP; 3], len: 0 }
    }

    pub fn after(&self) -> Position {
        self.after
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps[..self.len.into()]
    }

    pub fn hops(&self) -> Vec<Hop> {
        self.steps().iter().map(Hop::from).collect()
    }

    /// This move and one more step, which is known to be legal.
    fn then(mut self, step: Step) -> Move {
        self.after = self.after.stepped(step.source, step.target, step.hit);
        self.steps[usize::from(self.len)] = step;
        self.len += 1;
        self
    }

    fn rank(&self) -> u64 {
        let squares = self.steps().iter().flat_map(|step| [step.source, step.target]);
        let rank = squares.fold(0, |rank, square| rank << 8 | u64::from(square.number()));
        rank << (16 * (3 - self.len))
    }
}

/// "0/3 0/4 8/13*", or "pass".
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&notation::write_hops(&self.hops()))
    }
}
