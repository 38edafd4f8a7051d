//! The ways to enter markers with a roll, best first.

use super::Reading;
use crate::scripta::{Dice, Roll, Square};

const LOW: u8 = 0b001;
const MID: u8 = 0b010;
const HIGH: u8 = 0b100;
const ALL: u8 = LOW | MID | HIGH;

/// For each marker that enters, the dice that it takes.
type Shares = &'static [u8];

const WHOLE_ROLL: &[Shares] =
    &[&[LOW, MID, HIGH], &[MID | HIGH, LOW], &[LOW | HIGH, MID], &[LOW | MID, HIGH]];
const TWO_BY_A_DIE_EACH: &[Shares] = &[&[HIGH, MID], &[HIGH, LOW], &[MID, LOW]];
const ONE_BY_ALL_DICE: &[Shares] = &[&[ALL]];

/// Sorted dice fix the order of the totals, but for the high die against the other two.
const ONE_WITH_HIGH_DIE_FIRST: &[Shares] =
    &[&[ALL], &[MID | HIGH], &[LOW | HIGH], &[HIGH], &[LOW | MID], &[MID], &[LOW]];
const ONE_WITH_LOW_PAIR_FIRST: &[Shares] =
    &[&[ALL], &[MID | HIGH], &[LOW | HIGH], &[LOW | MID], &[HIGH], &[MID], &[LOW]];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Plan {
    roll: Roll,
    shares: Shares,
}

impl Plan {
    pub(super) fn in_order(reading: Reading, roll: Roll) -> impl Iterator<Item = Plan> {
        let [low, mid, high] = roll.sorted();
        let two = if reading == Reading::MostMarkers { TWO_BY_A_DIE_EACH } else { &[] };
        let one = match reading {
            Reading::AllDice => ONE_BY_ALL_DICE,
            _ if high >= low + mid => ONE_WITH_HIGH_DIE_FIRST,
            _ => ONE_WITH_LOW_PAIR_FIRST,
        };
        WHOLE_ROLL.iter().chain(two).chain(one).map(move |&shares| Plan { roll, shares })
    }

    pub fn markers(self) -> u8 {
        self.shares.len() as u8
    }

    pub fn entries(self) -> impl Iterator<Item = Dice> {
        self.shares.iter().map(move |&share| self.roll.pick(share))
    }

    pub fn targets(self) -> impl Iterator<Item = Square> {
        self.entries().map(|dice| Square::HOME.ahead(dice.total()))
    }

    pub(super) fn unused_dice(self) -> Dice {
        self.roll.pick(self.shares.iter().fold(ALL, |unused, share| unused & !share))
    }
}
