//! The features that a `Heuristic` weighs.

use super::tactics::{OpponentCache, Outlook};
use crate::scripta::shape::sum_of_numbers;
use crate::scripta::{Owner, Position, Square};

/// A number that describes the position after a move, as the mover sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Lead,
    Exposure,
    Blocks,
    Blots,
    Risk,
    Home,
    Finished,
}

use Feature::{Blocks, Blots, Exposure, Finished, Home, Lead, Risk};

impl Feature {
    pub const ALL: [Feature; 7] = [Lead, Exposure, Blocks, Blots, Risk, Home, Finished];

    pub fn name(self) -> &'static str {
        ["lead", "exposure", "blocks", "blots", "risk", "home", "finished"][self as usize]
    }

    pub fn of(self, after: Position) -> f64 {
        self.measure(after, &OpponentCache::new(after).view(after))
    }

    #[inline(always)]
    pub(in crate::scripta) fn measure(
        self,
        after: Position,
        (mine, theirs): &(Outlook, Outlook),
    ) -> f64 {
        let exposed = Outlook::contested(mine.shape.lone, theirs);
        match self {
            Lead => (theirs.pips - mine.pips).into(),
            Exposure => sum_of_numbers(exposed).into(),
            Blocks => Outlook::contested(mine.shape.blocks, theirs).count_ones().into(),
            Blots => exposed.count_ones().into(),
            Risk => f64::from(mine.danger(theirs).pips) / 216.0,
            Home => after.count(Owner::Mover, Square::HOME).into(),
            Finished => after.count(Owner::Mover, Square::FINISH).into(),
        }
    }
}
