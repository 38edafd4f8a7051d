//! Sets of rolls, for asking how likely the dice are to make certain totals.
//!
//! A set of totals is a mask, in which bit `n` stands for a step of `n` squares.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::scripta::Roll;

/// A bit for each of the 56 distinct rolls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RollSet(u64);

struct Tables {
    /// For totals 1-6, 7-12 and 13-18, and each set of them: the rolls in which some dice make one
    /// (entry 0), and in which exactly the dice of a mask do (entries 1 to 7).
    making: [[[u64; 8]; 64]; 3],
    /// The rolls that can fall in one, three and six ways.
    by_ways: [u64; 3],
    /// The rolls whose two lowest dice are alike, and those whose two highest are.
    alike: [u64; 2],
}

static TABLES: Tables = Tables::build();

impl Tables {
    const fn build() -> Tables {
        let mut tables = Tables { making: [[[0; 8]; 64]; 3], by_ways: [0; 3], alike: [0; 2] };
        let (mut outcome, mut roll) = (0, 1);
        while outcome < 216 {
            let [low, mid, high] = [outcome / 36 + 1, outcome / 6 % 6 + 1, outcome % 6 + 1];
            if low <= mid && mid <= high {
                tables.by_ways[(low != mid) as usize + (mid != high) as usize] |= roll;
                tables.alike[0] |= roll * (low == mid) as u64;
                tables.alike[1] |= roll * (mid == high) as u64;
                tables.enter(roll, [low, mid, high]);
                roll <<= 1;
            }
            outcome += 1;
        }
        tables
    }

    const fn enter(&mut self, roll: u64, [low, mid, high]: [usize; 3]) {
        let mut dice = 1;
        while dice < 8 {
            let bit = (dice & 1) * low + (dice >> 1 & 1) * mid + (dice >> 2) * high - 1;
            let mut totals = 0;
            while totals < 64 {
                if totals >> (bit % 6) & 1 == 1 {
                    self.making[bit / 6][totals][dice] |= roll;
                    self.making[bit / 6][totals][0] |= roll;
                }
                totals += 1;
            }
            dice += 1;
        }
    }

    #[inline(always)]
    fn rows(&self, totals: u32) -> [&[u64; 8]; 3] {
        let row = |third: usize| &self.making[third][(totals >> (1 + 6 * third) & 63) as usize];
        [row(0), row(1), row(2)]
    }
}

/// A set for each choice of dice, where bit 0 of the index is the lowest die.
pub type ByDice = [RollSet; 8];

impl RollSet {
    pub fn only(roll: Roll) -> RollSet {
        let [low, mid, high] = roll.sorted().map(|die| RollSet::by_dice(1 << die));
        low[1] & mid[2] & high[4]
    }

    /// The rolls whose two lowest dice are alike, and those whose two highest are.
    #[inline(always)]
    pub fn alike() -> [RollSet; 2] {
        TABLES.alike.map(RollSet)
    }

    /// The rolls in which those dice add up to one of `totals`. Entry 0 is for any dice.
    #[inline(always)]
    pub fn by_dice(totals: u32) -> ByDice {
        let [short, middle, long] = TABLES.rows(totals);
        let mut sets = ByDice::default();
        for dice in 0..8 {
            sets[dice] = RollSet(short[dice] | middle[dice] | long[dice]);
        }
        sets
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The rolls in which one die, or the total of several, is among `totals`.
    #[inline(always)]
    pub fn making_any(totals: u32) -> RollSet {
        let [short, middle, long] = TABLES.rows(totals);
        RollSet(short[0] | middle[0] | long[0])
    }

    /// The rolls that can be used up in steps which are all among `totals`.
    #[inline(always)]
    pub fn splitting_into(totals: u32) -> RollSet {
        let [short, middle, long] = TABLES.rows(totals);
        let die_and_pair = |die: usize| short[die] & (short[7 - die] | middle[7 - die]);
        let in_three = short[1] & short[2] & short[4];
        let in_two = die_and_pair(1) | die_and_pair(2) | die_and_pair(4);
        RollSet(in_three | in_two | short[7] | middle[7] | long[7])
    }

    /// How many of the 216 ways for the dice to fall are in the set.
    #[inline(always)]
    pub fn ways(self) -> u32 {
        let count = |kind: usize| (self.0 & TABLES.by_ways[kind]).count_ones();
        count(0) + 3 * count(1) + 6 * count(2)
    }
}

impl BitOr for RollSet {
    type Output = RollSet;

    fn bitor(self, other: RollSet) -> RollSet {
        RollSet(self.0 | other.0)
    }
}

impl BitOrAssign for RollSet {
    fn bitor_assign(&mut self, other: RollSet) {
        self.0 |= other.0;
    }
}

impl BitAnd for RollSet {
    type Output = RollSet;

    fn bitand(self, other: RollSet) -> RollSet {
        RollSet(self.0 & other.0)
    }
}

impl Sub for RollSet {
    type Output = RollSet;

    fn sub(self, other: RollSet) -> RollSet {
        RollSet(self.0 & !other.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{below, stream};
    use crate::scripta::{Dice, Roll};

    fn splits_into(dice: Dice, totals: u32) -> bool {
        let fits = |(taken, left): (Dice, Dice)| {
            totals >> taken.total() & 1 == 1 && splits_into(left, totals)
        };
        dice.is_empty() || dice.splits().any(fits)
    }

    fn ways(wanted: impl Fn(Dice) -> bool) -> u32 {
        Roll::distinct().map(|(roll, ways)| u32::from(wanted(roll.dice())) * u32::from(ways)).sum()
    }

    #[test]
    fn the_tables_agree_with_trying_every_roll() {
        let mut rng = stream(0, &[]);
        for _ in 0..500 {
            let totals = below(&mut rng, 1 << 25) & below(&mut rng, 1 << 25);
            let any = ways(|dice| dice.splits().any(|(taken, _)| totals >> taken.total() & 1 == 1));
            assert_eq!(RollSet::making_any(totals).ways(), any);
            let whole = ways(|dice| splits_into(dice, totals));
            assert_eq!(RollSet::splitting_into(totals).ways(), whole);
        }
    }
}
