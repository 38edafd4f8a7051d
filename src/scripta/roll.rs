use std::fmt;
use std::sync::LazyLock;

use super::RuleError;
use crate::dice::{Rng, below};

/// The 216 ways for the dice to fall, by total, so that evenly spaced ones are a fair sample.
pub(super) static OUTCOMES: LazyLock<Vec<Roll>> = LazyLock::new(|| {
    let mut rolls: Vec<_> = (0..216).map(Roll::numbered).collect();
    rolls.sort_by_key(|roll| (roll.dice().total(), roll.sorted()));
    rolls
});

/// Three dice, in the order that they were given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Roll([u8; 3]);

impl Roll {
    pub const LOWEST: Roll = Roll([1; 3]);

    pub fn new(dice: &[i64]) -> Result<Self, RuleError> {
        let &[a, b, c] = dice else { return Err(RuleError::DiceCount(dice.len())) };
        Ok(Roll([checked_die(a)?, checked_die(b)?, checked_die(c)?]))
    }

    pub fn random(rng: &mut Rng) -> Roll {
        Roll::numbered(below(rng, 216) as u8)
    }

    /// One of the 216 ways for the dice to fall.
    fn numbered(outcome: u8) -> Roll {
        Roll([outcome / 36 + 1, outcome / 6 % 6 + 1, outcome % 6 + 1])
    }

    /// The 56 distinct rolls, each with its number of ways out of 216.
    pub fn distinct() -> impl Iterator<Item = (Roll, u8)> {
        let pairs = (1..=6).flat_map(|low| (low..=6).map(move |mid| (low, mid)));
        pairs.flat_map(|(low, mid)| {
            (mid..=6).map(move |high| {
                let ways = [1, 3, 6][usize::from(low != mid) + usize::from(mid != high)];
                (Roll([low, mid, high]), ways)
            })
        })
    }

    pub fn dice(self) -> Dice {
        Dice { values: self.sorted(), len: 3 }
    }

    pub fn values(self) -> [u8; 3] {
        self.0
    }

    pub fn sorted(self) -> [u8; 3] {
        let [a, b, c] = self.0;
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        [low, a + b + c - low - high, high]
    }

    /// The dice whose bits are set in `mask`, where bit 0 is the lowest die.
    pub fn pick(self, mask: u8) -> Dice {
        self.dice().pick(mask)
    }
}

/// "3-4-5".
impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c] = self.0;
        write!(f, "{a}-{b}-{c}")
    }
}

fn checked_die(value: i64) -> Result<u8, RuleError> {
    match value {
        1..=6 => Ok(value as u8),
        _ => Err(RuleError::Die(value)),
    }
}

/// Up to three dice out of a roll, in ascending order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dice {
    values: [u8; 3],
    len: u8,
}

impl Dice {
    pub const NONE: Dice = Dice { values: [0; 3], len: 0 };

    pub fn new(values: &[i64]) -> Result<Self, RuleError> {
        if values.len() > 3 {
            return Err(RuleError::DiceCount(values.len()));
        }
        let mut dice = Dice::default();
        for &value in values {
            dice.push(checked_die(value)?);
        }
        dice.values[..values.len()].sort_unstable();
        Ok(dice)
    }

    pub fn values(&self) -> &[u8] {
        &self.values[..self.len.into()]
    }

    pub fn total(self) -> u8 {
        self.values.iter().sum()
    }

    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    /// Each distinct way to take some of these dice: those taken, and those left.
    pub fn splits(self) -> impl Iterator<Item = (Dice, Dice)> {
        let masks = self.distinct_masks((1 << self.len) - 1);
        masks.map(move |mask| (self.pick(mask), self.pick(!mask)))
    }

    /// The non-empty parts of `within`, fewest dice first. Of equal dice, the first is taken first.
    pub(super) fn distinct_masks(self, within: u8) -> impl Iterator<Item = u8> {
        let [low, mid, high] = self.values;
        let same_as_next = u8::from(low == mid) | u8::from(mid == high) << 1;
        [0b001, 0b010, 0b100, 0b011, 0b101, 0b110, 0b111].into_iter().filter(move |mask| {
            let skips_an_equal_die = mask >> 1 & same_as_next & within & !mask != 0;
            mask & !within == 0 && !skips_an_equal_die
        })
    }

    pub(super) fn pick(self, mask: u8) -> Dice {
        let mut dice = Dice::default();
        for (index, &die) in self.values().iter().enumerate() {
            if mask >> index & 1 == 1 {
                dice.push(die);
            }
        }
        dice
    }

    fn push(&mut self, die: u8) {
        self.values[usize::from(self.len)] = die;
        self.len += 1;
    }
}

/// "4+6".
impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let values: Vec<String> = self.values().iter().map(u8::to_string).collect();
        f.write_str(&values.join("+"))
    }
}
